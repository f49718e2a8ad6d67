// The address names the run and step on show, so that a reload or a link comes back to them.

import { oneAtATime } from "./pacing.js";
import { state, watch } from "./store.js";
import { goLive, open } from "./playback.js";

// Browsers refuse a page that rewrites its address many times a second.
const write = oneAtATime(() => {
  const { run, cursor } = state;
  const hash = cursor === null ? "" : `#${new URLSearchParams({ run, step: cursor })}`;
  history.replaceState(null, "", location.pathname + hash);
}, 400);

async function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  const step = /^\d+$/.test(given.get("step")) ? Number(given.get("step")) : undefined;
  if (!given.get("run")) goLive();
  else if (!(await open(given.get("run"), step))) write();
}

export async function start() {
  window.addEventListener("hashchange", read);
  await read();
  watch((s) => [s.run, s.cursor], write);
}
