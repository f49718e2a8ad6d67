// Shortcuts, and the dialog that lists them.

import { $, fill, h, isTextBox } from "./dom.js";
import { openLibrary } from "./library.js";
import { toggleSize } from "./narration.js";
import { letGo } from "./pad.js";
import { TABS, openTab } from "./tabs.js";
import { goLive, nudge } from "./playback.js";
import { jump, play } from "./timeline.js";

const click = (id) => () => $(id).click();
const help = () => $("help").showModal();

// The keys, what they do, and a function of the key that was pressed.
const SHORTCUTS = [
  ["p", "Pause or resume the agent", click("pause")],
  ["/", "Type an instruction", () => $("instruction").focus()],
  ["m", "Take control, or let go", click("manual")],
  ["g", "Grid overlay", click("grid")],
  ["123456", "The tabs, in order", (key) => openTab(TABS[key - 1])],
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
  const typing = isTextBox(event.target) || event.target.matches("select");
  if (event.key === "Escape") {
    if (typing) event.target.blur();
    else letGo();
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
