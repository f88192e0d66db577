/** @import { Notify } from "../notices.js" */
/** @import { Role, Run } from "../run.js" */
/** @import { Task, Desk, News, Totals } from "../wire.js" */
import { download, make, one, setText } from "../dom.js";
import { typesetAll } from "../tex.js";
import { button, prose } from "./card.js";
import { clickerChoice, startClicker } from "./clicker.js";
import { InvitationDialog } from "./invitation.js";
import { message, reconnect, restore, store, watchConnection } from "./link.js";
import { sendPointer } from "./pointer.js";
import { Results } from "./results.js";

/**
 * A class, as its teacher's tab keeps it. The secret is only ever sent in a greeting.
 * @typedef {object} Held
 * @property {string} secret
 * @property {string} id
 * @property {string} code
 * @property {Task} [task]
 * @property {string} [file] the hash of the file that students may see
 * @property {Record<number, Totals>} [byRound]
 */

/** @type {Presenter | undefined} */
let presenter;
let starting = false;
/** @type {Promise<Results> | undefined} */
let prepared;

/** Does what a page needs only once, however many classes it presents. @param {HTMLElement} stage @param {Run} run */
async function prepare(stage, run) {
  await new Promise((done) => {
    const href = new URL("../../css/presenter.css", import.meta.url).href;
    document.head.append(make("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
  watchConnection(run);
  sendPointer(stage, run);
  startClicker(stage, run);
  run.on("frame", (changed) => presenter?.hear(changed));
  run.on("connection", (state) => state === "lost" && presenter?.lost());
  return new Results(stage, (op) => run.send({ op }));
}

/** Takes up the class that this tab was presenting, and connects. @param {HTMLElement} stage @param {Run} run @param {Notify} notify */
export async function resume(stage, run, notify) {
  /** @type {Held | undefined} */
  const held = restore("class");
  prepared ??= prepare(stage, run);
  if (held) presenter = new Presenter(held, stage, run, notify, await prepared);
  run.connect();
}

/** Starts a class, and shows how to join it. @param {HTMLElement} stage @param {Run} run @param {Notify} notify */
export async function present(stage, run, notify) {
  if (starting || presenter) return;
  starting = true;
  prepared ??= prepare(stage, run);
  try {
    const response = await fetch(`${document.documentElement.dataset.root}class`, { method: "POST" });
    presenter = new Presenter(await response.json(), stage, run, notify, await prepared);
    presenter.inviteWhenLive();
    reconnect(run);
  } catch {
    notify("The server did not answer, so the class has not started. Try again.");
  }
  starting = false;
}

/** @implements {Role} */
class Presenter {
  #held;
  #stage;
  #run;
  #notify;
  #results;
  #dialog;
  #inviting = false;
  /** Whether the dialog's address is from the server that is there now. */
  #current = false;
  #address = make("span", { className: "where" });
  #here = make("span", { className: "here" });
  #menu = make("div", { className: "menu offers", popover: "auto" });
  #ask = make("button", { type: "button", popoverTargetElement: this.#menu }, "Ask");
  #release = button("Release", () => this.#run.send({ op: "release" }));
  #recall = button("Call back", () => this.#run.send({ op: "recall" }));
  #consent = make("div", { className: "notice calm", hidden: true });
  #totals = this.#downloadButton();
  #tools;

  /** @param {Held} held @param {HTMLElement} stage @param {Run} run @param {Notify} notify @param {Results} results */
  constructor(held, stage, run, notify, results) {
    this.#held = held;
    this.#stage = stage;
    this.#run = run;
    this.#notify = notify;
    this.#results = results;
    const end = button("End the class", () => run.send({ op: "end" }));
    this.#dialog = new InvitationDialog(held.code, [clickerChoice(), this.#totals, end]);
    const invite = button("", () => void this.#invite(), "join");
    invite.title = "Show how to join, or end the class";
    invite.ariaHasPopup = "dialog";
    invite.append(this.#address, make("strong", {}, held.code), this.#here);
    this.#ask.title = "Ask the class to predict";
    this.#release.title = "Let everyone try it on their own copy";
    this.#tools = make("div", { className: "class-tools" }, invite, this.#ask, this.#menu, this.#release, this.#recall);
    one(document, "[data-present]").before(this.#tools);
    one(stage, ".notices").append(this.#consent);
    this.#take(this);
  }

  /** @param {this | undefined} role */
  #take(role) {
    this.#run.role = role;
    store("class", role && this.#held);
    document.body.classList.toggle("presenting", !!role);
    // A full server turns away newcomers, and this tells it that the next lesson's page is not one.
    // It is never cleared: another tab may be presenting, and a class that has ended gives no right.
    // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API
    if (role) document.cookie = `hyperplane-class=${this.#held.id}; SameSite=Strict`;
  }

  /** @param {string[]} usual */
  greet(usual) {
    const { secret, task, file } = this.#held;
    const { lesson } = this.#stage.dataset;
    return [message({ op: "present", secret, term: Date.now(), lesson, task, file }), ...usual];
  }

  /** Nobody is shown a code until it works. */
  inviteWhenLive() {
    this.#inviting = true;
  }

  lost() {
    this.#current = false;
  }

  async #invite() {
    await this.#locate();
    if (presenter === this && !this.#dialog.element.open) this.#dialog.element.showModal();
  }

  async #locate() {
    this.#current = true;
    await this.#dialog.refresh();
    setText(this.#address, this.#dialog.address);
  }

  /** @param {Set<string>} changed */
  hear(changed) {
    const { news, desk, offers = [], setup } = this.#run.pinned;
    if (changed.has("news") && news?.ended) return this.#finish(news.refusal);
    if (changed.has("desk") && desk?.replaced) return this.#giveWay();
    if (!news?.lesson || !desk) return;
    if (this.#inviting) void this.#invite();
    else if (!this.#current) void this.#locate();
    this.#inviting = false;
    if (changed.has("offers") || changed.has("setup")) this.#listOffers(offers, setup?.part);
    if (changed.has("news") || changed.has("desk") || changed.has("setup")) this.#show(news, desk);
  }

  /** @param {News} news @param {Desk} desk */
  #show(news, desk) {
    const { phase, round } = news.task;
    const byRound = this.#held.byRound ?? {};
    // What was on show at the reveal stands, even if a server that restarts then hears more or fewer answers.
    if (desk.totals && !byRound[round]?.summary && (desk.totals.answered > 0 || !byRound[round]))
      byRound[round] = desk.totals;
    Object.assign(this.#held, { task: news.task, file: desk.file, byRound });
    store("class", this.#held);
    setText(
      this.#here,
      `${desk.here} here${desk.branched > 0 && phase !== "released" ? `, ${desk.branched} on their own` : ""}`,
    );
    setText(this.#dialog.here, `${desk.here} ${desk.here === 1 ? "student" : "students"} here`);
    this.#release.hidden = phase === "released";
    this.#recall.hidden = phase !== "released" && desk.branched === 0;
    this.#release.disabled = phase === "asking" || !!news.withheld;
    this.#ask.disabled = phase === "asking" || !this.#run.pinned.offers;
    this.#totals.hidden = this.#answered.length === 0;
    this.#results.show(news, desk, byRound[round], () => this.#downloadButton("Totals (CSV)"));
    this.#askConsent(news.withheld ? this.#run.pinned.setup : undefined);
  }

  /** @param {import("../wire.js").Setup | undefined} setup of a run whose file the class may not see */
  #askConsent(setup) {
    const { file = "", fileName } = setup ?? {};
    if (this.#consent.dataset.file === file) return;
    this.#consent.dataset.file = file;
    const text = `This run uses your file “${fileName}”. If you show it, students will see its rows, and can save them.`;
    for (const place of [this.#consent, this.#dialog.notice]) {
      const show = button("Show it to the class", () => this.#run.send({ op: "show", value: file }));
      place.hidden = !file;
      place.replaceChildren(...(file ? [make("p", { role: "alert" }, text), show] : []));
    }
  }

  /** @param {import("../wire.js").Offer[]} offers @param {number | undefined} shown the part */
  #listOffers(offers, shown) {
    const key = JSON.stringify([offers.map(({ value }) => value), shown]);
    if (this.#menu.dataset.listed === key) return;
    this.#menu.dataset.listed = key;
    const kinds = /** @type {Record<string, string>} */ ({
      choice: "a choice",
      number: "a number",
      boundary: "a line to draw",
    });
    const ordered = [...offers.filter(({ part }) => part === shown), ...offers.filter(({ part }) => part !== shown)];
    this.#menu.replaceChildren(
      ...ordered.map(({ value, part, question }) => {
        const item = button("", () => {
          this.#menu.hidePopover();
          this.#run.send({ op: "ask", value });
        });
        item.append(make("small", {}, `Part ${part} · ${kinds[question.kind]}`), prose("span", question.html));
        return item;
      }),
    );
    void typesetAll(this.#menu);
  }

  get #answered() {
    return Object.values(this.#held.byRound ?? {}).filter(({ answered }) => answered > 0);
  }

  #downloadButton(label = "Download totals (CSV)") {
    return button(label, () => this.#download());
  }

  #download() {
    const sheets = (this.#answered.length > 0 ? this.#answered : Object.values(this.#held.byRound ?? {})).map(
      ({ csv }) => csv,
    );
    const rows = sheets.map((csv, i) => (i === 0 ? csv : csv.slice(csv.indexOf("\n") + 1)));
    download(`class-${this.#held.code}.csv`, new Blob(rows));
  }

  /** The other tab may be a duplicate that is closed again, and this one then has the only secret. */
  #giveWay() {
    this.#finish();
    this.#notify("Another tab has taken the class over.", "Take it back", () => {
      this.#notify("");
      // The task may be long over.
      presenter ??= new Presenter(
        { ...this.#held, task: undefined },
        this.#stage,
        this.#run,
        this.#notify,
        this.#results,
      );
      reconnect(this.#run);
    });
  }

  /** @param {string} [why] unless the teacher asked */
  #finish(why) {
    presenter = undefined;
    this.#take(undefined);
    for (const element of [this.#tools, this.#consent, this.#dialog.element]) element.remove();
    this.#results.hide();
    one(document, "[data-present]").focus();
    reconnect(this.#run);
    const text = why ? `You are no longer presenting: ${why}.` : "The class has ended.";
    if (this.#answered.length > 0) this.#notify(text, "Download totals (CSV)", () => this.#download());
    else this.#notify(text);
  }
}
