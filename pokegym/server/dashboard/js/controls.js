// What every button has in common: it acts once, or else says why it cannot.

import { ApiError } from "./api.js";
import { goLive } from "./playback.js";
import { catchUp } from "./socket.js";
import { onUpdate, state, update } from "./store.js";
import { attempt, toast } from "./toast.js";

const obstacleOf = new WeakMap(); // by element

/** Disables a button while `obstacle()` gives a reason. It keeps its place and its tab stop. */
export function guard(element, obstacle) {
  obstacleOf.set(element, obstacle);
  element.dataset.hint = element.title;
  mark(element);
  return element;
}

function mark(element) {
  const reason = obstacleOf.get(element)();
  const title = reason || element.dataset.hint;
  if (element.title !== title) element.title = title;
  if (element.ariaDisabled !== String(Boolean(reason))) element.ariaDisabled = Boolean(reason);
}

export const markAll = () => document.querySelectorAll("[data-hint]").forEach(mark);

function onClick(event) {
  const target = event.target.closest("button, summary");
  if (!target) return;
  const isSecond = event.detail > 1 && !target.matches("[data-repeats]");
  const reason = obstacleOf.get(target)?.();
  if (!isSecond && !reason) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isSecond) toast(reason, "warn");
}

/**
 * Makes a request about the active playthrough, which `work` must name by the query it is given.
 * If a change that the page had not heard of makes it fail, `obstacle` says why.
 */
export function steer(work, obstacle, messages, playthrough = state.live.playthrough.id) {
  return attempt(async () => {
    try {
      await work({ playthrough });
    } catch (error) {
      if (!(error instanceof ApiError && [403, 409].includes(error.status))) throw error;
      await catchUp();
      const reason = state.live.playthrough.id === playthrough && obstacle();
      throw reason ? new ApiError(reason, error.status) : error;
    }
  }, messages);
}

/** Does as `steer` with a request that changes the live game, and then shows that. */
export function change(work, ...rest) {
  return steer(
    async (query) => {
      update({ busy: true });
      try {
        await work(query);
        await catchUp();
      } finally {
        update({ busy: false });
      }
      goLive();
    },
    ...rest,
  );
}

export function start() {
  document.addEventListener("click", onClick, { capture: true });
  onUpdate(markAll);
}
