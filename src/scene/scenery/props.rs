//! Buildings, vehicles, animals and airships: a model, and where it is at any time.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};

use super::{Scenery, Site};
use crate::assets::model::{Model, Models};
use crate::math::{Pose, direction_of, heading_of, ramp};
use crate::raster::DrawList;
use crate::scene::land::Footing;
use crate::scene::meshes::{Figure, Workbench};
use crate::scene::placement::{Kind, Placement};
use crate::scene::{Land, Stage};
use crate::sim::TargetId;

/// A prop shrinks away as its radius goes from the first to the second of these many pixels.
const FADE_PIXELS: (f32, f32) = (1.8, 0.9);

const SHADOW_PIXELS: f32 = 4.0;
const HEADROOM_M: f32 = 2.0;
/// Of anything that stands on the ground.
const TALLEST_M: f32 = 70.0;

#[derive(Clone, Copy, Debug)]
pub enum Habit {
    Still,
    /// Its moving piece goes round this many times a second.
    Turning(f32),
    /// A ground target, which may lie in ruins.
    Target(TargetId),
    Downwind,
    /// At a height above the sea.
    Raised(f32),
    /// Round its place, on the ground or at a height above the sea.
    Circling {
        radius: f32,
        speed: f32,
        height: Option<f32>,
    },
    /// Up and down a road, from this far along it.
    Driving {
        road: usize,
        start: f32,
        speed: f32,
    },
}

#[derive(Debug)]
pub struct Prop {
    model: &'static Model,
    footing: Footing,
    heading: f32,
    tint: Vec3,
    habit: Habit,
}

impl Site<'_> {
    /// Keeps trees off the place, if the prop stays there.
    pub(super) fn put(&mut self, model: &str, at: Vec2, heading: f32, tint: Vec3, habit: Habit) {
        let model = Models::built_in().get(model);
        if !matches!(habit, Habit::Driving { .. } | Habit::Circling { height: Some(_), .. }) {
            let roaming = if let Habit::Circling { radius, .. } = habit { radius } else { 0.0 };
            self.scenery.woods.clear(at, 0.8 * model.radius + roaming);
        }
        self.scenery.props.push(Prop { model, footing: self.land.footing(at), heading, tint, habit });
    }
}

impl Scenery {
    /// The lowest place straight above `at` that is clear of the ground, buildings and trees. It rises
    /// smoothly over them.
    pub fn lift_clear(&self, land: &Land, at: Vec3) -> Vec3 {
        let ground = land.terrain.height(at.truncate()) + HEADROOM_M;
        if at.z > ground + TALLEST_M {
            return at;
        }
        let fixed =
            self.props.iter().filter(|it| matches!(it.habit, Habit::Still | Habit::Turning(_) | Habit::Target(_)));
        let roof = |it: &Prop| {
            it.model.radius * ramp(1.6 * it.model.radius, it.model.radius, it.footing.at.distance(at.truncate()))
        };
        at.with_z(at.z.max(ground + fixed.map(roof).fold(self.treetops(land, at.truncate()), f32::max)))
    }
}

