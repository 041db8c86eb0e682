//! Everything that a player can do, as data.

use glam::Vec2;

use super::player::Player;
use crate::battle::Battle;
use crate::battle::war::Choice;
use crate::pilot::{Autopilot, Errand, Orders, PlayerInput, WingOrder};
use crate::sim::{AircraftId, Quarry, Situation};

const MAX_FLAGS: usize = 12;
const CHEAT_HEIGHT_M: f32 = 300.0;
const CHEAT_CEILING_M: f32 = 6000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Works the controls during the next tick. Without it they are let go, and the levers stay where they are.
    Fly(PlayerInput),
    ToggleGear,
    ToggleFlaps,
    ToggleBrakes,
    /// Gives the trigger to the bombs, or back to the guns.
    SwitchWeapon,
    NextTarget,
    SetAutopilot(Option<Autopilot>),
    /// Takes away any flags within `reach_m` of the place, or else puts one there.
    ToggleFlag {
        place: Vec2,
        reach_m: f32,
    },
    /// Swaps the aircraft for the one on this lot, if the player stands on its airfield and can pay.
    Buy(usize),
    SelfDestruct,
    /// Goes to the player's wingmen. If there are fewer than three, free bots nearby join them.
    Order(WingOrder),
    /// In a war, takes a contract, buys something or bails out.
    Choose(Choice),
    /// These two need [`Terms::gruge`](crate::battle::Terms::gruge).
    CheatClimb,
    CheatProvoke(AircraftId),
}

/// NaN is not.
fn is_near_the_map(place: Vec2) -> bool {
    place.length() < 10.0 * crate::terrain::HALF_MAP_M
}

impl Action {
    pub(super) fn apply(self, player: &mut Player, battle: &mut Battle) {
        match self {
            Self::Fly(input) => player.input = input.within_limits(),
            Self::ToggleFlag { place, .. } | Self::SetAutopilot(Some(Autopilot::GoTo(place)))
                if !is_near_the_map(place) => {}
            Self::ToggleGear => player.levers.gear ^= true,
            Self::ToggleFlaps => player.levers.flaps ^= true,
            Self::ToggleBrakes => player.levers.brakes ^= true,
            Self::SwitchWeapon => player.bombs_selected ^= battle.world.aircraft(player.aircraft).bombs > 0,
            Self::NextTarget => player.next_target(battle),
            Self::SetAutopilot(Some(Autopilot::Land(Some(field))))
                if field.index() >= battle.world.terrain.airfields().len() => {}
            Self::SetAutopilot(mode) => player.set_autopilot(battle, mode),
            Self::ToggleFlag { place, reach_m } => {
                let (count, flags) = (player.flags.len(), &mut player.flags);
                flags.retain(|it| it.distance(place) > reach_m);
                if flags.len() == count {
                    flags.push(place);
                }
                flags.drain(..flags.len().saturating_sub(MAX_FLAGS));
            }
            Self::Buy(lot) => {
                if let Ok(lot) = u8::try_from(lot) {
                    (player.levers.trade, player.levers.lot) = (true, Some(lot));
                }
            }
            Self::Choose(choice) => player.choose(battle, choice),
            Self::Order(order) => player.give_order(battle, order),
            Self::SelfDestruct => player.levers.scuttle = true,
            Self::CheatClimb if player.terms.gruge => {
                let own = &mut battle.world.aircraft[player.aircraft.index()];
                own.pose.position.z = (own.pose.position.z + CHEAT_HEIGHT_M).min(CHEAT_CEILING_M);
                if own.on_ground {
                    (own.velocity, own.standing_ticks) = (own.pose.forward() * own.frame.spec.handling.cruise_mps, 0);
                    (player.levers.brakes, player.levers.throttle) = (false, 1.0);
                }
            }
            Self::CheatProvoke(id) if player.terms.gruge && battle.world.has(Quarry::Aircraft(id)) => {
                battle.controllers.assign(id, Orders::Hunt, Errand::Destroy(vec![Quarry::Aircraft(player.aircraft)]));
            }
            Self::CheatClimb | Self::CheatProvoke(_) => {}
        }
    }
}
