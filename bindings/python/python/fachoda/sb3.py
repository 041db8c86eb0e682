"""The native vector environment as stable-baselines3 wants it. That library is not installed with this one."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from typing_extensions import Unpack

from ._common import Floats, Info, Keywords, Picture
from ._vector import VectorEnv


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """The `info` of an episode's last step has its `round` and `outcome`, and `is_success` if that is a win."""

    def __init__(
        self,
        task: str = "Duel-v0",
        num_envs: int = 1,
        *,
        threads: int | None = None,
        render_mode: str | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        self.env = VectorEnv(
            num_envs, task, threads=threads, autoreset_mode="SameStep", render_mode=render_mode, **keywords
        )
        super().__init__(num_envs, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> Floats:
        observations, _ = self.env.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: Floats) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, NDArray[np.float64], NDArray[np.bool_], list[Info]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(terminated | truncated):
            infos[index] = {
                "terminal_observation": info["final_obs"][index],
                "TimeLimit.truncated": bool(truncated[index]),
                "outcome": info["outcome"][index],
                "round": int(info["round"][index]),
                "is_success": info["outcome"][index] == "won",
            }
        return observations, rewards, terminated | truncated, infos

    def get_images(self) -> list[Picture]:
        return list(self.env.render() or ())

    def save_recording(self, path: str | PathLike[str], index: int = 0) -> None:
        self.env.save_recording(path, index)

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set: make the environments with a keyword")

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(self.env, method_name)(*args, index=index, **kwargs) for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
