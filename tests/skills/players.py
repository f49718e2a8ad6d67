"""A player who has the skills, and the guide to get it to where a test begins."""

import numpy as np

from pokegym.emulators import Button
from pokegym.games.parts import Mode
from pokegym.skills import Result, Skills, legal_options
from pokegym.tasks.guide import Guide

PATIENCE = 10_000  # steps
BUTTONS = [button for button in Button if button]

_machines = {}


class Player:
    def __init__(self, session, start=None, starter=0, wait=True):
        self.session, self.game, self.world = session, session.game, session.game.world
        self.wait = True
        self.presses = 0
        self.skills = Skills(session)
        self.guide = Guide(session, starter=starter)
        session.draws = False
        key = session.rom.release, session.emulator.core, session.fidelity, starter, start
        if key not in _machines:
            session.play(self.game.new_game(session.state))
            session.seed(np.random.default_rng(0))
            if start:
                self.guide_to(start)
            _machines[key] = session.emulator.save_state()
        session.load(_machines[key])
        self.wait = wait

    @property
    def state(self):
        return self.session.state()

    @property
    def place(self):
        return self.state.map_id, self.state.x, self.state.y

    @property
    def is_free(self):
        return self.state.mode is Mode.OVERWORLD and self.state.takes_input

    def press(self, *buttons):
        for button in buttons:
            self.session.step(button, wait_for_input=self.wait)
            self.presses += 1
        return self.state

    def run(self, skill):
        while True:
            try:
                button = next(skill)
            except StopIteration as end:
                return end.value
            self.press(button)

    def do(self, name, /, **arguments):
        outcome = self.run(self.skills.call(name, **arguments))
        assert outcome.result is Result.DONE, outcome
        return outcome

    def refused(self, name, /, **arguments):
        """Returns why a skill is impossible, having checked that it pressed nothing."""
        before = self.presses
        outcome = self.run(self.skills.call(name, **arguments))
        assert (outcome.result, self.presses) == (Result.IMPOSSIBLE, before), outcome
        return outcome.reason

    def travel(self, name, /, **arguments):
        """Runs a walking skill to its end; the guide sees to whatever interrupts it."""
        outcome = self.run(self.skills.call(name, **arguments))
        for _ in range(100):
            if outcome.result is not Result.INTERRUPTED:
                break
            self.settle()
            outcome = self.run(self.skills.resume())
        assert outcome.result is Result.DONE, outcome
        return outcome

    def options(self):
        return legal_options(self.world, self.state)

    def option_ids(self):
        return [option.id for option in self.options()]

    def try_each_option(self):
        """Takes each option from this capture, comes back, and returns the state that each gave."""
        capture, ends = self.session.emulator.save_state(), []
        for option in self.options():
            presses = self.presses
            outcome = self.run(self.skills.call(option.skill, **option.arguments))
            assert outcome.result is Result.DONE or "not get away" in outcome.reason, outcome
            assert self.presses > presses, option
            ends.append(self.state)
            self.session.load(capture)
        return ends

    def guide_until(self, is_over, patience=PATIENCE):
        for _ in range(patience):
            if is_over():
                return
            self.press(self.guide.next_button())
        raise AssertionError(f"the guide is stuck: {self.state}, {self.state.menu}")

    def guide_to(self, milestone):
        reached = next(m.reached for m in self.game.milestones if m.name == milestone)
        self.guide_until(lambda: reached(self.state))
        self.settle()

    def settle(self, patience=PATIENCE):
        self.guide_until(lambda: self.is_free, patience)
