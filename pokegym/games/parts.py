"""The values that a `GameState` is made of."""

from dataclasses import dataclass
from enum import StrEnum


class Mode(StrEnum):
    """What the game is doing."""

    INTRO = "intro"  # from power-on until the player first stands on a map
    OVERWORLD = "overworld"  # the player is free to walk, or is walking
    DIALOG = "dialog"  # text is shown, and no menu
    MENU = "menu"  # a menu is open, outside a battle
    BATTLE = "battle"  # the whole of a battle, with its texts and menus
    BUSY = "busy"  # a warp, a fade or a scripted scene


class Travel(StrEnum):
    """How the player moves."""

    FOOT = "foot"
    BICYCLE = "bicycle"
    WATER = "water"


class Status(StrEnum):
    """A Pokémon's lasting condition."""

    OK = "ok"
    ASLEEP = "asleep"
    POISONED = "poisoned"
    BURNED = "burned"
    FROZEN = "frozen"
    PARALYZED = "paralyzed"
    FAINTED = "fainted"


class Condition(StrEnum):
    """A condition that ends with the battle, or sooner."""

    BADLY_POISONED = "badly-poisoned"
    CONFUSED = "confused"
    CURSED = "cursed"
    DROWSY = "drowsy"
    FOCUSED = "focused"
    INFATUATED = "infatuated"
    LIGHT_SCREEN = "light-screen"
    MIST = "mist"
    PERISH_SONG = "perish-song"
    RECHARGING = "recharging"
    REFLECT = "reflect"
    SAFEGUARD = "safeguard"
    SEEDED = "seeded"
    SUBSTITUTE = "substitute"
    TRANSFORMED = "transformed"
    TRAPPED = "trapped"  # it can neither run nor switch


@dataclass(frozen=True, slots=True)
class Move:
    """A move that a Pokémon knows. `World.move(id)` has its type and power."""

    id: int
    name: str
    pp: int
    max_pp: int
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Stats:
    """A Pokémon's stats. Where a game has one special stat, it stands in both places."""

    attack: int
    defense: int
    speed: int
    special_attack: int
    special_defense: int


@dataclass(frozen=True, slots=True)
class Stages:
    """How far a battle has raised or lowered each stat, from -6 to 6."""

    attack: int = 0
    defense: int = 0
    speed: int = 0
    special_attack: int = 0
    special_defense: int = 0
    accuracy: int = 0
    evasion: int = 0


@dataclass(frozen=True, slots=True)
class Pokemon:
    """A member of the party, or a side of a battle.

    Names are spelt as the game spells them; `types` are lower-case and never repeated. `item`,
    `ability` and `nature` are `None` for a foe, and in a game that has none.
    """

    species: str
    dex_number: int
    nickname: str
    level: int
    hp: int
    max_hp: int
    status: Status
    types: tuple[str, ...]
    moves: tuple[Move, ...]
    stats: Stats
    experience: int
    item: str | None = None
    ability: str | None = None
    nature: str | None = None
    stages: Stages = Stages()
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class StoredPokemon:
    """A Pokémon in the PC. `box` and `slot` count from 0, and `moves` are names."""

    box: int
    slot: int
    species: str
    dex_number: int
    nickname: str
    level: int
    moves: tuple[str, ...]


class ItemKind(StrEnum):
    """What an item is for."""

    BALL = "ball"
    POTION = "potion"  # restores HP
    CURE = "cure"  # ends a status, revives, or restores PP
    KEY = "key"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Item:
    """A stack in the bag; `pocket` is the `Menu.page` of the bag that lists it."""

    id: int
    name: str
    quantity: int
    kind: ItemKind = ItemKind.OTHER
    pocket: int = 0


@dataclass(frozen=True, slots=True)
class Pokedex:
    """The national numbers of the species seen and owned."""

    seen: tuple[int, ...]
    owned: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Safari:
    """What is left of a visit to the Safari Zone."""

    steps: int
    balls: int


class BattleKind(StrEnum):
    """Which rules a battle has."""

    WILD = "wild"
    TRAINER = "trainer"
    DOUBLE = "double"  # against trainers, with two Pokémon on each side
    SAFARI = "safari"  # no Pokémon of ours is sent out
    GHOST = "ghost"  # the foe is unidentified, and can be neither hit nor caught


