//! Guns and their bullets.

use fearless_simd::f32x4;
use glam::{Vec3, vec3};

pub use super::outlook::BULLET_LIFE_S;
use super::outlook::{SEARCH_M, passes_within};
use super::{Bullet, Outlook};
use crate::math::lanes::{Level, Simd, SimdBase, dispatch};
use crate::math::{GRAVITY, Random, bell, square};
use crate::sim::damage::{Part, part_struck};
use crate::sim::rewind::Rewind;
use crate::sim::situation::Situation;
use crate::sim::threads::{BATCH, share};
use crate::sim::{Aircraft, AircraftId, Event, Shooter, TICK_S, Target, TargetKind, World};

/// Guns are set so that their bullets cross the line of the nose this far ahead.
pub const CONVERGENCE_M: f32 = 250.0;
/// The share of its speed that a bullet loses each second.
pub const BULLET_DRAG: f32 = 0.2;
/// A round that does more damage than this is a shell, and bursts.
pub const SHELL_HITS: f32 = 3.5;
/// A flak burst harms what is within this, and the more the nearer.
const SPLINTERS_M: f32 = 24.0;
/// No aircraft is faster than 300 m/s.
const FURTHEST_IN_A_TICK_M: f32 = 5.0;

/// A bullet meets an aircraft after this share of its step.
struct Strike {
    victim: AircraftId,
    part: Part,
    share: f32,
    at: Vec3,
}

impl Bullet {
    pub fn new(position: Vec3, velocity: Vec3, by: Shooter, damage: f32) -> Self {
        Self { position, velocity, age_s: 0.0, by, damage, outlook: Outlook::default(), rewind: Rewind::default() }
    }

    fn travel(&self) -> Vec3 {
        (self.velocity + self.pull() * TICK_S / 2.0) * TICK_S
    }

    fn pull(&self) -> Vec3 {
        self.velocity * -BULLET_DRAG - Vec3::Z * GRAVITY
    }

    /// Adds [`Self::travel`] and a tick of [`Self::pull`]. The age and the damage ride along, to fill a vector each.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S) {
        const KEPT: f32 = 1.0 - BULLET_DRAG * TICK_S;
        const FALL: f32 = GRAVITY * TICK_S;
        let four = |vector: Vec3, last: f32| f32x4::load_array(simd, vector.extend(last).to_array());
        let (place, motion) = (four(self.position, self.age_s), four(self.velocity, self.damage));
        let travel = motion * four(Vec3::splat((1.0 + KEPT) / 2.0 * TICK_S), 0.0)
            + four(Vec3::NEG_Z * FALL / 2.0 * TICK_S, TICK_S);
        let (place, motion) = (place + travel, motion * four(Vec3::splat(KEPT), 1.0) - four(Vec3::Z * FALL, 0.0));
        (self.position, self.age_s) = (vec3(place[0], place[1], place[2]), place[3]);
        (self.velocity, self.damage) = (vec3(motion[0], motion[1], motion[2]), motion[3]);
    }
}

/// How long a bullet takes to fly what it would in `free_s` with no drag.
#[inline]
pub fn flight_s(free_s: f32) -> f32 {
    free_s * (1.0 + BULLET_DRAG * free_s * (0.5 + free_s * (BULLET_DRAG / 3.0)))
}

/// Leads a target as if it flew straight on, so a pilot who jinks is missed.
pub fn lead_straight(offset: Vec3, velocity: Vec3, muzzle_mps: f32) -> Vec3 {
    let aim = (0..3).fold(offset, |aim, _| {
        let seconds = flight_s(aim.length() / muzzle_mps);
        offset + velocity * seconds + Vec3::Z * 0.5 * GRAVITY * square(seconds)
    });
    aim.normalize_or(Vec3::Z)
}

