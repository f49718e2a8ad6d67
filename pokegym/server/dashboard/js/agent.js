// Launching, pausing and stopping an agent, and the game's pace.

import { get, post } from "./api.js";
import { change, guard, markAll, steer } from "./controls.js";
import { $, fill, h, offer } from "./dom.js";
import { obstacles } from "./obstacles.js";
import { oneAtATime } from "./pacing.js";
import { letGo } from "./pad.js";
import { state, update, watch } from "./store.js";
import { attempt, inBackground, onSubmit } from "./toast.js";

const PACES = [1, 2, 4, 8, 16];
const OUTSIDE = ["", "Outside client", "A program of your own, which obeys start, pause and stop"];

/** Returns the launched agent's status, or else what outside clients have been told to do. */
const status = ({ agent, control }) => (agent.status === "stopped" ? control : agent.status);

const fetchChoices = oneAtATime(
  inBackground(async () => {
    const [choices, games] = await Promise.all([get("/api/agents"), get("/api/dashboard/games")]);
    update({ choices, games });
  }),
);

const launchObstacle = () =>
  obstacles.launch({ agent: $("launch-agent").value, isNew: Boolean($("launch-game").value) });

async function launch() {
  const [game, name] = [$("launch-game").value, $("launch-agent").value];
  const work = async (query) => {
    await letGo();
    const begun = game && (await post("/api/playthroughs", state.games.env ? {} : { game }));
    if (begun) query.playthrough = begun.id;
    $("launch-game").value = "";
    if (name) await post("/api/agents/launch", { name }, query);
    else await post("/control", { state: "running" }, query);
  };
  await change(work, launchObstacle, { busy: game && `Starting ${game}…` });
}

function togglePause() {
  const wanted = state.live.control === "paused" ? "running" : "paused";
  const work = async (query) => {
    await letGo();
    await post("/control", { state: wanted }, query);
  };
  return steer(work, obstacles.pause);
}

const stop = () => steer((query) => post("/control", { state: "stopped" }, query), obstacles.stop);

/** Chooses an agent in the list, so that Launch goes on with whoever played last. */
function propose(name) {
  const option = [...$("launch-agent").options].find(({ value }) => value === name);
  if (option) option.selected = true;
}

function drawStatus(now, agent) {
  if (!agent) return;
  const stopped = now === "stopped";
  const name = stopped || agent.status !== "stopped" ? agent.name : OUTSIDE[1];
  const pill = fill(
    $("agent-status"),
    name && h("b.clipped", {}, name),
    name ? ` ${now}` : "No agent",
  );
  Object.assign(pill, { hidden: false, title: agent.error || agent.note });
  pill.dataset.status = stopped && agent.error ? "failed" : now;
  if (!stopped) propose(agent.status === "stopped" ? OUTSIDE[0] : agent.name);
}

function drawChoices(choices, games, current) {
  if (!choices || !current) return;
  const listed = choices.agents.map(({ name, description }) => [name, name, description]);
  const untouched = $("launch-agent").options.length < 2;
  offer($("launch-agent"), [...listed, OUTSIDE]);
  const { agent, control } = state.live;
  if (untouched) propose(agent.name ?? (control === "stopped" ? listed[0]?.[0] : OUTSIDE[0]));
  const fresh = games.env ? [current] : games.games.map(({ game }) => game);
  offer($("launch-game"), [["", "This playthrough"], ...fresh.map((g) => [g, `New: ${g}`])]);
}

function drawPace(pace = 0) {
  const paces = [...new Set([...PACES, pace])].filter(Boolean).sort((a, b) => a - b);
  offer($("pace"), [...paces.map((each) => [each, `${each}×`]), [0, "No limit"]]);
  $("pace").value = pace;
}

export function start() {
  onSubmit($("launcher"), launch);
  $("launcher").onchange = markAll;
  guard($("launch"), launchObstacle);
  guard($("pause"), obstacles.pause).onclick = togglePause;
  guard($("stop"), obstacles.stop).onclick = stop;
  $("pace").onchange = async () => {
    const set = await attempt(() => post("/api/pace", { pace: Number($("pace").value) }));
    if (!set) drawPace(state.live?.pace);
  };
  window.addEventListener("focus", fetchChoices); // agents.yaml may have been edited meanwhile
  watch(
    (s) => [s.connections],
    (connections) => connections && fetchChoices(),
  );
  watch(({ live }) => [live && status(live), live?.agent], drawStatus);
  watch((s) => [s.choices, s.games, s.live?.playthrough.game], drawChoices);
  watch(
    (s) => [s.live?.control],
    (now) => fill($("pause"), now === "paused" ? "Resume" : "Pause"),
  );
  watch((s) => [s.live?.pace], drawPace);
  watch(
    () => [obstacles.pace()],
    (reason) => Object.assign($("pace"), { disabled: Boolean(reason), title: reason }),
  );
}
