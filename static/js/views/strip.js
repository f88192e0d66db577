/** @import { Panel, View } from "../panels.js" */
/** @import { Strip, StripRow } from "../wire.js" */
/** @import { Grid, Lane } from "./strip-rows.js" */
import { clamp } from "../dom.js";
import { color, scale } from "../theme.js";
import { Canvas } from "./canvas.js";
import { paintBar, scaleOf } from "./maps.js";
import { write } from "./paint.js";
import { paintArrows, paintLoop } from "./strip-arrows.js";
import { nameWidth, paintRow, textWidth, toneOf, unitsOf, writeName } from "./strip-rows.js";

/** Returns the least and the most height of a row, in lines of type. @param {StripRow} row @param {number} steps */
function heightsOf(row, steps) {
  const units = unitsOf(row, steps);
  if (row.kind === "token") return [1.5, 2.5];
  if (row.kind === "bar") return [1.5, 4];
  if (row.kind === "heat") return [1.3, clamp(0.7 * units, 2, 5)];
  return units > 1 ? [2.4, clamp(units, 4, 8)] : [2.2, 5];
}

/** Returns the least and the most room above a row, in lines of type. @param {StripRow} row @param {number} index */
function gapsOf(row, index) {
  if (index === 0) return [0.2, 0.4];
  return row.arrows?.some(({ heading }) => heading === "upward") ? [1.1, 5] : [0.25, 0.8];
}

