/** @import { Notify } from "../notices.js" */
/** @import { Opening, Role, Run } from "../run.js" */
/** @import { Command, News, Work } from "../wire.js" */
import { addressOf } from "../address.js";
import { all, one, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { typesetAll } from "../tex.js";
import { Answering } from "./answering.js";
import { prose } from "./card.js";
import { message, reconnect, restore, store, watchConnection } from "./link.js";
import { showPointer } from "./pointer.js";

/**
 * What a student's tab keeps through a reload.
 * @typedef {object} Seat
 * @property {number} [round] that it has acted on
 * @property {boolean} [branched]
 * @property {Opening} [copy] the student's own run, kept after rejoining too
 * @property {string} [file] the hash of the file that the copy needs
 * @property {Work} [work]
 */

/** @param {import("../storage.js").Store} where */
function nameIn(where) {
  const digits = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => (byte % 16).toString(16));
  const name = recall("student", where) ?? digits().join("");
  remember("student", name, where);
  return name;
}

/** Makes the page a student's. @param {HTMLElement} stage @param {Run} run @param {Notify} notify */
export function attend(stage, run, notify) {
  run.role = new Student(stage, run, notify);
  run.connect();
  watchConnection(run);
  showPointer(stage, run);
}

/** @implements {Role} */
class Student {
  #id = one(document, "[data-class]").dataset.class ?? "";
  #names = { tab: nameIn("sessionStorage"), student: nameIn("localStorage") };
  /** @type {Seat} */
  #seat = restore(`seat.${this.#id}`) ?? {};
  #bar = one(document, "[data-class-bar]");
  /** The last that was heard, since a new connection starts with none. @type {News | undefined} */
  #news;
  /** What the next branch opens, until it has: a run, or else the teacher's step. @type {Opening | "fresh" | undefined} */
  #starting;
  /** Whether the present connection is a branch's. */
  #connectedAsBranch = false;
  #lesson;
  #run;
  #notify;
  #answering;

