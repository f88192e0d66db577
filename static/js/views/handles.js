/** @import { Point } from "./paint.js" */
import { clamp, make, tidy } from "../dom.js";

/**
 * Something in a picture that can be moved.
 * @typedef {object} Handle
 * @property {string} key
 * @property {string} name
 * @property {number[]} at in the scene's coordinates
 * @property {number} snap the grid of positions, and an arrow key's step
 * @property {number} [limit] the greatest size of a coordinate
 * @property {string} [only] "x" or "y"
 * @property {boolean} [skipped] by the Tab key
 * @property {(at: number[], hold: boolean) => void} move
 * @property {() => void} [focus]
 * @property {(key: string) => boolean} [press] returns whether it used the key
 */
/**
 * @typedef {object} Camera
 * @property {(at: number[]) => Point} project
 * @property {(x: number, y: number, near: number[]) => number[]} unproject to the point in view that is as deep as near
 */

/** @type {Record<string, [axis: number, direction: number]>} */
const nudges = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
  PageUp: [2, 1],
  PageDown: [2, -1],
};

/** @param {number[]} at @param {number} snap */
export function snapped(at, snap) {
  return at.map((value) => tidy(Math.round(value / snap) * snap));
}

/** Buttons over a picture, one for each handle. Only they stop a touch from scrolling the page. */
export class Handles {
  /** Where a handle has been put, until the server's picture agrees. @type {{key: string, at: number[]} | undefined} */
  moved;
  dragging = false;
  /** @type {Map<string, {button: HTMLButtonElement, handle: Handle}>} */
  #shown = new Map();
  #layer = make("div", { className: "handles" });
  #camera;
  #onMove;

  /** @param {HTMLElement} parent @param {Camera} camera @param {() => void} onMove */
  constructor(parent, camera, onMove) {
    this.#camera = camera;
    this.#onMove = onMove;
    parent.append(this.#layer);
    this.#layer.addEventListener("pointerdown", (event) => this.#grab(event));
  }

  /** @param {Handle[]} handles @param {boolean} playing */
  show(handles, playing) {
    const keys = new Set(handles.map(({ key }) => key));
    for (const [key, { button }] of this.#shown) {
      if (keys.has(key)) continue;
      this.#shown.delete(key);
      button.remove();
    }
    for (const handle of handles) {
      const button = this.#shown.get(handle.key)?.button ?? this.#add(handle.key);
      const [x, y] = this.#camera.project(handle.at);
      const values = handle.only ? [handle.at["xy".indexOf(handle.only)]] : handle.at;
      button.style.translate = `${x}px ${y}px`;
      // A screen reader would say each new name of a handle that has the focus while a run moves it.
      if (!playing || this.moved || !button.matches(":focus"))
        button.ariaLabel = `${handle.name}, at ${values.map((value) => Number(value.toFixed(2))).join(", ")}`;
      button.tabIndex = handle.skipped ? -1 : 0;
      this.#shown.set(handle.key, { button, handle });
    }
  }

  /** @param {string} key */
  focus(key) {
    this.#shown.get(key)?.button.focus({ preventScroll: true });
  }

  /** @param {string} key */
  #add(key) {
    const button = this.#layer.appendChild(make("button", { type: "button", className: "handle" }));
    button.dataset.handle = key;
    button.addEventListener("focus", () => this.#shown.get(key)?.handle.focus?.());
    button.addEventListener("keydown", (event) => {
      const handle = this.#shown.get(key)?.handle;
      if (!handle || event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#nudge(handle, event) || handle.press?.(event.key)) event.preventDefault();
    });
    return button;
  }

  /** @param {Handle} handle @param {KeyboardEvent} event */
  #nudge(handle, { key, shiftKey }) {
    if (!(key in nudges)) return false;
    const axis = handle.only ? "xy".indexOf(handle.only) : nudges[key][0];
    const at = [...(this.moved?.key === handle.key ? this.moved.at : handle.at)];
    if (axis >= at.length) return false;
    at[axis] += nudges[key][1] * handle.snap * (shiftKey ? 5 : 1);
    // The way to the screen and back keeps a key, like a pointer, within the picture.
    const [x, y] = this.#camera.project(at);
    [at[axis]] = snapped([this.#camera.unproject(x, y, at)[axis]], handle.snap);
    this.#put(handle, at, false);
    return true;
  }

  /** @param {Handle} handle @param {number[]} to @param {boolean} hold */
  #put(handle, to, hold) {
    const { limit = Infinity } = handle;
    const at = to.map((value) => clamp(value, -limit, limit));
    this.moved = { key: handle.key, at };
    handle.move(at, hold);
    this.#onMove();
  }

  /** @param {PointerEvent} down */
  #grab(down) {
    if (down.button !== 0 || this.dragging) return;
    down.preventDefault();
    down.stopPropagation();
    const frame = this.#layer.getBoundingClientRect();
    // Handles overlap, so the nearest is taken and not the topmost.
    const [{ button, handle, x, y }] = [...this.#shown.values()]
      .map((shown) => {
        const [x, y] = this.#camera.project(shown.handle.at);
        return { ...shown, x, y, distance: Math.hypot(frame.x + x - down.clientX, frame.y + y - down.clientY) };
      })
      .sort((a, b) => a.distance - b.distance);
    button.focus({ preventScroll: true });
    button.setPointerCapture(down.pointerId);

    let at = handle.at;
    const drag = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!this.dragging && Math.hypot(dx, dy) < 3) return;
      this.dragging = true;
      const free = snapped(this.#camera.unproject(x + dx, y + dy, handle.at), handle.snap);
      const next = free.map((value, axis) => (!handle.only || handle.only === "xy"[axis] ? value : handle.at[axis]));
      if (String(next) === String(at)) return;
      at = next;
      this.#put(handle, at, true);
    };
    const release = () => {
      drag.abort();
      this.dragging = false;
      if (at !== handle.at) this.#put(handle, at, false);
    };
    button.addEventListener("pointermove", follow, drag);
    button.addEventListener("lostpointercapture", release, drag);
  }
}
