/** @import { Panel, View } from "../panels.js" */
/** @import { Axes, Caption, Field, Mark, Points, Sketch } from "../wire.js" */
/** @import { Camera, Handle } from "./handles.js" */
/** @import { Box, Drawn } from "./labels.js" */
/** @import { Point } from "./paint.js" */
import { clamp, tidy } from "../dom.js";
import { classColor, color, scale } from "../theme.js";
import { Canvas, Glide } from "./canvas.js";
import { PointEditor } from "./editor.js";
import { Handles } from "./handles.js";
import { hatch } from "./hatch.js";
import { Labels } from "./labels.js";
import { markCurves, paintMarkers } from "./markers.js";
import { chunk, paintMark, paintPoint } from "./paint.js";

/** @typedef {{axes: Axes, marks: Mark[], points?: Points, field?: Field, sketch?: Sketch, caption?: Caption}} SceneLayers */
/**
 * What a plane and a space each do in their own way.
 * @typedef {object} Geometry
 * @property {(scene: Scene) => Box} frame fits the axes to the canvas, and returns where labels may go
 * @property {(mark: Mark, at: number[]) => Point[]} outline returns a mark's points on the screen
 * @property {(scene: Scene, drawn: (Drawn & {at: number[]})[], now: number) => boolean} paint returns whether it is animating
 * @property {Box[]} [lettering] where it writes, which labels must leave clear
 * @property {(layers: SceneLayers, fresh: Set<string>, glide: number) => void} [update]
 */

/** The scene in each panel that has one. @type {WeakMap<Element, Scene>} */
export const scenes = new WeakMap();

/** What a plane and a space share: gliding marks, labels, handles and points. */
export class Scene {
  /** @type {SceneLayers} */
  layers = { axes: { x: { name: "", min: 0, max: 1 }, y: { name: "", min: 0, max: 1 } }, marks: [] };
  /** Where each sample is, in the scene's coordinates. @type {number[][]} */
  samples = [];
  /** Marks that are the page's and not the run's, such as a class's answers. @type {Mark[]} */
  overlay = [];
  /** @type {Map<string, Glide<number[]>>} */
  #glides = new Map();
  #aimedAt = 0;
  #playing = false;
  #labels = new Labels();
  /** @type {Box} */
  #bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  #geometry;
  #run;
  #legend;
  #markers = new Map();

