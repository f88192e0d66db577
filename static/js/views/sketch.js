/** @import { Panel } from "../panels.js" */
/** @import { Scene } from "./scene.js" */
import { clamp, make } from "../dom.js";
import { snapped } from "./handles.js";

/** @typedef {{project: (at: number[]) => number[], unproject: (x: number, y: number) => number[]}} Plane */

/**
 * The keyboard's pen: a slider for one height at a time. Up and down change it, left and right
 * go to its neighbours, and with Shift they draw the same height there.
 * @param {Panel} panel @param {Scene} scene @param {Plane} plane
 * @param {() => number[]} current returns a copy of the heights @param {(heights: number[]) => void} send
 */
function startPen({ picture, run }, scene, plane, current, send) {
  const pen = make("div", { className: "handle pen", role: "slider", tabIndex: 0, ariaOrientation: "vertical" });
  pen.ariaLabel = "Pen. Left and right move along the curve, and draw with Shift";
  pen.style.pointerEvents = "none";
  picture.append(pen);
  let place = 0;

  function show() {
    const { sketch, axes } = scene.layers;
    pen.hidden = !sketch;
    if (!sketch) return;
    const heights = current();
    place = Math.min(place, heights.length - 1);
    const at = [sketch.from + ((sketch.to - sketch.from) * place) / (heights.length - 1), heights[place]];
    const [x, y] = plane.project([at[0], clamp(at[1], axes.y.min, axes.y.max)]);
    pen.style.translate = `${x}px ${y}px`;
    [pen.ariaValueMin, pen.ariaValueMax, pen.ariaValueNow] = [axes.y.min, axes.y.max, at[1]].map(String);
    pen.ariaValueText = `${Number(at[1].toFixed(2))} at ${axes.x.name} ${Number(at[0].toFixed(2))}`;
  }

  pen.onkeydown = (event) => {
    const { sketch, axes } = scene.layers;
    const { key, shiftKey } = event;
    if (!sketch || event.ctrlKey || event.metaKey || event.altKey) return;
    const heights = current();
    const rise = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[key];
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: Infinity }[key];
    if (rise) {
      const height = heights[place] + rise * (shiftKey ? 5 : 1) * sketch.snap;
      [heights[place]] = snapped([clamp(height, axes.y.min, axes.y.max)], sketch.snap);
    } else if (next !== undefined) {
      const from = place;
      place = clamp(next, 0, heights.length - 1);
      if (shiftKey) heights.fill(heights[from], Math.min(from, place), Math.max(from, place) + 1);
    } else return;
    event.preventDefault();
    if (rise || shiftKey) send(heights);
    show();
  };
  pen.onfocus = show;
  // The plane fits its axes when it is next painted.
  run.on("frame", () => requestAnimationFrame(show));
  new ResizeObserver(show).observe(picture);
}

/**
 * Turns a stroke across a plane, or the keys of its pen, into the heights of its sketch.
 * @param {Panel} panel @param {Scene} scene @param {Plane} plane
 */
export function startSketching(panel, scene, plane) {
  const { run } = panel;
  const { element } = scene.canvas;
  /** As the last stroke left them, until the server has answered it. @type {number[] | undefined} */
  let unanswered;
  run.on("frame", () => {
    if (run.settled) unanswered = undefined;
  });
  const current = () => [...(unanswered ?? scene.layers.sketch?.heights ?? [])];
  /** @param {number[]} heights */
  const send = (heights) => {
    unanswered = heights;
    run.set(scene.layers.sketch?.control ?? "", String(heights));
  };
  startPen(panel, scene, plane, current, send);
  element.addEventListener("pointerdown", (down) => {
    const { sketch } = scene.layers;
    if (!sketch || down.button !== 0 || !down.isPrimary) return;
    const heights = current();
    /** @param {PointerEvent} event */
    const locate = ({ offsetX, offsetY }) => {
      const [x, height] = plane.unproject(offsetX, offsetY);
      const share = clamp((x - sketch.from) / (sketch.to - sketch.from), 0, 1);
      return { place: share * (heights.length - 1), height };
    };
    /** @param {number} place @param {number} height */
    const put = (place, height) => {
      [heights[place]] = snapped([height], sketch.snap);
    };
    let last = locate(down);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const next = locate(event);
      // A quick stroke passes several heights between two events.
      for (let i = Math.ceil(Math.min(last.place, next.place)); i <= Math.max(last.place, next.place); i++) {
        const share = next.place === last.place ? 1 : (i - last.place) / (next.place - last.place);
        put(i, last.height + share * (next.height - last.height));
      }
      // A stroke straight up or down passes none, and moves the nearest.
      if (next.place === last.place) put(Math.round(next.place), next.height);
      last = next;
      run.set(sketch.control, String(heights), true);
    };
    const stroke = new AbortController();
    /** @param {PointerEvent} event */
    const finish = ({ pointerId }) => {
      if (pointerId !== down.pointerId) return;
      stroke.abort();
      send(heights);
    };
    element.setPointerCapture(down.pointerId);
    element.addEventListener("pointermove", follow, stroke);
    element.addEventListener("lostpointercapture", finish, stroke);
    follow(down);
  });
}
