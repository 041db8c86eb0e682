//! What is drawn over things in the world: the gunsight, other aircraft, the target and the bomb sight.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::canvas::{AMBER, Canvas, GREEN, INK, RED, WHITE, camp_ink, faded};
use crate::math::{angle_between, ramp};
use crate::pilot::gunnery::lead;
use crate::scene::{AircraftView, Snapshot, Viewpoint};
use crate::sim::bombs::impact_point;
use crate::sim::guns::CONVERGENCE_M;
use crate::sim::{Aircraft, AircraftId, Airframe, Camp, World};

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

pub fn distance_text(metres: f32) -> String {
    if metres < 995.0 {
        format!("{:.0} m", (metres / 10.0).round() * 10.0)
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

impl Markers<'_, '_> {
    fn on_screen(&self, world: Vec3) -> Option<Vec2> {
        let at = self.view.locate(world)?.0 / self.canvas.scale;
        (at.min_element() > 0.0 && at.x < self.canvas.size.x && at.y < self.floor).then_some(at)
    }

    fn seen(&self) -> &AircraftView {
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

    /// An emblem over every aircraft in sight, bolder for the nearer.
    pub fn others(&mut self) {
        let others = self.snapshot.aircraft.iter().filter(|it| it.is_alive() && it.id != self.own.id);
        let placed = others
            .filter_map(|it| Some((it.pose.position.distance(self.view.eye), self.on_screen(it.pose.position)?, it)));
        let mut placed: Vec<_> = placed.filter(|it| it.0 < SIGHT_M.1).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, at, other) in placed.into_iter().take(MOST_MARKERS).rev() {
            let above = at - Vec2::Y * (8.0 + self.view.pixels(4.0, other.pose.position) / self.canvas.scale);
            let opacity = ramp(SIGHT_M.1, SIGHT_M.0, distance) * (0.4 + 0.6 * ramp(1300.0, 600.0, distance));
            self.canvas.emblem(other.camp, above, 1.8 + 2.4 * ramp(1200.0, 300.0, distance), opacity);
        }
    }

    /// Brackets, name, range and damage; a ring to shoot at; or an arrow if it is out of the picture.
    pub fn target(&mut self, id: AircraftId, with_lead: bool) {
        let (target, own) = (*self.snapshot.aircraft(id), *self.seen());
        let (range, colour) = (target.pose.position.distance(own.pose.position), camp_ink(target.camp));
        let Some(at) = self.on_screen(target.pose.position) else {
            let behind = if self.is_behind(target.pose.position) { "Behind you, " } else { "" };
            return self.arrow(target.pose.position, 230.0, colour, &format!("{behind}{}", distance_text(range)));
        };
        let reach = (self.view.pixels(7.0, target.pose.position) / self.canvas.scale).clamp(13.0, 120.0);
        let brackets =
            DIAGONALS.map(|it| [vec2(6.0, 0.0), vec2(0.0, 6.0)].map(|arm| [at + it * reach, at + it * (reach - arm)]));
        self.canvas.strokes(brackets.as_flattened(), 1.7, colour);
        let (label, name) = (at - Vec2::Y * (reach + 16.0), &Airframe::of(target.kind).spec.name);
        self.canvas.label(label, 13.0, WHITE, &format!("{name}  {}", distance_text(range)));
        if target.damage > 0.0 {
            self.canvas.bar(label - vec2(30.0, 14.0), vec2(60.0, 4.0), 1.0 - target.damage, colour);
        }
        if with_lead && range < GUN_RANGE_M {
            let (real, shooter) = (self.world.aircraft(id), Aircraft { pose: own.pose, ..self.own.clone() });
            let turning = (real.pose.attitude * real.air.path_spin).cross(real.velocity);
            let aim = lead(&shooter, target.pose.position, target.velocity, turning);
            if let Some(pip) = self.on_screen(own.pose.position + aim * CONVERGENCE_M) {
                let on_it = angle_between(aim, own.pose.forward()) * range < 5.0;
                self.canvas.line(at + (pip - at).clamp_length_max(reach), pip, 1.0, faded(WHITE, 0.35));
                self.canvas.ring(pip, 9.0, 4.8, faded(INK, 0.7));
                self.canvas.ring(pip, 9.0, 2.8, if on_it { RED } else { GREEN });
            }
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

    fn arrow(&mut self, towards: Vec3, radius: f32, colour: Vec4, label: &str) {
        // What is nearly astern has no clear direction: point to the side to turn to.
        let offset = self.view.camera_space(towards);
        let outward = vec2(offset.x + 0.5 * (-offset.z).max(0.0).copysign(offset.x), offset.y).normalize_or(Vec2::Y);
        let tip = self.view.lens.centre / self.canvas.scale + outward * radius * vec2(1.5, 1.0);
        self.canvas.strokes(&[-1.0, 1.0].map(|side| [tip, tip + outward.rotate(vec2(-11.0, 9.0 * side))]), 3.0, colour);
        if !label.is_empty() {
            self.canvas.label(tip + Vec2::Y * 26.0, 13.0, faded(WHITE, colour.w), label);
        }
    }

    /// The nearest enemy target while there are bombs, and the nearest home airfield after that.
    pub fn destination(&mut self, homeward: bool) {
        let own = self.seen().pose.position;
        let fields = self
            .world
            .terrain
            .airfields()
            .iter()
            .filter(|it| homeward && Camp::of(it) == self.own.camp)
            .map(|it| (it.centre, "Home", GREEN));
        let targets = self
            .world
            .targets
            .iter()
            .filter(|it| !homeward && it.camp != self.own.camp && it.stands())
            .map(|it| (it.position, "Target", AMBER));
        let Some((place, name, colour)) =
            fields.chain(targets).min_by(|a, b| a.0.distance(own).total_cmp(&b.0.distance(own)))
        else {
            return;
        };
        let label = format!("{name} {}", distance_text(place.distance(own)));
        match self.on_screen(place) {
            Some(at) => {
                self.canvas.strokes(
                    &[-1.0, 1.0].map(|side| [at - Vec2::Y * 10.0, at + vec2(7.0 * side, -19.0)]),
                    2.2,
                    colour,
                );
                self.canvas.label(at - Vec2::Y * 33.0, 13.0, colour, &label);
            }
            None => self.arrow(place, 265.0, colour, name),
        }
    }

    pub fn bomb_sight(&mut self) {
        if let Some(at) =
            self.on_screen(impact_point(&self.world.terrain, self.seen().pose.position, self.own.velocity))
        {
            self.canvas.ring(at, 14.0, 2.0, AMBER);
            self.canvas.strokes(&[Vec2::X, Vec2::Y].map(|it| [at - it * 20.0, at + it * 20.0]), 1.4, AMBER);
        }
    }
}
