"""The late-game parts and spaces, which any id can ask for."""

from dataclasses import replace
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.utils.env_checker import data_equivalence

from pokegym import Button, GameState, ObservationPart, Snapshot, Task, UsageError, trust
from pokegym.envs.env import ACTIONS
from pokegym.envs.observations import LATE_PARTS
from pokegym.evaluation.find_policy import find_policy
from pokegym.games.parts import Entry, Menu, MenuKind, Mode, Role
from pokegym.recording.attach import attached
from pokegym.recording.export.arrays import transitions
from pokegym.recording.replay.verify import verify_run
from pokegym.recording.runner import Runner
from pokegym.skills import SKILLS
from pokegym.tasks import Guide, table
from pokegym.tasks.versions import VERSIONS
from pokegym.train import trainer
from pokegym.vector.threads import ThreadBackend
from tests.skills.late_game import LatePlayer
from tests.train.tiny import tiny

PRACTICE = "PokegymPractice-v0"
SIZES = {"key_items": 49, "supplies": 39, "travel": 22, "moves": 588, "menu": 628}
LATE = {"obs_type": "ram", "observations": list(SIZES)}
TABLES = VERSIONS[1].late
ITEMS = *TABLES.tools, *TABLES.supplies
WAYS = *range(6), *TABLES.roles, *TABLES.field_moves, *ITEMS, *TABLES.floors, *TABLES.towns
POKEMON = 67  # values of each in `moves`


def named(values, names):
    return {name: round(float(v), 3) for name, v in zip(names, values, strict=True) if v}


def button_toward(menu, thing):
    """Returns the press that the part `menu` shows for a thing, or `None` if it shows none."""
    way = menu[5 * WAYS.index(thing) :][:5]
    buttons = Button.A, Button.UP, Button.DOWN, Button.LEFT, Button.RIGHT
    return next((button for button, value in zip(buttons, way, strict=True) if value > 0.5), None)


@pytest.mark.parametrize("env_id", [PRACTICE, "PokemonRed-Champion-v1"])
def test_the_late_spaces(make, env_id):
    late = LATE | {"spaces": 1} if env_id == PRACTICE else {"obs_type": "ram"}
    expected = {name: Box(0, 1, (size,), np.float32) for name, size in SIZES.items()}
    expected |= {"mode": Box(0, 1, (61,), np.uint8), "options": Box(0, 1, (800,), np.uint8)}
    expected["option_details"] = Box(0, 1, (1184,), np.float32)
    standard = dict(make(obs_type="ram").observation_space)
    assert dict(make(env_id, view="options", **late).observation_space) == standard | expected
    skills = make(env_id, view="skills", **late)
    assert skills.action_space == MultiDiscrete([35, 32, 32])
    assert skills.base.tables.skills == tuple(SKILLS)[:35]
    assert bool(skills.base.tables.withheld) == (env_id == PRACTICE)  # that is the id's own


def test_a_tasks_parts_come_once_and_only_with_ram(make):
    env = make("PokemonRed-Champion-v1", obs_type="screen", observations="travel")
    assert set(env.observation_space) == {"screen", "travel"}
    assert len(make("PokemonRed-Champion-v1", observations=["menu"]).observation_space) == 14


def test_a_wrong_name_or_version_is_refused(make):
    class Own(ObservationPart):
        name = "menu"
        space = Box(0, 1, (1,))

    for keywords, message in (
        ({"observations": ["key_item"]}, "Did you mean 'key_items'.*module:Class"),
        ({"observations": {"mine": "menu"}}, "cannot be renamed"),
        ({"observations": ["menu", Own]}, "'menu' is taken"),
        ({"spaces": 9}, r"spaces must be one of \[0, 1\]"),
        ({"spaces": "late"}, "spaces must be an integer"),
    ):
        with pytest.raises(UsageError, match=message):
            make(**keywords)
    assert make(observations=[Own]).observation_space["menu"].shape == (1,)


def test_they_are_cached_by_the_engine_and_equal_on_another_core(make):
    late = LATE | {"start": "hilltop-gym", "spaces": 1}
    env, other = (make(core=core, **late) for core in (None, "pyboy"))
    assert env.native.is_built_in
    assert data_equivalence(env.reset(seed=0), other.reset(seed=0), exact=True)
    guide, seen = Guide(env.session), {name: set() for name in SIZES}
    while env.episode.end_reason is None:
        action = ACTIONS.index(guide.next_button())
        observation = env.step(action)[0]
        assert data_equivalence(observation, other.step(action)[0], exact=True)
        assert observation in env.observation_space
        for name, values in seen.items():
            values.add(observation[name].tobytes())
    assert min(len(seen[name]) for name in ("supplies", "moves", "menu")) > 1
    assert named(observation["key_items"][-8:], TABLES.badges) == {"Boulder": 1}


