//! What each event, and each damaged or burning thing, gives off.

use glam::{Vec3, vec3};
use rand::RngExt;

use super::Effects;
use super::debris::{Debris, Fall};
use super::particles::{Particle, Stuff, WISP_TICKS};
use crate::math::{Pose, direction_of, in_ball, lerp, ramp};
use crate::raster::plasma::Palette;
use crate::scene::Land;
use crate::scene::ruin::burns_s;
use crate::sim::{Aircraft, Damage, Event, Life, Situation, TICK_S, TICKS_PER_S, Target, TargetKind};
use crate::view::{Blaze, Grave, Snapshot, blast_m};

pub(super) const SOOT: Vec3 = vec3(0.17, 0.16, 0.16);
pub(super) const STEAM: Vec3 = vec3(0.88, 0.88, 0.88);
pub(super) const DUST: Vec3 = vec3(0.66, 0.56, 0.4);
/// Wing tips trail vapour above this load.
const VAPOUR_G: f32 = 3.6;

pub(super) fn smoke(colour: Vec3, opacity: f32) -> Stuff {
    Stuff::Smoke { colour, opacity }
}

impl Effects {
    pub fn observe(&mut self, snapshot: &Snapshot, events: &[Event], land: &Land) {
        self.now = snapshot.seconds;
        for &event in events {
            self.react(event, snapshot, land);
        }
        let tick = (snapshot.seconds * f64::from(TICKS_PER_S)).round() as usize;
        for aircraft in snapshot.aircraft.iter().filter(|it| it.shows()) {
            self.trail(aircraft, tick + aircraft.id.index());
        }
        for ship in snapshot
            .targets
            .iter()
            .skip(tick % 6)
            .step_by(6)
            .filter(|it| it.kind == TargetKind::Zeppelin && it.harm > 0.2)
        {
            self.leak(ship);
        }
        let ships = snapshot.targets.iter().skip(tick % 40).step_by(40).filter(|it| it.kind == TargetKind::Ship);
        for ship in ships.filter(|it| it.stands()) {
            let (bow, beam) = (direction_of(ship.heading).extend(0.0) * 0.4 * ship.spec.size_m.x, ship.spec.size_m.y);
            for (at, width) in [(bow, 0.3), (-bow, 0.2)] {
                self.emit(Particle::new(
                    Stuff::Ring { is_flat: true },
                    (ship.position + at).with_z(0.3),
                    9.0,
                    (width * beam, 4.5 * width * beam),
                ));
            }
        }
        for number in (tick % 3..self.debris.slots.len()).step_by(3) {
            let debris = &self.debris.slots[number];

            if let Some(pose) =
                debris.pose_at(self.now).filter(|_| debris.fall == Fall::Burning && debris.is_falling(self.now))
            {
                self.emit(Particle::new(Stuff::Flame(Palette::Petrol), pose.position, 0.4, (1.8, 1.0)));
                self.emit(Particle::new(smoke(SOOT, 0.45), pose.position, 3.0, (1.6, 9.0)));
            }
        }
        for number in (tick % 12..self.blazes.slots.len()).step_by(12) {
            self.burn(self.blazes.slots[number], tick / 12);
        }
    }

    /// An event of the past. Where an aircraft was when it was lost is no longer known, and left no mark.
    pub fn recall(&mut self, tick: u64, event: Event, snapshot: &Snapshot, land: &Land) {
        self.now = tick as f64 / f64::from(TICKS_PER_S);
        if !matches!(event, Event::Lost { .. }) {
            self.react(event, snapshot, land);
        }
    }

    pub(super) fn emit(&mut self, particle: Particle) {
        // Born a tick ago, because the picture runs up to a tick behind.
        self.particles.push(Particle { born: self.now - f64::from(TICK_S), ..particle });
    }

    /// `count` of a particle, each with up to `speed` added in a direction of its own.
    pub(super) fn burst(&mut self, count: usize, speed: f32, particle: Particle) {
        for _ in 0..count {
            let (velocity, lasting) =
                (particle.velocity + in_ball(&mut self.random) * speed, self.random.random_range(0.7..1.2));
            self.emit(Particle { velocity, life_s: particle.life_s * lasting, ..particle });
        }
    }

