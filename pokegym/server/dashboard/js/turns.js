// A card for each turn. Its details are fetched when it is first opened.

import { ApiError, get, runPath } from "./api.js";
import { bars } from "./bars.js";
import { $, empty, fill, h, reveal } from "./dom.js";
import { Feed } from "./feed.js";
import { compact, count, dollars, outline } from "./format.js";
import { state, total, watch } from "./store.js";
import { details } from "./turn-details.js";

const BARS = 3; // on a closed card

function summary({ number, summary: said, usage, reasoning, result, probabilities }) {
  const tokens = (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
  const spent = [
    tokens > 0 && `${compact(tokens)} tokens`,
    usage?.cost_usd && dollars(usage.cost_usd),
  ];
  return h(
    "summary.stop",
    { tabIndex: -1 },
    h(
      "span.headline",
      {},
      h("span.number", {}, count(number)),
      h("strong.clipped", { title: said }, said || "Turn"),
      h("small", {}, spent.filter(Boolean).join(" · ")),
    ),
    reasoning && h("span.gist.thought", {}, outline(reasoning)),
    bars(probabilities, BARS),
    result && h("span.gist.outcome", {}, outline(result)),
  );
}

function card(turn, run) {
  const body = h("div.details");
  let loaded = false;
  async function ontoggle({ target }) {
    if (!target.open || loaded) return;
    fill(body, empty("Loading…"));
    try {
      fill(body, details(await get(runPath(run, "turns", turn.number)), run));
      loaded = true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(body, empty(error.message));
    }
    reveal($("turns"), target);
  }
  const data = { number: turn.number, invalid: Boolean(turn.invalid) };
  return h("li.turn", { data }, h("details", { ontoggle }, summary(turn), body));
}

export function start() {
  new Feed({
    box: $("turns"),
    name: "turns",
    draw: card,
    current: (turns, step) => turns.findLastIndex((t) => t.from_step < step || t.step === step),
    nothing: "No turns yet. A model's decisions appear here, with what it saw and why it chose.",
    shown: () => state.tab === "turns",
  });
  watch(
    () => [total("turns")],
    (turns) => fill($("turn-count"), count(turns)),
  );
}
