//! A mission in progress: its counters, and which objective the player is on.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::condition::{Gauge, Value};
use super::{Aim, ForceId, Mission, Objective, Occasion, Order, PlaceId, WATCH_TICKS};
use crate::assets::Text;
use crate::battle::controllers::Controllers;
use crate::battle::{Difficulty, Roster};
use crate::math::trig;
use crate::pilot::{Errand, Orders};
use crate::sim::{Aircraft, AircraftId, Event, LossCause, Quarry, Situation, TICK_S, TICKS_PER_S, World};

/// Where a place gives no height.
pub(super) const USUAL_HEIGHT_M: f32 = 500.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Ending {
    /// The text is the trigger's own, if one ended it.
    Won(Option<Text>),
    Lost(Option<Text>),
    /// It ran into a limit.
    Broken(String),
}

/// One force, as it is now.
#[derive(Debug, Serialize)]
pub struct Roll {
    pub members: Vec<Quarry>,
    pub order: Order,
}

/// What the player has done, with any who fly the mission too.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub targets: u32,
}

/// A place, on this country.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Area {
    pub centre: Vec3,
    pub radius: f32,
    /// A ball in the air, or else a column from the ground up.
    pub aloft: bool,
}

#[derive(Debug, Serialize)]
pub struct Script {
    pub mission: Arc<Mission>,
    /// Past the last when they are all done.
    pub objective: usize,
    pub ending: Option<Ending>,
    pub areas: Vec<Area>,
    pub rolls: Vec<Roll>,
    pub counters: Vec<f32>,
    pub spent: Vec<bool>,
    /// For each trigger that watches an area, who was in it at the last look.
    pub inside: Vec<Vec<Quarry>>,
    pub objective_since: u64,
    /// The last tick that it ran.
    pub ran_until: u64,
    pub difficulty: Difficulty,
    pub tally: Tally,
    /// Each of the mission's medals has a bit, which is set as it is won.
    pub medals: u8,
    /// What was said in the last tick.
    #[serde(skip)]
    pub messages: Vec<Text>,
}

impl Tally {
    fn count(&mut self, flight: &[Quarry], world: &World) {
        let is_hostile = |quarry| u32::from(world.camp_of(quarry) != world.aircraft(Script::PLAYER).camp);
        let is_ours = |id| flight.contains(&Quarry::Aircraft(id));
        for &event in &world.events {
            match event {
                Event::Fired { by } if is_ours(by) => self.shots += 1,
                Event::Hit { by, victim, .. } if is_ours(by) => self.hits += is_hostile(Quarry::Aircraft(victim)),
                Event::TargetHit { by, target, .. } if is_ours(by) => self.hits += is_hostile(Quarry::Target(target)),
                Event::TargetDestroyed { by, target } if is_ours(by) => {
                    self.targets += is_hostile(Quarry::Target(target))
                }
                Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) } if is_ours(by) => {
                    self.kills += is_hostile(Quarry::Aircraft(aircraft))
                }
                _ => {}
            }
        }
    }
}

impl Area {
    pub fn holds(&self, at: Vec3) -> bool {
        (if self.aloft { at } else { at.with_z(self.centre.z) }).distance(self.centre) < self.radius
    }
}

impl Script {
    pub const PLAYER: AircraftId = AircraftId(0);

    /// Sends in the forces, to a world that has no aircraft yet.
    pub fn begin(
        mission: Arc<Mission>,
        difficulty: Difficulty,
        world: &mut World,
        controllers: &mut Controllers,
    ) -> Self {
        let mut script = Self {
            objective: 0,
            ending: None,
            areas: mission.places.iter().map(|it| it.area_in(world)).collect(),
            rolls: mission.forces.iter().map(|it| Roll { members: Vec::new(), order: it.order.clone() }).collect(),
            counters: mission.counters.clone(),
            spent: vec![false; mission.triggers.len()],
            inside: vec![Vec::new(); mission.triggers.len()],
            objective_since: 0,
            ran_until: 0,
            difficulty,
            tally: Tally::default(),
            medals: 0,
            messages: Vec::new(),
            mission: mission.clone(),
        };
        for (index, _) in mission.forces.iter().enumerate().filter(|(_, force)| !force.later) {
            script.spawn(ForceId(index), world, controllers);
        }
        world.events.clear();
        script
    }

