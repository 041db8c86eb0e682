use std::sync::Arc;

use rand::RngExt;
use strum::VariantArray;

use super::reward::Term;
use super::*;
use crate::math::{Stream, random_stream};
use crate::pilot::learner::{Actions, LIMIT, Schooling, Task};
use crate::session::Conclusion;
use crate::sim::Situation;

fn scenario(task: Task, keywords: &str) -> Arc<Scenario> {
    let given =
        |name| keywords.split(' ').find_map(|it| Some(it.split_once('=').filter(|it| it.0 == name)?.1.to_owned()));
    let keywords = Keywords {
        actions: given("actions"),
        plane: given("plane"),
        skill: given("skill"),
        realism: given("realism"),
        sensing: given("sensing"),
        weather: given("weather"),
        start: given("start"),
        team: given("team").map(|it| it.parse().unwrap()),
        seconds: given("seconds").map(|it| it.parse().unwrap()),
        land_seed: given("land_seed").map(|it| it.parse().unwrap()),
        is_multi_agent: keywords.contains("multi"),
        ..Keywords::default()
    };
    Arc::new(Scenario::new(&format!("{}-v0", task.name()), &keywords).unwrap())
}

type Field<'a> = &'a dyn Fn(&str) -> f32;

/// Flies to the end by a script that reads fields by their names.
fn fly(scenario: &Arc<Scenario>, round: u32, script: impl FnMut(Field) -> Vec<f32>) -> Episode {
    earned(scenario, round, script).1
}

fn wins_in_24(scenario: &Arc<Scenario>, script: impl Fn(Field) -> Vec<f32>) -> usize {
    (1..=24).filter(|&round| fly(scenario, round, &script).agents()[0].conclusion == Some(Conclusion::Won)).count()
}

/// Follows the flight director, as a player follows the markers.
fn by_the_book(task: Task, field: Field) -> Vec<f32> {
    let rest = match task {
        Task::Waypoints => vec![0.0],
        Task::Landing => vec![-0.85, 1.0, 1.0],
        Task::Bombing => vec![0.0, f32::from(field("falls_long").abs() < 0.04 && field("falls_right").abs() < 0.2)],
        Task::Gunnery | Task::Duel | Task::Melee => {
            let (range, closing) = (field("enemy1.range"), field("enemy1.closing"));
            vec![8.0 * (range - 0.2) - 4.0 * closing, f32::from(field("miss") < 0.3 && range < 0.4)]
        }
    };
    [vec![field("steer_right"), field("steer_up")], rest].concat()
}

#[test]
fn a_plain_script_can_do_each_task_short_of_a_melee_and_doing_nothing_cannot() {
    for (task, least) in
        [(Task::Waypoints, 22), (Task::Landing, 22), (Task::Gunnery, 18), (Task::Bombing, 20), (Task::Duel, 10)]
    {
        let scenario = scenario(task, "land_seed=2");
        let wins = wins_in_24(&scenario, |field| by_the_book(task, field));
        let idle = wins_in_24(&scenario, |_| vec![0.0; scenario.schooling.action_size()]);
        assert!(wins >= least && idle == 0, "{task:?}: {wins} and {idle}");
    }
}

#[test]
fn the_fields_have_the_signs_of_the_stick() {
    let bank_and_pull = |field: Field| {
        let (right, up) = (field("gate.right"), field("gate.up"));
        let roll = 2.0 * libm::atan2f(right + 0.1 * field("sky_right"), up.max(0.0) + 0.1) - 0.5 * field("roll_rate");
        let pull = if field("gate.forward") < 0.0 { 0.5 } else { 4.0 * up - 0.5 * field("pitch_rate") };
        vec![pull.clamp(-0.3, 0.5), roll, right - field("yaw_rate"), 1.0]
    };
    assert!(wins_in_24(&scenario(Task::Waypoints, "actions=stick"), bank_and_pull) >= 20);
    for (axis, rate) in ["pitch_rate", "roll_rate", "yaw_rate"].into_iter().enumerate() {
        let (mut action, mut last) = (vec![0.0; 4], 0.0);
        action[axis] = 1.0;
        fly(&scenario(Task::Waypoints, "actions=stick seconds=0.3"), 1, |field| {
            last = field(rate);
            action.clone()
        });
        assert!(last > 0.02, "{rate} is {last}");
    }
}