def test_the_menu_part_leads_to_a_move_and_the_moves_part_shows_its_damage(make):
    env = make(start="route-1", **LATE)
    observation, guide = env.reset(seed=0)[0], Guide(env.session)
    assert not observation["menu"].any() and not observation["moves"][POKEMON:].any()
    while not ((menu := env.game_state().menu) and menu.kind is MenuKind.BATTLE):
        observation = env.press(guide.next_button())[0]
    for thing, kind in ("party", MenuKind.PARTY), ("cancel", MenuKind.BATTLE):
        button = None
        while button not in (Button.A, Button.B):
            button = button_toward(observation["menu"], thing) or Button.B
            observation = env.press(button)[0]
        assert env.game_state().menu.kind is kind
    battle, moves = env.game_state().battle, observation["moves"]
    first, ours, foe = (moves[POKEMON * slot :][:POKEMON] for slot in (0, 6, 7))
    assert np.array_equal(first, ours) and ours[9:26].sum() == 1
    assert foe[:9] @ 2 ** np.arange(9) == battle.enemy.dex_number
    usable, power, _, _, _, damage = ours[43:49]
    assert usable and 0 < damage <= 1
    assert power * 150 == pytest.approx(
        env.session.game.world.move(battle.player.moves[0].id).power
    )
    assert named(moves[8 * POKEMON :][:5], TABLES.battle_kinds) == {battle.kind: 1}


def test_the_menu_part_says_what_a_menu_is_about(rom):
    progress, part = SimpleNamespace(game=rom("Practice").game), LATE_PARTS["menu"](TABLES)
    world = progress.game.world
    potion = next(n for n in range(3) if world.item(n).name == "POTION")
    about = {"purpose": Role.SELL, "item": potion, "member": 2, "move": 1}
    state = GameState(menu=Menu(MenuKind.QUANTITY, (Entry("5"),), **about))
    names = *TABLES.roles, *ITEMS, *range(6), "quantity", *TABLES.types, "power", "accuracy"
    move = {
        "power": round(world.move(1).power / 150, 3),
        "accuracy": round(world.move(1).accuracy, 3),
    }
    expected = {"sell": 1, "Potion": 1, 2: 1, "quantity": 0.25, "normal": 1} | move
    assert named(part(state, progress)[5 * len(WAYS) : -6], names) == expected


def test_a_vector_env_keeps_them_on_threads(make):
    env, envs = make(start="route-1", **LATE), gym.make_vec(PRACTICE, 2, start="route-1", **LATE)
    assert isinstance(envs._backend, ThreadBackend)
    envs.reset(seed=0), env.reset(seed=1)
    for action in 1, 1, 3, 1:
        batch, single = envs.step([0, action])[0], env.step(action)[0]
        assert all(np.array_equal(batch[name][1], single[name]) for name in SIZES)
    envs.close()


def test_a_recorded_run_has_them_without_trust(tmp_path):
    assert trust.references({"env_args": LATE}) == []
    with (
        attached(find_policy("random"), PRACTICE, max_steps=3, spaces=1, **LATE) as policy,
        Runner(tmp_path, policy) as runner,
    ):
        first = runner.observation
        runner.play()
        assert runner.recorder.manifest.track.settings == {"max_steps": 3}
    assert verify_run(tmp_path).ok
    assert data_equivalence(next(transitions(tmp_path)).observation, first, exact=True)


@pytest.fixture
def late_id(monkeypatch):
    """An id of the practice game with the settings of the late tasks."""
    env_id, (prefix, tasks) = "PokegymPractice-Late-v0", table.GAMES["Practice"]
    task = Task("Late", "route-1", "cairn-badge", 6, None, **table._LATE)
    monkeypatch.setitem(table.GAMES, "Practice", (prefix, (*tasks, task)))
    monkeypatch.setitem(table.IDS, env_id, ("Practice", task))
    kwargs = {"game": "Practice", "task": task.key}
    monkeypatch.setitem(gym.registry, env_id, replace(gym.spec(PRACTICE), id=env_id, kwargs=kwargs))
    return env_id


@pytest.mark.slow
def test_a_late_network_clones_runs_of_an_early_id_and_plays_it(late_id, tmp_path):
    with (
        attached(find_policy("guide"), PRACTICE, max_steps=20) as guide,
        Runner(tmp_path / "shown", guide) as runner,
    ):
        runner.play()
    imitation = {"clone": str(tmp_path / "shown"), "epochs": 1, "batch_size": 8}
    trainer.train(tiny(env=late_id, imitation=imitation, steps=32), tmp_path / "trained")
    with (
        attached(find_policy(str(tmp_path / "trained")), PRACTICE, max_steps=3) as network,
        Runner(tmp_path / "played", network) as runner,
    ):
        assert runner.play().steps == 3
        assert set(SIZES) < set(runner.observation)


def test_numbers_give_every_late_skill_valid_arguments(make):
    env = make(view="skills", start="hilltop-gym", spaces=1, max_steps=None, stall_steps=None)
    env.reset(seed=0)
    for index in range(18, 35):
        for a in 0, 31:
            reason = env.step(np.array([index, a, 1]))[4]["reason"]
            assert not reason.startswith(f"{env.base.tables.skills[index]}:"), reason


@pytest.fixture(params=["Red", "FireRed"])
def player(request, session):
    return LatePlayer(session(request.param))


