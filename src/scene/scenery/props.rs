//! Cars, cows, bridges and the like: a model, and where it is at any time.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Habit, Scenery, Site};
use crate::assets::model::Model;
use crate::math::{Pose, direction_of, heading_of, noise, ramp};
use crate::scene::figure::Figure;
use crate::scene::land::Footing;
use crate::scene::placement::{Kind, Placement};
use crate::scene::scratch::Scratch;
use crate::scene::shadows::SHADOWS_SEEN_M;
use crate::scene::{Land, Stage};
use crate::terrain::MAX_RELIEF_M;

/// A prop shrinks away as its radius goes from the first to the second of these many pixels.
const FADE_PIXELS: (f32, f32) = (2.6, 1.1);

const SHADOW_PIXELS: f32 = 8.0;
/// Above this radius, its foot is smoothed.
const FOOT_PIXELS: f32 = 12.0;
/// That a camera keeps.
pub const HEADROOM_M: f32 = 2.0;
/// Nothing that stands on the ground is taller.
const TALLEST_M: f32 = 70.0;

#[derive(Debug)]
pub struct Prop {
    model: Arc<Model>,
    /// It is kept here, so that culling need not reach for the model.
    radius: f32,
    footing: Footing,
    heading: f32,
    tint: Vec3,
    habit: Habit,
}

impl Habit {
    fn scale(self) -> f32 {
        if let Habit::Grown(scale) = self { scale } else { 1.0 }
    }
}

impl Site<'_> {
    pub(super) fn put(&mut self, model: &str, at: Vec2, heading: f32, tint: Vec3, habit: Habit) {
        let model = self.land.model(model).clone();
        self.scenery.props.push(Prop {
            radius: model.radius * habit.scale(),
            model,
            footing: self.land.footing(at),
            heading,
            tint,
            habit,
        });
    }
}

impl Scenery {
    /// The lowest place straight above `at` that is clear of the ground, props and trees. It rises
    /// smoothly over them.
    pub fn lift_clear(&self, land: &Land, at: Vec3) -> Vec3 {
        let ground = land.terrain.height(at.truncate()) + HEADROOM_M;
        if at.z > ground + TALLEST_M {
            return at;
        }
        let fixed = self.props.iter().filter(|it| matches!(it.habit, Habit::Still));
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
            Habit::Still | Habit::Grown(_) => (prop.footing.at, prop.heading, None),
            Habit::Downwind => (prop.footing.at, heading_of(self.snapshot.wind(0.0).truncate()) + self.flutter(), None),
            Habit::Raised(height) => (prop.footing.at, prop.heading, Some(height)),
            Habit::Circling { radius, speed } => {
                let bearing = prop.heading + (seconds * f64::from(speed / radius) % TAU) as f32;
                (prop.footing.at + direction_of(bearing) * radius, bearing + std::f32::consts::FRAC_PI_2, None)
            }
            Habit::Driving { road, start, speed } => super::roads::traffic_at(
                &self.scenery.country.roads[road],
                f64::from(start) + seconds * f64::from(speed),
            ),
        }
    }

    /// A windsock swings with the gusts.
    fn flutter(&self) -> f32 {
        let seconds = (self.snapshot.seconds % 3600.0) as f32;
        (0.05 + 0.06 * self.weather.gusts_mps) * (noise::wave(0.4 * seconds) + 0.4 * noise::wave(1.3 * seconds))
    }

    fn pose_of(&self, prop: &Prop) -> Pose {
        let (at, heading, height) = self.whereabouts(prop);
        let moves = at != prop.footing.at;
        let ground = self.land.stand(&if moves { self.land.footing(at) } else { prop.footing }, self.view.eye);
        match height {
            Some(height) if height > ground.z => Pose::level(at.extend(height), heading),
            _ if moves => self.land.on_the_slope(ground, heading),
            _ => Pose::level(ground, heading),
        }
    }

    /// A quick test, before its exact place is worked out.
    #[inline]
    pub(in crate::scene) fn may_show_prop(&self, about: Vec3, radius: f32) -> bool {
        let sight_m = radius * self.view.lens.focal * self.soil.detail.props / FADE_PIXELS.1;
        about.truncate().distance_squared(self.view.eye.truncate()) < sight_m * sight_m
    }

    /// `kinds` are its own and its shadow's. `position` may be off by the relief that has faded.
    pub(in crate::scene) fn place_prop(
        &self,
        placement: &mut Placement,
        kinds: (Kind, Option<Kind>),
        number: usize,
        position: Vec3,
        radius: f32,
    ) {
        if !self.view.sees(position, 2.2 * radius + MAX_RELIEF_M) {
            return;
        }
        let pixels = self.view.pixels(radius, position) * self.soil.detail.props;
        if pixels > FADE_PIXELS.1 && self.view.sees(position, radius + MAX_RELIEF_M) {
            placement.add(kinds.0, number, position, radius);
        }
        let shades = pixels > SHADOW_PIXELS && position.distance(self.view.eye) < SHADOWS_SEEN_M;
        if let Some(kind) = kinds.1.filter(|_| shades) {
            placement.add(kind, number, position, 2.2 * radius);
        }
    }

    pub(in crate::scene) fn place_props(&self, placement: &mut Placement) {
        for (number, prop) in self.scenery.props.iter().enumerate() {
            let (about, roaming) = match prop.habit {
                Habit::Driving { .. } => (self.whereabouts(prop).0.extend(0.0), 0.0),
                Habit::Circling { radius, .. } => (prop.footing.rough(), radius),
                _ => (prop.footing.rough(), 0.0),
            };
            let may_show = self.may_show_prop(about, prop.radius)
                && (matches!(prop.habit, Habit::Driving { .. })
                    || self.view.sees(about, 2.2 * prop.radius + roaming + TALLEST_M));
            if may_show {
                let shadow = (!matches!(prop.habit, Habit::Raised(_))).then_some(Kind::PropShadow);
                let position = if matches!(prop.habit, Habit::Still | Habit::Grown(_)) {
                    about
                } else {
                    self.pose_of(prop).position
                };
                self.place_prop(placement, (Kind::Prop, shadow), number, position, prop.radius);
            }
        }
    }

    pub(in crate::scene) fn draw_prop(&self, scratch: &mut Scratch, number: usize, as_shadow: bool) {
        let prop = &self.scenery.props[number];
        self.draw_or_shade(
            scratch,
            &Figure { tint: prop.tint, scale: prop.habit.scale(), ..Figure::still(&prop.model, self.pose_of(prop)) },
            as_shadow,
        );
    }

    /// Draws what stands on the ground, which shrinks away in the distance.
    pub(in crate::scene) fn draw_or_shade(&self, scratch: &mut Scratch, figure: &Figure, as_shadow: bool) {
        let pixels =
            self.view.pixels(figure.model.radius * figure.scale, figure.pose.position) * self.soil.detail.props;
        let surface = (pixels > FOOT_PIXELS).then(|| self.land.terrain.surface(figure.pose.position.truncate()));
        let ground = surface.filter(|it| (it.height - figure.pose.position.z).abs() < 4.0);
        let figure = Figure { scale: figure.scale * ramp(FADE_PIXELS.1, FADE_PIXELS.0, pixels), ground, ..*figure };
        if as_shadow {
            self.draw_shadow(scratch, &figure, figure.pose.position, ramp(SHADOW_PIXELS, 2.0 * SHADOW_PIXELS, pixels));
        } else {
            self.draw_figure(scratch, &figure);
        }
    }
}
