//! Where every aircraft is and how it moves, in columns that are searched eight aircraft at a time.
//!
//! The rows are in the order of a [`Grid`] that is filled at each survey, and their values are copied again at every
//! tick. A search tests whole stretches with no branch, and only the few that pass are looked at one by one.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::TICK_S;
use super::aircraft::Aircraft;
use super::grid::{EVERYWHERE_M, Grid, Stretches};
use super::ids::{AircraftId, Camp};
use crate::math::lanes::*;
use crate::math::{larger, square};

/// Aircraft are sorted into their grid this often, and none goes further than this meanwhile.
pub const SURVEY_TICKS: u64 = 6;
const STALE_M: f32 = 30.0;
/// Starting a stretch costs as much as testing this many aircraft.
const OVERHEAD: usize = 40;
/// With no more aircraft than this, testing them all is quicker than working out which to test.
const FEW: usize = 112;
/// The blocks that hold this many rows have no more than 128.
const MOST_ROWS: usize = 120;
/// An aircraft with its nose on another flies within this cosine of it, at any angle of attack short of the stall.
const ROUGHLY_TOWARDS: f32 = 0.74;

/// A set of camps, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Camps(u32);

impl Camps {
    pub const ALL: Self = Self(0b1111);

    #[inline]
    pub fn only(camp: Camp) -> Self {
        Self(1 << camp.index())
    }

    #[inline]
    pub fn those(counts: impl Fn(Camp) -> bool) -> Self {
        Self(Camp::ALL.iter().map(|&it| u32::from(counts(it)) << it.index()).sum())
    }
}

/// Eight rows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Block {
    position: [[f32; LANES]; 3],
    velocity: [[f32; LANES]; 3],
    /// Each has its camp's bit, or none once it is lost.
    camps: [u32; LANES],
}

#[derive(Debug, Default)]
pub struct Tracks {
    grid: Grid<AircraftId>,
    blocks: Vec<Block>,
    fastest_mps: f32,
}

/// A test of eight aircraft at once.
pub trait Sieve: Copy {
    /// No aircraft that passes is further from this place over the ground, given the speed of the fastest.
    fn bounds(&self, fastest_mps: f32) -> (Vec2, f32);

    /// The distance that it tests against. A search squares it beforehand, as doing so in the test stalls on the read.
    fn limit_m(&self) -> f32;

    /// `limit` is that square.
    fn passes<S: Simd>(&self, simd: S, position: Vectors<S>, velocity: Vectors<S>, limit: f32) -> Mask<S>;
}

/// Passes those between two distances from a place, over the ground.
#[derive(Clone, Copy)]
struct Ring {
    place: Vec2,
    /// This one is squared.
    inner: f32,
    outer: f32,
}

/// Passes those that come within `miss_m` of something, between the last tick and `seconds` from now, if both fly straight.
#[derive(Clone, Copy)]
pub struct Passage {
    pub position: Vec3,
    pub velocity: Vec3,
    pub seconds: f32,
    pub miss_m: f32,
}

/// Passes those that are behind something, within `reach_m`, and flying roughly towards it.
#[derive(Clone, Copy)]
pub struct Wake {
    pub position: Vec3,
    pub velocity: Vec3,
    pub reach_m: f32,
}

impl Sieve for Ring {
    #[inline(always)]
    fn bounds(&self, _: f32) -> (Vec2, f32) {
        (self.place, self.outer)
    }

    #[inline(always)]
    fn limit_m(&self) -> f32 {
        self.outer
    }

    #[inline(always)]
    fn passes<S: Simd>(&self, _: S, position: Vectors<S>, _: Vectors<S>, limit: f32) -> Mask<S> {
        let (east, north) = (position.x - self.place.x, position.y - self.place.y);
        let squared = east * east + north * north;
        squared.simd_gt(self.inner) & squared.simd_le(limit)
    }
}

impl Sieve for Passage {
    #[inline(always)]
    fn bounds(&self, fastest_mps: f32) -> (Vec2, f32) {
        let half = self.velocity.truncate() * ((self.seconds + TICK_S) / 2.0);
        let middle = self.position.truncate() - self.velocity.truncate() * TICK_S + half;
        (middle, half.length() + fastest_mps * self.seconds + self.miss_m)
    }

    #[inline(always)]
    fn limit_m(&self) -> f32 {
        self.miss_m
    }

    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, position: Vectors<S>, velocity: Vectors<S>, limit: f32) -> Mask<S> {
        let (offset, drift) =
            (position - Vectors::all(simd, self.position), velocity - Vectors::all(simd, self.velocity));
        let miss = offset + drift * (-offset.dot(drift) / (drift.dot(drift) + 1e-6)).max(-TICK_S).min(self.seconds);
        miss.dot(miss).simd_le(limit)
    }
}

