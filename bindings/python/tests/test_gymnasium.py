import copy
import multiprocessing
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import fachoda
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

DUEL = "Fachoda/Duel-v0"


@pytest.mark.filterwarnings("error", "ignore:.*is different from the unwrapped")
@pytest.mark.parametrize("actions", ["autopilot", "stick"])
@pytest.mark.parametrize("task", fachoda.TASKS)
def test_gymnasiums_checker_passes(task, actions):
    check_env(gymnasium.make(f"Fachoda/{task}", actions=actions, width=64, height=36).unwrapped)


def flown(seed, steps=50, **keywords):
    env = gymnasium.make(DUEL, **keywords)
    env.action_space.seed(0)
    return np.array([env.reset(seed=seed)[0]] + [env.step(env.action_space.sample())[0] for _ in range(steps)])


def test_a_seed_gives_the_same_episode_and_no_seed_a_new_one():
    assert np.array_equal(flown(5), flown(5))
    assert not np.array_equal(flown(5), flown(6))
    assert not np.array_equal(flown(None), flown(None))


@pytest.mark.parametrize(
    "keywords",
    [
        {"plane": "Moshito"},
        {"opponent_plane": np.int64(4)},
        {"skill": "legend"},
        {"realism": "full"},
        {"weather": "storm"},
        {"start": "head-on"},
        {"land_seed": 2},
    ],
    ids=str,
)
def test_each_keyword_changes_the_episode(keywords):
    usual = {"plane": 1}
    assert not np.array_equal(flown(5, **usual), flown(5, **usual | keywords))


def test_running_out_of_time_truncates_and_a_crash_terminates():
    env = gymnasium.make("Fachoda/Waypoints-v0", actions="stick", seconds=0.3)
    env.reset(seed=1)
    ends = [env.step([0, 0, 0, 1])[2:4] for _ in range(3)]
    assert ends == [(False, False), (False, False), (False, True)]
    with pytest.raises(ValueError, match="call reset"):
        env.step([0, 0, 0, 1])

    env = gymnasium.make("Fachoda/Landing-v0", actions="stick", reward_weights={"loss": -7, "progress": 0})
    env.reset(seed=1)
    terminated = truncated = False
    while not (terminated or truncated):
        _, reward, terminated, truncated, info = env.step([-0.5, 0, 0, 1, 0, 0, 0])
        assert reward == pytest.approx(sum(info["reward_terms"].values()))
    assert (truncated, reward, info["outcome"]) == (False, -7, "lost")


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_vector_does_what_gymnasiums_own_does(mode):
    keywords = {"id": "Fachoda/Landing-v0", "num_envs": 40, "actions": "stick", "seconds": 6}
    native = gymnasium.make_vec(**keywords, autoreset_mode=mode, threads=2)
    plain = gymnasium.make_vec(**keywords, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert isinstance(native, fachoda.VectorEnv)
    assert native.metadata["autoreset_mode"] == plain.metadata["autoreset_mode"]
    assert np.array_equal(native.reset(seed=3)[0], plain.reset(seed=3)[0])
    actions, outcomes = np.random.default_rng(1).uniform(-1, 1, native.action_space.shape), set()
    for _ in range(150):
        *ours, info = native.step(np.asfortranarray(actions))
        *theirs, their_info = plain.step(actions)
        assert all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))
        assert np.allclose(sum(info["reward_terms"][it] for it in native.reward_weights), ours[1])
        for index in np.flatnonzero(ours[2] | ours[3]):
            outcomes.add(info["outcome"][index])
            assert info["outcome"][index] == their_info.get("final_info", their_info)["outcome"][index]
            assert mode == "NextStep" or np.array_equal(info["final_obs"][index], their_info["final_obs"][index])
    assert outcomes == {"lost", "undecided"}


def test_a_mask_resets_only_some_and_gymnasiums_wrappers_fit():
    envs = gymnasium.make_vec(DUEL, num_envs=3, autoreset_mode="Disabled")
    envs.reset(seed=1)
    before = envs.step(np.zeros((3, 4)))[0]
    after, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (before == after).all(axis=1).tolist() == [True, False, True]

    wrappers = gymnasium.wrappers.vector
    envs = wrappers.DictInfoToList(
        wrappers.RecordEpisodeStatistics(gymnasium.make_vec(DUEL, num_envs=2, max_episode_steps=1))
    )
    envs.reset(seed=1)
    _, rewards, _, _, infos = envs.step(np.zeros((2, 4)))
    assert infos[1]["episode"]["r"] == pytest.approx(rewards[1]) == sum(infos[1]["reward_terms"].values())


def test_threads_may_share_an_environment():
    envs = gymnasium.make_vec("Fachoda/Melee-v0", num_envs=64)
    envs.reset(seed=1)
    go, actions = threading.Barrier(3), np.zeros((64, 4))

    def fly(_):
        go.wait()
        return [envs.step(actions)[0] for _ in range(10)]

    with ThreadPoolExecutor(3) as pool:
        seen = {it.tobytes() for steps in pool.map(fly, range(3)) for it in steps}
    envs.reset(seed=1)
    assert seen == {envs.step(actions)[0].tobytes() for _ in range(30)}


