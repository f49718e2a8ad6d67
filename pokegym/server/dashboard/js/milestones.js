// The milestone tracker, with what each one took since the one reached before it.

import { $, button, fill, h, reveal } from "./dom.js";
import { compact, count, dollars, duration, milestoneName, plural } from "./format.js";
import { watch } from "./store.js";
import { seek } from "./playback.js";

/** Returns each reached milestone's own share of the totals, by name. */
function costs(milestones) {
  const reached = milestones.filter((m) => m.spent).sort((a, b) => a.spent.steps - b.spent.steps);
  const entries = reached.map(({ name, spent }, index) => {
    const since = (key) => spent[key] - (reached[index - 1]?.spent[key] ?? 0);
    return [
      name,
      [compact(since("steps")), duration(since("seconds")), dollars(since("cost_usd"))],
    ];
  });
  return new Map(entries);
}

function row({ name, goal, counts, reached, spent }, cost, isNext) {
  const label = milestoneName(name);
  const sum =
    spent &&
    `${plural(spent.steps, "step")}, ${duration(spent.seconds)}, ${dollars(spent.cost_usd)}`;
  const title = [goal, !counts && "It is not in the score.", sum && `In all: ${sum}.`];
  return h(
    "tr",
    {
      title: title.filter(Boolean).join(" "),
      data: { status: reached ? "reached" : isNext ? "next" : "ahead", counts },
    },
    h(
      "th",
      { scope: "row", colSpan: cost ? 1 : 4 },
      spent ? button(".quiet", label, () => seek(spent.steps)) : label,
      isNext && goal && h("small", {}, goal),
    ),
    cost?.map((figure) => h("td", {}, figure)),
  );
}

function revealNext() {
  const next = $("milestones").querySelector("[data-status=next]");
  if (next) reveal($("milestones"), next);
}

function drawScores(score, game, standard) {
  const text = ({ reached, of }) => `${count(reached)} of ${count(of)}`;
  const others = Object.entries({ "Whole game": game, Standard: standard })
    .filter(([, other]) => other && text(other) !== text(score))
    .map(([name, other]) => `${name} ${text(other)}`);
  fill($("score"), score?.of > 0 && text(score));
  $("other-scores").textContent = others.join(" · ");
}

function draw(milestones = []) {
  const cost = costs(milestones);
  const after = milestones.slice(milestones.findLastIndex((m) => m.reached) + 1);
  const next = milestones.find((m) => m.counts && !m.reached) ?? after[0];
  const heads = ["", "Steps", "Time", "Cost"].map((name) => h(name ? "th" : "td", {}, name));
  const rows = milestones.map((m) => row(m, cost.get(m.name), m === next));
  const box = $("milestones");
  const focused = [...box.querySelectorAll("button")].indexOf(document.activeElement);
  fill(
    box,
    h("table", {}, cost.size > 0 && h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
  );
  revealNext();
  box.querySelectorAll("button")[focused]?.focus();
}

export function start() {
  new ResizeObserver(revealNext).observe($("milestones"));
  watch(({ scene }) => [scene?.milestones], draw);
  watch(({ scene }) => [scene?.score, scene?.game_score, scene?.standard_score], drawScores);
}
