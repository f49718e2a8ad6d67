"""The options in a menu or at a question."""

from collections.abc import Iterator

from pokegym.games.parts import Menu, MenuKind, Question, Role
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.items import bag
from pokegym.skills.items.using import MOVE_SLOTS
from pokegym.skills.menus.navigation import offers
from pokegym.skills.options.items import stacks
from pokegym.skills.options.option import BACK, Option, OptionKind, offer


def in_menu(world: World, state: GameState, menu: Menu) -> Iterator[Option]:
    """Yields the options in a menu that is no battle's turn."""
    if menu.kind is MenuKind.KEYBOARD or menu.question is Question.NICKNAME:
        yield offer(OptionKind.ANSWER, "Give no nickname.", "nickname")
    elif menu.kind is MenuKind.FORGET:
        yield offer(OptionKind.ANSWER, "Keep the old moves.", "learn_move")
        for slot, entry in enumerate(menu.entries[:MOVE_SLOTS]):
            if not world.field_moves.get(entry.label):  # an HM's move stays
                yield offer(OptionKind.ANSWER, f"Forget {entry.label}.", "learn_move", forget=slot)
    elif menu.kind is MenuKind.WARES:
        yield BACK
        is_full, owned = bag.is_full(world, state), {item.name for item in state.bag}
        for entry in menu.entries:
            fits = not is_full or entry.label in owned
            if fits and entry.price is not None and entry.price <= state.money:
                text = f"Buy one {entry.label} for {entry.price} of {state.money}."
                yield offer(OptionKind.BUY, text, "buy", name=entry.label)
    else:
        yield from _entries(state, menu)
        for item in stacks(state.bag) if offers(state, Role.SELL) else ():
            if bag.can_part_with(world, item) and (price := world.item(item.id).price // 2):
                text = f"Sell one {item.name} of {item.quantity} for {price}."
                yield offer(OptionKind.MANAGE, text, "sell", name=item.name, quantity=1)


def _entries(state: GameState, menu: Menu) -> Iterator[Option]:
    is_question = menu.kind is MenuKind.YES_NO
    if not is_question:
        yield BACK
    asked = f" to: {state.dialog}" if is_question and state.dialog else "."
    verb = "Answer" if is_question else "Choose"
    for index, entry in enumerate(menu.entries):
        is_useless = entry.role is Role.CANCEL and not is_question
        is_too_dear = entry.price is not None and entry.price > state.money
        if entry.label and entry.role is not Role.HARMFUL and not (is_useless or is_too_dear):
            yield offer(OptionKind.ANSWER, f"{verb} {entry.label}{asked}", "choose", entry=index)