impl Stage<'_> {
    /// Where a prop is on the map and which way it faces, and its height if it is off the ground.
    fn whereabouts(&self, prop: &Prop) -> (Vec2, f32, Option<f32>) {
        let seconds = self.snapshot.seconds;
        match prop.habit {
            Habit::Still | Habit::Turning(_) | Habit::Target(_) => (prop.footing.at, prop.heading, None),
            Habit::Downwind => (prop.footing.at, heading_of(self.snapshot.wind.truncate()), None),
            Habit::Raised(height) => (prop.footing.at, prop.heading, Some(height)),
            Habit::Circling { radius, speed, height } => {
                let bearing = prop.heading + (seconds * f64::from(speed / radius) % TAU) as f32;
                (prop.footing.at + direction_of(bearing) * radius, bearing + std::f32::consts::FRAC_PI_2, height)
            }
            Habit::Driving { road, start, speed } => {
                self.scenery.roads[road].traffic_at(f64::from(start) + seconds * f64::from(speed))
            }
        }
    }

    fn pose_of(&self, prop: &Prop) -> Pose {
        let (at, heading, height) = self.whereabouts(prop);
        let moves = at != prop.footing.at;
        let ground = self.land.stand(&if moves { self.land.footing(at) } else { prop.footing }, self.view.eye);
        match height {
            Some(height) if height > ground.z => Pose::level(at.extend(height), heading),
            _ if moves => {
                let normal = self.land.terrain.surface(at).normal;
                Pose::facing(ground, direction_of(heading).extend(0.0).reject_from_normalized(normal), normal)
            }
            _ => Pose::level(ground, heading),
        }
    }

    pub(in crate::scene) fn place_scenery(&self, placement: &mut Placement) {
        let eye = self.view.eye;
        for (number, prop) in self.scenery.props.iter().enumerate() {
            let radius = prop.model.radius;
            let sight_m = radius * self.view.lens.focal / FADE_PIXELS.1;
            if self.whereabouts(prop).0.distance_squared(eye.truncate()) > sight_m * sight_m {
                continue;
            }
            let position = self.pose_of(prop).position;
            let (pixels, flies) = (
                self.view.pixels(radius, position),
                matches!(prop.habit, Habit::Circling { height: Some(_), .. } | Habit::Raised(_)),
            );
            if pixels > FADE_PIXELS.1 && self.view.sees(position, radius) {
                placement.add(Kind::Prop, number, position, radius);
            }
            if pixels > SHADOW_PIXELS
                && !flies
                && position.distance(eye) < 2500.0
                && self.view.sees(position, 2.2 * radius)
            {
                placement.add(Kind::PropShadow, number, position, 2.2 * radius);
            }
        }
        let dark = self.daylight.darkness > 0.4;
        for (number, lamp) in self.scenery.lamps.iter().enumerate().filter(|(_, it)| dark || it.always_on) {
            if lamp.footing.at.distance_squared(eye.truncate()) < self.lamp_reach().powi(2) {
                let at = self.land.stand(&lamp.footing, eye) + Vec3::Z * lamp.height;
                if self.view.sees(at, 5.0) {
                    placement.add(Kind::Lamp, number, at, 5.0 + at.distance(eye) / 100.0);
                }
            }
        }
    }

    pub(in crate::scene) fn draw_prop(&self, bench: &mut Workbench, number: usize, as_shadow: bool) {
        let prop = &self.scenery.props[number];
        let pose = self.pose_of(prop);
        let (turned, model) = match prop.habit {
            Habit::Turning(rate) => (self.snapshot.seconds * f64::from(rate), prop.model),
            // A turret scans from side to side.
            Habit::Circling { .. } => (0.12 * libm::sin(0.3 * self.snapshot.seconds + number as f64), prop.model),
            Habit::Target(id) if !self.snapshot.targets[id.index()].1 => (0.0, self.models.get("ruin")),
            _ => (0.0, prop.model),
        };
        let (motion, pixels) = (|_| Some(turned.fract() as f32), self.view.pixels(prop.model.radius, pose.position));
        let scale = ramp(FADE_PIXELS.1, FADE_PIXELS.0, pixels);
        let figure = Figure { scale, tint: prop.tint, motion: &motion, ..Figure::still(model, pose) };
        if as_shadow {
            self.draw_shadow(bench, &figure, pose.position, ramp(SHADOW_PIXELS, 2.0 * SHADOW_PIXELS, pixels));
        } else {
            self.draw_figure(bench, &figure);
        }
    }

    fn lamp_reach(&self) -> f32 {
        1200.0 + 11_000.0 * self.daylight.darkness.powi(2)
    }

    pub(in crate::scene) fn draw_lamp(&self, list: &mut DrawList, number: usize, at: Vec3) {
        let strength = ramp(self.lamp_reach(), 0.2 * self.lamp_reach(), at.distance(self.view.eye));
        let least_pixels = (1.6 + 1.6 * strength) * (self.view.lens.focal / 900.0).max(0.8);
        self.draw_glow(
            list,
            at,
            0.5 + 1.6 * self.daylight.darkness,
            least_pixels,
            self.scenery.lamps[number].colour * 1.3 * strength.sqrt(),
        );
    }
}
