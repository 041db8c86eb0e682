//! A mercenary's round: choosing on the ground, flying the sortie, and the reckoning after it.

use glam::Vec2;
use serde::Serialize;

use super::aces::Taunt;
use super::career::{Career, Entry, Medal};
use super::squadrons::{free_stand, stand_near};
use super::{Contract, Fate, Forces, Job, SECOND, War};
use crate::assets::{AircraftType, Upgrade};
use crate::assets::{Load, TargetKind};
use crate::battle::Setup;
use crate::sim::{Aircraft, AircraftId, Camp, Event, Holders, LossCause, Payment, PilotId, Situation, World};
use crate::terrain::Airfield;

/// The offers on the board are made afresh after this long.
const OFFERS_TICKS: u64 = 30 * SECOND;
/// A report marks no more than this many wrecks.
const MOST_WRECKS: usize = 60;

#[derive(Clone, Debug, Serialize)]
pub struct Mercenary {
    pub pilot: PilotId,
    /// Each aircraft that they have in this war takes this id.
    pub aircraft: AircraftId,
    pub camp: Camp,
    pub is_hero: bool,
    pub career: Career,
    /// There are some while they wait on the ground, ready to go. They were made at this tick.
    pub offers: Vec<Contract>,
    pub offered_at: u64,
    /// Another camp would like them.
    pub rival_offer: Option<Offer>,
    /// Whether they are about to leave their aircraft.
    pub wants_out: bool,
    pub sortie: Option<Sortie>,
    /// This is of the last sortie, until it has been read.
    pub report: Option<Report>,
    /// There is one from the loss of their aircraft until they are back.
    pub absence: Option<Absence>,
    /// These aircraft are their wingmen's, in the same order. A wingman who has not flown in this war has none.
    pub crew: Vec<AircraftId>,
    pub taunt: Option<Taunt>,
    pub hunted_at: u64,
    /// With one life, going down with the aircraft ends the career.
    pub is_mortal: bool,
    /// Whether the war is over for them.
    pub is_out: bool,
}

/// What a mercenary can decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Choice {
    /// Takes the offer with this number, or flies with no contract.
    Fly {
        offer: Option<usize>,
        wingmen: usize,
    },
    Load(Load),
    Buy(Purchase),
    ChangeSides,
    /// Bails out, or walks away from an aircraft that stands in a field.
    Leave,
    ReadReport,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Purchase {
    /// The old one is taken back at what it cost.
    Aircraft(AircraftType),
    Upgrade(Upgrade),
    /// One level is taken off, and its price is given back.
    Downgrade(Upgrade),
    Spare,
    Wingman,
}

/// Another camp's bid for a mercenary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub camp: Camp,
    pub dollars: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Absence {
    pub lost_at: u64,
    /// Whether they got out.
    pub has_left: bool,
    /// It is known once they are down. So are the bill, and when they will be back.
    pub fate: Option<Fate>,
    pub dollars: i32,
    pub until: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sortie {
    pub contract: Option<Contract>,
    /// The first this many of the crew are on it.
    pub wingmen: usize,
    pub has_flown: bool,
    /// These two are as they were when it began.
    pub worth: i32,
    pub holders: Holders,
    pub kills: u32,
    /// Hits, kills and bounties have paid this much.
    pub rewards: i32,
    /// The flight has destroyed these. An aircraft has no kind.
    pub wrecks: Vec<(Option<TargetKind>, Vec2)>,
    /// These wingmen have been killed on it.
    pub fallen: Vec<String>,
}

/// The logbook's last entry has the rest.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub sortie: Sortie,
    pub medals: Vec<Medal>,
    pub is_promoted: bool,
    /// This is what it cost to get back.
    pub ransom: i32,
}

impl Mercenary {
    pub(super) fn new(aircraft: &Aircraft, career: Career, is_hero: bool) -> Self {
        Self {
            pilot: aircraft.pilot,
            aircraft: aircraft.id,
            camp: aircraft.camp,
            is_hero,
            career,
            offers: Vec::new(),
            offered_at: 0,
            rival_offer: None,
            wants_out: false,
            sortie: None,
            report: None,
            absence: None,
            crew: Vec::new(),
            taunt: None,
            hunted_at: 0,
            is_mortal: false,
            is_out: false,
        }
    }

    /// Returns the contract that is in hand, or that has been settled on this sortie.
    pub fn contract(&self) -> Option<&Contract> {
        self.sortie.as_ref()?.contract.as_ref()
    }

    pub fn job(&self) -> Option<&Job> {
        self.contract().filter(|it| it.settled.is_none()).map(|it| &it.job)
    }

    pub fn money(&self, world: &World) -> i32 {
        world.accounts[self.pilot.index()]
    }

