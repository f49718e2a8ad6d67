"use strict";
const byId = (id) => document.getElementById(id);
const { pictures, frames } = JSON.parse(byId("film").textContent);
const slider = byId("slider");
const items = [...document.querySelectorAll("#timeline > [data-step]")];
const FRAME_MILLISECONDS = 125;
let timer = null;
let current = null;

function show(index, item) {
  const [step, picture, pressed, place, mode, text] = frames[index];
  slider.value = index;
  byId("screen").src = pictures[picture];
  byId("step").textContent = `Step ${step.toLocaleString("en")} · ${pressed}`;
  byId("place").textContent = `${place} · ${mode}`;
  byId("text").textContent = text;
  current?.classList.remove("current");
  current = item ?? items.findLast((each) => Number(each.dataset.from) <= step);
  current?.classList.add("current");
  if (!item) current?.scrollIntoView({ block: "nearest" });
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(advance, FRAME_MILLISECONDS) : null;
  byId("play").textContent = on ? "Pause" : "Play";
}

function advance() {
  const next = slider.valueAsNumber + 1;
  if (next < frames.length) show(next);
  else play(false);
}

slider.max = frames.length - 1;
slider.addEventListener("input", () => show(slider.valueAsNumber));
byId("play").addEventListener("click", () => {
  if (!timer && slider.valueAsNumber === frames.length - 1) show(0);
  play(!timer);
});
byId("timeline").addEventListener("click", (event) => {
  const item = event.target.closest("[data-step]");
  if (!item) return;
  play(false);
  show(frames.findLastIndex(([step]) => step <= Number(item.dataset.step)), item);
});
show(0);
scrollTo(0, 0);
