"""What the three kinds of environment have in common: keywords, spaces, seeds, and the check of an action."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from . import _native

Floats = NDArray[np.float32]
Picture = NDArray[np.uint8]
Info = dict[str, Any]
Actions = Literal["autopilot", "stick"]

METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": 10}
# This is the outcome of an episode that was truncated. Any other was terminated.
UNDECIDED = "undecided"


class Keywords(TypedDict, total=False):
    """The options of every environment. `docs/learning.md` explains each."""

    actions: Actions
    plane: str | int
    opponent_plane: str | int
    skill: Literal["rookie", "veteran", "ace", "legend"]
    realism: Literal["arcade", "full"]
    sensing: Literal["perfect", "pilot"]
    weather: Literal["clear", "cloudy", "overcast", "rain", "storm", "fog"]
    start: Literal["abeam", "head-on", "offensive", "defensive", "lined-up", "random"]
    team: int
    seconds: float
    land_seed: int
    reward_weights: dict[str, float]
    width: int
    height: int
    view: str


class Described:
    """An environment that names the fields of its observations, its actions and its reward."""

    observation_fields: list[str]
    action_fields: list[str]
    reward_weights: dict[str, float]
    render_mode: str | None

    def _describe(
        self, task: str, is_multi_agent: bool, render_mode: str | None, keywords: Keywords
    ) -> _native.Scenario:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is {render_mode!r}: give None or 'rgb_array'")
        for name in keywords:
            if name not in Keywords.__annotations__:
                raise TypeError(f"there is no keyword {name!r}: the task takes {', '.join(Keywords.__annotations__)}")
        try:
            scenario = _native.Scenario(task.removeprefix("Fachoda/"), is_multi_agent, **keywords)
        except TypeError as error:
            # PyO3 names the keyword in a note, which is no part of the message.
            raise TypeError(" ".join([str(error), *getattr(error, "__notes__", [])])) from None
        self.observation_fields = scenario.observation_fields
        self.action_fields = scenario.action_fields
        self.reward_weights = dict(scenario.reward_weights)
        self.render_mode = render_mode
        self._terms = tuple(self.reward_weights)
        self._has_begun = False
        return scenario

    def _spaces(self) -> tuple[Space[Floats], Space[Floats]]:
        observations = Box(-_native.LIMIT, _native.LIMIT, (len(self.observation_fields),), np.float32)
        return observations, Box(-1, 1, (len(self.action_fields),), np.float32)

    def _seed_for(self, seed: int | None) -> int | None:
        """With no seed, the first reset draws one, and later ones carry on the series."""
        if seed is None:
            return None if self._has_begun else int(np.random.default_rng().integers(2**63))
        if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**64:
            raise ValueError(f"seed is {seed!r}: give a whole number from 0 to 2**64 - 1")
        return int(seed)

    def _check_begun(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("call reset first")

    def _checked(self, action: ArrayLike, shape: tuple[int, ...], name: str) -> Floats:
        self._check_begun()
        try:
            numbers = np.asarray(action, np.float32, order="C")
        except (TypeError, ValueError) as error:
            raise ValueError(f"{name} is not an array of numbers: {error}") from None
        if numbers.shape != shape:
            raise ValueError(f"{name} has shape {numbers.shape}, and needs {shape}: {', '.join(self.action_fields)}")
        return numbers


def check_options(options: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}: give {' or '.join(known)}")


def checked_round(given: Any) -> int | None:
    if given is not None and not isinstance(given, int | np.integer):
        raise ValueError(f"round is {given!r}: give a whole number")
    return None if given is None else int(given)