    pub fn net_worth(&self, world: &World) -> i32 {
        self.career.net_worth(self.money(world), &world.content)
    }

    /// Whether they stand at home with nothing to do but choose.
    pub fn is_at_the_board(&self, world: &World) -> bool {
        let own = world.aircraft(self.aircraft);
        let is_parked = own.is_alive() && !own.in_flight && own.serviced && world.home_under(own).is_some();
        is_parked && self.sortie.is_none() && !self.is_out && !self.offers.is_empty()
    }

    /// Whether there can be another war for them.
    pub fn goes_on(&self) -> bool {
        self.absence.is_none_or(|it| it.fate != Some(Fate::Killed))
    }

    /// Lists the wingmen who are on the present sortie.
    pub fn flight(&self) -> &[AircraftId] {
        &self.crew[..self.sortie.as_ref().map_or(0, |it| it.wingmen.min(self.crew.len()))]
    }

    fn begin_sortie(&mut self, contract: Option<Contract>, world: &World) {
        let (worth, holders) = (self.net_worth(world), world.holders.clone());
        self.sortie = Some(Sortie {
            contract,
            wingmen: 0,
            has_flown: false,
            worth,
            holders,
            kills: 0,
            rewards: 0,
            wrecks: Vec::new(),
            fallen: Vec::new(),
        });
        (self.offers, self.report, self.rival_offer) = (Vec::new(), None, None);
    }

    fn note_events(&mut self, world: &World) {
        let (own, camp, crew) = (self.aircraft, self.camp, &self.crew);
        let (Some(sortie), is_ours) = (&mut self.sortie, |id| id == own || crew.contains(&id)) else { return };
        for &event in &world.events {
            if let Event::Paid { aircraft, dollars, reason: Payment::Hit | Payment::Kill | Payment::Bounty } = event
                && aircraft == own
            {
                sortie.rewards = sortie.rewards.saturating_add(dollars);
            }
            let wreck = match event {
                Event::TargetDestroyed { by, target }
                    if is_ours(by) && world.are_enemies(world.target(target).camp, camp) =>
                {
                    (Some(world.target(target).kind), world.target(target).place())
                }
                Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) }
                    if is_ours(by) && world.are_enemies(world.aircraft(aircraft).camp, camp) =>
                {
                    sortie.kills += u32::from(by == own);
                    (None, world.aircraft(aircraft).pose.position.truncate())
                }
                _ => continue,
            };
            sortie.wrecks.extend((sortie.wrecks.len() < MOST_WRECKS).then_some(wreck));
        }
        if let Some(contract) = sortie.contract.as_mut().filter(|it| it.settled.is_none()) {
            contract.note_kills(is_ours, world);
        }
    }

    /// Pays for as much of the contract as has been done.
    fn settle_contract(&mut self, world: &mut World) {
        if let Some(contract) =
            self.sortie.as_mut().and_then(|it| it.contract.as_mut()).filter(|it| it.settled.is_none())
        {
            contract.settled = Some(contract.share());
            world.pay(self.aircraft, contract.pay(), Payment::Contract);
            world.with_theatre(|_, theatre| theatre.stores[self.camp.index()].sell_bonds(contract.done_share()));
        }
    }

    /// Writes the sortie into the logbook.
    pub(super) fn close_sortie(&mut self, world: &mut World) {
        self.settle_contract(world);
        let Some(sortie) = self.sortie.take() else { return };
        let (worth, rank, absence) = (self.net_worth(world), self.career.rank(), self.absence);
        let below = world.country.site_at(&world.terrain, world.aircraft(self.aircraft).pose.position.truncate());
        let site = sortie.contract.as_ref().map_or(below, |it| it.job.site);
        self.career.logbook.push(Entry {
            war: self.career.war,
            job: sortie.contract.as_ref().map(|it| it.job.kind),
            site,
            village: site
                .village()
                .and_then(|it| world.country.villages.get(it))
                .map(|it| it.name.clone())
                .unwrap_or_default(),
            is_called_off: sortie.contract.as_ref().is_some_and(Contract::is_called_off),
            done: sortie.contract.as_ref().and_then(|it| it.settled).unwrap_or(0),
            kills: sortie.kills,
            targets: sortie.wrecks.iter().filter(|it| it.0.is_some()).count() as u32,
            profit: worth.saturating_sub(sortie.worth),
            fate: absence.and_then(|it| it.fate),
        });
        for wingman in self.career.wingmen.iter_mut().take(sortie.wingmen) {
            wingman.sorties += u32::from(sortie.contract.as_ref().is_some_and(|it| it.arrived_at.is_some()));
        }
        self.career.best_worth = self.career.best_worth.max(worth);
        let medals = self.career.award_medals();
        self.report = Some(Report {
            sortie,
            medals,
            is_promoted: self.career.rank() > rank,
            ransom: absence.map_or(0, |it| it.dollars),
        });
    }
}

