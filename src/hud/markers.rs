//! What marks other aircraft: their emblems, the target's brackets, and arrows to what is out of the picture.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::contacts::Contacts;
use super::emblems::{camp_ink, draw_emblem};
use super::room::Room;
use crate::gui::canvas::{Align, Canvas, INK, Mark, RED, WHITE, faded};
use crate::math::ramp;
use crate::pilot::Activity;
use crate::scene::Viewpoint;
use crate::sim::{Aircraft, AircraftId, Situation};
use crate::view::Snapshot;

/// Markers fade out between these distances.
const SIGHT_M: (f32, f32) = (1800.0, 3600.0);
const MOST_MARKERS: usize = 120;
const MOST_NAMES: usize = 10;
const LABEL_SIZE: f32 = 13.0;
const THREAT_M: f32 = 550.0;
pub const DIAGONALS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];

pub struct Markers<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub view: &'a Viewpoint,

    pub snapshot: &'a Snapshot,
    pub own: &'a Aircraft,
    pub contacts: &'a Contacts,
    /// Nothing below this height of the picture is marked: the panel is there.
    pub floor: f32,
    pub room: Room,
    pub sight_m: f32,
}

impl Markers<'_, '_> {
    pub(super) fn on_screen(&self, world: Vec3) -> Option<Vec2> {
        let at = self.view.locate(world)?.0 / self.canvas.scale;
        (at.min_element() > 0.0 && at.x < self.canvas.size.x && at.y < self.floor).then_some(at)
    }

    /// Keeps labels off the gunsight, and off the aircraft itself if that is in the picture.
    pub fn keep_clear(&mut self, piloting: bool) {
        if let Some(at) = self.gunsight_place().filter(|_| piloting) {
            self.room.taken.reserve(at, Vec2::splat(32.0));
        }
        let place = self.own.pose.position;
        if let Some(at) = self.on_screen(place).filter(|_| place.distance(self.view.eye) > 5.0) {
            self.room.taken.reserve(at, vec2(9.0, 3.5) * self.view.pixels(1.0, place) / self.canvas.scale);
        }
    }

    /// Puts it `gap` from `at`, on that `side` if there is room, and returns its middle.
    pub(super) fn label_by(&mut self, (at, gap, side): (Vec2, f32, Vec2), colour: Vec4, text: &str) -> Vec2 {
        let size = self.canvas.label_size(LABEL_SIZE, text);
        let middle = self.room.find(at, gap, side, size + Vec2::Y * 4.0);
        self.canvas.label(middle, LABEL_SIZE, colour, text);
        middle
    }

    /// An emblem over every aircraft in sight, bolder for the nearer, and over the nearer tanks and zeppelins.
    /// The `target` has its brackets instead.
    pub fn others(&mut self, target: Option<AircraftId>) {
        let aircraft = self
            .snapshot
            .aircraft
            .iter()
            .filter(|it| it.is_alive() && it.id != self.own.id && Some(it.id) != target && self.contacts.has(it.id))
            .map(|it| (it.camp, it.pose.position, 1.0));
        let vehicles = self.snapshot.targets.iter().filter(|it| it.stands() && !it.kind.is_building());
        let others = aircraft.chain(vehicles.map(|it| (it.camp, it.position + Vec3::Z * 0.5 * it.spec.size_m.z, 1.7)));
        let ranged = others.map(|(camp, place, remoteness)| (place.distance(self.view.eye) * remoteness, camp, place));
        let mut placed: Vec<_> =
            ranged.filter(|it| it.0 < SIGHT_M.1).filter_map(|it| Some((it, self.on_screen(it.2)?))).collect();
        placed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for ((distance, camp, place), at) in placed.into_iter().take(MOST_MARKERS).rev() {
            let above = at - Vec2::Y * (8.0 + self.view.pixels(4.0, place) / self.canvas.scale);
            let opacity = ramp(SIGHT_M.1, SIGHT_M.0, distance) * (0.4 + 0.6 * ramp(1300.0, 600.0, distance));
            draw_emblem(self.canvas, camp, above, 1.8 + 2.4 * ramp(1200.0, 300.0, distance), opacity);
        }
    }

