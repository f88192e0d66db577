/** @import { Run } from "./run.js" */
import { addressOf } from "./address.js";
import { all, clamp, make, one, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

/** Works the buttons that play a run. @param {HTMLElement} stage @param {Run} run */
export function startTransport(stage, run) {
  const play = stage.querySelector(".play");
  if (!(play instanceof HTMLElement)) return;
  for (const button of all(stage, "[data-op]")) {
    button.addEventListener("click", () => run.send({ op: button.dataset.op ?? "" }));
  }
  run.on("frame", () => {
    const { status } = run.pinned;
    if (!status) return;
    const name = status.playing || status.target !== undefined ? "Pause" : "Play";
    play.dataset.op = name.toLowerCase();
    play.ariaLabel = name;
    setText(one(play, "span"), name);
    if (status.target === undefined) setText(one(stage, "[data-position]"), status.label);
  });
  if (stage.querySelector("[data-timeline]")) startTimeline(stage, run);
}

/** @param {HTMLElement} stage @param {Run} run */
function startTimeline(stage, run) {
  /** @type {HTMLInputElement} */
  const timeline = one(stage, "[data-timeline]");
  /** @type {HTMLSelectElement} */
  const speed = one(stage, "[data-speed]");
  const ticks = one(stage, ".ticks");
  const partial = one(stage, "[data-partial]");
  speed.addEventListener("change", () => run.set("speed", speed.value));
  timeline.addEventListener("input", () => {
    const step = Math.min(timeline.valueAsNumber, run.pinned.status?.horizon ?? 0);
    run.stream({ op: "seek", step });
  });

  run.on("frame", (changed) => {
    const { status, setup, values } = run.pinned;
    if (!status) return;
    timeline.max = String(status.horizon);
    // A screen reader says every change of the control in focus.
    timeline.ariaValueText = status.playing ? "Playing" : status.label;
    if (run.settled) timeline.value = String(status.step);
    const track = timeline.parentElement?.style;
    track?.setProperty("--horizon", String(Math.max(1, status.horizon)));
    track?.setProperty("--step", timeline.value);
    if (values && run.settled) speed.value = values.speed;
    partial.hidden = addressOf(run).whole;
    if (changed.has("ticks") || changed.has("setup")) {
      const edits = (setup?.editSteps ?? []).filter((step) => step > 0).slice(-100);
      ticks.replaceChildren(
        ...(run.pinned.ticks ?? []).map((step) => tick(step, "")),
        ...edits.map((step) => tick(step, "edit")),
      );
    }
  });
}

/** @param {number} step @param {string} className */
function tick(step, className) {
  const mark = make("i", { className });
  mark.style.setProperty("--at", String(step));
  return mark;
}

/** Gives the transport and the guide their keys. @param {HTMLElement} stage */
export function startShortcuts(stage) {
  /** @param {string} selector */
  const press = (selector) => () => all(document, `${selector}:not([hidden])`)[0]?.click();
  /** @param {number} change */
  const hasten = (change) => () => {
    for (const speed of /** @type {HTMLSelectElement[]} */ (all(stage, "[data-speed]"))) {
      speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
      speed.dispatchEvent(new Event("change"));
    }
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": press(".play"),
    arrowright: press("[data-op=step]"),
    arrowleft: press("[data-op=back]"),
    r: press("[data-op=reset]"),
    n: press("[data-op=skip]"),
    "+": hasten(1),
    "=": hasten(1),
    "-": hasten(-1),
    "]": press('[data-turn="1"]'),
    "[": press('[data-turn="-1"]'),
    "?": press("[popovertarget=keys]"),
  };
  // Speech input types letters by accident.
  /** @type {HTMLInputElement | null} */
  const allowed = document.querySelector("[data-letter-keys]");
  if (allowed) {
    allowed.checked = recall("letters") !== "off";
    allowed.onchange = () => remember("letters", allowed.checked ? "on" : "off");
  }
  addEventListener("keydown", (event) => {
    if (/^\S$/.test(event.key) && (allowed ? !allowed.checked : recall("letters") === "off")) return;
    const action = actions[event.key.toLowerCase()];
    const target = event.target instanceof Element ? event.target : document.body;
    // Keys belong first to whatever has the focus, and to a reader who has scrolled the stage away.
    const arrow = event.key.startsWith("Arrow");
    const owner =
      event.key === " "
        ? "button, select, input:not([type=range])"
        : `select, textarea, input${arrow ? "" : "[type=text]"}`;
    const taken =
      event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || target.closest(`dialog, ${owner}`);
    if (!action || taken || stage.getBoundingClientRect().bottom < innerHeight / 3) return;
    event.preventDefault();
    action();
  });
}
