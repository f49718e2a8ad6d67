// The stream of what the agent and the server say, and the box for answering.

import { post } from "./api.js";
import { $, button, h } from "./dom.js";
import { Feed } from "./feed.js";
import { count, milestoneName, words } from "./format.js";
import { isActive, watch } from "./store.js";
import { seek } from "./playback.js";
import { attempt, onSubmit } from "./toast.js";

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
  const done = "Sent. A model reads it at its next turn.";
  if (!text || !(await attempt(() => post("/api/instructions", { text }), { done }))) return;
  if (box.value.trim() === text) box.value = "";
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
  watch(
    () => [isActive()],
    (active) => ($("steer").hidden = !active),
  );
}
