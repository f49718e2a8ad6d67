// Starts every part of the page, then connects.

import * as address from "./address.js";
import * as agent from "./agent.js";
import * as boxes from "./boxes.js";
import * as checkpoints from "./checkpoints.js";
import * as context from "./context.js";
import * as controls from "./controls.js";
import * as exporting from "./export.js";
import * as heading from "./heading.js";
import * as keys from "./keys.js";
import * as library from "./library.js";
import * as log from "./log.js";
import * as map from "./map.js";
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
import * as toast from "./toast.js";
import * as turns from "./turns.js";

const PARTS = [
  ...[playback, heading, agent, library, keys, timeline, exporting],
  ...[screen, pad, party, progress, milestones],
  ...[tabs, turns, narration, context, checkpoints, log, map, boxes],
  ...[toast, controls],
];

for (const part of PARTS) part.start();
update({});
await address.start();
connect();
