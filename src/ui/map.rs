//! The country from above: shaded relief, with roads, villages, airfields and targets.

use glam::{UVec2, Vec2, Vec3, vec2, vec4};
use rayon::prelude::*;

use super::canvas::{Align, Canvas, WHITE, camp_ink, faded};
use super::markers::distance_text;
use crate::math::{ramp, smoothstep};
use crate::raster::Frame;
use crate::scene::Scene;
use crate::sim::{AircraftId, Camp, World};
use crate::terrain::{Airfield, HALF_MAP_M};

/// Which part of the country is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub centre: Vec2,
    /// Along the picture's shorter side.
    pub span_m: f32,
}

#[derive(Debug)]
pub struct Map {
    pub window: Window,
    /// The relief takes too long to shade for every frame.
    pub relief: Frame,
}

impl Window {
    pub const WHOLE: Self = Self { centre: Vec2::ZERO, span_m: 2.0 * HALF_MAP_M };

    pub fn locate(&self, canvas: &Canvas, place: Vec2) -> Vec2 {
        canvas.size / 2.0 + (place - self.centre) * vec2(1.0, -1.0) * canvas.size.min_element() / self.span_m
    }
}

impl Map {
    pub fn new(scene: &Scene, window: Window, size: UVec2) -> Self {
        let (mut relief, pixel_m) = (Frame::new(size.x, size.y), window.span_m / size.min_element() as f32);
        relief.pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let place =
                    window.centre + (vec2(x as f32, y as f32) + 0.5 - size.as_vec2() / 2.0) * vec2(pixel_m, -pixel_m);
                let [red, green, blue] = (colour_at(scene, place, pixel_m) * 255.0).to_array().map(|it| it as u8);
                *pixel = u32::from_be_bytes([0, red, green, blue]);
            }
        });
        Self { window, relief }
    }

    pub fn draw_places(&self, canvas: &mut Canvas, scene: &Scene, world: &World) {
        let window = self.window;
        let stride = (window.span_m / 4000.0).ceil() as usize;
        for road in &scene.scenery.roads {
            let points: Vec<Vec2> = road
                .points
                .iter()
                .step_by(stride)
                .chain(road.points.last())
                .map(|&it| window.locate(canvas, it))
                .collect();
            points.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], 1.1, vec4(0.93, 0.88, 0.74, 0.8)));
        }
        for axis in Vec2::AXES {
            canvas.line(
                window.locate(canvas, axis * HALF_MAP_M),
                window.locate(canvas, -axis * HALF_MAP_M),
                1.0,
                faded(WHITE, 0.25),
            );
        }
        for field in world.terrain.airfields() {
            let ends = [-1.0, 1.0]
                .map(|end| window.locate(canvas, field.to_world(Vec2::X * end * Airfield::HALF_LENGTH).truncate()));
            canvas.strokes(&[ends], 3.5, camp_ink(Camp::of(field)));
        }
        for target in world.targets.iter().filter(|it| it.stands()) {
            canvas.ring(window.locate(canvas, target.position.truncate()), 3.5, 1.6, camp_ink(target.camp));
        }
        let mut labels: Vec<Vec2> = Vec::new();
        for village in &scene.scenery.villages {
            let at = window.locate(canvas, village.place);
            canvas.strokes(&[[at; 2]], 4.5, WHITE);
            let is_free =
                |place: &Vec2| labels.iter().all(|other| (*other - *place).abs().cmpgt(vec2(80.0, 12.0)).any());
            if let Some(place) = [10.0, -10.0, 22.0, -22.0].map(|down| at + Vec2::Y * down).into_iter().find(is_free) {
                canvas.text(place, Align::Centre, 12.0, WHITE, village.name);
                labels.push(place);
            }
        }
        let bar_m =
            [10_000.0, 5000.0, 2000.0, 1000.0].into_iter().find(|&it| it < window.span_m / 5.0).unwrap_or(200.0);
        let from = vec2(24.0, canvas.size.y - 24.0);
        let to = from + Vec2::X * bar_m * canvas.size.min_element() / window.span_m;
        canvas.strokes(&[[from, to]], 2.0, WHITE);
        canvas.text(to + Vec2::X * 8.0, Align::Left, 14.0, WHITE, &distance_text(bar_m));
        let key = from + vec2(4.0, -148.0);
        canvas.strokes(&[[key - vec2(4.0, -4.0), key + vec2(4.0, -4.0)]], 3.5, WHITE);
        canvas.text(key + Vec2::X * 13.0, Align::Left, 14.0, WHITE, "Airfield");
        canvas.ring(key + Vec2::Y * 20.0, 3.5, 1.6, WHITE);
        canvas.text(key + vec2(13.0, 20.0), Align::Left, 14.0, WHITE, "Factory or depot");
        for camp in Camp::ALL {
            let at = from + vec2(4.0, -104.0 + 20.0 * camp.index() as f32);
            canvas.emblem(camp, at, 5.0, 1.0);
            canvas.text(at + Vec2::X * 13.0, Align::Left, 14.0, WHITE, camp.name());
        }
    }

    pub fn draw_aircraft(&self, canvas: &mut Canvas, world: &World, own: Option<AircraftId>) {
        for aircraft in world.living() {
            let at = self.window.locate(canvas, aircraft.pose.position.truncate());
            canvas.line(at, at + aircraft.velocity.truncate() * vec2(0.1, -0.1), 1.2, camp_ink(aircraft.camp));
            canvas.emblem(aircraft.camp, at, 2.8, 1.0);
        }
        if let Some(own) = own {
            canvas.ring(self.window.locate(canvas, world.aircraft(own).pose.position.truncate()), 9.0, 2.0, WHITE);
        }
    }
}

/// Lit from the north-west by day, whatever the hour.
fn colour_at(scene: &Scene, place: Vec2, pixel_m: f32) -> Vec3 {
    let look = scene.land.look_at(place);
    let towards_light = scene.land.look_at(place + vec2(-90.0, 90.0)).height.max(0.0);
    let shade = 0.92 + 0.4 * ((look.height.max(0.0) - towards_light) / 45.0).clamp(-1.0, 0.7);
    let land = look.colour.lerp(Vec3::new(0.24, 0.42, 0.24), 0.55 * look.wooded).lerp(Vec3::splat(0.55), 0.25) * shade;
    let sea = Vec3::new(0.11, 0.25, 0.38).lerp(Vec3::new(0.22, 0.45, 0.55), ramp(-45.0, 0.0, look.height));
    sea.lerp(land, smoothstep(-0.02 * pixel_m, 0.02 * pixel_m, look.height))
}
