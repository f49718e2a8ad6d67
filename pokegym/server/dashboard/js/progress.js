// The trainer's facts, the objectives, the stuck meter and the counts.

import { $, figures, fill, h, meter } from "./dom.js";
import { NO_DOLLARS, UNKNOWN, clock, compact, count, dollars, words } from "./format.js";
import { watch } from "./store.js";

const TIERS = ["primary", "secondary", "tertiary"];

function trainerFacts({ scene }) {
  if (!scene?.state) return [{ place: scene?.caption.place, mode: scene?.caption.mode }];
  const { map_name: place, x, y, mode, money, badges, pokedex, play_time: seconds } = scene.state;
  const dex = `${pokedex.owned.length} / ${pokedex.seen.length}`;
  const notes = circumstances(scene.state);
  return [{ place, tile: `${x}, ${y}`, mode, money, badges, dex, seconds, notes }];
}

function circumstances({ travel, dark, strength, repel_steps: repel, safari }) {
  return [
    { bicycle: "On the bicycle", water: "Surfing" }[travel],
    dark && "Dark",
    strength && "Strength",
    repel > 0 && `Repel: ${repel} steps`,
    safari && `Safari: ${safari.steps} steps, ${safari.balls} balls`,
  ].filter(Boolean);
}

function drawTrainer({ place, tile, mode, money, badges = [], dex, seconds, notes = [] }) {
  const owned = h("span", { title: "Owned / seen" }, dex ?? UNKNOWN);
  fill(
    $("trainer"),
    h(
      "div.place",
      {},
      h("strong.clipped", { id: "place", title: place ?? "" }, place || UNKNOWN),
      h("small", {}, [tile, mode].filter(Boolean).join(" · ")),
    ),
    figures([
      ["Money", count(money)],
      ["Badges", count(tile ? badges.length : undefined)],
      ["Pokédex", owned],
      ["Play time", clock(seconds)],
    ]),
    badges.length + notes.length > 0 &&
      h(
        "div.tags",
        {},
        badges.map((name) => h("span.tag.badge", {}, name)),
        notes.map((note) => h("span.tag.circumstance", {}, note)),
      ),
  );
}

function drawObjectives(objectives = []) {
  const rows = TIERS.map((tier) => {
    const texts = objectives
      .filter((objective) => objective.tier === tier)
      .map(({ text, done }) => h(done ? "s" : "span", { title: text }, text));
    const body = h("div", {}, texts.length ? texts : h("span.faint", {}, "None set"));
    return h("li", { data: { tier } }, h("b", {}, words(tier)), body);
  });
  fill($("objectives"), rows);
}

function drawTally(stats = {}, stuck = null) {
  const reserved = stats.unconfirmed_usd;
  const share = stuck ? stuck.steps / stuck.limit : 0;
  const tone = share < 0.4 ? "good" : share < 0.8 ? "warn" : "bad";
  fill(
    $("counts"),
    h(
      "div.stuck",
      { title: "Steps since the last new tile, event, level or milestone" },
      h("b", {}, "Stuck"),
      meter("Stuck", stuck?.steps ?? 0, stuck?.limit ?? 1, tone),
      h("small", {}, stuck ? `${count(stuck.steps)} / ${count(stuck.limit)}` : UNKNOWN),
    ),
    figures([
      ["Steps", compact(stats.steps)],
      ["Blackouts", count(stats.blackouts)],
      ["Catches", count(stats.catches)],
      ["Rewinds", count(stats.restores)],
      ["Turns", compact(stats.turns)],
      ["Tokens in", compact(stats.input_tokens)],
      ["Tokens out", compact(stats.output_tokens)],
      ["Cost", dollars(stats.cost_usd - reserved)],
    ]),
    reserved > NO_DOLLARS &&
      h("small", { id: "reserved" }, `${dollars(reserved)} more is reserved for unanswered calls.`),
  );
}

export function start() {
  watch(trainerFacts, drawTrainer);
  watch(({ scene }) => [scene?.objectives], drawObjectives);
  watch(({ scene }) => [scene?.stats, scene?.stuck], drawTally);
}
