import { all } from "./dom.js";

/** Lets the keyboard reach whatever has to scroll, which not every browser does by itself. */
export function reachScrollers() {
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const scrolls = target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight + 4;
      if (scrolls) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const element of all(document, ".prose table, .displayed, .menu.keys, :is(.tally, .matrix) .picture")) {
    watcher.observe(element);
  }
}