#[test]
fn an_enemys_fields_are_where_it_is_from_the_cockpit() {
    let (scenario, names) = (scenario(Task::Duel, "start=random"), Task::Duel.observation_fields());
    for round in 1..20 {
        let mut episode = Episode::new(&scenario, round);
        episode.fly_again(&[0.6, 0.3, 0.0, 0.0].repeat(10), |_| ());
        let (world, id) = (&episode.session().battle().world, episode.agents()[0].id);
        let enemy = world.living().find(|it| it.id != id).unwrap();
        let field = |name| episode.observations()[names.iter().position(|it| it == name).unwrap()];
        let local = glam::vec3(field("enemy1.forward"), -field("enemy1.right"), field("enemy1.up"));
        let place = world.aircraft(id).pose.to_world(local * field("enemy1.range") * 1000.0);
        assert!(place.distance(enemy.pose.position) < 0.1);
    }
}

#[test]
fn with_a_pilots_sight_an_enemy_may_be_unknown_and_then_gives_nothing_away() {
    let unseen_steps = |sensing| {
        let mut count = 0;
        for round in 1..=4 {
            fly(&scenario(Task::Duel, &format!("start=defensive seconds=30 sensing={sensing}")), round, |field| {
                let is_unseen = field("enemy1.known") == 0.0;
                assert!(!is_unseen || ["enemy1.range", "steer_right", "lead_up", "drift_up"].map(field) == [0.0; 4]);
                count += usize::from(is_unseen);
                vec![0.0, 0.1, 1.0, 0.0]
            });
        }
        count
    };
    assert!(unseen_steps("perfect") == 0 && unseen_steps("pilot") > 0);
}

fn wild_steps(batch: &mut Batch, count: usize, helpers: Option<&rayon::ThreadPool>) -> Vec<Step> {
    let mut random = random_stream(1, Stream::Episodes);
    let size = batch.count() * batch.scenario().agents * batch.scenario().schooling.action_size();
    let mut actions = vec![0.0; size];
    let mut step = |_| {
        for it in &mut actions {
            if random.random_bool(0.1) {
                *it = [-1e30, -1.0, 0.0, 1.0, 1e30, random.random_range(-1.0..1.0)][random.random_range(0..6)];
            }
        }
        batch.step(&actions, helpers).unwrap()
    };
    (0..count).map(&mut step).collect()
}

#[test]
fn wild_actions_give_whole_rows_of_sound_numbers_in_every_task() {
    for &task in Task::VARIANTS {
        for keywords in ["", "actions=stick realism=full weather=storm start=random sensing=pilot"] {
            let scenario = scenario(task, &format!("seconds=40 {keywords}"));
            let fields = task.observation_fields().len();
            for step in wild_steps(&mut Batch::new(scenario, 4, Autoreset::NextStep), 900, None) {
                assert_eq!(step.observations.len(), 4 * fields);
                assert!(step.observations.iter().all(|it| it.abs() <= LIMIT), "{task:?} {step:?}");
                assert!(step.rewards.iter().all(|it| it.abs() < 6.0), "{task:?} {step:?}");
            }
        }
    }
}

#[test]
fn the_threads_make_no_difference_and_the_log_flies_the_same_episode_again() {
    let scenario = scenario(Task::Duel, "team=2 multi seconds=6");
    let flown = [None, Some(3)].map(|helpers| {
        let mut batch = Batch::new(scenario.clone(), 50, Autoreset::SameStep);
        let pool = helpers.map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
        let steps = wild_steps(&mut batch, 100, pool.as_ref());
        let log = batch.present(49);
        let mut again = Episode::new(&scenario, log.round);
        again.fly_again(log.actions, |_| ());
        assert!(log.round != 1 && steps[99].observations.ends_with(again.observations()));
        steps
    });
    assert!(flown[0] == flown[1]);
}

#[test]
fn bullets_sprayed_in_a_duel_meet_what_they_would_if_tested_at_every_tick() {
    let (scenario, mut missed_for_good) = (scenario(Task::Duel, "start=head-on seconds=40"), 0);
    for round in 1..=8 {
        let [(mut quick, seats), (mut plain, _)] = [(); 2].map(|()| scenario.stage(round));
        while quick.seconds() < 40.0 {
            for battle in [&mut quick, &mut plain] {
                let stick =
                    crate::sim::Command { pitch: 0.1, roll: 0.05, throttle: 1.0, fire: true, ..Default::default() };
                battle.controllers.set_command(seats[0], stick);
            }
            for bullet in &mut plain.world.bullets {
                bullet.outlook = crate::sim::Outlook { ticks: 1, aircraft: true, ground: true };
            }
            assert_eq!(quick.step(), plain.step());
            missed_for_good += quick.world.bullets.iter().filter(|it| it.outlook.ticks > 100).count();
        }
    }
    assert!(missed_for_good > 1000);
}

