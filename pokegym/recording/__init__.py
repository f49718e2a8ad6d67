"""Playing an episode with a policy and recording it; reading, replaying and exporting it."""
