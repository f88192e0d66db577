/** @import { Edges, Layer } from "../wire.js" */
/** @import { Column } from "./nodes.js" */
import { clamp } from "../dom.js";
import { color, font, scale } from "../theme.js";
import { write } from "./paint.js";

/**
 * An edge on the screen. spot is the place of its label, or else its middle.
 * @typedef {object} Edge
 * @property {number} from counted from 1
 * @property {number} to
 * @property {string} address "to,from" in a selection
 * @property {boolean} plain whether it has no weight
 * @property {string} [glow]
 * @property {number} weight
 * @property {string} label
 * @property {boolean} [labelled] whether the label found room
 * @property {boolean} lit
 * @property {number[]} ends x and y of its start, then of its end
 * @property {number} bend from 0 for a straight line to 0.5 for one that leaves and arrives level
 * @property {number[]} spot
 */

/** Returns the point at t, from 0 to 1, along an edge. @param {Edge} edge @param {number} t */
export function along({ ends: [x0, y0, x1, y1], bend }, t) {
  const rise = t * t * (3 - 2 * t);
  return [x0 + (x1 - x0) * (rise + 3 * bend * t * (1 - t) * (1 - 2 * t)), y0 + (y1 - y0) * rise];
}

/** @param {Edges} edges @param {Column[]} columns @param {Layer[]} layers the two that the edges join @returns {Edge[]} */
export function layEdges({ from = [], to = [], weights = [], labels, lit = [], glows }, [left, right], layers) {
  // Edges end at the side of a grid, not at the nodes inside it.
  const half = (/** @type {Column} */ { x, nodes, size }) => x - nodes[0].x + size / 2;
  return weights.map((weight, i) => {
    const ends = [left.x + half(left), left.nodes[from[i]].y, right.x - half(right), right.nodes[to[i]].y];
    const spot = [(ends[0] + ends[2]) / 2, (ends[1] + ends[3]) / 2];
    // Straight edges part sooner, which makes room for labels.
    const bend = labels ? 0 : 0.5;
    const [source, target] = [layers[0].nodes[from[i]].number, layers[1].nodes[to[i]].number];
    return {
      from: source ?? from[i] + 1,
      to: target ?? to[i] + 1,
      address: `${target ?? to[i]},${source ?? from[i]}`,
      plain: !!layers[1].plain,
      label: labels?.[i] ?? "",
      lit: lit.includes(i),
      glow: glows?.[lit.indexOf(i)],
      weight,
      ends,
      bend,
      spot,
    };
  });
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Edge[]} edges
 * @param {{strongest: number, picked: boolean, glow?: string}} style picked is whether any edge of the network is lit
 */
export function paintEdges(ctx, edges, { strongest, picked, glow }) {
  const crowd = clamp(Math.sqrt(24 / edges.length), 0.4, 1);
  ctx.lineCap = "butt";
  for (const { ends, bend, weight, lit, plain, glow: own } of edges.toSorted((a, b) => Number(a.lit) - Number(b.lit))) {
    const [x0, y0, x1, y1] = ends;
    ctx.beginPath();
    ctx.moveTo(x0, y0);
    ctx.bezierCurveTo(x0 + bend * (x1 - x0), y0, x1 - bend * (x1 - x0), y1, x1, y1);
    if (lit && glow) {
      ctx.setLineDash([]);
      [ctx.strokeStyle, ctx.lineWidth] = [color(own ?? glow, own ? 0.26 : 0.2), (x1 - x0 < 30 ? 5 : 12) * scale.unit];
      ctx.stroke();
    }
    const size = Math.min(1, Math.abs(weight) / strongest);
    // A glow marks the lit edges well enough for the others to stay readable.
    const fade = picked ? (lit ? 1.2 : glow ? 0.5 * crowd : 0.25) : crowd;
    ctx.strokeStyle = plain
      ? color("muted", 0.7)
      : color(weight < 0 ? "negative" : "positive", (0.3 + 0.55 * size) * fade);
    ctx.lineWidth = (0.7 + 4.3 * size * crowd) * scale.unit;
    ctx.setLineDash(weight < 0 ? [6, 3] : []);
    ctx.stroke();
  }
}

