/** @import { Run } from "./run.js" */
/** @import { Option } from "./wire.js" */
import { all, make, one, setText } from "./dom.js";
import { startRoom } from "./room.js";

/** @typedef {(value: string, hold?: boolean) => void} Setter */
/** @typedef {(element: HTMLElement, set: Setter) => (value: string, menu?: Option[]) => void} Widget returns what shows a value */

/** @param {HTMLElement} element @param {string} [selector] @returns {HTMLInputElement[]} */
const inputs = (element, selector = "input") => all(element, selector);

/** Leaves alone a box in which someone is typing. @param {HTMLInputElement} box @param {string} value */
function fill(box, value) {
  if (box.value !== value && !("typing" in box.dataset)) box.value = value;
}

/** @param {HTMLInputElement} box @param {() => void} commit */
function onTyped(box, commit) {
  box.addEventListener("input", () => box.toggleAttribute("data-typing", true));
  box.addEventListener("blur", () => box.toggleAttribute("data-typing", false));
  box.addEventListener("change", () => {
    // A line of text that is refused stays in its box, to be mended.
    box.toggleAttribute("data-typing", box.matches(".words :focus"));
    commit();
  });
}

/** @type {Record<string, Widget>} */
const widgets = {
  chips(element, set) {
    const chosen = () => inputs(element, ":checked").map((input) => input.value);
    element.addEventListener("change", () => set(chosen().join(",")));
    return (value, menu) => {
      for (const input of inputs(element)) {
        input.checked = value.split(",").includes(input.value);
        if (!menu || !input.parentElement || !input.nextElementSibling) continue;
        const option = menu.find((each) => each.value === input.value);
        input.parentElement.hidden = !option;
        setText(input.nextElementSibling, option?.label ?? "");
      }
    };
  },

  toggle(element, set) {
    const [input] = inputs(element);
    input.addEventListener("change", () => set(input.checked ? "on" : "off"));
    return (value) => {
      input.checked = value === "on";
    };
  },

  select(element, set) {
    /** @type {HTMLSelectElement} */
    const select = one(element, "select");
    select.addEventListener("change", () => set(select.value));
    let listed = "";
    return (value, menu) => {
      if (menu && listed !== JSON.stringify(menu)) {
        listed = JSON.stringify(menu);
        select.replaceChildren(...menu.map((option) => make("option", option)));
      }
      if (select.value !== value) select.value = value;
    };
  },

  vector(element, set) {
    const boxes = inputs(element);
    // Commas part the values, so a decimal comma becomes a point, and an empty box stays a mistake.
    const typed = () => boxes.filter((box) => !box.hidden).map((box) => box.value.trim().replace(",", ".") || "?");
    for (const box of boxes) onTyped(box, () => set(typed().join(",")));
    return (value) => {
      const numbers = value.split(",");
      boxes.forEach((box, i) => {
        box.hidden = i >= numbers.length;
        fill(box, numbers[i] ?? "");
        // A box only grows, so the card stands still in play.
        const longest = Math.max(numbers[i]?.length ?? 0, Number(box.style.getPropertyValue("--signs")));
        box.style.setProperty("--signs", String(Math.min(longest, 10)));
      });
    };
  },

  text(element, set) {
    const [box] = inputs(element, "[type=text]");
    const [slider] = inputs(element, "[type=range]");
    const stops = slider?.dataset.stops?.split(",");
    const slid = () => stops?.[slider.valueAsNumber] ?? slider.value;
    onTyped(box, () => set(box.value));
    element.querySelector("[data-dice]")?.addEventListener("click", () => set(String(Number(box.value) + 1)));
    let held = false;
    slider?.addEventListener("input", () => {
      box.value = slid();
      held = true;
      set(slid(), true);
    });
    // A slider that comes back to where it began sends no "change".
    for (const end of ["change", "pointerup", "pointercancel"]) {
      slider?.addEventListener(end, () => {
        if (held) set(slid());
        held = false;
      });
    }
    return (value) => {
      fill(box, value);
      const gaps = stops?.map((stop) => Math.abs(Number(stop) - Number(value)));
      if (slider && !held) slider.value = gaps ? String(gaps.indexOf(Math.min(...gaps))) : value;
    };
  },
};

/** Works the form, and moves the controls that a part features into view. @param {HTMLElement} stage @param {Run} run */
export function startControls(stage, run) {
  const sheet = one(stage, "[data-sheet]");
  const shown = one(stage, "[data-shown]");
  const folded = one(stage, "[data-folded]");
  const controls = all(stage, "[data-control]").map((element) => {
    const { control: name = "", widget = "", group = "" } = element.dataset;
    // The leading numbers of a gesture say what it acts on, and the widget shows only the rest.
    const parts = () => (run.pinned.values?.[name] ?? "").split(",");
    const subject = Number(element.dataset.subject);
    const show = widgets[widget](element, (value, hold) => {
      if (name === "data" && value === "file") return; // its dialog sets it
      run.set(name, [...parts().slice(0, subject), subject ? value.replace(",", ".") : value].join(","), hold);
    });
    return { name, element, group, show: () => show(parts().slice(subject).join(","), run.pinned.setup?.menus[name]) };
  });

  /** @type {string | undefined} */
  let arranged;
  function arrange() {
    /** @type {string[][]} */
    const featured = JSON.parse(stage.dataset.featured ?? "[]");
    // In a small frame the styles hide the card, and the sheet holds everything.
    const hidden = stage.matches(".crowded") || getComputedStyle(shown).display === "none";
    const names = hidden ? [] : featured[(run.pinned.setup?.part ?? 1) - 1];
    if (arranged === names.join()) return;
    arranged = names.join();
    const groups = Map.groupBy(controls, ({ group }) => group);
    const sections = [...groups].map(([group, members]) =>
      make("section", {}, group && make("h3", {}, group), ...members.map(({ element }) => element)),
    );
    folded.replaceChildren(...sections);
    shown.prepend(...names.flatMap((name) => controls.filter((c) => c.name === name).map(({ element }) => element)));
  }
  new ResizeObserver(arrange).observe(stage);
  const restart = startRoom(stage, arrange);
  /** @type {number | undefined} */
  let part;

  const toggles = all(stage, "[data-settings]");
  /** @param {boolean} open */
  function reveal(open) {
    const inside = sheet.contains(document.activeElement);
    sheet.hidden = !open;
    for (const toggle of toggles) if (toggle.ariaExpanded) toggle.ariaExpanded = String(open);
    if (open) one(sheet, "button").focus();
    else if (inside) toggles.find((toggle) => toggle.offsetParent)?.focus();
  }
  for (const toggle of toggles) toggle.addEventListener("click", () => reveal(!!sheet.hidden));
  document.querySelector("[data-to-exports]")?.addEventListener("click", () => {
    reveal(true);
    all(sheet, "[data-exports] button")[0].focus();
    one(sheet, "[data-exports]").scrollIntoView({ block: "nearest" });
  });
  addEventListener("keydown", (event) => event.key === "Escape" && reveal(false));

  run.on("frame", () => {
    const { values, setup } = run.pinned;
    for (const { name, element, show } of values && run.settled ? controls : []) {
      element.hidden = !!setup?.hidden.includes(name);
      show();
    }
    if (part !== setup?.part) restart();
    part = setup?.part;
  });
}
