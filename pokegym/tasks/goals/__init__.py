"""A task's goal: a milestone, a name such as `level-8`, several of those, or a function."""

from pokegym.tasks.goals.find import FORMS, GoalSpec, find_goal
from pokegym.tasks.goals.kinds import AnyGoal, OwnGoal, RecordedGoal, is_users

__all__ = ["FORMS", "AnyGoal", "GoalSpec", "OwnGoal", "RecordedGoal", "find_goal", "is_users"]
