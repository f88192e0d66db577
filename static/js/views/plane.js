/** @import { Panel, View } from "../panels.js" */
/** @import { Axis, Field, Mark } from "../wire.js" */
/** @import { Box } from "./labels.js" */
import { clamp } from "../dom.js";
import { color, font, scale } from "../theme.js";
import { sheet } from "./canvas.js";
import { hatch } from "./hatch.js";
import { HeatMaps, scaleOf, shade, traceContour, traceNegative } from "./maps.js";
import { chunk, paintMark, stroke, ticks, write } from "./paint.js";
import { Scene } from "./scene.js";

/** These go under the grid and the samples. */
const tints = ["sides", "half", "band", "polygon"];

/**
 * Cuts a convex polygon by w·x + b = 0.
 * @param {number[][]} corners @param {number[]} plane w, then b
 * @returns {{kept: number[][], cut: number[][]}} the part where w·x + b > 0, and the ends of the cut
 */
function cutPolygon(corners, [w1, w2, b]) {
  const scores = corners.map(([x, y]) => w1 * x + w2 * y + b);
  const [kept, cut] = /** @type {number[][][]} */ ([[], []]);
  corners.forEach((corner, i) => {
    const next = (i + 1) % corners.length;
    if (scores[i] > 0) kept.push(corner);
    if (scores[i] > 0 === scores[next] > 0) return;
    const share = scores[i] / (scores[i] - scores[next]);
    const crossing = corner.map((value, axis) => value + share * (corners[next][axis] - value));
    kept.push(crossing);
    cut.push(crossing);
  });
  return { kept, cut: cut.sort((p, q) => (q[0] - p[0]) * w2 - (q[1] - p[1]) * w1) };
}

/** Returns an axis of a given length about the same middle. @param {Axis} axis @param {number} length */
function widened(axis, length) {
  return { ...axis, min: (axis.min + axis.max - length) / 2, max: (axis.min + axis.max + length) / 2 };
}

/** An axis with no name has no numbers: the picture labels its own rows or columns. @type {typeof ticks} */
function ticksOf(axis, count) {
  return axis.name ? ticks(axis, count) : [];
}

/** A 2-D plane with points, arrows, lines, regions, a field and handles. */
class Plane {
  /** @type {Box} */
  box = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {Axis} */
  x = { name: "", min: 0, max: 1 };
  y = this.x;
  #heat = new HeatMaps();
  #samples = sheet();
  #samplesKey = /** @type {unknown[]} */ ([]);
  #panel;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @param {number[]} at */
  project = ([x, y]) => {
    const { left, right, top, bottom } = this.box;
    // Canvas misdraws lines to very distant points.
    const share = (/** @type {number} */ value, /** @type {Axis} */ { min, max }) =>
      clamp((value - min) / (max - min), -1e3, 1e3);
    return [left + (right - left) * share(x, this.x), bottom + (top - bottom) * share(y, this.y)];
  };

  /** @param {number} x @param {number} y */
  unproject(x, y) {
    const { left, right, top, bottom } = this.box;
    const at = (/** @type {number} */ share, /** @type {Axis} */ { min, max }) =>
      min + clamp(share, 0, 1) * (max - min);
    return [at((x - left) / (right - left), this.x), at((y - bottom) / (top - bottom), this.y)];
  }

  /** @param {import("./scene.js").SceneLayers} layers @param {Set<string>} fresh @param {number} glide */
  update({ field, sketch }, fresh, glide) {
    this.#panel.picture.classList.toggle("sketching", !!sketch);
    if (field && fresh.has("field")) this.#heat.update(field.maps, !!this.#panel.run.pinned.status?.playing, glide);
  }

