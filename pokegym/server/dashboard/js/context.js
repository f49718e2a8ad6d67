// What the agent remembers at the step on show.

import { $, empty, fill, h } from "./dom.js";
import { isObject, outline, plural } from "./format.js";
import { watch } from "./store.js";

const section = (title, content) => content && h("section", {}, h("h3", {}, title), content);
const list = (lines) =>
  lines?.length > 0 &&
  h(
    "ul.lines",
    {},
    lines.map((line) => h("li.prose", {}, outline(line))),
  );

/** Returns whether it is the memory of the built-in language model policy. */
const isHistory = (context) =>
  isObject(context) && ["lines", "places", "messages"].every((key) => Array.isArray(context[key]));

function history({ summary, lines, messages, escalated }) {
  return [
    section("Waiting for the next turn", list(messages)),
    escalated > 0 && h("p", {}, `The stronger model has ${plural(escalated, "more turn")}.`),
    section("Summary of earlier turns", summary && h("p.prose", {}, outline(summary))),
    section("Recent turns", list(lines)),
  ];
}

function draw(context, notes) {
  const held = isObject(context) ? Object.keys(context).length > 0 : Boolean(context);
  const memory = held && h("pre", {}, outline(context));
  const parts = [
    section("Notes", list(notes)),
    isHistory(context) ? history(context) : section("Memory", memory),
  ];
  fill($("context"), parts);
  if (!$("context").firstChild) fill($("context"), empty("The agent holds nothing at this step."));
}

export function start() {
  watch((s) => (s.tab === "context" ? [s.scene?.context, s.scene?.notes] : [null, null]), draw);
}
