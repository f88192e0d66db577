/** @import { Run } from "./run.js" */
/** @import { Caption, Sound } from "./wire.js" */
import { all, one, setText } from "./dom.js";
import { Legend } from "./legend.js";
import { Listen } from "./sound.js";
import { firstPicture } from "./views/canvas.js";

/**
 * What a view is given.
 * @typedef {object} Panel
 * @property {HTMLElement} figure
 * @property {HTMLElement} picture
 * @property {Legend} legend
 * @property {Run} run
 */
/**
 * A view draws the layers of one panel. fresh names those that have just changed.
 * @typedef {(layers: any, fresh: Set<string>, glide: number) => void} View
 */

/** In play, descriptions and tables are rewritten this many milliseconds apart. */
const readingPause = 1000;

/** Gives each panel its view, and its layers as they arrive. @param {HTMLElement} stage @param {Run} run */
export function startPanels(stage, run) {
  const panels = all(stage, "[data-panel]").map((figure) => startPanel(figure, run));
  let arrived = 0;
  run.on("frame", async (changed) => {
    const { status } = run.pinned;
    const frame = ++arrived;
    const drawn = panels.map((update) => update(changed));
    if (drawn.some(Boolean)) await Promise.all(drawn);
    if (status && status.target === undefined && frame === arrived) stage.dataset.step = String(status.step);
  });
  new IntersectionObserver((entries) => run.watch(entries.at(-1)?.isIntersecting ?? true)).observe(stage);
  for (const region of all(stage, "[data-narration]")) {
    void firstPicture.then(async () => (await import("./access/narrator.js")).startNarrator(region, run));
  }
}

/** @param {HTMLElement} figure @param {Run} run */
function startPanel(figure, run) {
  const prefix = `${figure.dataset.panel}/`;
  const title = one(figure, ".title");
  const usualTitle = title.textContent;
  const note = one(figure, ".note");
  const warning = one(figure, ".warning");
  const panel = { figure, picture: one(figure, ".picture"), legend: new Legend(one(figure, ".legend")), run };
  /** @type {View | undefined} */
  let view;
  /** @type {Promise<void> | undefined} */
  let loading;
  /** @type {Listen | undefined} */
  let listen;
  /** @type {Record<string, unknown> & {caption?: Caption, sound?: Sound}} */
  const layers = {};
  /** @type {typeof import("./access/tables.js").gistOf | undefined} */
  let gistOf;
  /** @type {import("./access/numbers.js").Numbers | undefined} */
  let numbers;
  let [unread, readAt] = [false, 0];

  /** Brings the description and the table up to date. */
  function read() {
    const playing = run.pinned.status?.playing;
    if (!unread || !view || figure.hidden || (playing && readAt > 0 && performance.now() < readAt + readingPause))
      return;
    numbers?.update();
    // A screen reader would say each new name of what has the focus.
    const [picture] = all(figure, "[role=img], .picture[role]");
    [unread, readAt] = [!!playing && picture.matches(":focus"), performance.now()];
    const own = layers.caption?.alt ?? (title.textContent || "Formulas");
    if (!unread) picture.ariaLabel = [own, ...(gistOf?.(figure, layers) ?? [])].join(" ");
  }
  void firstPicture.then(async () => {
    [gistOf, unread] = [(await import("./access/tables.js")).gistOf, true];
    read();
  });
  for (const button of all(figure, ".to-numbers")) {
    button.onclick = async () => {
      const { Numbers } = await import("./access/numbers.js");
      numbers ??= new Numbers(figure, layers);
      const shown = button.ariaPressed !== "true";
      button.ariaPressed = String(shown);
      numbers.show(shown);
    };
  }

  /** @param {Set<string>} changed @returns {Promise<void> | undefined} while the view is still loading */
  return (changed) => {
    const fresh = new Set([...changed].filter((id) => id.startsWith(prefix)).map((id) => id.slice(prefix.length)));
    for (const name of fresh) layers[name] = run.layers.get(prefix + name);
    if (fresh.size > 0) figure.hidden = Object.values(layers).every((layer) => layer === undefined);
    if (layers.sound) listen ??= new Listen(figure);
    listen?.follow(layers.sound);
    if (figure.hidden) return undefined;
    if (fresh.has("caption")) {
      const { caption = {} } = layers;
      setText(title, caption.title ?? usualTitle);
      setText(note, caption.note ?? "");
      note.hidden = !caption.note;
      // In play a warning that has passed keeps its room, so that the picture does not jump to and fro.
      if (caption.warning || !run.pinned.status?.playing) setText(warning, caption.warning ?? "");
      warning.style.visibility = caption.warning ? "" : "hidden";
      panel.legend.setKeys(caption.keys ?? []);
      for (const button of all(figure, ".to-numbers")) button.ariaLabel = `Numbers: ${title.textContent}`;
    }
    unread ||= fresh.size > 0;
    read();
    if (view) {
      if (fresh.size > 0) view(layers, fresh, run.pinned.status?.glide ?? 0);
      return undefined;
    }
    // Each kind of view is the default export of the module with its name.
    loading ??= import(`./views/${figure.dataset.kind}.js`).then((module) => {
      view = module.default(panel);
      if (!figure.hidden) view?.(layers, new Set(Object.keys(layers)), 0);
      read();
    });
    return loading;
  };
}
