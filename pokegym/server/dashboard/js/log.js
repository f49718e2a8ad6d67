// The end of the launched agent's log, fetched while its tab is open.

import { get } from "./api.js";
import { $ } from "./dom.js";
import { oneAtATime } from "./pacing.js";
import { isActive, state, watch } from "./store.js";
import { inBackground } from "./toast.js";

const LINES = 500;
const REFRESH_MS = 1_500;

async function refresh() {
  if (state.tab !== "log" || state.offline || document.hidden) return;
  const [box, pre] = [$("log"), $("log-text")];
  const text = isActive()
    ? (await get("/api/agents/log", { lines: LINES })).text || "No agent has written to the log."
    : "Only the active playthrough's log is shown.";
  const selecting = !getSelection().isCollapsed && pre.contains(getSelection().anchorNode);
  if (text === pre.textContent || selecting) return;
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  pre.textContent = text;
  if (atEnd) box.scrollTop = box.scrollHeight;
}

export function start() {
  const sync = oneAtATime(inBackground(refresh));
  watch((s) => [s.tab, s.run, s.live?.agent], sync);
  setInterval(sync, REFRESH_MS);
}
