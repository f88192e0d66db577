/** @import { Axis, Caption, Key, Mark, Points } from "../wire.js" */
/** @import { SceneLayers } from "../views/scene.js" */
/** @import { Table } from "./table.js" */
import { chunk } from "../views/paint.js";
import { asDrawn, className, figure, listed, mapTables, span, toStep } from "./table.js";

/** @typedef {{name: string, write: (coordinate: number) => string, at: (share: number) => string}} Scale */

/** The marks whose numbers are w and b. */
const linear = ["boundary", "half", "sides"];
/** A mark of more points than this has a table of its own. */
const few = 4;
/** @type {Record<string, string>} */
const nouns = { path: "line", polygon: "region", mesh: "surface", half: "half-plane", sides: "two sides" };

/** Writes coordinates as the axis numbers them. @param {Axis} axis @param {number} i @returns {Scale} */
function scaleAlong({ name, min, max, zero = 0, unit, log }, i) {
  /** @param {number} value */
  const write = (value) => {
    if (!Number.isFinite(value)) return "";
    if (log) return figure(10 ** value);
    // An axis far from zero, or a scaled one, needs decimal places and not significant digits.
    if (unit || Math.abs(min) > 10 * (max - min)) {
      return toStep(zero + (unit ?? 1) * value, (Math.abs(unit ?? 1) * (max - min)) / 500);
    }
    return figure(value);
  };
  return { name: name || "xyz"[i], write, at: (share) => write(min + share * (max - min)) };
}

/** Returns what the legend calls a mark, if exactly one key looks like it. @param {Mark} mark @param {Key[]} keys */
function keyOf({ shape, at, color = "ink", dash }, keys) {
  const dotted = shape === "dots";
  // A short line in a curve's colour is its tangent or its error, and not the curve.
  if (!dotted && shape !== "boundary" && !(shape === "path" && at?.length > 3 * few)) return undefined;
  const alike = keys.filter(
    (key) => key.class === undefined && (key.color ?? "ink") === color && !!key.dot === dotted && !key.dashed === !dash,
  );
  return alike.length === 1 ? alike[0].label : undefined;
}

/** Gives each mark a name, and its points. @param {Mark[]} marks @param {Key[]} keys @param {number} dimensions */
function named(marks, keys, dimensions) {
  /** @type {Record<string, number>} */
  const counts = {};
  const legend = marks.map((mark) => keyOf(mark, keys));
  return marks.map((mark, i) => {
    const noun = nouns[mark.shape] ?? mark.shape;
    counts[noun] = (counts[noun] ?? 0) + 1;
    const [own, key] = [mark.drag?.name ?? mark.label, legend[i]];
    // A key that several marks share may be the name of only one of them.
    const sole = legend.indexOf(key) === legend.lastIndexOf(key);
    const name =
      mark.note || own ? `${mark.note ?? own} (${noun})` : `${noun} ${counts[noun]}${key ? ` (drawn as ${key})` : ""}`;
    return { mark, name, called: own ?? (sole ? key : undefined), points: chunk(mark.at ?? [], dimensions) };
  });
}

/** @param {Points} points @param {Scale[]} scales @param {Key[]} keys @param {string} quantity @returns {Table} */
function pointTable({ at, class: classes, value, hollow = 0, numbers }, scales, keys, quantity) {
  const points = chunk(at, scales.length);
  /** @type {[string, (i: number) => string][]} */
  const columns = scales.map(({ name, write }, axis) => [name, (i) => write(points[i][axis])]);
  if (classes) columns.push(["Class", (i) => className(keys, classes[i])]);
  if (value) columns.push([quantity, (i) => figure(value[i])]);
  if (hollow) columns.push(["Held out", (i) => (i < points.length - hollow ? "no" : "yes")]);
  const groups = [...Map.groupBy(points, (_, i) => (classes ? className(keys, classes[i]) : "all"))];
  const places =
    groups.length > 3 ? [extent(points, scales)] : groups.map(([name, own]) => `${name}, ${extent(own, scales)}`);
  return {
    title: "Points",
    head: ["Point", ...columns.map(([name]) => name)],
    count: points.length,
    row: (i) => [String(numbers?.[i] || i + 1), ...columns.map(([, cell]) => cell(i))],
    note: asDrawn,
    gist: `Points: ${places.join("; ")}.`,
  };
}