    fn react(&mut self, event: Event, snapshot: &Snapshot, land: &Land) {
        match event {
            Event::Hit { victim, at, .. } | Event::GroundHit { victim, at, .. } => {
                self.hits.push((victim, self.now));
                self.spark(at, snapshot.aircraft(victim).velocity)
            }
            Event::TargetHit { target, at, .. } => self.spark(at, snapshot.targets[target.index()].velocity),
            Event::GroundFired { at, cannon, .. } => {
                let size = if cannon { 2.6 } else { 0.9 };
                self.emit(Particle::new(Stuff::Flame(Palette::Flash), at, 0.05 * size, (size, 1.3 * size)));
                self.burst(2 * usize::from(cannon), 7.0, Particle::new(smoke(STEAM * 0.85, 0.6), at, 2.2, (1.5, 4.5)));
            }
            Event::ShellBurst { at } => {
                self.emit(Particle::new(Stuff::Flame(Palette::Fireball), at + Vec3::Z, 0.45, (1.8, 3.4)));
                let thrown = Particle::new(smoke(DUST * 0.7, 0.85), at, 2.6, (1.5, 5.0));
                self.burst(3, 7.0, Particle { velocity: Vec3::Z * 16.0, lift: -3.0, ..thrown });
            }
            Event::FlakBurst { at } => {
                self.emit(Particle::new(Stuff::Flame(Palette::Fireball), at, 0.22, (3.0, 5.5)));
                self.emit(Particle::new(Stuff::Flash, at, 0.1, (12.0, 16.0)));
                self.burst(6, 70.0, Particle::new(Stuff::Spark, at, 0.3, (1.0, 1.0)));
                self.burst(5, 9.0, Particle { lift: 0.0, ..Particle::new(smoke(SOOT, 0.85), at, 5.0, (3.5, 8.5)) });
            }
            Event::ZeppelinDown { at, .. } => {
                let water = Grave::at(at, &land.terrain) == Grave::Water;
                self.strike_ground(at, 24.0, water, land);
                self.blazes.push(Blaze { at, size_m: 13.0, until: self.now + if water { 8.0 } else { 90.0 } });
            }
            Event::Ricochet { at, water } => {
                let stuff = if water { Stuff::Flame(Palette::Spray) } else { smoke(DUST, 0.85) };
                for (rise, size) in [(3.0, 3.0), (11.0, 2.2), (19.0, 1.5)] {
                    let puff = Particle::new(stuff, at, 1.1, (0.4 * size, size));
                    self.burst(1, 2.0, Particle { velocity: Vec3::Z * rise, lift: -3.0, ..puff });
                }
            }
            Event::BombBurst { at, .. } if land.terrain.clearance(at) > 25.0 => self.explode(at, Vec3::ZERO, 14.0),
            Event::BombBurst { at, water, .. } => self.strike_ground(at, 14.0, water, land),
            Event::TargetDestroyed { target, .. } | Event::TargetShelled { target, .. } => {
                let target = &snapshot.targets[target.index()];
                let (at, size) = (target.position, blast_m(target));
                self.explode(at + Vec3::Z * 0.4 * size, Vec3::Z * 1.5 * size, size);
                if !matches!(target.kind, TargetKind::Zeppelin | TargetKind::Ship | TargetKind::Bridge) {
                    self.scorch(at, 0.8 * size, land);
                    self.blazes.push(Blaze { at, size_m: 0.45 * size, until: self.now + burns_s(target) });
                }
            }
            Event::Lost { aircraft, .. } => {
                let aircraft = snapshot.aircraft(aircraft);
                let has_jumped = match snapshot.player.as_ref().filter(|it| it.aircraft == aircraft.id) {
                    Some(player) => player.mercenary.as_ref().and_then(|it| it.absence).is_some_and(|it| it.has_left),
                    None => self.random.random_bool(0.4),
                };
                if has_jumped && land.terrain.clearance(aircraft.pose.position) > 45.0 {
                    let (start, motion) = (
                        Pose::level(aircraft.pose.position, aircraft.pose.heading()),
                        [0.6 * aircraft.velocity, Vec3::Z * 0.4],
                    );
                    self.debris.push(Debris::thrown(
                        land.model("parachute").clone(),
                        (aircraft.camp, Fall::Parachute),
                        self.now,
                        start,
                        motion,
                        &land.terrain,
                    ));
                }
                self.explode(aircraft.pose.position, aircraft.velocity, 3.5);
            }
            Event::Wrecked { aircraft, at, velocity } => self.break_up(snapshot.aircraft(aircraft), at, velocity, land),
            _ => {}
        }
    }

    fn spark(&mut self, at: Vec3, velocity: Vec3) {
        let with_it = |particle| Particle { velocity, coasts_s: 1.5, ..particle };
        self.emit(with_it(Particle::new(Stuff::Flame(Palette::Flash), at, 0.13, (1.0, 1.7))));
        self.burst(4, 24.0, with_it(Particle::new(Stuff::Spark, at, 0.4, (1.0, 1.0))));
        let splinter = Particle::new(Stuff::Scrap { colour: Vec3::splat(0.75), bounces: false }, at, 1.1, (0.16, 0.16));
        self.burst(3, 12.0, Particle { coasts_s: 0.7, lift: -9.8, ..with_it(splinter) });
        self.emit(Particle { coasts_s: 0.15, ..with_it(Particle::new(smoke(STEAM * 0.7, 0.5), at, 0.9, (0.6, 2.4))) });
    }

