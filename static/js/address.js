/** @import { Run, Opening } from "./run.js" */

// Browsers refuse to rewrite the address more than a few times a second.
const writeEvery = 400;
// A snapshot can be megabytes, so a long run is stored less often while it plays.
const storeEvery = 4000;
// Changes of one control that come closer than this are one entry of the history.
const oneChange = 1500;

/** Returns what this entry of the browser's history opens. @param {string} lesson @returns {Opening} */
export function addressedRun(lesson) {
  return history.state?.opening ?? { lesson, query: location.search.slice(1) };
}

/**
 * Returns the query for a step, and whether it holds the whole run.
 * @param {Run} run
 * @param {number} [wanted] in place of the step on show
 */
export function addressOf({ pinned: { setup, status } }, wanted = status?.step ?? 0) {
  if (!setup || !status) return { query: "", whole: true };
  const whole = setup.editsFit && wanted <= setup.linkSteps;
  const step = whole ? wanted : 0;
  const parts = [setup.query, setup.editsFit ? setup.edits : "", step || setup.partStep ? `step=${step}` : ""];
  return { query: parts.filter(Boolean).join("&"), whole };
}

/**
 * Keeps the address bar on the step on show.
 * @param {Run} run
 * @param {boolean} entries whether changes make entries in the history; a frame shares its host's
 */
export function followAddress(run, entries) {
  let search = location.search;
  let timer = 0;
  let writtenAt = -Infinity;
  let dragging = false;
  let push = false;
  let last = { cause: "", at: 0 };

  function write() {
    clearTimeout(timer);
    timer = 0;
    if (dragging || !run.settled || !run.pinned.setup || run.pinned.need) return;
    const { query, whole } = addressOf(run);
    const next = query && `?${query}`;
    const fresh = push && next !== search;
    push = false;
    if (next === search && whole && !history.state) return;
    // What the address cannot hold stays with the entry, so a reload loses nothing.
    const state = whole ? null : { opening: { ...run.opening, playing: false } };
    writtenAt = performance.now();
    try {
      history[fresh ? "pushState" : "replaceState"](state, "", location.pathname + next + location.hash);
      search = location.search;
    } catch {} // a sandboxed frame may not
  }

  run.on("frame", () => {
    const { playing } = run.pinned.status ?? {};
    const gap = playing && !addressOf(run).whole ? storeEvery : writeEvery;
    const wait = writtenAt + gap - performance.now();
    // A pause is when people copy the address, so it never lags there for long.
    if (push || wait <= 0 || (!playing && spare())) write();
    else if (!timer || !playing) {
      clearTimeout(timer);
      timer = setTimeout(write, wait);
    }
  });

  /** @type {number[]} */
  let recent = [];
  /** Whether a few writes out of turn are still allowed. */
  function spare() {
    recent = recent.filter((at) => at > performance.now() - 30000);
    return recent.length < 20 && recent.push(performance.now()) > 0;
  }

  run.on("command", ({ op, name = op, hold }) => {
    dragging = !!hold;
    if (hold || !["set", "part", "predict", "ask", "load", "use"].includes(op) || name === "speed" || name === "theme")
      return;
    push ||= entries && (op !== "set" || name !== last.cause || performance.now() - last.at > oneChange);
    last = { cause: name, at: performance.now() };
  });

  addEventListener("popstate", () => {
    if (location.search === search) return; // only the fragment changed
    search = location.search;
    last.cause = "";
    run.send({ op: "open", ...addressedRun(run.opening.lesson ?? ""), playing: false });
  });
  addEventListener("pagehide", write);
}
