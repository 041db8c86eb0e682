//! What a recording stores of a view, apart from its tables: events, the board and the players.

use super::mission::{Area, Text};
use super::player::{Autopilot, Landing, Record, Task, Terms, Wing};
use super::theatre::Dispatch;
use super::units::{Bounty, Camp, Quarry};
use super::war::{Absence, Contract, Taunt};

use super::{Line, Place, Speed};
use crate::{sim, view};

stored_enum! { Contest for view::Contest { Campaign, KillEmAll, Mission, Duel, War } }

stored_enum! {
    Event for sim::Event {
        Fired { by: u32 },
        Hit { by: u32, victim: u32, at: Place },
        Ricochet { at: Place, water: bool },
        BombDropped { by: u32 },
        BombBurst { by: u32, at: Place, water: bool, on_target: bool },
        TargetDestroyed { by: u32, target: u32 },
        Lost { aircraft: u32, cause: LossCause, by: Option<u32> },
        Wrecked { aircraft: u32, at: Place, velocity: Speed },
        TookOff { aircraft: u32 },
        Landed { aircraft: u32 },
        Replaced { aircraft: u32 },
        Arrived { aircraft: u32 },
        TargetHit { by: u32, target: u32, at: Place },
        GroundFired { by: u32, at: Place, cannon: bool },
        GroundHit { by: u32, victim: u32, at: Place },
        ShellBurst { at: Place },
        TargetShelled { by: u32, target: u32 },
        ZeppelinDown { target: u32, at: Place },
        Paid { aircraft: u32, dollars: i32, reason: Payment },
        BountyOffered { bounty: Bounty },
        BountyClosed { bounty: Bounty, paid_to: Option<u32> },
        Traded { aircraft: u32 },
        FlakBurst { at: Place },
    }
}

stored_enum! { LossCause for sim::LossCause { ShotDown, GroundFire, Collision, Crashed, OutOfFuel } }

stored_enum! {
    Payment for sim::Payment { Hit, Kill, FriendlyFire, Bounty, Landing, Cows, Fuel, Repairs, Bullets, Bombs, Trade, Contract, Wages, Ransom }
}

stored_struct! {
    Board for view::Board {
        holders: Vec<Camp>, bounties: Vec<Bounty>, mission: Option<Mission>, names: Vec<(u32, Line)>,
        truces: u16, closures: u16, war: Option<War>,
    }
}

stored_struct! {
    Mission for view::MissionView {
        school: bool, objectives_done: usize, objective: Option<Text>, aims: Vec<Option<Aim>>, took_s: Option<u32>,
    }
    if |it| it.objectives_done < u32::MAX as usize
}

stored_enum! { Aim for view::AimView { Reach(area: Area), Destroy(force: Force), Protect(force: Force), Land } }

stored_struct! { Force for view::ForceView { standing: Vec<Quarry>, strength: usize } }

stored_struct! {
    Player for view::PlayerView {
        pilot: u32, aircraft: u32, camp: Camp, terms: Terms, is_flying: bool, is_out: bool, money: i32, profit: i32,
        record: Record, landing: Option<Landing>, lives_left: Option<usize>, bombs_selected: bool, target: Option<u32>,
        flags: Vec<[f32; 2]>, task: Option<Task>, home: Option<u8>, autopilot: Option<Autopilot>,
        autopilots_quarry: Option<Quarry>, has_arrived: bool, is_standing_by: bool, wing: Wing,
        mercenary: Option<Mercenary>,
    }
}

stored_struct! {
    War for view::WarView { attacks: Vec<Attack>, supplies: Vec<u32>, news: Vec<(u64, Dispatch)> }
    with |scope| {}
    if |_it| scope.sites > 0
}
stored_struct! { Attack for view::Attack { camp: Camp, from: u8, site: u8 } }
stored_struct! {
    Mercenary for view::MercenaryView {
        contract: Option<Contract>, net_worth: i32, best_worth: i32, absence: Option<Absence>, taunt: Option<Taunt>,
    }
}
