"""Times the environments in turn with jsbgym, and measures their memory. It needs Linux and `pip install jsbgym`."""

import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import fachoda
import gymnasium
import jsbgym
import numpy as np

ROUNDS = 7
SECONDS = 1.0
DUEL = "Fachoda/Duel-v0"
PEER = "C172-HeadingControlTask-Shaping.STANDARD-NoFG-v0"

Work = Callable[[int], int]


def alone(name: str) -> Work:
    """Steps with random actions, resets included."""
    env = gymnasium.make(name)
    env.reset(seed=1)
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(1000)]

    def step(number: int) -> int:
        _, _, terminated, truncated, _ = env.step(actions[number % len(actions)])
        if terminated or truncated:
            env.reset()
        return 1

    return step


def vector(name: str, threads: int) -> Work:
    envs = gymnasium.make_vec(name, num_envs=256, threads=threads)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    actions = [envs.action_space.sample() for _ in range(997)]
    # By then the episodes are at every stage.
    for action in actions:
        envs.step(action)
    return lambda number: len(envs.step(actions[number % len(actions)])[0])


def resets() -> Work:
    env = gymnasium.make(DUEL)
    return lambda number: bool(env.reset(seed=number))


def rate(work: Work, cores: int) -> float:
    available = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(available)[:cores])
    started, calls, done = time.perf_counter(), 0, 0
    while (taken := time.perf_counter() - started) < SECONDS:
        done += work(calls)
        calls += 1
    os.sched_setaffinity(0, available)
    return done / taken


def resident_kb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1000


def kb_for_each(count: int = 1024) -> float:
    """Flies for as long as the longest episode, whose actions are kept."""
    fachoda.Env().reset()
    before, random = resident_kb(), np.random.default_rng(1)
    envs = fachoda.VectorEnv(count)
    envs.reset(seed=1)
    for _ in range(3000):
        envs.step(random.uniform(-1, 1, (count, 4)))
    return (resident_kb() - before) / count


def main() -> None:
    gymnasium.register_envs(jsbgym)
    print(f"Each further environment takes {kb_for_each():.0f} kB")
    works = {
        "jsbgym": (alone(PEER), 1),
        "Duel alone": (alone(DUEL), 1),
        "Duel resets": (resets(), 1),
        "Duel x256": (vector(DUEL, 1), 1),
        "Duel x256, two cores": (vector(DUEL, 2), 2),
    }
    works |= {f"{it[:-3]} x256": (vector(f"Fachoda/{it}", 1), 1) for it in fachoda.TASKS if it != "Duel-v0"}
    rounds = [{name: rate(*work) for name, work in works.items()} for _ in range(ROUNDS)]
    for name in works:
        base = "Duel x256" if "two cores" in name else "jsbgym"
        ratios = [it[name] / it[base] for it in rounds]
        median, each_s = statistics.median(ratios), statistics.median(it[name] for it in rounds)
        print(f"{name:<22}{each_s:>9,.0f} a second, {median:.2f} times {base} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
