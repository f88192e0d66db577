/** @import { Panel, View } from "../panels.js" */
/** @import { Block, Circuit, Wire } from "../wire.js" */
/** @import { Context, Point } from "./paint.js" */
import { clamp } from "../dom.js";
import { color, scale } from "../theme.js";
import { Canvas } from "./canvas.js";
import { chunk, trace, write } from "./paint.js";
import { textWidth } from "./strip-rows.js";

/** @typedef {{block: Block, x: number, y: number, across: number, down: number}} Placed a block's centre and half sizes, in pixels */

/** The most that a sheet is stretched one way to fill its panel. */
const mostStretch = 1.3;

/** Splits a text into ordinary pieces and subscripts, each with its size and width. @param {Context} ctx @param {string} text @param {number} size */
function typeset(ctx, text, size) {
  const pieces = text.split(/_([\p{L}\d−]+)/u).map((piece, i) => {
    const own = i % 2 ? 0.78 * size : size;
    return { piece, own, drop: (i % 2) * 0.27 * size * scale.font, width: textWidth(ctx, piece, own) };
  });
  return { pieces, width: pieces.reduce((sum, { width }) => sum + width, 0) };
}

/** Writes a centred text, smaller if it would not fit its room. @param {Context} ctx @param {string} text @param {Point} at @param {number} size @param {number} room @param {string} tint */
function inscribe(ctx, text, [x, y], size, room, tint) {
  const { pieces, width } = typeset(ctx, text, size * Math.min(1, room / (typeset(ctx, text, size).width || 1)));
  let left = x - width / 2;
  for (const { piece, own, drop, width } of pieces) {
    write(ctx, piece, left, y + drop, { tint, weight: 600, size: own, align: "left" });
    left += width;
  }
}

/** @param {Block} block */
function tagText({ name, text = "" }) {
  return name ? `${name} ${text}` : text;
}

