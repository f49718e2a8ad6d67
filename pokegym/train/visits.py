"""Where the training episodes walk: in a file, and as a picture on TensorBoard."""

from pathlib import Path

import numpy as np
from stable_baselines3.common.logger import Image, Logger

from pokegym.envs.visits import Visits, add_visits
from pokegym.evaluation.tensorboard import MAP_WIDTH
from pokegym.games.roms.find import find_rom
from pokegym.recording.export.visit_map import draw_visits
from pokegym.tasks.table import find_id
from pokegym.train.config import Training
from pokegym.train.curriculum import CallEnvs
from pokegym.train.storage.folder import VISITS
from pokegym.train.storage.visits import load_visits, save_visits


class VisitLog:
    """Collects the visits of a training's envs, less those of `other_envs`."""

    def __init__(self, config: Training, folder: Path, call_envs: CallEnvs) -> None:
        self._world = find_rom(find_id(config.env)[0], config.all_env_args.get("rom")).game.world
        self._path, self._call_envs = folder / VISITS, call_envs
        self._total = load_visits(self._path, self._world) if self._path.exists() else {}
        self._undrawn: Visits = {}
        self._stride = 1 + len(config.other_envs)
        call_envs("take_visits")  # begins the count

    def draw(self, logger: Logger) -> None:
        """Logs a picture of the visits since the last one."""
        self._collect()
        picture = draw_visits(self._world, self._undrawn, width=MAP_WIDTH)
        logger.record("rollout/visited_tiles", Image(np.array(picture), "HWC"))
        self._undrawn = {}

    def save(self) -> None:
        """Writes all visits so far."""
        self._collect()
        save_visits(self._path, self._total)

    def _collect(self) -> None:
        for visits in self._call_envs("take_visits")[:: self._stride]:
            add_visits(self._total, visits)
            add_visits(self._undrawn, visits)
