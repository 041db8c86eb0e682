//! Clouds: heaps of puffs that stand still, and that nobody sees through.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use rand::RngExt;

use super::{HALF_MAP_M, Terrain};
use crate::math::{Random, direction_of, in_ball, lerp, time_of_closest_approach};

const CLOUDS: usize = 70;
const PUFFS: usize = 13;
/// The sky is cut into this many squares each way, each of which knows the clouds that reach into it.
const SQUARES: i32 = 24;
const SQUARE_M: f32 = 2.0 * HALF_MAP_M / SQUARES as f32;
/// A cloud is thick within an ellipsoid with these half axes, in its radii, whose middle is as high above its base.
const CORE: Vec3 = vec3(1.35, 0.85, 0.36);

#[derive(Debug)]
pub struct Cloud {
    /// The middle of its flat base.
    pub base: Vec3,
    pub radius: f32,
    /// It is longest this way.
    long: Vec2,
    /// Each has a centre and a radius.
    pub puffs: [(Vec3, f32); PUFFS],
}

#[derive(Debug)]
pub struct Clouds {
    pub all: Vec<Cloud>,
    /// Each square has a bit for each cloud.
    squares: Vec<u128>,
}

impl Cloud {
    fn new(number: usize, terrain: &Terrain, random: &mut Random) -> Self {
        // A sunflower's spiral, thinning outwards, spreads them with no clumps.
        let out = 1500.0 + 21_000.0 * libm::powf(number as f32 / CLOUDS as f32, 0.8);
        let place = direction_of(number as f32 * 2.4) * out + in_ball(random).truncate() * 900.0;
        let radius = random.random_range(260.0..520.0) * (1.0 + out / 16_000.0);
        let base = place.extend(f32::max(random.random_range(1150.0..1700.0), terrain.ceiling(place) + 250.0));
        let long = direction_of(random.random_range(0.0..TAU));
        let puffs = std::array::from_fn(|puff| {
            let out = (puff as f32 / PUFFS as f32).sqrt();
            let offset = long.rotate(direction_of(puff as f32 * 2.4) * vec2(1.35, 0.75)) * out * radius;
            let size = radius * lerp(0.52, 0.27, out) * random.random_range(0.85..1.15);
            let lift = if puff % 3 == 1 { radius * 0.34 * (1.0 - out * out) } else { 0.0 };
            (base + offset.extend(0.55 * size + lift), size)
        });
        Self { base, radius, long, puffs }
    }

    fn hides(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|it| {
            let offset = (it - self.base) / self.radius;
            vec3(self.long.dot(offset.truncate()), self.long.perp_dot(offset.truncate()), offset.z - CORE.z) / CORE
        });
        (from + (to - from) * time_of_closest_approach(from, to - from, 1.0)).length_squared() < 1.0
    }
}

/// Lists the squares that a box touches. Those at the edge go on for ever.
fn squares_under(low: Vec2, high: Vec2) -> impl Iterator<Item = usize> {
    let [low, high] =
        [low, high].map(|it| ((it + HALF_MAP_M) / SQUARE_M).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SQUARES - 1)));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * SQUARES + x) as usize))
}

impl Clouds {
    pub fn new(terrain: &Terrain, random: &mut Random) -> Self {
        let all: Vec<Cloud> = (0..CLOUDS).map(|number| Cloud::new(number, terrain, random)).collect();
        let mut squares = vec![0; (SQUARES * SQUARES) as usize];
        for (number, cloud) in all.iter().enumerate() {
            let (middle, reach) = (cloud.base.truncate(), CORE.x * cloud.radius);
            for square in squares_under(middle - reach, middle + reach) {
                squares[square] |= 1 << number;
            }
        }
        Self { all, squares }
    }

    /// Whether the line between two places goes through a cloud.
    pub fn hide(&self, from: Vec3, to: Vec3) -> bool {
        let under = squares_under(from.min(to).truncate(), from.max(to).truncate());
        let mut near = under.fold(0, |near, square| near | self.squares[square]);
        while near != 0 {
            let cloud = &self.all[near.trailing_zeros() as usize];
            if from.z.max(to.z) > cloud.base.z && cloud.hides(from, to) {
                return true;
            }
            near &= near - 1;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, random_stream};

    #[test]
    fn a_line_is_hidden_only_where_the_picture_has_puffs_and_always_through_the_middle() {
        let mut random = random_stream(3, Stream::Scenery);
        let clouds = Clouds::new(&Terrain::flat(), &mut random);
        for cloud in &clouds.all {
            let middle = cloud.base + Vec3::Z * CORE.z * cloud.radius;
            let along = in_ball(&mut random).normalize() * 900.0;
            assert!(clouds.hide(middle - along, middle + along));
            for _ in 0..50 {
                let [from, to] = [(); 2].map(|()| middle + in_ball(&mut random) * 1500.0);
                let meets = |&(centre, radius): &(Vec3, f32)| {
                    let nearest = from.lerp(to, time_of_closest_approach(from - centre, to - from, 1.0));
                    nearest.distance(centre) < 1.7 * radius
                };
                assert!(!clouds.hide(from, to) || clouds.all.iter().flat_map(|it| &it.puffs).any(meets));
            }
        }
    }
}
