//! Where the player should go next, and how the picture points there.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::contacts::Contacts;
use super::emblems::name_of;
use super::landing::Help;
use super::markers::Markers;
use super::taxiing::{departure, taxi_point};
use crate::battle::campaign::Task;
use crate::gui::canvas::{AMBER, GREEN, Mark, SKY, WHITE, faded};
use crate::math::{direction_of, ramp};
use crate::pilot::Autopilot;
use crate::sim::{Aircraft, AircraftId, Quarry, Situation, TICKS_PER_S};
use crate::terrain::Airfield;
use crate::view::{AimView, ForceView, MissionView, PlayerView, Snapshot};

/// Deeper than the gates and hoops, which it is often among.
const MARKER_BLUE: Vec4 = Vec4::new(0.05, 0.4, 1.0, 1.0);
const CLIMB_OUT_TICKS: u64 = 45 * TICKS_PER_S as u64;

/// Whether gear and flaps that are down are left from the take-off, and not meant for a landing.
pub fn is_climbing_out(snapshot: &Snapshot, own: &Aircraft) -> bool {
    own.in_flight && own.controls.throttle > 0.9 && snapshot.tick < own.took_off_at + CLIMB_OUT_TICKS
}

#[derive(Clone, Copy)]
pub enum Guide<'a> {
    Home(&'a Airfield),
    /// A gate in the air also has a radius.
    Waypoint(Vec3, Option<f32>),
    /// With whether there is a bounty on it.
    Destroy(Quarry, Vec3, bool),
    Protect(Vec3),
}

impl<'a> Guide<'a> {
    pub fn of(snapshot: &'a Snapshot, player: &PlayerView) -> Option<Self> {
        let own = snapshot.aircraft(player.aircraft);
        let home = || player.home.map(|it| Self::Home(snapshot.terrain().airfield(it)));
        // The one that has the brackets comes first, so that two markers do not pull two ways.
        let remoteness = |it: &(Quarry, Vec3)| {
            (Some(it.0) != player.target.map(Quarry::Aircraft), it.1.distance(own.pose.position) as u32)
        };
        let nearest = |force: &ForceView| {
            force.standing.iter().filter_map(|&it| Some((it, snapshot.position_of(it)?))).min_by_key(remoteness)
        };
        // A place with no height of its own is shown at the pilot's, or pointing at it would be a dive.
        let level = |ground: Vec3| Self::Waypoint(ground.with_z(own.pose.position.z.max(ground.z)), None);
        match (player.autopilot, own.controls.radio.airfield()) {
            (Some(_), Some(field)) if !own.on_ground => return Some(Self::Home(snapshot.terrain().airfield(field))),
            (Some(Autopilot::GoTo(place)), _) => {
                return Some(level(place.extend(snapshot.terrain().height(place))));
            }
            _ if own.rounds == 0 && own.bombs == 0 => return home(),
            _ => {}
        }
        match (player.task, snapshot.mission().and_then(MissionView::aim)) {
            (Some(Task::Destroy { quarry, bounty, .. }), _) => {
                Some(Self::Destroy(quarry, snapshot.position_of(quarry)?, bounty))
            }
            (Some(Task::Watch(place)), _) => {
                let charge = player
                    .mercenary
                    .as_ref()?
                    .contract
                    .as_ref()?
                    .job
                    .quarries
                    .first()
                    .and_then(|&it| snapshot.position_of(it));
                Some(charge.map_or(level(place.extend(snapshot.terrain().height(place))), Self::Protect))
            }
            (Some(Task::GoHome(_)), _) | (_, Some(AimView::Land)) => home(),
            (_, Some(AimView::Reach(area))) => {
                Some(if area.aloft { Self::Waypoint(area.centre, Some(area.radius)) } else { level(area.centre) })
            }
            (_, Some(AimView::Destroy(force))) => nearest(force).map(|(quarry, at)| Self::Destroy(quarry, at, false)),
            (_, Some(AimView::Protect(force))) => nearest(force).map(|it| Self::Protect(it.1)),
            _ => None,
        }
    }

