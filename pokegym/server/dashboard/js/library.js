// The dialog of playthroughs and of the other runs that the server can find.

import { get, post, remove } from "./api.js";
import { change, guard } from "./controls.js";
import { $, button, empty, fill, h, offer } from "./dom.js";
import { count, date, words } from "./format.js";
import { obstacles } from "./obstacles.js";
import { fetchRecord, goLive, open } from "./playback.js";
import { ask } from "./question.js";
import { state, watch } from "./store.js";
import { attempt, onSubmit } from "./toast.js";

const HEADS = ["Name", "Game", "Played by", "Steps", "Turns", "Started", ""];

const closing = async (work) => (await work) && $("library").close();
const pathOf = ({ id }) => `/api/playthroughs/${encodeURIComponent(id)}`;
const act = (spec, verb, { name }, go) =>
  button(spec, verb, go, { "aria-label": `${verb} ${name}` });

/** Makes a playthrough the active one, and shows it. */
export const activate = ({ id, name }) =>
  change(
    () => post(`${pathOf({ id })}/load`),
    () => obstacles.activate({ id }),
    { busy: `Loading ${name}…` },
  );

function row({ name, created }, game, run, note, actions) {
  const cells = [game, run?.policy, count(run?.steps), count(run?.turns), date(created)];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, note && h("span.tag", {}, note)),
    cells.map((cell, index) => h("td", { data: { head: HEADS[index + 1] } }, cell)),
    h("td", {}, h("div.row.end", {}, actions)),
  );
}

function table(rows, nothing) {
  const head = h(
    "tr",
    {},
    HEADS.map((name) => h(name ? "th" : "td", {}, name)),
  );
  return rows.length ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows)) : empty(nothing);
}

async function erase(playthrough) {
  const question = {
    title: `Delete ${playthrough.name}?`,
    text: "Its run, its saves and the agent's memory go with it. This cannot be undone.",
    verb: "Delete",
    dangerous: true,
  };
  if ((await ask(question)) === null || !(await attempt(() => remove(pathOf(playthrough))))) return;
  if (state.run === playthrough.run) goLive();
  await refresh();
  $("new-name").focus();
}

async function rename(playthrough) {
  const was = playthrough.name;
  const name = await ask({ title: `Rename ${was}`, verb: "Rename", name: was });
  if (!name || !(await attempt(() => post(`${pathOf(playthrough)}/rename`, { name })))) return;
  fetchRecord();
  await refresh();
}

function playthroughRow(playthrough, run) {
  const { id, active, scored, env, game } = playthrough;
  const own = (verb, go, obstacle, spec = "") =>
    guard(act(spec, verb, playthrough, go), () => obstacle({ id, hasRom: run?.has_rom }));
  const watchLive = () => {
    goLive();
    return true;
  };
  const actions = [
    !active && own("Load", () => closing(activate(playthrough)), obstacles.activate),
    act("", "Watch", playthrough, () => closing(active ? watchLive() : open(playthrough.run))),
    own("Rename", () => rename(playthrough), obstacles.rename),
    own("Delete", () => erase(playthrough), obstacles.remove, ".danger"),
  ];
  return row(playthrough, scored ? env : game, run, active && "active", actions);
}

function runRow(run) {
  const playable = run.has_rom || run.has_frames;
  const note = playable ? run.result && words(run.result.end_reason) : "no pictures";
  return row(
    run,
    run.env,
    run,
    note,
    act("", "Watch", run, () => closing(open(run.id))),
  );
}

function refresh() {
  return attempt(async () => {
    const [{ playthroughs }, { runs }] = await Promise.all([
      get("/api/playthroughs"),
      get("/api/runs"),
    ]);
    const byId = new Map(runs.map((run) => [run.id, run]));
    const own = playthroughs.map((each) => playthroughRow(each, byId.get(each.run)));
    const others = runs.filter((run) => !run.playthrough).map(runRow);
    fill($("playthroughs"), table(own, "None."));
    fill(
      $("runs"),
      table(others, "None. Runs below the folder given with --runs are listed here."),
    );
  });
}

function offerRules() {
  const { games, env } = state.games;
  const envs = games.find(({ game }) => game === $("new-game").value)?.envs ?? [];
  const scored = (env ? [env] : envs).map((id) => [id, `Scored: ${id}`]);
  offer($("new-env"), env ? scored : [["", "Free play, the whole game"], ...scored]);
}

function offerGames(games, current) {
  if (!games || !current) return;
  const names = games.env ? [current] : games.games.map(({ game }) => game);
  offer(
    $("new-game"),
    names.map((name) => [name, name]),
  );
  $("new-game").value = current;
  offerRules();
}

async function create() {
  const [name, game, env] = ["new-name", "new-game", "new-env"].map((id) => $(id).value.trim());
  const body = { name: name || undefined, ...(env ? { env } : { game }) };
  const work = () => post("/api/playthroughs", body);
  if (!(await change(work, obstacles.begin, { busy: `Starting ${game}…` }))) return;
  $("new-name").value = "";
  $("library").close();
}

export function openLibrary() {
  fill($("playthroughs"), empty("Loading…"));
  fill($("runs"));
  $("library").showModal();
  refresh();
}

export function start() {
  $("open-library").onclick = openLibrary;
  $("new-game").onchange = offerRules;
  onSubmit($("new-playthrough"), create);
  guard($("begin"), obstacles.begin);
  watch(
    (s) => [s.connections, s.live?.playthrough],
    () => $("library").open && refresh(),
  );
  watch((s) => [s.games, s.live?.playthrough.game], offerGames);
}
