// Why a control cannot work now, and what to do about it. An empty text means that it can.

import { count } from "./format.js";
import { VIEWER, isActive, lastStep, shownStep, state } from "./store.js";

const MAX_INSTRUCTIONS = 20; // the server's limit
const NO_ROM = "This needs the game's ROM. Import it with: pokegym roms import PATH";

const first =
  (...checks) =>
  (subject) => {
    for (const check of checks) {
      const reason = check(subject);
      if (reason) return reason;
    }
    return "";
  };

const offline = () => state.offline || (!(state.live && state.games) && "The page is connecting.");
const busy = () => state.busy && "The last request is still under way.";
const noRom = () => state.record?.has_rom === false && NO_ROM;
const scored = () => state.live.playthrough.scored;

const heldElsewhere = () =>
  ![null, VIEWER].includes(state.live.held_by) &&
  "Another tab is in manual control. Let go there, or take control here.";

function notActive() {
  if (isActive()) return "";
  if (!state.record?.playthrough) return "A recorded run is on show. Branch it, or go live.";
  return `${state.record.name} is not the active playthrough. Load it, or go live.`;
}

const inThePast = () =>
  shownStep() < lastStep() &&
  `Step ${count(shownStep())} is on show, and the game is further on. Go live, or rewind first.`;

function over() {
  const way = scored() ? "Start" : "Rewind to an earlier step, or start";
  return state.live.result && `The episode is over. ${way} a new playthrough.`;
}

const noAgent = () => state.live.control === "stopped" && "No agent is playing. Launch one.";
const hasAgent = () => state.live.control !== "stopped" && "An agent is playing. Stop it first.";

function otherView({ agent, isNew }) {
  const { view } = state.live.playthrough;
  const views = state.choices?.agents.find(({ name }) => name === agent)?.views;
  const plays = `${agent} plays with ${views?.join(" or ")}`;
  if (!views?.length) return "";
  if (state.games.view && !views.includes(state.games.view)) {
    return `${plays}, and this server scores ${state.games.view}. Start it without that view.`;
  }
  if (isNew || !scored() || state.live.takes_any_view || views.includes(view)) return "";
  return `${plays}, and this playthrough is scored on ${view}. Choose a new one.`;
}

const changing = first(offline, busy, heldElsewhere);
const playable = first(notActive, inThePast, over);
const load = first(changing, notActive, () => scored() && over());

/** Each is a function of what the control acts on, where that is not the run on show. */
export const obstacles = {
  launch: first(changing, hasAgent, ({ isNew }) => !isNew && playable(), otherView),
  pause: first(offline, notActive, noAgent, heldElsewhere),
  stop: first(offline, notActive, noAgent),
  pace: first(offline),
  instruct: first(offline, notActive, over, () => {
    const isFull = state.live.instructions.length >= MAX_INSTRUCTIONS;
    return isFull && "Too many instructions are waiting. Let a model take a turn.";
  }),
  control: first(offline, playable, () => {
    const hasButtons = !scored() || state.live.playthrough.view !== "options";
    return !hasButtons && "This playthrough is scored on options, so it takes no buttons.";
  }),
  grid: first(() => !state.grid && noRom()),
  save: first(offline, notActive),
  load,
  rewind: first(load, () => !inThePast() && "This is the latest step. Go to an earlier one."),
  upload: first(
    changing,
    notActive,
    () => scored() && "A scored playthrough loads only its own saves. Upload into a free one.",
  ),
  branch: first(
    changing,
    () => state.games.env && "A branch would refund steps. Start the server without an env id.",
    noRom,
  ),
  export: first(
    offline,
    () => state.exporting && "The last export is still under way.",
    () => !state.record?.has_frames && noRom(),
  ),
  begin: changing,
  activate: first(
    changing,
    ({ id }) =>
      state.games.off_track.includes(id) &&
      `This server scores ${state.games.env} alone. Start it without an env id to load this.`,
    ({ hasRom }) => hasRom === false && NO_ROM,
  ),
  rename: first(offline),
  remove: first(
    offline,
    ({ id }) =>
      id === state.live.playthrough.id && "This playthrough is active. Load or start another first.",
  ),
};
