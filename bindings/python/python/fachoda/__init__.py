"""Fachoda's learning environments. Importing this registers them with Gymnasium, as `Fachoda/Duel-v0` and so on."""

import gymnasium

from . import _native
from ._common import Keywords
from ._env import Env
from ._parallel import ParallelEnv, parallel_env
from ._robot import run_robot
from ._vector import VectorEnv

__all__ = ["TASKS", "Env", "Keywords", "ParallelEnv", "VectorEnv", "parallel_env", "run_robot"]
__version__ = _native.VERSION

TASKS = ("Waypoints-v0", "Landing-v0", "Gunnery-v0", "Bombing-v0", "Duel-v0", "Melee-v0")

for _task in TASKS:
    gymnasium.register(
        f"Fachoda/{_task}", entry_point="fachoda:Env", vector_entry_point="fachoda:VectorEnv", kwargs={"task": _task}
    )
