/** @import { Maps, StripRow, StripScale } from "../wire.js" */
/** @import { Context } from "./paint.js" */
import { clamp } from "../dom.js";
import { color, font, scale } from "../theme.js";
import { hatch } from "./hatch.js";
import { shade } from "./maps.js";
import { chunk, stroke, write } from "./paint.js";

/** @typedef {{steps: number, left: number, pitch: number, box: number, lit: number}} Grid the columns; box is a state's width */
/** @typedef {{row: StripRow, top: number, bottom: number, middle: number}} Lane a row, and where it goes */

/** Type is never smaller than this, relative to the usual. */
const smallest = 0.76;
const subscript = 0.76;

/** @param {Grid} grid @param {number} step */
export function centre({ left, pitch }, step) {
  return left + (step + 0.5) * pitch;
}

/** @param {StripRow} row @param {number} steps */
export function unitsOf({ values = [] }, steps) {
  return Math.max(1, Math.round(values.length / steps));
}

/** Returns a scale in the form that heat maps use. @param {StripScale} scale @returns {[Maps, {above?: string, strength: number}]} */
export function toneOf({ low, high, color: above }) {
  return [
    { low, high, mid: clamp(0, low, high), side: 1, cells: "" },
    { above, strength: 0.7 },
  ];
}

/** @param {Context} ctx @param {string} text @param {number} [size] @param {number} [weight] */
export function textWidth(ctx, text, size = 1, weight = 600) {
  ctx.font = font(weight, size);
  return ctx.measureText(text).width;
}

/** Splits a name into ordinary text and subscripts, by turns. @param {string} name */
function piecesOf(name) {
  return name.split(/_([\p{L}\d]+)/u);
}

/** @param {Context} ctx @param {string} name @param {number} [size] @param {number} [weight] */
export function nameWidth(ctx, name, size = 1, weight = 600) {
  return piecesOf(name).reduce(
    (sum, piece, i) => sum + textWidth(ctx, piece, i % 2 ? subscript * size : size, weight),
    0,
  );
}

/**
 * Writes a name, which may have subscripts.
 * @param {Context} ctx @param {string} name @param {number} x @param {number} y
 * @param {{tint?: string, weight?: number, size?: number, align?: "left" | "center" | "right"}} style
 */
export function writeName(ctx, name, x, y, { tint, weight = 600, size = 1, align = "center" }) {
  let at = x - nameWidth(ctx, name, size, weight) * { left: 0, center: 0.5, right: 1 }[align];
  piecesOf(name).forEach((piece, i) => {
    const own = i % 2 ? subscript * size : size;
    write(ctx, piece, at, y + (i % 2) * 0.27 * size * scale.font, { tint, weight, size: own, align: "left" });
    at += textWidth(ctx, piece, own, weight);
  });
}

/** Returns the size of type, up to most, at which every text fits a width, or 0 if there is none. @param {Context} ctx @param {string[]} texts @param {number} width @param {number} most */
function fit(ctx, texts, width, most) {
  const sizeFor = (/** @type {string[]} */ all) => width / Math.max(1, ...all.map((text) => textWidth(ctx, text)));
  if (sizeFor(texts) < smallest) return 0;
  // Room for a sign keeps numbers the same size as they change.
  return clamp(sizeFor(texts.map((text) => (/^\d+\./.test(text) ? `−${text}` : text))), smallest, most);
}

/** Reports whether a row has anything at a step. @param {StripRow} row @param {number} step @param {number} steps */
export function filled(row, step, steps) {
  return !!row.texts?.[step] || Number.isFinite(row.values?.[step * unitsOf(row, steps)]);
}

