// Manual control. Presses are sent in order, and recorded like anybody's.

import { post } from "./api.js";
import { guard, steer } from "./controls.js";
import { $, button, fill, h, isTextBox } from "./dom.js";
import { obstacles } from "./obstacles.js";
import { oneAtATime } from "./pacing.js";
import { goLive } from "./playback.js";
import { VIEWER, isLive, state, update, watch } from "./store.js";
import { inBackground } from "./toast.js";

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
let held = null; // the id of the playthrough that was taken

const flush = oneAtATime(async () => {
  const send = (query) => post("/api/actions", { actions: [waiting[0]], manual: true }, query);
  while (waiting.length) {
    const sent = await steer(send, obstacles.control, {}, held);
    waiting.splice(0, sent && state.manual ? 1 : Infinity);
  }
});

function press(action) {
  if (waiting.length < MAX_WAITING) waiting.push(action);
  flush();
}

// It hears a key before the control that has the focus does.
function onKey(event) {
  const [action] = BUTTONS.find((b) => b[3].toLowerCase() === event.key?.toLowerCase()) ?? [];
  if (!state.manual || !action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTextBox(event.target) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  takeKeys();
  if (!event.repeat || !waiting.length) press(action); // so that letting go stops the walk
}

const takeKeys = () => state.manual && $("stage").focus({ preventScroll: true });

/** Takes the game. That pauses whoever plays, and nobody else moves it. */
async function take() {
  held = state.live.playthrough.id;
  const hold = (query) => post("/api/dashboard/hold", { held: true }, query);
  if (!(await steer(hold, obstacles.control))) return;
  goLive();
  update({ manual: true });
  $("stage").focus();
}

export const letGo = inBackground(async () => {
  if (!state.manual) return;
  update({ manual: false });
  await post("/api/dashboard/hold", { held: false });
});

export function start() {
  const key = ([action, face, name, shortcut]) =>
    button(
      "",
      [face, shortcut.length === 1 && shortcut.trim() && h("kbd", {}, shortcut)],
      () => press(action),
      {
        "aria-label": name,
        "data-repeats": "",
        title: `${name} (${shortcut.trim() || "Space"})`,
        onmousedown: (event) => event.preventDefault(), // the screen keeps the keyboard
      },
    );
  fill($("pad"), BUTTONS.map(key));
  guard($("manual"), () => !state.manual && obstacles.control());
  $("manual").onclick = () => (state.manual ? letGo() : take());
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("change", ({ target }) => target.matches(".top select") && takeKeys());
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
    (s) => [s.live?.held_by, s.offline],
    (holder, offline) => update({ manual: holder === VIEWER && !offline }),
  );
  watch(
    (s) => [s.manual && (!isLive() || Boolean(s.live.result))],
    (hasLeft) => hasLeft && letGo(),
  );
}
