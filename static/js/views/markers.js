/** @import { Legend } from "../legend.js" */
/** @import { Key, Mark } from "../wire.js" */
/** @import { Box, Drawn } from "./labels.js" */
import { glyphs } from "../legend.js";
import { color, scale } from "../theme.js";
import { paintPoint } from "./paint.js";

/** The circle comes last, since a dot often marks where a line has got to. */
const order = [0, 2, 3, 4, 5, 1];

/**
 * Gives a shape to each line that only its colour would tell from another, and shows it in the legend.
 * @param {Legend} legend @param {{name: string, style?: string}[]} lines one with no style is not drawn as a line
 * @returns {(number | undefined)[]} for each line, its place among the glyphs
 */
export function markLines(legend, lines) {
  const markers = lines.map((line) => {
    const alike = lines.filter(({ style }) => style && style === line.style);
    return alike.length > 1 ? order[alike.indexOf(line) % order.length] : undefined;
  });
  legend.setMarkers(lines.map(({ name }, i) => [name, markers[i]]));
  return markers;
}

/**
 * Returns the few values of x at which a line carries its shape. Each shape has its own, since lines may coincide.
 * @param {number} marker @param {number} left @param {number} right
 */
function places(marker, left, right) {
  return [0, 1, 2].map((third) => left + ((right - left) * (third + (marker + 1) / (order.length + 1))) / 3);
}

/** Returns the ECharts options of a line with a shape. @param {number[][]} points @param {number} marker @param {number} end */
export function markedSeries(points, marker, end) {
  const chosen = [...places(marker, 0, end).map((place) => points.find(([x]) => x >= place)), points.at(-1)];
  const symbol = `path://${glyphs[marker]}`;
  const data = points.map((value) => (chosen.includes(value) ? { value, symbol } : value));
  return { data, showSymbol: true, symbol: "none", symbolSize: 8 * scale.unit };
}

/**
 * Gives shapes to the curves of a plane that have a key, but no label.
 * @param {Legend} legend @param {Key[]} keys @param {Mark[]} marks @returns {Map<Mark, number | undefined>}
 */
export function markCurves(legend, keys, marks) {
  const curves = marks.filter(({ shape, label, faint }) => shape === "path" && !label && !faint);
  const lines = keys.map((key) => {
    const own = curves.filter((mark) => mark.color === key.color && !mark.dash === !key.dashed);
    // More than two are a family, such as a grid.
    const drawn = key.class === undefined && !key.dot && own.length > 0 && own.length <= 2;
    return { name: key.label, style: drawn ? String(!key.dashed) : undefined, own };
  });
  const markers = markLines(legend, lines);
  return new Map(lines.flatMap(({ own }, i) => own.map((mark) => [mark, markers[i]])));
}

/** @param {CanvasRenderingContext2D} ctx @param {Drawn[]} drawn @param {Map<Mark, number | undefined>} markers @param {Box} box */
export function paintMarkers(ctx, drawn, markers, { left, right, top, bottom }) {
  for (const { mark, points } of drawn) {
    const marker = markers.get(mark);
    if (marker === undefined) continue;
    for (const x of places(marker, left, Math.min(right, points.at(-1)?.[0] ?? left))) {
      const next = points.findIndex((point) => point[0] >= x);
      if (next < 1) continue;
      const [[x0, y0], [x1, y1]] = points.slice(next - 1);
      const y = y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
      if (y >= top && y <= bottom) paintPoint(ctx, [x, y], marker, 5.5 * scale.unit, color(mark.color ?? "ink"));
    }
  }
}
