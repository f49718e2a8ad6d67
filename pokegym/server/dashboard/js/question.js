// Asking before a step that deserves it.

import { $ } from "./dom.js";

/** Returns null for no; else the name typed, if a `name` is proposed, or an empty text. */
export function ask({ title, text = "", verb, name = null, dangerous = false }) {
  const dialog = $("question");
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  Object.assign($("answer"), { hidden: name === null, value: name ?? "", required: !!name });
  Object.assign($("agree"), { textContent: verb, className: dangerous ? "danger" : "primary" });
  $("refuse").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  if (name !== null) $("answer").select();
  return new Promise((answer) => {
    dialog.onclose = () => answer(dialog.returnValue ? $("answer").value.trim() : null);
  });
}
