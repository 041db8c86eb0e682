//! What the pilot aims with: the gunsight, the mouse's ring, the ring to shoot at and the bomb sight.

use glam::{Vec2, Vec3, vec2};

use super::emblems::camp_ink;
use super::markers::{DIAGONALS, Markers};
use crate::assets::Load;
use crate::gui::canvas::{AMBER, GREEN, INK, Mark, RED, WHITE, faded};
use crate::math::{Pose, angle_between, direction_of, lerp, ramp, square};
use crate::pilot::gunnery::lead;
use crate::sim::bombs::{fall_s, impact_point};
use crate::sim::guns::CONVERGENCE_M;
use crate::sim::{Aircraft, AircraftId, Situation, Target, TargetKind};
use crate::view::Snapshot;

/// The ring to shoot at shows within this.
pub const GUN_RANGE_M: f32 = 700.0;
/// No tank gets further than this while a bomb falls.
const DRIVEN_M: f32 = 150.0;

/// How far along the nose the sights are drawn. From behind the aircraft, only a sight that is as far off as the target
/// covers what the bullets will hit.
pub fn sight_distance(own: &Pose, target: Option<Vec3>) -> f32 {
    let Some(offset) = target.map(|it| it - own.position) else { return CONVERGENCE_M };
    let (range, off_nose) = (offset.length().max(40.0), angle_between(own.forward(), offset));
    lerp(CONVERGENCE_M, range, ramp(0.5, 0.25, off_nose) * ramp(GUN_RANGE_M, 0.7 * GUN_RANGE_M, range))
}

/// Where a bomb would burst.
pub struct Burst {
    pub place: Vec3,
    /// Within this, a target is sure to fall.
    radius: f32,
    fall_s: f32,
}

impl Burst {
    pub fn of(snapshot: &Snapshot, own: &Aircraft, from: Vec3) -> Self {
        let place = impact_point(snapshot.terrain(), from, own.release_velocity());
        Self {
            place,
            radius: 0.6 * own.frame.spec.bombs.blast_m,
            fall_s: fall_s(from.z - place.z, own.release_velocity().z),
        }
    }

    /// Where a target will have got to by then.
    pub fn meeting(&self, target: &Target) -> Vec3 {
        target.position + target.velocity * self.fall_s
    }

    pub fn hits(&self, snapshot: &Snapshot, own: &Aircraft) -> bool {
        let reach = self.radius + DRIVEN_M;
        let mut near =
            snapshot.targets.iter().filter(|it| it.place().distance_squared(self.place.truncate()) < square(reach));
        near.any(|it| {
            snapshot.are_enemies(it.camp, own.camp)
                && it.stands()
                && self.meeting(it).distance(self.place) < self.radius
        })
    }
}

impl Markers<'_, '_> {
    pub(super) fn gunsight_place(&self) -> Option<Vec2> {
        self.on_screen(self.own.pose.to_world(Vec3::X * self.sight_m))
    }

    /// Whether an aircraft is near enough, and in the picture, to have the ring to shoot at.
    pub fn has_ring(&self, id: AircraftId) -> bool {
        let place = self.snapshot.aircraft(id).pose.position;
        place.distance(self.own.pose.position) < GUN_RANGE_M && self.on_screen(place).is_some()
    }

