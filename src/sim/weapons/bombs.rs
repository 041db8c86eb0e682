//! Bombs, from the rack to the burst.

use glam::Vec3;

use super::Bomb;
use crate::assets::Load;
use crate::math::{GRAVITY, ramp, square};
use crate::sim::damage::Part;
use crate::sim::situation::Situation;
use crate::sim::{Aircraft, AircraftId, Event, Shooter, TICK_S, World};
use crate::terrain::Terrain;

const RELEASE_GAP_S: f32 = 0.2;
const ROCKET_GAP_S: f32 = 0.45;
/// What a bomb does to an aircraft at the very centre of its burst, in machine-gun hits.
const BURST_HITS: f32 = 40.0;

pub fn release(aircraft: &mut Aircraft) -> Option<Bomb> {
    if !aircraft.controls.bomb || aircraft.bombs == 0 || aircraft.bomb_wait_s > 0.0 || aircraft.on_ground {
        return None;
    }
    let is_rocket = aircraft.kit.load == Load::Rockets;
    aircraft.bomb_wait_s = if is_rocket { ROCKET_GAP_S } else { RELEASE_GAP_S };
    aircraft.bombs -= 1;
    let bombs = &aircraft.frame.spec.bombs;
    let position = aircraft.pose.to_world(bombs.racks[aircraft.bombs]);
    Some(Bomb { position, velocity: aircraft.release_velocity(), by: aircraft.id, blast_m: bombs.blast_m, is_rocket })
}

/// How long a bomb takes to fall `drop` metres, from an aircraft that climbs at `climb`.
pub fn fall_s(drop: f32, climb: f32) -> f32 {
    (climb + (square(climb) + 2.0 * GRAVITY * drop).max(0.0).sqrt()) / GRAVITY
}

/// Where a bomb let go now would come down to `height`.
pub fn fall_to(height: f32, from: Vec3, velocity: Vec3) -> Vec3 {
    (from + velocity * fall_s(from.z - height, velocity.z)).with_z(height)
}

/// Where a bomb let go now would burst, for a bomb sight.
pub fn impact_point(terrain: &Terrain, from: Vec3, velocity: Vec3) -> Vec3 {
    (0..4).fold(from, |guess, _| fall_to(terrain.height(guess.truncate()), from, velocity))
}

impl Bomb {
    /// Returns how it has moved.
    pub fn fall_for(&mut self, seconds: f32) -> Vec3 {
        let travel = (self.velocity - Vec3::Z * GRAVITY * seconds / 2.0) * seconds;
        self.position += travel;
        self.velocity.z -= GRAVITY * seconds;
        travel
    }
}

impl World {
    pub(in crate::sim) fn move_bombs(&mut self) {
        let mut bombs = std::mem::take(&mut self.bombs);
        bombs.retain_mut(|bomb| {
            let travel = bomb.fall_for(TICK_S);
            // A rocket would step right over a tank.
            let swept = if bomb.is_rocket { travel } else { Vec3::ZERO };

            let struck = self.first_target_on(bomb.position - swept, swept, 0.0, |_| false);
            bomb.position -= swept * struck.map_or(0.0, |it| 1.0 - it.1);
            let landed = struck.is_some() || self.terrain.is_under(bomb.position);
            if landed {
                self.burst(bomb);
            }
            !landed
        });
        self.bombs = bombs;
    }

    fn burst(&mut self, bomb: &Bomb) {
        let surface = self.terrain.surface(bomb.position.truncate());
        let at = bomb.position.with_z(bomb.position.z.max(surface.height));
        let on_target = self.bomb_targets(at, bomb);
        self.events.push(Event::BombBurst {
            by: bomb.by,
            at,
            water: surface.water && at.z <= surface.height,
            on_target,
        });
        let near: Vec<AircraftId> = self.aircraft_near(at.truncate(), bomb.blast_m).map(|it| it.id).collect();
        for id in near {
            let force = ramp(bomb.blast_m, 0.0, self.aircraft(id).pose.position.distance(at));
            if force > 0.0 && self.aircraft(id).is_alive() {
                self.harm(id, Part::Fuselage, BURST_HITS * force, Shooter::Aircraft(bomb.by));
            }
        }
    }
}