def step_and_draw():
    envs = gymnasium.make_vec(DUEL, num_envs=64)
    env = gymnasium.make(DUEL, render_mode="rgb_array", width=64, height=36)
    envs.reset(seed=1)
    env.reset(seed=1)
    return envs.step(np.zeros((64, 4)))[0].tobytes(), env.render().tobytes()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_and_a_copy_work():
    here = step_and_draw()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(step_and_draw).get(120) == here
    assert copy.deepcopy(fachoda.Env("Melee-v0", actions="stick")).action_fields[0] == "pitch"


@pytest.mark.parametrize(
    ("task", "keywords", "words"),
    [
        ("Duel", {"skil": "ace"}, "no keyword 'skil'.* skill"),
        ("Duel", {"skill": "wizard"}, "skill is .*wizard.* rookie, veteran"),
        ("Duel", {"skill": 3}, "skill"),
        ("Duel", {"plane": 7}, "plane is .*7.* 1 to 6"),
        ("Duel", {"plane": 1.5}, "plane"),
        ("Duel", {"team": 2.0}, "team"),
        ("Duel", {"team": 0}, "team is 0"),
        ("Duel", {"seconds": float("nan")}, "seconds is NaN"),
        ("Duel", {"land_seed": -1}, "land_seed is -1"),
        ("Duel", {"width": 10**6}, "width is 1000000"),
        ("Duel", {"view": "moon"}, "view is"),
        ("Duel", {"reward_weights": {"gate": 1}}, "reward_weights is .*gate"),
        ("Duel", {"reward_weights": {"win": float("inf")}}, "win.* is inf"),
        ("Landing", {"skill": "ace"}, "skill means nothing in Landing"),
        ("Landing", {"start": "abeam"}, "lined-up, random"),
        ("Bombing", {"plane": "snophill"}, "no bombs"),
    ],
    ids=str,
)
def test_a_bad_keyword_is_named(task, keywords, words):
    with pytest.raises((TypeError, ValueError)) as caught:
        fachoda.Env(f"{task}-v0", **keywords)
    assert re.search(words, str(caught.value))


def test_a_bad_call_is_named_and_the_episode_goes_on():
    env, envs = fachoda.Env(), fachoda.VectorEnv(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0, 0, 0])
    env.reset(seed=5)
    envs.reset(seed=5)
    for call, words in [
        (lambda: env.step([0, 0, 0]), r"shape \(3,\), and needs \(4,\)"),
        (lambda: env.step(None), "shape"),
        (lambda: env.step("left"), "not an array of numbers"),
        (lambda: env.step([0, np.nan, 0, 0]), "steer_up is NaN"),
        (lambda: env.reset(seed=-1), "seed is -1"),
        (lambda: env.reset(options={"rounds": 1}), "no option 'rounds'"),
        (lambda: env.reset(options={"round": 6.5}), "round is 6.5"),
        (lambda: env.reset(options={"round": 0}), "round is 0"),
        (lambda: env.save_recording("never.rec"), "before the first step"),
        (lambda: envs.step(np.zeros((4, 2))), r"needs \(2, 4\)"),
        (lambda: envs.step([[0, 0, 0, 0], [0, 0, 0, np.inf]]), "fire is inf in environment 1"),
        (lambda: envs.reset(seed=[1]), "seed has 1 entries"),
        (lambda: envs.save_recording("never.rec", 2), "index is 2"),
        (lambda: fachoda.VectorEnv(10**9), "num_envs is"),
        (lambda: fachoda.VectorEnv(2, threads=0), "threads is 0"),
        (lambda: fachoda.VectorEnv(2, autoreset_mode="soon"), "autoreset_mode is"),
        (lambda: fachoda.Env("Duel"), "Duel-v0"),
        (lambda: fachoda.Env(render_mode="human"), "render_mode is"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert np.array_equal(env.step([1, 0, 0, 0])[0], envs.step([[1, 0, 0, 0]] * 2)[0][0])


def test_stable_baselines_gets_the_last_observation_of_an_episode():
    sb3 = pytest.importorskip("fachoda.sb3")
    envs, env = sb3.VecEnv(num_envs=2, seconds=0.1), fachoda.Env(seconds=0.1)
    envs.seed(4)
    assert np.array_equal(envs.reset()[1], env.reset(seed=5)[0])
    observations, _, dones, infos = envs.step(np.zeros((2, 4)))
    assert np.array_equal(infos[1]["terminal_observation"], env.step(np.zeros(4))[0])
    assert dones.all() and infos[1]["TimeLimit.truncated"] and np.array_equal(observations[1], env.reset()[0])
