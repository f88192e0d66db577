/**
 * Finds an element that the page's template is known to contain.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function one(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
export function all(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets text only if it differs, which spares a layout. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** Rounds away binary noise, as in 0.1 + 0.2. @param {number} value */
export function tidy(value) {
  return Number(value.toPrecision(12));
}

/** Writes a number of an axis or a legend briefly. @param {number} value @param {number} [digits] */
export function brief(value, digits = 12) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = String(rounded);
  const long = size !== 0 && (size < 1e-4 || size >= 1e6) && rounded.toExponential().length < plain.length;
  return (long ? rounded.toExponential() : plain).replace("e+", "e").replaceAll("-", "−");
}

/** Writes a number such as 4.8e−9 with a power of ten, as formulas do. @param {string} text */
export function raised(text) {
  const [digits, exponent] = text.split("e");
  if (!exponent) return text;
  const power = `10${exponent.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻")}`;
  return `${digits}×`.replace(/^(−?)1×/, "$1") + power;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
