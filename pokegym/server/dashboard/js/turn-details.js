// Everything that a turn recorded. A policy chooses its own keys, so any value may be of any type.

import { runPath } from "./api.js";
import { bars } from "./bars.js";
import { button, figures, h } from "./dom.js";
import { count, dollars, duration, isObject, listed, outline, words } from "./format.js";
import { seek } from "./playback.js";

const LAID_OUT = new Set([
  ...["type", "step", "number", "from_step", "summary", "usage", "events", "pictures", "model"],
  ...["observation", "reasoning", "result", "tool_calls", "probabilities", "prompt", "reply"],
  "latency",
]);

const section = (title, content) => content && h("section", {}, h("h3", {}, title), content);
const prose = (value) => value && h("p.prose", {}, outline(value));
const verbatim = (value) => value && h("pre", {}, outline(value));

/** Returns a closed section, whose content is made when it is first opened. */
function fold(title, make) {
  const ontoggle = ({ target }) => target.childElementCount === 1 && target.append(make());
  return h("details.fold", { ontoggle }, h("summary", {}, title));
}

function toolCall(call) {
  if (!isObject(call) || typeof call.name !== "string") return verbatim(call);
  const given = call.arguments ?? {};
  const text = typeof given === "string" ? given : JSON.stringify(given);
  return h("pre.call", {}, h("b", {}, call.name), ` ${text}`);
}

function pictures(turn, run) {
  const shown = listed(turn.pictures).map((name) => {
    const src = runPath(run, "pictures", name);
    const image = h("img", { src, alt: "The picture that the agent was shown" });
    return h("a", { href: src, target: "_blank" }, image);
  });
  return shown.length > 0 && h("div.pictures", {}, shown);
}

function spending({ usage, latency, model }) {
  const amounts = Object.entries(usage ?? {}).map(([name, amount]) =>
    name === "cost_usd" ? ["Cost", dollars(amount)] : [words(name), count(amount)],
  );
  if (latency) amounts.push(["Latency", duration(latency)]);
  if (model) amounts.push(["Model", outline(model)]);
  return amounts.length > 0 && figures(amounts);
}

/** Returns the folds of the raw prompts and replies: of each call, or as an outside agent told. */
function exchanges(turn, calls) {
  const pairs = calls.map(({ request, reply, purpose }) => {
    return [request, reply || "(no text)", calls.length > 1 ? ` (${outline(purpose)})` : ""];
  });
  return (calls.length ? pairs : [[turn.prompt, turn.reply, ""]]).map(([prompt, reply, which]) => [
    prompt && fold(`Raw prompt${which}`, () => verbatim(prompt)),
    reply && fold(`Raw reply${which}`, () => verbatim(reply)),
  ]);
}

export function details(turn, run) {
  const events = listed(turn.events);
  const remarks = events.filter(({ kind }) => kind !== "call");
  const calls = listed(turn.tool_calls);
  const rest = Object.entries(turn).filter(([key]) => !LAID_OUT.has(key));
  const go = (label, step) => button("", `${label}: step ${count(step)}`, () => seek(step));
  return [
    section("Reasoning", prose(turn.reasoning)),
    section("Probabilities", bars(turn.probabilities)),
    calls.length > 0 && section("Tool call", h("div", {}, calls.map(toolCall))),
    section("Result", prose(turn.result)),
    section("Observation", verbatim(turn.observation)),
    section("Picture", pictures(turn, run)),
    section("Tokens", spending(turn)),
    exchanges(
      turn,
      events.filter(({ kind }) => kind === "call"),
    ),
    remarks.length > 0 &&
      fold("Events", () =>
        verbatim(remarks.map(({ kind, text }) => `${kind}: ${text}`).join("\n")),
      ),
    rest.length > 0 && fold("Other keys", () => verbatim(Object.fromEntries(rest))),
    h(
      "div.row",
      {},
      go("Before", turn.from_step),
      go("After", turn.step),
      h("a", { href: runPath(run, "turns", turn.number), target: "_blank" }, "As JSON"),
    ),
  ];
}
