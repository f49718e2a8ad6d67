// The party's cards, and the line under the screen.

import { $, fill, h, meter } from "./dom.js";
import { watch } from "./store.js";

function health({ hp, max_hp: most }) {
  const tone = hp > most / 2 ? "good" : hp > most / 5 ? "warn" : "bad";
  return h("span.health", {}, meter("HP", hp, most, tone), h("small", {}, `${hp}/${most}`));
}

const tags = ({ types, status }) => [
  types.map((type) => h("span.tag", { data: { type } }, type)),
  status !== "ok" && h("span.tag.status", {}, status),
];

function card(member, fighting) {
  const { nickname, species, level, moves, status } = member;
  const move = ({ name, pp, max_pp: most, disabled }) =>
    h("li", { data: { spent: !pp || disabled } }, h("span.clipped", {}, name), h("small", {}, `${pp}/${most}`));
  return h(
    "li.panel.member",
    { data: { status, fighting } },
    h(
      "div.name",
      {},
      h("strong.clipped", { title: species }, nickname || species),
      nickname && nickname !== species && h("small.clipped", {}, species),
      h("span.level", {}, `L${level}`),
    ),
    h("div.tags", {}, tags(member)),
    health(member),
    h("ul.moves", { "aria-label": "Moves" }, moves.map(move)),
  );
}

function drawParty(party, slot) {
  const text = party ? "No party yet." : "The party is read from the game, which needs its ROM.";
  const cards = party?.map((member, index) => card(member, index === slot));
  $("party").dataset.size = party?.length ?? 0;
  fill($("party"), cards?.length ? cards : h("li.panel.empty", {}, party === undefined ? "…" : text));
}

function drawCaption(battle, text) {
  const foe = battle?.enemy;
  if (!foe) return fill($("caption"), h("span.said", { title: text ?? "" }, text));
  const name = `${battle.trainer ? "Trainer's" : "Wild"} ${foe.species} L${foe.level}`;
  return fill($("caption"), h("strong.clipped", {}, name), tags(foe), health(foe));
}

export function start() {
  watch(({ view }) => [view ? (view.state?.party ?? null) : undefined, view?.state?.battle?.slot], drawParty);
  watch(({ view }) => [view?.state?.battle, view?.caption.text], drawCaption);
}