impl War {
    /// Makes a mercenary of a player who has just taken a seat. `past` is what they bring from the last war.
    pub fn sign_up(&mut self, id: AircraftId, is_mortal: bool, past: Option<(Career, i32)>, forces: &mut Forces) {
        let own = forces.world.aircraft(id);
        let (career, money) = past.unwrap_or_else(|| (Career::starting_in(own.kind), forces.world.money_of(own)));
        let mercenary = Mercenary { is_mortal, ..Mercenary::new(own, career, false) };
        forces.world.accounts[mercenary.pilot.index()] = money;
        let number = self.mercenaries.iter().position(|it| it.aircraft == id);
        self.seats[id.index()] = super::Seat { kind: mercenary.career.kind, ace: None, is_private: true, job: None };
        match number {
            Some(number) => self.mercenaries[number] = mercenary,
            None => self.mercenaries.push(mercenary),
        }
        let number = number.unwrap_or(self.mercenaries.len() - 1);
        let armour = forces.world.aircraft(id).armour;
        self.settle_in(number, forces.world, forces.setup);
        forces.world.aircraft[id.index()].armour = armour;
    }

    /// Puts a mercenary who is on the ground in their own aircraft, at the airfield nearest to the enemy.
    pub(super) fn settle_in(&mut self, number: usize, world: &mut World, setup: &Setup) {
        let (mercenary, money) = (&self.mercenaries[number], self.mercenaries[number].money(world));
        let (id, camp) = (mercenary.aircraft, mercenary.camp);
        world.aircraft[id.index()].armour = setup.difficulty.armour();
        if world.aircraft(id).on_ground {
            if let Some((ground, heading)) =
                world.front_of(camp).and_then(|it| stand_near(it.0.centre.truncate(), camp, world))
            {
                world.tow(id, ground, heading);
            }
            world.refit(id, mercenary.career.kind, mercenary.career.kit);
            world.accounts[mercenary.pilot.index()] = money;
        }
    }

    /// It is called between two ticks. Leaving an aircraft waits for the next, so that the loss is among its events.
    pub fn choose(&mut self, id: AircraftId, choice: Choice, forces: &mut Forces) {
        match self.mercenaries.iter().position(|it| it.aircraft == id) {
            Some(number) if choice == Choice::Leave => self.mercenaries[number].wants_out = true,
            Some(number) => {
                let told = forces.world.events.len();
                self.carry_out(number, choice, forces);
                forces.world.postpone_events_from(told);
            }
            None => {}
        }
    }

    pub(super) fn follow_mercenary(&mut self, number: usize, forces: &mut Forces) {
        if self.mercenaries[number].is_out {
            return;
        }
        if std::mem::take(&mut self.mercenaries[number].wants_out) {
            self.carry_out(number, Choice::Leave, forces);
        }
        if !forces.world.events.is_empty() {
            self.mercenaries[number].note_events(forces.world);
            self.follow_wingmen(number, forces.world);
        }
        self.follow_feuds(number, forces.world);
        self.follow_fate(number, forces);
        if forces.world.tick % SECOND == 2 {
            self.review_sortie(number, forces);
            self.lead_wingmen(number, forces);
            if self.mercenaries[number].is_hero {
                self.play_the_hero(number, forces);
            }
        }
        self.mind_the_end(number, forces.world);
    }

    pub(super) fn carry_out(&mut self, number: usize, choice: Choice, forces: &mut Forces) {
        let (mercenary, world) = (&mut self.mercenaries[number], &mut *forces.world);
        match choice {
            Choice::ReadReport => mercenary.report = None,
            Choice::Leave => mercenary.leave_aircraft(world),
            _ if !mercenary.is_at_the_board(world) => {}
            Choice::Fly { offer, wingmen } => {
                mercenary.begin_sortie(offer.and_then(|it| mercenary.offers.get(it)).cloned(), world);
                line_up(mercenary.aircraft, 0, mercenary.aircraft, world);
                self.call_wingmen(number, wingmen, forces);
                self.clear_the_way(number, forces);
            }
            Choice::Load(load) => {
                mercenary.career.kit.load = load;
                world.refit(mercenary.aircraft, mercenary.career.kind, mercenary.career.kit);
            }
            Choice::Buy(purchase) => mercenary.buy(purchase, world, forces.setup.seed),
            Choice::ChangeSides => self.change_sides(number, world),
        }
    }

    /// Colleagues who were on a contract's job are given another.
    fn clear_the_way(&mut self, number: usize, forces: &Forces) {
        let mercenary = &self.mercenaries[number];
        let Some(contract) = mercenary.job().filter(|it| !it.kind.is_a_watch()) else { return };
        for (_, seat) in forces.world.aircraft.iter().zip(&mut self.seats).filter(|it| it.0.camp == mercenary.camp) {
            if let Some((_, until)) = seat.job.as_mut().filter(|it| it.0.is_like(contract)) {
                *until = 0;
            }
        }
    }