/** Colours a rectangle by one step's values, with the first at the top. @param {Context} ctx @param {Lane} lane @param {number[]} values @param {number} left @param {number} right */
function paintUnits(ctx, { row, top, bottom }, values, left, right) {
  if (!row.scale) return;
  const [maps, palette] = toneOf(row.scale);
  // Whole pixels leave no seams between translucent cells.
  const snap = (/** @type {number} */ pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
  const edge = (/** @type {number} */ unit) => snap(top + ((bottom - top) * unit) / values.length);
  ctx.beginPath();
  values.forEach((value, unit) => {
    if (!Number.isFinite(value)) return;
    /** @type {[number, number, number, number]} */
    const cell = [snap(left), edge(unit), snap(right) - snap(left), edge(unit + 1) - edge(unit)];
    ctx.fillStyle = shade(maps, value, palette);
    ctx.fillRect(...cell);
    if (value < maps.mid) ctx.rect(...cell);
  });
  hatch(ctx, palette.strength);
}

/** @param {Context} ctx @param {Lane} lane @param {Grid} grid */
function paintHeat(ctx, lane, grid) {
  const { row, top, bottom, middle } = lane;
  const { left, pitch, steps } = grid;
  chunk(row.values ?? [], unitsOf(row, steps)).forEach((values, t) => {
    paintUnits(ctx, lane, values, left + t * pitch, left + (t + 1) * pitch);
  });
  ctx.setLineDash([]);
  [ctx.strokeStyle, ctx.lineWidth] = [color("line"), 1];
  ctx.strokeRect(left, top, steps * pitch, bottom - top);
  const size = fit(ctx, row.texts ?? [], pitch - 3, 1);
  if (size)
    for (const [t, text] of row.texts?.entries() ?? [])
      write(ctx, text, centre(grid, t), middle, { tint: "ink", size });
}

/** @param {Context} ctx @param {Lane} lane @param {Grid} grid */
function paintStates(ctx, lane, grid) {
  const { row, top, bottom, middle } = lane;
  const { box, steps, lit } = grid;
  if (grid.pitch < 0.7 * scale.font) return paintHeat(ctx, lane, grid);
  const states = chunk(row.values ?? [], unitsOf(row, steps));
  const size = fit(ctx, row.texts ?? [], box - 2, clamp((bottom - top) / (2.4 * scale.font), 1, 1.7));
  for (let t = 0; t < steps; t++) {
    const [x, known] = [centre(grid, t), filled(row, t, steps)];
    const outline = new Path2D();
    outline.roundRect(x - box / 2, top, box, bottom - top, Math.min(states[0]?.length > 1 ? 3 : 9, box / 5));
    ctx.save();
    ctx.clip(outline);
    ctx.fillStyle = color("panel");
    ctx.fill(outline);
    paintUnits(ctx, lane, states[t] ?? [], x - box / 2, x + box / 2);
    ctx.restore();
    ctx.setLineDash(known ? [] : [3, 4]);
    ctx.strokeStyle = color(known && (t === lit || box > 2 * scale.font) ? (row.color ?? "ink") : "axis");
    ctx.lineWidth = (t === lit ? 2.4 : 1.1) * scale.unit;
    ctx.stroke(outline);
    if (size) write(ctx, row.texts?.[t] ?? "", x, middle, { tint: "ink", weight: 600, size });
  }
}

/** @param {Context} ctx @param {Lane} lane @param {Grid} grid */
function paintBars(ctx, { row, top, bottom }, grid) {
  const { left, pitch, steps } = grid;
  const { values = [], texts = [], marks, color: tint = "ink" } = row;
  const size = texts.length > 0 ? fit(ctx, texts, pitch - 2, 1.05) : 0;
  const floor = bottom - 1.25 * size * scale.font;
  const known = values.filter(Number.isFinite);
  const { low, high } = row.scale ?? { low: Math.min(0, ...known), high: Math.max(0, ...known) };
  const level = (/** @type {number} */ value) => floor + (top - floor) * clamp((value - low) / (high - low || 1), 0, 1);
  const [zero, width] = [level(0), Math.max(1, Math.min(0.62 * pitch, 2.4 * scale.font))];
  stroke(ctx, chunk([left, zero, left + steps * pitch, zero], 2), color("line"));
  for (let t = 0; t < steps; t++) {
    const x = centre(grid, t);
    ctx.fillStyle = color(marks?.[t] || tint, 0.65);
    if (Number.isFinite(values[t])) ctx.fillRect(x - width / 2, zero, width, level(values[t]) - zero);
    if (size) write(ctx, texts[t], x, bottom - 0.5 * size * scale.font, { tint, weight: 500, size });
  }
}

/** @param {Context} ctx @param {Lane} lane @param {Grid} grid */
function paintTokens(ctx, lane, grid) {
  const { row, top, bottom, middle } = lane;
  const { texts = [], marks, color: tint = "ink" } = row;
  const { pitch, steps, lit } = grid;
  const shown = texts.flatMap((text, t) => (text ? [t] : []));
  const spacing = pitch * Math.min(4, ...shown.slice(1).map((t, i) => t - shown[i]));
  // Single signs, such as bits, can stand closer than words.
  const gap = texts.every((text) => text.length <= 1) ? 0.5 : 4;
  const whole = fit(ctx, texts, spacing - gap, clamp(Math.min(pitch / 4, (bottom - top) / 1.7) / scale.font, 1, 1.45));
  if (row.values && (!whole || texts.length === 0)) return paintBars(ctx, lane, grid);
  const lines = whole || bottom - top < 1.7 * scale.font ? 1 : 2;
  const size = whole || fit(ctx, texts, lines * spacing - 4, 0.85) || smallest;
  // The lit and the marked tokens are placed first, and any other that would overlap is left out.
  const rank = (/** @type {number} */ t) => (t === lit ? -2 : marks?.[t] ? -1 : t / steps);
  /** @type {number[][]} */
  const taken = [];
  for (const t of shown.sort((a, b) => rank(a) - rank(b))) {
    const half = textWidth(ctx, texts[t], size) / 2 + 1.5;
    const x = Math.min(centre(grid, t), ctx.canvas.width / devicePixelRatio - half - 1);
    const y = lines === 1 ? middle : middle + ((t % 2) - 0.5) * scale.font;
    if (!whole && taken.some(([at, line, reach]) => line === y && Math.abs(at - x) < reach + half)) continue;
    taken.push([x, y, half]);
    if (marks?.[t]) {
      const height = 1.3 * size * scale.font;
      ctx.beginPath();
      const reach = whole ? Math.min(half + 1, spacing / 2) : half + 1;
      ctx.roundRect(x - reach, y - height / 2, 2 * reach, height, Math.min(4, reach / 2));
      ctx.setLineDash([]);
      [ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth] = [color(marks[t], 0.12), color(marks[t]), scale.unit];
      ctx.fill();
      // An outline that would touch the sign gives way to a line under it.
      if (!whole || spacing >= scale.font) ctx.stroke();
      else stroke(ctx, chunk([x - half / 2, y + height / 2, x + half / 2, y + height / 2], 2), color(marks[t]), 2);
    }
    write(ctx, texts[t], x, y, { tint: marks?.[t] || tint, weight: 600, size });
  }
}

/** @param {Context} ctx @param {Lane} lane @param {Grid} grid */
export function paintRow(ctx, lane, grid) {
  const paint = { state: paintStates, heat: paintHeat, bar: paintBars }[lane.row.kind] ?? paintTokens;
  paint(ctx, lane, grid);
}
