//! The bots who fly on a player's wing, and the orders that the player gives them.

use super::Player;
use crate::battle::{Battle, Role};
use crate::pilot::{Flight, WingOrder};
use crate::sim::{AircraftId, Quarry, Situation};
use crate::view::Wing;

const MOST_WINGMEN: usize = 3;
/// An order is taken up by free pilots within this distance, if the flight has room for them.
const RECRUITED_M: f32 = 4000.0;

/// A player who takes a bot's place leads that bot's flight.
pub(super) fn inherited(battle: &mut Battle, seat: AircraftId) -> Wing {
    let mates = battle.controllers.bot(seat).map(|it| it.flight.members.clone()).unwrap_or_default();
    let mut members: Vec<_> =
        mates.into_iter().filter(|&it| it != seat && battle.world.aircraft(it).is_alive()).collect();
    members.retain(|&it| battle.controllers.bot(it).is_some_and(|bot| bot.flight.members.contains(&seat)));
    members.truncate(MOST_WINGMEN);
    battle.controllers.form_flight(&[&[seat], &members[..]].concat(), WingOrder::Engage);
    Wing { members, ..Wing::default() }
}

impl Player {
    /// Strikes off those who have been lost, or have left the flight.
    pub(super) fn review_wing(&mut self, battle: &Battle) {
        let follows = |id: &AircraftId| {
            battle.controllers.sources[id.index()]
                .bot()
                .is_some_and(|it| it.flight.members.first() == Some(&self.aircraft))
        };
        self.wing.members.retain(|id| battle.world.aircraft(*id).is_alive() && follows(id));
    }

    pub fn give_order(&mut self, battle: &mut Battle, order: WingOrder) {
        let world = &battle.world;
        let is_hostile = |quarry: Quarry| world.has(quarry) && world.are_enemies(world.camp_of(quarry), self.camp);
        if matches!(order, WingOrder::Attack(quarry) if !is_hostile(quarry)) {
            return;
        }
        self.review_wing(battle);
        let place = world.aircraft(self.aircraft).pose.position;
        let is_led_by_a_player =
            |flight: &Flight| flight.members.first().is_some_and(|&it| battle.pilot_of(it).role == Role::Player);
        let is_free = |id: AircraftId| {
            battle.controllers.sources[id.index()]
                .bot()
                .is_some_and(|it| it.is_free_for(self.aircraft) && !is_led_by_a_player(&it.flight))
        };
        let friends =
            world.living().filter(|it| it.camp == self.camp && !it.on_ground && it.rounds > 0 && is_free(it.id));
        let mut recruits: Vec<_> = friends
            .map(|it| (it.pose.position.distance(place) as u32, it.id))
            .filter(|it| it.0 < RECRUITED_M as u32)
            .collect();
        recruits.sort_unstable();
        let room = if order == WingOrder::GoHome { 0 } else { MOST_WINGMEN.saturating_sub(self.wing.members.len()) };
        self.wing.members.extend(recruits.into_iter().take(room).map(|it| it.1));

        let flight = Flight { members: [&[self.aircraft], &self.wing.members[..]].concat(), order };
        (self.wing.order, self.wing.answered) = (Some((order, battle.world.tick)), self.wing.members.len());
        for &id in &self.wing.members {
            if let Some(bot) = battle.controllers.bot(id) {
                bot.obey(flight.clone());
            }
        }
    }
}
