/** @import { Run } from "../run.js" */
import { all, make } from "../dom.js";
import { recall, remember } from "../storage.js";

/** Returns the control that chooses what a clicker does. */
export function clickerChoice() {
  const select = make("select", {}, new Option("steps the run", "steps"), new Option("turns the guide", "parts"));
  select.value = recall("clicker") ?? "steps";
  select.onchange = () => remember("clicker", select.value);
  return make("label", {}, "A clicker ", select);
}

/** A presenter's clicker sends Page Down and Page Up. @param {HTMLElement} stage @param {Run} run */
export function startClicker(stage, run) {
  /** @param {string} selector */
  const press = (selector) => all(document, `${selector}:not([hidden])`)[0]?.click();
  addEventListener("keydown", (event) => {
    const onward = event.key === "PageDown";
    if (!run.role || (!onward && event.key !== "PageUp") || event.defaultPrevented || event.ctrlKey || event.altKey)
      return;
    event.preventDefault();
    /** @type {HTMLDialogElement | null} */
    const dialog = document.querySelector("dialog[open]");
    const { status, news } = run.pinned;
    const stepping = recall("clicker") !== "parts" && stage.querySelector("[data-op=step]");
    if (dialog) dialog.close();
    else if (news?.task.phase === "asking") onward && run.send({ op: "reveal" });
    else if (news?.question && !news.truth) onward && run.send({ op: "hurry" });
    else if (news && news.task.phase !== "following") onward && run.send({ op: "recall" });
    // At either end of a run, the guide turns. Until the last press is answered, the step on show is not where the run is.
    else if (stepping && (!run.settled || (onward ? !status?.done : status?.step !== 0)))
      run.send({ op: onward ? "step" : "back" });
    else press(onward ? ':is([data-turn="1"], [data-onward])' : '[data-turn="-1"]');
  });
}
