"""A duel between teams of policies, for PettingZoo."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
import pettingzoo
from gymnasium.spaces import Box, Space
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from . import _native
from ._common import METADATA, UNDECIDED, Described, Floats, Info, Keywords, Picture, checked_round


class ParallelEnv(Described, pettingzoo.ParallelEnv[str, Floats, Floats], EzPickle):  # type: ignore[misc]
    """The agents are `a_0`, `a_1`... against `b_0`, `b_1`... Given a `skill`, bots fly the second team."""

    metadata = METADATA | {"name": "fachoda_duel_v0"}

    def __init__(self, *, render_mode: str | None = None, **keywords: Unpack[Keywords]) -> None:
        EzPickle.__init__(self, render_mode=render_mode, **keywords)
        scenario = self._describe("Duel-v0", True, render_mode, keywords)
        self._batch = _native.Batch(scenario)
        self.possible_agents = [f"{side}_{number}" for side in "ab" for number in range(scenario.team)][
            : scenario.agents
        ]
        self.agents: list[str] = []
        self._rows = {agent: row for row, agent in enumerate(self.possible_agents)}
        self._spaces_of = {agent: self._spaces() for agent in self.possible_agents}
        self.state_space = Box(-_native.LIMIT, _native.LIMIT, (scenario.agents * len(self.observation_fields),))

    def observation_space(self, agent: str) -> Space[Floats]:
        return self._spaces_of[agent][0]

    def action_space(self, agent: str) -> Space[Floats]:
        return self._spaces_of[agent][1]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Floats], dict[str, Info]]:
        """`options={"round": N}` begins that round. PettingZoo asks that any other option be let pass."""
        observations, rounds = self._batch.reset([(self._seed_for(seed), checked_round((options or {}).get("round")))])
        self._has_begun, self._state = True, observations.flatten()
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations, strict=True)), {it: {"round": int(rounds[0])} for it in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        self._check_begun()
        if not isinstance(actions, Mapping):
            raise TypeError("the actions are not a dict by agent")
        numbers = np.zeros((len(self._rows), len(self.action_fields)), np.float32)
        for agent, action in actions.items():
            if agent not in self._rows:
                raise ValueError(f"there is no agent {agent!r}: they are {', '.join(self._rows)}")
            numbers[self._rows[agent]] = self._checked(action, numbers.shape[1:], f"the action of {agent}")
            if not np.isfinite(numbers[self._rows[agent]]).all():
                raise ValueError(f"the action of {agent} is {action!r}: every number must be finite")
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"{agent} has no action")
        observations, rewards, terms, rounds, ended, _ = self._batch.step(numbers)
        self._state = observations.flatten()
        flown, outcomes = {agent: self._rows[agent] for agent in self.agents}, dict(ended)
        infos: dict[str, Info] = {}
        for agent, row in flown.items():
            infos[agent] = {
                "round": int(rounds[0]),
                "reward_terms": dict(zip(self._terms, terms[row].tolist(), strict=True)),
            }
            if row in outcomes:
                infos[agent]["outcome"] = outcomes[row]
                self.agents = [it for it in self.agents if it != agent]
        return (
            {agent: observations[row] for agent, row in flown.items()},
            {agent: float(rewards[row]) for agent, row in flown.items()},
            {agent: outcomes.get(row, UNDECIDED) != UNDECIDED for agent, row in flown.items()},
            {agent: outcomes.get(row) == UNDECIDED for agent, row in flown.items()},
            infos,
        )

    def state(self) -> Floats:
        """Every agent's observation, end to end, for a central critic."""
        self._check_begun()
        return self._state

    def render(self) -> Picture | None:
        return self._batch.render(0) if self.render_mode else None

    def save_recording(self, path: str | PathLike[str]) -> None:
        """Keeps the last episode that has had a step, for `fachoda replay` and `fachoda export`."""
        self._batch.save_recording(0, path)


def parallel_env(*, render_mode: str | None = None, **keywords: Unpack[Keywords]) -> ParallelEnv:
    """Makes a duel with `team` aircraft on each side."""
    return ParallelEnv(render_mode=render_mode, **keywords)
