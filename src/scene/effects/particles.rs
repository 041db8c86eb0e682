//! One puff, flame, spark or wisp, from its birth to its end.

use std::f32::consts::TAU;

use glam::{Mat2, Vec3, Vec4, vec2, vec3};

use crate::math::{GRAVITY, direction_of, lerp, ramp, smoothstep};
use crate::raster::plasma::Palette;
use crate::raster::{DrawList, Facing, Outline, Paint, Puff, Sprite};
use crate::scene::Stage;
use crate::sim::TICK_S;

pub const WISP_TICKS: usize = 3;
/// All smoke drifts with the wind at this height.
pub const DRIFT_HEIGHT_M: f32 = 150.0;

#[derive(Clone, Copy, Debug)]
pub enum Stuff {
    Smoke {
        colour: Vec3,
        opacity: f32,
    },
    Flame(Palette),
    Glow,
    Spark,
    /// A thread of vapour that a wing tip draws out to this length, in [`WISP_TICKS`].
    Wisp(Vec3),
    /// A shock wave, which lies on the ground or else faces the eye.
    Ring {
        is_flat: bool,
    },
    /// A lump of earth or a splinter. One that `bounces` does so at the height that it started from.
    Scrap {
        colour: Vec3,
        bounces: bool,
    },
    /// A blinding light.
    Flash,
}

#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub stuff: Stuff,
    pub born: f64,
    pub life_s: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The time in which the air takes away half of that velocity.
    pub coasts_s: f32,
    /// Upwards, in m/s²: buoyancy, or weight if negative.
    pub lift: f32,
    /// The radius at birth and at the end.
    pub radius: (f32, f32),
}

impl Particle {
    /// Makes a particle that is still and weightless.
    pub fn new(stuff: Stuff, position: Vec3, life_s: f32, radius: (f32, f32)) -> Self {
        Self { stuff, born: 0.0, life_s, position, velocity: Vec3::ZERO, coasts_s: 0.3, lift: 0.0, radius }
    }

    fn position_at(&self, age: f32, wind: Vec3) -> Vec3 {
        if let Stuff::Scrap { bounces: true, .. } = self.stuff {
            return self.position + bounced(self.velocity, age);
        }
        // Quadratic drag, near enough: the speed of rising or sinking levels off after a few seconds.
        let drift = wind * age * (0.5 + age / (age + 8.0)) + Vec3::Z * self.lift * age * age / (2.0 + 0.7 * age);
        self.position + self.velocity * (age * self.coasts_s / (age + self.coasts_s)) + drift
    }

    /// What is left behind in a trail spreads evenly, and what is blasted out swells at once.
    fn is_of_a_trail(&self) -> bool {
        self.coasts_s < 0.2
    }

    #[inline]
    fn radius_at(&self, age: f32) -> f32 {
        let share = age / self.life_s;
        lerp(self.radius.0, self.radius.1, if self.is_of_a_trail() { share } else { share.sqrt() })
    }

    /// Its centre and radius, while it lasts.
    #[inline]
    pub fn extent_at(&self, now: f64, wind: Vec3) -> Option<(Vec3, f32)> {
        let age = (now - self.born) as f32;
        (0.0..self.life_s).contains(&age).then(|| (self.position_at(age, wind), self.radius_at(age)))
    }
}

