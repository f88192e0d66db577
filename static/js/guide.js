/** @import { Run } from "./run.js" */
import { all, make, one, setText } from "./dom.js";
import { recall, remember } from "./storage.js";
import { typesetAll } from "./tex.js";

/** Shows on the course map how many of each lesson's goals this browser has met. */
export function tickGoals() {
  for (const ticks of all(document, "[data-goals]")) {
    const met = (ticks.dataset.goals ?? "").split(" ").map((goal) => !!recall(`goal.${goal}`));
    if (!ticks.dataset.goals) continue;
    ticks.replaceChildren(...met.map((done) => make("i", { className: done ? "met" : "" }, done ? "✓" : "")));
    ticks.role = "img";
    ticks.title = ticks.ariaLabel = `${met.filter(Boolean).length} of ${met.length} goals met`;
  }
}

/** Works a lesson's guide. @param {HTMLElement} guide @param {Run} run */
export function startGuide(guide, run) {
  const parts = all(guide, "[data-part]");
  const marks = all(guide, "[data-goto]");
  /** @type {HTMLButtonElement[]} */
  const [previous, next] = all(guide, "[data-turn]");
  const onward = all(guide, "[data-onward]")[0];
  let current = 0;

  /** @param {number} part */
  const go = (part) => run.send({ op: "part", value: String(part) });
  for (const [i, mark] of marks.entries()) mark.addEventListener("click", () => go(i + 1));
  previous.addEventListener("click", () => go(current - 1));
  next.addEventListener("click", () => go(current + 1));
  for (const question of all(guide, "[data-question]")) startQuestion(question, run);
  for (const goal of all(guide, "[data-goal]")) if (recall(`goal.${goal.dataset.goal}`)) markMet(goal, "Done before");

  run.on("frame", () => {
    const { setup, status } = run.pinned;
    if (!setup) return;
    if (setup.part !== current) {
      current = setup.part;
      parts.forEach((part, i) => {
        part.hidden = i + 1 !== current;
        marks[i].classList.toggle("reached", i < current);
        marks[i].ariaCurrent = part.hidden ? null : "step";
      });
      previous.disabled = current === 1;
      next.disabled = current === parts.length;
      if (onward) [onward.hidden, next.hidden] = [!next.disabled, next.disabled];
    }
    const goal = all(parts[current - 1], "[data-goal]")[0];
    if (goal && status?.met && !run.role?.following && !("now" in goal.dataset)) {
      goal.toggleAttribute("data-now", true);
      markMet(goal, "Done");
      remember(`goal.${goal.dataset.goal}`, "met");
      tickGoals();
    }
  });
}

/** @param {HTMLElement} goal @param {string} verdict */
function markMet(goal, verdict) {
  goal.classList.add("met");
  setText(one(goal, ".verdict"), `✓ ${verdict}`);
}

/** @param {HTMLElement} question @param {Run} run */
function startQuestion(question, run) {
  const choices = all(question, ".choices button");
  const explain = one(question, ".explain");
  const verdict = one(question, ".verdict");
  let chosen = -1;
  choices.forEach((choice, i) => {
    choice.addEventListener("click", () => {
      chosen = i;
      for (const other of choices) [other.ariaPressed, other.className] = [String(other === choice), ""];
      explain.replaceChildren();
      setText(verdict, "Watch…");
      run.send({ op: "predict" });
    });
  });
  run.on("frame", () => {
    const { answer, status } = run.pinned;
    if (!answer || chosen < 0 || !run.settled || status?.playing || !question.offsetParent) return;
    choices[chosen].className = "wrong";
    choices[answer.choice].className = "right";
    setText(verdict, chosen === answer.choice ? "✓ Right" : "Not this time");
    // The server rendered this from the guide, with raw HTML escaped.
    explain.innerHTML = answer.explainHTML;
    void typesetAll(explain).then(() => explain.scrollIntoView({ block: "nearest" }));
    chosen = -1;
  });
}
