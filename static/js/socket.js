/** @typedef {[id: string, value: unknown]} Change */
/** @typedef {{open(): void, message(data: ArrayBuffer): void, close(code: number, reason: string): void}} Ends what a transport reports */
/** @typedef {{send(message: string): void, close(code?: number): void}} Link */

const text = new TextDecoder();

/** Reads a message, in the format of view/board.go. @param {ArrayBuffer} message @returns {Promise<Change[]>} */
function decode(message) {
  const headers = new DataView(message);
  const changes = [];
  for (let at = 0; at < message.byteLength; ) {
    const header = headers.getUint32(at);
    const record = new Uint8Array(message, at + 4, header >>> 1);
    at += 4 + record.length;
    changes.push(header & 1 ? inflate(record) : JSON.parse(text.decode(record)));
  }
  return Promise.all(changes);
}

/** @param {Uint8Array<ArrayBuffer>} record */
function inflate(record) {
  const stream = new DecompressionStream("deflate-raw");
  const writer = stream.writable.getWriter();
  void writer.write(record);
  void writer.close();
  return new Response(stream.readable).json();
}

/** The code of a connection that the page ends itself, to connect again at once. */
export const moving = 4000;
const abnormal = 1006;
/** A network that blocks websockets may just say nothing. These are the waits for it to open, and then to answer. */
const [openWait, answerWait] = [4000, 15000];

/** @param {URL} root @param {Ends} on @returns {Link} */
export function websocket(root, on) {
  const socket = new WebSocket(new URL("socket", root).href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  function close(code = abnormal, reason = "") {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    on.close(code, reason);
  }
  function expire() {
    if (socket.bufferedAmount > 0) timer = setTimeout(expire, answerWait);
    else close();
  }
  let timer = setTimeout(expire, openWait);
  socket.onopen = () => {
    clearTimeout(timer);
    timer = setTimeout(expire, answerWait);
    on.open();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    on.message(data);
  };
  socket.onclose = ({ code, reason }) => close(code, reason);
  return { close, send: (message) => void (socket.readyState === WebSocket.OPEN && socket.send(message)) };
}

/** A browser remembers that a module failed to load, so each new try has a new address. */
let failedLoads = 0;

/** @returns {Promise<typeof import("./fallback/poll.js") | undefined>} */
function loadFallback() {
  return import(`./fallback/poll.js${failedLoads ? `?try=${failedLoads}` : ""}`).catch(() => void failedLoads++);
}

/**
 * A static site puts its engine here, in place of a server, and sees each frame before the run does.
 * @type {{open?: (root: URL, on: Ends) => Link, see?: (changes: Change[]) => void}}
 */
export const local = {};

/**
 * Opens one connection: a websocket, or plain HTTP if that gets no answer. Its events arrive in order,
 * though decoding takes time. `open` comes a second time if a websocket opens and then carries nothing.
 * @param {{open(): void, frame(changes: Change[]): void, close(code: number, reason: string): void}} on
 * @returns {Link} which does nothing unless the connection is open
 */
export function connect(on) {
  const root = new URL(document.documentElement.dataset.root ?? "", location.href);
  let queue = Promise.resolve();
  /** @param {() => void | Promise<void>} task */
  const inTurn = (task) => {
    queue = queue.then(task).catch(reportError);
  };
  let answered = false;
  let open = false;
  /** @type {Ends} */
  const ends = {
    open() {
      open = true;
      on.open();
    },
    message(data) {
      answered = true;
      inTurn(async () => {
        const changes = await decode(data);
        local.see?.(changes);
        on.frame(changes);
      });
    },
    close(code, reason) {
      open = false;
      inTurn(() => on.close(code, reason));
    },
  };
  let link = (local.open ?? websocket)(root, {
    ...ends,
    async close(code, reason) {
      open = false;
      const fallback = !answered && code === abnormal && (await loadFallback());
      if (fallback) link = fallback.pollUntilUnblocked(root, ends);
      else ends.close(code, reason);
    },
  });
  return { send: (message) => void (open && link.send(message)), close: (code) => void (open && link.close(code)) };
}
