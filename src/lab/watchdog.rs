//! The invariants that a soak checks: of the state, of the counts, and of the bots' behaviour.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::battle::mission::Ending;
use crate::battle::{Battle, Role};
use crate::pilot::navigation::BOUNDARY_M;
use crate::sim::threads::{BATCH, share};
use crate::sim::{Aircraft, Event, Radio, Situation, TICKS_PER_S, World};

/// More than this many say nothing new.
const MAX_VIOLATIONS: usize = 20;
const STUCK: (f32, f64) = (10.0, 300.0);
const CIRCLING: (f32, f64) = (1500.0, 360.0);
/// Flying for this long without a shot, a bomb or a landing.
const PASSIVE_S: f64 = 1200.0;
const MAX_SPEED_MPS: f32 = 300.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Violation {
    pub kind: String,
    pub at_seconds: f64,
    pub aircraft: Option<usize>,
    pub detail: String,
}

/// When an aircraft last got somewhere, and last did something.
#[derive(Clone, Copy, Debug)]
struct Progress {
    anchor: Vec3,
    anchored_at: f64,
    acted_at: f64,
    reported: bool,
}

#[derive(Debug)]
pub struct Watchdog {
    progress: Vec<Progress>,
    pub violations: Vec<Violation>,
}

impl Progress {
    fn fresh(aircraft: &Aircraft, now: f64) -> Self {
        Self { anchor: aircraft.pose.position, anchored_at: now, acted_at: now, reported: false }
    }

    fn fault(&mut self, aircraft: &Aircraft, now: f64, has_enemies: bool) -> Option<(&'static str, String)> {
        let (radius, limit_s) = if aircraft.on_ground { STUCK } else { CIRCLING };
        if aircraft.pose.position.distance(self.anchor) > radius {
            (self.anchor, self.anchored_at) = (aircraft.pose.position, now);
        }
        if aircraft.on_ground || !has_enemies {
            self.acted_at = now;
        }
        // A queue to land is circling with a purpose; one that never ends still shows as passive.
        let queueing = matches!(aircraft.controls.radio, Radio::Inbound(..));
        if now - self.anchored_at > limit_s && !queueing {
            let kind = if aircraft.on_ground { "stuck" } else { "circling" };
            return Some((kind, format!("within {radius} m of one place for {limit_s} s")));
        }
        if queueing {
            self.anchored_at = now;
        }
        (now - self.acted_at > PASSIVE_S).then(|| ("passive", format!("no shot, bomb or landing for {PASSIVE_S} s")))
    }
}

impl Watchdog {
    pub fn new(battle: &Battle) -> Self {
        let progress = battle.aircraft().iter().map(|aircraft| Progress::fresh(aircraft, battle.seconds())).collect();
        Self { progress, violations: Vec::new() }
    }

    /// Call this after every tick.
    pub fn check(&mut self, battle: &Battle) {
        let (world, now) = (&battle.world, battle.seconds());
        let newcomers = world.aircraft[self.progress.len()..].iter();
        self.progress.extend(newcomers.map(|it| Progress::fresh(it, now)));
        if let Some(Ending::Broken(limit)) = battle.script().and_then(|it| it.ending.as_ref()) {
            self.report("mission_limit", now, None, limit.clone());
        }
        for event in &world.events {
            if let Event::Fired { by: id } | Event::BombDropped { by: id } | Event::Replaced { aircraft: id } = *event {
                self.progress[id.index()] = Progress::fresh(world.aircraft(id), now);
            }
        }
        let mut faults = share(world.aircraft.chunks(BATCH), |batch, faults| {
            faults.extend(
                batch.iter().filter(|it| it.is_alive()).filter_map(|it| Some((it, impossible_state(world, it)?))),
            );
        });
        let on_the_second = world.tick.is_multiple_of(u64::from(TICKS_PER_S));
        // A mission may well tell a pilot to stand still or to circle.
        if on_the_second && battle.script().is_none() {
            for aircraft in world.living() {
                let progress = &mut self.progress[aircraft.id.index()];
                // A person may do as they like.
                if battle.pilot_of(aircraft.id).role == Role::Player {
                    *progress = Progress { reported: progress.reported, ..Progress::fresh(aircraft, now) };
                }
                if aircraft.on_ground && battle.war().is_some_and(|it| it.keeps_waiting(aircraft.id, world)) {
                    progress.anchored_at = now;
                }
                faults.extend(progress.fault(aircraft, now, battle.contested).map(|fault| (aircraft, fault)));
            }
        }
        for (aircraft, (kind, detail)) in faults {
            if !std::mem::replace(&mut self.progress[aircraft.id.index()].reported, true) {
                let at = aircraft.pose.position.round();
                let detail = format!("{} at {at}: {detail}", aircraft.frame.spec.name);
                self.report(kind, now, Some(aircraft.id.index()), detail);
            }
        }
        if on_the_second && let Some(detail) = miscount(battle) {
            self.report("counts", now, None, detail);
        }
    }

    fn report(&mut self, kind: &str, at_seconds: f64, aircraft: Option<usize>, detail: String) {
        if self.violations.len() < MAX_VIOLATIONS {
            self.violations.push(Violation { kind: kind.to_owned(), at_seconds, aircraft, detail });
        }
    }
}

#[inline]
fn impossible_state(world: &World, aircraft: &Aircraft) -> Option<(&'static str, String)> {
    let (pose, spec) = (aircraft.pose, &aircraft.frame.spec);
    if !(pose.position + aircraft.velocity + aircraft.spin + pose.attitude.xyz() * pose.attitude.w)
        .element_sum()
        .is_finite()
    {
        Some(("not_finite", "its state is not a number".to_owned()))
    } else if world.terrain.is_under(pose.position) {
        Some(("underground", "alive under the ground".to_owned()))
    } else if aircraft.airspeed() > MAX_SPEED_MPS || pose.position.abs().max_element() > 1.5 * BOUNDARY_M {
        Some(("runaway", format!("far out or too fast, at {:.0} m/s", aircraft.airspeed())))
    } else if !(0.0..=spec.engine.fuel_kg).contains(&aircraft.fuel_kg) || aircraft.rounds > spec.guns.rounds {
        Some(("stores", format!("carries {} kg of fuel and {} rounds", aircraft.fuel_kg, aircraft.rounds)))
    } else {
        None
    }
}

/// The score comes from events and the living from the state, so each checks the other.
fn miscount(battle: &Battle) -> Option<String> {
    let (score, alive) = (battle.score(|_| true), battle.world.living().count() as u64);
    let adds_up = score.alive == alive
        && score.aircraft == alive + score.losses.total()
        && score.kills <= score.losses.shot_down
        && score.hits <= score.shots
        && score.bombs_on_target <= score.bombs_dropped
        && score.landings <= score.takeoffs + score.aircraft;
    let finite = battle.world.bullets.iter().all(|it| it.position.is_finite())
        && battle.world.bombs.iter().all(|it| it.position.is_finite())
        && battle.world.vehicles().all(|it| it.position.is_finite());
    (!adds_up || !finite).then(|| format!("{alive} alive, projectiles and vehicles finite: {finite}, {score:?}"))
}
