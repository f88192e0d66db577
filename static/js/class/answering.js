/** @import { Command, News, Question } from "../wire.js" */
import { make, setText } from "../dom.js";
import { Card, prose } from "./card.js";
import { lineControl, movableLine, Overlay, takeStrokes } from "./lines.js";

/** A student's side of a question. */
export class Answering {
  #card = new Card();
  #overlay;
  #send;
  #status = make("p", { className: "status", role: "status" });
  /** @type {HTMLButtonElement[]} */
  #choices = [];
  #strokes = new AbortController();
  /** @type {Question | undefined} */
  #open;

  /** @param {HTMLElement} stage @param {(answer: number[]) => void} send */
  constructor(stage, send) {
    this.#overlay = new Overlay(stage);
    this.#send = send;
  }

  /** @param {News | undefined} news @param {number[] | undefined} answer @param {boolean} confirmed by the server */
  show(news, answer, confirmed) {
    const { question, truth, task } = news ?? {};
    const open = task?.phase === "asking";
    this.#open = open ? question : undefined;
    const key = question ? [task?.round, open, !!truth].join() : "";
    const changed = this.#card.show(key, () => (question && news ? this.#content(question, news, answer) : []));
    if (changed && open) scrollTo({ top: 0 });
    for (const [i, choice] of this.#choices.entries()) choice.ariaPressed = String(answer?.[0] === i);
    if (changed) this.#draw(question?.panel, answer);
    if (question) setText(this.#status, statusOf(question, news, answer, confirmed));
  }

  /** Takes the drag of one of the line's ends. @param {Command} command */
  takes({ op, name, value = "", hold = false }) {
    if (op !== "set" || name !== lineControl) return false;
    this.#move(value.split(",").map(Number), hold);
    return true;
  }

  /** @param {number[]} ends @param {boolean} hold */
  #move(ends, hold) {
    if (!this.#open || (ends[0] === ends[2] && ends[1] === ends[3])) return;
    this.#overlay.show(this.#open.panel, (scene) => movableLine(scene, ends));
    if (!hold) this.#send(ends);
  }

  /** @param {string | undefined} panel @param {number[] | undefined} answer */
  #draw(panel, answer) {
    this.#strokes.abort();
    this.#strokes = new AbortController();
    document.body.classList.toggle("drawing", !!panel && !!this.#open);
    this.#overlay.show(panel, (scene) => {
      if (!this.#open) return answer ? movableLine(scene, answer).slice(0, 1) : [];
      takeStrokes(scene, (ends, hold) => this.#move(ends, hold), this.#strokes.signal);
      return movableLine(scene, answer);
    });
  }

  /** @param {Question} question @param {News} news @param {number[] | undefined} answer */
  #content(question, { truth }, answer) {
    this.#choices = (question.choicesHTML ?? []).map((html, i) => {
      const className = truth?.low === i ? "right" : truth && answer?.[0] === i ? "wrong" : "";
      const onclick = () => this.#send([i]);
      return make("button", { type: "button", className, disabled: !this.#open, onclick }, prose("span", html));
    });
    return [
      make("h2", {}, "Predict"),
      prose("div", question.html, "asked"),
      make("div", { className: "choices" }, ...this.#choices),
      question.kind === "number" && this.#open ? this.#numberForm(answer) : "",
      this.#status,
      truth ? prose("div", truth.explainHTML) : "",
    ];
  }

  /** @param {number[] | undefined} answer */
  #numberForm(answer) {
    // A phone's decimal keypad has no minus sign.
    const box = make("input", {
      type: "text",
      ariaLabel: "Your number",
      autocomplete: "off",
      value: String(answer?.[0] ?? ""),
    });
    const form = make("form", {}, box, make("button", { className: "primary" }, "Send"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const text = box.value.trim().replace("−", "-");
      // 1,000 is a thousand to some and one to others.
      const value = text && !/^-?[1-9]\d{0,2},\d{3}$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
      if (Math.abs(value) <= 1e100) this.#send([value]);
      else setText(this.#status, "Type one number, such as 1200 or −0.25.");
    };
    return form;
  }
}

/** @param {Question} question @param {News | undefined} news @param {number[] | undefined} answer @param {boolean} confirmed */
function statusOf({ kind }, news, answer, confirmed) {
  const { truth, task } = news ?? {};
  if (task?.phase === "asking") {
    if (answer) return confirmed ? "✓ Sent. You can still change it." : "Sending…";
    return kind === "boundary" ? "Draw a line, or move the two ends." : "";
  }
  if (!truth) return "Watch…";
  if (!answer) return truth.text ?? "";
  if (kind === "boundary") return "Compare your line with the boundary.";
  const praise = truth.near ? "✓ Near enough." : "✓ Right.";
  const verdict = answer[0] >= truth.low && answer[0] <= truth.high ? praise : "Not this time.";
  return kind === "number" ? `${verdict} You said ${String(answer[0]).replace("-", "−")}. ${truth.text}` : verdict;
}
