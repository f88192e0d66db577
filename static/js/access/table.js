/** @import { Key, Maps } from "../wire.js" */
import { brief } from "../dom.js";
import { valuesOf } from "../views/maps.js";

/**
 * Some of a picture's numbers. A row is written only when it is on show, and its first cell heads it.
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} head
 * @property {number} count of rows
 * @property {(i: number) => string[]} row
 * @property {string} [note] on how far the numbers can be trusted
 * @property {string} [gist] a sentence for the picture's description
 */

export const asDrawn = "Rounded from the picture's numbers.";

/** @param {string} title @param {string[]} head @param {string[][]} rows @param {Partial<Table>} [more] @returns {Table} */
export function listed(title, head, rows, more) {
  const used = head.map((_, column) => column === 0 || rows.some((row) => row[column]));
  const kept = (/** @type {string[]} */ row) => used.flatMap((keep, column) => (keep ? [row[column] ?? ""] : []));
  return { title, head: kept(head), count: rows.length, row: (i) => kept(rows[i]), ...more };
}

/** Writes four significant digits, which every coordinate on the wire has, or all before the point. @param {number | null | undefined} value */
export function figure(value) {
  if (typeof value !== "number" || !Number.isFinite(value)) return "";
  return brief(value, Math.abs(value) < 1e4 || Math.abs(value) >= 1e9 ? 4 : String(Math.round(Math.abs(value))).length);
}

/** Writes no digit that is finer than the power of ten at or below a step. @param {number} value @param {number} step */
export function toStep(value, step) {
  const place = 10 ** Math.floor(Math.log10(step));
  return brief(place > 0 ? Math.round(value / place) * place : value);
}

/** Says between what some values lie. @param {Iterable<number>} values @param {(value: number) => string} [write] */
export function span(values, write = figure) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return "empty";
  return write(low) === write(high) ? `at ${write(low)}` : `from ${write(low)} to ${write(high)}`;
}

/** Returns the legend's name for a class. @param {Key[]} keys @param {number} k */
export function className(keys, k) {
  return keys.find((key) => key.class === k && !key.hollow)?.label ?? `class ${k}`;
}

/** The most rows and columns of a map that are listed. */
const mostCells = 12;

/**
 * Returns a table for each map, with its top row first.
 * @param {Maps} maps @param {(map: number) => string} titleOf
 * @param {{name: string, at: (share: number) => string}[]} axes across, then up
 * @returns {Table[]}
 */
export function mapTables(maps, titleOf, [across, up]) {
  const { side, low, high } = maps;
  const values = valuesOf(maps);
  const count = Math.min(side, mostCells);
  const cells = Array.from({ length: count }, (_, i) => Math.round((i * (side - 1)) / Math.max(1, count - 1)));
  const level = (high - low) / 255;
  const write = (/** @type {number} */ value) => toStep(value, level);
  const sampled = count < side ? `${count} × ${count} of ${side} × ${side} cells. ` : "";
  const note = `${sampled}Read from 256 shades, so good to about ±${brief(level, 1)}. A value beyond ${figure(low)} or ${figure(high)} shows as that end.`;
  const head = [
    `${up.name}\u00a0down, ${across.name}\u00a0across`,
    ...cells.map((cell) => across.at((cell + 0.5) / side)),
  ];
  return Array.from({ length: values.length / side ** 2 }, (_, map) => {
    const own = values.subarray(map * side ** 2, (map + 1) * side ** 2);
    const row = (/** @type {number} */ i) => {
      const cell = cells[count - 1 - i];
      return [up.at((cell + 0.5) / side), ...cells.map((column) => write(own[cell * side + column]))];
    };
    return { title: titleOf(map), head, count, row, note, gist: `${titleOf(map)}: ${span(own, write)}.` };
  });
}
