//! The one 64x64 texture that all fire shares: four sine look-ups summed, then a palette.

use std::f32::consts::TAU;

use glam::{Vec4, vec4};

pub const SIDE: usize = 64;

/// A palette runs from the thin edge of a flame to its heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Fireball,
    Petrol,
    Embers,
    Flash,
    Exhaust,
    Spray,
}

/// Red, green and blue to add, and the share of the picture to take away, at even steps of heat.
const STOPS: [[Vec4; 4]; 6] = [
    [
        vec4(0.62, 0.13, 0.02, 0.85),
        vec4(0.98, 0.36, 0.04, 0.95),
        vec4(1.0, 0.68, 0.14, 0.95),
        vec4(1.0, 0.97, 0.75, 1.0),
    ],
    [vec4(0.5, 0.1, 0.02, 0.4), vec4(0.95, 0.35, 0.04, 0.7), vec4(1.0, 0.6, 0.1, 0.8), vec4(1.0, 0.88, 0.4, 0.9)],
    [vec4(0.08, 0.05, 0.04, 0.6), vec4(0.3, 0.08, 0.03, 0.85), vec4(0.8, 0.22, 0.03, 0.9), vec4(1.0, 0.55, 0.1, 0.95)],
    [vec4(0.5, 0.25, 0.05, 0.1), vec4(0.95, 0.65, 0.2, 0.4), vec4(1.0, 0.92, 0.6, 0.8), vec4(1.0, 1.0, 1.0, 1.0)],
    [vec4(0.05, 0.08, 0.3, 0.0), vec4(0.2, 0.3, 0.7, 0.1), vec4(0.7, 0.5, 0.6, 0.3), vec4(1.0, 0.8, 0.5, 0.5)],
    [
        vec4(0.2, 0.25, 0.28, 0.3),
        vec4(0.5, 0.58, 0.62, 0.65),
        vec4(0.75, 0.82, 0.85, 0.85),
        vec4(0.93, 0.96, 0.97, 0.95),
    ],
];

#[derive(Debug)]
pub struct Plasma {
    sines: [i8; 256],
    pub(super) texels: [u8; SIDE * SIDE],
    /// The colours are `0xAARRGGBB`.
    pub(super) palettes: [[u32; 256]; 6],
}

impl Default for Plasma {
    fn default() -> Self {
        let palette = |stops: [Vec4; 4]| {
            std::array::from_fn(|heat| {
                let place = heat as f32 / 64.0;
                let below = if place < 1.0 { Vec4::ZERO } else { stops[place as usize - 1] };
                let [red, green, blue, cover] =
                    (below.lerp(stops[place as usize], place.fract()) * 255.0).to_array().map(|it| it as u8);
                u32::from_be_bytes([cover, red, green, blue])
            })
        };
        let sines = std::array::from_fn(|step| (31.9 * libm::sinf(step as f32 * TAU / 256.0)) as i8);
        Self { sines, texels: [128; SIDE * SIDE], palettes: STOPS.map(palette) }
    }
}

impl Plasma {
    pub fn animate(&mut self, seconds: f64) {
        let phase = |turns_per_s: f64| ((seconds * turns_per_s).fract() * 256.0) as usize;
        let phases = [0.9, 1.3, 1.7, 2.3].map(phase);
        for (index, texel) in self.texels.iter_mut().enumerate() {
            // Whole numbers of waves across the texture, so that it wraps.
            let (x, y) = (4 * (index % SIDE), 4 * (index / SIDE));
            let waves = [2 * x + y, 255 * x + 3 * y, 5 * x + 2 * y, 253 * x + 6 * y];
            let sum: i32 =
                waves.iter().zip(phases).map(|(wave, phase)| i32::from(self.sines[(wave + phase) % 256])).sum();
            *texel = (128 + sum) as u8;
        }
    }
}