  /** @param {Scene} scene */
  frame(scene) {
    const { canvas, layers } = scene;
    const { axes, field } = layers;
    const line = scale.font + 3;
    canvas.ctx.font = font(400, 0.92);
    const marks = ticksOf(axes.y, canvas.height / (3.4 * line));
    const widest = Math.max(line, ...marks.map(({ text }) => canvas.ctx.measureText(text).width));
    const box = { left: line + widest + 9, top: 4, right: canvas.width - 6, bottom: canvas.height - 2 * line - 2 };
    [this.x, this.y] = [axes.x, axes.y];
    if (!axes.y.name) box.left = 6;
    if (!axes.x.name) box.bottom = canvas.height - 4;
    if (axes.equal) {
      const [width, height] = [box.right - box.left, box.bottom - box.top];
      const perUnit = Math.min(width / (axes.x.max - axes.x.min), height / (axes.y.max - axes.y.min));
      if (field) {
        const [spareX, spareY] = [
          width - perUnit * (axes.x.max - axes.x.min),
          height - perUnit * (axes.y.max - axes.y.min),
        ];
        const shift = Math.max(0, (spareX - box.left / 2) / 2);
        Object.assign(box, {
          left: box.left + shift,
          right: box.right - spareX + shift,
          top: box.top + spareY / 2,
          bottom: box.bottom - spareY / 2,
        });
      } else [this.x, this.y] = [widened(axes.x, width / perUnit), widened(axes.y, height / perUnit)];
    }
    this.box = box;
    this.nameAt = box.left - widest - 9 - line / 2;
    this.#panel.legend.setScale(
      field && this.#heat.count === 1 ? { name: field.name, ...scaleOf(field.maps, paletteOf(field)) } : undefined,
    );

    // Thousands of samples are too slow to paint at every frame.
    const key = [
      layers.points,
      scene.handles.moved,
      JSON.stringify([box, this.x, this.y]),
      color("panel"),
      scale.unit * scale.ratio,
    ];
    if (layers.points?.value) key.push(field?.maps.low, field?.maps.high);
    if (key.some((part, i) => part !== this.#samplesKey[i])) {
      this.#samplesKey = key;
      const ctx = canvas.prepare(this.#samples);
      const tint = field && ((/** @type {number} */ value) => shade(field.maps, value, { strength: 1 }));
      for (let i = 0; i < scene.samples.length; i++) scene.paintSample(ctx, i, 1, tint);
    }
    return box;
  }

  get #corners() {
    const { x, y } = this;
    return chunk([x.min, y.min, x.max, y.min, x.max, y.max, x.min, y.max], 2);
  }

