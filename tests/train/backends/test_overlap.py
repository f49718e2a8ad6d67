from functools import partial

import numpy as np
import pytest
import torch
from stable_baselines3.common.callbacks import CallbackList
from stable_baselines3.common.logger import Logger

from pokegym import UsageError
from pokegym.train import trainer
from pokegym.train.metrics import Curves
from tests.train.tiny import curves, tiny

overlapped = partial(tiny, overlap=True)


def weights(learner):
    return torch.cat([each.flatten() for each in learner.network().parameters()])


def after_rollouts(count, **changes):
    with trainer.open_learner(overlapped(**changes)) as learner:
        found, log = [weights(learner)], Curves(Logger(None, []))
        for _ in range(count):
            learner.learn(log, lambda: True)
            found.append(weights(learner))
    return found


def test_the_update_is_one_rollout_behind_and_does_not_depend_on_timing():
    first, second = after_rollouts(4), after_rollouts(4)
    assert first[0].equal(first[1]) and not first[1].equal(first[2])
    assert first[-1].equal(second[-1])
    assert not torch.equal(*after_rollouts(1, overlap=False))


@pytest.mark.parametrize(
    "changes",
    [{}, {"algorithm": "masked-ppo"}, {"env_args": {"max_steps": 12, "view": "skills"}}],
    ids=["plain", "masked", "three integers"],
)
def test_the_buffer_is_what_sb3_would_have_collected(changes, monkeypatch):
    with trainer.open_learner(overlapped(**changes)) as learner:
        model, log = learner.model, Curves(Logger(None, []))
        torch.nn.init.normal_(model.policy.value_net.weight)
        monkeypatch.setattr(model, "train", lambda: None)
        learner.learn(log, lambda: True)
        rollout = learner._overlapped._last
        learner.learn(log, lambda: True)
        buffer = model.rollout_buffer
        assert rollout.truncated
        for (step, index), final in rollout.truncated.items():
            later = model.policy.predict_values(model.policy.obs_to_tensor(final)[0]).item()
            wanted = rollout.rewards[step][index] + model.gamma * later
            assert buffer.rewards[step, index] == pytest.approx(wanted, abs=1e-4)
            assert buffer.returns[step, index] == pytest.approx(wanted, abs=1e-4)
        batch = next(buffer.get())
        masks = [batch.action_masks] if "algorithm" in changes else []
        actions = batch.actions.long().squeeze(1)
        values, log_probs, _ = model.policy.evaluate_actions(batch.observations, actions, *masks)
        np.testing.assert_allclose(values.detach()[:, 0], batch.old_values, atol=1e-4)
        np.testing.assert_allclose(log_probs.detach(), batch.old_log_prob, atol=1e-4)


def test_an_error_in_the_update_is_raised(monkeypatch):
    with trainer.open_learner(overlapped()) as learner:
        monkeypatch.setattr(learner.model, "train", lambda: 1 / 0)
        learner.learn(log := Curves(Logger(None, [])), lambda: True)
        with pytest.raises(ZeroDivisionError):
            learner.learn(log, lambda: True)


def test_its_updates_are_on_the_curves(tmp_path):
    trainer.train(overlapped(steps=128), tmp_path)
    assert curves(tmp_path)["train/value_loss"]


def test_it_is_asked_for_and_is_refused_where_it_cannot_work(tmp_path):
    assert not tiny().overlap and tiny().recipe() != overlapped().recipe()
    with pytest.raises(UsageError, match="overlap does not work with a recurrent algorithm"):
        overlapped(algorithm="recurrent-ppo")
    with pytest.raises(UsageError, match="callbacks need overlap: false"):
        trainer.train(overlapped(), tmp_path, callbacks=[CallbackList([])])