    pub(in crate::battle) fn name_pilots(&self, world: &World, roster: &mut Roster) {
        for (force, roll) in self.mission.forces.iter().zip(&self.rolls) {
            if let (Some(name), Some(&Quarry::Aircraft(id))) = (&force.name, roll.members.first()) {
                roster[world.aircraft(id).pilot].name.clone_from(name);
            }
        }
    }

    pub fn area(&self, place: PlaceId) -> Area {
        self.areas[place.0]
    }

    /// How long it has run, or how long it took.
    pub fn seconds(&self) -> u32 {
        (self.ran_until as f32 * TICK_S) as u32
    }

    pub fn present(&self) -> Option<&Objective> {
        self.mission.objectives.get(self.objective)
    }

    /// The members of a force that are still in the battle.
    pub fn standing<'a>(&'a self, force: ForceId, world: &'a World) -> impl Iterator<Item = (Quarry, Vec3)> + 'a {
        self.rolls[force.0].members.iter().filter_map(|&it| Some((it, world.position_of(it)?)))
    }

    /// Lists the living aircraft of the player's force. On a server, all who fly the mission are in it.
    pub fn flight<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Aircraft> {
        let aircraft = |it: &Quarry| if let Quarry::Aircraft(id) = *it { Some(world.aircraft(id)) } else { None };
        self.rolls[ForceId::PLAYER.0].members.iter().filter_map(aircraft).filter(|it| it.is_alive())
    }

    pub fn strength(&self, force: ForceId) -> usize {
        self.rolls[force.0].members.len()
    }

    /// Call this after each step of the world.
    pub fn step(&mut self, world: &mut World, controllers: &mut Controllers) {
        self.messages.clear();
        if self.ending.is_some() {
            return;
        }
        self.ran_until = world.tick;
        self.tally.count(&self.rolls[ForceId::PLAYER.0].members, world);
        let mut occasions = self.occasions(world);
        if let Some(objective) = self.present().filter(|it| self.is_done(it, world)) {
            occasions.extend(objective.signal.map(Occasion::Signal));
            (self.objective, self.objective_since) = (self.objective + 1, world.tick);
        }
        // The triggers get a last look, as one of them may have words for the loss or may send in more.
        if self.has_lost_its_charge(world) && !occasions.contains(&Occasion::Every(WATCH_TICKS)) {
            occasions.push_back(Occasion::Every(WATCH_TICKS));
        }
        self.fire_triggers(occasions, world, controllers);
        if world.tick.is_multiple_of(u64::from(TICKS_PER_S)) {
            for aircraft in world.living() {
                if let Some(bot) = controllers.bot(aircraft.id) {
                    bot.mind_the_fuel();
                }
            }
        }
        if self.flight(world).next().is_none() || self.has_lost_its_charge(world) {
            self.ending.get_or_insert(Ending::Lost(None));
        } else if self.objective > 0 && self.present().is_none() {
            self.ending.get_or_insert(Ending::Won(None));
        }
        if matches!(self.ending, Some(Ending::Won(_))) {
            let earned = self.mission.medals.iter().map(|it| it.condition.holds(|value| self.read(value, world)));
            self.medals = earned.enumerate().map(|(place, it)| u8::from(it) << place).sum();
        }
    }

    fn has_fallen(&self, force: ForceId, world: &World) -> bool {
        self.strength(force) > 0 && self.standing(force, world).next().is_none()
    }

    fn has_lost_its_charge(&self, world: &World) -> bool {
        matches!(self.present().and_then(|it| it.aim), Some(Aim::Protect(force)) if self.has_fallen(force, world))
    }

    fn is_done(&self, objective: &Objective, world: &World) -> bool {
        match (&objective.until, objective.aim) {
            (Some(condition), _) => condition.holds(|value| self.read(value, world)),
            (None, Some(Aim::Reach(place))) => self.flight(world).any(|it| self.area(place).holds(it.pose.position)),
            (None, Some(Aim::Destroy(force))) => self.has_fallen(force, world),
            (None, Some(Aim::Land)) => self.flight(world).any(|own| {
                let landed = world.events.contains(&Event::Landed { aircraft: own.id });
                (landed || own.standing_ticks > 0) && world.home_under(own).is_some()
            }),
            (None, _) => false,
        }
    }

