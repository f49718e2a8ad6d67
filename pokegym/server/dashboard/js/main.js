// Starts every part of the page, then connects.

import * as address from "./address.js";
import * as agent from "./agent.js";
import * as checkpoints from "./checkpoints.js";
import * as context from "./context.js";
import * as heading from "./heading.js";
import * as keys from "./keys.js";
import * as library from "./library.js";
import * as log from "./log.js";
import * as milestones from "./milestones.js";
import * as narration from "./narration.js";
import * as pad from "./pad.js";
import * as party from "./party.js";
import * as progress from "./progress.js";
import * as screen from "./screen.js";
import { connect } from "./socket.js";
import { update } from "./store.js";
import * as tabs from "./tabs.js";
import * as playback from "./playback.js";
import * as timeline from "./timeline.js";
import * as turns from "./turns.js";

const PARTS = [
  ...[playback, heading, agent, library, keys, timeline],
  ...[screen, pad, party, progress, milestones],
  ...[tabs, turns, narration, context, checkpoints, log],
];

for (const part of PARTS) part.start();
update({});
await address.start();
connect();
