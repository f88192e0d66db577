import { addressedRun, addressOf, followAddress } from "./address.js";
import { startControls } from "./controls.js";
import { startDemo } from "./demo.js";
import { all } from "./dom.js";
import { startFiles } from "./files.js";
import { startGuide, tickGoals } from "./guide.js";
import { startNotices } from "./notices.js";
import { startPanels } from "./panels.js";
import { Run } from "./run.js";
import { reachScrollers } from "./scrollers.js";
import { recall } from "./storage.js";
import { typesetAll } from "./tex.js";
import { startTheme } from "./theme.js";
import { startShortcuts, startTransport } from "./transport.js";

/** @param {HTMLElement} stage */
function startStage(stage) {
  const { lesson = "", demo } = stage.dataset;
  const run = new Run(demo ? { lesson, query: demo } : addressedRun(lesson));
  const notify = startNotices(stage, run);
  const student = "class" in (document.querySelector("main")?.dataset ?? {});
  const present = document.querySelector("[data-present]");
  const presenter = () => import("./class/presenter.js");
  // A page in a class must say so before anything else.
  if (student) void import("./class/student.js").then((module) => module.attend(stage, run, notify));
  else if (present && recall("class", "sessionStorage"))
    void presenter().then((module) => module.resume(stage, run, notify));
  else run.connect();
  // A page that the browser kept for its Back button knows nothing of what the class has done since.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !present || recall("class", "sessionStorage") === null) return;
    run.ended = true;
    location.reload();
  });
  present?.addEventListener("click", async () => (await presenter()).present(stage, run, notify));
  startPanels(stage, run);
  startTransport(stage, run);
  if (demo) {
    startDemo(run);
    return run;
  }
  startControls(stage, run);
  startFiles(stage, run, notify);
  startShortcuts(stage);
  if (!student) followAddress(run, window === window.parent);
  run.on("frame", () => stage.classList.toggle("named-panels", !!run.pinned.values?.panels));
  document.querySelector("[data-to-sharing]")?.addEventListener("click", async () => {
    await (await import("./share/dialog.js")).openSharing(stage, run);
  });
  for (const guide of all(document, "[data-guide]")) startGuide(guide, run);
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(stage, "[data-lesson-link]"))) {
    link.addEventListener("click", () => {
      link.search = addressOf(run).query;
    });
  }
  return run;
}

// A theme in the address would overrule the next one chosen, so a choice updates it.
startTheme((theme) => !run?.role?.following && run?.pinned.values?.theme !== "auto" && run?.set("theme", theme));
export const [run] = all(document, "[data-stage]").map(startStage);
tickGoals();
void typesetAll(document).then(reachScrollers);
