/** @import { Panel } from "../panels.js" */
/** @import { Axes, Points } from "../wire.js" */
/** @import { Handle, Handles } from "./handles.js" */
import { make, setText } from "../dom.js";
import { swatch } from "../legend.js";
import { snapped } from "./handles.js";
import { chunk } from "./paint.js";

/** The bar under a picture, with which a learner adds, retypes, relabels and deletes points. */
export class PointEditor {
  /** The index of the selected point, or −1. */
  selected = -1;
  /** The class that a click adds, or −1. */
  #tool = -1;
  /** @type {Points} */
  #points = { at: [] };
  /** @type {number[]} */
  #middle = [0, 0];
  #focusNext = -1;
  #bar = make("div", { className: "editor", hidden: true });
  #adding = make("div");
  #hint = make("span", { className: "hint" });
  #name = make("strong");
  #boxes = [1, 2, 3].map((axis) =>
    make("input", { type: "text", className: "number", ariaLabel: `Coordinate ${axis}` }),
  );
  #editing = make("div");
  #panel;
  #handles;
  #onSelect;

  /** @param {Panel} panel @param {Handles} handles @param {() => void} onSelect */
  constructor(panel, handles, onSelect) {
    this.#panel = panel;
    this.#handles = handles;
    this.#onSelect = onSelect;
    /** @param {string} text @param {() => void} onclick */
    const button = (text, onclick) => make("button", { type: "button", onclick }, text);
    this.#editing.append(
      this.#name,
      ...this.#boxes,
      button("Relabel", () => this.#press("c")),
      button("Delete", () => this.#leave(() => this.#press("Delete"))),
      make(
        "button",
        {
          type: "button",
          className: "plain",
          ariaLabel: "Done with this point",
          onclick: () => this.#leave(() => this.select(-1)),
        },
        "×",
      ),
    );
    this.#editing.addEventListener("change", () => {
      const typed = this.#boxes.filter((box) => !box.hidden).map((box) => box.value.trim().replace(",", ".") || "?");
      panel.run.set("move", String([this.selected, ...typed]));
    });
    this.#bar.append(this.#adding, this.#editing);
    panel.figure.append(this.#bar);
  }

  /** Does something that hides the point's buttons, and hands a keyboard's focus to those that replace them. @param {() => void} action */
  #leave(action) {
    const keyed = this.#editing.querySelector(":focus-visible");
    action();
    if (keyed) this.#adding.querySelector("button")?.focus();
  }

  /** @param {Points} points @param {Axes} axes */
  update(points, { x, y, z }) {
    const classes = points.classes ?? 0;
    if (classes !== (this.#points.classes ?? 0)) {
      this.#adding.replaceChildren(
        "Add",
        ...Array.from({ length: classes }, (_, k) => this.#toolButton(k)),
        this.#hint,
      );
    }
    this.#points = points;
    this.#middle = (z ? [x, y, z] : [x, y]).map(({ min, max }) => (min + max) / 2);
    this.#bar.hidden = classes === 0;
    if (points.at.length === 0 && this.#tool < 0 && !z) this.#tool = 1;
    if (z) this.#tool = -1;
    this.select(this.selected < this.#count ? this.selected : -1);
  }

  get #count() {
    return this.#points.at.length / this.#middle.length;
  }

  /** @param {number} index */
  select(index) {
    const at = chunk(this.#points.at, this.#middle.length)[index] ?? [];
    [this.selected, this.#adding.hidden, this.#editing.hidden] = [index, index >= 0, index < 0];
    setText(this.#name, `Point ${index + 1}`);
    setText(this.#hint, this.#tool < 0 ? "Drag or select one." : "Click in the picture.");
    for (const [k, button] of this.#adding.querySelectorAll("button").entries())
      button.ariaPressed = String(k === this.#tool);
    for (const [axis, box] of this.#boxes.entries())
      [box.hidden, box.value] = [axis >= at.length, String(at[axis] ?? "")];
    this.#panel.picture.classList.toggle("adding", this.#tool >= 0);
    this.#onSelect();
  }

  /** A click on an empty part of the picture. @param {number[]} at */
  click(at) {
    if (this.#tool >= 0 && this.#points.classes) this.#add(this.#tool, at);
    this.select(-1);
  }

  /** @param {number[][]} positions of the points @returns {Handle[]} */
  handles(positions) {
    if (!this.#points.classes) return [];
    return positions.map((at, i) => ({
      key: `point ${i}`,
      name: `Point ${i + 1}, class ${this.#points.class?.[i]}`,
      at,
      snap: this.#points.snap ?? 0.1,
      skipped: i !== Math.max(0, this.selected),
      move: (to, hold) => this.#panel.run.set("move", String([i, ...to]), hold),
      focus: () => this.select(i),
      press: (key) => this.#press(key),
    }));
  }

  /** Called once the handles are on the page. */
  shown() {
    if (this.#focusNext < 0 || !this.#panel.run.settled) return;
    const index = Math.min(this.#focusNext, this.#count - 1);
    this.#focusNext = -1;
    this.#handles.focus(`point ${index}`);
    this.select(index);
  }

  /** @param {number} k @param {number[]} at */
  #add(k, at) {
    this.#panel.run.set("add", String([k, ...snapped(at, this.#points.snap ?? 0.1)]));
  }

  /** @param {number} k */
  #toolButton(k) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      // The keyboard cannot click in the picture, and a click in a space has no depth.
      if (event.detail === 0 || this.#middle.length === 3) {
        this.#focusNext = this.#count;
        this.#add(k, this.#middle);
      } else {
        this.#tool = this.#tool === k ? -1 : k;
        this.select(-1);
      }
    };
    return make(
      "button",
      { type: "button", onclick, ariaLabel: `Add a point of class ${k}` },
      swatch({ class: k }),
      String(k),
    );
  }

  /** @param {string} key */
  #press(key) {
    const { selected: i } = this;
    const { run } = this.#panel;
    if (i < 0) return false;
    if (key === "Delete" || key === "Backspace") {
      if (document.activeElement?.matches(".handle:focus-visible")) this.#focusNext = i;
      run.set("remove", String(i));
      this.select(-1);
    } else if (key === "c")
      run.set("relabel", String([i, ((this.#points.class?.[i] ?? 0) + 1) % (this.#points.classes ?? 2)]));
    else if (key === "." || key === ",")
      this.#handles.focus(`point ${(i + (key === "." ? 1 : this.#count - 1)) % this.#count}`);
    else if (key === "Escape") this.select(-1);
    else return false;
    return true;
  }
}