impl Sieve for Wake {
    #[inline(always)]
    fn bounds(&self, _: f32) -> (Vec2, f32) {
        (self.position.truncate(), self.reach_m)
    }

    #[inline(always)]
    fn limit_m(&self) -> f32 {
        self.reach_m
    }

    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, position: Vectors<S>, velocity: Vectors<S>, limit: f32) -> Mask<S> {
        let offset = Vectors::all(simd, self.position) - position;
        let (squared, towards) = (offset.dot(offset), offset.dot(velocity));
        squared.simd_lt(limit)
            & offset.dot(Vectors::all(simd, self.velocity)).simd_gt(0.0)
            & (towards * towards.abs()).simd_gt(squared * velocity.dot(velocity) * square(ROUGHLY_TOWARDS))
    }
}

/// A search, which tests more rows whenever it has run out of those that passed.
#[derive(Clone)]
pub struct Sift<'a, Test> {
    tracks: &'a Tracks,
    sieve: Test,
    limit: f32,
    camps: Camps,
    stretches: Stretches<'a>,
    untested: Range<usize>,
    /// A bit for each row from `first` that has passed and is still to be given.
    passed: u128,
    first: usize,
}

impl Tracks {
    pub fn refill(&mut self, places: &[(AircraftId, Vec2)], aircraft: &[Aircraft]) {
        self.grid.refill(places);
        self.blocks.resize(self.grid.entries().len().div_ceil(LANES), Block::default());
        self.follow(aircraft);
    }

    pub fn follow(&mut self, aircraft: &[Aircraft]) {
        let mut fastest = 0.0;
        for (block, entries) in self.blocks.iter_mut().zip(self.grid.entries().chunks(LANES)) {
            let Block { position: [x, y, z], velocity: [east, north, up], camps } = block;
            for (lane, entry) in (0..LANES).zip(entries) {
                let it = &aircraft[entry.0.index()];
                [x[lane], y[lane], z[lane]] = it.pose.position.to_array();
                [east[lane], north[lane], up[lane]] = it.velocity.to_array();
                camps[lane] = u32::from(it.is_alive()) << it.camp.index();
                fastest = larger(fastest, square(it.velocity.x) + square(it.velocity.y));
            }
        }
        self.fastest_mps = fastest.sqrt();
    }

    /// Lists those of some camps that pass a test, as they were after their last move.
    #[inline(always)]
    pub fn sift<Test: Sieve>(&self, camps: Camps, sieve: Test) -> Sift<'_, Test> {
        let stretches = if self.grid.entries().len() <= FEW {
            self.grid.whole()
        } else {
            let (place, reach) = sieve.bounds(self.fastest_mps);
            self.grid.stretches(place, reach + STALE_M, OVERHEAD)
        };
        Sift {
            tracks: self,
            sieve,
            limit: square(sieve.limit_m()),
            camps,
            stretches,
            untested: 0..0,
            passed: 0,
            first: 0,
        }
    }

    /// Lists those within `reach` over the ground: those within `first` come first, then those within twice that, and so on.
    #[inline(always)]
    pub fn outwards_from(
        &self,
        camps: Camps,
        place: Vec2,
        first: f32,
        reach: f32,
    ) -> impl Iterator<Item = AircraftId> + Clone {
        let reach = reach.min(EVERYWHERE_M);
        let mut sift = self.sift(camps, Ring { place, inner: -1.0, outer: first.max(1.0).min(reach) });
        std::iter::from_fn(move || {
            loop {
                let (found, outer) = (sift.next(), sift.sieve.outer);
                if found.is_some() || outer >= reach {
                    return found;
                }
                sift = self.sift(camps, Ring { place, inner: square(outer), outer: (2.0 * outer).min(reach) });
            }
        })
    }

    /// Gives a bit for each row.
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, rows: Range<usize>, camps: Camps, sieve: &impl Sieve, limit: f32) -> u128 {
        let mut passed = 0_u128;
        for block in self.blocks[rows.start / LANES..rows.end.div_ceil(LANES)].iter().rev() {
            let counts = (fearless_simd::u32x8::load_array_ref(simd, &block.camps) & camps.0).simd_ne(0);
            let passes =
                sieve.passes(simd, Vectors::load(simd, &block.position), Vectors::load(simd, &block.velocity), limit);
            passed = passed << LANES | u128::from((passes & counts).to_bitmask() as u8);
        }
        passed >> (rows.start % LANES) & ((1 << rows.len()) - 1)
    }
}