  /** @param {HTMLElement} stage @param {Run} run @param {Notify} notify */
  constructor(stage, run, notify) {
    this.#lesson = stage.dataset.lesson ?? "";
    this.#run = run;
    this.#notify = notify;
    this.#answering = new Answering(stage, (answer) => this.#answer(answer));
    run.opening = { lesson: this.#lesson, query: "" };
    this.#seat.branched &&= this.#seat.copy?.lesson === this.#lesson;
    if (this.#seat.branched) this.#starting = this.#seat.copy;
    one(this.#bar, "[data-branch]").onclick = () => this.#branch("fresh");
    one(this.#bar, "[data-resume]").onclick = () => this.#branch(this.#seat.copy);
    one(this.#bar, "[data-rejoin]").onclick = () => this.#rejoin();
    run.on("frame", (changed) => this.#hear(changed));
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save()); // a phone may drop a hidden page unwarned
    this.#show();
  }

  get following() {
    return !this.#seat.branched;
  }

  /** classroom/wire.go has the same number. */
  get framesPerAck() {
    return this.following ? 4 : 1;
  }

  /** @param {string[]} usual */
  greet(usual) {
    const { file, work, round } = this.#seat;
    const greeting = { class: this.#id, lesson: this.#lesson, work, ...this.#names };
    this.#connectedAsBranch = !this.following;
    if (this.following) return [message({ op: "follow", ...greeting })];
    const starting = this.#starting;
    const own = typeof starting === "object" ? [JSON.stringify({ op: "open", ...starting, playing: false })] : usual;
    return [message({ op: "branch", ...greeting, file, round, fresh: starting === "fresh" }), ...own];
  }

  /** @param {Command} command */
  takes(command) {
    if (!this.following) return false;
    if (!this.#answering.takes(command) && this.#mayBranch)
      this.#notify("You are following the teacher.", "Try it yourself", () => this.#branch("fresh"));
    return true;
  }

  get #mayBranch() {
    const news = this.#news;
    return !!news?.lesson && !news.ended && !news.withheld && news.task.phase !== "asking";
  }

  /** @param {Opening | "fresh" | undefined} from */
  #branch(from) {
    if (from === "fresh") this.#seat.file = this.#run.pinned.setup?.file;
    [this.#seat.branched, this.#starting, this.#connectedAsBranch] = [true, from, false];
    this.#switch();
  }

  #rejoin() {
    if (this.following) return;
    this.#seat.branched = false;
    this.#switch();
  }

  #switch() {
    const focused = this.#bar.contains(document.activeElement);
    this.#notify("");
    this.#save();
    if (!this.#movedOn()) reconnect(this.#run);
    this.#show();
    if (focused) all(this.#bar, ".primary:not([hidden])")[0]?.focus();
  }

  /** Loads the teacher's lesson or the copy's, if the page should show it and does not. */
  #movedOn() {
    const from = this.following ? this.#news : this.#starting;
    const lesson = typeof from === "object" && from.lesson;
    // A page that has stopped with its class can open a copy only by loading again.
    if (!lesson || (lesson === this.#lesson && !this.#run.ended)) return false;
    this.#stop();
    location.replace(`?${new URLSearchParams({ class: this.#id, lesson })}`);
    return true;
  }

  #stop() {
    this.#run.ended = true;
    reconnect(this.#run);
  }

  #save() {
    store(`seat.${this.#id}`, this.#seat);
  }

  /** @param {number[]} answer */
  #answer(answer) {
    // The clock orders the answers of two tabs in one browser.
    this.#seat.work = { round: this.#news?.task.round ?? 0, answer, count: Date.now() };
    this.#save();
    this.#run.link?.send(message({ op: "answer", work: this.#seat.work }));
    this.#show();
  }

  /** @param {Set<string>} changed */
  #hear(changed) {
    const { pinned, opening } = this.#run;
    const seat = this.#seat;
    if (seat.branched && this.#connectedAsBranch && (!this.#starting || (changed.has("setup") && pinned.setup)))
      [seat.copy, seat.file, this.#starting] = [opening, pinned.setup?.file, undefined];
    if (changed.has("work") && pinned.work?.met) seat.work = pinned.work;
    if (changed.has("news") && pinned.news && !this.#run.ended) this.#obey(pinned.news);
    if (changed.has("news") || changed.has("work")) this.#show();
    const position = this.following && pinned.setup ? [`Part ${pinned.setup.part}`, pinned.status?.label] : [];
    setText(one(this.#bar, "[data-class-position]"), position.filter(Boolean).join(" · "));
  }

  /** @param {News} news */
  #obey(news) {
    // A server that has just started knows nothing until the teacher is back.
    this.#news = news.lesson || !this.#news ? news : { ...this.#news, away: news.away, ended: news.ended };
    const { phase, round, lesson, part } = news.task;
    const seat = this.#seat;
    if (news.ended) {
      this.#notify("");
      if (this.following) this.#stop();
      else this.#run.role = undefined;
      return;
    }
    if (!news.lesson) return;
    if (phase === "asking" || round !== (seat.round ?? round) || (seat.round === undefined && phase === "released")) {
      const { branched, copy, file } = seat;
      this.#rejoin();
      if (this.#run.ended || this.#movedOn()) return;
      seat.round = round;
      // A goal starts where its part does, whatever the teacher has shown since.
      if (phase === "released") this.#branch(news.goalHTML ? { lesson, query: `part=${part}` } : "fresh");
      if (phase === "released" && branched && copy) {
        this.#notify("Everyone has a new copy.", "Go back to mine", () => {
          Object.assign(seat, { copy, file });
          this.#branch(copy);
        });
      }
    }
    seat.round = round;
    this.#save();
    this.#movedOn();
  }

  #show() {
    const [news, { work, copy }, { following }] = [this.#news, this.#seat, this];
    const mine = work?.round === news?.task.round ? work : undefined;
    document.body.classList.toggle("following", following);
    document.body.classList.toggle("blank", following && (!this.#run.pinned.setup || !!news?.withheld));
    this.#answering.show(
      following && !news?.ended ? news : undefined,
      mine?.answer,
      this.#run.pinned.work?.count === mine?.count,
    );
    setText(one(this.#bar, "[role=status]"), statusOf(news, following, !!mine?.met));
    one(this.#bar, "[data-branch]").hidden = !following || !this.#mayBranch;
    one(this.#bar, "[data-resume]").hidden = !following || !copy || !(this.#mayBranch || news?.ended);
    this.#showGoal((!following && !news?.ended && news?.goalHTML) || "");
    one(this.#bar, "[data-rejoin]").hidden = following || !!news?.ended;
    /** @type {HTMLAnchorElement} */
    const onward = one(this.#bar, "[data-carry-on]");
    onward.hidden = !news?.ended;
    onward.onclick = () => {
      // The teacher's theme was chosen for a projector.
      onward.search = addressOf(this.#run).query.replace(/(^|&)theme=\w+/, "");
    };
  }

  /** For a window so short that the guide is out of sight. @param {string} html */
  #showGoal(html) {
    const goal = one(this.#bar, "[data-class-goal]");
    if (goal.dataset.classGoal === html) return;
    goal.dataset.classGoal = html;
    goal.replaceChildren(...prose("div", html).childNodes);
    void typesetAll(goal);
  }
}

/** @param {News | undefined} news @param {boolean} following @param {boolean} met */
function statusOf(news, following, met) {
  if (news?.ended) return "The class has ended.";
  if (!following && news?.goalHTML) return met ? "✓ You have met the goal." : "Your turn: try the goal.";
  if (!following) return "Your own copy";
  if (news?.away) return "Waiting for the teacher…";
  if (news?.withheld) return "The teacher is getting something ready.";
  return news?.lesson ? "Following" : "Joining…";
}
