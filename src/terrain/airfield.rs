//! The plan that every airfield shares.
//!
//! Plan coordinates are metres along the runway from its middle, and to its left. Traffic goes one
//! way round and never crosses: down the runway, off by an exit, back along the arrival lane,
//! through a stand, and along the departure lane to the holding point.
//!
//! ```text
//!            +--+--+--+--+--+--<--+-------+-------+   arrival lane
//!            v  v  v  v  v  v     |       |       |   stands
//!     +---<--+--+--+--+--+--+     ^       ^       ^   departure lane; exits
//!     v                           |       |       |
//!     ================= runway ====================>
//! ```

use glam::{Vec2, Vec3, vec2};
use serde::{Deserialize, Serialize};

use crate::math::direction_of;

/// Names one of the map's airfields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AirfieldId(pub(crate) u8);

impl AirfieldId {
    /// Its place in [`Terrain::airfields`](super::Terrain::airfields).
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A runway with its taxiways and stands, on level ground.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Airfield {
    /// Its name in commands.
    pub id: AirfieldId,
    /// The middle of the runway.
    pub centre: Vec3,
    /// Of take-offs and landings, in radians clockwise from north.
    pub heading: f32,
    along: Vec2,
}

impl Airfield {
    pub(crate) const PER_CAMP: usize = 3;
    /// Half the runway's length, in metres.
    pub const HALF_LENGTH: f32 = 500.0;
    /// Half its width.
    pub const HALF_WIDTH: f32 = 22.0;
    /// The taxiway to the runway is this far to its left.
    pub const DEPARTURE_LANE: f32 = 70.0;
    pub(crate) const STAND_ROW: f32 = 110.0;
    /// The taxiway from the runway is this far to its left.
    pub const ARRIVAL_LANE: f32 = 150.0;
    /// Where along the runway aircraft join it.
    pub const ENTRY: f32 = -480.0;
    /// Where the player starts, in plan coordinates.
    pub(crate) const LINED_UP: Vec2 = vec2(Self::ENTRY + 30.0, 0.0);
    /// Where along the runway aircraft leave it.
    pub const EXITS: [f32; 3] = [120.0, 300.0, 480.0];
    /// How many stands it has.
    pub const STANDS: usize = 16;
    pub(crate) const HANGARS: [Vec2; 5] =
        [vec2(-380.0, 205.0), vec2(-325.0, 205.0), vec2(-270.0, 205.0), vec2(-60.0, 205.0), vec2(-5.0, 205.0)];
    pub(crate) const TOWER: Vec2 = vec2(-170.0, 200.0);
    pub(crate) const FLAK: [Vec2; 4] =
        [vec2(-470.0, 205.0), vec2(-115.0, 215.0), vec2(110.0, 205.0), vec2(420.0, 205.0)];
    /// Where the aircraft for sale stand.
    pub(crate) const LOTS: [Vec2; 6] = [
        vec2(-380.0, 175.0),
        vec2(40.0, 175.0),
        vec2(-300.0, 175.0),
        vec2(-215.0, 175.0),
        vec2(-45.0, 175.0),
        vec2(-130.0, 175.0),
    ];
    /// The corners of the ground that is kept level.
    pub(crate) const GROUNDS: [Vec2; 2] = [vec2(-560.0, -60.0), vec2(560.0, 230.0)];
    /// How far along the runway's line and to each side of it nothing may stand.
    const APPROACHES: Vec2 = vec2(1500.0, 90.0);

    pub(crate) fn new(id: AirfieldId, centre: Vec3, heading: f32) -> Self {
        Self { id, centre, heading, along: direction_of(heading) }
    }

    /// The direction of take-offs and landings.
    pub fn along(&self) -> Vec2 {
        self.along
    }

    /// A place as metres along the runway from its middle, and to its left.
    pub fn to_plan(&self, at: Vec2) -> Vec2 {
        let offset = at - self.centre.truncate();
        vec2(offset.dot(self.along), self.along.perp_dot(offset))
    }

    /// The reverse of [`Self::to_plan`], at the airfield's height.
    pub fn to_world(&self, plan: Vec2) -> Vec3 {
        self.centre + self.along.rotate(plan).extend(0.0)
    }

    /// Whether a place is on the runway.
    pub fn runway_holds(&self, at: Vec2) -> bool {
        self.to_plan(at).abs().cmple(vec2(Self::HALF_LENGTH, Self::HALF_WIDTH)).all()
    }

    /// Distance to the level grounds; 0 within them.
    pub fn distance_from(&self, at: Vec2) -> f32 {
        let plan = self.to_plan(at);
        plan.distance(plan.clamp(Self::GROUNDS[0], Self::GROUNDS[1]))
    }

    /// Whether something `reach` in radius would be on the grounds, or under the low part of an approach.
    pub(crate) fn is_obstructed_by(&self, at: Vec2, reach: f32) -> bool {
        let approaches = Self::APPROACHES + reach;
        self.distance_from(at) < reach || self.to_plan(at).abs().cmplt(approaches).all()
    }

    /// A stand's place is in plan coordinates. Stand 0 is nearest the holding point.
    pub fn stand(number: usize) -> Vec2 {
        vec2(-400.0 + 30.0 * number as f32, Self::STAND_ROW)
    }

    /// Which quarter of the map it defends, counted clockwise from the north-east.
    pub(crate) fn quarter(&self) -> usize {
        self.id.index() / Self::PER_CAMP
    }
}
