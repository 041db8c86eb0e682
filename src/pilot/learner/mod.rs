//! What a learning policy sees and does, as rows of numbers.
//!
//! An environment of `lab` and a robot in any battle both fly through a [`Learner`], so a policy meets in the game the
//! very observations that it was trained on. `docs/learning.md` lists the fields, which are promised under each task's
//! name: to change one, add a task of the next version.

mod actions;
mod fields;
mod horizon;
mod route;

use glam::{Vec3, vec2};
use serde::Deserialize;
use smallvec::SmallVec;
use strum::{IntoStaticStr, VariantArray};

use super::circuit::GLIDE_SLOPE;
use super::pattern::Pattern;
use super::remote::Instruction;
use super::{Contact, Observation, gunnery};
use crate::sim::{AircraftId, TICK_S, Target, TargetId, TargetKind};
use crate::terrain::AirfieldId;
pub use actions::Actions;
use actions::Moment;
pub use fields::LIMIT;
use fields::Row;
use horizon::Horizon;
pub use route::Route;

/// The flight director aims this far ahead along the glide path, which it takes to end this far under the runway. That
/// makes the flare.
const DIRECTOR_S: f32 = 3.5;
const UNDER_THE_RUNWAY_M: f32 = 3.0;
/// A change of velocity over any longer says little of a turn.
const FOLLOWED_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
pub enum Task {
    #[serde(rename = "Waypoints-v0")]
    Waypoints,
    #[serde(rename = "Landing-v0")]
    Landing,
    #[serde(rename = "Gunnery-v0")]
    Gunnery,
    #[serde(rename = "Bombing-v0")]
    Bombing,
    #[serde(rename = "Duel-v0")]
    Duel,
    #[serde(rename = "Melee-v0")]
    Melee,
}

/// What a policy was trained on, which decides the fields of its observations and its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schooling {
    pub task: Task,
    #[serde(default)]
    pub actions: Actions,
}

/// How far a learner is from doing its task, for shaping a reward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// It numbers the gate, the airfield, the target or the enemy. Costs compare only while this stays the same.
    pub goal: usize,
    pub cost: f32,
}

#[derive(Debug)]
pub struct Learner {
    schooling: Schooling,
    seed: u64,
    route: Option<Route>,
    airfield: Option<AirfieldId>,
    target: Option<TargetId>,
    /// The nearest enemy had this velocity at this tick.
    followed: Option<(AircraftId, Vec3, u64)>,
    /// An action is relative to the last observation, however late it comes.
    moment: Option<Moment>,
}

impl Task {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_air_combat(self) -> bool {
        matches!(self, Self::Gunnery | Self::Duel | Self::Melee)
    }

    /// An observation holds this many enemies, and this many friends.
    fn contacts(self) -> (usize, usize) {
        if self == Self::Melee { (3, 2) } else { (1, 0) }
    }

    pub fn observation_fields(self) -> Vec<String> {
        let (enemies, friends) = self.contacts();
        let mut groups: Vec<(String, &[&str])> = vec![(String::new(), &fields::OWN), (String::new(), &fields::STEER)];
        match self {
            Self::Waypoints => groups.extend(["gate.", "next_gate."].map(|it| (it.to_owned(), &fields::PLACE[..]))),
            Self::Landing => groups.push((String::new(), &fields::APPROACH)),
            Self::Bombing => {
                groups.extend([("target.".into(), &fields::PLACE[..]), (String::new(), &fields::BOMB_SIGHT)])
            }
            Self::Gunnery | Self::Duel | Self::Melee => {
                groups.push((String::new(), &fields::GUN_SIGHT));
                groups.extend((1..=enemies).map(|it| (format!("enemy{it}."), &fields::CONTACT[..])));
                groups.extend((1..=friends).map(|it| (format!("friend{it}."), &fields::CONTACT[..])));
            }
        }
        groups.iter().flat_map(|(prefix, names)| names.iter().map(move |name| format!("{prefix}{name}"))).collect()
    }
}

impl Learner {
    /// `seed` lays out the route of [`Task::Waypoints`].
    pub fn new(schooling: Schooling, seed: u64) -> Self {
        Self { schooling, seed, route: None, airfield: None, target: None, followed: None, moment: None }
    }

    pub fn schooling(&self) -> Schooling {
        self.schooling
    }

    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Adds one observation to `out`. There is no gap while there is nothing to go for.
    pub fn observe(&mut self, seen: &Observation, out: &mut Vec<f32>) -> Option<Gap> {
        let (own, task) = (seen.own(), self.schooling.task);
        // Guns point along the nose. Gates, runways and bombs go by the path.
        let forward = own.pose.forward();
        let ahead = if task.is_air_combat() || own.on_ground { forward } else { own.velocity.normalize_or(forward) };
        let mut row = Row::begin(seen, Horizon::around(ahead, &own.pose), out);
        let gap = match task {
            Task::Waypoints => Some(self.observe_route(seen, &mut row)),
            Task::Landing => Some(self.observe_runway(seen, &mut row)),
            Task::Bombing => self.observe_target(seen, &mut row),
            Task::Gunnery | Task::Duel | Task::Melee => self.observe_fight(seen, &mut row),
        };
        self.moment = Some(Moment::of(own, row.horizon, self.followed.map(|it| it.0)));
        gap
    }

