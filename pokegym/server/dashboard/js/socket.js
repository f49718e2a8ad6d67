// The live feed: pictures and the playthrough's state. It reconnects for as long as it takes.

import { get } from "./api.js";
import { sleep } from "./pacing.js";
import { showLive } from "./screen.js";
import { VIEWER, state, update, watch } from "./store.js";
import { hear } from "./playback.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3_000;
const PING_MS = 10_000;
const LOST = "The server is not answering. The page will go on when it is back.";
const REFUSED = "The server wants another token. Open the address that it printed.";

let socket = null;

function send(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

/** Fetches the present. The answer may arrive after newer news, so the socket repeats its own. */
export async function catchUp() {
  hear(await get("/api/dashboard/live"));
  send(JSON.stringify({ repeat: true }));
}

/** Listens until the connection ends. Returns whether there was one. */
function listen() {
  const origin = location.origin.replace(/^http/, "ws");
  const own = (socket = new WebSocket(`${origin}/api/dashboard/live?viewer=${VIEWER}`));
  let opened = false;
  let silences = 0;
  return new Promise((ended) => {
    // After a laptop's sleep, a dead connection can look open for minutes.
    const watchdog = setInterval(() => (++silences > 2 ? end() : send("ping")), PING_MS);
    function end() {
      clearInterval(watchdog);
      own.onmessage = own.onclose = null;
      own.close();
      ended(opened);
    }
    own.onclose = end;
    own.onopen = () => state.grid && send(JSON.stringify({ grid: true }));
    own.onmessage = ({ data }) => {
      silences = 0;
      if (data instanceof Blob) return showLive(data);
      const message = JSON.parse(data);
      if (message.type !== "live") return;
      hear(message);
      if (!opened) update({ offline: "", connections: state.connections + 1 });
      opened = true;
    };
  });
}

export async function connect() {
  watch(
    (s) => [s.grid],
    (grid) => send(JSON.stringify({ grid })),
  );
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    if (await listen()) wait = FIRST_WAIT_MS;
    update({ offline: state.offline || LOST });
    // A browser does not tell a page why a socket was refused.
    const refused = await get("/api/dashboard/live").then(
      () => false,
      (error) => error.status === 401,
    );
    update({ offline: refused ? REFUSED : LOST });
    await sleep(wait);
  }
}
