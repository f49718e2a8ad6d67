// Short messages on how a request went.

import { ApiError } from "./api.js";
import { $, button, fill, h } from "./dom.js";
import { state, watch } from "./store.js";

const SHOWN_MS = { good: 3_000, warn: 8_000, bad: 15_000, busy: 600_000 };
let timer;
let tellsOfOutage = false;

function hide() {
  $("toast").togglePopover?.(false);
  fill($("toast"));
  tellsOfOutage = false;
}

export function toast(text, tone = "good") {
  hide(); // showing it anew puts it above a dialog that has opened since
  $("toast").dataset.tone = tone;
  tellsOfOutage = text === state.offline;
  $("toast").togglePopover?.(true);
  fill($("toast"), h("span", {}, text), tone === "bad" && button(".quiet", "Dismiss", hide));
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS[tone]);
}

/** Does what a person asked for, and says why if the server refuses. Returns whether it worked. */
export async function attempt(work, { busy, done } = {}) {
  if (busy) toast(busy, "busy");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, "bad");
    tellsOfOutage = !error.status;
    return false;
  }
  if (done) toast(done);
  else if (busy) hide();
  return true;
}

/** Wraps a job that nobody asked for. A lost server has its own banner, so that goes unsaid. */
export const inBackground = (job) => async () => {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status) toast(error.message, "bad");
  }
};

/** Handles a form, and ignores a second submission while the first is under way. */
export function onSubmit(form, work) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    try {
      await work();
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

export function start() {
  watch(
    (s) => [Boolean(s.unanswered || s.offline)],
    (isOut) => !isOut && tellsOfOutage && hide(),
  );
}
