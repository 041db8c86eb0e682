//! What tanks, flak guns and zeppelins shoot at, and how well.

use glam::{Vec3, vec3};

use super::Target;
use super::crew::{Crew, Foe, Gun, THINK_TICKS};
use crate::assets::{GunSpec, TargetKind};
use crate::math::{approach, bell, heading_of, square, trig};
use crate::sim::guns::{BULLET_LIFE_S, flight_s, lead_straight};
use crate::sim::situation::Situation;
use crate::sim::{Bullet, Event, Shooter, TICK_S, TICKS_PER_S, TargetId, World};

/// A turret turns at this many radians a second.
const TURRET_TURN: f32 = 1.1;
/// A tank turns on a building only from this near, so that tanks get on with fighting each other.
const BUILDING_REACH_M: f32 = 260.0;
/// The turret turns for this long before the next shell is ready.
const LAYING_TICKS: u64 = 20;
/// In a crowd, a crew looks at no more than this many.
const ATTENTION: usize = 48;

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
        let in_sight = |at: &Vec3| (1..6).all(|step| !self.terrain.is_under(eye.lerp(*at, step as f32 / 6.0)));
        let nearest = |reach: f32, seen: &mut dyn Iterator<Item = (Vec3, Foe)>| {
            let near = seen.take(ATTENTION).filter(|(at, _)| at.distance_squared(eye) < square(reach));
            near.min_by_key(|(at, _)| at.distance_squared(eye) as u32).filter(|(at, _)| in_sight(at)).map(|it| it.1)
        };
        let is_flak = vehicle.kind == TargetKind::Flak;
        let reach = spec.cannon.as_ref().filter(|_| is_flak).unwrap_or(&spec.machine_gun).reach_m;
        // Buildings are in no hurry, so a crew with no foe looks for one only now and then.
        // In a war they are to be taken whole.
        let looks_for_buildings =
            !self.rules.war && (crew.foe.is_some() || (self.tick / THINK_TICKS).is_multiple_of(6));
        let hostile =
            self.aircraft_near(vehicle.place(), reach, reach).filter(|it| self.are_enemies(it.camp, vehicle.camp));
        let on_the_ground = |reach: f32, grid: &crate::sim::grid::Grid<TargetId>| {
            let near = grid.close_to(vehicle.place(), reach).map(|id| self.target(id));
            let hostile = near
                .filter(|it| self.are_enemies(it.camp, vehicle.camp) && it.stands() && it.kind != TargetKind::Zeppelin);
            nearest(reach, &mut hostile.map(|it| (it.middle(), Foe::Ground(it.id))))
        };
        nearest(reach, &mut hostile.map(|it| (it.pose.position, Foe::Air(it.id)))).or_else(|| {
            on_the_ground(spec.cannon.as_ref().filter(|_| !is_flak)?.reach_m, &self.vehicle_grid)
                .or_else(|| looks_for_buildings.then(|| on_the_ground(BUILDING_REACH_M, &self.building_grid))?)
        })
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
            (Some(Foe::Ground(id)), Some(cannon))
                if self.tick + LAYING_TICKS > crew.cannon.ready_at && self.target(id).stands() =>
            {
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
