/** @import { Layer, LayerActivity, Maps, Node } from "../wire.js" */
/** @import { Context, Point } from "./paint.js" */
import { clamp } from "../dom.js";
import { color, font, scale } from "../theme.js";
import { paintBar, scaleOf } from "./maps.js";
import { write } from "./paint.js";

/** @typedef {{x: number, size: number, pitch: number, folded: boolean, nodes: {x: number, y: number}[]}} Column */

/** The opacity of the deepest colour in a node's map. */
export const strength = 0.85;

/**
 * Places a layer's nodes in one column or, if they would be too small, in a grid.
 * A grid has no room for labels, so labelled nodes stay in a column while their labels can be read.
 * @param {Node[]} members @param {number} x @param {number} width @param {number} top @param {number} height @param {number} largest
 * @param {number} below the height of what is written under each node, beyond one line
 * @returns {Column}
 */
export function placeNodes(members, x, width, top, height, largest, below) {
  const count = members.length;
  const legible = members.some(({ label }) => label) && height / count >= 0.75 * scale.font;
  let best = { across: 1, size: Math.min(largest, 0.55 * width, 0.76 * (height / count)) };
  for (let across = 2; count > 8 && !legible && across <= 8; across++) {
    const size = Math.min(largest, (0.66 * width) / across - 2, height / Math.ceil(count / across) - 2);
    if (size > 1.15 * best.size) best = { across, size };
  }
  const { across } = best;
  const size = Math.max(2, 2 * Math.floor(best.size / 2));
  const rows = Math.ceil(count / across);
  const pitch = across > 1 ? size + 2 : Math.min(height / rows, 1.75 * size + 1.3 * below);
  const nodes = Array.from({ length: count }, (_, i) => ({
    x: Math.round(x + ((i % across) - (across - 1) / 2) * pitch),
    y: Math.round(top + (height - below) / 2 + (Math.floor(i / across) - (rows - 1) / 2) * pitch),
  }));
  return { x, size, pitch, folded: across > 1, nodes };
}

/**
 * @param {Context} ctx @param {Column} column @param {Layer} layer @param {LayerActivity} activity
 * @param {{share: number, glow?: string, first: boolean}} style share is the width that a column has
 */
export function paintNodes(ctx, column, layer, activity, { share, glow: usualGlow, first }) {
  const { nodes, size, pitch, folded } = column;
  const { maps, notes, remarks, ink = "weight" } = activity;
  ctx.font = font(600);
  const sizeOf = (/** @type {string} */ text) => Math.min(1.1, (0.9 * size) / ctx.measureText(text).width);
  const values = activity.briefs && sizeOf("0.0000") < 0.68 ? activity.briefs : activity.values;
  layer.nodes.forEach(({ label, color: tint = "ink", lit, glow = usualGlow }, j) => {
    const { x, y } = nodes[j];
    ctx.beginPath();
    ctx.roundRect(x - size / 2 - 1, y - size / 2 - 1, size + 2, size + 2, maps ? Math.min(3, size / 8) : size);
    ctx.setLineDash([]);
    [ctx.fillStyle, ctx.lineWidth] = [color("panel"), (lit ? 4 : size < 20 ? 0.6 : 2) * scale.unit];
    ctx.strokeStyle = color(lit ? (glow ?? "weight") : size < 20 ? "axis" : tint);
    ctx.stroke();
    ctx.fill();
    if (lit && glow) {
      ctx.fillStyle = color(glow, 0.14);
      ctx.fill();
    }
    if (values) {
      ctx.font = font(600);
      write(ctx, values[j], x, y, { tint, weight: 600, size: sizeOf(values[j]) });
    }
    if (folded) return;
    if (label) paintLabel(ctx, column, j, label, tint, first);
    const lines = Math.floor(((nodes.length > 1 ? pitch : 3 * size) - size - 0.4 * scale.font) / (0.92 * scale.font));
    for (const [i, remark] of (share > 4 * scale.font ? (remarks?.[j] ?? []) : []).entries()) {
      if (i >= lines - (label ? 1 : 0)) break;
      const style = { tint: remark.color, size: 0.85, halo: true, weight: lit && remark.color === glow ? 700 : 400 };
      write(ctx, remark.text, x, y + size / 2 + (0.72 + 0.92 * i) * scale.font, style);
    }
    const gap = pitch - size;
    if (notes?.[j] && gap > 1.1 * scale.font && share > 4 * scale.font) {
      // In a narrow gap the note keeps clear of both neurons.
      const style = { tint: ink, size: gap < 1.4 * scale.font ? 0.77 : 0.85, halo: true };
      write(ctx, notes[j], x, y + size / 2 + Math.min(0.68 * scale.font, gap / 2), style);
    }
  });
}

/** Paints the colour scale of a layer's maps. @param {Context} ctx @param {Maps} maps @param {Layer} layer @param {Point} at @param {number} share */
export function paintScale(ctx, maps, layer, [middle, y], share) {
  const own = layer.nodes[0].class !== undefined;
  const bar = scaleOf(own ? { ...maps, mid: 0 } : maps, {
    strength,
    above: own ? "muted" : undefined,
  });
  const { low, high } = bar;
  const half = clamp(0.14 * share, 5, 20);
  const stacked = share < 6.2 * scale.font;
  paintBar(ctx, bar, [middle - half, y - (stacked ? 12 : 3) * scale.unit, 2 * half, (stacked ? 5 : 7) * scale.unit]);
  if (stacked) write(ctx, `${low}…${high}`, middle, y, { size: clamp(share / (5 * scale.font), 0.6, 0.85) });
  else {
    write(ctx, low, middle - half - 4, y, { size: 0.85, align: "right" });
    write(ctx, high, middle + half + 4, y, { size: 0.85, align: "left" });
  }
}

/**
 * An input's label goes to its left, in smaller type if need be. Any other, or one that is still too long, goes above,
 * or is cut short if there is no room there.
 * @param {Context} ctx @param {Column} column @param {number} j @param {string} label @param {string} tint @param {boolean} input
 */
function paintLabel(ctx, { nodes, size, pitch }, j, label, tint, input) {
  const { x, y } = nodes[j];
  ctx.font = font(600);
  const { width } = ctx.measureText(label);
  const right = x - size / 2 - 5;
  const fit = Math.min(1, (right - 1) / width, pitch / scale.font);
  const beside = { tint, weight: 600, align: /** @type {const} */ ("right"), size: Math.max(0.6, fit) };
  if (input && fit > 0.6) write(ctx, label, right, y, beside);
  else if (input && nodes.length > 1 && pitch - size < 1.2 * scale.font) {
    const kept = Math.max(1, Math.floor((label.length * fit) / 0.6) - 1);
    write(ctx, `${label.slice(0, kept)}…`, right, y, beside);
  } else write(ctx, label, Math.max(x, width / 2), y - size / 2 - 0.7 * scale.font, { tint, weight: 600, halo: true });
}
