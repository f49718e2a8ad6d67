// The game's picture: the newest live one, or that of a past step.

import { guard } from "./controls.js";
import { $ } from "./dom.js";
import { obstacles } from "./obstacles.js";
import { oneAtATime } from "./pacing.js";
import { isLive, state, update, watch } from "./store.js";

let livePicture = null;
let wanted = null; // a PNG, or a text that says why there is none

const draw = oneAtATime(async () => {
  if (wanted === null || document.hidden) return;
  const [picture, canvas] = [wanted, $("screen")];
  const missing = typeof picture === "string";
  if (canvas.hidden !== missing) [canvas.hidden, $("no-picture").hidden] = [missing, !missing];
  if (missing) {
    $("no-picture").textContent = picture;
    return;
  }
  const bitmap = await createImageBitmap(picture);
  $("stage").style.aspectRatio = bitmap.width / bitmap.height;
  document.body.classList.toggle("widescreen", bitmap.width >= 1.5 * bitmap.height);
  // A whole multiple that the browser then shrinks to fit: pixels stay both sharp and even.
  const fit = Math.min(canvas.clientWidth / bitmap.width, canvas.clientHeight / bitmap.height);
  const scale = Math.max(Math.ceil(fit * devicePixelRatio), 1);
  const [width, height] = [bitmap.width * scale, bitmap.height * scale];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
});

export function show(picture) {
  wanted = picture;
  draw();
}

export function showLive(picture) {
  livePicture = picture;
  if (isLive()) show(picture);
}

export function start() {
  guard($("grid"), obstacles.grid).onclick = () => update({ grid: !state.grid });
  watch(
    (s) => [s.grid],
    (grid) => $("grid").setAttribute("aria-pressed", grid),
  );
  watch(
    () => [isLive()],
    (live) => live && show(livePicture),
  );
  document.addEventListener("visibilitychange", draw);
  new ResizeObserver(draw).observe($("stage"));
}
