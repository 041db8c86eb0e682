//! What tanks, flak guns and zeppelins shoot at, and how well.

use glam::{Vec3, vec3};

use super::Target;
use super::crew::{Crew, Foe, Gun, THINK_TICKS};
use crate::assets::{GunSpec, TargetKind};
use crate::math::{approach, bell, heading_of, square, trig};
use crate::sim::guns::{BULLET_LIFE_S, flight_s, lead_straight};
use crate::sim::situation::Situation;
use crate::sim::{Bullet, Event, Shooter, TICK_S, TICKS_PER_S, World};

/// A turret turns at this many radians a second.
const TURRET_TURN: f32 = 1.1;
/// A tank turns on a building only from this near, so that tanks get on with fighting each other.
const BUILDING_REACH_M: f32 = 260.0;
/// The turret turns for this long before the next shell is ready.
const LAYING_TICKS: u64 = 20;
/// In a crowd, a crew looks at no more than this many.
const ATTENTION: usize = 48;

impl Crew {
    #[inline]
    pub(super) fn has_work_for_its_guns(&self, tick: u64) -> bool {
        let is_loading = tick + LAYING_TICKS <= self.cannon.ready_at;
        self.foe.is_some() & !(is_loading & matches!(self.foe, Some(Foe::Ground(_))))
    }
}

impl Gun {
    fn try_to_fire(&mut self, spec: &GunSpec, tick: u64) -> bool {
        if tick < self.ready_at {
            return false;
        }
        self.fired = (self.fired + 1) % spec.burst;
        let wait_s = if self.fired == 0 { spec.rest_s } else { 1.0 / spec.rounds_per_s };
        self.ready_at = tick + (wait_s * TICKS_PER_S as f32) as u64;
        true
    }
}

impl World {
    /// An aircraft in reach comes before anything on the ground.
    pub(super) fn choose_foe(&self, crew: &Crew) -> Option<Foe> {
        let vehicle = Some(self.target(crew.vehicle)).filter(|it| it.stands() && !crew.peaceful)?;
        let (spec, eye) = (self.content.ground.vehicle(vehicle.kind), vehicle.middle() + Vec3::Z);
        let can_hit = |at: Vec3, reach: f32| {
            at.distance_squared(eye) < square(reach)
                && (1..6).all(|step| !self.terrain.is_under(eye.lerp(at, step as f32 / 6.0)))
        };
        let is_flak = vehicle.kind == TargetKind::Flak;
        let reach = spec.cannon.as_ref().filter(|_| is_flak).unwrap_or(&spec.machine_gun).reach_m;
        // Buildings are in no hurry, so a crew with no foe looks for one only now and then.
        // In a war they are to be taken whole.
        let looks_for_buildings =
            !self.rules.war && (crew.foe.is_some() || (self.tick / THINK_TICKS).is_multiple_of(6));
        let is_enemy = |camp| self.are_enemies(camp, vehicle.camp);
        let flying =
            self.aircraft_outwards(self.enemies_of(vehicle.camp), vehicle.place(), reach, reach).take(ATTENTION);
        let nearest = flying.min_by_key(|it| it.pose.position.distance_squared(eye) as u32);
        if let Some(aircraft) = nearest.filter(|it| can_hit(it.pose.position, reach)) {
            return Some(Foe::Air(aircraft.id));
        }
        let reach = spec.cannon.as_ref().filter(|_| !is_flak)?.reach_m;
        // A gunner keeps to the vehicle that he has.
        if let Some(Foe::Ground(id)) = crew.foe
            && let foe = self.target(id)
            && foe.stands()
            && !foe.kind.is_building()
            && is_enemy(foe.camp)
            && can_hit(foe.middle(), reach)
        {
            return crew.foe;
        }
        // One with nothing to shoot at sweeps the ground once a second.
        if crew.foe.is_none() && !(self.tick / THINK_TICKS).is_multiple_of(2) {
            return None;
        }
        let building = || {
            let is_fair_game = |id| self.target(id).stands() && is_enemy(self.target(id).camp);
            let (id, _) = self.building_grid.nearest(vehicle.place(), BUILDING_REACH_M, is_fair_game)?;
            Some(self.target(id)).filter(|it| can_hit(it.middle(), BUILDING_REACH_M))
        };
        let foe = self.nearest_vehicle(vehicle.place(), reach, is_enemy, |kind| kind != TargetKind::Zeppelin);
        let foe = foe.filter(|it| can_hit(it.middle(), reach)).or_else(|| looks_for_buildings.then(building)?);
        foe.map(|it| Foe::Ground(it.id))
    }

