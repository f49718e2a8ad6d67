// A run's checkpoints, newest first; saving one, and uploading a state.

import { ownRunPath, post, upload } from "./api.js";
import { change, guard, steer } from "./controls.js";
import { $, button, empty, fill, h } from "./dom.js";
import { count, milestoneName, words } from "./format.js";
import { obstacles } from "./obstacles.js";
import { seek } from "./playback.js";
import { ask } from "./question.js";
import { branch, rewind } from "./rewind.js";
import { shownStep, state, watch } from "./store.js";
import { onSubmit, toast } from "./toast.js";

const PAGE = 48;
const MAX_UPLOAD_MB = 8; // the server's limit
const KINDS = { request: "save", milestone: "milestone", start: "start" }; // the rest are automatic

let pages = 1;
let uploadsTo; // the playthrough that was on show when the file chooser opened
let cards = new Map(); // kept between draws, so that a new checkpoint does not take the focus away

const chosen = () =>
  (state.record?.checkpoints ?? []).filter(
    (c) => $("all-checkpoints").checked || c.reason in KINDS,
  );

function card({ step, reason, name: given }) {
  const name =
    (reason === "request" || reason === "map" ? given : milestoneName(given)) || words(reason);
  const src = ownRunPath(state.record.id, "steps", step, "thumbnail");
  const image = h("img", { src, alt: "", loading: "lazy" });
  const act = (verb, go, obstacle, spec = "") =>
    guard(button(spec, verb, go, { "aria-label": `${verb} ${name}` }), obstacle);
  return h(
    "li",
    { data: { reason } },
    button(".thumbnail", image, () => seek(step), { "aria-label": `Show ${name}` }),
    h("strong.clipped", { title: name }, name),
    h("small", {}, `${KINDS[reason] ?? reason} · step ${count(step)}`),
    h(
      "div.row",
      {},
      act("Load", () => rewind(step), obstacles.load),
      act("Branch", () => branch(step), obstacles.branch),
    ),
    reason === "request" && act("Rename", () => rename(given), obstacles.save, ".quiet.rename"),
  );
}

function draw() {
  const all = chosen().reverse();
  fill($("checkpoint-count"), count(all.length));
  if (state.tab !== "checkpoints") return;
  const list = $("checkpoint-list");
  const entries = all.slice(0, pages * PAGE).map((checkpoint) => {
    const key = JSON.stringify([state.record.id, checkpoint]);
    return [key, cards.get(key) ?? card(checkpoint)];
  });
  cards = new Map(entries);
  const kept = new Set(cards.values());
  for (const child of [...list.children]) if (!kept.has(child)) child.remove();
  [...kept].forEach((item, index) => {
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
  if (!kept.size) fill(list, h("li", {}, empty("No checkpoints.")));
  const left = all.length - kept.size;
  Object.assign($("more-checkpoints"), { hidden: !left, textContent: `${count(left)} earlier` });
}

async function save() {
  const [step, { id }] = [shownStep(), state.live.playthrough];
  const name = $("save-name").value.trim() || `step ${step}`;
  const old = state.record?.checkpoints.find((c) => c.reason === "request" && c.name === name);
  const question = old && {
    title: `Replace ${name}?`,
    text: `That save is of step ${count(old.step)}. The step stays on the timeline.`,
    verb: "Replace",
  };
  if (old && old.step !== step && (await ask(question)) === null) return;
  const work = (query) => post("/save", { name, step }, query);
  const busy = state.live.thinking && "Saving when the agent has answered…";
  const messages = { busy, done: `Saved step ${count(step)}.` };
  if (await steer(work, obstacles.save, messages, id)) $("save-name").value = "";
}

async function rename(was) {
  const { id } = state.live.playthrough;
  const name = await ask({ title: `Rename ${was}`, verb: "Rename", name: was });
  const work = (query) => post("/api/dashboard/saves/rename", { was, name }, query);
  if (name) await steer(work, obstacles.save, {}, id);
}

function chooseFile() {
  uploadsTo = state.live.playthrough.id;
  $("upload-file").click();
}

async function send() {
  const [file] = $("upload-file").files;
  if (file?.size > MAX_UPLOAD_MB << 20) {
    toast(`${file.name} is larger than ${MAX_UPLOAD_MB} MB, so it is no save state.`, "bad");
  } else if (file) {
    const messages = { busy: `Loading ${file.name}…`, done: `Loaded ${file.name}.` };
    const work = (query) => upload("/api/upload", file, query);
    await change(work, obstacles.upload, messages, uploadsTo);
  }
  $("upload-file").value = ""; // or choosing the same file again would be no change
}

export function start() {
  onSubmit($("save"), save);
  guard($("save-step"), obstacles.save);
  guard($("upload"), obstacles.upload).onclick = chooseFile;
  $("upload-file").onchange = send;
  $("all-checkpoints").onchange = draw;
  $("more-checkpoints").onclick = () => {
    pages += 1;
    draw();
  };
  watch(
    (s) => [s.run],
    () => (pages = 1),
  );
  watch((s) => [s.record, s.tab], draw);
}
