// The bar at the bottom: scrubbing, playing, and the marks of a run.

import { guard } from "./controls.js";
import { $, fill, h } from "./dom.js";
import { count, words } from "./format.js";
import { obstacles } from "./obstacles.js";
import { goLive, nudge, seek, togglePlay } from "./playback.js";
import { branch, rewind } from "./rewind.js";
import { isLive, lastStep, shownStep, state, watch } from "./store.js";

const SLOTS = 300; // along the track; a slot shows one mark of each type

export const play = () => togglePlay(() => Number($("rate").value));

function marks(record) {
  const saves = (record?.checkpoints ?? []).filter(({ reason }) => reason === "request");
  return [...(record?.marks ?? []), ...saves.map((save) => ({ ...save, type: "save" }))];
}

/** Goes to the next mark, for a `direction` of 1, or to the one before, for -1. */
export function jump(direction) {
  const gaps = [0, lastStep(), ...marks(state.record).map(({ step }) => step)]
    .map((step) => (step - shownStep()) * direction)
    .filter((gap) => gap > 0);
  if (gaps.length) nudge(direction * gaps.reduce((a, b) => Math.min(a, b)));
}

function drawMarks(record) {
  const slot = ({ type, step }) => `${type} ${Math.round((step / record.steps) * SLOTS)}`;
  const spread = new Map(marks(record).map((mark) => [slot(mark), mark]));
  const drawn = [...spread.values()].map(({ type, step, name }) => {
    const title = `${words(type)} at step ${count(step)}: ${name}`;
    const mark = h("i", { title, data: { type }, onclick: () => seek(step) });
    mark.style.setProperty("--step", step);
    return mark;
  });
  fill($("marks"), drawn);
}

function drawPosition(step, steps) {
  $("scrubber").max = $("step").max = steps;
  $("scrubber").value = step;
  if (document.activeElement !== $("step")) $("step").value = step;
  $("steps").textContent = `of ${count(steps)}`;
  $("track").style.setProperty("--steps", Math.max(steps, 1));
  $("track").style.setProperty("--share", steps ? step / steps : 0);
}

export function start() {
  $("scrubber").oninput = () => seek($("scrubber").valueAsNumber);
  $("step").onchange = () => seek($("step").valueAsNumber);
  $("step").onblur = () => drawPosition(shownStep(), lastStep());
  $("back").onclick = () => nudge(-1);
  $("forward").onclick = () => nudge(1);
  $("play").onclick = play;
  guard($("live"), () => isLive() && "The live game is on show.").onclick = goLive;
  guard($("rewind"), obstacles.rewind).onclick = () => rewind(shownStep());
  guard($("branch"), obstacles.branch).onclick = () => branch(shownStep());
  watch((s) => [s.record], drawMarks);
  watch(() => [shownStep(), lastStep()], drawPosition);
  watch(
    (s) => [s.playing],
    (playing) => $("play").setAttribute("aria-pressed", playing),
  );
  watch(
    (s) => [s.run !== null && !isLive()],
    (isPast) => document.body.classList.toggle("past", isPast),
  );
}
