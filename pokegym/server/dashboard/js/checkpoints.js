// A run's checkpoints, newest first; saving one, and uploading a state.

import { ownRunPath, post, upload } from "./api.js";
import { $, button, empty, fill, h } from "./dom.js";
import { count, milestoneName, words } from "./format.js";
import { isActive, lastStep, state, watch } from "./store.js";
import { seek } from "./playback.js";
import { attempt, onSubmit, toast } from "./toast.js";
import { branch, change, rewind } from "./rewind.js";

const PAGE = 48;
const MAX_UPLOAD_MB = 8; // the server's limit
const KINDS = { request: "save", milestone: "milestone", start: "start" }; // the rest are automatic

let pages = 1;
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
  const act = (verb, go, disabled) =>
    button("", verb, () => go(step), { disabled, "aria-label": `${verb} ${name}` });
  return h(
    "li",
    { data: { reason } },
    button(".thumbnail", image, () => seek(step), { "aria-label": `Show ${name}` }),
    h("strong.clipped", { title: name }, name),
    h("small", {}, `${KINDS[reason] ?? reason} · step ${count(step)}`),
    h(
      "div.row",
      {},
      isActive() && act("Load", rewind),
      act("Branch", branch, !state.record.has_rom),
    ),
  );
}

function draw() {
  const all = chosen().reverse();
  fill($("checkpoint-count"), count(all.length));
  if (state.tab !== "checkpoints") return;
  const list = $("checkpoint-list");
  const entries = all.slice(0, pages * PAGE).map((checkpoint) => {
    const key = JSON.stringify([state.record.id, checkpoint, isActive()]);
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
  const name = $("save-name").value.trim() || `step ${lastStep()}`;
  const saved = await attempt(() => post("/save", { name }), { done: "Saved." });
  if (saved) $("save-name").value = "";
}

async function send() {
  const [file] = $("upload-file").files;
  if (file?.size > MAX_UPLOAD_MB << 20) {
    toast(`${file.name} is larger than ${MAX_UPLOAD_MB} MB, so it is no save state.`, "bad");
  } else if (file) {
    const messages = { busy: `Loading ${file.name}…`, done: `Loaded ${file.name}.` };
    await change(() => upload("/api/upload", file), messages);
  }
  $("upload-file").value = ""; // or choosing the same file again would be no change
}

export function start() {
  onSubmit($("save"), save);
  $("upload").onclick = () => $("upload-file").click();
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
  watch((s) => [s.record, s.tab, isActive()], draw);
  watch(
    (s) => [isActive(), s.live?.playthrough.scored],
    (active, scored) => {
      $("save").hidden = !active;
      $("upload").hidden = Boolean(scored);
    },
  );
}
