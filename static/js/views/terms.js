/** @import { Run } from "../run.js" */
/** @import { Pick } from "../wire.js" */
import { make, setText } from "../dom.js";
import { toggle } from "./picks.js";

/**
 * The terms of a formula that can be selected. A screen reader takes a formula as one object,
 * so each term has an unseen button outside it, which also serves the keyboard.
 */
export class Terms {
  #buttons = make("div", { className: "unseen" });
  #run;

  /** @param {HTMLElement} figure @param {Run} run */
  constructor(figure, run) {
    figure.append(this.#buttons);
    this.#run = run;
  }

  /** Keeps the buttons, so that the focus outlives a formula that is typeset again. @param {HTMLElement[]} terms @param {Pick[]} picks */
  follow(terms, picks) {
    const buttons = /** @type {HTMLCollectionOf<HTMLButtonElement>} */ (this.#buttons.children);
    while (buttons.length > terms.length) buttons[terms.length].remove();
    for (const [i, term] of terms.entries()) {
      const { control, value = "", lit = false } = picks[i] ?? {};
      const button = buttons[i] ?? this.#buttons.appendChild(make("button", { type: "button" }));
      setText(button, `Term ${term.textContent}`);
      [button.hidden, button.ariaPressed] = [!control, String(lit)];
      term.classList.toggle("lit", lit);
      term.classList.toggle("selectable", !!control);
      button.onclick = term.onclick = (event) => {
        if (!control || event.defaultPrevented) return; // a term inside this one has taken it
        event.preventDefault();
        toggle(this.#run, control, value);
      };
      const showFocus = () => term.classList.toggle("focused", button === document.activeElement);
      button.onblur = showFocus;
      button.onfocus = () => showFocus() && term.scrollIntoView({ block: "nearest" });
      showFocus();
    }
  }
}
