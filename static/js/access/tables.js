/** @import { Activity, Caption, Chart, Circuit, Key, Matrices, Network, Roll, Strip, StripRow } from "../wire.js" */
/** @import { Table } from "./table.js" */
import { one } from "../dom.js";
import { chunk } from "../views/paint.js";
import { sceneTables } from "./scene-tables.js";
import { asDrawn, figure, listed, mapTables, span } from "./table.js";

/** A canvas makes a subscript of what follows _. @param {string} text */
const plain = (text) => text.replaceAll("_", " ");

/** @param {{network: Network, activity: Activity, caption?: Caption}} layers @returns {Table[]} */
function networkTables({ network: { layers, select }, activity, caption }) {
  /** @param {number} l @param {number} j */
  const nameOf = (l, j) => {
    const { label, number = j + 1 } = layers[l].nodes[j];
    if (l === 0 || layers[l].plain) return label ?? `${l ? layers[l].title : "input"} ${number}`;
    return `layer ${l} ${select ? "neuron" : "node"} ${number}${label ? ` (${label})` : ""}`;
  };
  const nodes = activity.layers.flatMap(({ values, notes, remarks }, l) =>
    layers[l].nodes.map((_, j) => {
      const below = remarks?.[j]?.map(({ text }) => text).join(", ") ?? notes?.[j];
      return [nameOf(l, j), layers[l].title, values?.[j] ?? "", below ?? ""];
    }),
  );
  // The legend says what the edges' widths stand for, as in "gradient > 0".
  const quantity = caption?.keys?.[0]?.label.match(/^(.+) > 0$/)?.[1] ?? "value";
  const edges = activity.layers.flatMap(({ edges: { from = [], to = [], weights = [], labels } }, l) =>
    weights.map((weight, i) => ({
      name: `${nameOf(l - 1, from[i])} to ${nameOf(l, to[i])}`,
      weight: layers[l].plain ? Number.NaN : weight,
      label: labels?.[i] ?? "",
    })),
  );
  const outputs = activity.layers.at(-1)?.values;
  const shares = ["width", "height"].map((name) => ({
    name,
    at: (/** @type {number} */ share) => `${Math.round(100 * share)}%`,
  }));
  return [
    listed(
      "Edges",
      ["Edge", quantity, "Label"],
      edges.map(({ name, weight, label }) => [name, figure(weight), label]),
      {
        note: `${asDrawn} Only the edges that are drawn are listed.`,
        gist: edges[0] && `Edges: ${quantity} ${span(edges.map(({ weight }) => weight))}.`,
      },
    ),
    listed("Nodes", ["Node", "Column", "Value", "Notes"], nodes, {
      gist: outputs && `Last column: ${outputs.join(", ")}.`,
    }),
    ...activity.layers
      .flatMap(({ maps }, l) => (maps ? mapTables(maps, (j) => `Map of ${nameOf(l, j)}`, shares) : []))
      .map((table) => ({ ...table, gist: undefined })),
  ];
}

/** @param {{chart: Chart, caption?: Caption}} layers @param {HTMLElement} panel @returns {Table[]} */
function chartTables({ chart, caption }, panel) {
  /** @type {Record<"series" | "xAxis" | "yAxis", {name: string}[]>} */
  const options = JSON.parse(one(panel, "script").textContent);
  const series = chart.series
    .map((flat, i) => ({ flat: flat ?? [], name: options.series[i].name }))
    .filter(({ flat }) => flat.length > 0);
  const across = options.xAxis[0].name;
  // Series need not share their places, so each place gets a row.
  const values = series.map(({ flat }) => Map.groupBy(chunk(flat, 2), ([x]) => x));
  const places = [...new Set(values.flatMap((each) => [...each.keys()]))].sort((a, b) => a - b);
  /** @param {number} x */
  const cells = (x) =>
    series.map(({ flat }, s) =>
      flat.length === 1 ? figure(flat[0]) : (values[s].get(x) ?? []).map(([, y]) => figure(y)).join(", "),
    );
  const ends = series.map(({ flat, name }) => `${name} ${figure(flat.at(-1))}`).join(", ");
  // A legend with numbers has said the last values already.
  const told = caption?.keys?.some(({ value }) => value);
  return [
    {
      title: chart.y ?? options.yAxis[0].name,
      head: [across, ...series.map(({ name }) => name)],
      count: places.length,
      row: (i) => [figure(places[i]), ...cells(places[i])],
      note: `${asDrawn} A long run is thinned.`,
      gist: places.length > 0 ? `Up to ${across} ${figure(places.at(-1))}${told ? "" : `: ${ends}`}.` : "",
    },
  ];
}