    /// A holed zeppelin smokes, and a falling one burns from end to end.
    fn leak(&mut self, ship: &Target) {
        let at = ship.position + (direction_of(ship.heading) * self.random.random_range(-34.0..34.0)).extend(6.0);
        if !ship.stands() && ship.velocity != Vec3::ZERO {
            let flame = Particle::new(Stuff::Flame(Palette::Fireball), at, 1.3, (9.0, 17.0));
            self.burst(2, 14.0, Particle { velocity: 0.6 * ship.velocity, coasts_s: 3.0, ..flame });
            self.burst(
                1,
                12.0,
                Particle { lift: 3.0, ..Particle::new(smoke(SOOT, 0.7), at + Vec3::Z * 10.0, 9.0, (11.0, 30.0)) },
            );
        } else if ship.stands() && self.random.random::<f32>() < ship.harm - 0.2 {
            self.burst(
                1,
                6.0,
                Particle { lift: 2.0, ..Particle::new(smoke(SOOT * 2.0, 0.5), at + Vec3::Z * 4.0, 5.0, (3.0, 10.0)) },
            );
        }
    }

    fn trail(&mut self, aircraft: &Aircraft, tick: usize) {
        let (pose, spec) = (&aircraft.pose, &aircraft.frame.spec);
        let dragged = |particle| Particle { velocity: aircraft.velocity, coasts_s: 0.12, ..particle };
        let position = pose.position - aircraft.velocity * TICK_S;
        if aircraft.life == Life::Falling {
            if tick.is_multiple_of(2) {
                self.burst(
                    1,
                    8.0,
                    Particle {
                        coasts_s: 0.5,
                        ..dragged(Particle::new(Stuff::Flame(Palette::Petrol), position, 0.42, (1.5, 2.6)))
                    },
                );
            }
            if tick.is_multiple_of(3) {
                self.burst(
                    1,
                    22.0,
                    Particle { lift: 0.8, ..dragged(Particle::new(smoke(SOOT, 0.7), position, 6.0, (3.0, 19.0))) },
                );
            }
            return;
        }
        let engine = position + pose.forward() * 0.2 * spec.body.length_m;
        if aircraft.damage.fire_s > 0.0 {
            self.emit(Particle {
                coasts_s: 0.6,
                ..dragged(Particle::new(Stuff::Flame(Palette::Petrol), engine, 0.3, (0.9, 1.7)))
            });
        }
        if aircraft.damage.worst() > Damage::SMOKES_FROM && tick.is_multiple_of(3) {
            let bad = ramp(Damage::SMOKES_FROM, 0.85, aircraft.damage.worst());
            let stuff = smoke(STEAM.lerp(SOOT, bad), lerp(0.18, 0.42, bad));
            self.burst(
                1,
                8.0,
                dragged(Particle::new(stuff, position, lerp(1.4, 2.6, bad), (2.3, lerp(5.5, 8.0, bad)))),
            );
        }
        if aircraft.air.load > VAPOUR_G && tick.is_multiple_of(WISP_TICKS) {
            for side in [-0.5, 0.5] {
                let arm = pose.left() * side * spec.wing.span_m;
                let step = (aircraft.velocity + aircraft.spin.cross(arm)) * TICK_S;
                let life_s = 0.35 + 0.5 * ramp(VAPOUR_G, 6.0, aircraft.air.load);
                self.emit(Particle::new(
                    Stuff::Wisp(step * WISP_TICKS as f32),
                    pose.position + arm - step,
                    life_s,
                    (4.0, 4.0),
                ));
            }
        }
        if aircraft.on_ground && aircraft.velocity.length() > 18.0 && tick.is_multiple_of(6) {
            self.burst(
                1,
                6.0,
                dragged(Particle::new(smoke(DUST * 1.2, 0.16), position - Vec3::Z * 1.2, 1.2, (0.7, 2.6))),
            );
        }
        if aircraft.power > 0.9 && !aircraft.on_ground && aircraft.damage.worst() > 0.6 && tick.is_multiple_of(7) {
            self.emit(Particle {
                coasts_s: 2.0,
                ..dragged(Particle::new(Stuff::Flame(Palette::Exhaust), engine, 0.15, (0.7, 1.0)))
            });
        }
    }

    fn burn(&mut self, Blaze { at, size_m, until }: Blaze, beat: usize) {
        if until > self.now {
            let size = size_m * ramp(-10.0, 20.0, (until - self.now) as f32);
            let rising = |particle| Particle { velocity: Vec3::Z * 2.0 * size, coasts_s: 1.0, lift: 5.0, ..particle };
            self.burst(
                1,
                1.3 * size,
                rising(Particle::new(Stuff::Flame(Palette::Petrol), at, 1.1, (1.2 * size, 0.7 * size))),
            );
            if beat.is_multiple_of(2) {
                self.burst(
                    1,
                    size,
                    rising(Particle::new(
                        smoke(SOOT * 1.3, 0.6),
                        at + Vec3::Z * size,
                        24.0,
                        (0.7 * size, 4.2 * size + 6.0),
                    )),
                );
            }
        }
    }
}
