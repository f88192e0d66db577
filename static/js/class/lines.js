/** @import { Mark } from "../wire.js" */
/** @import { Scene } from "../views/scene.js" */
import { all, tidy } from "../dom.js";
import { scenes } from "../views/scene.js";

/** Returns the mark of the whole line through two points. @param {number[]} ends @returns {Mark} */
export function lineThrough([x1, y1, x2, y2]) {
  return { shape: "boundary", at: [y2 - y1, x1 - x2, x2 * y1 - x1 * y2], color: "pink" };
}

/** Lines over a plane, which are a class's answers and no part of the run. */
export class Overlay {
  /** @type {Scene | undefined} */
  scene;
  #request = 0;
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {string | undefined} panel with none, the lines go @param {(scene: Scene) => Mark[]} [marks] */
  show(panel, marks = () => []) {
    cancelAnimationFrame(this.#request);
    const scene = scenes.get(
      all(this.#stage, "[data-panel]").find((each) => each.dataset.panel === panel) ?? this.#stage,
    );
    if (this.scene && this.scene !== scene) draw(this.scene, []);
    this.scene = scene;
    if (scene) draw(scene, marks(scene));
    else if (panel) this.#request = requestAnimationFrame(() => this.show(panel, marks)); // its view is still loading
  }
}

/** @param {Scene} scene @param {Mark[]} marks */
function draw(scene, marks) {
  scene.overlay = marks;
  scene.canvas.rearrange();
}

/** The name under which the ends of a student's line are set, like a control. */
export const lineControl = "line";

/** Returns a student's line, with a handle at each end. @param {Scene} scene @param {number[] | undefined} drawn @returns {Mark[]} */
export function movableLine({ layers: { axes } }, drawn) {
  const [width, level] = [axes.x.max - axes.x.min, (axes.y.min + axes.y.max) / 2];
  const ends = drawn ?? [axes.x.min + width / 4, level, axes.x.max - width / 4, level];
  const drag = { control: lineControl, snap: 10 ** Math.floor(Math.log10(width / 5)) / 2 };
  const [first, second] = [ends.slice(0, 2), ends.slice(2)];
  const dot = { shape: "dot", color: "pink", weight: 1.3 };
  return [
    { ...lineThrough(ends), weight: 1.3, dash: !drawn, label: "your line" },
    { ...dot, at: first, drag: { ...drag, name: "Your line's first end", after: second } },
    { ...dot, at: second, drag: { ...drag, name: "Your line's second end", before: first } },
  ];
}

/** Turns each stroke across a plane into a line. @param {Scene} scene @param {(ends: number[], hold: boolean) => void} onLine @param {AbortSignal} signal */
export function takeStrokes({ canvas: { element }, geometry }, onLine, signal) {
  /** @param {PointerEvent} event */
  const locate = ({ offsetX, offsetY }) => geometry.unproject(offsetX, offsetY, []).map(tidy);
  /** @param {PointerEvent} down */
  const begin = (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const from = locate(down);
    /** @type {number[] | undefined} */
    let ends;
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => {
      if (!event.isPrimary || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 12) return;
      ends = [...from, ...locate(event)];
      onLine(ends, true);
    };
    element.onlostpointercapture = () => {
      element.onpointermove = element.onlostpointercapture = null;
      if (ends) onLine(ends, false);
    };
  };
  element.addEventListener("pointerdown", begin, { signal });
}