/// The guns fire in turn, so that the stream is even.
pub fn fire(aircraft: &mut Aircraft, random: &mut Random) -> Option<Bullet> {
    if !aircraft.controls.fire || aircraft.rounds == 0 || aircraft.gun_wait_s > 0.0 {
        return None;
    }
    let guns = &aircraft.frame.spec.guns;
    // Guns that fire faster than the ticks put several rounds into one bullet.
    let mut rounds = 0;
    while aircraft.gun_wait_s <= 0.0 && aircraft.rounds > 0 {
        aircraft.gun_wait_s += 1.0 / (guns.rounds_per_s * guns.muzzles.len() as f32);
        (aircraft.rounds, rounds) = (aircraft.rounds - 1, rounds + 1);
    }
    let muzzle = guns.muzzles[(aircraft.rounds / rounds) as usize % guns.muzzles.len()];
    let drop = 0.5 * GRAVITY * square(CONVERGENCE_M / guns.muzzle_mps);
    let scatter = vec3(0.0, bell(random), bell(random)) * guns.spread_mrad / 1000.0;
    let direction = (vec3(CONVERGENCE_M, 0.0, drop) - muzzle).normalize() + scatter;
    let velocity = aircraft.velocity + aircraft.pose.attitude * direction * guns.muzzle_mps;
    let (by, damage) = (Shooter::Aircraft(aircraft.id), rounds as f32 * guns.damage);
    Some(Bullet {
        rewind: aircraft.controls.rewind,
        ..Bullet::new(aircraft.pose.to_world(muzzle), velocity, by, damage)
    })
}

/// `places` are in order. The bullets between two of them are moved in one copy.
fn remove_all(bullets: &mut Vec<Bullet>, places: &[usize]) {
    for (before, &place) in places.iter().enumerate() {
        let next = places.get(before + 1).copied().unwrap_or(bullets.len());
        bullets.copy_within(place + 1..next, place - before);
    }
    bullets.truncate(bullets.len() - places.len());
}

impl World {
    /// Aircraft have already made this tick's move.
    pub(in crate::sim) fn move_bullets(&mut self) {
        if self.bullets.is_empty() {
            return;
        }
        let mut bullets = std::mem::take(&mut self.bullets);
        let batches = bullets.chunks_mut(4 * BATCH).enumerate();
        let mut eventful = share(batches, |(number, batch), eventful| {
            dispatch!(Level::new(), simd => self.advance_the_clear(simd, batch, number * 4 * BATCH, eventful));
        });
        eventful.retain(|&place| {
            let bullet = &mut bullets[place];
            !if bullet.outlook.aircraft || bullet.outlook.ground {
                self.move_bullet(bullet)
            } else {
                self.flies_on(bullet)
            }
        });
        remove_all(&mut bullets, &eventful);
        self.bullets = bullets;
    }

    /// Moves the bullets that can meet nothing in this tick. It lists the places of the others, and of those that are spent.
    #[inline(always)]
    fn advance_the_clear<S: Simd>(&self, simd: S, bullets: &mut [Bullet], first: usize, eventful: &mut Vec<usize>) {
        for (place, bullet) in (first..).zip(bullets) {
            if bullet.outlook.ticks == 0 {
                bullet.outlook = self.look_ahead(bullet);
            }
            bullet.outlook.ticks -= 1;
            let may_meet = bullet.outlook.aircraft | bullet.outlook.ground;
            if !may_meet {
                bullet.advance(simd);
            }
            if may_meet || bullet.age_s >= BULLET_LIFE_S {
                eventful.push(place);
            }
        }
    }