/** @param {{matrices: Matrices}} layers @returns {Table[]} */
function matrixTables({ matrices }) {
  return matrices.lines.flatMap((line, l) => {
    const starts = line.map(({ name, cells }) => {
      const texts = cells.slice(0, 4).map(({ text }) => text);
      return `${name} ${cells.length > texts.length ? "begins" : "is"} ${texts.join(", ")}`;
    });
    return line.map(({ name, columns, cells }, m) => {
      const head = ["Row", ...Array.from({ length: columns }, (_, i) => `Column ${i + 1}`)];
      const rows = chunk(cells, columns).map((row, i) => [String(i + 1), ...row.map(({ text }) => text)]);
      return listed(name, head, rows, { gist: m === 0 && l === (matrices.focus ?? l) ? `${starts.join("; ")}.` : "" });
    });
  });
}

/** Returns a column for each unit of a row. @param {StripRow} row @param {number} steps @param {Key[]} keys */
function unitColumns({ name, texts, values = [], total = "", marks }, steps, keys) {
  /** @param {number} t */
  const marked = (t) => {
    const key = marks?.[t] && keys.find(({ color }) => color === marks[t]);
    return key ? ` (${key.label})` : "";
  };
  const units = Math.max(1, values.length / steps);
  return Array.from({ length: units }, (_, unit) => ({
    name: plain(units > 1 ? `${name}, unit ${unit + 1}` : name),
    total: unit === 0 ? total : "",
    at: (/** @type {number} */ t) => ((units === 1 && texts?.[t]) || figure(values[t * units + unit])) + marked(t),
  }));
}

/** @param {{strip: Strip, caption?: Caption}} layers @returns {Table[]} */
function stripTables({ strip: { steps, rows, first, axis, lit = -1, total }, caption }) {
  if (steps === 0) return [];
  const groups = (rows ?? []).map((row) => unitColumns(row, steps, caption?.keys ?? []));
  const columns = groups.flat();
  const t = lit >= 0 && lit < steps ? lit : steps - 1;
  const now = groups.flatMap(([{ name, at }]) => (at(t) ? [`${name} is ${at(t)}`] : []));
  return [
    {
      title: "Steps",
      head: [plain(axis), ...columns.map(({ name }) => name)],
      count: steps + (total ? 1 : 0),
      row: (i) =>
        i < steps
          ? [String(first + i), ...columns.map(({ at }) => at(i))]
          : [total ?? "", ...columns.map((each) => each.total)],
      note: asDrawn,
      gist: now.length > 0 ? `At ${plain(axis)} ${first + t}: ${now.join("; ")}.` : undefined,
    },
  ];
}

/** @param {{circuit: Circuit}} layers @returns {Table[]} */
function circuitTables({ circuit }) {
  const rows = circuit.blocks
    .filter(({ kind }) => kind === "tag" || kind === "terminal")
    .map(({ name = "unnamed wire", text = "" }) => [plain(name), plain(text)]);
  return [listed("Wires", ["Wire", "Value"], rows, { gist: `${rows.map((row) => row.join(" is ")).join("; ")}.` })];
}

/** @param {{roll: Roll, caption?: Caption}} layers @returns {Table[]} */
function rollTables({ roll: { keys, beats, notes }, caption }) {
  const voices = [...Map.groupBy(notes, ({ color }) => color)];
  const head = voices.map(([color], i) => caption?.keys?.find((key) => key.color === color)?.label ?? `Voice ${i + 1}`);
  const rows = Array.from({ length: beats }, (_, t) => [
    String(t + 1),
    ...voices.map(([, own]) => own.flatMap(({ beat, key }) => (beat === t ? [keys[key].name] : [])).join(", ")),
  ]);
  return [listed("Notes", ["Beat", ...head], rows)];
}

/** Formulas and tallies are tables already. @type {Record<string, (layers: any, panel: HTMLElement) => Table[]>} */
const builders = {
  plane: sceneTables,
  space: sceneTables,
  network: networkTables,
  chart: chartTables,
  matrix: matrixTables,
  strip: stripTables,
  circuit: circuitTables,
  roll: rollTables,
};

/** @param {HTMLElement} panel @param {object} layers */
const build = (panel, layers) => builders[panel.dataset.kind ?? ""]?.(layers, panel) ?? [];

/** Returns a panel's numbers, from the layers that draw it. @param {HTMLElement} panel @param {object} layers */
export function tablesOf(panel, layers) {
  return build(panel, layers).filter(({ count }) => count > 0);
}

/** The most sentences that follow a lesson's own description. */
const mostGists = 5;

/** Says what a picture shows just now. @param {HTMLElement} panel @param {{caption?: Caption}} layers */
export function gistOf(panel, layers) {
  const values = (layers.caption?.keys ?? []).flatMap(({ label, value }) => (value ? [`${label} ${value}`] : []));
  const gists = build(panel, layers).flatMap(({ gist }) => gist || []);
  return [...(values.length > 0 ? [`Legend: ${values.join(", ")}.`] : []), ...gists.slice(0, mostGists)];
}