    /// Each aircraft that another person flies has their name over it. The `target` has it already.
    pub fn names(&mut self, target: Option<AircraftId>) {
        let snapshot = self.snapshot;
        let is_named = |it: &&Aircraft| {
            snapshot.intent(it.id).activity == Activity::Player
                && it.id != self.own.id
                && Some(it.id) != target
                && self.contacts.has(it.id)
        };
        let ranged = snapshot.living().filter(is_named).map(|it| (it.pose.position.distance(self.view.eye), it));
        let mut placed: Vec<_> = ranged.filter_map(|it| Some((it, self.on_screen(it.1.pose.position)?))).collect();
        placed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for ((distance, aircraft), at) in placed.into_iter().take(MOST_NAMES) {
            let gap = 15.0 + self.view.pixels(4.0, aircraft.pose.position) / self.canvas.scale;
            let ink =
                faded(camp_ink(aircraft.camp).lerp(WHITE, 0.55), 0.6 + 0.4 * ramp(SIGHT_M.1, SIGHT_M.0, distance));
            self.label_by((at, gap, Vec2::NEG_Y), ink, &snapshot.pilot_name(aircraft.id));
        }
    }

    /// Each of the player's wingmen has its number beside it.
    pub fn wingmen(&mut self, members: &[AircraftId]) {
        for (number, &id) in members.iter().enumerate() {
            let place = self.snapshot.aircraft(id).pose.position;
            if let Some(at) = self.on_screen(place) {
                let above = at + vec2(11.0, -8.0 - self.view.pixels(4.0, place) / self.canvas.scale);
                self.canvas.text(
                    above,
                    Align::Centre,
                    14.0,
                    camp_ink(self.own.camp).lerp(WHITE, 0.5),
                    &(number + 2).to_string(),
                );
            }
        }
    }

    /// A target that is out of sight has a ring where it is thought to be, and no lead.
    fn lost_target(&mut self, target: &Aircraft) {
        let (place, colour) = (self.contacts.place_of(target), faded(camp_ink(target.camp).lerp(WHITE, 0.4), 0.8));
        let phrase = if self.contacts.remembered(target).is_some() { "guide.lost" } else { "guide.reported" };
        let label = self
            .canvas
            .words
            .with(phrase, &[("distance", &self.canvas.words.distance(place.distance(self.own.pose.position)))]);
        let Some(at) = self.on_screen(place) else { return self.arrow(place, 205.0, colour, &label, Mark::Enemy) };
        self.canvas.ring(at, 15.0, 1.3, colour);
        self.canvas.text(at, Align::Centre, 17.0, colour, "?");
        self.canvas.note(Mark::Enemy, at);
        self.label_by((at, 28.0, Vec2::NEG_Y), faded(WHITE, 0.8), &label);
    }

