from collections.abc import Sequence
from os import PathLike

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, Unpack

from ._common import Keywords

LIMIT: float
VERSION: str

class Scenario:
    def __new__(cls, task: str, is_multi_agent: bool, /, **keywords: Unpack[Keywords]) -> Self: ...
    @property
    def observation_fields(self) -> list[str]: ...
    @property
    def action_fields(self) -> list[str]: ...
    @property
    def reward_weights(self) -> list[tuple[str, float]]: ...
    @property
    def agents(self) -> int: ...
    @property
    def team(self) -> int: ...

class Batch:
    def __new__(
        cls, scenario: Scenario, num_envs: int = 1, autoreset: str = "Disabled", threads: int | None = None
    ) -> Self: ...
    def reset(
        self, resets: Sequence[tuple[int | None, int | None] | None]
    ) -> tuple[NDArray[np.float32], NDArray[np.uint32]]: ...
    def step(
        self, actions: NDArray[np.float32]
    ) -> tuple[
        NDArray[np.float32],
        NDArray[np.float64],
        NDArray[np.float64],
        NDArray[np.uint32],
        list[tuple[int, str]],
        NDArray[np.float32] | None,
    ]: ...
    def render(self, index: int) -> NDArray[np.uint8]: ...
    def save_recording(self, index: int, path: str | PathLike[str]) -> None: ...

def run_command(words: Sequence[str]) -> int: ...
