/** @import { Context } from "./paint.js" */
import { color, scale } from "../theme.js";
import { sheet } from "./canvas.js";

/** @type {Map<string, CanvasPattern>} */
const patterns = new Map();

/**
 * Returns the colour of the hatch that marks a negative side, for those who cannot tell it by its hue.
 * It is dark on a pale tint, and pale on a deep one.
 * @param {number} strength the opacity of the deepest tint
 */
export function hatchColor(strength) {
  return strength < 0.5 ? color("negative", 0.2 + 0.3 * strength) : color("panel", 0.62);
}

/** Hatches the current path. @param {Context} ctx @param {number} strength the opacity of the deepest tint */
export function hatch(ctx, strength) {
  // A tile of whole dots, unscaled, is sharp and quick to paint.
  const side = Math.round((strength < 0.5 ? 9 : 5) * scale.unit * scale.ratio);
  const key = [hatchColor(strength), side, scale.ratio].join();
  if (!patterns.has(key)) {
    const tile = sheet();
    Object.assign(tile.canvas, { width: side, height: side });
    [tile.strokeStyle, tile.lineWidth] = [hatchColor(strength), 0.9 * scale.unit * scale.ratio];
    for (const shift of [-side, 0, side]) {
      tile.moveTo(shift - side, 2 * side);
      tile.lineTo(shift + 2 * side, -side);
    }
    tile.stroke();
    const pattern = /** @type {CanvasPattern} */ (ctx.createPattern(tile.canvas, "repeat"));
    pattern.setTransform({ a: 1 / scale.ratio, d: 1 / scale.ratio });
    patterns.set(key, pattern);
  }
  ctx.fillStyle = patterns.get(key) ?? "";
  ctx.fill();
}
