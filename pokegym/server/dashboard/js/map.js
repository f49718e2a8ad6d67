// The game's region with the path up to the step on show, fetched while its tab is open.

import { ApiError, getFile, ownRunPath } from "./api.js";
import { $, empty, fill, h } from "./dom.js";
import { count } from "./format.js";
import { oneAtATime, sleep } from "./pacing.js";
import { isLive, shownStep, state, watch } from "./store.js";

const LIVE_REST_MS = 3_000; // between two pictures of a game that is moving
const NO_ROM = "The map is read from the game, which needs its ROM.";

let drawn = { run: null, url: "" };

async function fetchMap() {
  const { run, tab, offline } = state;
  if (tab !== "map" || run === null || offline) return;
  if (run !== drawn.run) fill($("map"), empty("Loading…"));
  const step = shownStep();
  try {
    const url = URL.createObjectURL(await getFile(ownRunPath(run, "steps", step, "map")));
    const image = h("img", { src: url, alt: "The game's map, with the visited tiles marked" });
    await image.decode();
    const link = h("a", { href: url, target: "_blank", title: "Open at full size" }, image);
    const legend = `The path up to step ${count(step)}. The ring is the player.`;
    fill($("map"), h("small", {}, legend), link);
    URL.revokeObjectURL(drawn.url);
    drawn = { run, url };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill($("map"), empty(error.message));
  }
  if (isLive()) await sleep(LIVE_REST_MS);
}

export function start() {
  const hasRom = () => state.record?.has_rom !== false;
  const sync = oneAtATime(() => (hasRom() ? fetchMap() : fill($("map"), empty(NO_ROM))));
  watch((s) => [s.tab === "map", hasRom(), s.run, shownStep(), s.connections], sync);
}
