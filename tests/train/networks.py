"""A researcher's own torch modules."""

import torch
from torch import nn


class Small(nn.Module):
    def __init__(self, observation_space, size=5):
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(observation_space["place"].shape[0], size), nn.BatchNorm1d(size)
        )
        nn.init.constant_(self.layers[0].weight, 0.125)

    def forward(self, observation):
        return self.layers(observation["place"])


class Whole(nn.Module):
    def __init__(self, observation_space, action_space, extra=0):
        super().__init__()
        size = observation_space["place"].shape[0]
        self.actor, self.critic = nn.Linear(size, action_space.n + extra), nn.Linear(size, 1)

    def forward(self, observation):
        place = torch.tanh(observation["place"])
        return self.actor(place), self.critic(place)
