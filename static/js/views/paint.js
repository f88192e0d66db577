/** @import { Axis, Mark } from "../wire.js" */
import { brief, clamp, raised, tidy } from "../dom.js";
import { glyphs } from "../legend.js";
import { color, font, scale } from "../theme.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {number[]} Point on screen: x, y and, in a space, nearness */

const outlines = glyphs.map((glyph) => new Path2D(glyph));

/** @template T @param {T[]} flat @param {number} size */
export function chunk(flat, size) {
  return Array.from({ length: Math.floor(flat.length / size) }, (_, i) => flat.slice(i * size, (i + 1) * size));
}

/**
 * Returns about count round numbers along an axis, each with the coordinate at which it stands.
 * @param {Axis} axis @param {number} count
 */
export function ticks({ zero = 0, unit = 1, whole, log, ...axis }, count) {
  const [min, max] = [zero + unit * axis.min, zero + unit * axis.max];
  const rough = Math.max((max - min) / Math.max(1, count), whole || log ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const within = (/** @type {number} */ step) => Math.floor(max / step + 1e-9) - Math.ceil(min / step - 1e-9) + 1;
  // One number alone gives no scale, so the steps shrink until there are two.
  const steps = [10, 5, 2, 1, 0.5].map((multiple) => multiple * power).filter((step) => step >= 1 || !(whole || log));
  const step =
    steps.findLast((each) => each >= rough && within(each) > 1) ?? steps.find((each) => within(each) > 1) ?? 1;
  const first = Math.ceil(min / step - 1e-9);
  return Array.from({ length: clamp(within(step), 0, 50) || 0 }, (_, i) => {
    const value = tidy((first + i) * step);
    return { value: (value - zero) / unit, text: log ? powerOfTen(value) : raised(brief(value)) };
  });
}

/** @param {number} exponent */
function powerOfTen(exponent) {
  return ["1", "10"][exponent] ?? raised(`1e${exponent}`);
}

/** Starts a path through points, with a gap wherever one is not a number. @param {Context} ctx @param {Point[]} points */
export function trace(ctx, points) {
  ctx.beginPath();
  let joined = false;
  for (const [x, y] of points) {
    const finite = Number.isFinite(x + y);
    if (finite) ctx[joined ? "lineTo" : "moveTo"](x, y);
    joined = finite;
  }
}

/** @param {Context} ctx @param {Point[]} points @param {string} style @param {number} [width] */
export function stroke(ctx, points, style, width = 1) {
  ctx.setLineDash([]);
  [ctx.strokeStyle, ctx.lineWidth] = [style, width];
  trace(ctx, points);
  ctx.stroke();
}

/** Takes up a mark's colour and line. @param {Context} ctx @param {Mark} mark */
export function pen(ctx, mark) {
  ctx.strokeStyle = ctx.fillStyle = color(mark.color ?? "ink", mark.faint ? 0.45 : 1);
  ctx.lineWidth = 2 * (mark.weight ?? 1) * scale.unit;
  ctx.setLineDash(mark.dash ? [5 * scale.unit, 4 * scale.unit + ctx.lineWidth] : []);
}

/** The distance from a mark's last point to its edge, in pixels. @param {Mark} mark */
export function radiusOf({ shape, weight = 1 }) {
  return ({ ring: 12, dot: 6, dots: 4.5 }[shape] ?? 0) * weight * scale.unit;
}

/** The length of the head of an arrow, in pixels. @param {Mark} mark */
export function headOf({ weight = 1 }) {
  return (7 + 4.8 * weight) * scale.unit;
}

/** @param {Context} ctx @param {Mark} mark @param {Point} tail @param {Point} tip */
function arrow(ctx, mark, [x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length < 0.5) return;
  const head = Math.min(0.7 * length, headOf(mark));
  const [dx, dy] = [((x1 - x0) / length) * head, ((y1 - y0) / length) * head];
  ctx.lineCap = "butt";
  trace(ctx, [
    [x0, y0],
    [x1 - dx, y1 - dy],
  ]);
  ctx.stroke();
  ctx.lineCap = "round";
  trace(ctx, [
    [x1, y1],
    [x1 - dx - 0.42 * dy, y1 - dy + 0.42 * dx],
    [x1 - dx + 0.42 * dy, y1 - dy - 0.42 * dx],
  ]);
  ctx.fill();
}

/** Paints a mark whose points are on the screen. @param {Context} ctx @param {Mark} mark @param {Point[]} points */
export function paintMark(ctx, mark, points) {
  const { shape } = mark;
  const last = points.at(-1);
  if (!last) return;
  if (mark.drag) {
    // A halo says "this drags".
    ctx.beginPath();
    ctx.arc(last[0], last[1], 13 * scale.unit, 0, 2 * Math.PI);
    ctx.fillStyle = color(mark.color ?? "ink", 0.16);
    ctx.fill();
  }
  pen(ctx, mark);
  if (shape === "arrow") arrow(ctx, mark, points[0], last);
  else if (shape === "ring") {
    ctx.setLineDash(mark.dash ? [3, 4] : []);
    ctx.lineWidth = Math.max(1.5, ctx.lineWidth);
    ctx.beginPath();
    ctx.arc(last[0], last[1], radiusOf(mark), 0, 2 * Math.PI);
    ctx.stroke();
  } else if (shape === "dot" || shape === "dots") {
    // The triangle is enlarged to the circle's area.
    const [glyph, radius] = mark.minus ? [0, 1.1 * radiusOf(mark)] : [1, radiusOf(mark)];
    for (const point of points)
      paintPoint(ctx, point, glyph, radius, color(mark.color ?? "ink", mark.faint ? 0.45 : 1));
  } else if (shape !== "text") {
    trace(ctx, points);
    if (shape !== "path" && shape !== "boundary") {
      ctx.closePath();
      ctx.fillStyle = color(mark.color ?? "ink", mark.faint ? 0.07 : 0.14);
      ctx.fill();
    }
    if (shape !== "half" && shape !== "band") ctx.stroke();
  }
}

/**
 * Paints a sample.
 * @param {Context} ctx @param {Point} point @param {number} glyph @param {number} radius @param {string} fill
 * @param {string} [edge]
 */
export function paintPoint(ctx, [x, y], glyph, radius, fill, edge = color("panel")) {
  const outline = new Path2D();
  outline.addPath(outlines[glyph % outlines.length], { a: radius, d: radius, e: x, f: y });
  ctx.setLineDash([]);
  [ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth] = [fill, edge, Math.min(1.4, radius / 3)];
  ctx.fill(outline);
  ctx.stroke(outline);
}

/**
 * Writes text, with a halo that keeps it readable over lines.
 * @param {Context} ctx @param {string} text @param {number} x @param {number} y
 * @param {{tint?: string, weight?: number, size?: number, align?: CanvasTextAlign, halo?: boolean}} [style]
 */
export function write(
  ctx,
  text,
  x,
  y,
  { tint = "muted", weight = 400, size = 1, align = "center", halo = false } = {},
) {
  [ctx.font, ctx.textAlign, ctx.textBaseline] = [font(weight, size), align, "middle"];
  if (halo) {
    ctx.setLineDash([]);
    [ctx.strokeStyle, ctx.lineWidth] = [color("panel", 0.85), 4];
    ctx.strokeText(text, x, y);
  }
  ctx.fillStyle = color(tint);
  ctx.fillText(text, x, y);
}