    pub(super) fn read(&self, value: Value, world: &World) -> f32 {
        let own = self.flight(world).next().unwrap_or(world.aircraft(Self::PLAYER));
        match value {
            Value::Number(number) => number,
            Value::Counter(counter) => self.counters[counter.0],
            Value::Alive(force) => self.standing(force, world).count() as f32,
            Value::Lost(force) => (self.strength(force) - self.standing(force, world).count()) as f32,
            Value::Bombs(force) => {
                let bombs = |(member, _)| if let Quarry::Aircraft(id) = member { world.aircraft(id).bombs } else { 0 };
                self.standing(force, world).map(bombs).sum::<usize>() as f32
            }
            Value::Gauge(Gauge::Time) => world.seconds() as f32,
            Value::Gauge(Gauge::Objective) => self.objective as f32 + 1.0,
            Value::Gauge(Gauge::ObjectiveTime) => (world.tick - self.objective_since) as f32 * TICK_S,
            Value::Gauge(Gauge::Height) => world.terrain.clearance(own.pose.position),
            Value::Gauge(Gauge::Speed) => 3.6 * if own.on_ground { own.velocity.length() } else { own.airspeed() },
            Value::Gauge(Gauge::Throttle) => 100.0 * own.controls.throttle,
            Value::Gauge(Gauge::Gear) => own.gear,
            Value::Gauge(Gauge::Flaps) => own.flaps,
            Value::Gauge(Gauge::Rounds) => own.rounds as f32,
            Value::Gauge(Gauge::Damage) => 100.0 * own.damage.worst(),
            Value::Gauge(Gauge::Flying) => f32::from(own.in_flight),
            Value::Gauge(Gauge::Pitch) => trig::asin(own.pose.forward().z).to_degrees(),
            Value::Gauge(Gauge::Bank) => own.pose.bank().to_degrees(),
            Value::Gauge(Gauge::Load) => own.air.load,
            Value::Gauge(Gauge::Spin) => 100.0 * own.strain.autorotation.abs(),
            Value::Gauge(Gauge::Fuel) => 100.0 * own.fuel_share(),
            Value::Gauge(Gauge::Kills) => self.tally.kills as f32,
            Value::Gauge(Gauge::Targets) => self.tally.targets as f32,
            Value::Gauge(Gauge::Shots) => self.tally.shots as f32,
            Value::Gauge(Gauge::Accuracy) => 100.0 * self.tally.hits as f32 / self.tally.shots.max(1) as f32,
            Value::Gauge(Gauge::Sink) => own.hardest_sink,
        }
    }

    /// Whether another force is bound for the hoop that the player is.
    pub fn is_a_race(&self) -> bool {
        let Some(Aim::Reach(hoop)) = self.present().and_then(|it| it.aim) else { return false };
        self.rolls.iter().any(|it| matches!(&it.order, Order::Travel(route) if route.contains(&hoop)))
    }

    /// What a built-in pilot in the player's seat is told, to do the present objective.
    pub fn duty(&self, world: &World) -> (Orders, Errand) {
        match self.present().and_then(|it| it.aim) {
            Some(Aim::Reach(place)) => {
                let area = self.area(place);
                (
                    Orders::Hold,
                    Errand::Route {
                        points: vec![if area.aloft {
                            area.centre
                        } else {
                            area.centre.with_z(world.terrain.ceiling(area.centre.truncate()) + USUAL_HEIGHT_M)
                        }],
                        repeats: false,
                    },
                )
            }
            Some(Aim::Destroy(force)) => self.duty_for(&Order::Attack(force), world),
            Some(Aim::Protect(force)) => self.duty_for(&Order::Escort(force), world),
            Some(Aim::Land) => (Orders::Land, Errand::None),
            None if self.mission.objectives.is_empty() => (Orders::Hunt, Errand::None),
            None => (Orders::Hold, self.present().and_then(|it| it.figure).map_or(Errand::None, Errand::Figure)),
        }
    }
}