/** @param {number[][]} points @param {number} axis */
const column = (points, axis) => points.map((point) => point[axis]);

/** Says where some points lie. @param {number[][]} points @param {Scale[]} scales */
function extent(points, scales) {
  return scales.map(({ name, write }, axis) => `${name} ${span(column(points, axis), write)}`).join(" and ");
}

/** The numbers of a plane or a space. @param {SceneLayers & {caption?: Caption}} layers @returns {Table[]} */
export function sceneTables({ axes, marks, points, field, caption }) {
  const keys = caption?.keys ?? [];
  const scales = [axes.x, axes.y, ...(axes.z ? [axes.z] : [])].map(scaleAlong);
  const names = scales.map(({ name }) => name);
  const height = scales[scales.length - 1];
  const written = (/** @type {number[]} */ point) => scales.map(({ write }, axis) => write(point[axis]));

  /** @type {Table[]} */
  const curves = [];
  const [lines, spots] = /** @type {string[][][]} */ ([[], []]);
  /** @type {string[]} */
  const landmarks = [];
  for (const { mark, name, called, points: own } of named(marks, keys, scales.length)) {
    const { shape, at } = mark;
    if (linear.includes(shape)) lines.push([name, ...at.map(figure)]);
    else if (shape === "band") spots.push(...at.map((x, i) => [`${name}, ${i ? "end" : "start"}`, scales[0].write(x)]));
    else if (shape === "ground") spots.push([name, "", "", height.write(at[0])]);
    else if (own.length > few) {
      const heights = span(column(own, scales.length - 1), height.write);
      const row = (/** @type {number} */ i) => [String(i + 1), ...written(own[i])];
      const table = { title: name, head: ["Point", ...names], count: own.length, row, note: asDrawn };
      curves.push({ ...table, gist: called ? `${called}: ${height.name} ${heights}.` : undefined });
    } else {
      const place = (/** @type {number} */ i) => (shape === "arrow" ? ["tail", "tip"][i] : `point ${i + 1}`);
      spots.push(...own.map((point, i) => [own.length > 1 ? `${name}, ${place(i)}` : name, ...written(point)]));
      if (called && ["dot", "ring", "arrow"].includes(shape))
        landmarks.push(`${called} at (${written(own[own.length - 1]).join(", ")})`);
    }
  }
  // One sentence covers all the marks of a kind, since most have no names.
  /** @param {string} noun @param {string[]} shapes */
  const overall = (noun, ...shapes) => {
    const own = marks.flatMap(({ shape, at, drag }) =>
      shapes.includes(shape) && !drag ? chunk(at ?? [], scales.length) : [],
    );
    return own.length > 0 ? [`${noun}: ${extent(own, scales)}.`] : [];
  };
  const summary = [
    ...(landmarks.length > 0 ? [`${landmarks.slice(0, few).join("; ")}.`] : []),
    ...overall("Dots", "dot", "dots"),
    ...(curves.some(({ gist }) => gist) ? [] : [...overall("Lines", "path"), ...overall("Surfaces", "mesh")]),
  ].join(" ");

  const several = !!field && atob(field.maps.cells).length > field.maps.side ** 2;
  const titleOf = (/** @type {number} */ k) =>
    `Map of ${several ? `the probability of ${className(keys, k)}` : field?.name}`;
  const scaled = [axes.x, axes.y, axes.z].some((axis) => axis?.unit) ? " They apply to the scaled inputs." : "";
  return [
    ...(points?.at.length ? [pointTable(points, scales, keys, field?.name ?? "Value")] : []),
    ...(field ? mapTables(field.maps, titleOf, scales) : []),
    listed("Boundaries, where w · x + b = 0", ["Mark", ...names.map((name) => `w for ${name}`), "b"], lines, {
      note: asDrawn + scaled,
      gist: points && lines[0] && `Boundary: w is ${lines[0].slice(1, -1).join(", ")} and b is ${lines[0].at(-1)}.`,
    }),
    listed("Marks", ["Mark", ...names], spots, { note: asDrawn, gist: summary }),
    ...curves,
  ];
}
