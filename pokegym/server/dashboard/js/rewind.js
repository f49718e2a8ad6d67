// Going on from a past step: in the same playthrough, or in a new one.

import { get, post, runPath } from "./api.js";
import { count } from "./format.js";
import { ask } from "./question.js";
import { state } from "./store.js";
import { goLive, hear } from "./playback.js";
import { attempt } from "./toast.js";

const MAX_NAME = 100;

/** Makes a request that changes the live game, and then shows that. */
export function change(work, messages) {
  return attempt(async () => {
    await work();
    hear(await get("/api/dashboard/live"));
    goLive();
  }, messages);
}

export async function rewind(step) {
  const question = {
    title: `Rewind to step ${count(step)}?`,
    text: "This playthrough is scored. Its result will list the rollback as an aid.",
    verb: "Rewind",
  };
  if (state.live.playthrough.scored && (await ask(question)) === null) return;
  const messages = { busy: "Rewinding…", done: `The game is back at step ${count(step)}.` };
  await change(() => post("/api/rewind", { step }), messages);
}

export async function branch(step) {
  const { run, record } = state;
  const ending = ` from ${step}`;
  const name = await ask({
    title: `Branch at step ${count(step)}`,
    text: "A new playthrough goes on from there, and this run stays as it is. Any agent is stopped.",
    verb: "Branch",
    name: [...(record?.name ?? "Branch")].slice(0, MAX_NAME - ending.length).join("") + ending,
  });
  if (name === null) return;
  const messages = { busy: "Branching…", done: "The branch is now the live game." };
  await change(() => post(runPath(run, "branch"), { step, name: name || undefined }), messages);
}
