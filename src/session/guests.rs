//! People who take a bot's place in a running battle, give it back, and may come again.

use super::{Player, Session};
use crate::assets::AircraftType;
use crate::battle::campaign::POCKET_MONEY;
use crate::battle::war::career::Career;
use crate::battle::{Member, Role, Terms};
use crate::sim::{AircraftId, Camp, History, PilotId, STARTING_MONEY, Situation, TICKS_PER_S};
use crate::view::Talk;

/// Time cannot be skipped on a server, so nobody is kept on the ground for longer.
const LONGEST_ABSENCE_TICKS: u64 = 20 * TICKS_PER_S as u64;

/// Someone who is on a server, or has been.
#[derive(Clone, Debug)]
pub struct Guest {
    /// They are known again by their public key and the name that they asked for.
    pub key: [u8; 32],
    pub asked: String,
    pub name: String,
    /// They have one once they have flown in this battle.
    pub pilot: Option<PilotId>,
    /// They have one while they are out of a seat that they had.
    pub past: Option<Past>,
}

#[derive(Clone, Debug)]
pub struct Past {
    pub camp: Camp,
    pub money: i32,
    /// Their last aircraft cost this much.
    pub worth: u32,
    /// Whether they have had their one life in this mission.
    pub is_spent: bool,
    /// These two are a war's.
    pub career: Option<Career>,
    pub crew: Vec<AircraftId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    pub camp: Option<Camp>,
    pub kind: Option<AircraftType>,
}

impl Guest {
    /// Only a career goes on into the next battle.
    pub fn move_on(&mut self) {
        self.pilot = None;
        self.past.take_if(|it| it.career.is_none());
        if let Some(Past { career: Some(career), crew, .. }) = &mut self.past {
            career.war += 1;
            crew.clear();
        }
    }
}

impl Session {
    /// Makes it a server's: rounds can be rewound, and a war keeps nobody waiting long.
    pub fn open_to_guests(&mut self) {
        self.battle.world.history = Some(History::default());
    }

    pub(super) fn shorten_absences(&mut self) {
        if self.battle.world.history.is_some() {
            self.battle.with_war(|war, forces| war.shorten_absences(forces.world.tick + LONGEST_ABSENCE_TICKS));
        }
    }

    /// Lists the camps that a guest may ask for, from the one with the fewest people. A mercenary changes sides only
    /// for an offer.
    pub fn recruiting(&self, guest: &Guest) -> Vec<Camp> {
        let mut camps = Camp::ALL.to_vec();
        let is_spent = guest.past.as_ref().is_some_and(|it| it.is_spent)
            || self.player_of(guest).is_some_and(|it| self.is_spent(it));
        camps.retain(|&it| self.battle.is_recruiting(it) && !is_spent);
        camps.sort_by_key(|&camp| self.players.iter().filter(|it| it.camp == camp).count());
        match guest.past.as_ref().filter(|it| camps.contains(&it.camp) && guest.pilot.is_some()) {
            Some(past) if past.career.is_some() => camps = vec![past.camp],
            Some(past) => camps.sort_by_key(|&it| it != past.camp),
            None => {}
        }
        camps
    }

    /// A mission gives each player one life.
    fn is_spent(&self, player: &Player) -> bool {
        self.battle.script().is_some() && !player.is_flying()
    }

    /// Seats a guest who has no seat, as near to their wish as can be. Returns whether there was room.
    pub fn enlist(&mut self, guest: &mut Guest, wish: Wish, keeps_seat: bool) -> bool {
        let camps = self.recruiting(guest);
        let Some(camp) = wish.camp.filter(|it| camps.contains(it)).or(camps.first().copied()) else { return false };
        // In the campaign an aircraft can be sold, so coming back must not bring a dearer one.
        let most = guest.past.as_ref().filter(|_| self.battle.setup().is_campaign()).map(|it| it.worth);
        let is_allowed =
            |&kind: &AircraftType| Some(self.setting.content.airframe(kind).spec.price) <= most.or(Some(u32::MAX));
        let usual = self.battle.setup().is_campaign().then(AircraftType::default);
        let Some(seat) = self.battle.make_room(camp, wish.kind.filter(is_allowed).or(usual)) else { return false };
        let pilot = *guest.pilot.get_or_insert_with(|| self.vacancies.pop().unwrap_or_else(|| self.battle.enrol()));
        self.seat(pilot, seat, &guest.name, Terms::default());
        if let Some(player) = self.players.last_mut() {
            (player.favourite, player.keeps_seat) = (wish.kind, keeps_seat);
            player.levers.throttle = f32::from(!self.battle.world.aircraft(seat).on_ground);
        }
        if let Some(past) = guest.past.take() {
            self.battle.world.accounts[pilot.index()] = past.money;
            if let Some(career) = past.career {
                self.carry_over(pilot, career, past.money);
                self.battle.with_war(|war, forces| war.recall_crew(seat, &past.crew, forces));
            }
        }
        true
    }

    /// Returns the player that a guest is, while they have a seat.
    pub fn player_of(&self, guest: &Guest) -> Option<&Player> {
        self.player(guest.pilot?)
    }

    /// Gives a guest's aircraft to a bot, and has them remember what they will get back.
    pub fn leave(&mut self, guest: &mut Guest) {
        let Some(place) = self.players.iter().position(|it| Some(it.pilot) == guest.pilot) else { return };
        let player = self.players.remove(place);
        let (is_spent, battle) = (self.is_spent(&player), &mut self.battle);
        let mut mercenary = None;
        battle.with_war(|war, forces| mercenary = war.resign(player.pilot, forces));
        let has_lost_its_purse = battle.setup().is_campaign() && !player.is_flying();
        guest.past = Some(Past {
            camp: player.camp,
            money: if has_lost_its_purse { POCKET_MONEY } else { battle.world.accounts[player.pilot.index()] },
            worth: player.worth,
            is_spent,
            crew: mercenary.as_ref().map(|it| it.crew.clone()).unwrap_or_default(),
            career: mercenary.map(|it| it.career),
        });
        if battle.world.aircraft(player.aircraft).pilot == player.pilot {
            battle.world.aircraft[player.aircraft.index()].pilot = battle.spare_pilot();
            battle.release(player.aircraft);
        }
    }

    /// Lets a newcomer have the place in the roster of a guest who will not be known again.
    pub fn forget(&mut self, guest: Guest) {
        if let Some(pilot) = guest.pilot {
            self.battle.roster[pilot] = Member { role: Role::Player, ..Member::bot() };
            self.battle.world.accounts[pilot.index()] = STARTING_MONEY;
            self.vacancies.push(pilot);
        }
    }

    /// Has it told to viewers and recordings with the next tick.
    pub fn announce(&mut self, talk: Talk) {
        self.talk.push(talk);
    }

    pub fn talk(&self) -> &[Talk] {
        &self.talk
    }
}
