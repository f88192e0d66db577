import { all, make, one } from "../dom.js";
import { typesetAll } from "../tex.js";

/** Makes an element of markup that the server rendered from a guide, with raw HTML escaped. @param {"div" | "span"} tag @param {string} html */
export function prose(tag, html, className = "") {
  return make(tag, { innerHTML: html, className });
}

/** @param {string} label @param {() => void} onclick */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/** What the class is doing, which takes the guide's place. */
export class Card {
  element = make("section", { className: "class-card", hidden: true, ariaLabel: "The class", tabIndex: -1 });
  #key = "";

  constructor() {
    one(document, ".workspace").prepend(this.element);
  }

  /**
   * Fills the card, unless it shows this already. An empty key hides it.
   * @param {string} key @param {() => (Node | string)[]} [content]
   * @returns {boolean} whether it changed
   */
  show(key, content = () => []) {
    if (key === this.#key) return false;
    const focused = this.element.contains(document.activeElement);
    this.#key = key;
    this.element.hidden = !key;
    this.element.replaceChildren(...content());
    void typesetAll(this.element);
    if (focused) (all(this.element, ".primary")[0] ?? this.element).focus({ preventScroll: true });
    return true;
  }
}