#[test]
fn a_refused_action_moves_nothing() {
    let mut batch = Batch::new(scenario(Task::Duel, ""), 2, Autoreset::Disabled);
    let error = batch.step(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, f32::NAN, 0.0], None).unwrap_err();
    assert_eq!(error.to_string(), "the action's speed is NaN in environment 1");
    assert_eq!(batch.last_flown(0), None);
}

/// Gives the sum of the rewards, and the episode.
fn earned(scenario: &Arc<Scenario>, round: u32, mut script: impl FnMut(Field) -> Vec<f32>) -> (f64, Episode) {
    let (mut episode, names, mut sum) =
        (Episode::new(scenario, round), scenario.schooling.task.observation_fields(), 0.0);
    while !episode.is_over() {
        let action = script(&|name| episode.observations()[names.iter().position(|it| it == name).expect(name)]);
        episode.step(&action, |_| ());
        sum += episode.agents()[0].earnings.weighted(&scenario.weights).sum::<f64>();
    }
    (sum, episode)
}

#[test]
fn crashing_never_pays_better_than_flying_off() {
    for task in [Task::Waypoints, Task::Landing, Task::Gunnery, Task::Bombing] {
        let scenario = scenario(task, "actions=stick seconds=100");
        for round in 1..=4 {
            let [away, down] = [0.1, -0.7].map(|nose| {
                earned(&scenario, round, |field| {
                    let stick = [2.0 * (nose - field("sky_forward")), field("sky_right"), 0.0, 1.0];
                    stick.into_iter().chain([-1.0; 3]).take(scenario.schooling.action_size()).collect()
                })
            });
            let lives = [&away, &down].map(|it| it.1.session().battle().world.aircraft(it.1.agents()[0].id).is_alive());
            assert!(!lives[1] && (!lives[0] || away.0 > down.0 + 0.9), "{task:?} {round}: {} and {}", away.0, down.0);
        }
    }
}

#[test]
fn a_bombing_run_is_paid_for_its_best_bomb_whatever_follows_it() {
    let scenario = scenario(Task::Bombing, "plane=moshito");
    let [straight_on, turning_away, early] = [(0.0, 0.0), (0.0, 0.5), (0.8, 0.0)].map(|(short, turn)| {
        let run = |field: Field| match field("bombs") {
            1.0 => vec![field("steer_right"), field("steer_up"), 0.0, field("falls_long") + short + 0.02],
            _ => vec![turn, 0.0, 0.0, short],
        };
        earned(&scenario, 1, run).0
    });
    assert!(
        (straight_on - turning_away).abs() < 1e-6 && straight_on > early + 1.0,
        "{straight_on} {turning_away} {early}"
    );
}

#[test]
fn the_terms_add_up_to_the_battles_own_score() {
    let scenario = scenario(Task::Gunnery, "");
    let (mut batch, names) = (Batch::new(scenario.clone(), 1, Autoreset::Disabled), Task::Gunnery.observation_fields());
    let (mut step, mut sums) =
        (batch.reset(&[Some(Reset { seed: None, round: Some(3) })]), vec![0.0; scenario.weights.len()]);
    while step.conclusions.iter().all(Option::is_none) {
        let action =
            by_the_book(Task::Gunnery, &|name| step.observations[names.iter().position(|it| it == name).unwrap()]);
        step = batch.step(&action, None).unwrap();
        sums = sums.iter().zip(&step.terms).map(|(sum, term)| sum + term).collect();
    }
    let episode = fly(&scenario, 3, |field| by_the_book(Task::Gunnery, field));
    let score = episode.session().battle().scores[episode.agents()[0].id.index()];
    for (term, count) in
        [(Term::Shot, score.shots), (Term::Hit, score.hits), (Term::Kill, 1), (Term::Win, 1), (Term::Loss, 0)]
    {
        let place = scenario.weights.iter().position(|it| it.0 == term).unwrap();
        assert_eq!((sums[place] / scenario.weights[place].1).round(), count as f64, "{term:?}");
    }
}

#[test]
fn the_manual_lists_every_field_and_term() {
    for &task in Task::VARIANTS {
        let actions = Actions::ALL.iter().flat_map(|&actions| Schooling { task, actions }.action_fields());
        let (fields, terms) = (task.observation_fields(), Term::of(task));
        let fields = fields.iter().map(|it| it.rsplit('.').next().unwrap());
        for name in fields.chain(actions.map(|it| it as &str)).chain(terms.iter().map(|it| it.0.name())) {
            assert!(include_str!("../../../docs/learning.md").contains(&format!("`{name}`")), "{name}");
        }
    }
}
