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

function card(member, fighting) {
  const { nickname, species, level, moves, status } = member;
  const move = ({ name, pp, max_pp: most, disabled }) =>
    h(
      "li",
      { data: { spent: !pp || disabled } },
      h("span.clipped", {}, name),
      h("small", {}, `${pp}/${most}`),
    );
  return h(
    "li.panel.member",
    { data: { status, fighting } },
    h(
      "div.name",
      {},
      h("strong.clipped", { title: species }, nickname || species),
      h("span.level", {}, `L${level}`),
    ),
    h(
      "div.tags",
      {},
      tags(member),
      nickname && nickname !== species && h("small.clipped", {}, species),
    ),
    health(member),
    h("ul.moves", { "aria-label": "Moves" }, moves.map(move)),
  );
}

function drawParty(party, slot) {
  const text = party ? "No party yet." : "The party is read from the game, which needs its ROM.";
  const cards = party?.map((member, index) => card(member, index === slot));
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
  const name = `${battle.trainer ? "Trainer's" : "Wild"} ${foe.species} L${foe.level}`;
  return fill($("caption"), h("strong.clipped", {}, name), tags(foe), health(foe));
}

function drawBag(bag) {
  const items = bag?.map(({ name, quantity }) =>
    h("span.tag", {}, name, quantity > 1 && ` ×${quantity}`),
  );
  fill(
    $("bag"),
    items && h("div.tags", {}, h("h2", {}, "Bag"), items.length ? items : h("small", {}, "Empty")),
  );
}

export function start() {
  watch(({ scene }) => [scene?.state?.bag], drawBag);
  watch(
    ({ scene }) => [scene ? (scene.state?.party ?? null) : undefined, scene?.state?.battle?.slot],
    drawParty,
  );
  watch(({ scene }) => [scene?.state?.battle, scene?.caption.text, scene?.state?.facing], drawCaption);
}
