/** @import { Run } from "../run.js" */
/** @import { Look, Pointer } from "../wire.js" */
import { all, clamp, make, one } from "../dom.js";
import { scenes } from "../views/scene.js";
import { message } from "./link.js";

// Screens differ, so a place in a plane or a space travels in the scene's coordinates. Any other is a share of
// the picture's width and height, then the number of its elements, the one pointed at, and the shares of that.

const sendEvery = 66;

/** @param {DOMRect} box @param {{clientX: number, clientY: number}} event */
const sharesOf = (box, { clientX, clientY }) => [
  (clientX - box.x) / box.width || 0,
  (clientY - box.y) / box.height || 0,
];

/** @param {PointerEvent} event @returns {Pointer} */
function locate(event) {
  const picture = event.target instanceof Element ? event.target.closest(".picture") : null;
  const figure = picture?.closest("figure");
  if (!picture || !figure) return {};
  const [box, scene] = [picture.getBoundingClientRect(), scenes.get(figure)];
  let at;
  if (scene) {
    const { x, y, z = y } = scene.layers.axes;
    const middle = [x, y, z].map(({ min, max }) => (min + max) / 2);
    at = scene.geometry.unproject(event.clientX - box.x, event.clientY - box.y, middle);
  } else {
    const elements = all(picture, ":not(.class-pointer)");
    const index = elements.indexOf(/** @type {HTMLElement} */ (event.target));
    const within =
      index < 0 ? [] : [elements.length, index, ...sharesOf(elements[index].getBoundingClientRect(), event)];
    at = [...sharesOf(box, event), ...within];
  }
  return {
    panel: figure.dataset.panel,
    at: at.map((value) => (Number.isFinite(value) ? Number(value.toPrecision(6)) : 0)),
  };
}

/** Returns where a place is in this page's picture. @param {HTMLElement} figure @param {number[]} at */
function place(figure, at) {
  const picture = one(figure, ".picture");
  const [box, scene] = [picture.getBoundingClientRect(), scenes.get(figure)];
  const elements = all(picture, ":not(.class-pointer)");
  const part = elements.length === at[2] ? elements[at[3]]?.getBoundingClientRect() : undefined;
  let [x, y] = [at[0] * box.width, at[1] * box.height];
  if (scene) [x, y] = scene.geometry.project(at);
  else if (part?.width) [x, y] = [part.x - box.x + at[4] * part.width, part.y - box.y + at[5] * part.height];
  return `${clamp(x, 0, box.width)}px ${clamp(y, 0, box.height)}px`;
}

/** @param {HTMLElement} stage */
function scenesOn(stage) {
  return all(stage, "[data-panel]:not([hidden])").flatMap((figure) => {
    const scene = scenes.get(figure);
    return scene
      ? [{ panel: figure.dataset.panel ?? "", scene, eye: /** @type {Partial<Look>} */ (scene.geometry) }]
      : [];
  });
}

/** Tells the class where the teacher points, which point is selected, and how each space is turned. @param {HTMLElement} stage @param {Run} run */
export function sendPointer(stage, run) {
  /** @type {Pointer} */
  let pointing = {};
  let sent = "";
  let timer = 0;
  function send() {
    timer = 0;
    const looks = scenesOn(stage).map(({ panel, scene, eye: { turn, tilt } }) => ({
      panel,
      selected: scene.editor.selected,
      turn,
      tilt,
    }));
    const text = message({ op: "point", pointer: { ...pointing, looks } });
    if (text !== sent && run.role) run.link?.send(text);
    sent = text;
  }
  const soon = () => {
    if (!timer) timer = setTimeout(send, sendEvery);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
    stage.addEventListener(
      type,
      (event) => {
        if (type !== "pointerleave") pointing = locate(event);
        else if (event.target === stage) pointing = {};
        soon();
      },
      true,
    );
  }
  for (const type of ["keydown", "click", "dblclick", "focusin"]) stage.addEventListener(type, soon, true);
  run.on("frame", (changed) => {
    if (changed.has("offers")) sent = ""; // a new connection
    soon();
  });
}

/** Shows the teacher's pointer, selection and turn. @param {HTMLElement} stage @param {Run} run */
export function showPointer(stage, run) {
  const dot = make("i", { className: "class-pointer" });
  /** As each scene last took it, so that a student may turn a space until the teacher does. @type {WeakMap<object, string>} */
  let taken = new WeakMap();
  function show() {
    const { panel, at, looks = [] } = (run.role?.following && run.pinned.pointer) || {};
    if (!run.role?.following) taken = new WeakMap();
    for (const { panel, scene, eye } of scenesOn(stage)) {
      const look = looks.find((each) => each.panel === panel);
      if (!look || taken.get(scene) === JSON.stringify(look) || scene.canvas.width === 0) continue;
      taken.set(scene, JSON.stringify(look));
      if ("turn" in eye) Object.assign(eye, { turn: look.turn ?? 0, tilt: look.tilt ?? 0 });
      scene.editor.select(look.selected);
    }
    const figure = all(stage, "[data-panel]").find((each) => each.dataset.panel === panel);
    if (!figure || !at) return dot.remove();
    dot.style.translate = place(figure, at);
    if (dot.closest("figure") !== figure) one(figure, ".picture").append(dot);
  }
  // A scene fits itself to new axes, or a new turn, on the next animation frame.
  const twice = () => requestAnimationFrame(() => requestAnimationFrame(show));
  run.on("frame", () => {
    if (dot.isConnected || run.pinned.pointer) show();
    if (run.pinned.pointer) twice();
  });
  new MutationObserver(twice).observe(stage, { attributeFilter: ["data-step"] });
  new ResizeObserver(twice).observe(stage);
}
