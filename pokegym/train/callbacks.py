"""The user's code in the training loop."""

from collections.abc import Mapping


class Callback:
    """The base class of callbacks that work with either back end, and in every stage.

    ```python
    class StopWhenGood(Callback):
        def on_validation(self, steps, metrics):
            return metrics["validation/milestones"] < 3
    ```

    If a method returns `False`, the training ends as if its steps were spent.
    """

    def on_rollout(self, steps: int, metrics: Mapping[str, float]) -> bool | None:
        """Called after each rollout and its update, with the curves' newest values by tag."""

    def on_validation(self, steps: int, metrics: Mapping[str, float]) -> bool | None:
        """Called after each validation, once the best network is saved."""
