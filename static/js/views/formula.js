/** @import { Panel, View } from "../panels.js" */
/** @import { Readout, Row } from "../wire.js" */
import { all, make, setText } from "../dom.js";
import { typesetter } from "../tex.js";
import { theme } from "../theme.js";
import { Terms } from "./terms.js";

const smallest = 0.62;
const punctuation = /^[.,:;?)]+/;

/** Rows of mathematics with live numbers, and a sentence. @param {Panel} panel @returns {View} */
export default function formula({ figure, picture, run }) {
  const table = make("div", { className: "formulas", role: "table" });
  const sentence = make("p", { className: "sentence" });
  const content = make("div", {}, table, sentence);
  picture.append(content);
  [picture.tabIndex, picture.role] = [0, "group"];
  /** @type {Awaited<ReturnType<typeof typesetter>> | undefined} */
  let typeset;
  /** @type {{rows?: Row[], readout?: Readout}} */
  let shown = {};
  /** For each row, the elements that hold its numbers. @type {HTMLElement[][]} */
  let slots = [];
  const terms = new Terms(figure, run);
  let fit = 1;
  let playing = false;

  function build() {
    const rows = shown.rows ?? [];
    const cells = rows.map(({ tex }) => {
      const cell = make("div", { className: "tex", role: "cell" });
      typeset?.(cell, tex.replaceAll("@", "{\\data{slot=n}{\\text{0}}}").replaceAll("\\term{", "\\class{term}{"));
      return cell;
    });
    const labels = rows.map(({ label }) =>
      make("span", { className: "label", role: label ? "rowheader" : "cell" }, label),
    );
    table.replaceChildren(...labels.map((label, i) => make("div", { role: "row" }, label, cells[i])));
    slots = cells.map((cell) =>
      all(cell, "[data-slot]").map((slot) => {
        const box = make("span", { className: "slot" });
        (slot.querySelector("mtext") ?? slot).replaceChildren(box);
        return box;
      }),
    );
  }

  function fill() {
    const { numbers = [], sentence: pieces = [] } = shown.readout ?? {};
    playing = !!run.pinned.status?.playing;
    slots.forEach((row, i) => {
      row.forEach((slot, j) => {
        const text = numbers[i]?.[j] ?? "";
        setText(slot, text);
        // In play a slot keeps its greatest width, so that the formula stands still.
        const width = playing ? Math.max(widthOf(text), Number.parseFloat(slot.style.minWidth) || 0) : 0;
        slot.style.minWidth = `${width}em`;
      });
    });
    say(pieces);
    terms.follow(all(table, ".term"), shown.readout?.terms ?? []);
  }

  /** Writes text and TeX by turns. Punctuation joins the TeX before it, or it could wrap alone. @param {string[]} pieces */
  function say(pieces) {
    while (sentence.children.length > pieces.length) sentence.lastChild?.remove();
    for (const [i, piece] of pieces.entries()) {
      const span = /** @type {HTMLElement} */ (sentence.children[i] ?? sentence.appendChild(make("span")));
      if (i % 2 === 0) {
        setText(span, i > 0 ? piece.replace(punctuation, "") : piece);
        continue;
      }
      const stop = pieces[i + 1]?.match(punctuation)?.[0] ?? "";
      if (!typeset || span.dataset.tex === piece + stop) continue;
      span.dataset.tex = piece + stop;
      span.style.whiteSpace = "nowrap";
      const mathematics = make("span");
      typeset(mathematics, piece);
      span.replaceChildren(mathematics, stop);
    }
  }

  // The type only shrinks and the panel only grows, so neither jumps to and fro between steps.
  function hold() {
    /** The factor that would make the mathematics as wide as the room for it. */
    const needed = () => {
      const label = table.matches(".stacked") ? 0 : (table.querySelector(".label")?.clientWidth ?? 0);
      return (0.99 * (content.clientWidth - label - 8)) / (table.offsetWidth - label - 8);
    };
    /** @param {number} factor */
    const shrink = (factor) => {
      fit = Math.max(smallest, fit * factor);
      table.style.setProperty("--fit", String(fit));
    };
    if (picture.clientWidth === 0) return;
    // Not all of a formula shrinks with its type, so one try may fall short.
    for (let tries = 0; tries < 3 && table.offsetWidth > content.clientWidth + 2 && fit > smallest; tries++) {
      // Labels move above their rows before the type gets small.
      if (fit * needed() < 0.78 && !figure.matches(".minor")) table.classList.add("stacked");
      shrink(Math.min(1, needed()));
    }
    const tall = () => content.offsetHeight > picture.clientHeight + 1 && !figure.matches(".minor");
    /** @param {number} least */
    const lower = (least) => {
      while (tall() && fit > least) {
        content.style.minHeight = "";
        shrink(0.96);
      }
    };
    lower(1);
    // Below its usual size a formula asks the stage for room, and shrinks meanwhile.
    if (tall()) {
      figure.classList.add("squeezed");
      content.style.minHeight = "";
      figure.dispatchEvent(new Event("squeezed", { bubbles: true }));
    }
    lower(0.8);
    // Smaller type is better than a lost sentence, so the labels go back beside their rows if they can.
    if (tall() && table.matches(".stacked")) {
      content.style.minHeight = "";
      table.classList.remove("stacked");
      if (fit * needed() < smallest) table.classList.add("stacked");
      else shrink(Math.min(1, needed()));
    }
    lower(0.7);
    figure.classList.toggle("clipped", tall());
    content.style.minHeight = `${content.offsetHeight}px`;
  }

  function relax() {
    fit = Number(getComputedStyle(table).getPropertyValue("--largest")) || 1;
    table.classList.remove("stacked");
    figure.classList.remove("squeezed");
    table.style.setProperty("--fit", String(fit));
    content.style.minHeight = "";
    hold();
  }

  let width = 0;
  const watcher = new ResizeObserver(() => {
    requestAnimationFrame(width === picture.clientWidth ? hold : relax);
    width = picture.clientWidth;
  });
  for (const element of [picture, table, sentence]) watcher.observe(element);
  theme.addEventListener("change", relax);
  figure.closest("[data-stage]")?.addEventListener("room", relax);
  run.on("command", ({ op, hold }) => {
    if (["part", "open", "load"].includes(op) || (op === "set" && !hold)) unsettled = true;
  });
  let unsettled = false;
  // A pause brings no new numbers, but the slots must still close up.
  run.on("frame", () => playing && !run.pinned.status?.playing && fill());

  void typesetter().then((ready) => {
    typeset = ready;
    build();
    fill();
    relax();
  });
  return (layers, fresh) => {
    shown = layers;
    if (fresh.has("rows")) build();
    fill();
    if (unsettled) relax();
    else if (fresh.has("rows")) hold();
    unsettled = false;
  };
}

/** Returns the width of a number in Latin Modern, in ems. @param {string} text */
function widthOf(text) {
  /** @type {Record<string, number>} */
  const widths = { ".": 0.278, "−": 0.778, "+": 0.778, "(": 0.389, ")": 0.389, "\u00a0": 0.332 };
  return [...text].reduce((sum, character) => sum + (widths[character] ?? 0.5), 0);
}
