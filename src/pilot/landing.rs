//! How well the player last landed by hand.

use serde::Serialize;

use crate::sim::{Aircraft, Situation, World};

/// Three stars need less than this sink, in m/s, and this distance from the centre line, in metres. Two need only the
/// runway and a fair sink.
const PERFECT: (f32, f32) = (1.6, 8.0);
const FAIR_SINK_MPS: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Landing {
    /// The sink of the hardest touch, in m/s.
    pub sink: f32,
    /// The distance from the centre line at the first touch, in metres.
    pub off_centre: f32,
    /// The aircraft stayed on the runway from the first touch to the full stop.
    pub on_the_runway: bool,
    /// The tick at which it stopped, unless it is still rolling.
    pub stopped_at: Option<u64>,
}

impl Landing {
    /// A landing earns from 1 to 3 stars.
    pub fn stars(&self) -> usize {
        let is_fair = self.on_the_runway && self.sink < FAIR_SINK_MPS;
        1 + usize::from(is_fair) + usize::from(is_fair && self.sink < PERFECT.0 && self.off_centre < PERFECT.1)
    }

    /// Call this after each tick, with the last result.
    pub(crate) fn follow(last: Option<Self>, world: &World, own: &Aircraft) -> Option<Self> {
        let (rolling, place) = (last.filter(|it| it.stopped_at.is_none()), own.pose.position.truncate());
        if !own.on_ground {
            // A bounce is part of the landing, and a touch-and-go is not one.
            return last.filter(|_| rolling.is_none() || world.wheel_height(own) < 15.0);
        }
        let field = world.terrain.airfields().iter().min_by_key(|it| it.distance_from(place) as u32)?;
        let first = Self { off_centre: field.to_plan(place).y.abs(), on_the_runway: true, ..Self::default() };
        let Some(landing) = rolling.or(own.in_flight.then_some(first)) else { return last };
        Some(Self {
            sink: own.hardest_sink,
            on_the_runway: landing.on_the_runway && field.runway_holds(place),
            stopped_at: (!own.in_flight).then_some(world.tick),
            ..landing
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hard_touch_a_wide_one_and_the_grass_each_cost_stars() {
        let stars =
            |sink, off_centre, on_the_runway| Landing { sink, off_centre, on_the_runway, stopped_at: None }.stars();
        assert_eq!([stars(1.0, 3.0, true), stars(2.0, 3.0, true), stars(1.0, 15.0, true)], [3, 2, 2]);
        assert_eq!([stars(4.0, 0.0, true), stars(0.5, 0.0, false)], [1, 1]);
    }
}