/** The time steps of a sequence, with a row for each quantity. */
class Sequence {
  /** @type {Strip} */
  #strip = { steps: 0, rows: [], first: 0, axis: "" };
  /** @type {Grid} */
  #grid = { steps: 0, left: 0, pitch: 1, box: 1, lit: -1 };
  /** @type {Lane[]} */
  #lanes = [];
  /** @type {(ReturnType<typeof scaleOf> & {name: string, x: number, line: number})[]} */
  #legend = [];
  /** The width of the folded network, or 0 if it is not shown. */
  #loop = 0;
  #panel;
  #canvas;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    this.#canvas = new Canvas(panel.picture, { arrange: () => this.#arrange(), paint: () => this.#paint() });
    const { element } = this.#canvas;
    element.onclick = ({ offsetX }) => this.#select(Math.floor((offsetX - this.#grid.left) / this.#grid.pitch));
    element.onkeydown = (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!move) return;
      event.preventDefault();
      event.stopPropagation();
      this.#select(this.#grid.lit + move);
    };
  }

  /** @type {View} */
  update = (/** @type {{strip?: Strip}} */ { strip }) => {
    if (!strip) return;
    this.#strip = { ...strip, rows: strip.rows ?? [] };
    const { element } = this.#canvas;
    element.style.cursor = strip.select ? "pointer" : "";
    if (strip.select) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
    // On a phone a picture has the height that it asks for.
    const [least, most] = this.#heights();
    this.#panel.picture.style.setProperty("--height", `${(3.5 + 0.6 * least + 0.4 * most) * scale.font}px`);
    this.#canvas.rearrange();
  };

  /** @param {number} step */
  #select(step) {
    const { select, steps, first } = this.#strip;
    const { run } = this.#panel;
    if (!select || step < 0 || step >= steps) return;
    const again = run.pinned.values?.[select] === String(first + step);
    // The next key may come before the server's answer.
    this.#grid.lit = step;
    run.set(select, String(again ? first - 1 : first + step));
  }

  /** Returns the least and the most height of all the rows, in lines of type. */
  #heights() {
    const { rows, steps } = this.#strip;
    return [0, 1].map((end) => rows.reduce((sum, row, i) => sum + heightsOf(row, steps)[end] + gapsOf(row, i)[end], 0));
  }

  #arrange() {
    const { ctx, width, height } = this.#canvas;
    const { rows, steps, axis, total, loop, lit = -1 } = this.#strip;
    const line = scale.font;
    const names = Math.max(nameWidth(ctx, axis), ...rows.map(({ name }) => nameWidth(ctx, name))) + 0.6 * line;
    const totals = total ? Math.max(4 * line, ...rows.map((row) => textWidth(ctx, row.total ?? "") + 0.6 * line)) : 0;
    const folded = clamp(0.2 * width, 8 * line, 12 * line);
    this.#loop = loop && (width - folded - totals) / steps > 3.2 * line ? folded : 0;
    const left = Math.max(names, this.#loop);
    const pitch = Math.min((width - left - Math.max(totals, 4)) / Math.max(1, steps), 14 * line);
    const box = Math.min(pitch > 3 * line ? Math.max(2.3 * line, 0.56 * pitch) : 0.66 * pitch, 6 * line);
    this.#grid = { steps, left, pitch, box, lit };

    const room = height / line - 1.5 - 1.3 * this.#arrangeLegend();
    const [least, most] = this.#heights();
    const [squeeze, stretch] = [Math.min(1, room / least), clamp((room - least) / (most - least), 0, 1)];
    const sized = (/** @type {number[]} */ [low, high]) => line * squeeze * (low + stretch * (high - low));
    let bottom = (line * Math.max(0, room - most)) / 2;
    this.#lanes = rows.map((row, i) => {
      const top = bottom + sized(gapsOf(row, i));
      bottom = top + sized(heightsOf(row, steps));
      return { row, top, bottom, middle: (top + bottom) / 2 };
    });
  }

  /** Sets the colour scales out in lines, and returns how many. */
  #arrangeLegend() {
    const { ctx, width } = this.#canvas;
    const shaded = this.#strip.rows.filter(({ kind }) => kind === "state" || kind === "heat");
    const scales = new Map(shaded.flatMap((row) => (row.scale ? [[JSON.stringify(row.scale), row.scale]] : [])));
    let [x, line] = [0, 0];
    this.#legend = [...scales.values()].map((each) => {
      const entry = { name: `${each.name}:`, ...scaleOf(...toneOf(each)) };
      const length = nameWidth(ctx, entry.name) + textWidth(ctx, entry.low + entry.high) + 4.5 * scale.font;
      if (x > 0 && x + length > width) [x, line] = [0, line + 1];
      x += length;
      return { ...entry, x: x - length, line };
    });
    return scales.size > 0 ? line + 1 : 0;
  }

  #paint() {
    const { ctx } = this.#canvas;
    const [grid, lanes] = [this.#grid, this.#lanes];
    const { left, pitch, steps, lit } = grid;
    if (lanes.length === 0 || steps === 0) return false;
    const [top, foot] = [lanes[0].top - 2, lanes[lanes.length - 1].bottom + 0.85 * scale.font];
    if (lit >= 0 && lit < steps) {
      ctx.beginPath();
      ctx.roundRect(left + lit * pitch, top, pitch, foot + 0.6 * scale.font - top, Math.min(8, pitch / 4));
      ctx.fillStyle = color("ink", pitch < scale.font ? 0.16 : 0.07);
      ctx.fill();
    }
    const linked = (/** @type {number} */ i) => !!(lanes[i].row.arrows ?? lanes[i + 1]?.row.arrows);
    if (this.#loop)
      paintLoop(
        ctx,
        lanes.filter((_, i) => linked(i)),
        this.#loop,
      );
    lanes.forEach((lane, i) => {
      const { name, color: tint = "ink", total } = lane.row;
      if (!this.#loop || !linked(i))
        writeName(ctx, name, left - 0.5 * scale.font, lane.middle, { tint, align: "right" });
      paintRow(ctx, lane, grid);
      paintArrows(ctx, lanes, i, grid);
      if (total) write(ctx, total, this.#totalsAt(), lane.middle, { tint, weight: 700 });
    });
    this.#paintAxis(foot);
    this.#paintLegend(foot + 1.35 * scale.font);
    return false;
  }

  #totalsAt() {
    const end = this.#grid.left + this.#grid.steps * this.#grid.pitch;
    return end + Math.min((this.#canvas.width - end) / 2, 4 * scale.font);
  }

  /** @param {number} y */
  #paintAxis(y) {
    const { ctx } = this.#canvas;
    const { steps, first, axis, total } = this.#strip;
    const { left, pitch, lit } = this.#grid;
    const needed = (textWidth(ctx, String(first + steps)) + 5) / pitch;
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((count) => count >= needed) ?? steps;
    for (let t = 0; t < steps; t++) {
      if (t !== lit && ((first + t) % every !== 0 || (lit >= 0 && Math.abs(t - lit) < needed))) continue;
      const style = t === lit ? { tint: "ink", weight: 700 } : {};
      write(ctx, String(first + t), left + (t + 0.5) * pitch, y, { size: 0.92, ...style });
    }
    writeName(ctx, axis, left - 0.5 * scale.font, y, { align: "right", weight: 400, size: 0.92 });
    if (total) write(ctx, total, this.#totalsAt(), y, { size: 0.92 });
  }

  /** @param {number} top */
  #paintLegend(top) {
    const { ctx } = this.#canvas;
    const [gap, length] = [0.3 * scale.font, 2.4 * scale.font];
    for (const entry of this.#legend) {
      const { name, low, high, x, line } = entry;
      const y = top + 1.3 * line * scale.font;
      const start = x + nameWidth(ctx, name) + textWidth(ctx, low) + 2 * gap;
      writeName(ctx, name, x, y, { align: "left", weight: 400, size: 0.92 });
      write(ctx, low, start - gap, y, { align: "right", size: 0.92 });
      write(ctx, high, start + length + gap, y, { align: "left", size: 0.92 });
      paintBar(ctx, entry, [start, y - 4 * scale.unit, length, 8 * scale.unit]);
    }
  }
}

/** @param {Panel} panel @returns {View} */
export default function strip(panel) {
  return new Sequence(panel).update;
}
