/** @import { Run } from "../run.js" */
import { all, make, one, setText } from "../dom.js";
import { local } from "../socket.js";
import { Choices } from "./choices.js";
import { copy } from "./copy.js";

/** @typedef {{link: string, html: string, qr?: string, width: number, height: number}} Sharing as web/share.go makes it */

/** @type {Promise<() => void> | undefined} */
let starting;

/** Opens the dialog that makes a link, a QR code and an embed. @param {HTMLElement} stage @param {Run} run */
export async function openSharing(stage, run) {
  starting ??= start(stage, run);
  (await starting)();
}

/** @param {HTMLElement} stage @param {Run} run @returns {Promise<() => void>} what opens the dialog */
async function start(stage, run) {
  /** @type {HTMLDialogElement} */
  const dialog = one(stage, "[data-sharing]");
  await new Promise((done) => {
    document.head.append(make("link", { rel: "stylesheet", href: dialog.dataset.styles, onload: done, onerror: done }));
  });
  const choices = new Choices(dialog, stage, run);
  const preview = one(dialog, "[data-preview]");
  const qr = one(dialog, "[data-qr]");
  const alert = one(dialog, "[role=alert]");
  const results = all(dialog, "[data-result]").map(startResult);
  // The settings' switch for a file's rows is lent to the dialog while that is open.
  const rows = one(stage, "[data-share]");
  const rowsHome = rows.parentElement;
  /** The query on show, or on its way. @type {string | undefined} */
  let asked;
  /** @type {Sharing | undefined} */
  let shown;

  /** @param {string} route */
  const address = (route) =>
    `${document.documentElement.dataset.root}${route}/${stage.dataset.lesson}${local.open ? "/" : ""}?${asked}`;

  async function refresh() {
    if (!dialog.open || !run.settled || !run.pinned.setup) return;
    const { query, whole } = choices.address();
    if (query !== asked) {
      asked = query;
      // Until the answer comes there is nothing to copy, least of all a link that still holds a file.
      for (const fill of results) fill(undefined);
      qr.replaceChildren();
      const answer = local.open
        ? (await import("../site/share.js")).sharing(address("lessons"), address("embed"))
        : await fetchSharing(address("share"));
      if (query !== asked) return;
      shown = typeof answer === "string" ? undefined : answer;
      setText(alert, typeof answer === "string" ? answer : "");
      show();
    }
    setText(one(dialog, "[data-caveats]"), shown ? caveats(shown, whole, run).join(" ") : "");
  }

  function show() {
    for (const fill of results) fill(shown);
    qr.hidden = !shown?.qr;
    if (shown?.qr) qr.append(make("img", { src: shown.qr, alt: "QR code of the link" }));
    if (!shown) return preview.replaceChildren();
    // A new frame adds nothing to the history, and a sandboxed one has none of this browser's files, like a student's.
    const frame = make("iframe", { title: "Preview", width: String(shown.width), height: String(shown.height) });
    // A static host may lack the header that a sandboxed frame needs.
    if (!local.open) frame.sandbox.add("allow-scripts");
    frame.src = address("embed");
    preview.replaceChildren(frame);
    fitPreview();
  }

  function fitPreview() {
    const frame = preview.querySelector("iframe");
    if (!frame || !shown) return;
    frame.style.scale = String(Math.min(preview.clientWidth / shown.width, preview.clientHeight / shown.height));
  }

  new ResizeObserver(fitPreview).observe(preview);
  qr.addEventListener("click", () => {
    qr.ariaPressed = String(qr.ariaPressed !== "true");
  });
  dialog.addEventListener("change", refresh);
  dialog.addEventListener("close", () => {
    asked = undefined;
    qr.ariaPressed = "false";
    preview.replaceChildren();
    rowsHome?.append(rows);
  });
  run.on("frame", (changed) => {
    if (changed.has("problem") && run.pinned.problem) setText(alert, dialog.open ? run.pinned.problem.text : "");
    void refresh();
  });
  return () => {
    // "This step" must stand still.
    if (run.pinned.status?.playing) run.send({ op: "pause" });
    choices.reset();
    one(dialog, "[data-rows]").append(rows);
    dialog.showModal();
    void refresh();
  };
}

/** @param {string} address @returns {Promise<Sharing | string>} or what went wrong */
async function fetchSharing(address) {
  try {
    const response = await fetch(address);
    return await (response.ok ? response.json() : response.text());
  } catch {
    return "The server did not answer. Close this and try again.";
  }
}

/** Works a box and its button. @param {HTMLElement} result @returns {(sharing?: Sharing) => void} fills the box */
function startResult(result) {
  /** @type {HTMLInputElement} */
  const box = one(result, "input");
  /** @type {HTMLButtonElement} */
  const button = one(result, "button");
  box.addEventListener("focus", () => box.select());
  button.addEventListener("click", async () => setText(button, (await copy(box)) ? "Copied" : "Press Ctrl+C"));
  return (sharing) => {
    box.value = sharing?.[/** @type {"link" | "html"} */ (result.dataset.result)] ?? "";
    button.disabled = !sharing;
    setText(button, "Copy");
  };
}

/** Returns what would surprise the people who get the link. @param {Sharing} sharing @param {boolean} whole @param {Run} run */
function caveats({ link, qr }, whole, { pinned: { setup } }) {
  const { hostname, protocol } = new URL(link);
  const loopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  const own = setup?.file && !setup.supplied;
  return [
    loopback && "This address works only on this computer.",
    !loopback && protocol === "http:" && "A site that uses HTTPS will not show an embed from this plain HTTP address.",
    !whole && "This run is too long for a link, which opens at the start: save the run to share all of it.",
    own && !setup?.shared && "Your file is not in the link, so whoever opens it is asked for the file.",
    setup?.shared && "Whoever has the link, or the page that embeds it, can read your file's rows.",
    !qr && (local.open ? "A static site makes no QR code." : "The link is too long for a QR code."),
  ].filter(Boolean);
}
