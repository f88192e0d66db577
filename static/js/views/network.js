/** @import { Panel, View } from "../panels.js" */
/** @import { Activity, Layer, Network } from "../wire.js" */
/** @import { Column } from "./nodes.js" */
import { make, one } from "../dom.js";
import { classColor, scale } from "../theme.js";
import { Canvas, sheet } from "./canvas.js";
import { EdgePicker } from "./edgepicker.js";
import { layEdges, paintEdges, paintLabels } from "./edges.js";
import { hatch } from "./hatch.js";
import { HeatMaps, traceNegative } from "./maps.js";
import { paintNodes, paintScale, placeNodes, strength } from "./nodes.js";

/** Layers of nodes joined by weighted edges. */
class Diagram {
  /** @type {Network} */
  #network = { layers: [] };
  /** @type {Activity} */
  #activity = { layers: [], strongest: 1 };
  /** @type {Column[]} */
  #columns = [];
  /** @type {HeatMaps[]} */
  #heat = [];
  /** Everything but the heat maps, which alone change between frames. */
  #backdrop = sheet();
  #heads = make("div", { className: "heads" });
  #buttons = make("div", { className: "nodes" });
  #depth = make("span", { className: "stepper" });
  #shape = "";
  #placed = "";
  /** The selection to return to when the pointer leaves a node. @type {string | undefined} */
  #kept;
  #run;
  #canvas;
  #picker;

  /** @param {Panel} panel */
  constructor({ figure, picture, run }) {
    this.#run = run;
    this.#canvas = new Canvas(picture, { arrange: () => this.#arrange(), paint: (now) => this.#paint(now) });
    picture.append(this.#heads, this.#buttons);
    this.#picker = new EdgePicker(picture, this.#canvas.element, run);
    one(figure, ".title").after(this.#depth);
  }

  /** @type {View} */
  update = (/** @type {{network: Network, activity: Activity}} */ { network, activity }, fresh, glide) => {
    [this.#network, this.#activity] = [network, activity];
    if (fresh.has("network")) {
      this.#build();
      this.#nameButtons();
    }
    if (fresh.has("activity")) {
      this.#heat = activity.layers.map(({ maps }, l) => {
        const heat = this.#heat[l] ?? new HeatMaps();
        if (maps) heat.update(maps, !!this.#run.pinned.status?.playing, glide);
        return heat;
      });
    }
    this.#canvas.rearrange();
  };

  /** @param {number} l */
  #selectable(l) {
    const { select, selectInputs, layers } = this.#network;
    return !!select && (l > 0 || !!selectInputs) && !layers[l].plain;
  }

  /** @param {string} sign @param {string} name @param {string | undefined} value */
  #resizer(sign, name, value) {
    const onclick = () => this.#run.set(this.#network.shape ?? "", value ?? "");
    return make(
      "button",
      { type: "button", ariaLabel: name, title: name, disabled: value === undefined, onclick },
      sign,
    );
  }

