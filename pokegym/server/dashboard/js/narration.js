// The stream of what the agent and the server say, and the box for answering.

import { post } from "./api.js";
import { guard, steer } from "./controls.js";
import { $, button, fill, h } from "./dom.js";
import { Feed } from "./feed.js";
import { count, milestoneName, words } from "./format.js";
import { obstacles } from "./obstacles.js";
import { isActive, watch } from "./store.js";
import { seek } from "./playback.js";
import { onSubmit } from "./toast.js";

function line({ step, kind, text, category }) {
  const title = "Show this step";
  const said = kind === "milestone" ? milestoneName(text) : text;
  return h(
    "li.event",
    { data: { kind } },
    button(".stop.quiet", count(step), () => seek(step), { tabIndex: -1, title }),
    h("b.clipped", {}, words(kind)),
    h("span.prose", {}, said, category && h("small", {}, ` ${category}`)),
  );
}

async function send() {
  const box = $("instruction");
  const text = box.value.trim();
  const work = (query) => post("/api/instructions", { text }, query);
  if (!text || !(await steer(work, obstacles.instruct))) return;
  if (box.value.trim() === text) box.value = "";
}

function drawWaiting(texts) {
  const row = (text) => h("li.clipped", { title: text }, h("b", {}, "Waits for a model: "), text);
  fill($("waiting"), texts.map(row));
}

export function toggleSize() {
  $("enlarge").setAttribute("aria-pressed", $("mind").classList.toggle("talkative"));
}

export function start() {
  new Feed({
    box: $("narration"),
    name: "events",
    draw: line,
    current: (events, step) => events.findLastIndex((event) => event.step <= step),
    nothing: "Nothing has been said yet.",
  });
  $("enlarge").onclick = toggleSize;
  onSubmit($("steer"), send);
  guard($("send"), obstacles.instruct);
  watch((s) => [isActive() ? s.live.instructions : []], drawWaiting);
}
