// What the page shows. Modules change it with `update` and follow it with `watch`.

/** The name by which the server knows this page. */
export const VIEWER = crypto.getRandomValues(new Uint32Array(3)).join("-");

export const state = {
  offline: "", // why the server cannot be heard, if it cannot
  unanswered: false, // whether the last request got no answer
  busy: false, // whether a request to change the live game is under way
  exporting: false,
  connections: 0, // made so far: what was fetched before the last may be stale
  live: null, // the server's last word on the active playthrough
  run: null, // the id of the run on show
  record: null, // what the server tells of that run: its size, marks and checkpoints
  cursor: null, // the step that was asked for; null follows the live game
  scene: null, // the step that is shown
  playing: false, // whether the cursor moves on by itself
  grid: false,
  manual: false,
  tab: "turns",
  choices: null, // the agents that can be launched, or the error in their file
  games: null,
};

const watchers = [];
const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** Calls `react` after every update. */
export const onUpdate = (react) => watchers.push(react);

/** Calls `react` with the values that `select` lists, whenever one of them has changed. */
export function watch(select, react) {
  let before = null;
  watchers.push(() => {
    const now = select(state);
    const changed = !before?.every((value, index) => same(value, now[index]));
    before = now;
    try {
      if (changed) react(...now);
    } catch (error) {
      reportError(error); // one panel's fault must not freeze the others
    }
  });
}

/** Returns whether the run on show is that of the active playthrough, at whichever step. */
export const isActive = () => state.live !== null && state.run === state.live.run;

/** Returns whether the present of the live game is on show. */
export const isLive = () => isActive() && state.cursor === null;

export const lastStep = () => (isActive() ? state.live.scene.step : (state.record?.steps ?? 0));

export const shownStep = () => state.cursor ?? lastStep();

/** Returns the number of `turns` or `events` in the run on show. */
export const total = (name) => (isActive() ? state.live : state.record)?.[name] ?? 0;