    /// Returns whether it flies on.
    #[inline(never)]
    fn move_bullet(&mut self, bullet: &mut Bullet) -> bool {
        let travel = bullet.travel();
        if bullet.outlook.aircraft
            && let Some(Strike { victim, part, at, .. }) = self.first_struck(bullet, travel)
        {
            self.events.push(match bullet.by {
                Shooter::Aircraft(by) => Event::Hit { by, victim, at },
                Shooter::Ground(by) => Event::GroundHit { by, victim, at },
            });
            self.harm(victim, part, bullet.damage, bullet.by);
            return false;
        }
        // Crews know where their own side's things are.
        let spared =
            |it: &Target| matches!(bullet.by, Shooter::Ground(by) if !self.are_enemies(self.target(by).camp, it.camp));
        if let Some((target, share)) = self.first_target_on(bullet.position, travel, 0.0, spared) {
            let at = bullet.position + travel * share;
            self.events.push(match bullet.by {
                Shooter::Aircraft(by) => Event::TargetHit { by, target, at },
                Shooter::Ground(_) => landing_of(bullet, at, false),
            });
            self.harm_target(target, bullet.damage / self.target(target).spec.toughness, bullet.by);
            return false;
        }
        dispatch!(Level::new(), simd => bullet.advance(simd));
        if self.terrain.is_under(bullet.position) {
            let place = bullet.position.truncate();
            let surface = self.terrain.surface(place);
            self.events.push(landing_of(bullet, place.extend(surface.height), surface.water));
            if let Shooter::Aircraft(by) = bullet.by {
                self.protect_cows(by, bullet.position, 0.0);
            }
            return false;
        }
        self.flies_on(bullet)
    }

    /// A round is spent after its life, and that is when a flak gun's shell bursts.
    #[inline]
    fn flies_on(&mut self, bullet: &Bullet) -> bool {
        if bullet.age_s >= BULLET_LIFE_S
            && bullet.damage > SHELL_HITS
            && matches!(bullet.by, Shooter::Ground(gun) if self.target(gun).kind == TargetKind::Flak)
        {
            self.burst_shell(bullet);
        }
        bullet.age_s < BULLET_LIFE_S
    }

    fn burst_shell(&mut self, shell: &Bullet) {
        let Shooter::Ground(gun) = shell.by else { return };
        self.events.push(Event::FlakBurst { at: shell.position });
        let near = self.aircraft_near(shell.position.truncate(), SPLINTERS_M);
        let hostile = near.filter(|it| self.are_enemies(it.camp, self.target(gun).camp));
        let reached =
            hostile.map(|it| (it.id, it.pose.position, 1.0 - it.pose.position.distance(shell.position) / SPLINTERS_M));
        for (victim, at, share) in reached.filter(|it| it.2 > 0.0).collect::<Vec<_>>() {
            self.events.push(Event::GroundHit { by: gun, victim, at });
            let side = self.aircraft(victim).pose.to_local(shell.position);
            let part = match side.abs().max_position() {
                0 if side.x < 0.0 => Part::Tail,
                1 if side.y > 0.0 => Part::LeftWing,
                1 => Part::RightWing,
                _ => Part::Fuselage,
            };
            self.harm(victim, part, share * shell.damage, shell.by);
        }
    }

    /// Sweeps the bullet's whole step as each aircraft sees it, so that nothing is stepped over.
    fn first_struck(&self, bullet: &Bullet, travel: Vec3) -> Option<Strike> {
        let middle = (bullet.position + travel / 2.0).truncate();
        let reach = SEARCH_M + travel.length() / 2.0 + bullet.rewind.ticks() * FURTHEST_IN_A_TICK_M;
        let near = self.aircraft_near(middle, reach).filter(|it| Shooter::Aircraft(it.id) != bullet.by);
        let struck = near.filter_map(|aircraft| {
            let history = self.history.as_ref().filter(|_| !bullet.rewind.is_none());
            let (pose, velocity) =
                history.map_or(Some((aircraft.pose, aircraft.velocity)), |it| it.of(aircraft.id, bullet.rewind))?;
            let moved = velocity * TICK_S;
            let (from, sweep) = (bullet.position - pose.position + moved, travel - moved);
            if !passes_within(aircraft.frame.radius, from, sweep, 1.0) {
                return None;
            }
            let to_body = pose.attitude.conjugate();
            let (part, share) = part_struck(&aircraft.frame, to_body * from, to_body * sweep)?;
            let at = bullet.position + travel * share + (aircraft.pose.position - pose.position);
            Some(Strike { victim: aircraft.id, part, share, at })
        });
        struck.min_by(|a, b| a.share.total_cmp(&b.share))
    }
}

fn landing_of(bullet: &Bullet, at: Vec3, water: bool) -> Event {
    if bullet.damage > SHELL_HITS && !water { Event::ShellBurst { at } } else { Event::Ricochet { at, water } }
}
