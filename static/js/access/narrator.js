/** @import { Run } from "../run.js" */
/** @import { Caption, Readout } from "../wire.js" */
import { all, make } from "../dom.js";
import { typesetter } from "../tex.js";

/** Changes that come closer than this many milliseconds are one burst, such as a drag or a held key. */
const burst = 600;
/** In play, each announcement is given time to be heard, at 150 words a minute. */
const [leastRest, restPerWord] = [4000, 400];

/** @type {Record<string, (parts: string[]) => string>} */
const readings = {
  mfrac: ([above, below]) => `${above} over ${below}`,
  msup: ([base, power]) => (/^[′(⊤]/.test(power) ? `${base} ${power}` : `${base} to the power ${power}`),
  msqrt: (parts) => `the root of ${parts.join(" ")}`,
};

/** Puts MathML into words, since a live region is read as plain text, in which ½ would be 12. @param {Element} element @returns {string} */
function spoken(element) {
  // Normalising turns mathematical letters, which some voices skip, into ordinary ones.
  if (element.children.length === 0) return element.textContent.normalize("NFKC");
  const parts = [...element.children].map(spoken);
  return readings[element.localName]?.(parts) ?? parts.join(" ");
}

/**
 * Tells a screen reader what has changed: at once after a step or an edit, at each end of a burst, and seldom in play.
 * @param {HTMLElement} region @param {Run} run
 */
export async function startNarrator(region, run) {
  const typeset = await typesetter();

  /** @param {string} piece @param {number} i text and TeX come by turns */
  function read(piece, i) {
    if (i % 2 === 0) return piece;
    const holder = make("span");
    typeset(holder, piece);
    return spoken(holder);
  }

  /** Returns all that could be said now. */
  function script() {
    const values = [...run.layers];
    /** @param {string} name */
    const layers = (name) => values.filter(([id]) => id.endsWith(name)).map(([, layer]) => layer);
    const captions = /** @type {Caption[]} */ (layers("/caption"));
    return {
      label: [run.pinned.status?.label ?? ""],
      warnings: captions.map(({ warning = "" }) => warning),
      sentences: /** @type {Readout[]} */ (layers("/readout")).map(({ sentence = [] }) => sentence.join("\0")),
      pictures: captions.map(({ alt = "" }) => alt),
      details: all(region.parentElement ?? region, ".picture [role=img]").map(({ ariaLabel }) => ariaLabel ?? ""),
    };
  }

  let said = script();
  let wasPlaying = false;
  let resting = 0;

  function speak() {
    resting = 0;
    const playing = !!run.pinned.status?.playing;
    if (!playing && !run.settled) return; // the frame that settles it will come
    const now = script();
    /** @param {keyof typeof now} kind */
    const news = (kind) => now[kind].filter((text) => text && !said[kind].includes(text));
    const sentences = news("sentences").map((sentence) => sentence.split("\0").map(read).join(""));
    const text = [
      ...(playing === wasPlaying ? [] : [playing ? "Playing." : "Paused."]),
      ...news("label").map((label) => `${label}.`),
      ...news("warnings"),
      ...(sentences.length > 0 ? sentences : [...news("pictures"), ...news("details")].slice(0, 1)),
    ]
      .join(" ")
      .replace(/\s+/g, " ");
    [said, wasPlaying] = [now, playing];
    if (!text) return;
    region.textContent = text;
    resting = setTimeout(speak, playing ? Math.max(leastRest, restPerWord * text.split(" ").length) : burst);
  }

  run.on("frame", () => {
    const playing = !!run.pinned.status?.playing;
    if (resting && playing && wasPlaying) return;
    clearTimeout(resting);
    if (resting && playing === wasPlaying) resting = setTimeout(speak, burst);
    else speak();
  });
  region.toggleAttribute("data-ready", true);
}
