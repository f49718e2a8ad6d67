// Downloading the run on show, up to the step on show, as one HTML file.

import { getFile, runPath } from "./api.js";
import { guard } from "./controls.js";
import { $, h } from "./dom.js";
import { count } from "./format.js";
import { obstacles } from "./obstacles.js";
import { isActive, shownStep, state, update } from "./store.js";
import { attempt } from "./toast.js";

const KEPT_MS = 60_000; // for which the browser may go on reading the file

async function download() {
  const { name } = isActive() ? state.live.playthrough : state.record;
  const step = shownStep();
  const work = async () => {
    const href = URL.createObjectURL(await getFile(runPath(state.run, "steps", step, "export")));
    h("a", { href, download: `${name}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  };
  update({ exporting: true });
  await attempt(work, { busy: "Exporting…", done: `Exported ${name}, up to step ${count(step)}.` });
  update({ exporting: false });
}

export function start() {
  guard($("export"), obstacles.export).onclick = download;
}
