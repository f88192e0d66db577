/** @import { Panel, View } from "../panels.js" */
/** @import { Tally } from "../wire.js" */
import { make } from "../dom.js";
import { swatch } from "../legend.js";

/** A table of counts, shaded by each one's share of its row. @param {Panel} panel @returns {View} */
export default function tally({ picture }) {
  [picture.tabIndex, picture.role] = [0, "group"];
  return (/** @type {{tally: Tally}} */ { tally: { down, across, names, counts } }) => {
    /** @param {number} k @param {string} scope */
    const heading = (k, scope) => make("th", { scope, title: names[k] }, swatch({ class: k }), names[k]);
    const rows = counts.map((row, k) => {
      const total = row.reduce((sum, count) => sum + count, 0);
      const cells = row.map((count, j) => {
        const cell = make("td", { className: j === k ? "agree" : "" }, String(count));
        cell.style.setProperty("--share", `${count && 12 + (28 * count) / total}%`);
        return cell;
      });
      return make("tr", {}, heading(k, "row"), ...cells);
    });
    const top = make("tr", {}, make("td"), make("th", { colSpan: names.length, className: "axis" }, across));
    const second = make("tr", {}, make("th", { className: "axis" }, down), ...names.map((_, k) => heading(k, "col")));
    picture.replaceChildren(make("table", {}, make("thead", {}, top, second), make("tbody", {}, ...rows)));
  };
}
