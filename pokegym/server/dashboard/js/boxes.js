// The PC at the step on show: its Pokémon, box by box, and its items.

import { $, empty, fill, h } from "./dom.js";
import { itemTag } from "./party.js";
import { watch } from "./store.js";

const section = (title, content) => h("section", {}, h("h3", {}, title), content);

const row = ({ nickname, species, level, moves }) =>
  h(
    "li",
    {},
    h("strong", {}, nickname || species),
    nickname && nickname !== species && ` ${species}`,
    ` L${level} `,
    h("small", {}, moves.join(", ")),
  );

function draw(stored, items) {
  if (!stored) return fill($("boxes"), empty("The PC is read from the game, which needs its ROM."));
  const boxes = [...Map.groupBy(stored, ({ box }) => box)].map(([box, members]) =>
    section(`Box ${box + 1}`, h("ul.lines", {}, members.map(row))),
  );
  return fill(
    $("boxes"),
    boxes.length ? boxes : empty("No Pokémon is in the PC."),
    items.length > 0 && section("Items", h("div.tags", {}, items.map(itemTag))),
  );
}

export function start() {
  watch(({ scene }) => [scene?.state?.boxes, scene?.state?.stored_items], draw);
}
