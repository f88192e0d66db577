/** @import { Notify } from "../notices.js" */
/** @import { Opening, Run } from "../run.js" */
/** @import { Attachment } from "./store.js" */
import { one } from "../dom.js";
import { TableDialog } from "./dialog.js";
import { attachmentOf, find, keep } from "./store.js";

/**
 * Takes the user's files, and keeps the one that the run needs: the server forgets it with the connection.
 * @param {HTMLElement} stage @param {Run} run @param {Notify} notify
 */
export function startAttachments(stage, run, notify) {
  /** @type {HTMLInputElement} */
  const picker = one(stage, "[data-table-file]");
  /** @type {HTMLInputElement} */
  const share = one(stage, "[data-share] input");
  const element = stage.querySelector("dialog[data-table]");
  const dialog = element instanceof HTMLDialogElement ? new TableDialog(element, run, () => picker.click()) : undefined;
  /** The file that was last sent, until the server gives its hash. @type {Attachment | undefined} */
  let sent;
  let sought = "";

  /** @param {string} name @param {Blob} blob */
  async function take(name, blob) {
    const wanted = run.pinned.need;
    const most = Number(picker.dataset.most);
    if (!wanted) dialog?.open(`Reading ${name}…`);
    if (blob.size > most) {
      const problem = `The file is larger than the limit of ${most / 2 ** 20} MB.`;
      return wanted ? notify(problem) : dialog?.refuse(problem);
    }
    run.send({ op: "file", ...(await attachmentOf(name, blob)) });
  }

  function ask() {
    const text = "This run uses a file that is not in its link, and that this browser does not have.";
    const problem = run.pinned.problem && sent ? `${run.pinned.problem.text}. ` : "";
    notify(problem + text, "Choose the file", () => picker.click());
  }

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await take(file.name, file);
    picker.value = "";
  });
  share.addEventListener("change", () => run.send({ op: "share", value: share.checked ? "on" : "off" }));
  run.on("command", ({ op, name = "", content = "", value = "" }) => {
    if (op === "file") sent = { name, content };
    if (op === "load") sent = attachedTo(value);
  });

  /** @param {Set<string>} changed */
  async function follow(changed) {
    const { received, need, setup, problem } = run.pinned;
    if (changed.has("received") && received?.hash && sent && received.seq > 0) {
      void keep(received.hash, sent);
      dialog?.received(sent);
    }
    one(stage, "[data-share]").hidden = !setup?.file || !!setup.supplied;
    if (run.settled) share.checked = !!setup?.shared;
    if (need && need !== sought) {
      sought = need;
      const file = await find(need);
      if (file) run.send({ op: "file", ...file });
      else ask();
    } else if (need && changed.has("problem") && problem) ask();
    if (!need) sought = "";
    if (changed.has("setup") && setup?.file) run.attachment = await find(setup.file);
  }
  run.on("frame", follow);
  void follow(new Set(["setup"]));
  offerWayBack(run, notify);
  if (!dialog) return;

  stage.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("[name=data][value=file]")) dialog.show();
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void take(file.name, file);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches("input[type=text], textarea"))) return;
    // A spreadsheet also offers a picture of its cells, so text comes first.
    const [text, file] = [clipboardData.getData("text/plain"), clipboardData.files[0]];
    if (/[\r\n]/.test(text.trim())) void take("the pasted table", new Blob([`\ufeff${text}`]));
    else if (file) void take(file.name, file);
  });
}

/**
 * A part of the guide, and its question, open their own run. Says so when that replaces a run on the user's table.
 * @param {Run} run @param {Notify} notify
 */
function offerWayBack(run, notify) {
  /** The run on the table, for as long as the user only moves about the guide. @type {{hash: string, opening: Opening} | undefined} */
  let left;
  let due = false;
  run.on("command", ({ op }) => {
    const { file: hash, supplied } = run.pinned.setup ?? {};
    due = op === "part" || op === "predict";
    if (!due) left = undefined;
    else if (hash && !supplied) left = { hash, opening: run.opening };
  });
  run.on("frame", () => {
    if (!due || !left || !run.settled || run.pinned.setup?.file === left.hash) return;
    due = false;
    const { opening } = left;
    notify("The guide has opened its own data in place of your table.", "Back to my table", () =>
      run.send({ op: "open", ...opening, playing: false }),
    );
  });
}

/** Returns the user's file that a run file holds, if any. @param {string} text @returns {Attachment | undefined} */
function attachedTo(text) {
  try {
    return JSON.parse(text).attached;
  } catch {
    return undefined; // the server says what is wrong
  }
}
