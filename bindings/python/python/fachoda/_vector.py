"""Gymnasium's vector environment, stepped in one native call."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from . import _native
from ._common import METADATA, UNDECIDED, Described, Floats, Info, Keywords, Picture, check_options, checked_round

Flags = NDArray[np.bool_]

# Each picture needs a renderer of its own, of some megabytes.
MOST_RENDERED = 64


class VectorEnv(Described, gymnasium.vector.VectorEnv[Floats, Floats, NDArray[Any]]):
    """Many environments of one task. `gymnasium.make_vec("Fachoda/Duel-v0", num_envs=256, ...)` makes it."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        task: str = "Duel-v0",
        *,
        threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        if autoreset_mode not in [*AutoresetMode, *(it.value for it in AutoresetMode)]:
            raise ValueError(f"autoreset_mode is {autoreset_mode!r}: give NextStep, SameStep or Disabled")
        if render_mode and num_envs > MOST_RENDERED:
            raise ValueError(f"num_envs is {num_envs}: with a render_mode, the limit is {MOST_RENDERED}")
        if max_episode_steps is not None:
            keywords["seconds"] = min(keywords.get("seconds", np.inf), max_episode_steps / METADATA["render_fps"])
        mode = AutoresetMode(autoreset_mode)
        self._batch = _native.Batch(self._describe(task, False, render_mode, keywords), num_envs, mode.value, threads)
        self.metadata = METADATA | {"autoreset_mode": mode}
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, Info]:
        """One seed gives each environment that seed plus its index. The options are `round` and `reset_mask`."""
        options = options or {}
        check_options(options, ("round", "reset_mask"))
        seeds: list[int | None]
        if isinstance(seed, Sequence | np.ndarray):
            seeds = [self._seed_for(it) for it in self._for_each("seed", seed)]
        else:
            first = self._seed_for(seed)
            seeds = [None if first is None else (first + index) % 2**64 for index in range(self.num_envs)]
        mask = np.array(self._for_each("reset_mask", options.get("reset_mask", True)), bool)
        resets = zip(seeds, map(checked_round, self._for_each("round", options.get("round"))), strict=True)
        observations, rounds = self._batch.reset(
            [it if wanted else None for it, wanted in zip(resets, mask, strict=True)]
        )
        super().reset(seed=seeds[0])
        self._has_begun = True
        return observations, {"round": rounds.astype(int), "_round": mask}

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        count = self.num_envs
        numbers = self._checked(actions, (count, len(self.action_fields)), "the array of actions")
        observations, rewards, terms, rounds, ended, last_observations = self._batch.step(numbers)
        terminated, truncated = np.zeros(count, bool), np.zeros(count, bool)
        info = self._info(terms, rounds, np.ones(count, bool))
        if not ended:
            return observations, rewards, terminated, truncated, info
        outcomes = np.empty(count, object)
        for index, outcome in ended:
            outcomes[index] = outcome
            (truncated if outcome == UNDECIDED else terminated)[index] = True
        is_over = terminated | truncated
        ending = {"outcome": outcomes, "_outcome": is_over}
        if last_observations is not None:
            final = np.empty(count, object)
            for (index, _), observation in zip(ended, last_observations, strict=True):
                final[index] = observation
            final_info = self._info(terms, rounds, is_over) | ending
            info |= {"final_obs": final, "_final_obs": is_over, "final_info": final_info, "_final_info": is_over}
        return observations, rewards, terminated, truncated, info | ending

    def render(self) -> tuple[Picture, ...] | None:
        return tuple(self._batch.render(index) for index in range(self.num_envs)) if self.render_mode else None

    def save_recording(self, path: str | PathLike[str], index: int = 0) -> None:
        """Keeps the last episode of one environment that has had a step."""
        self._batch.save_recording(index, path)

    def _for_each(self, name: str, given: Any) -> list[Any]:
        """One value stands for every environment."""
        if not isinstance(given, Sequence | np.ndarray):
            return [given] * self.num_envs
        if len(given) != self.num_envs:
            raise ValueError(f"{name} has {len(given)} entries, and needs {self.num_envs}")
        return list(given)

    def _info(self, terms: NDArray[np.float64], rounds: NDArray[np.uint32], mask: Flags) -> Info:
        """Gymnasium puts a mask beside each entry, which says which environments have it."""
        named: Info = {}
        for name, column in zip(self._terms, terms.T, strict=True):
            named[name], named[f"_{name}"] = column, mask
        return {"round": rounds.astype(int), "_round": mask, "reward_terms": named, "_reward_terms": mask}
