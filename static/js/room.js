import { all, one } from "./dom.js";
import { theme } from "./theme.js";

/** The first picture's share of the stage's height, any picture's height in rems, and the formulas that need more. */
const needs = {
  usual: { share: 0, rems: 5.5, formulas: ".clipped" },
  projector: { share: 0.52, rems: 8, formulas: ".squeezed" },
};

/**
 * Makes room for pictures and formulas. In a column that is short of it, the card of controls gives way first, then
 * the minor panels, and last a chart that would cut off a formula. Nothing comes back until the part or the window
 * changes, so the stage does not jump to and fro.
 * @param {HTMLElement} stage @param {() => void} arrange puts the controls where they now belong
 * @returns {() => void} starts afresh
 */
export function startRoom(stage, arrange) {
  const [card, sheet] = [one(stage, "[data-shown]"), one(stage, "[data-sheet]")];
  /** @param {Element} root @param {string} selector */
  const seen = (root, selector) => all(root, selector).filter((element) => element.offsetParent);
  const refit = () => stage.dispatchEvent(new Event("room"));

  /** @param {Element} column */
  function cramped(column) {
    const root = document.documentElement;
    const { share, rems, formulas } = root.dataset.theme === "projector" ? needs.projector : needs.usual;
    const least = rems * Number.parseFloat(getComputedStyle(root).fontSize);
    const pictures = seen(stage, ".panel:not(.formula, .tally) > .picture");
    const low = pictures.filter((each, i) => each.clientHeight < Math.max(least, i ? 0 : share * stage.clientHeight));
    return seen(column, formulas).length > 0 || low.some((picture) => column.contains(picture));
  }

  function settle() {
    for (const column of seen(stage, ".column")) {
      // Controls are never taken from under a hand.
      const free = sheet.hidden && !card.matches(":hover, :has(:focus-visible)");
      if (free && !stage.matches(".named-controls, .crowded") && seen(column, ".controls")[0] && cramped(column)) {
        stage.classList.add("crowded");
        arrange();
        refit();
      }
      if (stage.matches(".named-panels") || (!free && seen(column, ".controls")[0])) continue;
      for (const panel of [...seen(column, ".minor:not(.formula)"), ...seen(column, ".side .chart")]) {
        if (panel.matches(".minor") ? !cramped(column) : seen(column, ".clipped").length === 0) continue;
        panel.parentElement?.classList.add("given-way");
        refit();
      }
    }
  }

  function restart() {
    for (const row of all(stage, ".given-way")) row.classList.remove("given-way");
    stage.classList.remove("crowded");
    arrange();
    refit();
    settle();
  }

  let asked = 0;
  const soon = () => {
    cancelAnimationFrame(asked);
    asked = requestAnimationFrame(settle);
  };
  const watcher = new ResizeObserver((entries) =>
    entries.some(({ target }) => target === stage) ? requestAnimationFrame(restart) : soon(),
  );
  for (const element of [stage, sheet, ...all(stage, ".picture")]) watcher.observe(element);
  stage.addEventListener("squeezed", soon);
  for (const leaving of ["pointerleave", "focusout"]) card.addEventListener(leaving, soon);
  theme.addEventListener("change", () => requestAnimationFrame(restart));
  return restart;
}
