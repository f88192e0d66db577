/** @import { Run } from "./run.js" */
import { one, setText } from "./dom.js";

/** @typedef {(text: string, label?: string, action?: () => void) => void} Notify */

/**
 * Shows problems, the state of the connection and the progress of a replay.
 * @param {HTMLElement} stage
 * @param {Run} run
 * @returns {Notify} shows a problem that the page itself has found
 */
export function startNotices(stage, run) {
  const notice = one(stage, "[data-notice]");
  const offer = one(notice, "[data-offer]");
  const replay = one(stage, "[data-replay]");
  const indicator = document.querySelector("[data-connection]");
  /** What the notice is about. */
  let about = notice.hidden ? "" : "problem";

  /** @param {string} subject @param {string} text @param {string} [label] @param {() => void} [action] */
  function show(subject, text, label = "", action) {
    about = subject;
    notice.hidden = !text;
    setText(one(notice, "[role=alert]"), text);
    setText(offer, label);
    offer.hidden = !label;
    offer.onclick = action ?? null;
  }

  /** @param {string} subject */
  const clear = (subject) => about === subject && show("", "");

  one(notice, "[data-dismiss]").addEventListener("click", () => show("", ""));
  run.on("command", ({ hold }) => hold || clear("problem"));

  // A browser never asks again for a module that failed to load while the server was away.
  let [incomplete, wasLost] = [false, false];
  addEventListener("unhandledrejection", () => {
    incomplete = true;
  });

  run.on("connection", (state, reason) => {
    if (indicator) {
      setText(indicator, { live: "Live", lost: "Reconnecting", failed: "Stopped" }[state]);
      indicator.setAttribute("data-connection", state);
    }
    const back = wasLost && state === "live";
    wasLost = state === "lost";
    if (back && incomplete) show("loading", "Part of this page did not load.", "Reload", () => location.reload());
    else if (state === "live") clear("connection");
    else if (state === "failed") show("connection", reason, "Reopen it", () => run.connect());
    else
      show(
        "connection",
        `${reason || "The connection to the server is lost."} Reconnecting… Your run is safe in this page.`,
      );
  });

  let trouble = "";
  run.on("frame", (changed) => {
    const { status, problem } = run.pinned;
    // An open dialog shows its own problems.
    if (changed.has("problem") && problem && !stage.querySelector("dialog[open]")) show("problem", problem.text);
    replay.hidden = status?.target === undefined;
    if (!status) return;
    if (status.target) /** @type {HTMLProgressElement} */ (one(replay, "progress")).value = status.step / status.target;

    const { text = "", offer, control = "", value = "" } = status.trouble ?? {};
    if (text === trouble) return;
    trouble = text;
    if (!text) clear("trouble");
    else {
      show("trouble", text, offer, () => {
        run.send({ op: "reset" });
        run.set(control, value);
      });
    }
  });
  return (text, label, action) => show("problem", text, label, action);
}
