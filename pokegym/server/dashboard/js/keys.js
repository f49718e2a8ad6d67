// Shortcuts, and the dialog that lists them.

import { togglePause } from "./agent.js";
import { $, fill, h } from "./dom.js";
import { openLibrary } from "./library.js";
import { toggleSize } from "./narration.js";
import { toggleManual } from "./pad.js";
import { toggleGrid } from "./screen.js";
import { state, update } from "./store.js";
import { openTab } from "./tabs.js";
import { goLive, nudge } from "./playback.js";
import { jump, play } from "./timeline.js";

const TABS = { 1: "turns", 2: "context", 3: "checkpoints", 4: "log" };
const help = () => $("help").showModal();

// The keys, what they do, and a function of the key that was pressed.
const SHORTCUTS = [
  ["p", "Pause or resume the agent", togglePause],
  ["/", "Type an instruction", () => $("instruction").focus()],
  ["m", "Take control, or let go", toggleManual],
  ["g", "Grid overlay", toggleGrid],
  ["1234", "Turns, context, checkpoints, log", (key) => openTab(TABS[key])],
  ["n", "Enlarge the narration", toggleSize],
  ["t", "Go to the timeline", () => $("scrubber").focus()],
  ["k", "Play or pause the record", play],
  [",.", "One step back, on", (key) => nudge(key === "," ? -1 : 1)],
  ["[]", "The mark before, after", (key) => jump(key === "[" ? -1 : 1)],
  ["l", "Follow the live game", goLive],
  ["o", "Playthroughs and runs", openLibrary],
  ["?", "This list", help],
];
const REPEATING = ",.";
const OTHER_KEYS = [
  [["↑", "↓", "Enter"], "In a list: choose a turn or event, and open it"],
  [["←", "↑", "↓", "→", "X", "Z"], "In control: walk, A, B"],
  [["Enter", "Backspace", "Space"], "In control: Start, Select, wait"],
  [["Esc"], "Leave a box, a dialog or manual control"],
];

function onKey(event) {
  const altGraph = event.getModifierState?.("AltGraph"); // how many layouts type brackets
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !altGraph;
  if (modified || event.isComposing || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("select, input:not([type=range], [type=checkbox])");
  if (event.key === "Escape") {
    if (typing) event.target.blur();
    else if (state.manual) update({ manual: false });
  }
  if (typing || event.key?.length !== 1) return;
  const key = event.key.toLowerCase();
  const shortcut = SHORTCUTS.find(([keys]) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(key)) shortcut[2](key);
}

export function start() {
  const rows = [...SHORTCUTS, ...OTHER_KEYS].map(([keys, text]) => [
    h(
      "dt",
      {},
      [...keys].map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, text),
  ]);
  fill($("shortcuts"), rows);
  $("open-help").onclick = help;
  document.addEventListener("keydown", onKey);
}
