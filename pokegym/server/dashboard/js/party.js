// The party's cards, and what stands under the screen: the foe or the game's text, and the bag.

import { $, fill, h, meter } from "./dom.js";
import { watch } from "./store.js";

function health({ hp, max_hp: most, status }) {
  const tone = hp > most / 2 ? "good" : hp > most / 5 ? "warn" : "bad";
  const ailment = status !== "ok" && h("span.tag.status", {}, status);
  return h(
    "span.health",
    {},
    ailment,
    meter("HP", hp, most, tone),
    h("small", {}, `${hp}/${most}`),
  );
}

const tags = ({ types }) => types.map((type) => h("span.tag", { data: { type } }, type));

/** Returns the tags of a fighter's raised or lowered stats, and of its passing conditions. */
function effects({ stages, conditions }) {
  const changed = Object.entries(stages).filter(([, stage]) => stage);
  const signed = ([stat, stage]) => `${stat.replace("_", " ")} ${stage > 0 ? "+" : ""}${stage}`;
  return [...conditions, ...changed.map(signed)].map((text) => h("span.tag.effect", {}, text));
}

function card(member, fighter) {
  const { nickname, species, level, moves, status, item, ability, nature } = member;
  const title = [species, ability, nature].filter(Boolean).join(" · ");
  const move = ({ name, pp, max_pp: most, disabled }) =>
    h(
      "li",
      { data: { spent: !pp || disabled } },
      h("span.clipped", {}, name),
      h("small", {}, `${pp}/${most}`),
    );
  return h(
    "li.panel.member",
    { data: { status, fighting: Boolean(fighter) } },
    h(
      "div.name",
      {},
      h("strong.clipped", { title }, nickname || species),
      h("span.level", {}, `L${level}`),
    ),
    h(
      "div.tags",
      {},
      tags(member),
      nickname && nickname !== species && h("small.clipped", {}, species),
      item && h("small.clipped.held", { title: `Holds ${item}` }, `@ ${item}`),
      fighter && effects(fighter),
    ),
    health(member),
    h("ul.moves", { "aria-label": "Moves" }, moves.map(move)),
  );
}

function drawParty(party, battle) {
  const fighters = battle ? { [battle.partner_slot]: battle.partner, [battle.slot]: battle.player } : {};
  const text = party ? "No party yet." : "The party is read from the game, which needs its ROM.";
  const cards = party?.map((member, index) => card(member, fighters[index]));
  $("party").dataset.size = party?.length ?? 0;
  fill(
    $("party"),
    cards?.length ? cards : h("li.panel.empty", {}, party === undefined ? "…" : text),
  );
}

function drawCaption(battle, text, facing) {
  const foe = battle?.enemy;
  const said = text || (facing && !battle ? `Facing ${facing}` : "");
  if (!foe) return fill($("caption"), h("span.said", { title: said }, said));
  const owner = battle.trainer ? "Trainer's" : "Wild";
  const side = (each, index) => [
    h("strong.clipped", {}, `${index ? "and" : owner} ${each.species} L${each.level}`),
    ...(battle.second_enemy ? [] : tags(each)),
    ...effects(each),
    health(each),
  ];
  return fill($("caption"), [foe, battle.second_enemy].filter(Boolean).flatMap(side));
}

export const itemTag = ({ name, quantity }) =>
  h("span.tag", {}, name, quantity > 1 && ` ×${quantity}`);

function drawBag(bag) {
  const items = bag?.length ? bag.map(itemTag) : h("small", {}, "Empty");
  fill($("bag"), bag && h("div.tags", {}, h("h2", {}, "Bag"), items));
}

export function start() {
  watch(({ scene }) => [scene?.state?.bag], drawBag);
  watch(
    ({ scene }) => [scene ? (scene.state?.party ?? null) : undefined, scene?.state?.battle],
    drawParty,
  );
  watch(({ scene }) => [scene?.state?.battle, scene?.caption.text, scene?.state?.facing], drawCaption);
}
