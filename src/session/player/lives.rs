//! What becomes of a player whose aircraft is lost: after a delay they take over a team-mate's, while there is one.

use std::cmp::Reverse;

use super::Player;
use crate::battle::campaign::{POCKET_MONEY, is_about_to_crash};
use crate::battle::{Battle, Role};
use crate::sim::{Aircraft, AircraftId, Situation, TICK_S};

impl Player {
    /// The player watches the wreck for this long, and is credited with what its last shots do.
    pub const TAKE_OVER_DELAY_S: f32 = 3.5;

    /// Whether the player has been lost for good.
    pub fn is_out(&self, battle: &Battle) -> bool {
        if let Some(mercenary) = self.mercenary(battle) {
            return mercenary.is_out && self.has_left_the_wreck();
        }
        let one_life = self.terms.mortal || battle.script().is_some() || self.keeps_seat && !battle.setup().respawn;
        self.has_left_the_wreck() && (one_life || !(battle.setup().respawn || self.spares(battle).next().is_some()))
    }

    pub fn has_left_the_wreck(&self) -> bool {
        self.lost_s >= Self::TAKE_OVER_DELAY_S
    }

    /// How many more aircraft the player could take over, or nothing if there is no end to them.
    pub fn lives_left(&self, battle: &Battle) -> Option<usize> {
        if self.terms.mortal {
            Some(0)
        } else {
            (!battle.setup().respawn && !battle.setup().is_war()).then(|| self.spares(battle).count())
        }
    }

    /// Passes one tick without an aircraft, unless there is one to take over.
    pub(super) fn wait_for_an_aircraft(&mut self, battle: &mut Battle) {
        if !self.has_left_the_wreck() {
            self.lost_s += TICK_S;
        }
        if !self.has_left_the_wreck() {
            return;
        }
        if battle.setup().is_war() && !self.is_out(battle) {
            return self.come_back(battle);
        }
        if self.keeps_seat && !self.is_out(battle) {
            if battle.world.aircraft(self.aircraft).is_alive() {
                self.take_over(battle, self.aircraft);
            }
            return;
        }
        let next = self.successor(battle).filter(|_| !self.is_out(battle)).map(|it| (it.id, it.pilot));
        // A replacement for the wreck must not fly on the player's record. It goes to the bot that gives way, if one does.
        if battle.world.aircraft(self.aircraft).pilot == self.pilot {
            battle.world.aircraft[self.aircraft.index()].pilot = next.map_or_else(|| battle.spare_pilot(), |it| it.1);
        }
        if let Some((id, _)) = next {
            self.take_over(battle, id);
        }
    }

    fn take_over(&mut self, battle: &mut Battle, id: AircraftId) {
        if battle.world.rules.money {
            battle.world.accounts[self.pilot.index()] = POCKET_MONEY;
            battle.roster[self.pilot].traded = 0;
        }
        let next = battle.world.aircraft(id);
        let throttle = f32::from(!next.on_ground || next.controls.throttle > 0.9);
        *self = Self {
            landing: self.landing,
            began_rich: self.began_rich,
            favourite: self.favourite,
            keeps_seat: self.keeps_seat,
            flags: std::mem::take(&mut self.flags),
            ..Self::seated(battle, self.pilot, id, self.terms)
        };
        self.levers.throttle = throttle;
    }

    /// Those whose aircraft the player could take over. In the campaign, none may be dearer than the last.
    pub fn spares<'a>(&self, battle: &'a Battle) -> impl Iterator<Item = &'a Aircraft> + use<'a> {
        let (camp, most) = (self.camp, if battle.setup().is_campaign() { self.worth } else { u32::MAX });

        // With respawning, the player's own replacement will always do.
        let seat = self.aircraft;
        let fits = move |it: &&Aircraft| it.camp == camp && (it.frame.spec.price <= most || it.id == seat);
        battle.world.living().filter(fits).filter(move |it| battle.pilot_of(it.id).role == Role::Bot)
    }

    /// The team-mate in the best state to fight on.
    fn successor<'a>(&self, battle: &'a Battle) -> Option<&'a Aircraft> {
        let unfitness = |it: &Aircraft| {
            let height = battle.world.terrain.clearance(it.pose.position);
            it.damage.worst()
                + 0.6 * f32::from(self.favourite.is_some_and(|kind| kind != it.kind))
                + f32::from(it.rounds == 0)
                + 2.0 * f32::from(it.fuel_share() < 0.1)
                + f32::from(height + 5.0 * it.velocity.z.min(0.0) < 200.0)
        };
        // In the campaign a cheap aircraft would rule out the dearer ones, and so cost more lives than one.
        let rank = |it: &Aircraft| {
            let is_doomed = it.fuel_share() < 0.1 || is_about_to_crash(&battle.world.terrain, it, 5.0);
            battle.setup().is_campaign().then_some((is_doomed, Reverse(it.frame.spec.price)))
        };
        self.spares(battle).min_by(|a, b| rank(a).cmp(&rank(b)).then(unfitness(a).total_cmp(&unfitness(b))))
    }
}
