/** @import { Panel, View } from "../panels.js" */
/** @import { Run } from "../run.js" */
/** @import { Cell, Matrices, Matrix } from "../wire.js" */
import { clamp, make, setText } from "../dom.js";
import { theme } from "../theme.js";
import { toggle } from "./picks.js";

const [smallest, readable, largest] = [0.55, 0.78, 1.3];
const decimal = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** One matrix: its name and shape, above its cells in brackets. */
class Block {
  /** @type {Cell[]} */
  #cells;
  /** @type {HTMLElement[]} */
  #boxes;
  #columns;
  #run;
  #refuse;

  /** @param {Matrix} matrix @param {Run} run @param {(message: string) => void} refuse */
  constructor({ name, color = "ink", columns, cells }, run, refuse) {
    this.#refuse = refuse;
    this.#cells = cells;
    this.#columns = columns;
    this.#run = run;
    this.#boxes = cells.map((cell, i) => this.#box(cell, i));
    const controls = this.#boxes.filter((box) => box.matches("input, button"));
    for (const box of controls) {
      const i = this.#boxes.indexOf(box);
      box.title = `${name}, row ${Math.floor(i / columns) + 1}${columns > 1 ? `, column ${(i % columns) + 1}` : ""}`;
      if (box instanceof HTMLInputElement) box.ariaLabel = box.title;
      // The Tab key stops once in a matrix, at the cell last used.
      box.tabIndex = box === controls[0] ? 0 : -1;
      box.addEventListener("focus", () => {
        for (const other of controls) other.tabIndex = other === box ? 0 : -1;
      });
      box.addEventListener("keydown", (event) => this.#move(event, i));
    }
    const grid = make("div", { className: "cells", role: "group", ariaLabel: name }, ...this.#boxes);
    grid.style.gridTemplateColumns = `repeat(${columns}, auto)`;
    const shape = make("small", {}, `${cells.length / columns}×${columns}`);
    this.parts = [make("div", { className: `name tint-${color}` }, name, shape), grid];
    grid.classList.add(`tint-${color}`);
  }

  /** @param {Cell[]} cells */
  fill(cells) {
    this.#cells = cells;
    cells.forEach(({ text, pick }, i) => {
      const box = this.#boxes[i];
      box.classList.toggle("lit", !!pick?.lit);
      if (box instanceof HTMLInputElement) this.#show(box, text);
      else setText(box, text);
    });
  }

  /** Leaves alone a number that is being typed, or is on its way. @param {HTMLInputElement} box @param {string} text */
  #show(box, text) {
    box.style.width = `${Math.max(4, text.length) + 0.6}ch`;
    if (box.value !== text && !("typing" in box.dataset) && (this.#run.settled || !box.matches(":focus"))) {
      box.value = text;
      if (box.matches(":focus")) box.select();
    }
  }

  /** @param {Cell} cell @param {number} i */
  #box({ entry, pick }, i) {
    if (entry) return this.#input(i);
    if (!pick?.control) return make("span");
    const onclick = () => toggle(this.#run, this.#cells[i].pick?.control ?? "", this.#cells[i].pick?.value ?? "");
    return make("button", { type: "button", onclick });
  }

  /** A cell that can be typed in is selected by its focus. @param {number} i */
  #input(i) {
    const box = make("input", { type: "text", autocomplete: "off" });
    const select = () => {
      const { control, value = "" } = this.#cells[i].pick ?? {};
      if (control) this.#run.set(control, value);
      box.select();
    };
    box.onfocus = select;
    box.oninput = () => box.toggleAttribute("data-typing", true);
    box.onblur = () => box.toggleAttribute("data-typing", false);
    box.onchange = () => {
      const { control = "", before = [], after = [], reach } = this.#cells[i].entry ?? {};
      const typed = box.value.trim().replace(",", ".").replace("−", "-");
      box.toggleAttribute("data-typing", false);
      // The server sees only the whole list, so it could not say which cell is wrong.
      if (decimal.test(typed) && Math.abs(Number(typed)) <= (reach ?? Number.MAX_VALUE)) {
        this.#run.set(control, String([...before, typed, ...after]));
        return;
      }
      const range = reach ? ` from −${reach} to ${reach}` : "";
      this.#refuse(`${box.title} must be a number${range}, not "${box.value.slice(0, 40)}".`);
      this.#show(box, this.#cells[i].text);
    };
    return box;
  }

  /** @param {KeyboardEvent} event @param {number} i */
  #move(event, i) {
    const columns = this.#columns;
    const step = { ArrowUp: -columns, ArrowDown: columns, ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // While a number is being typed, left and right belong to its caret.
    if (!step || ("typing" in this.#boxes[i].dataset && /Left|Right/.test(event.key))) return;
    event.preventDefault();
    this.#boxes[i + step]?.focus();
  }
}

/** Lines of matrices with signs between them, scaled to fit the panel. @param {Panel} panel @returns {View} */
export default function matrix({ picture, run }) {
  const content = make("div", { className: "matrices" });
  picture.append(content);
  picture.role = "group";
  /** @type {Block[]} */
  let blocks = [];
  /** @type {Matrix[]} */
  let shown = [];
  let outline = "";
  /** @type {number | undefined} */
  let focus;

  const refusal = make("p", { className: "refusal", role: "alert" });
  /** @param {string} message */
  function refuse(message) {
    setText(refusal, message);
    picture.after(refusal);
  }
  run.on("command", ({ op, name }) => {
    // Leaving a refused cell selects the next one, and the message must outlast that.
    if (op !== "set" || !shown.some(({ cells }) => cells.some(({ pick }) => pick?.control === name))) refusal.remove();
  });

  /** @param {Matrix[][]} lines */
  function build(lines) {
    blocks = [];
    /** @param {Matrix} each */
    const partsOf = (each) => {
      const block = new Block(each, run, refuse);
      blocks.push(block);
      const sign = make("div", { className: "sign" }, make("small", {}, each.signNote ?? ""), each.sign ?? "");
      return [sign, ...block.parts];
    };
    content.replaceChildren(...lines.map((line) => make("div", { className: "line" }, ...line.flatMap(partsOf))));
  }

  function fill() {
    for (const [i, block] of blocks.entries()) block.fill(shown[i].cells);
  }

  function fit() {
    if (content.offsetWidth === 0) return;
    const style = content.style;
    style.setProperty("--fit", "1");
    /** Returns the factor by which a layout would fit. @param {string} layout */
    const measure = (layout) => {
      content.dataset.layout = layout;
      return Math.min(picture.offsetWidth / content.offsetWidth, picture.offsetHeight / content.offsetHeight);
    };
    /** @type {Record<string, number>} */
    const room = { stacked: measure("stacked"), abreast: measure("abreast") };
    let layout = room.abreast > room.stacked ? "abreast" : "stacked";
    if (focus !== undefined && room[layout] < readable) {
      room.alone = measure("alone");
      if (room.alone > 1.15 * room[layout]) layout = "alone";
    }
    content.dataset.layout = layout;
    style.setProperty("--fit", String(clamp(0.96 * room[layout], smallest, largest)));
  }

  new ResizeObserver(fit).observe(picture);
  theme.addEventListener("change", fit);
  // A refused number changes no layer, but its cell must show the true value again.
  run.on("frame", fill);

  return (/** @type {{matrices: Matrices}} */ { matrices }) => {
    const { lines } = matrices;
    shown = lines.flat();
    /** @param {Cell} cell */
    const kind = ({ entry, pick }) => [!!entry, !!pick?.control];
    const next = JSON.stringify(lines.map((line) => line.map((each) => ({ ...each, cells: each.cells.map(kind) }))));
    const changed = next !== outline;
    outline = next;
    if (changed) build(lines);
    fill();
    const moved = focus !== matrices.focus;
    focus = matrices.focus;
    for (const [i, line] of [...content.children].entries()) line.classList.toggle("focus", i === focus);
    if (changed || moved || content.offsetWidth > picture.offsetWidth) fit();
  };
}
