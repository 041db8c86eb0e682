//! The built-in pilot in the player's seat.

use super::Player;
use crate::battle::Battle;
use crate::battle::campaign::{Task, quarry_for_autopilot};
use crate::pilot::{Autopilot, Bot, Errand, Orders, Skill};
use crate::sim::{Aircraft, Quarry, Situation};

impl Player {
    pub fn autopilot(&self) -> Option<Autopilot> {
        self.autopilot.as_ref().map(|it| it.0)
    }

    /// What a built-in pilot in their seat is to do now.
    pub fn duty(&self, battle: &Battle) -> (Orders, Errand) {
        self.mercenary(battle).map_or_else(|| battle.duty(), |it| it.duty(&battle.world))
    }

    pub fn set_autopilot(&mut self, battle: &Battle, mode: Option<Autopilot>) {
        let own = battle.world.aircraft(self.aircraft);
        self.autopilot = mode.map(|mode| {
            let mut bot = Bot::new(Skill::Veteran, Orders::Hold, 0, self.aircraft.0);
            bot.keep_to(match mode {
                Autopilot::Hold => (Orders::Hold, Errand::None),
                Autopilot::Sortie => self.duty(battle),
                Autopilot::Land(_) => (Orders::Land, Errand::None),
                Autopilot::GoTo(place) => {
                    let height = own.pose.position.z.max(battle.world.terrain.ceiling(place) + 250.0);
                    (Orders::Hold, Errand::Route { points: vec![place.extend(height)], repeats: false })
                }
            });
            match mode {
                Autopilot::Land(Some(field)) if !own.on_ground => bot = bot.bound_for(field),
                Autopilot::Sortie => keep_to_the_sortie(&mut bot, battle, own, self.task.and_then(Task::quarry)),
                _ => {}
            }
            (mode, bot)
        });
    }

    pub fn autopilots_quarry(&self) -> Option<Quarry> {
        self.autopilot.as_ref().and_then(|(_, bot)| quarry_of(bot))
    }

    /// Whether the autopilot has got to where it was sent, and is circling there.
    pub fn has_arrived(&self) -> bool {
        matches!(&self.autopilot, Some((Autopilot::GoTo(_), bot)) if matches!(bot.errand(), Errand::Wait(_)))
    }

    /// Whether the autopilot has parked, and the crew is done.
    pub fn is_standing_by(&self, battle: &Battle) -> bool {
        let own = battle.world.aircraft(self.aircraft);
        matches!(self.autopilot(), Some(Autopilot::Land(_))) && own.standing_ticks > 0 && own.serviced
    }
}

pub(super) fn quarry_of(bot: &Bot) -> Option<Quarry> {
    bot.errand().quarries().first().copied()
}

/// In the campaign, the autopilot goes for what the display marks.
pub(super) fn keep_to_the_sortie(bot: &mut Bot, battle: &Battle, own: &Aircraft, present: Option<Quarry>) {
    if let Some(mercenary) = battle.war().and_then(|it| it.mercenary(own.id)) {
        // It is the player who decides whether a fight is worth leaving the contract for.
        bot.shuns_fights = true;
        bot.carry_out(mercenary.duty(&battle.world), own);
    } else if battle.setup().is_campaign() {
        bot.go_for(quarry_for_autopilot(&battle.world, own, present));
    } else {
        bot.keep_to(battle.duty());
    }
}
