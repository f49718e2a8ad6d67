// Going on from a past step: in the same playthrough, or in a new one.

import { post, runPath } from "./api.js";
import { change } from "./controls.js";
import { count } from "./format.js";
import { obstacles } from "./obstacles.js";
import { ask } from "./question.js";
import { state } from "./store.js";

export async function rewind(step) {
  const { id, name, scored } = state.live.playthrough; // another may be active after the question
  const question = {
    title: `Rewind ${name} to step ${count(step)}?`,
    text: "This playthrough is scored. Its result will list the rollback as an aid.",
    verb: "Rewind",
  };
  if (scored && (await ask(question)) === null) return;
  const messages = { busy: "Rewinding…", done: `The game is back at step ${count(step)}.` };
  await change((query) => post("/api/rewind", { step }, query), obstacles.load, messages, id);
}

export async function branch(step) {
  const path = runPath(state.run, "branch");
  const name = await ask({
    title: `Branch at step ${count(step)}`,
    text: "A new playthrough goes on from there, and this run stays as it is. Any agent is stopped.",
    verb: "Branch",
    name: "",
  });
  if (name === null) return;
  const messages = { busy: "Branching…", done: "The branch is now the live game." };
  await change(() => post(path, { step, name: name || undefined }), obstacles.branch, messages);
}