    /// The same as [`Self::place`], as far as the pilot knows it.
    pub(super) fn known_place(&self, snapshot: &Snapshot, contacts: &Contacts) -> Vec3 {
        if let Self::Destroy(Quarry::Aircraft(id), ..) = *self {
            contacts.place_of(snapshot.aircraft(id))
        } else {
            self.place()
        }
    }

    pub fn place(&self) -> Vec3 {
        match *self {
            Self::Home(field) => field.centre,
            Self::Waypoint(at, _) | Self::Destroy(_, at, _) | Self::Protect(at) => at,
        }
    }
}

impl Markers<'_, '_> {
    /// `shown` is the aircraft that has brackets on it already.
    pub fn guide(&mut self, player: &PlayerView, shown: Option<AircraftId>) {
        let snapshot = self.snapshot;
        let (guide, own) = (Guide::of(snapshot, player), self.own);
        if own.on_ground {
            self.price_tags();
        }
        let has_the_stick = player.autopilot.is_none() || player.is_standing_by;
        if let Some(place) = taxi_point(self.snapshot, own).filter(|_| has_the_stick) {
            return self.taxi_guide(place);
        }
        let home = player.home.map(|it| self.snapshot.terrain().airfield(it));
        let is_in_school = snapshot.mission().is_some_and(|it| it.school);
        if let Some(field) = departure(self.snapshot, own)
            && has_the_stick
            && !is_in_school
        {
            return self.take_off_guide(field);
        }
        let landing = own.in_flight && own.is_set_to_land() && !is_climbing_out(self.snapshot, own);
        let field = if let Some(Guide::Home(field)) = guide { Some(field) } else { home.filter(|_| landing) };
        if field.is_some_and(|field| self.landing_guide(field, Help::needed(snapshot, player))) {
            return;
        }
        if let Some(guide) = guide {
            self.show(guide, shown);
        }
    }

    /// Whoever rides with a robot sees the gate or the target that it has been set.
    pub fn guide_robot(&mut self, shown: Option<AircraftId>) {
        match self.snapshot.mission().and_then(MissionView::aim) {
            Some(AimView::Reach(area)) if area.aloft => {
                self.show(Guide::Waypoint(area.centre, Some(area.radius)), shown)
            }
            Some(AimView::Destroy(force)) => {
                if let [quarry @ Quarry::Target(id)] = force.standing[..] {
                    self.show(Guide::Destroy(quarry, self.snapshot.target(id).middle(), false), shown);
                }
            }
            _ => {}
        }
    }

    fn show(&mut self, guide: Guide, shown: Option<AircraftId>) {
        let (snapshot, words, own) = (self.snapshot, self.canvas.words.clone(), self.own);
        let (name, colour, mark) = match guide {
            Guide::Destroy(Quarry::Aircraft(id), ..) if shown == Some(id) => return,
            Guide::Home(_) if own.on_ground => return,
            Guide::Home(_) => (words.say("guide.home"), GREEN, Mark::Home),
            Guide::Waypoint(at, Some(radius)) => {
                self.gate(at, radius);
                let range = words.distance(at.distance(own.pose.position));
                // The label goes outside the hoop, unless that fills the picture.
                let gap = (self.view.pixels(radius, at) / self.canvas.scale + 4.0).clamp(14.0, 110.0);
                return self.aim_point(at, gap, &format!("{}  {range}", words.say("guide.waypoint")), Mark::Waypoint);
            }
            Guide::Waypoint(..) => (words.say("guide.waypoint"), SKY, Mark::Waypoint),
            Guide::Protect(_) => (words.say("guide.protect"), GREEN, Mark::Waypoint),
            Guide::Destroy(quarry, _, bounty) => {
                let name = format!("{}{}", if bounty { "☠ " } else { "" }, name_of(&words, self.snapshot, quarry));
                (name, AMBER, Mark::Quarry)
            }
        };
        self.point_to(guide.known_place(snapshot, self.contacts), &name, colour, mark);
    }