    /// Brackets, name, range and damage; a ring to shoot at; or an arrow if it is out of the picture.
    pub fn target(&mut self, id: AircraftId, with_lead: bool) {
        let (target, own) = (self.snapshot.aircraft(id), self.own);
        if !self.contacts.has(id) {
            return self.lost_target(target);
        }
        let (range, colour) = (target.pose.position.distance(own.pose.position), camp_ink(target.camp));
        let Some(at) = self.on_screen(target.pose.position) else {
            let phrase = if self.is_behind(target.pose.position) { "guide.behind" } else { "guide.beside" };
            let label = self.canvas.words.with(phrase, &[("distance", &self.canvas.words.distance(range))]);
            return self.arrow(target.pose.position, 205.0, colour, &label, Mark::Enemy);
        };
        let reach = (self.view.pixels(7.0, target.pose.position) / self.canvas.scale).clamp(13.0, 120.0);
        let brackets =
            DIAGONALS.map(|it| [vec2(6.0, 0.0), vec2(0.0, 6.0)].map(|arm| [at + it * reach, at + it * (reach - arm)]));
        self.canvas.strokes(brackets.as_flattened(), 1.7, colour);
        if with_lead {
            self.lead_ring(
                (target.pose.position, target.velocity, self.snapshot.aircraft(id).turning()),
                5.0,
                (at, reach),
            );
        }
        let text = format!(
            "{}  {}",
            self.snapshot.board.name_of(id).filter(|it| !it.is_empty()).unwrap_or(&target.frame.spec.name),
            self.canvas.words.distance(range)
        );
        // With the sight on it and near, the pilot needs to see the aircraft and not to read about it.
        let aimed = self.gunsight_place().filter(|_| with_lead).map_or(0.0, |it| ramp(90.0, 50.0, it.distance(at)));
        let opacity = 1.0 - aimed * ramp(380.0, 300.0, range);
        self.canvas.note(Mark::Enemy, at);
        let label = self.label_by((at, (reach + 5.0).max(28.0), Vec2::NEG_Y), faded(WHITE, opacity), &text);
        let width = self.canvas.label_size(LABEL_SIZE, &text).x;
        draw_emblem(self.canvas, target.camp, label - Vec2::X * (width / 2.0 + 7.0), 4.0, opacity);
        if target.damage.worst() > 0.0 {
            self.canvas.bar(at + vec2(-20.0, reach + 7.0), vec2(40.0, 3.0), 1.0 - target.damage.worst(), colour);
        }
    }

    /// A red triangle towards each enemy, out of the picture, that has its nose on the aircraft.
    pub fn threats(&mut self) {
        let own = self.own.pose.position;
        for enemy in self
            .snapshot
            .aircraft
            .iter()
            .filter(|it| it.is_alive() && self.snapshot.are_enemies(it.camp, self.own.camp))
        {
            let (direction, range) = (own - enemy.pose.position).normalize_and_length();
            let aimed = ramp(0.88, 0.96, enemy.pose.forward().dot(direction)) * ramp(THREAT_M, 0.8 * THREAT_M, range);
            if aimed > 0.0 && self.contacts.has(enemy.id) && self.on_screen(enemy.pose.position).is_none() {
                let (tip, outward) = self.pointing_at(enemy.pose.position, 140.0);
                for (size, colour) in [(1.2, faded(INK, aimed)), (1.0, faded(RED, aimed))] {
                    let corners = [vec2(12.0, 0.0), vec2(-8.0, 11.0), vec2(-8.0, -11.0)];
                    self.canvas.polygon(&corners.map(|it| (tip + outward.rotate(it * size), colour)));
                }
                self.canvas.print(tip - outward, Align::Centre, 13.0, faded(WHITE, aimed), "!");
            }
        }
    }

    fn is_behind(&self, place: Vec3) -> bool {
        self.view.camera_space(place).normalize_or_zero().z < -0.6
    }

    /// Where in the picture something that points `towards` a place goes, and which way it points.
    fn pointing_at(&self, towards: Vec3, radius: f32) -> (Vec2, Vec2) {
        // What is nearly astern has no clear direction: point to the side to turn to.
        let offset = self.view.camera_space(towards);
        let outward = vec2(offset.x + 0.5 * (-offset.z).max(0.0).copysign(offset.x), offset.y).normalize_or(Vec2::Y);
        (
            self.room.below_the_status(self.view.lens.centre / self.canvas.scale + outward * radius * vec2(1.5, 0.8)),
            outward,
        )
    }

    pub(super) fn arrow(&mut self, towards: Vec3, radius: f32, colour: Vec4, label: &str, mark: Mark) {
        let (tip, outward) = self.pointing_at(towards, radius);
        self.canvas.note(mark, tip);
        self.canvas.strokes(&[-1.0, 1.0].map(|side| [tip, tip + outward.rotate(vec2(-11.0, 9.0 * side))]), 3.0, colour);
        // Its shaft tells it from the marker of something that is in the picture.
        self.canvas.strokes(&[[tip - outward * 3.0, tip - outward * 24.0]], 3.0, colour);
        self.label_by((tip - outward * 10.0, 18.0, Vec2::Y), colour.lerp(WHITE, 0.7), label);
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
}