def observe(player, name):
    """Returns a part, which the engine's cache must give too."""
    progress = SimpleNamespace(game=player.game)
    value, session = LATE_PARTS[name](TABLES)(player.state, progress), player.session
    assert np.array_equal(value, LATE_PARTS[name](TABLES)(session.stepper.state(), progress))
    return value


def follow(player, *things):
    """Chooses each thing in turn by the part `menu` alone."""
    for thing in things:
        for _ in range(60):
            button = button_toward(observe(player, "menu"), thing)
            assert button or not player.state.menu, (thing, player.state.menu)
            player.press(button or Button.A)
            if button is Button.A:
                break
        else:
            raise AssertionError(f"{thing} is not reached in {player.state.menu}")


@pytest.mark.games
def test_a_real_players_things(player):
    names = *TABLES.field_moves, *(f"can {m}" for m in TABLES.field_moves)
    moves = "Cut", "Fly", "Surf", "Strength", "Flash", "Dig"
    items = "HM03", "Bicycle", "Poké Flute", "Super Rod", "Lift Key", "Silph Scope", "Card Key"
    found = named(
        observe(player, "key_items"), (*names, *TABLES.tools, *TABLES.passes, *TABLES.badges)
    )
    assert set(found) == {*moves, *(f"can {m}" for m in moves), *items, *TABLES.badges}
    supplies = named(observe(player, "supplies"), (*TABLES.supplies, "TMs", "free", "money"))
    five = "Ultra Ball", "Hyper Potion", "Full Heal", "Revive", "Repel", "Escape Rope"
    assert {supplies[name] for name in (*five, "X Attack", "Rare Candy")} == {0.5}
    assert supplies["money"] == pytest.approx((player.state.money / 1e5) ** 0.5, abs=1e-3)

    player.wild_battle("GEODUDE", 30)
    moves = observe(player, "moves")
    blastoise, foe = (moves[POKEMON * slot :][:POKEMON] for slot in (0, 7))
    assert set(named(blastoise[9:26], TABLES.types)) == {"water"}
    assert set(named(blastoise[26:43], TABLES.types)) == {"water", "normal", "ice", "ground"}
    assert blastoise[43:49].tolist() == pytest.approx([1, 95 / 150, 1, 1, 1, 1], abs=0.01)
    assert set(named(foe[9:26], TABLES.types)) == {"rock", "ground"}


@pytest.mark.games
def test_a_real_player_travels_by_the_menu_part(player):
    names = *TABLES.travel, "slope", "strength", "dark", "repel", "left", "safari", "steps", "balls"

    def travel():
        return named(observe(player, "travel"), (*names, *TABLES.towns))

    player.teleport("Pallet Town").press(Button.START)
    assert set(travel()) == {"foot", *TABLES.towns}
    follow(player, "party", "Fly", "Fly", "Celadon City")
    player.settle()
    assert player.state.map_name == "Celadon City"

    player.press(Button.START)
    follow(player, "bag", "Bicycle", *["use"] * (not player.is_red))
    player.settle()
    assert "bicycle" in travel()
    player.do("use_item", name="REPEL")
    assert (travel()["repel"], travel()["left"]) == (1, 0.4)

    player.press(Button.START)
    follow(player, "bag", "HM03", *["use", "HM03"] * (not player.is_red))
    assert player.state.menu.kind is MenuKind.ACTIONS
    while player.state.mode is not Mode.OVERWORLD:
        player.press(Button.B)

    player.teleport("Rock Tunnel 1F")
    assert "dark" in travel()
    player.teleport("Celadon Dept. Store Elevator")
    panel = next(each for each in player.world.map(player.state.map_id).fixtures if each.floor)
    player.do("interact", x=panel.x, y=panel.y)
    follow(player, "4F")
    player.settle()
    door = player.world.map_with(player.state.map_id, player.state.world_flags).warps[0]
    player.do("goto", x=door.x, y=door.y)
    assert player.state.map_name.endswith("4F")


@pytest.mark.games
def test_numbers_call_late_skills_in_a_real_game(player, make):
    player.teleport("Pallet Town")
    start = Snapshot.take(player.session)
    env = make(f"Pokemon{player.session.rom.release.title}-Champion-v1", view="skills", start=start)
    env.reset(seed=0)

    def call(skill, a, b=0):
        info = env.step(np.array([env.base.tables.skills.index(skill), a, b]))[4]
        assert info["result"] == "done", info["reason"]
        return env.base.game_state()

    bag = [item.name for item in player.state.bag]
    machines = [name for name in bag if name[:2] in ("TM", "HM") and name[2:].isdecimal()]
    assert call("teach", machines.index("TM06"), 2 + 6 * 2).party[2].moves[1].name == "TOXIC"
    index = [item.name for item in env.base.game_state().bag].index("REVIVE")
    assert call("toss", index, 2).bag[index].quantity == 3
    assert call("use_move", TABLES.field_moves.index("Surf")).travel == "water"
    assert call("fly", 2).map_name == "Pewter City"
