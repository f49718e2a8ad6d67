// Launching, pausing and stopping an agent, and the game's pace.

import { get, post } from "./api.js";
import { $, fill, h, offer } from "./dom.js";
import { oneAtATime } from "./pacing.js";
import { state, update, watch } from "./store.js";
import { attempt, inBackground, onSubmit } from "./toast.js";
import { change } from "./rewind.js";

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

async function launch() {
  const [game, name] = [$("launch-game").value, $("launch-agent").value];
  const work = async () => {
    if (game) await post("/api/playthroughs", state.games.env ? {} : { game });
    $("launch-game").value = "";
    await (name ? post("/api/agents/launch", { name }) : post("/control", { state: "running" }));
  };
  if (await change(work, { busy: game && `Starting ${game}…` })) $("pause").focus();
}

export async function togglePause() {
  const now = state.live?.control ?? "stopped";
  if (now === "stopped") return;
  await attempt(() => post("/control", { state: now === "paused" ? "running" : "paused" }));
}

/** Chooses an agent in the list, so that Launch goes on with whoever played last. */
function propose(name) {
  const option = [...$("launch-agent").options].find(({ value }) => value === name);
  if (option) option.selected = true;
}

function drawStatus(now, agent) {
  if (!agent) return;
  const stopped = now === "stopped";
  const hadFocus = $("agent-controls").contains(document.activeElement);
  const name = stopped || agent.status !== "stopped" ? agent.name : OUTSIDE[1];
  const pill = fill(
    $("agent-status"),
    name && h("b.clipped", {}, name),
    name ? ` ${now}` : "No agent",
  );
  Object.assign(pill, { hidden: false, title: agent.error || agent.note });
  pill.dataset.status = stopped && agent.error ? "failed" : now;
  [$("launcher").hidden, $("agent-controls").hidden] = [!stopped, stopped];
  if (!stopped) propose(agent.status === "stopped" ? OUTSIDE[0] : agent.name);
  if (stopped && hadFocus) $("launch").focus();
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
  $("pause").onclick = togglePause;
  $("stop").onclick = () => attempt(() => post("/control", { state: "stopped" }));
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
}