impl<Test: Sieve> Sift<'_, Test> {
    /// Tests rows until some pass or none is left.
    #[inline(always)]
    fn test_on<S: Simd>(&mut self, simd: S) {
        while self.passed == 0 {
            while self.untested.is_empty() {
                let Some(stretch) = self.stretches.next() else { return };
                self.untested = stretch;
            }
            (self.first, self.untested.start) =
                (self.untested.start, self.untested.end.min(self.untested.start + MOST_ROWS));
            self.passed = self.tracks.test(simd, self.first..self.untested.start, self.camps, &self.sieve, self.limit);
        }
    }

    #[inline(never)]
    fn replenish(&mut self) {
        dispatch!(Level::new(), simd => self.test_on(simd));
    }
}

impl<Test: Sieve> Iterator for Sift<'_, Test> {
    type Item = AircraftId;

    #[inline(always)]
    fn next(&mut self) -> Option<AircraftId> {
        if self.passed == 0 && !(self.untested.is_empty() && self.stretches.is_over()) {
            self.replenish();
        }
        let row = self.first + std::num::NonZero::new(self.passed)?.trailing_zeros() as usize;
        self.passed &= self.passed - 1;
        Some(self.tracks.grid.entries()[row].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{AircraftType, Airframe};
    use crate::math::{Pose, Stream, in_ball, random_stream, time_of_closest_approach};

    type Scan<'a> = &'a dyn Fn(&Aircraft, Vec3) -> bool;

    #[test]
    fn searches_between_surveys_find_just_what_a_plain_scan_finds() {
        let (mut random, mut found) = (random_stream(1, Stream::Deployment), [0; 3]);
        for (count, spread) in [(1, 10.0), (12, 20_000.0), (90, 700.0), (400, 1500.0), (900, 9000.0)] {
            let mut launch = |id: u32| {
                let pose = Pose::facing(
                    in_ball(&mut random) * Vec3::new(spread, spread, 200.0),
                    in_ball(&mut random),
                    Vec3::Z,
                );
                let frame = Airframe::of(AircraftType::ALL[0]);
                Aircraft::flying(AircraftId(id), Camp::ALL[id as usize % 4], frame, pose, 40.0 + (id % 200) as f32)
            };
            let (mut all, mut tracks): (Vec<_>, _) = ((0..count).map(&mut launch).collect(), Tracks::default());
            tracks.refill(&all.iter().map(|it| (it.id, it.pose.position.truncate())).collect::<Vec<_>>(), &all);
            for it in &mut all {
                it.pose.position += it.velocity * SURVEY_TICKS as f32 * TICK_S;
            }
            tracks.follow(&all);
            for (own, reach) in all.iter().zip([30.0, 99.0, 250.0, 1000.0, f32::MAX].into_iter().cycle()) {
                let (position, velocity, others) = (own.pose.position, own.velocity, Camps::those(|it| it != own.camp));
                let distance = |id: AircraftId| all[id.index()].pose.position.truncate().distance(position.truncate());
                let outwards: Vec<_> = tracks.outwards_from(others, position.truncate(), 50.0, reach).collect();
                assert!(outwards.windows(2).all(|it| distance(it[0]) <= 50.0_f32.max(2.0 * distance(it[1]))));
                let passing = tracks.sift(others, Passage { position, velocity, seconds: 1.5, miss_m: 40.0 }).collect();
                let behind = tracks.sift(others, Wake { position, velocity, reach_m: 600.0 }).collect();
                let scans: [Scan; 3] = [
                    &|it, _| distance(it.id) <= reach,
                    &|it, offset| {
                        let (drift, before) = (velocity - it.velocity, offset - (velocity - it.velocity) * TICK_S);
                        (before + drift * time_of_closest_approach(before, drift, 1.5 + TICK_S)).length() <= 40.0
                    },
                    &|it, offset| {
                        offset.length() < 600.0
                            && offset.dot(velocity) > 0.0
                            && offset.normalize().dot(it.velocity.normalize()) > ROUGHLY_TOWARDS
                    },
                ];
                for ((mut sifted, scan), found) in [outwards, passing, behind].into_iter().zip(scans).zip(&mut found) {
                    sifted.sort_unstable();
                    let scanned = all.iter().filter(|it| it.camp != own.camp && scan(it, position - it.pose.position));
                    assert_eq!(sifted, scanned.map(|it| it.id).collect::<Vec<_>>(), "{count} within {reach}");
                    *found += sifted.len();
                }
            }
        }
        assert!(found.iter().all(|&it| it > 50));
    }
}
