//! Seeded random streams, one per subsystem, so that a draw in one never shifts another.

use glam::Vec3;
use rand::{RngExt, SeedableRng};

/// Named, because rand's own generators may change between its versions.
pub type Random = rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Terrain,
    Airfields,
    Weather,
    Deployment,
    Targets,
    Gunnery,
    Damage,
    Scenery,
    Effects,
    GroundWar,
    Radio,
    Staff,
    Generator,
    Episodes,
    Route,
    Pilot(u32),
}

pub fn random_stream(seed: u64, stream: Stream) -> Random {
    let number = match stream {
        Stream::Terrain => 1,
        Stream::Airfields => 2,
        Stream::Weather => 3,
        Stream::Deployment => 4,
        Stream::Targets => 5,
        Stream::Gunnery => 6,
        Stream::Damage => 7,
        Stream::Scenery => 8,
        Stream::Effects => 9,
        Stream::GroundWar => 10,
        Stream::Radio => 11,
        Stream::Staff => 12,
        Stream::Generator => 13,
        Stream::Episodes => 14,
        Stream::Route => 15,
        Stream::Pilot(number) => 1000 + u64::from(number),
    };
    let scrambled: u64 = Random::seed_from_u64(seed).random();
    Random::seed_from_u64(scrambled ^ number)
}

/// Close to a normal distribution of deviation 1, and never beyond ±3.
pub fn bell(random: &mut Random) -> f32 {
    (0..3).map(|_| random.random_range(-1.0..1.0_f32)).sum()
}

/// Uniform within the ball of radius 1.
pub fn in_ball(random: &mut Random) -> Vec3 {
    loop {
        let point = Vec3::from_array(std::array::from_fn(|_| random.random_range(-1.0..1.0)));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

/// Randomness by place, for what must not depend on the order of asking.
pub fn hash(seed: u32, x: i32, y: i32) -> u32 {
    let mut bits = seed ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// [`hash`] as a number in 0..1.
pub fn unit_hash(seed: u32, x: i32, y: i32) -> f32 {
    (hash(seed, x, y) >> 8) as f32 / (1 << 24) as f32
}
