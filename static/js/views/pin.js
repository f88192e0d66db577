/** @import { Panel } from "../panels.js" */
/** @import { Caption, Chart } from "../wire.js" */
import { make, one, setText } from "../dom.js";
import { swatch } from "../legend.js";
import { color } from "../theme.js";

/** Keeps a chart's lines as they are, to compare with those of later runs. */
export class Pin {
  /** The glyph that tells a pinned line from a live one. */
  static marker = 1;
  /** @type {{chart?: Chart, caption?: Caption}} */
  #now = {};
  /** @type {{chart: Chart, summary: string, values: Record<string, string>} | undefined} */
  #kept;
  #button = make(
    "button",
    { type: "button", className: "pin", title: "Keep this run, to compare with the next" },
    "Pin",
  );
  #text = make("span");
  #key = make("p", { className: "note pinned", hidden: true }, swatch({ color: "cyan" }, Pin.marker), this.#text);
  #panel;

  /** @param {Panel} panel @param {() => void} redraw */
  constructor(panel, redraw) {
    this.#panel = panel;
    // Another part has other data, so its errors do not compare.
    panel.run.on("command", ({ op }) => {
      if (op === "part") this.#kept = undefined;
    });
    one(panel.figure, ".title").after(this.#button);
    panel.figure.append(this.#key);
    this.#button.onclick = () => {
      const { chart, caption } = this.#now;
      const summary = (caption?.keys ?? []).map(({ label, value }) => `${label} ${value}`).join(", ");
      this.#kept = this.#kept || !chart ? undefined : { chart, summary, values: panel.run.pinned.values ?? {} };
      this.follow(this.#now);
      redraw();
    };
  }

  /** Returns the options of a series' pinned twin. @template {{name: string}} S @param {S} series */
  static twin(series) {
    return { ...series, name: `pinned ${series.name}`, z: 1, itemStyle: { color: color("cyan", 0.75) } };
  }

  /** @param {{chart?: Chart, caption?: Caption}} layers */
  follow(layers) {
    this.#now = layers;
    const kept = this.#kept;
    setText(this.#button, kept ? "Unpin" : "Pin");
    this.#key.hidden = !kept;
    if (!kept) return;
    const { values = {}, setup } = this.#panel.run.pinned;
    const differences = (setup?.training ?? []).filter((name) => values[name] !== kept.values[name]);
    const settings = differences.map((name) => `${name} ${kept.values[name] || "none"}`).join(", ");
    const result = kept.chart.y === layers.chart?.y ? kept.summary : `${kept.chart.y}, which this axis cannot show`;
    setText(this.#text, `Pinned${settings && ` (${settings})`}: ${result}`);
    this.#key.title = this.#text.textContent;
  }

  /** Returns the pinned numbers, unless they measure something else. @param {Chart} chart */
  seriesBeside({ series, y }) {
    const kept = this.#kept?.chart;
    return kept && kept.y === y ? kept.series : series.map(() => []);
  }
}