/// Where something thrown from level ground is after `age`, if it bounces twice and then lies still.
pub fn bounced(mut velocity: Vec3, mut age: f32) -> Vec3 {
    let mut offset = Vec3::ZERO;
    for _ in 0..3 {
        let flown = age.min(2.0 * velocity.z.max(0.0) / GRAVITY);
        offset += velocity * flown - Vec3::Z * (0.5 * GRAVITY * flown * flown);
        (velocity, age) = (velocity * vec3(0.5, 0.5, 0.35), age - flown);
    }
    offset
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_particle(&self, list: &mut DrawList, number: usize, at: Vec3) {
        let particle = &self.effects.particles.slots[number];
        let age = (self.snapshot.seconds - particle.born) as f32;
        let (left, radius) = (1.0 - age / particle.life_s, particle.radius_at(age));
        // What drifts through the camera would fill the picture: it thins out first.
        let radii = at.distance(self.view.eye) / radius;
        let clear_of_eye = if particle.is_of_a_trail() { ramp(4.0, 11.0, radii) } else { ramp(2.0, 5.0, radii) };
        match particle.stuff {
            Stuff::Smoke { colour, opacity } => {
                let (light, colour) =
                    (self.daylight.level() + self.flash_at(at), colour.max(Vec3::splat(0.48 * (1.0 - left))));
                // Smoke from a blast must not hide its fire.
                let (shows_s, thick_s) = if particle.coasts_s > 0.42 { (0.35, 1.1) } else { (0.0, 0.06) };
                let colours = [colour * light * 1.08 + 0.13 * light, colour * light * 0.58];
                let opacity = opacity * smoothstep(0.0, 0.9, left) * ramp(shows_s, thick_s, age) * clear_of_eye;
                if let Some(puff) = self.puff(at, radius, colours, opacity, number as u32) {
                    list.sprite(Sprite::Puff(Puff {
                        lumps: puff.lumps + 0.12 * age,
                        radius: puff.radius.max(1.3),
                        firmness: lerp(1.0, 2.6, left),
                        ..puff
                    }));
                }
            }
            Stuff::Flame(palette) => {
                if let Some((centre, z)) = self.view.locate(at).filter(|&(_, z)| z > radius) {
                    let (heat, shift) =
                        (1.5 * left.powf(0.7) * clear_of_eye.sqrt(), (number as u32).wrapping_mul(2_654_435_761) >> 8);
                    let radius_pixels = (radius * self.view.lens.focal / z).max(1.2);
                    list.sprite(Sprite::Fire {
                        centre,
                        radius: radius_pixels,
                        depth: 1.0 / (z - 0.99 * radius),
                        softness_m: 1.2 * radius,
                        palette,
                        heat,
                        shift,
                    });
                }
            }
            Stuff::Glow => self.draw_glow(list, at, radius, 2.0, vec3(1.0, 0.62, 0.25) * left * left),
            Stuff::Flash => self.draw_glow(list, at, radius, 3.0, vec3(1.6, 1.5, 1.2) * left),
            Stuff::Ring { is_flat } => {
                let colour = (self.daylight.level() * 0.55 + vec3(0.45, 0.4, 0.3)).extend(0.6 * left * left);
                let [across, along] =
                    if is_flat { [Vec3::X, Vec3::Y] } else { [0, 1].map(|it| self.view.to_camera.row(it)) };
                self.draw_ring(list, at, [across * radius, along * radius], colour);
            }
            Stuff::Scrap { colour, .. } => {
                if let Some((centre, z)) = self.view.locate(at + Vec3::Z * radius).filter(|it| it.1 > 3.0) {
                    let (half, colour) = (
                        radius * self.view.lens.focal / z,
                        (colour * (self.daylight.level() + self.flash_at(at))).extend(ramp(0.0, 0.2, left)),
                    );
                    let scrap = Outline::panel(centre, vec2(half, 0.6 * half), 0.0, colour);
                    list.sprite(Sprite::Outline(Outline {
                        axes: Mat2::from_angle(number as f32 + 9.0 * age.min(3.0)),
                        depth: 1.0 / z,
                        ..scrap
                    }));
                }
            }
            Stuff::Spark => {
                let tail = particle.position_at((age - 0.035 * radius).max(0.0), self.snapshot.wind(DRIFT_HEIGHT_M));
                let width = self.view.pixels(0.2 * radius * radius, at).min(2.5);
                self.draw_line(
                    list,
                    [tail, at],
                    width,
                    vec3(1.0, 0.55 + 0.4 * left, 0.6 * left).extend(ramp(0.0, 0.4, left)),
                    0.0,
                );
            }
            Stuff::Wisp(along) => {
                let width = self.view.pixels(0.04 + 0.2 * (1.0 - left), at).min(2.5);
                let tip = at + along * (age / (WISP_TICKS as f32 * TICK_S)).min(1.0);
                self.draw_line(list, [at, tip], width, self.daylight.cloud_lit.extend(0.45 * left * left), 0.0);
            }
        }
    }
}

impl Stage<'_> {
    /// It is sharp at its rim and fades inwards. The last channel of the colour is its opacity.
    fn draw_ring(&self, list: &mut DrawList, middle: Vec3, [across, along]: [Vec3; 2], colour: Vec4) {
        const SIDES: i32 = 28;
        let point = |side: i32, out: f32| {
            let round = direction_of(TAU * side as f32 / SIDES as f32) * out;
            self.view.project(middle + across * round.x + along * round.y)
        };
        let (full, none) = ((colour.truncate() * colour.w).extend(colour.w).to_array(), [0.0; 4]);
        for (side, edge) in (0..SIDES).flat_map(|side| [(side, 0.72), (side, 1.03)]) {
            let [a, b, c, d] = [point(side, 1.0), point(side + 1, 1.0), point(side + 1, edge), point(side, edge)];
            list.triangle([&a, &b, &c], Facing::Both, || (Paint::Glass, [full, full, none]));
            list.triangle([&a, &c, &d], Facing::Both, || (Paint::Glass, [full, none, none]));
        }
    }
}
