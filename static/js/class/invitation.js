import { make, setText } from "../dom.js";
import { button } from "./card.js";

/** @typedef {{link: string, qr?: string, obstacle?: "loopback" | "offline" | "forwarded"}} Invitation as web/invitation.go makes it */

const code = (/** @type {string} */ text) => make("code", {}, text);

/** Each says why other devices cannot join, and what to do. */
const obstacles = {
  loopback: () => [
    "Hyperplane listens only on this computer (loopback), so phones cannot reach it. Stop it, and start it again as ",
    code("hyperplane -lan"),
    ". This class then carries on. Behind a proxy, give ",
    code("-url"),
    " instead.",
  ],
  offline: () => ["This computer is on no network. Join the one that your students use, and open this again."],
  forwarded: () => [
    "This address works only on this computer. Open Hyperplane at the address that students will use, or give that with ",
    code("-url"),
    ".",
  ],
};

/** The dialog that shows a hall how to join. */
export class InvitationDialog {
  element = make("dialog", { className: "invitation", ariaLabel: "Present to a class" });
  /** For what the teacher must settle first. */
  notice = make("div", { className: "consent" });
  here = make("p", { className: "here", role: "status" });
  /** The join page, as a student types it. */
  address = "";
  #picture = make("div", { className: "scan" });
  #link = make("p", { className: "address" });
  #code;

  /** @param {string} classCode @param {HTMLElement[]} tools */
  constructor(classCode, tools) {
    this.#code = classCode;
    const start = button("Show the lesson", () => this.element.close(), "primary");
    start.autofocus = true;
    this.element.append(
      this.notice,
      this.#picture,
      make(
        "div",
        { className: "how" },
        make("h2", {}, "Join the class"),
        this.#link,
        make("p", { className: "code" }, classCode),
        this.here,
      ),
      make("div", { className: "tools" }, ...tools, start),
    );
    document.body.append(this.element);
  }

  /** Asks the server each time, since a laptop's address changes with its network. */
  async refresh() {
    /** @type {Invitation | undefined} */
    const invitation = await fetch(`${document.documentElement.dataset.root}class/${this.#code}`)
      .then((response) => response.json())
      .catch(() => undefined);
    if (!invitation) return; // the page says that the server has gone, and this is called again when it is back
    const { link, qr, obstacle } = invitation;
    this.address = obstacle ? "" : link.replace(/^https?:\/\/|\/\w+$/g, "");
    setText(this.#link, link);
    this.#picture.replaceChildren(
      obstacle
        ? make("p", { role: "alert" }, ...obstacles[obstacle]())
        : make("img", { src: qr, alt: "QR code of the address" }),
    );
  }
}
