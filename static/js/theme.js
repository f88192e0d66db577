import { make } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @type {Map<string, number[]>} */
const colors = new Map();
const probe = make("span", { hidden: true });

/** Sends "change" when colours, type or sizes have changed and pictures must be painted again. */
export const theme = new EventTarget();

/** The size of type in pictures, in pixels; the factor for lines and points; and a canvas's dots to a pixel. */
export const scale = { font: 13, unit: 1, ratio: devicePixelRatio };

/** Has every picture painted again, with so many dots to a pixel. */
export function sharpen(ratio = devicePixelRatio) {
  scale.ratio = ratio;
  refresh();
}

/** Pictures follow the page's size of type, which the reader's browser and the theme set. */
function unit() {
  const style = getComputedStyle(document.documentElement);
  return (Number(style.getPropertyValue("--unit")) || 1) * (Number.parseFloat(style.fontSize) / 16 || 1);
}

function refresh() {
  colors.clear();
  scale.unit = unit();
  scale.font = Math.round(13 * scale.unit);
  theme.dispatchEvent(new Event("change"));
}

/** Returns the red, green and blue of one of the theme's colours. @param {string} name */
export function rgb(name) {
  let channels = colors.get(name);
  if (!channels) {
    probe.style.color = `var(--${name})`;
    channels = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
    colors.set(name, channels);
  }
  return channels;
}

/** @param {string} name @param {number} [alpha] */
export function color(name, alpha = 1) {
  return `rgba(${rgb(name)},${alpha})`;
}

/** @param {number} [weight] @param {number} [size] relative to the usual */
export function font(weight = 400, size = 1) {
  return `${weight} ${Math.round(scale.font * size)}px Inter, system-ui, sans-serif`;
}

const classColors = ["negative", "positive", "input", "pink", "gold", "cyan", "weight", "error", "muted", "ink"];

/** @param {number} index */
export function classColor(index) {
  return classColors[index % classColors.length];
}

/** Applies the address's theme, or else the one last chosen here. @param {(name: string) => void} onChoice */
export function startTheme(onChoice) {
  const root = document.documentElement;
  const select = document.querySelector("select#theme");
  document.body.append(probe);
  if (select instanceof HTMLSelectElement) {
    if (root.dataset.theme === "auto") root.dataset.theme = recall("theme") ?? "auto";
    select.value = root.dataset.theme ?? "auto";
    select.addEventListener("change", () => {
      root.dataset.theme = select.value;
      remember("theme", select.value);
      refresh();
      onChoice(select.value);
    });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  addEventListener("resize", () => (scale.ratio !== devicePixelRatio || scale.unit !== unit()) && sharpen());
  document.fonts.addEventListener("loadingdone", refresh);
  refresh();
}
