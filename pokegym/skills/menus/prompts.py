"""The skills that answer prompts: dialog, menus, nicknames and new moves."""

from string import ascii_uppercase

from pokegym.emulators import Button
from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Question, Role
from pokegym.skills.menus.navigation import (
    asks,
    at_choice,
    close_bag,
    find,
    is_open,
    pick,
    quoted,
    read_on,
    situation,
)
from pokegym.skills.outcome import Skill, done, impossible, interrupted

MAX_NICKNAME = 10  # letters


def wait() -> Skill:
    """Lets one step pass."""
    yield Button.NONE
    return done("Waited.")


def advance_dialog(look: Look) -> Skill:
    """Reads on until there is a choice."""
    if at_choice(look()):
        raise impossible(f"There is no text to read on through: {situation(look())}.")
    yield from read_on(look)
    return done(f"Read on; {situation(look())}.")


def choose(look: Look, entry: int | str) -> Skill:
    """Chooses an entry of the open menu, and reads on to the next choice."""
    menu = look().menu
    if menu is None or menu.kind in (MenuKind.PAGE, MenuKind.KEYBOARD):
        raise impossible(f"There is nothing to choose: {situation(look())}.")
    index = find("entry", entry, (each.label for each in menu.entries))
    yield from pick(look, menu.kind, index)
    return done(f"Chose {menu.entries[index].label}; {situation(look())}.")


def go_back(look: Look) -> Skill:
    """Leaves the open menu, and reads on to the next choice."""
    if look().menu is None or is_open(look(), MenuKind.BATTLE, MenuKind.KEYBOARD):
        raise impossible(f"There is no menu to leave: {situation(look())}.")
    yield Button.B
    yield from read_on(look)
    return done(f"Went back; {situation(look())}.")


def nickname(look: Look, name: str | None) -> Skill:
    """Answers the offer of a nickname."""
    letters = (name or "").upper()
    if len(letters) > MAX_NICKNAME or not set(letters) <= set(ascii_uppercase):
        raise impossible(f"A nickname is up to {MAX_NICKNAME} letters A-Z, not {quoted(name)}.")
    if asks(look(), Question.NICKNAME):
        yield from pick(look, MenuKind.YES_NO, Role.YES if letters else Role.NO)
    elif not is_open(look(), MenuKind.KEYBOARD):
        raise impossible(f"No nickname is asked for: {situation(look())}.")
    if is_open(look(), MenuKind.KEYBOARD):
        while _typed(look):
            yield Button.B
        if letters:
            yield from _type(look, letters)
        yield Button.START
        if is_open(look(), MenuKind.KEYBOARD):
            yield Button.A
        yield from read_on(look)
    return done(f"Named it {letters}." if letters else "Gave no nickname.")


def learn_move(look: Look, forget: int | str | None) -> Skill:
    """Answers the offer of a fifth move."""
    if not (
        asks(look(), Question.LEARN_MOVE, Question.STOP_LEARNING)
        or is_open(look(), MenuKind.FORGET)
    ):
        raise impossible(f"No move is being learnt: {situation(look())}.")
    if forget is None:
        if not asks(look(), Question.STOP_LEARNING):
            yield Button.B
            yield from read_on(look)
        if asks(look(), Question.STOP_LEARNING):
            yield from pick(look, MenuKind.YES_NO, Role.YES)
        yield from close_bag(look)
        return done("Kept the old moves.")
    # The state does not say who is learning, so any member with four moves may be meant.
    known = [[move.name for move in member.moves] for member in look().party]
    full = max(known, key=len, default=[])
    find("move", forget, full if isinstance(forget, int) else (n for k in known for n in k))
    if asks(look(), Question.STOP_LEARNING):
        yield from pick(look, MenuKind.YES_NO, Role.NO)
    if asks(look(), Question.LEARN_MOVE):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    menu = look().menu
    labels = [entry.label for entry in menu.entries] if menu else []
    index = find("move", forget, labels)
    yield from pick(look, MenuKind.FORGET, index)
    if is_open(look(), MenuKind.FORGET):
        raise interrupted(f"{labels[index]} cannot be forgotten; {situation(look())}.")
    yield from close_bag(look)
    return done(f"Forgot {labels[index]}; {situation(look())}.")


def _typed(look: Look) -> str:
    menu = look().menu
    return menu.entries[0].label.strip() if menu and menu.entries else ""


def _type(look: Look, letters: str) -> Script:
    """Types on a fresh keyboard whose letters run in reading order from its top left corner.

    Rows differ in length between games, so it learns the first letter of each by trying it.
    """
    firsts: list[int] = []
    while len(firsts) < 2 or 2 * firsts[-1] - firsts[-2] <= ord("Z"):
        if firsts:
            yield Button.DOWN
        yield Button.A
        key = _typed(look)
        yield Button.B
        if len(key) != 1 or not (ord(key) > firsts[-1] if firsts else key == "A"):
            raise interrupted("The keyboard's cursor did not start on A.")
        firsts.append(ord(key))
    row, column = len(firsts) - 1, 0
    for letter in map(ord, letters):
        to_row = sum(first <= letter for first in firsts) - 1
        to_column = letter - firsts[to_row]
        yield from [Button.LEFT] * (column - to_column)
        yield from [Button.UP] * (row - to_row) + [Button.DOWN] * (to_row - row)
        yield from [Button.RIGHT] * (to_column - column)
        yield Button.A
        row, column = to_row, to_column
    if _typed(look) != letters:
        raise interrupted(f"The keyboard shows {_typed(look)!r} in place of {letters!r}.")
