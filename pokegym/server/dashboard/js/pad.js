// Manual control. Presses are sent in order, and recorded like anybody's.

import { post } from "./api.js";
import { $, button, fill, h } from "./dom.js";
import { oneAtATime } from "./pacing.js";
import { isLive, state, update, watch } from "./store.js";
import { goLive } from "./playback.js";
import { attempt } from "./toast.js";

// The action, the button's face, its name, and its key: those of `pokegym play`.
const BUTTONS = [
  ["walk_left", "←", "Left", "ArrowLeft"],
  ["walk_up", "↑", "Up", "ArrowUp"],
  ["walk_down", "↓", "Down", "ArrowDown"],
  ["walk_right", "→", "Right", "ArrowRight"],
  ["press_a", "A", "A", "x"],
  ["press_b", "B", "B", "z"],
  ["press_start", "Start", "Start", "Enter"],
  ["press_select", "Select", "Select", "Backspace"],
  ["wait_60", "Wait", "Wait", " "],
];
const MAX_WAITING = 20; // presses

const waiting = []; // the first is under way

const flush = oneAtATime(async () => {
  while (waiting.length) {
    const sent = await attempt(() => post("/api/actions", { actions: [waiting[0]], manual: true }));
    waiting.splice(0, sent && state.manual ? 1 : Infinity);
  }
});

function press(action) {
  if (waiting.length < MAX_WAITING) waiting.push(action);
  flush();
}

function onKey(event) {
  const [action] = BUTTONS.find((b) => b[3].toLowerCase() === event.key.toLowerCase()) ?? [];
  if (!state.manual || !action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || !waiting.length) press(action); // so that letting go stops the walk
}

const isPlaying = ({ agent }) => agent.name && ["starting", "running"].includes(agent.status);

/** Takes the game, which pauses a launched agent; or lets it go. */
export async function toggleManual() {
  if (state.manual || !state.live) return update({ manual: false });
  goLive();
  const pause = () => post("/control", { state: "paused" });
  if (isPlaying(state.live) && !(await attempt(pause))) return;
  update({ manual: true });
  $("stage").focus();
}

export function start() {
  const key = ([action, face, name, shortcut]) =>
    button(
      "",
      [face, shortcut.length === 1 && shortcut.trim() && h("kbd", {}, shortcut)],
      () => press(action),
      {
        "aria-label": name,
        title: `${name} (${shortcut.trim() || "Space"})`,
        onmousedown: (event) => event.preventDefault(), // the screen keeps the keyboard
      },
    );
  fill($("pad"), BUTTONS.map(key));
  $("manual").onclick = toggleManual;
  $("stage").onkeydown = onKey;
  watch(
    (s) => [s.manual],
    (manual) => {
      $("manual").setAttribute("aria-pressed", manual);
      [$("pad").hidden, $("caption").hidden] = [!manual, manual];
      $("stage").tabIndex = manual ? 0 : -1;
      $("stage").classList.toggle("held", manual);
    },
  );
  watch(
    () => [isLive()],
    (live) => live || update({ manual: false }),
  );
  watch(
    (s) => [s.live && isPlaying(s.live)],
    (playing) => playing && update({ manual: false }),
  );
}