  /** @param {Panel} panel @param {Geometry & Camera} geometry */
  constructor(panel, geometry) {
    this.#geometry = geometry;
    this.#run = panel.run;
    scenes.set(panel.figure, this);
    this.#legend = panel.legend;
    this.canvas = new Canvas(panel.picture, { arrange: () => this.#arrange(), paint: (now) => this.#paint(now) });
    this.handles = new Handles(panel.picture, geometry, () => this.canvas.rearrange());
    this.editor = new PointEditor(panel, this.handles, () => this.canvas.rearrange());
    panel.run.on("frame", () => {
      if (this.#playing && !panel.run.pinned.status?.playing) this.canvas.rearrange();
      this.#playing = !!panel.run.pinned.status?.playing;
      if (!this.handles.moved || this.handles.dragging || !panel.run.settled) return;
      this.handles.moved = undefined;
      this.layers = { ...this.layers, axes: this.#latestAxes };
      this.canvas.rearrange();
    });
  }

  #latestAxes = this.layers.axes;

  /** @type {View} */
  update = (/** @type {SceneLayers} */ layers, fresh, glide) => {
    // Axes that moved under a drag would carry the handle away from the pointer.
    this.#latestAxes = layers.axes;
    this.layers = { ...layers, axes: this.handles.dragging ? this.layers.axes : layers.axes };
    if (fresh.has("marks")) {
      // When marks come less often than steps, a glide lasts until the next are due.
      const since = performance.now() - this.#aimedAt;
      this.#aimedAt += since;
      this.#aim(this.handles.moved ? 0 : Math.max(glide, this.#run.pinned.status?.playing && since < 700 ? since : 0));
    }
    if (fresh.has("points") || fresh.has("axes")) this.editor.update(layers.points ?? { at: [] }, layers.axes);
    // Only graphs get shapes: among samples they would pass for classes.
    const curves = layers.points || layers.axes.equal || layers.axes.z ? [] : layers.marks;
    this.#markers = markCurves(this.#legend, layers.caption?.keys ?? [], curves);
    this.#geometry.update?.(layers, fresh, glide);
    this.canvas.rearrange();
  };

  /** @param {number} duration */
  #aim(duration) {
    const before = this.#glides;
    this.#glides = new Map();
    for (const mark of this.layers.marks) {
      mark.at = (mark.at ?? []).map((value) => value ?? Number.NaN);
      if (!mark.id) continue;
      const glide = before.get(mark.id) ?? new Glide(mark.from ?? mark.at);
      if (String(glide.to) !== String(mark.at)) glide.aim(mark.at, duration, mark.from);
      this.#glides.set(mark.id, glide);
    }
  }

  get geometry() {
    return this.#geometry;
  }

  get dimensions() {
    return this.layers.axes.z ? 3 : 2;
  }

  /** Returns the marks as they are at a time. @param {number} now */
  #marksAt(now) {
    const { moved } = this.handles;
    return [...this.layers.marks, ...this.overlay].map((mark) => {
      let at = this.#glides.get(mark.id ?? "")?.at(now) ?? mark.at;
      if (moved && moved.key === mark.drag?.name) at = [...at.slice(0, -moved.at.length), ...moved.at];
      return { mark, at, points: this.#geometry.outline(mark, at) };
    });
  }

  #arrange() {
    const { moved } = this.handles;
    this.samples = chunk(this.layers.points?.at ?? [], this.dimensions);
    if (moved?.key.startsWith("point ")) this.samples[Number(moved.key.slice(6))] = moved.at;
    this.#bounds = this.#geometry.frame(this);
    const drawn = this.#marksAt(Infinity);
    const samples = this.samples.slice(0, 400).map(this.#geometry.project);
    this.#labels.arrange(this.canvas.ctx, drawn, samples, this.#bounds, this.#geometry.lettering);
    this.handles.show(
      [...drawn.flatMap(({ mark, at }) => this.#handleOf(mark, at)), ...this.editor.handles(this.samples)],
      this.#playing,
    );
    this.editor.shown();
  }

  /** @param {Mark} mark @param {number[]} at @returns {Handle[]} */
  #handleOf({ drag }, at) {
    if (!drag) return [];
    const { control, name, only, scale = 1, snap = 0.1, limit = Infinity, before = [], after = [] } = drag;
    /** @type {Handle["move"]} */
    const move = (to, hold) => {
      const values = only ? [to["xy".indexOf(only)]] : to;
      this.#run.set(control, String([...before, ...values.map((value) => tidy(value * scale)), ...after]), hold);
    };
    return [
      {
        key: name,
        name,
        only,
        snap: snap / scale,
        limit: limit / Math.abs(scale),
        at: at.slice(-this.dimensions),
        move,
      },
    ];
  }

  /** @param {number} now */
  #paint(now) {
    const { ctx } = this.canvas;
    const drawn = this.#marksAt(now);
    const animating = this.#geometry.paint(this, drawn, now);
    paintMarkers(ctx, drawn, this.#markers, this.#bounds);
    const selected = this.samples[this.editor.selected];
    if (selected)
      paintMark(ctx, { shape: "ring", at: [], color: "weight", weight: 0.85 }, [this.#geometry.project(selected)]);
    this.#labels.paint(ctx, drawn, this.#bounds);
    return animating || [...this.#glides.values()].some((glide) => glide.moving(now));
  }

  /**
   * @param {CanvasRenderingContext2D} ctx @param {number} index @param {number} [size] relative to the usual
   * @param {(value: number) => string} [shade] of a sample that has a value and no class
   */
  paintSample(ctx, index, size = 1, shade) {
    const { class: classes, value, hollow = 0 } = this.layers.points ?? {};
    const room = Math.sqrt((this.canvas.width * this.canvas.height) / this.samples.length);
    const radius = clamp(room / 4.8, 2, 6.5) * scale.unit * size;
    const point = this.#geometry.project(this.samples[index]);
    const held = index >= this.samples.length - hollow;
    if (value && shade) {
      paintPoint(ctx, point, 1, radius, color("panel"));
      paintPoint(ctx, point, 1, radius, shade(value[index]), color(held ? "ink" : "axis"));
      if (value[index] >= (this.layers.field?.maps.mid ?? 0)) return;
      ctx.beginPath();
      ctx.arc(point[0], point[1], 0.8 * radius, 0, 2 * Math.PI);
      hatch(ctx, 1);
      return;
    }
    const k = classes?.[index] ?? 1;
    if (held) paintPoint(ctx, point, k, 0.85 * radius, color("panel"), color(classColor(k)));
    else paintPoint(ctx, point, k, radius, color(classColor(k)));
  }
}
