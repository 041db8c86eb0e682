//! When to turn for home, so as to land with fuel in the tank.

use super::Observation;

/// No pilot stays out with less than this share of its tank.
pub const RESERVE: f32 = 0.3;
/// Nor does one turn back with more, or it would never get anywhere.
const MOST_RESERVE: f32 = 0.7;
/// The wait and the circuit take as much as this long at full throttle.
const GETTING_DOWN_S: f32 = 170.0;
/// The share of full throttle that cruising takes.
const CRUISE_FLOW: f32 = 0.8;

pub fn seconds_from_home(seen: &Observation) -> f32 {
    let (own, place) = (seen.own(), seen.own().pose.position.truncate());
    let distance = seen.nearest_home().map_or(0.0, |it| it.centre.truncate().distance(place));
    distance / own.frame.spec.handling.cruise_mps
}

pub fn is_low(seen: &Observation) -> bool {
    let own = seen.own();
    // A holed tank must last the five minutes that getting down may take.
    let share = own.fuel_share() - 200.0 * own.damage.leak;
    let needed =
        || (GETTING_DOWN_S + CRUISE_FLOW * seconds_from_home(seen)) / (60.0 * own.frame.spec.engine.endurance_min);
    share < RESERVE || (share < MOST_RESERVE && share < needed())
}
