/** @import { Table } from "./table.js" */
import { clamp, make, setText } from "../dom.js";
import { tablesOf } from "./tables.js";

const pageRows = 25;

await new Promise((done) => {
  const href = new URL("../../css/numbers.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});

/**
 * Gives an element one child for each item. Those that it has are kept, and so is a screen reader's place.
 * @template T @param {Element} parent @param {T[]} items @param {(i: number) => Element} create @param {(child: Element, item: T) => void} fill
 */
function match(parent, items, create, fill) {
  while (parent.children.length > items.length) parent.lastChild?.remove();
  for (const [i, item] of items.entries()) fill(parent.children[i] ?? parent.appendChild(create(i)), item);
}

/** A panel's numbers as a table, in place of its picture. It only reads the layers, and sends nothing. */
export class Numbers {
  /** @type {Table[]} */
  #tables = [];
  /** Kept by title, since tables come and go as a run goes on. */
  #chosen = "";
  #page = 0;
  #menu = make("select", { ariaLabel: "Table" });
  #place = make("span");
  #back = this.#turner("‹", "Earlier rows", -1);
  #on = this.#turner("›", "Later rows", 1);
  #pager = make("span", { className: "pager" }, this.#back, this.#place, this.#on);
  #caption = make("caption");
  #head = make("tr");
  #body = make("tbody");
  #table = make("table", {}, this.#caption, make("thead", {}, this.#head), this.#body);
  #note = make("p");
  #scroller = make("div", { className: "rows", role: "group", tabIndex: 0 }, this.#table, this.#note);
  #element = make(
    "div",
    { className: "numbers" },
    make("div", { className: "bar" }, this.#menu, this.#pager),
    this.#scroller,
  );
  #figure;
  #layers;

  /** @param {HTMLElement} figure @param {object} layers which the panel keeps up to date */
  constructor(figure, layers) {
    this.#figure = figure;
    this.#layers = layers;
    this.#menu.onchange = () => {
      [this.#chosen, this.#page] = [this.#menu.value, 0];
      this.#fill();
    };
    // Here these keys scroll, and must not step or play the run.
    this.#scroller.onkeydown = (event) => {
      if (/^(Arrow| $)/.test(event.key)) event.stopPropagation();
    };
  }

  /** Shows the table or the picture. @param {boolean} shown */
  show(shown) {
    this.#figure.classList.toggle("tabled", shown);
    if (shown) this.#figure.querySelector(".picture")?.after(this.#element);
    else this.#element.remove();
    this.update();
  }

  update() {
    if (!this.#element.isConnected) return;
    const seen = new Map();
    this.#tables = tablesOf(this.#figure, this.#layers).map((table) => {
      const count = (seen.get(table.title) ?? 0) + 1;
      seen.set(table.title, count);
      return count > 1 ? { ...table, title: `${table.title} (${count})` } : table;
    });
    match(
      this.#menu,
      this.#tables,
      () => make("option"),
      (option, { title }) => setText(option, title),
    );
    this.#fill();
  }

  /** @param {string} sign @param {string} ariaLabel @param {number} pages */
  #turner(sign, ariaLabel, pages) {
    const onclick = () => {
      this.#page += pages;
      this.#fill();
      this.#scroller.scrollTop = 0;
    };
    return make("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, sign);
  }

  #fill() {
    const index = Math.max(
      0,
      this.#tables.findIndex(({ title }) => title === this.#chosen),
    );
    const table = this.#tables.at(index);
    const { title = "Numbers", head = [], count = 0, note = "" } = table ?? {};
    const last = Math.max(0, Math.ceil(count / pageRows) - 1);
    this.#page = clamp(this.#page, 0, last);
    const [from, to] = [this.#page * pageRows, Math.min(count, (this.#page + 1) * pageRows)];
    if (this.#menu.selectedIndex !== index) this.#menu.selectedIndex = index;
    [this.#menu.hidden, this.#pager.hidden, this.#table.hidden] = [this.#tables.length < 2, last === 0, !table];
    // A button that was disabled would lose the focus.
    [this.#back.ariaDisabled, this.#on.ariaDisabled] = [String(this.#page === 0), String(this.#page === last)];
    this.#caption.className = this.#menu.hidden ? "" : "unseen";
    this.#scroller.ariaLabel = title;
    setText(this.#place, `${from + 1}–${to} of ${count}`);
    setText(this.#caption, title);
    setText(this.#note, table ? note : "This picture has no numbers yet.");
    match(this.#head, head, () => make("th", { scope: "col" }), setText);
    const rows = Array.from({ length: to - from }, (_, i) => table?.row(from + i) ?? []);
    const cell = (/** @type {number} */ i) => (i ? make("td") : make("th", { scope: "row" }));
    match(
      this.#body,
      rows,
      () => make("tr"),
      (row, texts) => match(row, texts, cell, setText),
    );
  }
}