    pub(super) fn shoot(&mut self, crew: &mut Crew) {
        let spec = self.content.ground.vehicle(self.target(crew.vehicle).kind);
        let is_far = |id| {
            self.aircraft(id).pose.position.distance(self.target(crew.vehicle).position) > spec.machine_gun.reach_m
        };
        let is_timed =
            self.target(crew.vehicle).kind == TargetKind::Flak && matches!(crew.foe, Some(Foe::Air(id)) if is_far(id));
        let (gun, gun_spec, at, velocity) = match (crew.foe, &spec.cannon) {
            (Some(Foe::Air(id)), Some(cannon)) if is_timed && self.aircraft(id).is_alive() => {
                (&mut crew.cannon, cannon, self.aircraft(id).pose.position, self.aircraft(id).velocity)
            }
            (Some(Foe::Air(id)), _) if self.aircraft(id).is_alive() => {
                (&mut crew.machine_gun, &spec.machine_gun, self.aircraft(id).pose.position, self.aircraft(id).velocity)
            }
            (Some(Foe::Ground(id)), Some(cannon)) if self.target(id).stands() => {
                (&mut crew.cannon, cannon, self.target(id).middle(), self.target(id).velocity)
            }
            _ => return,
        };
        let vehicle = &mut self.targets[crew.vehicle.index()];
        let off = trig::wrap(heading_of((at - vehicle.position).truncate()) - vehicle.aim);
        vehicle.aim = trig::wrap(vehicle.aim + approach(0.0, off, TURRET_TURN * TICK_S));
        let laid = off.abs() < 0.1 || vehicle.kind == TargetKind::Zeppelin;
        if laid && gun.try_to_fire(gun_spec, self.tick) {
            let muzzle = muzzle_of(vehicle, at);
            let random = &mut self.chances.ground;
            let error = vec3(bell(random), bell(random), bell(random)) * gun_spec.error_mrad / 1000.0;
            // A shell bursts at the end of its life, so its fuse is set by starting it part of the way through.
            let fuse_s = (0..3)
                .fold(0.0, |after_s, _| flight_s((at + velocity * after_s).distance(muzzle) / gun_spec.muzzle_mps));
            let age_s = if is_timed { (BULLET_LIFE_S - fuse_s * (1.0 + error.z)).max(0.0) } else { 0.0 };
            let velocity = (lead_straight(at - muzzle, velocity, gun_spec.muzzle_mps) + error) * gun_spec.muzzle_mps;
            let by = Shooter::Ground(vehicle.id);
            self.bullets.push(Bullet { age_s, ..Bullet::new(muzzle, velocity, by, gun_spec.damage) });
            let cannon = is_timed || matches!(crew.foe, Some(Foe::Ground(_)));
            self.events.push(Event::GroundFired { by: vehicle.id, at: muzzle, cannon });
        }
    }
}

/// A zeppelin has a gunner on top and one below.
fn muzzle_of(vehicle: &Target, towards: Vec3) -> Vec3 {
    match vehicle.kind {
        TargetKind::Zeppelin => vehicle.position + Vec3::Z * 12.0_f32.copysign(towards.z - vehicle.position.z),
        TargetKind::Ship => vehicle.position + Vec3::Z * 11.0,
        TargetKind::Flak => vehicle.position + (crate::math::direction_of(vehicle.aim) * 3.0).extend(5.0),
        _ => vehicle.position + (crate::math::direction_of(vehicle.aim) * 4.0).extend(3.0),
    }
}
