import { clamp, make, reducedMotion } from "../dom.js";
import { scale, theme } from "../theme.js";

/** @type {(value?: unknown) => void} */
let painted;

/** Settles once a picture is on screen, or if none comes, so that large libraries can wait for it. */
export const firstPicture = new Promise((resolve) => {
  painted = resolve;
  const stage = document.querySelector("[data-stage]");
  setTimeout(resolve, stage ? 1500 : 0);
  // A first frame of only formulas and charts has nothing to wait for.
  const watcher = new MutationObserver(() => {
    if (!stage?.querySelector("canvas")) resolve(undefined);
    watcher.disconnect();
  });
  if (stage) watcher.observe(stage, { attributeFilter: ["data-step"] });
});

/** A canvas that fills its parent, and is painted only when something has changed. */
export class Canvas {
  element = make("canvas", { role: "img" });
  ctx = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
  width = 0;
  height = 0;
  #scheduled = false;
  #stale = true;
  #painter;

  /**
   * @param {HTMLElement} parent
   * @param {object} painter
   * @param {() => void} painter.arrange works out what changes only with the data, size or theme
   * @param {(now: number) => boolean} painter.paint returns whether it is still animating
   */
  constructor(parent, painter) {
    this.#painter = painter;
    parent.append(this.element);
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height, this.#stale] = [contentRect.width, contentRect.height, true];
      this.#draw(); // at once, or the picture would stretch for a frame
    }).observe(parent);
    theme.addEventListener("change", () => this.rearrange());
  }

  rearrange() {
    this.#stale = true;
    this.repaint();
  }

  repaint() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#draw();
    });
  }

  /** Clears a canvas and gives it this one's size. @param {CanvasRenderingContext2D} ctx */
  prepare(ctx) {
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * scale.ratio));
    if (ctx.canvas.width !== width || ctx.canvas.height !== height) Object.assign(ctx.canvas, { width, height });
    ctx.setTransform(scale.ratio, 0, 0, scale.ratio, 0, 0);
    ctx.clearRect(0, 0, this.width + 1, this.height + 1);
    ctx.lineJoin = ctx.lineCap = "round";
    return ctx;
  }

  /** Paints something that was drawn aside. @param {CanvasRenderingContext2D} sheet */
  stamp(sheet) {
    this.ctx.drawImage(sheet.canvas, 0, 0, sheet.canvas.width / scale.ratio, sheet.canvas.height / scale.ratio);
  }

  #draw() {
    if (this.width < 20 || this.height < 20) return;
    if (this.#stale) this.#painter.arrange();
    this.#stale = false;
    this.prepare(this.ctx);
    if (this.#painter.paint(performance.now())) this.repaint();
    painted();
  }
}

/** Returns a canvas that is not on the page. */
export function sheet() {
  return /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
}

/** Numbers on their way from one frame's values to the next. @template {number[] | Float32Array} T */
export class Glide {
  #from;
  #began = 0;
  #duration = 0;

  /** @param {T} values */
  constructor(values) {
    this.to = values;
    this.#from = values;
  }

  /** @param {T} values @param {number} duration in milliseconds @param {T} [from] if not where they are now */
  aim(values, duration, from) {
    const now = performance.now();
    this.#from = from ?? this.at(now);
    this.#duration = reducedMotion.matches || this.#from.length !== values.length ? 0 : duration;
    [this.to, this.#began] = [values, now];
    return this;
  }

  /** @param {number} now */
  moving(now) {
    return now < this.#began + this.#duration;
  }

  /** @param {number} now @returns {T} */
  at(now) {
    if (!this.moving(now)) return this.to;
    const time = clamp((now - this.#began) / this.#duration, 0, 1);
    // Short glides follow one another, and easing each would make them pulse.
    const share = this.#duration > 300 ? time * time * (3 - 2 * time) : time;
    const from = this.#from;
    return /** @type {T} */ (this.to.map((to, i) => from[i] + (to - from[i]) * share));
  }
}
