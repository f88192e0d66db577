/** @import { ClassPinned, Command, Pinned } from "./wire.js" */
import { connect, moving } from "./socket.js";

/** @typedef {Omit<Command, "op" | "seq">} Opening what the command "open" needs */
/**
 * @typedef {object} Events
 * @property {(changed: Set<string>) => void} frame the ids of the layers and pinned values that changed
 * @property {(command: Command) => void} command
 * @property {(state: "live" | "lost" | "failed", reason: string) => void} connection
 */
/**
 * A page's place in a class.
 * @typedef {object} Role
 * @property {(usual: string[]) => string[]} greet returns the messages that start a connection
 * @property {(command: Command) => boolean} [takes] a command, which is then not sent
 * @property {boolean} [following] the page shows another's run
 * @property {number} [framesPerAck]
 */

const internalError = 1011;

/** The page's copy of a run. It holds enough to start the run again on any server. */
export class Run {
  /** @type {Pinned & ClassPinned} */
  pinned = {};
  /** @type {Map<string, unknown>} */
  layers = new Map();
  /** @type {{[K in keyof Events]: Events[K][]}} */
  #listeners = { frame: [], command: [], connection: [] };
  /** @type {import("./socket.js").Link | undefined} */
  link;
  /** @type {Role | undefined} */
  role;
  /** Set once the run should not connect again. */
  ended = false;
  /** Sent again after a reconnection. @type {Command[]} */
  #unconfirmed = [];
  /** The newest step of a drag, while the one before is being answered. @type {Command | undefined} */
  #waiting;
  /** What the last connection showed, until the new one replaces it. @type {Set<string>} */
  #stale = new Set();
  /** The user's file that the run was made with. @type {{name: string, content: string} | undefined} */
  attachment;
  #seq = 0;
  #attempts = 0;
  #owed = 0;
  #hidden = false;
  #watched = true;

  /** @param {Opening} opening */
  constructor(opening) {
    /** Opens the step on show. */
    this.opening = opening;
  }

  /** @template {keyof Events} K @param {K} event @param {Events[K]} listener */
  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  /** Whether every command has been answered, and the panels show the result. */
  get settled() {
    return this.#unconfirmed.length === 0 && !this.#waiting && this.pinned.status?.target === undefined;
  }

  connect() {
    if (this.ended) return;
    this.link = connect({
      open: () => {
        this.#owed = 0;
        this.#stale = new Set([...this.layers.keys(), ...Object.keys(this.pinned)]);
        const file = this.attachment && this.pinned.setup?.file ? [{ op: "file", ...this.attachment }] : [];
        if (this.role?.following) [this.#unconfirmed, this.#waiting] = [[], undefined];
        const usual = [...file, { op: "open", ...this.opening }, ...this.#unconfirmed].map((c) => JSON.stringify(c));
        for (const message of this.role?.greet(usual) ?? usual) this.link?.send(message);
      },
      frame: (changes) => this.#receive(changes),
      close: (code, reason) => {
        if (code === moving) return this.connect();
        this.#attempts++;
        if (code === internalError) {
          // Doing the same again would fail again.
          this.#unconfirmed = [];
          this.opening.playing = false;
        } else {
          setTimeout(() => this.connect(), Math.min(2000, 100 * 2 ** this.#attempts) * (0.5 + Math.random() / 2));
        }
        for (const listener of this.#listeners.connection) listener(code === internalError ? "failed" : "lost", reason);
      },
    });
  }

  /** @param {Command} command */
  send(command) {
    if (this.role?.takes?.(command)) return;
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting && (waiting.op !== command.op || waiting.name !== command.name)) this.send(waiting);
    const numbered = { ...command, seq: ++this.#seq };
    this.#unconfirmed.push(numbered);
    this.#acknowledge();
    this.link?.send(JSON.stringify(numbered));
    for (const listener of this.#listeners.command) listener(numbered);
  }

  /** Sends one of a stream of commands, of which only the newest matters. @param {Command} command */
  stream(command) {
    if (this.#unconfirmed.length === 0) this.send(command);
    else this.#waiting = command;
  }

  /** @param {string} name @param {string} value @param {boolean} [hold] more of the same drag will follow */
  set(name, value, hold = false) {
    if (hold) this.stream({ op: "set", name, value, hold });
    else this.send({ op: "set", name, value });
  }

  /** The server waits for a page that nobody is watching. @param {boolean} watched */
  watch(watched) {
    this.#watched = watched;
    if ((watched || this.role) && !this.#hidden) this.#acknowledge();
  }

  /** A host may say that it has hidden the page in a way that the page cannot see. @param {boolean} hidden */
  hide(hidden) {
    this.#hidden = hidden;
    this.watch(this.#watched);
  }

  #acknowledge() {
    const frames = this.role?.framesPerAck ?? 1;
    for (; this.#owed >= frames; this.#owed -= frames) this.link?.send("ack");
  }

  /** @param {import("./socket.js").Change[]} changes */
  #receive(changes) {
    if (changes.some(([id]) => id === "setup")) {
      changes = [...[...this.#stale].map((id) => /** @type {[string, null]} */ ([id, null])), ...changes];
      this.#stale.clear();
    }
    for (const [id, value] of changes) {
      this.#stale.delete(id);
      if (!id.includes("/")) Object.assign(this.pinned, { [id]: value ?? undefined });
      else if (value === null) this.layers.delete(id);
      else this.layers.set(id, value);
    }
    if (this.#attempts > 0 || this.#seq === 0) {
      this.#attempts = 0;
      for (const listener of this.#listeners.connection) listener("live", "");
    }
    const { status, setup, snapshot } = this.pinned;
    if (status && setup && status.target === undefined && this.#stale.size === 0) {
      this.#unconfirmed = this.#unconfirmed.filter(({ seq = 0 }) => seq > status.seq);
      const query = [setup.query, setup.edits, `step=${status.step}`].filter(Boolean).join("&");
      this.opening = {
        lesson: this.opening.lesson,
        query,
        snapshot,
        horizon: status.horizon,
        playing: !!status.playing,
      };
    }
    // With no run yet there is no status, but a file that has been answered must not be sent again.
    const answered = Math.max(this.pinned.received?.seq ?? 0, this.pinned.problem?.seq ?? 0);
    if (!status) this.#unconfirmed = this.#unconfirmed.filter(({ seq = 0 }) => seq > answered);
    // A hidden tab gets no animation frames, so it stops acknowledging by itself.
    this.#owed++;
    requestAnimationFrame(() => this.watch(this.#watched));
    if (this.#waiting && this.#seq === status?.seq) this.send(this.#waiting);
    const changed = new Set(changes.map(([id]) => id));
    for (const listener of this.#listeners.frame) listener(changed);
  }
}
