"""The entries of the menus that the game's code lays out, and what choosing them means."""

from functools import lru_cache

from pokegym.games.parts import Entry, Role
from pokegym.games.state import GameState

# Where the game picks entries by number, the position here is that number.
START = ("POKéDEX", "POKéMON", "BAG", "", "SAVE", "OPTION", "EXIT", "RETIRE", "")  # "": the player
BATTLE = ("FIGHT", "BAG", "POKéMON", "RUN")
SAFARI = ("BALL", "BAIT", "ROCK", "RUN")
SHOP = ("BUY", "SELL", "SEE YA!")
OWN_PC = ("ITEM STORAGE", "MAILBOX", "TURN OFF")
ITEM_STORAGE = ("WITHDRAW ITEM", "DEPOSIT ITEM", "CANCEL")
STORED_ITEM_ACTIONS = ("WITHDRAW", "GIVE", "CANCEL")
STORAGE = ("WITHDRAW POKéMON", "DEPOSIT POKéMON", "MOVE POKéMON", "MOVE ITEMS", "SEE YA!")
TM_ACTIONS = ("USE", "GIVE", "EXIT")
BERRY_ACTIONS = ("USE", "TOSS", "GIVE", "EXIT")
ITEM_ACTIONS = (
    *("USE", "TOSS", "REGISTER", "GIVE", "CANCEL", "USE", "CHECK", "OPEN", "OPEN", "WALK"),
    "DESELECT",
)
PARTY_ACTIONS = (
    *("SUMMARY", "SWITCH", "CANCEL", "ITEM", "GIVE", "TAKE", "MAIL", "TAKE", "READ", "CANCEL"),
    *("SHIFT", "SEND OUT", "ENTER", "NO ENTRY", "STORE", "REGISTER", "TRADE", "TRADE"),
    *("FLASH", "CUT", "FLY", "STRENGTH", "SURF", "ROCK SMASH", "WATERFALL", "TELEPORT", "DIG"),
    *("MILK DRINK", "SOFTBOILED", "SWEET SCENT"),
)

_MET_BILL = 0x834  # a flag
_ROLES = {
    "YES": Role.YES,
    "NO": Role.NO,
    "FIGHT": Role.FIGHT,
    "BAG": Role.BAG,
    "POKéMON": Role.PARTY,
    "RUN": Role.RUN,
    **dict.fromkeys(("USE", "OPEN", "WALK"), Role.USE),
    "BUY": Role.BUY,
    "SELL": Role.SELL,
    "GIVE": Role.GIVE,
    "BALL": Role.BALL,
    "BAIT": Role.BAIT,
    "ROCK": Role.ROCK,
    "ITEM STORAGE": Role.STORED_ITEMS,
    **dict.fromkeys(("DEPOSIT POKéMON", "DEPOSIT ITEM", "STORE"), Role.DEPOSIT),
    **dict.fromkeys(("WITHDRAW POKéMON", "WITHDRAW ITEM", "WITHDRAW"), Role.WITHDRAW),
    **dict.fromkeys(("SWITCH", "SHIFT", "SEND OUT"), Role.SWITCH),
    **dict.fromkeys(("CANCEL", "CLOSE", "EXIT", "QUIT", "SEE YA!"), Role.CANCEL),
    **dict.fromkeys(("LOG OFF", "TURN OFF"), Role.CANCEL),
    **dict.fromkeys(("SAVE", "OPTION", "TOSS", "RELEASE"), Role.HARMFUL),
}


@lru_cache(maxsize=256)
def entries(labels: tuple[str, ...]) -> tuple[Entry, ...]:
    """Returns menu entries with the roles that their labels have."""
    return tuple(Entry(label, _ROLES.get(label, Role.OTHER)) for label in labels)


def pc(state: GameState, count: int) -> tuple[str, ...]:
    """Returns the first menu of a Pokémon Center's PC, which grows with the story."""
    owner = "BILL" if state.flag(_MET_BILL) else "SOMEONE"
    accounts = (f"{owner}'S PC", f"{state.player_name}'s PC", "PROF. OAK's PC", "HALL OF FAME")
    return (*accounts[: count - 1], "LOG OFF")