/** Returns an edge's height at x, taking it as straight, as labelled edges are. @param {Edge} edge @param {number} x */
function heightAt({ ends: [x0, y0, x1, y1] }, x) {
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/**
 * Slides each label along its edge to where it covers no other label, and is furthest from the other edges.
 * @param {Edge[]} wanted in order of priority @param {Edge[]} edges @param {number} width @param {number} height
 * @returns {Map<Edge, number[]>} the labels that found room
 */
function placeLabels(wanted, edges, width, height) {
  const tries = 24;
  /** @type {Map<Edge, number[]>} */
  const placed = new Map();
  for (const edge of wanted) {
    const [x0, , x1] = edge.ends;
    const travel = Math.max(0, x1 - x0 - width - 6);
    const taken = [...placed.values()];
    const others = edges.filter((other) => other !== edge);
    let best = -Infinity;
    for (let i = 0; i <= tries; i++) {
      const offset = i / tries - 0.5;
      const x = (x0 + x1) / 2 + offset * travel;
      const y = heightAt(edge, x);
      if (taken.some(([u, v]) => Math.abs(u - x) < width && Math.abs(v - y) < height)) continue;
      const gaps = others.flatMap((other) =>
        [-0.3, 0, 0.3].map((side) => Math.abs(heightAt(other, x + side * width) - y)),
      );
      const score = Math.min(2 * height, ...gaps) - Math.abs(offset);
      if (score <= best) continue;
      best = score;
      placed.set(edge, [x, y]);
    }
  }
  return placed;
}

/**
 * Lays each label along its edge. In a narrow gap, level labels would all sit where the edges cross.
 * @param {Edge[]} wanted @param {number} width @param {number} height
 * @returns {Map<Edge, number[]>} the place and the angle of each label that found room
 */
function slantLabels(wanted, width, height) {
  /** @type {Map<Edge, number[]>} */
  const placed = new Map();
  /** Points along the labels so far. @type {number[][]} */
  const taken = [];
  const lengthOf = (/** @type {Edge} */ { ends: [x0, y0, x1, y1] }) => Math.hypot(x1 - x0, y1 - y0);
  // The shortest edges have the least choice.
  for (const edge of wanted.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const [x0, y0, x1, y1] = edge.ends;
    const share = Math.min(1, width / lengthOf(edge));
    const at = (/** @type {number} */ t) => [x0 + t * (x1 - x0), y0 + t * (y1 - y0)];
    const travel = y0 === y1 ? 0 : Math.max(0, 1 - share - height / lengthOf(edge));
    const choices = [-0.5, 0.5, -0.35, 0.35, -0.2, 0.2, 0]
      .map((offset) => [-0.4, -0.2, 0, 0.2, 0.4].map((side) => at(0.5 + offset * travel + side * share)))
      .filter((line) => line.every(([x, y]) => taken.every(([u, v]) => Math.hypot(u - x, v - y) > 0.7 * height)));
    if (choices.length === 0) continue;
    taken.push(...choices[0]);
    placed.set(edge, [...choices[0][2], Math.atan2(y1 - y0, x1 - x0)]);
  }
  return placed;
}

/** @param {CanvasRenderingContext2D} ctx @param {Edge[]} edges @param {{picked: boolean, ink: string, glow?: string}} style */
export function paintLabels(ctx, edges, { picked, ink, glow }) {
  const wanted = edges.filter(({ label }) => label);
  if (wanted.length === 0) return;
  // Every label is given the same box, with room for a sign, so that none moves as the numbers change.
  ctx.font = font(600);
  const widest = Math.max(
    ...wanted.map(({ label }) => ctx.measureText(label.replace(/^−?/, "−").replace(/\d/g, "0")).width),
  );
  /** @param {Edge[]} order @param {number} size */
  const place = (order, size) => placeLabels(order, edges, size * widest + 5, size * scale.font + 1);
  let size = 1;
  let placed = place(wanted, size);
  const gap = wanted[0].ends[2] - wanted[0].ends[0];
  while ((placed.size < wanted.length || size * widest > gap) && size > 0.85) {
    size -= 0.09;
    placed = place(wanted, size);
  }
  if (size * widest > 1.6 * gap) return; // they would cover the nodes
  if (placed.size < wanted.length) {
    const longest = Math.max(...wanted.map(({ label }) => ctx.measureText(label.replace(/\d/g, "0")).width));
    placed = slantLabels(wanted, size * longest, size * scale.font + 1);
  }
  // Some labels among many unlabelled edges would only mislead, so a crowd keeps just the lit ones.
  if (placed.size < wanted.length)
    placed = place(
      wanted.filter(({ lit }) => lit),
      size,
    );
  for (const [edge, [x, y, angle = 0]] of placed) {
    [edge.spot, edge.labelled] = [[x, y], true];
    ctx.font = font(600, size);
    const [width, height] = [ctx.measureText(edge.label).width + 5, size * scale.font + 1];
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(angle);
    ctx.beginPath();
    ctx.roundRect(-width / 2, -height / 2 - 0.5, width, height, 4);
    ctx.fillStyle = color("panel", 0.92);
    ctx.fill();
    if (edge.lit && glow) {
      ctx.setLineDash([]);
      [ctx.strokeStyle, ctx.lineWidth] = [color(edge.glow ?? glow, 0.7), scale.unit];
      ctx.stroke();
    }
    write(ctx, edge.label, 0, 0, { tint: ink, weight: picked && !edge.lit ? 400 : 600, size });
    ctx.restore();
  }
}
