"""One Gymnasium environment."""

from os import PathLike
from typing import Any

import gymnasium
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from . import _native
from ._common import METADATA, UNDECIDED, Described, Floats, Info, Keywords, Picture, check_options, checked_round


class Env(Described, gymnasium.Env[Floats, Floats], EzPickle):
    """One aircraft at one task. `gymnasium.make("Fachoda/Duel-v0", ...)` makes it."""

    metadata = METADATA

    def __init__(self, task: str = "Duel-v0", *, render_mode: str | None = None, **keywords: Unpack[Keywords]) -> None:
        EzPickle.__init__(self, task, render_mode=render_mode, **keywords)
        self._batch = _native.Batch(self._describe(task, False, render_mode, keywords))
        self.observation_space, self.action_space = self._spaces()
        self._shape = (len(self.action_fields),)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, Info]:
        """`options={"round": N}` begins that round, whatever the seed."""
        options, series = options or {}, self._seed_for(seed)
        check_options(options, ("round",))
        observations, rounds = self._batch.reset([(series, checked_round(options.get("round")))])
        super().reset(seed=series)
        self._has_begun = True
        return observations[0], {"round": rounds.item()}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        numbers = self._checked(action, self._shape, "the action")
        observations, rewards, terms, rounds, ended, _ = self._batch.step(numbers)
        info: Info = {"round": rounds.item(), "reward_terms": dict(zip(self._terms, terms.tolist()[0], strict=True))}
        if not ended:
            return observations[0], rewards.item(), False, False, info
        outcome = info["outcome"] = ended[0][1]
        return observations[0], rewards.item(), outcome != UNDECIDED, outcome == UNDECIDED, info

    def render(self) -> Picture | None:
        return self._batch.render(0) if self.render_mode else None

    def save_recording(self, path: str | PathLike[str]) -> None:
        """Keeps the last episode that has had a step, for `fachoda replay` and `fachoda export`."""
        self._batch.save_recording(0, path)
