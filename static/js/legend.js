/** @import { Key } from "./wire.js" */
import { make, setText } from "./dom.js";
import { classColor } from "./theme.js";

/** The outline of each class's point, in a box from −1 to 1. Classes differ by shape as well as colour. */
export const glyphs = [
  "M0-1.15 1.1.85H-1.1z",
  "M-.92 0a.92.92 0 1 0 1.84 0 .92.92 0 1 0-1.84 0",
  "M-.82-.82H.82V.82H-.82z",
  "M0-1.2 1.05 0 0 1.2-1.05 0z",
  "M0 1.15 1.1-.85H-1.1z",
  "M-.35-1h.7v.65H1v.7H.35V1h-.7V.35H-1v-.7h.65z",
];

/** @param {Omit<Key, "label">} key @param {number} [marker] the glyph on a line */
export function swatch(key, marker) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  const line = key.class === undefined && !key.dot;
  svg.setAttribute("viewBox", line ? "-2 -1.3 4 2.6" : "-1.3 -1.3 2.6 2.6");
  svg.setAttribute("class", `swatch${line ? " line" : ""}${key.dashed ? " dashed" : ""}${key.hollow ? " hollow" : ""}`);
  if (key.class === 0 || (key.dot && key.color === "negative")) svg.classList.add("below");
  svg.ariaHidden = "true";
  svg.style.color = `var(--${key.class === undefined ? (key.color ?? "ink") : classColor(key.class)})`;
  path.setAttribute("d", line ? "M-2 0H2" : glyphs[(key.class ?? 1) % glyphs.length]);
  if (marker !== undefined) {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    shape.setAttribute("d", glyphs[marker]);
  }
  return svg;
}

/** The keys and the colour scale above a picture. */
export class Legend {
  #keys = make("span", { className: "keys" });
  #scale = make("span", { className: "key scale", hidden: true }, make("span"), make("span"), make("i"), make("span"));
  #sides = make("span", { className: "key sides", hidden: true }, make("i"), "negative side");
  #shown = "";
  /** @type {Key[]} */
  #latest = [];
  /** @type {[string, number | undefined][]} */
  #markers = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#keys, this.#sides, this.#scale);
  }

  /** @param {Key[]} keys */
  setKeys(keys) {
    this.#latest = keys;
    const markers = new Map(this.#markers);
    /** A label may say more after its line's name. @param {Key} key */
    const markerOf = ({ label }) => markers.get(markers.has(label) ? label : label.split(" ")[0]);
    const shape = JSON.stringify(keys.map((key) => ({ ...key, value: markerOf(key) })));
    if (shape !== this.#shown) {
      this.#shown = shape;
      this.#keys.replaceChildren(
        ...keys.map((key) => make("span", { className: "key" }, swatch(key, markerOf(key)), key.label, make("b"))),
      );
    }
    for (const [i, value] of this.#keys.querySelectorAll("b").entries()) setText(value, keys[i].value ?? "");
  }

  /** @param {[string, number | undefined][]} markers the name and the glyph of each line */
  setMarkers(markers) {
    this.#markers = markers;
    this.setKeys(this.#latest);
  }

  /** Shows or hides the key to a boundary's hatched side. @param {boolean} shown */
  setSides(shown) {
    if (this.#sides.hidden === shown) this.#sides.hidden = !shown;
  }

  /** @param {ReturnType<typeof import("./views/maps.js").scaleOf> & {name: string} | undefined} scale */
  setScale(scale) {
    this.#scale.hidden = !scale;
    if (!scale) return;
    const [name, low, bar, high] = /** @type {HTMLElement[]} */ ([...this.#scale.children]);
    setText(name, `${scale.name}:`);
    setText(low, scale.low);
    setText(high, scale.high);
    bar.style.setProperty("--colors", scale.colors.join());
    bar.style.setProperty("--hatch", scale.hatch);
    bar.style.setProperty("--negative-share", `${100 * scale.negative}%`);
  }
}
