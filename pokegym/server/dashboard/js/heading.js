// What is on show, in words: the run's name, the step, and banners for what needs attention.

import { guard } from "./controls.js";
import { $, button, fill, h } from "./dom.js";
import { count, plural, words } from "./format.js";
import { activate } from "./library.js";
import { obstacles } from "./obstacles.js";
import { VIEWER, isActive, isLive, watch } from "./store.js";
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

/** Returns the banner of a run that is not the active one, whose controls are disabled. */
function otherRun({ id, name, hasRom }, active) {
  const load = button(".quiet", "Load it", () => activate({ id, name }));
  const text = `You are watching ${name}. The active playthrough is ${active}.`;
  return banner("busy", text, id && guard(load, () => obstacles.activate({ id, hasRom })));
}

function drawBanners(offline, agent, result, fileError, other, active, isHeld) {
  const toLog = button(".quiet", "Read the log", () => openTab("log"));
  const dismiss = button(".quiet", "Dismiss", ({ target }) => target.parentElement.remove());
  const stopped = agent?.status === "stopped";
  const ending = result && `${words(result.end_reason)} after ${plural(result.steps, "step")}`;
  fill(
    $("banners"),
    offline && banner("bad", offline),
    other && otherRun(other, active),
    isHeld && banner("busy", "Another tab is in manual control."),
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
    const { playthrough: id, name, has_rom: hasRom, result } = record ?? {};
    const goesOn = id && ["stopped", "error"].includes(result?.end_reason);
    const own = isActive() ? live : { result: !goesOn && result };
    const other = live && record && !isActive() && { id, name, hasRom };
    const isHeld = isActive() && ![null, VIEWER].includes(live.held_by);
    return [offline, own.agent, own.result, choices?.error, other, live?.playthrough.name, isHeld];
  }, drawBanners);
  watch(
    (s) => [isActive() && !s.offline && s.live.thinking],
    (seconds) => fill($("thinking"), seconds && `Thinking for ${count(seconds)} s`),
  );
}
