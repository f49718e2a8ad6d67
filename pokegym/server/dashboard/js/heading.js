// What is on show, in words: the run's name, the step, and banners for what needs attention.

import { $, button, fill, h } from "./dom.js";
import { count, plural, words } from "./format.js";
import { isActive, isLive, watch } from "./store.js";
import { openTab } from "./tabs.js";

function drawName(name, kind, aids) {
  if (!name) return;
  fill($("run-name"), name);
  fill($("run-kind"), kind, aids?.length > 0 && ` · ${plural(aids.length, "aid")}`);
  const listed = aids?.length ? ` Aids: ${aids.join(", ")}.` : "";
  $("open-library").title = `Playthroughs and runs (O).${listed}`;
  document.title = `${name} · pokegym`;
}

function naming({ live, record }) {
  if (!isActive()) return [record?.name, `${record?.env} · ${record?.policy}`, record?.aids];
  const { name, game, env, scored } = live.playthrough;
  return [name, scored ? `${env} · scored` : `${game} · free play`, live.aids];
}

function position({ offline, cursor, scene }) {
  if (offline) return ["failed", "Offline"];
  if (isLive()) return ["running", "Live"];
  if (cursor === null) return ["starting", "Connecting"];
  return [scene?.step === cursor ? "paused" : "starting", `Step ${count(cursor)}`];
}

function describe(move) {
  if (move.type !== "press") return move.type === "restore" ? "Restored" : "";
  return move.buttons === "NONE" ? "Waited" : `Pressed ${move.buttons}`;
}

const banner = (tone, text, action) =>
  h("p.banner", { data: { tone } }, h("span.prose", {}, text), action);

function drawBanners(offline, agent, result, fileError) {
  const toLog = button(".quiet", "Read the log", () => openTab("log"));
  const dismiss = button(".quiet", "Dismiss", ({ target }) => target.parentElement.remove());
  const stopped = agent?.status === "stopped";
  const ending = result && `${words(result.end_reason)} after ${plural(result.steps, "step")}`;
  fill(
    $("banners"),
    offline && banner("bad", offline),
    stopped && agent.error && banner("bad", `${agent.name} stopped: ${agent.error}`, toLog),
    stopped &&
      agent.note &&
      !result &&
      banner("warn", `${agent.name} stopped. ${agent.note}`, dismiss),
    result && banner(result.success ? "good" : "warn", `The episode is over. ${ending}.`),
    fileError && banner("warn", fileError),
  );
}

export function start() {
  watch(naming, drawName);
  watch(position, (status, text) => (fill($("position"), text).dataset.status = status));
  watch(
    (s) => [s.scene?.move],
    (move) => move && fill($("move"), describe(move)),
  ); // null in mid-action
  watch(({ offline, live, record, choices }) => {
    const own = isActive() ? live : { result: record?.result };
    return [offline, own.agent, own.result, choices?.error];
  }, drawBanners);
}
