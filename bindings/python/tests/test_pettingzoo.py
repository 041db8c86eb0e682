import fachoda
import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "keywords", [{}, {"team": 2}, {"team": 3, "skill": "ace"}, {"team": 2, "actions": "stick"}], ids=str
)
def test_pettingzoos_checks_pass(keywords):
    parallel_api_test(fachoda.parallel_env(**keywords), num_cycles=3100)
    parallel_seed_test(lambda: fachoda.parallel_env(**keywords))


def test_the_lost_leave_one_by_one_and_the_survivors_win():
    env = fachoda.parallel_env(team=2, actions="stick")
    env.reset(seed=1)
    nose_up, outcomes, counts = env.observation_fields.index("sky_forward"), {}, set()
    observations = dict.fromkeys(env.agents, np.zeros(len(env.observation_fields)))
    while env.agents:
        dives = {"a_0": -0.8, "a_1": -0.4}
        actions = {it: [2 * (dives.get(it, 0) - observations[it][nose_up]), 0, 0, 1, 0] for it in env.agents}
        observations, _, terminated, _, infos = env.step(actions)
        outcomes |= {
            it: (infos[it]["outcome"], infos[it]["reward_terms"]["loss"] + infos[it]["reward_terms"]["win"])
            for it in terminated
            if terminated[it]
        }
        counts.add(len(env.agents))
    assert outcomes == {"a_0": ("lost", -1), "a_1": ("lost", -1), "b_0": ("won", 1), "b_1": ("won", 1)}
    assert counts == {4, 3, 0}


def test_a_bad_action_names_its_agent():
    env = fachoda.parallel_env(team=2, skill="rookie")
    env.reset(seed=1)
    assert env.agents == ["a_0", "a_1"]
    assert env.state() in env.state_space
    assert np.array_equal(env.step(dict.fromkeys(env.agents, np.ones(4)))[0]["a_1"], env.state()[88:])
    for actions, words in [
        ({"a_0": np.zeros(4)}, "a_1 has no action"),
        ({"a_0": np.zeros(4), "a_1": np.zeros(5)}, "action of a_1 has shape"),
        ({"a_0": np.zeros(4), "a_1": np.full(4, np.nan)}, "action of a_1 .*nan"),
        ({"b_0": np.zeros(4)}, "no agent 'b_0'"),
    ]:
        with pytest.raises(ValueError, match=words):
            env.step(actions)