/** Boxes and operators, joined by wires. */
class Diagram {
  /** @type {Circuit} */
  #circuit = { width: 1, height: 1, blocks: [], wires: [] };
  /** @type {Placed[]} */
  #placed = [];
  #toScreen = (/** @type {Point} */ point) => point;
  /** The size of type, relative to the usual. */
  #size = 1;
  #panel;
  #canvas;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    this.#canvas = new Canvas(panel.picture, { arrange: () => this.#arrange(), paint: () => this.#paint() });
    const { element } = this.#canvas;
    element.onpointermove = (event) => {
      element.style.cursor = this.#pickAt(event) ? "pointer" : "";
    };
    element.onclick = (event) => {
      const pick = this.#pickAt(event);
      if (pick?.control) panel.run.set(pick.control, pick.value ?? "");
    };
  }

  /** @type {View} */
  update = (/** @type {{circuit?: Circuit}} */ { circuit }) => {
    if (!circuit) return;
    this.#circuit = circuit;
    // On a phone a picture has the height that it asks for.
    this.#panel.picture.style.setProperty("--height", `${(110 * circuit.height) / circuit.width}cqw`);
    this.#canvas.rearrange();
  };

  /** @param {MouseEvent} event */
  #pickAt({ offsetX, offsetY }) {
    return this.#placed.find(
      ({ block, x, y, across, down }) => block.pick && Math.abs(offsetX - x) <= across && Math.abs(offsetY - y) <= down,
    )?.block.pick;
  }

  #arrange() {
    const { ctx, width, height } = this.#canvas;
    const sheet = this.#circuit;
    const unit = Math.min(width / sheet.width, height / sheet.height);
    const [wide, tall] = [width / sheet.width, height / sheet.height].map((each) => Math.min(each, mostStretch * unit));
    this.#toScreen = ([x, y]) => [width / 2 + (x - sheet.width / 2) * wide, height / 2 + (y - sheet.height / 2) * tall];
    this.#size = clamp((0.72 * unit * Math.min(scale.unit, 1.3)) / scale.font, 0.85 / scale.unit, 2);
    const line = this.#size * scale.font;
    this.#placed = sheet.blocks.map((block) => {
      const [x, y] = this.#toScreen([block.x, block.y]);
      const [across, down] = {
        operator: [0.8 * line, 0.8 * line],
        joint: [0.28 * line, 0.28 * line],
        tag: [typeset(ctx, tagText(block), this.#size).width / 2 + 0.25 * line, 0.62 * line],
      }[block.kind] ?? [((block.width ?? 3) * wide) / 2, (block.name ? 1.3 : 0.75) * line];
      // Type has a least size, so in a small panel a block may have to move in from the edge.
      return { block, x: clamp(x, across + 1, width - across - 1), y: clamp(y, down, height - down), across, down };
    });
  }

  #paint() {
    for (const wire of this.#circuit.wires) this.#paintWire(wire);
    for (const placed of this.#placed) this.#paintBlock(placed);
    return false;
  }

  /** @param {Wire} wire */
  #paintWire({ at, color: tint = "ink", strength }) {
    const { ctx } = this.#canvas;
    const points = chunk(at, 2).map(this.#toScreen);
    const [[x0, y0], [x1, y1]] = points.slice(-2);
    const length = Math.hypot(x1 - x0, y1 - y0) || 1;
    const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
    const width = (1 + 3.2 * clamp(strength, 0, 1)) * this.#size;
    // A wire may also come in at the side of a block's centre.
    const target = this.#placed.find(
      ({ block, x, y, across, down }) =>
        block.kind !== "tag" && block.kind !== "joint" && Math.abs(x1 - x) < across && Math.abs(y1 - y) < down,
    );
    const edge = target ? Math.min(target.across / Math.abs(dx), target.down / Math.abs(dy)) : 0;
    const head = target ? 4 * this.#size + 1.1 * width : 0;
    /** @param {number} back @param {number} [aside] */
    const short = (back, aside = 0) => [x1 - back * dx - aside * dy, y1 - back * dy + aside * dx];
    points[points.length - 1] = short(edge + head);

    ctx.setLineDash([]);
    ctx.lineCap = "butt";
    ctx.beginPath();
    points.forEach(([x, y], i) => {
      const next = points[i + 1];
      if (i > 0 && next) ctx.arcTo(x, y, next[0], next[1], 5 * this.#size);
      else ctx.lineTo(x, y);
    });
    // A gap at each side shows that crossing wires do not join.
    [ctx.strokeStyle, ctx.lineWidth] = [color("panel"), width + 4];
    ctx.stroke();
    ctx.strokeStyle = ctx.fillStyle = color(tint, 0.55 + 0.45 * clamp(strength, 0, 1));
    ctx.lineWidth = width;
    ctx.stroke();
    trace(ctx, [short(edge), short(edge + head, 0.62 * head), short(edge + head, -0.62 * head)]);
    ctx.fill();
  }

  /** @param {Placed} placed */
  #paintBlock({ block, x, y, across, down }) {
    const { ctx } = this.#canvas;
    const { kind, name, text = "", color: tint = "ink", level = 0 } = block;
    const size = this.#size;
    const outline = new Path2D();
    outline.roundRect(x - across, y - down, 2 * across, 2 * down, kind === "box" || kind === "terminal" ? 6 : down);
    ctx.fillStyle = color(kind === "joint" ? tint : "panel");
    ctx.fill(outline);
    if (kind === "joint") return;
    ctx.save();
    ctx.clip(outline);
    const filled = 2 * down * (kind === "terminal" ? 1 : clamp(level, 0, 1));
    ctx.fillStyle = color(tint, kind === "terminal" ? 0.09 : 0.22);
    ctx.fillRect(x - across, y + down - filled, 2 * across, filled);
    ctx.restore();
    if (kind !== "terminal") {
      ctx.setLineDash(block.dashed ? [5, 3] : []);
      ctx.strokeStyle = color(tint, kind === "tag" ? 0.35 : 1);
      ctx.lineWidth = (kind === "tag" ? 1 : 1.6) * scale.unit;
      ctx.stroke(outline);
    }
    const room = 2 * across - 4;
    if (kind === "tag") inscribe(ctx, tagText(block), [x, y], size, Infinity, tint);
    else if (!name) inscribe(ctx, text, [x, y], kind === "operator" ? 1.25 * size : size, room, tint);
    else {
      const offset = 0.58 * size * scale.font;
      inscribe(ctx, name, [x, y - offset], kind === "box" ? 0.9 * size : size, room, kind === "box" ? "ink" : tint);
      inscribe(ctx, text, [x, y + offset], size, room, kind === "box" ? "ink" : tint);
    }
  }
}

/** @param {Panel} panel @returns {View} */
export default function circuit(panel) {
  return new Diagram(panel).update;
}
