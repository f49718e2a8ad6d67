// Which run and step are on show: following the live game, seeking, and playing a record.

import { ApiError, get, getFile, ownRunPath, runPath } from "./api.js";
import { clamp } from "./dom.js";
import { oneAtATime, sleep } from "./pacing.js";
import { show } from "./screen.js";
import { isActive, isLive, lastStep, shownStep, state, update, watch } from "./store.js";
import { attempt, inBackground } from "./toast.js";

const MOST_FRAMES = 30; // a second, when playing
const REFRESH_MS = 5_000; // of a run that another program may be writing
let playback = 0; // counts the presses of play, so that only the last one plays

/** Takes in the server's word on the active playthrough. */
export function hear(live) {
  if (state.cursor !== null) return update({ live });
  const record = live.run === state.run ? state.record : null;
  update({ live, run: live.run, record, scene: live.scene });
}

export function goLive() {
  Object.assign(state, { cursor: null, playing: false });
  if (state.live) hear(state.live);
}

/** Shows a run, at its last step unless told another. Returns whether it could. */
export function open(run, step = Infinity) {
  return attempt(async () => {
    const record = await get(ownRunPath(run));
    const scene = run === state.run ? state.scene : null;
    update({ run, record, scene, cursor: clamp(step, 0, record.steps), playing: false });
  });
}

export function seek(step) {
  if (state.run === null || !Number.isFinite(step)) return;
  update({ cursor: clamp(Math.round(step), 0, lastStep()), playing: false });
}

export const nudge = (steps) => seek(shownStep() + steps);

/** Plays the record at `rate()` steps a second, as far as the server keeps up; or pauses it. */
export async function togglePlay(rate) {
  const own = ++playback;
  if (state.playing || !lastStep()) return update({ playing: false });
  const atEnd = shownStep() >= lastStep();
  update({ playing: true, cursor: atEnd ? 0 : state.cursor });
  for (;;) {
    const stride = Math.ceil(rate() / MOST_FRAMES);
    await Promise.all([fetchStep(), sleep((1000 * stride) / rate())]);
    if (!state.playing || own !== playback) return;
    if (state.cursor >= lastStep()) return isActive() ? goLive() : update({ playing: false });
    update({ cursor: Math.min(state.cursor + stride, lastStep()) });
  }
}

const stepKey = (s) => [s.run, s.cursor, s.grid, s.connections];
let fetched = "";

// While the scrubber is dragged, the steps that it passes during a request are skipped.
const fetchStep = oneAtATime(async () => {
  const { run, cursor, grid } = state;
  if (fetched === String(stepKey(state))) return;
  fetched = String(stepKey(state));
  if (cursor === null) return;
  const [scene, picture] = await Promise.all([
    get(ownRunPath(run, "steps", cursor)).catch(reason),
    fetchPicture(runPath(run, "steps", cursor), grid).catch(reason),
  ]);
  if (run !== state.run || isLive()) return;
  show(picture);
  update(typeof scene === "string" ? { playing: false, scene: null } : { scene });
});

async function fetchPicture(path, grid) {
  const { has_frames: hasFrames, has_rom: hasRom = true } = state.record ?? {};
  if (!hasRom && !hasFrames) return "This run stores no frames. Import its ROM to see them.";
  return getFile(`${path}/frame`, { grid: grid && hasRom });
}

function reason(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** Asks again what the run on show is called, and what it holds. */
export const fetchRecord = oneAtATime(
  inBackground(async () => {
    const { run } = state;
    if (run === null) return;
    const record = await get(ownRunPath(run)).catch((error) => {
      if (error.status === 404 && run === state.run && !isActive()) goLive(); // it was deleted
      throw error;
    });
    if (run === state.run) update({ record });
  }),
  500,
);

export function start() {
  watch(stepKey, fetchStep);
  watch(({ run, connections, live }) => {
    const news = isActive() && [live.checkpoints, live.score, live.stats.restores];
    return [isActive() && run, connections, news, live?.playthrough];
  }, fetchRecord);
  setInterval(() => {
    const { record, offline } = state;
    if (record && !record.playthrough && !record.result && !offline) fetchRecord();
  }, REFRESH_MS);
}