    /// `hit` is from 0 to 1: how lately the guns have scored.
    pub fn gunsight(&mut self, hit: f32) {
        let Some(centre) = self.gunsight_place() else { return };
        let ticks = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|it| [centre + it * 6.0, centre + it * 15.0]);
        self.canvas.note(Mark::Cross, centre);
        self.canvas.strokes(&ticks, 2.2, WHITE);
        self.canvas.strokes(&[[centre; 2]], 2.2, WHITE);
        if hit > 0.0 {
            self.canvas.strokes(
                &DIAGONALS.map(|it| [centre + it * 9.0, centre + it * (13.0 + 4.0 * hit)]),
                2.2,
                faded(RED, hit),
            );
        }
    }

    /// The ring that the mouse moves, and the nose follows.
    pub fn aim_ring(&mut self, aim: Vec3) {
        if let Some(at) = self.on_screen(self.own.pose.position + aim * self.sight_m) {
            // Once the nose has caught up it has nothing to say, and would only hide the target.
            let apart = self.gunsight_place().map_or(1.0, |cross| 0.3 + 0.7 * ramp(6.0, 24.0, cross.distance(at)));
            self.canvas.note(Mark::Ring, at);
            self.canvas.ring(at, 21.0, 3.2, faded(INK, 0.5 * apart));
            self.canvas.ring(at, 21.0, 1.5, faded(WHITE, 0.9 * apart));
        }
    }

    /// The damage of the enemy tank, zeppelin or wanted building nearest the nose, and the ring to shoot at.
    pub fn ground_target(&mut self) {
        let own = self.own.pose;
        let off_nose = |it: &Target| angle_between(own.forward(), it.middle() - own.position);
        let counts = |it: &&Target| !it.kind.is_building() || it.kind.is_industry() || it.harm > 0.0;
        let near = self
            .snapshot
            .targets
            .iter()
            .filter(|it| it.position.distance_squared(own.position) < square(1.3 * GUN_RANGE_M));
        let enemies = near
            .filter(|it| self.snapshot.are_enemies(it.camp, self.own.camp) && it.stands() && off_nose(it) < 0.25)
            .filter(counts);
        let Some(target) = enemies.min_by(|a, b| off_nose(a).total_cmp(&off_nose(b))) else { return };
        let Some(at) = self.on_screen(target.middle()) else { return };
        let size = target.spec.size_m;
        let reach = (self.view.pixels(size.z, target.position) / self.canvas.scale).clamp(10.0, 80.0);
        if target.harm > 0.0 {
            self.canvas.bar(at + vec2(-24.0, reach + 8.0), vec2(48.0, 4.0), 1.0 - target.harm, camp_ink(target.camp));
        }
        self.lead_ring((target.middle(), target.velocity, Vec3::ZERO), size.y / 2.0 + 1.0, (at, reach));
    }

    /// Draws the lead for a place, velocity and acceleration, which is hit within `size_m` and marked within `reach` of
    /// `at`.
    pub(super) fn lead_ring(
        &mut self,
        (position, velocity, turning): (Vec3, Vec3, Vec3),
        size_m: f32,
        (at, reach): (Vec2, f32),
    ) {
        let shooter = self.own;
        let (aim, range) = (lead(shooter, position, velocity, turning), position.distance(shooter.pose.position));
        if let Some(pip) = self.on_screen(shooter.pose.position + aim * self.sight_m).filter(|_| range < GUN_RANGE_M) {
            let on_it = angle_between(aim, shooter.pose.forward()) * range < size_m;
            self.canvas.line(at + (pip - at).clamp_length_max(reach), pip, 1.0, faded(WHITE, 0.35));
            self.room.taken.reserve(pip, Vec2::splat(22.0));
            self.canvas.note(Mark::Lead { is_red: on_it }, pip);
            self.canvas.ring(pip, 9.0, 4.8, faded(INK, 0.7));
            self.canvas.ring(pip, 9.0, 2.8, if on_it { RED } else { GREEN });
        }
    }

    /// Out of the picture it gets an arrow, if the pilot is `looking_ahead`.
    pub fn bomb_sight(&mut self, looking_ahead: bool) {
        let burst = Burst::of(self.snapshot, self.own, self.own.pose.position);
        let (impact, radius) = (burst.place, burst.radius);
        let is_red = burst.hits(self.snapshot, self.own);
        let (colour, mark) = (if is_red { RED } else { AMBER }, Mark::BombRing { is_red });
        let moving = self.snapshot.vehicles().filter(|it| {
            self.snapshot.are_enemies(it.camp, self.own.camp) && it.stands() && it.kind != TargetKind::Zeppelin
        });
        for tank in moving.filter(|it| it.velocity.length() > 1.0 && it.position.distance(impact) < GUN_RANGE_M) {
            if let Some((at, ahead)) = self.on_screen(tank.position).zip(self.on_screen(burst.meeting(tank))) {
                self.canvas.line(at, ahead, 1.0, faded(WHITE, 0.5));
                self.canvas.ring(ahead, 4.0, 3.6, faded(INK, 0.7));
                self.canvas.ring(ahead, 4.0, 1.8, GREEN);
            }
        }
        // The line runs from the horizon, where the aircraft is going, down to where the bomb will be.
        let far = impact + self.own.velocity.with_z(0.0).normalize_or_zero() * 2500.0;
        self.outline(
            (0..=8).map(|step| far.lerp(impact, 1.0 - square(1.0 - step as f32 / 8.0))),
            1.2,
            faded(colour, 0.7),
        );
        if let Some(at) = self.on_screen(far) {
            self.canvas.note(Mark::BombLine, at);
        }
        let rim = |step: i32| impact + (direction_of(step as f32 * std::f32::consts::TAU / 20.0) * radius).extend(0.0);
        self.outline((0..=20).map(rim), 2.4, colour);
        match self.on_screen(impact) {
            Some(at) => {
                self.canvas.note(mark, at);
                self.room.taken.reserve(at, vec2(70.0, 26.0));
                self.canvas.strokes(&[Vec2::X, Vec2::Y].map(|it| [at - it * 9.0, at + it * 9.0]), 1.8, colour);
            }
            None if looking_ahead => self.arrow(
                impact,
                150.0,
                colour,
                &self.canvas.words.say(if self.own.kit.load == Load::Rockets {
                    "guide.rocket_sight"
                } else {
                    "guide.bomb_sight"
                }),
                mark,
            ),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Battle, Mode, Setup};
    use crate::math::GRAVITY;

    #[test]
    fn the_bomb_sight_allows_for_how_far_a_tank_drives_while_the_bomb_falls() {
        let snapshot = &mut Snapshot::of(&Battle::new(&Setup { drones: 1, tanks: 4, ..Setup::new(Mode::Campaign, 2) }));
        let own = snapshot.aircraft[0].clone();
        let tank = snapshot.vehicles().find(|it| it.kind == TargetKind::Tank && it.camp != own.camp).unwrap().clone();
        snapshot.targets[tank.id.index()].velocity = Vec3::X * 12.0;
        let five_seconds_up = Vec3::Z * GRAVITY * 5.0 * 5.0 / 2.0;
        let hits = |ahead_m: f32| {
            let from = tank.position + Vec3::X * ahead_m + five_seconds_up;
            Burst::of(snapshot, &Aircraft { velocity: Vec3::ZERO, ..own.clone() }, from).hits(snapshot, &own)
        };
        assert_eq!([hits(0.0), hits(60.0)], [false, true]);
    }
}
