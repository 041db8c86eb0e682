//! The pilots of a battle. Each has a name and a record that outlive any one aircraft, and an account in the world.
//!
//! Whatever an aircraft does is credited to the pilot who has it at that tick. A pilot keeps a lost aircraft's id for
//! a while, so bullets and bombs that are still on their way count too.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use crate::sim::{Event, LossCause, Payment, PilotId, Quarry, STARTING_MONEY, Situation, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Role {
    Bot,
    Player,
    Robot,
}

/// What a pilot has done, over all their aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Record {
    pub kills: u32,
    pub targets: u32,
    pub bounties: u32,
    pub losses: u32,
    pub shots: u32,
    pub hits: u32,
    pub earned: i64,
    pub spent: i64,
    /// This is the highest that the pilot's profit has been.
    pub score: i32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Member {
    /// A name is only a label, so renaming a robot's file leaves the state hash as it was. An ordinary bot has
    /// none, and goes by [`pilot_name`](super::pilot_name).
    #[serde(skip)]
    pub name: String,
    pub role: Role,
    pub record: Record,
    /// Trading has brought in this much, less what it has cost, since the pilot last took over an aircraft.
    pub traded: i32,
}

/// The members are in the order of their ids.
#[derive(Debug, Default, Serialize)]
pub struct Roster(pub Vec<Member>);

impl Member {
    pub fn bot() -> Self {
        Self { name: String::new(), role: Role::Bot, record: Record::default(), traded: 0 }
    }

    fn note_payment(&mut self, dollars: i32, reason: Payment) {
        self.record.spent += (-i64::from(dollars)).max(0);
        self.record.bounties += u32::from(reason == Payment::Bounty);
        if reason == Payment::Trade {
            self.traded = self.traded.saturating_add(dollars);
        } else {
            self.record.earned += i64::from(dollars).max(0);
        }
    }

    /// What has been made by flying. Cash from selling an aircraft is no part of it.
    pub fn profit(&self, money: i32) -> i32 {
        money.saturating_sub(STARTING_MONEY).saturating_sub(self.traded.max(0))
    }
}

impl Index<PilotId> for Roster {
    type Output = Member;

    fn index(&self, id: PilotId) -> &Member {
        &self.0[id.index()]
    }
}

impl IndexMut<PilotId> for Roster {
    fn index_mut(&mut self, id: PilotId) -> &mut Member {
        &mut self.0[id.index()]
    }
}

impl Roster {
    /// Lists as bots those whom the world has enrolled since the last call.
    pub(super) fn admit_newcomers(&mut self, world: &World) {
        self.0.extend((self.0.len()..world.accounts.len()).map(|_| Member::bot()));
    }

    /// Credits the events of the last tick.
    pub(super) fn keep_records(&mut self, world: &World) {
        let is_hostile = |by, quarry| u32::from(world.are_enemies(world.camp_of(quarry), world.aircraft(by).camp));
        for &event in &world.events {
            let pilot = |id| world.aircraft(id).pilot;
            match event {
                Event::Fired { by } => self[pilot(by)].record.shots += 1,
                Event::Hit { by, victim, .. } => {
                    self[pilot(by)].record.hits += is_hostile(by, Quarry::Aircraft(victim))
                }
                Event::TargetHit { by, target, .. } => {
                    self[pilot(by)].record.hits += is_hostile(by, Quarry::Target(target))
                }
                Event::TargetDestroyed { by, target } => {
                    self[pilot(by)].record.targets += is_hostile(by, Quarry::Target(target))
                }
                Event::Lost { aircraft, cause, by } => {
                    self[pilot(aircraft)].record.losses += 1;
                    if let Some(by) = by.filter(|_| cause == LossCause::ShotDown) {
                        self[pilot(by)].record.kills += is_hostile(by, Quarry::Aircraft(aircraft));
                    }
                }
                Event::Paid { aircraft, dollars, reason } => self[pilot(aircraft)].note_payment(dollars, reason),
                _ => {}
            }
        }
        // A reward and a fine in one tick count as their sum.
        for &event in &world.events {
            if let Event::Paid { aircraft, .. } = event {
                let aircraft = world.aircraft(aircraft);
                let member = &mut self[aircraft.pilot];
                member.record.score = member.record.score.max(member.profit(world.money_of(aircraft)));
            }
        }
    }
}
