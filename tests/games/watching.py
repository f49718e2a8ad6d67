"""Watches a scene through an env, for anything that it moves."""

from pokegym import Button, Press, RewardTerm


class Belongings(RewardTerm):
    """A user's term that pays for any change in what the player has."""

    def reset(self, state):
        self.last = self._of(state)

    def __call__(self, state, progress):
        last, self.last = self.last, self._of(state)
        return last != self.last

    def _of(self, state):
        party = [(member.species, member.level, member.hp) for member in state.party]
        return party, [(item.id, item.quantity) for item in state.bag], state.pokedex.owned


def watch(env, done, button=Button.A, frames=1, every=30):
    """Plays in steps of a few frames until `done(state)`. Returns the states' summaries.

    Fails as soon as a step pays, ends the episode, or adds to its progress.
    """
    progress, seen = env.episode.progress, set()
    before = dict(progress.milestones), progress.levels, progress.blackouts
    for step in range(60_000 // frames):
        if done(state := env.game_state()):
            return seen
        seen |= {state.map_name, *(member.species for member in state.party)}
        seen |= {item.name for item in state.bag}
        if state.battle and state.battle.enemy:
            seen.add(state.battle.enemy.species)
        hold = min(frames, 2) * (step % max(every // frames, 2) == 0)
        _, reward, terminated, _, info = env.press(Press(button, hold, frames))
        assert (reward, terminated) == (0, False), (info, env.game_state())
        assert (progress.milestones, progress.levels, progress.blackouts) == before
    raise AssertionError(f"the scene does not end: {env.game_state().to_dict()}")


def begin_here(env):
    """Begins an episode at what has been staged, and asks no limit of it."""
    env.episode.begin(env.game_state(), "staged", (), env.episode.default_goal)
    env.episode.max_steps = env.episode.stall_steps = None
