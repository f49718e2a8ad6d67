// The tabs of the middle column.

import { $ } from "./dom.js";
import { state, update, watch } from "./store.js";

export const TABS = ["turns", "context", "checkpoints", "log", "map", "boxes"];

/** Opens a tab, and puts the focus on it. */
export function openTab(name) {
  update({ tab: name });
  $(`tab-${name}`).focus();
}

export function start() {
  for (const name of TABS) $(`tab-${name}`).onclick = () => openTab(name);
  $("tabs").onkeydown = (event) => {
    const at = TABS.indexOf(state.tab);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    openTab(TABS.at(to % TABS.length));
  };
  watch(
    (s) => [s.tab],
    (tab) => {
      for (const name of TABS) {
        $(name).hidden = name !== tab;
        $(`tab-${name}`).setAttribute("aria-selected", name === tab);
        $(`tab-${name}`).tabIndex = name === tab ? 0 : -1;
      }
    },
  );
}
