//! What is drawn over things in the world: the gunsight, other aircraft, the target and the bomb sight.

use glam::{Vec2, Vec3, Vec4, vec2};

use crate::math::{angle_between, direction_of, ramp, square};
use crate::pilot::gunnery::lead;
use crate::scene::{AircraftView, Snapshot, Viewpoint};
use crate::sim::bombs::impact_point;
use crate::sim::guns::CONVERGENCE_M;
use crate::sim::{Aircraft, AircraftId, Airframe, Target, World};
use crate::ui::canvas::{AMBER, Canvas, GREEN, INK, RED, WHITE, camp_ink, faded};

/// Markers fade out between these distances.
const SIGHT_M: (f32, f32) = (1800.0, 3600.0);
const MOST_MARKERS: usize = 120;
const GUN_RANGE_M: f32 = 700.0;
const THREAT_M: f32 = 550.0;
const DIAGONALS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];

pub struct Markers<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub view: &'a Viewpoint,
    pub world: &'a World,
    /// Between two ticks, where the picture has things.
    pub snapshot: &'a Snapshot,
    pub own: &'a Aircraft,
    /// Nothing below this height of the picture is marked: the panel is there.
    pub floor: f32,
}

impl Markers<'_, '_> {
    pub(super) fn on_screen(&self, world: Vec3) -> Option<Vec2> {
        let at = self.view.locate(world)?.0 / self.canvas.scale;
        (at.min_element() > 0.0 && at.x < self.canvas.size.x && at.y < self.floor).then_some(at)
    }

    /// The nearest place for a label that the status lines and the radar leave free.
    pub(super) fn uncovered(&self, at: Vec2) -> Vec2 {
        let least_y = match self.canvas.size.x {
            width if at.x > width - 220.0 => 196.0,
            width if (at.x - width / 2.0).abs() < 310.0 => 136.0,
            _ => 12.0,
        };
        at.with_y(at.y.max(least_y))
    }

    pub(super) fn seen(&self) -> &AircraftView {
        self.snapshot.aircraft(self.own.id)
    }