    /// A blue diamond right on a place to steer for, with any label `gap` from it.
    pub(super) fn aim_point(&mut self, place: Vec3, gap: f32, label: &str, mark: Mark) {
        let Some(at) = self.on_screen(place) else { return self.arrow(place, 255.0, SKY, label, mark) };
        let corner = |turn: i32| at + Vec2::from_angle(std::f32::consts::FRAC_PI_2 * turn as f32) * 10.0;
        self.canvas.polygon(&[0, 1, 2, 3].map(|it| (corner(it), faded(MARKER_BLUE, 0.75))));
        self.canvas.strokes(&[0, 1, 2, 3].map(|it| [corner(it), corner(it + 1)]), 2.0, SKY.lerp(WHITE, 0.6));
        self.canvas.note(mark, at);
        if !label.is_empty() {
            self.label_by((at, gap, Vec2::NEG_Y), SKY, label);
        }
    }

    pub(super) fn point_to(&mut self, place: Vec3, name: &str, colour: Vec4, mark: Mark) {
        let range = place.distance(self.own.pose.position);
        let label = format!("{name}  {}", self.canvas.words.distance(range));
        let Some(at) = self.on_screen(place) else { return self.arrow(place, 255.0, colour, &label, mark) };
        self.canvas.note(mark, at);
        // It rises out of the way as the thing itself comes into sight.
        let at = at - Vec2::Y * 18.0 * ramp(1400.0, 700.0, range);
        self.canvas.strokes(&[-1.0, 1.0].map(|side| [at - Vec2::Y * 10.0, at + vec2(7.0 * side, -19.0)]), 2.4, colour);
        self.label_by((at - Vec2::Y * 10.0, 13.0, Vec2::NEG_Y), colour, &label);
    }

    /// A hoop that faces the aircraft.
    fn gate(&mut self, at: Vec3, radius: f32) {
        const SIDES: i32 = 56;
        let right = (at - self.own.pose.position).cross(Vec3::Z).normalize_or(Vec3::X);
        let point = |step: i32| direction_of(std::f32::consts::TAU * step as f32 / SIDES as f32) * radius;
        let width = (self.view.pixels(0.05 * radius, at) / self.canvas.scale).clamp(2.0, 9.0);
        self.outline((0..=SIDES).map(point).map(|it| at + right * it.x + Vec3::Z * it.y), width, faded(SKY, 0.9));
    }

    /// Lines through places in the world.
    pub(super) fn outline(&mut self, places: impl Iterator<Item = Vec3>, width: f32, colour: Vec4) {
        let locate = |at| {
            self.view
                .locate(at)
                .filter(|it| it.1 > 8.0)
                .map(|it| it.0 / self.canvas.scale)
                .filter(|it| it.y < self.floor)
        };
        let points: Vec<Option<Vec2>> = places.map(locate).collect();
        let lines: Vec<[Vec2; 2]> = points.windows(2).filter_map(|it| Some([it[0]?, it[1]?])).collect();
        self.canvas.strokes(&lines, width, colour);
    }

    fn price_tags(&mut self) {
        for (row, lot) in self
            .snapshot
            .lots
            .iter()
            .filter(|it| it.camp == self.own.camp && it.frame.kind != self.own.kind)
            .enumerate()
        {
            let range = lot.ground.distance(self.own.pose.position);
            if let Some(at) = self.on_screen(lot.ground + Vec3::Z * 5.0).filter(|_| range < 230.0) {
                let spec = &lot.frame.spec;
                let tag = format!("{}  {}", spec.name, self.canvas.words.money(lot.price_for(self.own)));
                // Neighbours are at different heights, as they may be seen in line.
                self.canvas.label(
                    at - Vec2::Y * 22.0 * (row % 3) as f32,
                    13.0,
                    faded(WHITE, ramp(230.0, 170.0, range)),
                    &tag,
                );
            }
        }
    }
}