  /** @param {Mark} mark @param {number[]} at */
  outline({ shape }, at) {
    let points = chunk(at, 2);
    if (shape === "boundary") points = cutPolygon(this.#corners, at).cut;
    if (shape === "half" || shape === "sides") points = cutPolygon(this.#corners, at).kept;
    if (shape === "band")
      points = chunk([at[0], this.y.min, at[1], this.y.min, at[1], this.y.max, at[0], this.y.max], 2);
    return points.map(this.project);
  }

  /** @type {import("./scene.js").Geometry["paint"]} */
  paint(scene, drawn, now) {
    const { ctx } = scene.canvas;
    const { field } = scene.layers;
    const { left, right, top, bottom } = this.box;
    this.#panel.legend.setSides(drawn.some(({ mark }) => mark.shape === "sides"));
    ctx.save();
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    ctx.clip();
    if (field) this.#paintField(ctx, field, now);
    for (const { mark, at, points } of drawn.filter(({ mark }) => tints.includes(mark.shape))) {
      if (mark.shape !== "sides") paintMark(ctx, mark, points);
      else {
        const flat = at[0] === 0 && at[1] === 0;
        const rest =
          flat && at[2] <= 0
            ? this.#corners.map(this.project)
            : this.outline(
                mark,
                at.map((value) => -value),
              );
        paintMark(ctx, { shape: "half", at, color: "positive", faint: true }, points);
        paintMark(ctx, { shape: "half", at, color: "negative", faint: true }, rest);
        if (rest.length > 0) hatch(ctx, 0);
      }
    }
    ctx.restore();
    this.#paintAxes(ctx, !field, !!scene.layers.axes.equal);

    ctx.save();
    ctx.beginPath();
    ctx.rect(left - 2, top - 2, right - left + 4, bottom - top + 4);
    ctx.clip();
    // Lines go under the samples, and arrows and rings over them.
    const under = ["boundary", "path"];
    for (const { mark, points } of drawn) if (under.includes(mark.shape)) paintMark(ctx, mark, points);
    if (scene.samples.length > 0) scene.canvas.stamp(this.#samples);
    for (const { mark, points } of drawn) if (![...under, ...tints].includes(mark.shape)) paintMark(ctx, mark, points);
    ctx.restore();
    return !!field && this.#heat.glide.moving(now);
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Field} field @param {number} now */
  #paintField(ctx, field, now) {
    const { left, right, top, bottom } = this.box;
    const heat = this.#heat;
    const { side } = heat.maps;
    const palette = paletteOf(field);
    const single = heat.count === 1;
    const maps = single ? [heat.colorEach(now, () => palette)] : heat.colorClasses(now, palette);
    ctx.drawImage(heat.atlas.canvas, left, top, right - left, bottom - top);
    if (single) {
      ctx.beginPath();
      traceNegative(ctx, maps[0], heat.maps, this.box);
      hatch(ctx, heat.maps.strength ?? palette.strength);
    }
    ctx.beginPath();
    for (const values of maps)
      for (const level of single ? (field.levels ?? []) : [0]) traceContour(ctx, values, side, level, this.box);
    ctx.setLineDash([]);
    const several = (field.levels?.length ?? 0) > 1;
    [ctx.strokeStyle, ctx.lineWidth] = [color(several ? "axis" : "muted"), (several ? 1 : 1.3) * scale.unit];
    ctx.stroke();
  }

  /** @param {CanvasRenderingContext2D} ctx @param {boolean} grid @param {boolean} square */
  #paintAxes(ctx, grid, square) {
    const { left, right, top, bottom } = this.box;
    const line = scale.font + 3;
    const crisp = (/** @type {number} */ pixel) => Math.round(pixel) + 0.5;
    const rule = (/** @type {number[]} */ ends, /** @type {number} */ value) => {
      if (grid) stroke(ctx, chunk(ends.map(crisp), 2), value === 0 ? color("axis") : color("ink", 0.07));
    };
    const long = Math.max(...ticks(this.x, 5).map(({ text }) => text.length)) > 3;
    const spacing = (long ? 3.8 : 2.6) * line;
    for (const { value, text } of ticksOf(this.x, Math.max(3, (right - left) / spacing))) {
      const [x] = this.project([value, 0]);
      rule([x, top, x, bottom], value);
      // The last number would otherwise run off the canvas.
      ctx.font = font(400, 0.92);
      const furthest = right + 6 - ctx.measureText(text).width / 2;
      write(ctx, text, Math.min(x, furthest), bottom + 3 + line / 2, { size: 0.92 });
    }
    for (const { value, text } of ticksOf(this.y, Math.max(3, (bottom - top) / (square ? spacing : 2.4 * line)))) {
      const [, y] = this.project([0, value]);
      rule([left, y, right, y], value);
      write(ctx, text, left - 6, clamp(y, 7, Infinity), { size: 0.92, align: "right" });
    }
    stroke(ctx, chunk([left, top, right, top, right, bottom, left, bottom, left, top].map(crisp), 2), color("line"));
    const name = { tint: "ink", weight: 500 };
    write(ctx, this.x.name, (left + right) / 2, bottom + 2 + 1.5 * line, name);
    ctx.save();
    ctx.translate(this.nameAt ?? 0, (top + bottom) / 2);
    if (this.y.name.length > 2) ctx.rotate(-Math.PI / 2);
    write(ctx, this.y.name, 0, 0, name);
    ctx.restore();
  }
}

/** @param {Field} field */
function paletteOf({ color: above, discrete }) {
  return { above, discrete, strength: 0.34 };
}

/** @param {Panel} panel @returns {View} */
export default function plane(panel) {
  const geometry = new Plane(panel);
  const scene = new Scene(panel, geometry);
  scene.canvas.element.addEventListener("click", ({ offsetX, offsetY }) => {
    scene.editor.click(geometry.unproject(offsetX, offsetY));
    const { select, numbers = [] } = scene.layers.points ?? {};
    if (!select) return;
    const distances = scene.samples.map(geometry.project).map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
    const nearest = Math.min(...distances);
    panel.run.set(select, String(nearest < 16 ? numbers[distances.indexOf(nearest)] : 0));
  });
  let sketching = false;
  return (layers, fresh, glide) => {
    scene.update(layers, fresh, glide);
    if (!layers.sketch || sketching) return;
    // Few planes can be drawn on, so only they load the code.
    sketching = true;
    void import("./sketch.js").then(({ startSketching }) => startSketching(panel, scene, geometry));
  };
}
