/** @import { Run } from "../run.js" */
/** @import { Request } from "../wire.js" */
import { moving } from "../socket.js";
import { recall, remember } from "../storage.js";

/** A class sends a frame every five seconds. After this long without one, the connection is dead. */
const longestSilence = 12000;

/** Writes a message for the class, as classroom/wire.go reads it. @param {Request} request */
export function message(request) {
  return `class ${JSON.stringify(request)}`;
}

/** Connects again, so that the page can greet the server in another role. @param {Run} run */
export function reconnect(run) {
  run.link?.close(moving);
}

/** When Wi-Fi drops, a browser may hold a dead socket open for minutes. @param {Run} run */
export function watchConnection(run) {
  let timer = 0;
  const expect = (wait = longestSilence) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A hidden page acknowledges nothing, and so is sent nothing.
      if (run.role && !document.hidden) reconnect(run);
      if (!run.ended) expect();
    }, wait);
  };
  run.on("frame", () => expect());
  run.on("command", ({ op }) => expect(op === "file" || op === "load" ? 10 * longestSilence : undefined));
  addEventListener("online", () => expect(500));
  document.addEventListener("visibilitychange", () => expect(longestSilence / 2));
}

/** Returns what this tab has stored, which outlives a reload. @template T @param {string} key @returns {T | undefined} */
export function restore(key) {
  return JSON.parse(recall(key, "sessionStorage") || "null") ?? undefined;
}

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  remember(key, value === undefined ? "" : JSON.stringify(value), "sessionStorage");
}
