/** @import { Desk, News, Totals } from "../wire.js" */
import { make, setText } from "../dom.js";
import { typesetAll } from "../tex.js";
import { button, Card, prose } from "./card.js";
import { lineThrough, Overlay } from "./lines.js";

/** Shows on the projector how the class is getting on. */
export class Results {
  #card = new Card();
  #overlay;
  #send;
  #count = make("p", { className: "status", role: "status" });
  #bars = make("ul", { className: "bars" });
  #progress = make("progress", { ariaLabel: "Students who have met the goal" });
  #listed = "";

  /** @param {HTMLElement} stage @param {(op: string) => void} send */
  constructor(stage, send) {
    this.#overlay = new Overlay(stage);
    this.#send = send;
  }

  hide() {
    this.#card.show("");
    this.#card.element.classList.remove("asking");
    this.#overlay.show(undefined);
  }

  /** @param {News} news @param {Desk} desk @param {Totals | undefined} totals @param {() => HTMLElement} download */
  show({ task: { phase, round }, question, truth, goalHTML }, { here, met, branched }, totals, download) {
    const key = [phase, round, !!truth].join();
    /** @param {HTMLElement[]} buttons */
    const actions = (...buttons) => make("div", { className: "actions" }, ...buttons);
    /** @param {string} label @param {string} op */
    const command = (label, op, className = "") => button(label, () => this.#send(op), className);
    if (phase === "following") return this.hide();
    this.#card.element.classList.toggle("asking", phase === "asking");
    if (!question) {
      this.#overlay.show(undefined);
      this.#card.show(key, () => [
        make("h2", {}, "Your turn"),
        goalHTML
          ? prose("div", goalHTML, "asked")
          : make("p", { className: "asked" }, "Try your own copy of this step."),
        this.#count,
        goalHTML ? this.#progress : "",
        actions(command("Call everyone back", "recall", "primary")),
      ]);
      Object.assign(this.#progress, { max: Math.max(1, here, met), value: met });
      return setText(
        this.#count,
        goalHTML ? `${met} of ${Math.max(here, met)} have met it` : `${branched} of ${here} at work`,
      );
    }
    this.#card.show(key, () => [
      make("h2", {}, "Predict"),
      make(
        "div",
        { className: "scrolling", tabIndex: 0 },
        prose("div", question.html, "asked"),
        this.#bars,
        truth?.text ? make("p", { className: "status" }, truth.text) : "",
        this.#count,
        truth ? prose("div", truth.explainHTML) : "",
      ),
      phase === "asking"
        ? actions(command("Reveal", "reveal", "primary"), command("Withdraw", "recall"))
        : truth
          ? actions(command("Continue", "recall", "primary"), download())
          : actions(command("Skip to the answer", "hurry", "primary")),
    ]);
    const { answered = 0, bars = [], lines = [], summary } = totals ?? {};
    setText(this.#count, summary || `${answered} of ${Math.max(here, answered)} answered`);
    this.#showBars(bars);
    const weight = lines.length > 60 ? 0.4 : 0.8;
    this.#overlay.show(question.panel, () =>
      lines.map((ends) => ({ ...lineThrough(ends), weight, faint: lines.length > 8 })),
    );
  }

  /** @param {import("../wire.js").Bar[]} bars */
  #showBars(bars) {
    const labels = bars.map(({ html }) => html).join("\n");
    if (labels !== this.#listed) {
      this.#listed = labels;
      this.#bars.replaceChildren(...bars.map(({ html }) => make("li", {}, prose("span", html), make("b"))));
      void typesetAll(this.#bars);
    }
    const most = Math.max(1, ...bars.map(({ count }) => count));
    bars.forEach(({ count, right, wrong }, i) => {
      const row = /** @type {HTMLElement} */ (this.#bars.children[i]);
      row.className = right ? "right" : "";
      row.style.setProperty("--share", String(count / most));
      setText(row.children[1], `${right ? "✓ " : ""}${wrong ? `${count - wrong} of ` : ""}${count}`);
    });
  }
}
