"""Refusing settings of a training that do not go together, or that would have no effect."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pokegym.errors import UsageError
from pokegym.tasks.named_starts import check_starter
from pokegym.train.curriculum import CurriculumStarts
from pokegym.train.sections import Imitation, PolicyKwargs
from pokegym.wrappers.make import make_id

if TYPE_CHECKING:
    from pokegym.train.config import Training

_OF_LSTM = {"lstm_hidden_size", "n_lstm_layers", "shared_lstm", "enable_critic_lstm"}


def check_combination(config: "Training") -> None:
    """Rejects settings with which no training can run."""
    plan, after, ppo = config.imitation, config.policy_kwargs, config.ppo
    view, is_rllib = config.all_env_args.get("view", "buttons"), config.backend == "rllib"
    ids = config.env, *config.other_envs
    rllib_lacks = {
        "other_envs": config.other_envs,
        "ppo.target_kl; it has rllib.use_kl_loss": ppo.target_kl,
        "ppo.clip_range_vf; it has rllib.vf_clip_param": ppo.clip_range_vf,
        "ppo.normalize_advantage: false": not ppo.normalize_advantage,
        "a schedule for ppo.clip_range": isinstance(ppo.clip_range, dict),
        "a schedule for ppo.ent_coef": isinstance(ppo.ent_coef, dict),
        "policy_kwargs.share_features_extractor: false": not after.share_features_extractor,
        "policy_kwargs.shared_lstm: false": not after.shared_lstm,
    }
    _refuse(
        {
            f"ray.env_runners must divide num_envs, which is {config.num_envs}.": (
                config.num_envs % (config.ray.env_runners or 1)
            ),
            "other_envs names an id twice, or that of env.": len(set(ids)) < len(ids),
            f"With other_envs, num_envs and validation.episodes must be multiples of {len(ids)}.": (
                config.num_envs % len(ids) or config.validation.episodes % len(ids)
            ),
            "Snapshots are of one game, so other_envs goes with no exploration and no "
            "curriculum of reached starts.": (
                config.other_envs and (config.exploration or config.collects)
            ),
            "ppo.learning_rate must be above 0.": not ppo.learning_rate,
            "Give rllib.lr as ppo.learning_rate, which takes a schedule too.": "lr" in config.rllib,
            f"overlap does not work with {_prevents_overlap(config)}.": (
                config.overlap and _prevents_overlap(config)
            ),
            "exploration chooses the starts, so it goes with no curriculum and no imitation.": (
                config.exploration and (config.curriculum or plan)
            ),
            "exploration.steps must be below steps, which count them.": (
                config.exploration and (config.exploration.steps or 0) >= config.steps
            ),
            "imitation needs backend sb3.": plan and is_rllib,
            f"imitation learns buttons or options, so env_args.view cannot be {view}.": (
                plan and view not in ("buttons", "options")
            ),
            "Recorded runs are cloned as buttons, so env_args.view cannot be options.": (
                plan and plan.folders and view == "options"
            ),
            "imitation.prioritize does not work with a recurrent algorithm.": (
                plan and plan.prioritize and config.recurrent
            ),
            "hash_size selects a whole network, with no memory. Give it without network, "
            "features_extractor, policy_kwargs, frame_stack or a recurrent algorithm.": (
                config.hash_size
                and (
                    config.network
                    or config.features_extractor
                    or config.recurrent
                    or config.frame_stack
                    or after != PolicyKwargs()
                )
            ),
            f"steps must be at least the {plan.steps if plan else 0:,} that imitation plays.": (
                plan and plan.steps > config.steps
            ),
            "Give network or features_extractor, not both.": (
                config.network and config.features_extractor
            ),
            "network has no memory. Give a features_extractor, and the LSTM follows it.": (
                config.network and config.recurrent
            ),
            "A critic with its own LSTM or extractor needs policy_kwargs.shared_lstm: false.": (
                config.recurrent
                and after.shared_lstm
                and (after.enable_critic_lstm or not after.share_features_extractor)
            ),
            **{f"backend rllib lacks {k}.": is_rllib and used for k, used in rllib_lacks.items()},
        }
    )


def _prevents_overlap(config: "Training") -> str | None:
    """Returns a setting with which the update cannot run during a rollout."""
    used = {
        "backend rllib": config.backend == "rllib",
        "a recurrent algorithm": config.recurrent,
        "imitation": config.imitation,
        "a critic with its own extractor": not config.policy_kwargs.share_features_extractor,
        # With dropout, two threads would share one random generator.
        "hash_size": config.hash_size,
        "a network of your own": config.network or config.features_extractor,
    }
    return next(filter(used.get, used), None)


def check_in_effect(config: "Training") -> None:
    """Rejects, in a new training, a setting that the others would make pointless."""
    plan, curriculum = config.imitation or Imitation(), config.curriculum
    after = config.policy_kwargs.model_dump(exclude_defaults=True)
    is_sb3, has_encoder = config.backend == "sb3", not (config.network or config.features_extractor)
    _refuse(
        {
            "ray.env_runners needs backend rllib.": config.ray.env_runners and is_sb3,
            "The section rllib needs backend rllib.": config.rllib and is_sb3,
            "bins needs obs_type ram or both.": (
                config.bins and config.env_args.get("obs_type") == "screen"
            ),
            "bins is for the built-in encoder.": config.bins and not has_encoder,
            "policy_kwargs are for the built-in actor and critic, which network replaces.": (
                config.network and config.policy_kwargs != PolicyKwargs()
            ),
            **{
                f"policy_kwargs.{key} needs a recurrent algorithm.": not config.recurrent
                for key in sorted(_OF_LSTM & after.keys())
            },
            "curriculum.own_start must be below 1, or no episode would begin elsewhere.": (
                curriculum and curriculum.own_start == 1
            ),
            "imitation.patience needs imitation.dagger_steps.": (
                plan.patience and not plan.dagger_steps
            ),
            "imitation.guide_steps needs guide in imitation.clone.": (
                not plan.clones_guide and plan.guide_steps != Imitation().guide_steps
            ),
        }
    )
    starter = config.all_env_args.get("starter")
    if starter is not None and not (config.imitation and plan.steps):  # or it is the guide's
        with make_id(config.env, **config.all_env_args) as env:
            find = env.get_wrapper_attr
            later = CurriculumStarts(env, **dict(curriculum)).given_starts if curriculum else ()
            check_starter(find("session").game, starter, find("start").name, *later)


def _refuse(problems: Mapping[str, object]) -> None:
    if message := next(filter(problems.get, problems), None):
        raise UsageError(message)
