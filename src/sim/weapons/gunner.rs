//! A bomber's rear gunner, who fires by himself at what comes from behind and is not too far below.

use glam::{Vec3, vec3};

use super::Bullet;
use super::guns::lead_straight;
use crate::math::{bell, square};
use crate::sim::{Aircraft, AircraftId, Event, Shooter, Situation, TICK_S, World};

const REACH_M: f32 = 400.0;
const MUZZLE_MPS: f32 = 760.0;
const ERROR_MRAD: f32 = 30.0;
/// His gun is of rifle calibre, and does this share of a machine-gun hit.
const DAMAGE: f32 = 0.45;
const BURST: u32 = 8;
const BETWEEN_ROUNDS_S: f32 = 0.09;
/// He rests for this long after a burst, and looks round this often when there is nothing to shoot at.
const REST_S: f32 = 1.6;
/// His field of fire, as the most that the line may point forward and the most that it may point down, in sines.
const FIELD: (f32, f32) = (-0.25, -0.2);
/// Beyond this many g he can only hold on.
const MOST_LOAD: f32 = 3.0;
/// He holds his fire while a friend is within this cosine of his line.
const FRIEND_COSINE: f32 = 0.985;

impl World {
    pub(in crate::sim) fn man_rear_gun(&mut self, id: AircraftId) {
        let bomber = &mut self.aircraft[id.index()];
        if bomber.gunner_rounds == 0 || !bomber.is_alive() {
            return;
        }
        bomber.gunner_wait_s -= TICK_S;
        if bomber.gunner_wait_s > 0.0 {
            return;
        }
        let line = self.gunners_line(&self.aircraft[id.index()]);
        let (bomber, random) = (&mut self.aircraft[id.index()], &mut self.chances.guns);
        bomber.gunner_rounds -= u32::from(line.is_some());
        let goes_on = line.is_some() && !bomber.gunner_rounds.is_multiple_of(BURST);
        bomber.gunner_wait_s = if goes_on { BETWEEN_ROUNDS_S } else { REST_S };
        if let Some(line) = line {
            let line = line + vec3(bell(random), bell(random), bell(random)) * ERROR_MRAD / 1000.0;
            let (muzzle, velocity) =
                (bomber.pose.to_world(bomber.frame.spec.gunner.place), bomber.velocity + line * MUZZLE_MPS);
            self.bullets.push(Bullet::new(muzzle, velocity, Shooter::Aircraft(bomber.id), DAMAGE));
            self.events.push(Event::Fired { by: bomber.id });
        }
    }

    fn gunners_line(&self, bomber: &Aircraft) -> Option<Vec3> {
        let offset = |other: &Aircraft| other.pose.position - bomber.pose.position;
        let near = || self.aircraft_near(bomber.pose.position.truncate(), REACH_M).filter(|it| it.id != bomber.id);
        let is_in_his_field = |enemy: &&Aircraft| {
            let line = bomber.pose.attitude.conjugate() * offset(enemy).normalize_or_zero();
            offset(enemy).length_squared() < square(REACH_M) && line.x < FIELD.0 && line.z > FIELD.1
        };
        let enemies =
            near().filter(|it| self.are_enemies(it.camp, bomber.camp) && !it.on_ground).filter(is_in_his_field);
        let enemy = enemies.min_by_key(|it| offset(it).length_squared() as u32)?;
        let line = lead_straight(offset(enemy), enemy.velocity - bomber.velocity, MUZZLE_MPS);
        let is_blocked =
            near().any(|it| it.camp == bomber.camp && offset(it).normalize_or_zero().dot(line) > FRIEND_COSINE);
        (bomber.air.load.abs() < MOST_LOAD && !is_blocked).then_some(line)
    }
}
