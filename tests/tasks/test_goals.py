"""A goal that is none of the milestones, from `gym.make` to a verified run."""

import json

import gymnasium as gym
import pytest

from pokegym import Task, UsageError
from pokegym.tasks import Guide
from pokegym.tasks.goals import find_goal
from pokegym.wrappers import TextObservation

ID = "PokegymPractice-v0"


def play_guide(env, most=400):
    guide = Guide(env.session)
    return next(step for _ in range(most) if (step := env.press(guide.next_button()))[2])


@pytest.mark.parametrize(
    ("start", "goal", "holds"),
    [
        ("exit-house", "reach-lab", lambda state: state.map_name == "Lab"),
        ("exit-house", "party-1", lambda state: len(state.party) == 1),
        ("exit-house", "own-cindle", lambda state: state.party[0].species == "CINDLE"),
        ("route-1", "level-7", lambda state: state.party[0].level == 7),
        ("route-1", "beat-pipwing", lambda state: state.battle.enemy.species == "PIPWING"),
    ],
)
def test_a_goal_ends_the_episode_and_pays_as_a_milestone(make, start, goal, holds):
    env = make(start=start, goal=goal, obs_type="ram")
    env.reset(seed=0)
    observation, _, _, _, info = play_guide(env)
    assert holds(env.game_state())
    assert (info["end_reason"], info["is_success"]) == ("goal", True)
    assert env.milestones[goal] == env.episode.progress.steps
    assert info["reward_milestones"] >= 1
    assert observation["milestones"].sum() == len(env.start.milestones) + len(env.milestones) - 1
    assert env.step(0)[4]["reward_milestones"] == 0


def test_a_story_flag_is_a_goal(make):
    env = make(start="exit-house", goal="get-starter", obs_type="ram")
    env.reset(seed=0)
    before = env.game_state().event_flags
    play_guide(env)
    number = (env.game_state().event_flags & ~before & env.session.game.story_flags).bit_length()
    other = make(start="exit-house", goal=f"flag-{number - 1}", obs_type="ram")
    other.reset(seed=0)
    play_guide(other)
    assert other.milestones[f"flag-{number - 1}"] == env.milestones["get-starter"]


@pytest.mark.parametrize("title", ["Red", pytest.param("FireRed", marks=pytest.mark.games)])
def test_a_foe_is_beaten_only_when_it_faints_in_this_episode(make, title):
    """The rival's fainted Charmander may still be in RAM at this start."""
    env = make(f"Pokemon{title}-Route1-v0", goal="beat-charmander", obs_type="ram")
    env.reset(seed=1)
    guide, before = Guide(env.session), env.game_state().party[0].experience
    beaten, goals = set(), [find_goal(env.session.game, f"beat-{n}") for n in ("pidgey", "rattata")]
    while env.game_state().party[0].experience == before:
        assert not any(env.press(guide.next_button())[2:4])
        beaten |= {goal.name for goal in goals if goal.reached(env.game_state(), None)}
    assert len(beaten) == 1


@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_names_lose_their_accents_and_signs(rom, title):
    game = rom(title).game
    assert find_goal(game, "reach-oaks-lab").goal == "Reach Oak's Lab."
    for name in ("reach-viridian-pokemon-center", "beat-nidoran-f", "own-mr-mime", "own-farfetchd"):
        assert find_goal(game, name).name == name


def test_a_snapshot_keeps_the_goal_for_a_restore_and_not_for_a_start(make):
    env, other = (make(start="exit-house", goal="reach-lab") for _ in range(2))
    env.reset(seed=0)
    play_guide(env)
    snapshot = env.snapshot()
    assert other.restore(snapshot)[1]["is_success"]
    assert snapshot.episode["behind"] == ["leave-bedroom", "exit-house"]
    with pytest.raises(UsageError, match="past the goal 'reach-lab'"):
        other.reset(options={"start": snapshot})


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("reach-Route 1", "Did you mean 'reach-route-1'"),
        ("beat-pipwig", "Did you mean 'beat-pipwing'"),
        ("level-101", "Unknown goal 'level-101'"),
        ("flag-9999", "Unknown goal 'flag-9999'"),
        ("win", "Choose from: leave-bedroom, .*, reach-MAP, level-N"),
        (int, "Unknown goal <class .* Choose from"),
        ("level-5", "'route-1' is past the goal 'level-5'"),
    ],
)
def test_a_goal_that_cannot_work_is_named(make, goal, message):
    with pytest.raises(UsageError, match=message):
        make(start="route-1", goal=goal).reset(seed=0)


def test_a_model_is_told_the_goal_alone(make):
    text = TextObservation(make(goal="reach-lab")).reset(seed=0)[0]["text"]
    assert text.startswith("Goal: Reach Lab.\n")


def test_a_task_serves_the_vector_env():
    task = Task("Stairs", "bedroom", "reach-home", max_steps=None, stall_steps=None)
    envs = gym.make_vec(ID, 1, **task.env_args())
    envs.reset(seed=0)
    envs.action_space.seed(0)
    steps = (envs.step(envs.action_space.sample()) for _ in range(5000))
    assert next(info for _, _, terminated, _, info in steps if terminated[0])["is_success"][0]
    envs.close()


def test_a_run_on_a_task_of_your_own_is_scored_and_verifies(cli, tmp_path):
    task = "--env-arg", "start=exit-house", "--env-arg", "goal=level-6"
    flags = "--policy", "guide", "--episodes", 1, "--out", tmp_path / "run", "--json"
    report = json.loads(cli("eval", ID, *task, *flags)[1])
    assert (report["success_rate"], report["mean_milestones"]) == (1, 1)
    assert {"get-starter", "level-6"} < set(report["episodes"][0]["milestones"])
    assert cli("replay", tmp_path / "run", "--verify")[0] == 0
    (manifest,) = tmp_path.rglob("manifest.json")
    manifest.write_text(manifest.read_text().replace("level-6", "level-7"))
    assert cli("replay", tmp_path / "run", "--verify")[0] == 1


@pytest.mark.parametrize("maker", [gym.make, gym.make_vec])
@pytest.mark.parametrize(
    "task", [Task("Lab", "bedroom", "reach-lab", 9, 9), "mine:Lab", {"goal": "reach-lab"}]
)
def test_a_task_given_whole_is_told_to_come_as_keywords(maker, task):
    with pytest.raises(UsageError, match=r"\*\*task\.env_args\(\)"):
        maker(ID, task=task)