@dataclass(frozen=True, slots=True)
class Battle:
    """Both sides of a battle.

    Attributes:
        trainer: Whether the foe is a trainer, from whom one cannot run and cannot catch.
        player: Our Pokémon on the field; `None` until one is sent out. In a double battle, the one
            whose action is being chosen.
        enemy: The foe on the field; `None` until one is sent out.
        slot: The index of `player` in `GameState.party`.
        enemies_left: The foe's Pokémon that have not fainted, the one on the field included.
        kind: Which rules it has.
        partner: Our other Pokémon on the field of a double battle.
        partner_slot: The index of `partner` in `GameState.party`.
        second_enemy: The other foe on the field of a double battle.
        chosen_slot: The index of the member that has been chosen to replace `partner` this turn.
    """

    trainer: bool
    player: Pokemon | None
    enemy: Pokemon | None
    slot: int
    enemies_left: int
    kind: BattleKind = BattleKind.WILD
    partner: Pokemon | None = None
    partner_slot: int | None = None
    second_enemy: Pokemon | None = None
    chosen_slot: int | None = None


class MenuKind(StrEnum):
    """Which menu is open."""

    START = "start"
    YES_NO = "yes-no"
    BATTLE = "battle"  # fight, bag, party, run
    MOVES = "moves"  # the move to use
    FORGET = "forget"  # the move to give up for a new one
    PARTY = "party"  # one entry for each member, then perhaps a way out
    BAG = "bag"  # one entry for each item of the pocket, then perhaps a way out
    ACTIONS = "actions"  # what to do with the chosen member or item
    SHOP = "shop"  # buy, sell, leave
    WARES = "wares"  # the items on sale
    QUANTITY = "quantity"  # one entry, the number; UP adds one, DOWN takes one, A accepts
    KEYBOARD = "keyboard"  # one entry, the text so far; START and then A accept it
    TARGET = "target"  # whom to attack in a double battle: our partner, if any, then the foes
    FLY = "fly"  # the places to fly to; on a map, the other cells have empty labels
    BOX = "box"  # the slots of a box; or one entry, its name, where LEFT and RIGHT turn the `page`
    PAGE = "page"  # a screen with nothing to choose, which B leaves
    OTHER = "other"


class Role(StrEnum):
    """What choosing a menu entry means, whatever the game calls it."""

    OTHER = "other"
    YES = "yes"
    NO = "no"
    FIGHT = "fight"
    BAG = "bag"
    PARTY = "party"
    RUN = "run"
    USE = "use"
    SWITCH = "switch"
    BUY = "buy"
    SELL = "sell"
    GIVE = "give"
    BALL = "ball"
    BAIT = "bait"
    ROCK = "rock"
    BOXES = "boxes"  # opens the PC's Pokémon storage
    STORED_ITEMS = "stored-items"  # opens its item storage
    DEPOSIT = "deposit"
    WITHDRAW = "withdraw"
    CANCEL = "cancel"
    HARMFUL = "harmful"  # saves, changes options, releases a Pokémon or throws an item away


class Question(StrEnum):
    """What a yes/no menu asks."""

    OTHER = "other"
    STARTER = "starter"  # take this one?
    NICKNAME = "nickname"  # give it a nickname?
    HEAL = "heal"
    PURCHASE = "purchase"
    LEARN_MOVE = "learn-move"  # forget a move to make room?
    STOP_LEARNING = "stop-learning"
    SWITCH = "switch"  # change Pokémon before the trainer's next one?
    NEXT_POKEMON = "next-pokemon"  # fight on after a faint, instead of running?


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a menu; `price` is set for items on sale."""

    label: str
    role: Role = Role.OTHER
    price: int | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """The menu that takes input.

    Attributes:
        kind: Which menu it is.
        entries: Every entry in reading order, including those scrolled off screen.
        cursor: The index of the entry that A chooses.
        columns: Entries in a row. UP and DOWN move the cursor by a row, LEFT and RIGHT within one.
        page: The pocket or the box on show. LEFT and RIGHT turn to the others.
        question: What a yes/no menu asks.
        purpose: What choosing does in a list of items or Pokémon: `USE`, `SELL`, `GIVE`, `SWITCH`,
            `DEPOSIT`, `WITHDRAW` or `HARMFUL`. It is `OTHER` in the party's plain list.
        item: The id of the item that has been chosen and that the menu is about, or 0.
        member: Likewise the slot of a party member.
        move: In the list of moves to forget, the id of the new one.
    """

    kind: MenuKind
    entries: tuple[Entry, ...] = ()
    cursor: int = 0
    columns: int = 1
    page: int = 0
    question: Question = Question.OTHER
    purpose: Role = Role.OTHER
    item: int = 0
    member: int | None = None
    move: int = 0