    fn review_sortie(&mut self, number: usize, forces: &mut Forces) {
        let (mercenary, world) = (&mut self.mercenaries[number], &mut *forces.world);
        let own = world.aircraft(mercenary.aircraft);
        if !own.is_alive() {
            return;
        }
        let (is_flying, is_served) = (own.in_flight, !own.in_flight && own.serviced && own.standing_ticks > 0);
        let stand = world.home_under(own).filter(|_| is_served).map(|it| free_stand(it, world));
        if is_flying && mercenary.sortie.is_none() {
            mercenary.begin_sortie(None, world);
        }
        if let Some(sortie) = &mut mercenary.sortie {
            sortie.has_flown |= is_flying;
            let (has_landed, own) = (sortie.has_flown && stand.is_some(), world.aircraft(mercenary.aircraft));
            // A sortie that never began is given up with its contract, or with its airfield's runway.
            let is_grounded =
                !sortie.has_flown && stand.is_some() && world.home_under(own).is_some_and(|it| !world.is_open(it));
            let is_over = sortie.contract.as_mut().is_some_and(|it| it.review(own, world) && it.settled.is_none());
            if !sortie.has_flown && (is_over || is_grounded) {
                mercenary.sortie = None;
            } else if has_landed {
                mercenary.close_sortie(world);
            } else if is_over {
                mercenary.settle_contract(world);
            }
            if let Some(Some((ground, heading))) = stand.filter(|_| mercenary.sortie.is_none()) {
                world.tow(mercenary.aircraft, ground, heading);
            }
        }
        let mercenary = &self.mercenaries[number];
        if mercenary.sortie.is_none()
            && (mercenary.offers.is_empty() || world.tick >= mercenary.offered_at + OFFERS_TICKS)
        {
            self.move_to_an_open_runway(number, world);
            let (offers, rival_offer) = (self.offers_for(number, world), self.mercenaries[number].rival_offer(world));
            let mercenary = &mut self.mercenaries[number];
            (mercenary.offers, mercenary.rival_offer, mercenary.offered_at) = (offers, rival_offer, world.tick);
        }
    }

    /// An aircraft that waits at an airfield that is shut or taken goes to another by road.
    fn move_to_an_open_runway(&self, number: usize, world: &mut World) {
        let own = world.aircraft(self.mercenaries[number].aircraft);
        let is_stranded = own.standing_ticks > 0 && world.home_under(own).is_none_or(|it| !world.is_open(it));
        if is_stranded && let Some((ground, heading)) = stand_near(own.pose.position.truncate(), own.camp, world) {
            world.tow(own.id, ground, heading);
        }
    }

    /// A war ends for a mercenary when their camp has won it, or is out.
    fn mind_the_end(&mut self, number: usize, world: &mut World) {
        let mercenary = &mut self.mercenaries[number];
        let airfields = world.holders.airfields_of(mercenary.camp);
        if airfields == 0 || airfields == world.terrain.airfields().len() {
            mercenary.career.wars_won += u32::from(airfields > 0);
            mercenary.close_sortie(world);
            mercenary.career.award_medals();
            mercenary.is_out = true;
        }
        if mercenary.is_out {
            for id in mercenary.crew.iter().chain([&mercenary.aircraft]) {
                self.seats[id.index()].is_private = false;
            }
        }
    }
}

/// Tows an aircraft to the runway of the `leader`'s airfield, this many places ahead of the first, if that is clear.
pub(super) fn line_up(id: AircraftId, place: usize, leader: AircraftId, world: &mut World) {
    let Some(field) = world.home_under(world.aircraft(leader)).filter(|it| world.is_open(it)) else { return };
    let at = field.to_world(Airfield::LINED_UP + Vec2::X * 70.0 * place as f32);
    let is_in_the_way = |it: &Aircraft| {
        let (plan, is_low) = (field.to_plan(it.pose.position.truncate()), it.pose.position.z < field.centre.z + 120.0);
        let is_of_the_flight = it.standing_ticks > 0 || it.velocity == glam::Vec3::ZERO;
        it.id != id
            && is_low
            && (-1700.0..0.0).contains(&plan.x)
            && plan.y.abs() < 36.0
            && !(is_of_the_flight && it.pose.position.distance(at) > 40.0)
    };
    let is_left_behind = id != leader && !field.runway_holds(world.aircraft(leader).pose.position.truncate());
    if !is_left_behind && !world.living().any(is_in_the_way) {
        world.tow(id, at, field.heading);
    }
}
