/** @import { Maps } from "../wire.js" */
import { brief, clamp, raised } from "../dom.js";
import { classColor, color, rgb } from "../theme.js";
import { Glide, sheet } from "./canvas.js";
import { hatch, hatchColor } from "./hatch.js";

/** @typedef {{above?: string, strength: number, discrete?: boolean, mid?: number}} Palette */

/** Returns how far a value is from the middle of a scale, from −1 to 1. @param {Maps} maps @param {number} value */
function depth({ low, mid, high }, value) {
  return (value - mid) / Math.max(high - mid, mid - low);
}

/** Returns the colour of a value. @param {Maps} maps @param {number} value @param {Palette} palette */
export function shade(maps, value, { above = "positive", strength }) {
  const signed = depth(maps, value);
  return color(signed > 0 ? above : "negative", Math.min(1, Math.abs(signed)) * (maps.strength ?? strength));
}

/** Describes a scale for a legend. @param {Maps} maps @param {Palette} palette */
export function scaleOf(maps, palette) {
  const colors = Array.from({ length: 13 }, (_, i) =>
    shade(maps, maps.low + ((maps.high - maps.low) * i) / 12, palette),
  );
  const [low, high] = [maps.low, maps.high].map((value) => raised(brief(value, Math.abs(value) < 10 ? 2 : 3)));
  const strength = maps.strength ?? palette.strength;
  const negative = clamp((maps.mid - maps.low) / (maps.high - maps.low), 0, 1) || 0;
  return { low, high, colors, strength, negative, hatch: hatchColor(strength) };
}

/**
 * Paints the bar of a scale.
 * @param {CanvasRenderingContext2D} ctx @param {ReturnType<typeof scaleOf>} scale @param {number[]} box x, y, width and height
 */
export function paintBar(ctx, { colors, strength, negative }, [x, y, width, height]) {
  const gradient = ctx.createLinearGradient(x, 0, x + width, 0);
  for (const [i, stop] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), stop);
  ctx.fillStyle = gradient;
  ctx.fillRect(x, y, width, height);
  ctx.beginPath();
  ctx.rect(x, y, negative * width, height);
  hatch(ctx, strength);
}

/**
 * Adds to the current path the cells of a map that lie below the middle of its scale.
 * @param {CanvasRenderingContext2D} ctx @param {Float32Array} values @param {Maps} maps
 * @param {import("./labels.js").Box} box
 */
export function traceNegative(ctx, values, { side, low, mid, high }, { left, right, top, bottom }) {
  // The middle itself may have been rounded down to a shade.
  const level = mid - (high - low) / 500;
  const [width, height] = [(right - left) / side, (bottom - top) / side];
  for (let row = 0; row < side; row++) {
    const [y0, y1] = [row + 1, row].map((edge) => Math.round(bottom - edge * height));
    for (let column = 0; column < side; column++) {
      const first = column;
      while (column < side && values[row * side + column] < level) column++;
      if (column > first) ctx.rect(left + first * width, y0, (column - first) * width, y1 - y0);
    }
  }
}

/** Returns the value of every cell. @param {Maps} maps */
export function valuesOf({ cells, low, high }) {
  const bytes = atob(cells);
  const values = new Float32Array(bytes.length);
  for (let i = 0, level = 0; i < bytes.length; i++) {
    level = (level + bytes.charCodeAt(i)) & 255;
    values[i] = low + ((high - low) * level) / 255;
  }
  return values;
}

/** Heat maps that blend from one frame's values to the next. */
export class HeatMaps {
  /** Every map, one above another. */
  atlas = sheet();
  /** @type {Glide<Float32Array>} */
  glide = new Glide(new Float32Array());
  /** @type {Maps} */
  maps = { side: 1, low: 0, mid: 0, high: 1, cells: "" };
  #arrived = 0;