    /// `hit` is from 0 to 1: how lately the guns have scored.
    pub fn gunsight(&mut self, hit: f32) {
        let Some(centre) = self.on_screen(self.seen().pose.to_world(Vec3::X * CONVERGENCE_M)) else { return };
        let ticks = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|it| [centre + it * 6.0, centre + it * 15.0]);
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
        if let Some(at) = self.on_screen(self.seen().pose.position + aim * CONVERGENCE_M) {
            self.canvas.ring(at, 21.0, 3.2, faded(INK, 0.5));
            self.canvas.ring(at, 21.0, 1.5, faded(WHITE, 0.9));
        }
    }

    /// An emblem over every aircraft in sight, bolder for the nearer, and over the nearer tanks and zeppelins.
    pub fn others(&mut self) {
        let aircraft = self
            .snapshot
            .aircraft
            .iter()
            .filter(|it| it.is_alive() && it.id != self.own.id)
            .map(|it| (it.camp, it.pose.position, 1.0));
        let vehicles = self.snapshot.targets.iter().filter(|it| it.stands && !it.kind.is_building());
        let others =
            aircraft.chain(vehicles.map(|it| (it.camp, it.position + Vec3::Z * 0.5 * it.kind.spec().size_m.z, 1.7)));
        let ranged = others.map(|(camp, place, remoteness)| (place.distance(self.view.eye) * remoteness, camp, place));
        let mut placed: Vec<_> =
            ranged.filter(|it| it.0 < SIGHT_M.1).filter_map(|it| Some((it, self.on_screen(it.2)?))).collect();
        placed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for ((distance, camp, place), at) in placed.into_iter().take(MOST_MARKERS).rev() {
            let above = at - Vec2::Y * (8.0 + self.view.pixels(4.0, place) / self.canvas.scale);
            let opacity = ramp(SIGHT_M.1, SIGHT_M.0, distance) * (0.4 + 0.6 * ramp(1300.0, 600.0, distance));
            self.canvas.emblem(camp, above, 1.8 + 2.4 * ramp(1200.0, 300.0, distance), opacity);
        }
    }

    /// Brackets, name, range and damage; a ring to shoot at; or an arrow if it is out of the picture.
    pub fn target(&mut self, id: AircraftId, with_lead: bool) {
        let (target, own) = (*self.snapshot.aircraft(id), *self.seen());
        let (range, colour) = (target.pose.position.distance(own.pose.position), camp_ink(target.camp));
        let Some(at) = self.on_screen(target.pose.position) else {
            let phrase = if self.is_behind(target.pose.position) { "guide.behind" } else { "guide.beside" };
            let label = self.canvas.words.with(phrase, &[("distance", &self.canvas.words.distance(range))]);
            return self.arrow(target.pose.position, 205.0, colour, &label);
        };
        let reach = (self.view.pixels(7.0, target.pose.position) / self.canvas.scale).clamp(13.0, 120.0);
        let brackets =
            DIAGONALS.map(|it| [vec2(6.0, 0.0), vec2(0.0, 6.0)].map(|arm| [at + it * reach, at + it * (reach - arm)]));
        self.canvas.strokes(brackets.as_flattened(), 1.7, colour);
        // The label goes on the side away from where the target is heading, which is where the ring is.
        let going_up = self.on_screen(target.pose.position + target.velocity * 0.3).is_some_and(|it| it.y < at.y - 3.0);
        let side = if going_up && with_lead && range < GUN_RANGE_M { Vec2::Y } else { Vec2::NEG_Y };
        let (label, name) = (self.uncovered(at + side * (reach + 16.0)), &Airframe::of(target.kind).spec.name);
        self.canvas.label(label, 13.0, WHITE, &format!("{name}  {}", self.canvas.words.distance(range)));
        if target.damage > 0.0 {
            self.canvas.bar(label + side * 14.0 - Vec2::X * 30.0, vec2(60.0, 4.0), 1.0 - target.damage, colour);
        }
        if with_lead {
            let real = self.world.aircraft(id);
            let turning = (real.pose.attitude * real.air.path_spin).cross(real.velocity);
            self.lead_ring((target.pose.position, target.velocity, turning), 5.0, (at, reach));
        }
    }

    /// A red arrow towards each enemy, out of the picture, that has its nose on the aircraft.
    pub fn threats(&mut self) {
        let own = self.seen().pose.position;
        for enemy in self.snapshot.aircraft.iter().filter(|it| it.is_alive() && it.camp != self.own.camp) {
            let (direction, range) = (own - enemy.pose.position).normalize_and_length();
            let aimed = ramp(0.88, 0.96, enemy.pose.forward().dot(direction)) * ramp(THREAT_M, 0.8 * THREAT_M, range);
            if aimed > 0.0 && self.on_screen(enemy.pose.position).is_none() {
                self.arrow(enemy.pose.position, 140.0, faded(RED, aimed), "");
            }
        }
    }

    fn is_behind(&self, place: Vec3) -> bool {
        self.view.camera_space(place).normalize_or_zero().z < -0.6
    }

    pub(super) fn arrow(&mut self, towards: Vec3, radius: f32, colour: Vec4, label: &str) {
        // What is nearly astern has no clear direction: point to the side to turn to.
        let offset = self.view.camera_space(towards);
        let outward = vec2(offset.x + 0.5 * (-offset.z).max(0.0).copysign(offset.x), offset.y).normalize_or(Vec2::Y);
        let tip = self.uncovered(self.view.lens.centre / self.canvas.scale + outward * radius * vec2(1.5, 0.8));
        self.canvas.strokes(&[-1.0, 1.0].map(|side| [tip, tip + outward.rotate(vec2(-11.0, 9.0 * side))]), 3.0, colour);
        if !label.is_empty() {
            self.canvas.label(tip + Vec2::Y * 26.0, 13.0, faded(WHITE, colour.w), label);
        }
    }

    /// An arc on the side that a hit came from. `strength` is from 0 to 1.
    pub fn fire_from(&mut self, from: Vec3, strength: f32) {
        let offset = self.view.camera_space(from);
        // What is astern shows at the bottom, as on the radar.
        let outward = vec2(offset.x, offset.y + (-offset.z).max(0.0)).normalize_or(Vec2::Y);
        let centre = self.view.lens.centre / self.canvas.scale;
        let point = |step: i32| centre + Vec2::from_angle(0.09 * step as f32).rotate(outward) * 105.0;
        let arc: Vec<_> = (-4..4).map(|step| [point(step), point(step + 1)]).collect();
        self.canvas.strokes(&arc, 2.0 + 5.0 * strength, faded(RED, (2.0 * strength).min(1.0)));
    }

    /// The damage of the enemy tank, zeppelin or wanted building nearest the nose, and the ring to shoot at.
    pub fn ground_target(&mut self) {
        let own = self.seen().pose;
        let off_nose = |it: &Target| angle_between(own.forward(), it.middle() - own.position);
        let counts = |it: &&Target| !it.kind.is_building() || it.kind.is_industry() || it.harm > 0.0;
        let near = self
            .world
            .targets
            .iter()
            .filter(|it| it.position.distance_squared(own.position) < square(1.3 * GUN_RANGE_M));
        let enemies = near.filter(|it| it.camp != self.own.camp && it.stands() && off_nose(it) < 0.25).filter(counts);
        let Some(target) = enemies.min_by(|a, b| off_nose(a).total_cmp(&off_nose(b))) else { return };
        let Some(at) = self.on_screen(target.middle()) else { return };
        let size = target.kind.spec().size_m;
        let reach = (self.view.pixels(size.z, target.position) / self.canvas.scale).clamp(10.0, 80.0);
        if target.harm > 0.0 {
            self.canvas.bar(at + vec2(-24.0, reach + 8.0), vec2(48.0, 4.0), 1.0 - target.harm, camp_ink(target.camp));
        }
        self.lead_ring((target.middle(), target.velocity, Vec3::ZERO), size.y / 2.0 + 1.0, (at, reach));
    }

    /// For a place, velocity and acceleration, which is hit within `size_m` and marked within `reach` of `at`.
    fn lead_ring(&mut self, (position, velocity, turning): (Vec3, Vec3, Vec3), size_m: f32, (at, reach): (Vec2, f32)) {
        let shooter = Aircraft { pose: self.seen().pose, ..self.own.clone() };
        let (aim, range) = (lead(&shooter, position, velocity, turning), position.distance(shooter.pose.position));
        if let Some(pip) = self.on_screen(shooter.pose.position + aim * CONVERGENCE_M).filter(|_| range < GUN_RANGE_M) {
            let on_it = angle_between(aim, shooter.pose.forward()) * range < size_m;
            self.canvas.line(at + (pip - at).clamp_length_max(reach), pip, 1.0, faded(WHITE, 0.35));
            self.canvas.ring(pip, 9.0, 4.8, faded(INK, 0.7));
            self.canvas.ring(pip, 9.0, 2.8, if on_it { RED } else { GREEN });
        }
    }

    pub fn bomb_sight(&mut self) {
        let (from, velocity) = (self.seen().pose.position, self.own.velocity);
        let impact = impact_point(&self.world.terrain, from, velocity);
        let blast = self.own.frame.spec.bombs.blast_m;
        let is_struck =
            |it: &Target| it.camp != self.own.camp && it.stands() && it.position.distance(impact) < 0.6 * blast;
        let colour = if self.world.targets_near(impact.truncate(), blast).any(is_struck) { RED } else { AMBER };
        // The line runs from the horizon, where the aircraft is going, down to where the bomb will be.
        let far = impact + velocity.with_z(0.0).normalize_or_zero() * 2500.0;
        self.outline(
            (0..=8).map(|step| far.lerp(impact, 1.0 - square(1.0 - step as f32 / 8.0))),
            1.2,
            faded(colour, 0.7),
        );
        let rim =
            |step: i32| impact + (direction_of(step as f32 * std::f32::consts::TAU / 20.0) * 0.6 * blast).extend(0.0);
        self.outline((0..=20).map(rim), 2.4, colour);
        match self.on_screen(impact) {
            Some(at) => self.canvas.strokes(&[Vec2::X, Vec2::Y].map(|it| [at - it * 9.0, at + it * 9.0]), 1.8, colour),
            None => self.arrow(impact, 150.0, colour, &self.canvas.words.say("guide.bomb_sight")),
        }
    }
}