    /// The action has passed [`Schooling::fault_in`]. Before any observation, it is to hold the course.
    pub fn instruction(&self, id: AircraftId, action: &[f32]) -> Instruction {
        let instruction = self.moment.map(|it| self.schooling.instruction(&it, action));
        Instruction { id: id.index() as u32, ..instruction.unwrap_or_default() }
    }

    fn observe_route(&mut self, seen: &Observation, row: &mut Row) -> Gap {
        let (pose, terrain) = (&seen.own().pose, seen.terrain());
        let route = self.route.get_or_insert_with(|| Route::starting_from(pose, terrain, self.seed));
        route.follow(pose.position, terrain);
        let [gate, next] = route.gates.map(|it| it - pose.position);
        row.steer(gate);
        row.place(gate);
        row.place(next);
        Gap { goal: route.passed, cost: gate.length() / 1000.0 }
    }

    fn observe_runway(&mut self, seen: &Observation, row: &mut Row) -> Gap {
        let (own, terrain) = (seen.own(), seen.terrain());
        let id = *self.airfield.get_or_insert_with(|| seen.nearest_home().unwrap_or(&terrain.airfields()[0]).id);
        let (field, wheels) = (terrain.airfield(id), own.pose.position + Vec3::Z * own.frame.spec.gear.main_wheel.z);
        let (plan, aim_point) = (field.to_plan(wheels.truncate()), Pattern::of(&own.frame).aim_point());
        let path = |along: f32| field.to_world(vec2(along, 0.0)) + Vec3::Z * GLIDE_SLOPE * (aim_point - along).max(0.0);
        let (to_go, above) = (aim_point - plan.x, wheels.z - path(plan.x).z);
        row.steer(path(plan.x + DIRECTOR_S * own.velocity.length().max(20.0)) - Vec3::Z * UNDER_THE_RUNWAY_M - wheels);
        row.approach(seen, field, Vec3::new(to_go, -plan.y, above));
        let off_m = to_go.max(0.0) + 4.0 * plan.y.abs() + 8.0 * above.abs();
        Gap { goal: id.index(), cost: off_m / 1000.0 + own.velocity.length() / 100.0 }
    }

    fn observe_target(&mut self, seen: &Observation, row: &mut Row) -> Option<Gap> {
        let (position, targets) = (seen.own().pose.position, seen.targets());
        let is_wanted = |it: &&Target| it.stands() && it.kind != TargetKind::Zeppelin && seen.is_at_war_with(it.camp);
        let nearest = || targets.iter().filter(is_wanted).min_by_key(|it| it.position.distance(position) as u32);
        let target = self.target.map(|it| &targets[it.index()]).filter(is_wanted).or_else(nearest);
        self.target = target.map(|it| it.id);
        let Some(target) = target else {
            row.blank(fields::STEER.len() + fields::PLACE.len() + fields::BOMB_SIGHT.len());
            return None;
        };
        row.steer((target.position - position).with_z(0.0));
        row.place(target.position - position);
        Some(Gap { goal: target.id.index(), cost: row.bomb_sight(target.position) / 1000.0 })
    }

    fn observe_fight(&mut self, seen: &Observation, row: &mut Row) -> Option<Gap> {
        let (own, (enemy_count, friend_count)) = (seen.own(), self.schooling.task.contacts());
        let enemies = nearest(seen, seen.enemies_within(f32::INFINITY), enemy_count);
        let before =
            std::mem::replace(&mut self.followed, enemies.first().map(|it| (it.id(), it.velocity(), seen.tick())));
        let gap = enemies.first().map(|enemy| {
            let acceleration = before.filter(|it| it.0 == enemy.id()).map_or(Vec3::ZERO, |(_, velocity, tick)| {
                let seconds = (seen.tick() - tick) as f32 * TICK_S;
                if (TICK_S..FOLLOWED_S).contains(&seconds) {
                    (enemy.velocity() - velocity) / seconds
                } else {
                    Vec3::ZERO
                }
            });
            let lead = gunnery::lead(own, enemy.position(), enemy.velocity(), acceleration);
            let off = row.steer(lead).length();
            row.gun_sight(Some((enemy, lead)));
            Gap { goal: enemy.id().index(), cost: off + enemy.position().distance(own.pose.position) / 4000.0 }
        });
        if gap.is_none() {
            row.blank(fields::STEER.len());
            row.gun_sight(None);
        }
        row.contacts(&enemies, enemy_count);
        if friend_count > 0 {
            row.contacts(&nearest(seen, seen.friends_within(f32::INFINITY), friend_count), friend_count);
        }
        gap
    }
}

/// The nearest comes first.
fn nearest<'a>(
    seen: &Observation,
    contacts: impl Iterator<Item = Contact<'a>>,
    count: usize,
) -> SmallVec<[Contact<'a>; 4]> {
    let range = |it: &Contact| (it.position().distance_squared(seen.own().pose.position).to_bits(), it.id());
    let mut kept = SmallVec::new();
    for contact in contacts {
        kept.insert(kept.partition_point(|it| range(it) < range(&contact)), contact);
        kept.truncate(count);
    }
    kept
}