  #build() {
    const { layers, shape, shallower, deeper } = this.#network;
    const outline = JSON.stringify(layers.map((layer) => ({ ...layer, nodes: layer.nodes.length })));
    if (outline === this.#shape) return;
    [this.#shape, this.#placed] = [outline, ""];
    const focused = document.activeElement?.closest(".stepper button")?.ariaLabel;
    this.#depth.replaceChildren();
    if (shape) {
      const count = `${layers.length - 2} hidden layer${layers.length === 3 ? "" : "s"}`;
      this.#depth.append(
        this.#resizer("−", "Remove a layer", shallower),
        count,
        this.#resizer("+", "Add a layer", deeper),
      );
    }
    this.#heads.replaceChildren(...layers.map((layer, l) => this.#head(layer, l)));
    this.#buttons.replaceChildren(
      ...layers.flatMap(({ nodes }, l) => (this.#selectable(l) ? nodes.map((_, j) => this.#selector(l, j)) : [])),
    );
    for (const button of [...this.#depth.children, ...this.#heads.querySelectorAll("button")]) {
      if (focused && button.ariaLabel === focused && button instanceof HTMLElement) button.focus();
    }
  }

  #nameButtons() {
    const names = this.#network.layers.flatMap(({ nodes }, l) =>
      this.#selectable(l)
        ? nodes.map(({ number }, j) => `${l ? `Layer ${l}, neuron` : "Input"} ${number ?? j + 1}`)
        : [],
    );
    for (const [i, button] of [...this.#buttons.children].entries()) button.ariaLabel = names[i];
  }

  /** @param {Layer} layer @param {number} l */
  #head({ title, narrower, wider }, l) {
    if (narrower === undefined && wider === undefined) return make("div", {}, make("span", {}, title));
    const [count, ...rest] = title.split(" ");
    return make(
      "div",
      { className: "stepper" },
      this.#resizer("−", `Remove a neuron from layer ${l}`, narrower),
      make("span", {}, count, make("span", { className: "kind" }, ` ${rest.join(" ")}`)),
      this.#resizer("+", `Add a neuron to layer ${l}`, wider),
    );
  }

  /** A click selects a node, and a mouse that rests on one shows it meanwhile. @param {number} l @param {number} j */
  #selector(l, j) {
    const [run, control] = [this.#run, this.#network.select ?? ""];
    const button = make("button", { type: "button", tabIndex: j ? -1 : 0 });
    const value = () => `${l},${this.#network.layers[l].nodes[j].number ?? j}`;
    button.onclick = () => {
      const chosen = (this.#kept ?? run.pinned.values?.[control]) === value() ? "" : value();
      if (this.#kept !== undefined) this.#kept = chosen;
      run.set(control, chosen);
    };
    button.onpointerenter = ({ pointerType }) => {
      if (pointerType !== "mouse") return;
      this.#kept ??= run.pinned.values?.[control] ?? "";
      run.set(control, value(), true);
    };
    button.onpointerleave = ({ relatedTarget }) => {
      if (this.#kept === undefined || (relatedTarget instanceof Node && this.#buttons.contains(relatedTarget))) return;
      const kept = this.#kept;
      run.set(control, kept);
      // Until the server answers, the page's own value is still that of the node just left.
      const forget = () => {
        if (this.#buttons.matches(":hover")) return;
        if (run.settled) this.#kept = undefined;
        else requestAnimationFrame(forget);
      };
      forget();
    };
    button.onkeydown = (event) => {
      const next = { ArrowDown: button.nextElementSibling, ArrowUp: button.previousElementSibling }[event.key];
      if (!(next instanceof HTMLElement)) return;
      event.preventDefault();
      next.focus();
    };
    return button;
  }

  #arrange() {
    const { width, height } = this.#canvas;
    const { layers } = this.#network;
    const mapped = this.#activity.layers.some(({ maps }) => maps);
    // Without maps and their scales, the outer columns move outward, which leaves the edges room for labels.
    const margin = Math.min(width / layers.length / 2, mapped || layers.length < 2 ? width : 58 * scale.unit);
    const share = layers.length > 1 ? (width - 2 * margin) / (layers.length - 1) : width;
    this.#heads.style.insetInline = `${margin - share / 2}px`;
    this.#heads.classList.toggle("tight", share < 112 * scale.unit);
    this.#heads.classList.toggle("tighter", share < 72 * scale.unit);
    const top = this.#heads.offsetHeight + 2;
    const noted = this.#activity.layers.some(({ notes, remarks }) => notes || remarks);
    const remarked = this.#activity.layers.some(({ remarks }) => remarks);
    const room = height - top - (mapped ? 1.7 : noted ? 0.6 : 0) * scale.font;
    const sizes = layers.map(({ nodes }) => nodes.length).filter((count) => count <= 8);
    const labelled = this.#activity.layers.some(({ edges }) => edges.labels);
    // Maps shrink a little, if that clears a line for the notes between them.
    const apart = room / Math.max(1, ...sizes) - 1.45 * scale.font;
    const largest = Math.min(
      mapped && noted && apart > 28 * scale.unit ? apart : width,
      58 * scale.unit,
      (labelled && !mapped ? 0.46 : 1) * share,
      ((mapped || !noted ? 0.72 : remarked ? 0.52 : 0.66) * room) / Math.max(1, ...sizes),
    );
    this.#columns = layers.map(({ nodes }, l) =>
      placeNodes(nodes, margin + l * share, share, top, room, largest, remarked ? 1.5 * scale.font : 0),
    );

    const placed = [width, room, top, margin, largest, scale.unit].join();
    if (placed !== this.#placed) {
      this.#placed = placed;
      const spots = this.#columns
        .filter((_, l) => this.#selectable(l))
        .flatMap(({ nodes, size }) => nodes.map((node) => ({ ...node, size })));
      for (const [i, button] of this.#buttons.querySelectorAll("button").entries()) {
        const { x, y, size } = spots[i];
        Object.assign(button.style, {
          left: `${x - size / 2}px`,
          top: `${y - size / 2}px`,
          width: `${size}px`,
          height: `${size}px`,
        });
      }
    }

    const ctx = this.#canvas.prepare(this.#backdrop);
    const { strongest, glow } = this.#activity;
    const picked = this.#activity.layers.some(({ edges }) => edges.lit);
    const bundles = this.#activity.layers.slice(1).map(({ edges, ink = "weight" }, l) => {
      const bundle = layEdges(edges, this.#columns.slice(l), layers.slice(l));
      paintEdges(ctx, bundle, { strongest, picked, glow });
      paintLabels(ctx, bundle, { picked, ink, glow });
      return bundle;
    });
    this.#activity.layers.forEach((activity, l) => {
      paintNodes(ctx, this.#columns[l], layers[l], activity, { share, glow, first: l === 0 });
      if (activity.maps)
        paintScale(ctx, activity.maps, layers[l], [this.#columns[l].x, height - 0.6 * scale.font], share);
    });
    this.#picker.update(
      this.#network.selectEdge,
      bundles.map((edges) => edges.filter(({ plain }) => !plain)),
    );
  }

  /** @param {number} now */
  #paint(now) {
    const { ctx } = this.#canvas;
    this.#canvas.stamp(this.#backdrop);
    this.#columns.forEach(({ nodes, size }, l) => {
      const heat = this.#heat[l];
      if (!this.#activity.layers[l].maps) return;
      const { side } = heat.maps;
      const values = heat.colorEach(now, (j) => {
        // A class's own map runs from nothing to its colour.
        const k = this.#network.layers[l].nodes[j].class;
        return k === undefined ? { strength } : { strength, above: classColor(k), mid: 0 };
      });
      ctx.beginPath();
      nodes.forEach(({ x, y }, j) => {
        // Half a cell is left out all round, or smoothing would draw in the next map.
        ctx.drawImage(
          heat.atlas.canvas,
          0.5,
          j * side + 0.5,
          side - 1,
          side - 1,
          x - size / 2,
          y - size / 2,
          size,
          size,
        );
        if (this.#network.layers[l].nodes[j].class !== undefined) return;
        const box = { left: x - size / 2, right: x + size / 2, top: y - size / 2, bottom: y + size / 2 };
        traceNegative(ctx, values.subarray(j * side ** 2), heat.maps, box);
      });
      hatch(ctx, heat.maps.strength ?? strength);
    });
    return this.#heat.some(({ glide }) => glide.moving(now));
  }
}

/** @param {Panel} panel @returns {View} */
export default function network(panel) {
  return new Diagram(panel).update;
}
