/** @import { Run } from "../run.js" */
import { addressOf } from "../address.js";
import { all, one, setText } from "../dom.js";
import { panelName } from "../files.js";

/** The settings of the page that the dialog chooses, with the values that a link need not state. */
const usual = { panels: "", controls: "", guide: "auto", theme: "auto", autoplay: "off" };

/** The chips of the share dialog. */
export class Choices {
  /** @param {HTMLElement} dialog @param {HTMLElement} stage @param {Run} run */
  constructor(dialog, stage, run) {
    this.dialog = dialog;
    this.stage = stage;
    this.run = run;
    for (const name of ["panels", "controls"]) {
      const chips = this.#chips(name);
      for (const chip of chips) chip.addEventListener("change", () => settle(chips, chip));
    }
  }

  /** @param {string} name @returns {HTMLInputElement[]} */
  #chips(name) {
    return all(this.dialog, `[data-choice=${name}] input`);
  }

  /** @param {string} name */
  #chosen(name) {
    return this.#chips(name)
      .flatMap((chip) => (chip.checked ? chip.value : []))
      .join();
  }

  /** Starts from what the page shows. */
  reset() {
    const { values, setup } = this.run.pinned;
    for (const [name, value] of Object.entries({ ...usual, opens: "here" })) {
      const chosen = (name in usual ? (values?.[name] ?? value) : value).split(",");
      for (const chip of this.#chips(name)) chip.checked = chosen.includes(chip.value);
    }
    for (const { value, checked, parentElement: label } of this.#chips("panels")) {
      if (!value || !label) continue;
      setText(one(label, "span"), panelName(one(this.stage, `[data-panel="${value}"]`)));
      label.hidden = !checked && !setup?.drawn.includes(value);
    }
    for (const { value, checked, parentElement: label } of this.#chips("controls")) {
      if (label) label.hidden = !checked && !!setup?.hidden.includes(value);
    }
  }

  /** Returns the run's query with the choices in it, and whether it holds the whole run. */
  address() {
    const { query, whole } = addressOf(this.run, this.#chosen("opens") === "start" ? 0 : undefined);
    const kept = query.split("&").filter((pair) => pair && !(pair.split("=")[0] in usual));
    const added = Object.entries(usual).flatMap(([name, value]) => {
      const chosen = this.#chosen(name);
      return chosen && chosen !== value ? `${name}=${chosen}` : [];
    });
    return { query: [...added, ...kept].join("&"), whole };
  }
}

/** "The part's own" and "None" each stand alone, and something is always chosen. @param {HTMLInputElement[]} chips @param {HTMLInputElement} changed */
function settle(chips, changed) {
  /** @param {HTMLInputElement} chip */
  const alone = (chip) => chip.value === "" || chip.value === "none";
  for (const chip of chips) if (chip !== changed && (alone(chip) || alone(changed))) chip.checked = false;
  chips[0].checked ||= !chips.some((chip) => chip.checked);
}