  /** @param {Maps} maps @param {boolean} playing @param {number} glide */
  update(maps, playing, glide) {
    // In play the next maps will take about as long to come as these did.
    const now = performance.now();
    this.glide.aim(valuesOf(maps), playing ? Math.min(now - this.#arrived, 400) : Math.min(glide, 200));
    [this.maps, this.#arrived] = [maps, now];
  }

  get count() {
    return this.glide.to.length / this.maps.side ** 2;
  }

  /** Colours each map on its scale. @param {number} now @param {(map: number) => Palette} paletteOf */
  colorEach(now, paletteOf) {
    const values = this.glide.at(now);
    const cells = this.maps.side ** 2;
    const below = rgb("negative");
    this.#fill(this.count, (map) => {
      const { above, strength, discrete, mid = this.maps.mid } = paletteOf(map);
      const range = { ...this.maps, mid };
      const positive = rgb(above ?? "positive");
      const deepest = this.maps.strength ?? strength;
      return (cell, put) => {
        const signed = depth(range, values[map * cells + cell]);
        put(signed > 0 ? positive : below, deepest * (discrete ? 0.7 : Math.abs(signed)));
      };
    });
    return values;
  }

  /**
   * Makes one map of the likeliest class, paler where the next is close.
   * Returns each class's lead over the best of the others.
   * @param {number} now @param {Palette} palette
   */
  colorClasses(now, { strength, discrete }) {
    const values = this.glide.at(now);
    const cells = this.maps.side ** 2;
    const leads = Array.from({ length: this.count }, () => new Float32Array(cells));
    const colors = leads.map((_, k) => rgb(classColor(k)));
    this.#fill(1, () => (cell, put) => {
      let [best, first, second] = [0, -1, -1];
      for (let k = 0; k < leads.length; k++) {
        const p = values[k * cells + cell];
        if (p > first) [best, first, second] = [k, p, first];
        else if (p > second) second = p;
      }
      for (let k = 0; k < leads.length; k++) leads[k][cell] = values[k * cells + cell] - (k === best ? second : first);
      put(colors[best], strength * (discrete ? 0.7 : first - second));
    });
    return leads;
  }

  /**
   * @param {number} count
   * @param {(map: number) => (cell: number, put: (channels: number[], alpha: number) => void) => void} painterOf
   */
  #fill(count, painterOf) {
    const { side } = this.maps;
    const image = new ImageData(side, side * count);
    const pixels = image.data;
    let at = 0;
    /** @param {number[]} channels @param {number} alpha */
    const put = (channels, alpha) => {
      pixels[at++] = channels[0];
      pixels[at++] = channels[1];
      pixels[at++] = channels[2];
      pixels[at++] = 255 * alpha;
    };
    for (let map = 0; map < count; map++) {
      const paint = painterOf(map);
      // Maps start with their bottom row, and images with their top.
      for (let row = side - 1; row >= 0; row--)
        for (let column = 0; column < side; column++) paint(row * side + column, put);
    }
    if (this.atlas.canvas.height !== image.height || this.atlas.canvas.width !== side) {
      Object.assign(this.atlas.canvas, { width: side, height: image.height });
    }
    this.atlas.putImageData(image, 0, 0);
  }
}

/**
 * Adds to the current path the curve on which a map has a value, by marching squares.
 * @param {CanvasRenderingContext2D} ctx @param {Float32Array} values @param {number} side @param {number} level
 * @param {import("./labels.js").Box} box
 */
export function traceContour(ctx, values, side, level, { left, right, top, bottom }) {
  // The outermost cells' middles are stretched to the edge, so that the curve reaches it.
  const share = (/** @type {number} */ cell) => (cell === 0 ? 0 : cell === side - 1 ? 1 : (cell + 0.5) / side);
  const corners = [0, 0, 1, 0, 1, 1, 0, 1, 0, 0];
  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      let crossings = 0;
      for (let edge = 0; edge < 8; edge += 2) {
        const c0 = column + corners[edge];
        const r0 = row + corners[edge + 1];
        const c1 = column + corners[edge + 2];
        const r1 = row + corners[edge + 3];
        const a = values[r0 * side + c0] - level;
        const b = values[r1 * side + c1] - level;
        if (a > 0 === b > 0) continue;
        const t = a / (a - b);
        const x = left + (right - left) * (share(c0) + t * (share(c1) - share(c0)));
        const y = bottom + (top - bottom) * (share(r0) + t * (share(r1) - share(r0)));
        ctx[crossings++ % 2 ? "lineTo" : "moveTo"](x, y);
      }
    }
  }
}
