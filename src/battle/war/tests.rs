use glam::Vec3;

use super::*;
use crate::assets::{Load, Upgrade};
use crate::battle::{Battle, Mode, Outcome};
use crate::lab::soak::soak;
use crate::math::Pose;
use crate::pilot::Skill;
use crate::session::Session;
use crate::sim::{Aircraft, Dispatch, Event, SiteId, Situation};

/// The player's seat is empty, so the tests make its choices.
fn war(seed: u64) -> Battle {
    let mut battle = Battle::new(&Setup { player: Some(Default::default()), ..Setup::new(Mode::War, seed) });
    run(&mut battle, 3);
    battle
}

fn run(battle: &mut Battle, seconds: u64) {
    (0..seconds * SECOND).for_each(|_| _ = battle.step());
}

fn hero(battle: &Battle) -> &Mercenary {
    &battle.war().unwrap().mercenaries[0]
}

fn choose(battle: &mut Battle, choice: Choice) {
    let id = hero(battle).aircraft;
    battle.with_war(|war, forces| war.choose(id, choice, forces));
}

fn give(battle: &mut Battle, dollars: i32) {
    let pilot = hero(battle).pilot;
    battle.world.accounts[pilot.index()] = dollars;
}

fn put_over(battle: &mut Battle, site: SiteId, height: f32) {
    let (id, world) = (hero(battle).aircraft, &mut battle.world);
    let (own, place) = (world.aircraft(id), world.country.site(site));
    let pose = Pose::level(place.extend(world.terrain.height(place)) + Vec3::Z * height, 0.0);
    world.aircraft[id.index()] =
        Aircraft { pilot: own.pilot, ..Aircraft::flying(id, own.camp, &own.frame, pose, 80.0) };
}

#[test]
fn a_war_moves_keeps_its_aircraft_and_ends_by_conquest() {
    let (mut session, mut alive, mut news) = (Session::new(Battle::new(&Setup::new(Mode::War, 3))), 0, Vec::new());
    let result = soak(&mut session, 5.0 * 3600.0, |battle| {
        if battle.world.tick == 1800 * SECOND {
            alive = battle.world.living().count();
        }
        let dispatches = &battle.world.theatre.as_ref().unwrap().news;
        news.extend(dispatches.iter().filter(|it| it.0 == battle.world.tick).map(|it| it.1));
    });
    let (world, Some(Outcome::Won(winner))) = (&session.battle().world, session.battle().outcome()) else {
        panic!("{result:?}")
    };
    assert_eq!((world.holders.airfields_of(winner), result.violations), (12, vec![]));
    assert!(result.sim_seconds > 3600.0 && 10 * alive >= 7 * world.aircraft.len(), "{} s, {alive}", result.sim_seconds);
    assert_eq!(news.iter().filter(|it| matches!(it, Dispatch::Surrendered { .. })).count(), 3);
    assert!(news.iter().any(|it| matches!(it, Dispatch::Truce { .. })));
    assert!(
        ["tank", "factory", "lorry", "depot"].iter().all(|&it| result.destroyed.contains_key(it)),
        "{:?}",
        result.destroyed
    );
}

#[test]
fn the_board_has_three_or_four_different_contracts_and_one_that_is_taken_is_left_to_its_taker() {
    for seed in 1..=4 {
        let mut battle = war(seed);
        run(&mut battle, 100 * seed);
        let offers = hero(&battle).offers.clone();
        assert!((3..=4).contains(&offers.len()) && offers.iter().any(|it| !it.job.kind.needs_stores()));
        assert!(
            offers
                .iter()
                .enumerate()
                .all(|(at, it)| it.dollars > 0 && offers[..at].iter().all(|other| other.job.kind != it.job.kind))
        );
        let offer = offers.iter().position(|it| it.job.kind.is_a_strike());
        choose(&mut battle, Choice::Fly { offer, wingmen: 0 });
        for _ in 0..120 {
            run(&mut battle, 1);
            let Some(job) = hero(&battle).job() else { break };
            let colleagues =
                battle.aircraft().iter().zip(&battle.war().unwrap().seats).filter(|it| it.0.camp == hero(&battle).camp);
            assert!(colleagues.filter_map(|it| it.1.job.as_ref()).all(|it| !it.0.is_like(job)), "seed {seed}");
        }
    }
}

#[test]
fn a_hero_flies_contracts_is_paid_for_them_and_hires_wingmen_who_learn() {
    let setup = Setup { hero: Some(Skill::Ace), player: Some(Default::default()), ..Setup::new(Mode::War, 2) };
    let (mut battle, mut paid) = (Battle::new(&setup), 0);
    let id = hero(&battle).aircraft;
    while hero(&battle).career.contracts() < 3 || hero(&battle).career.wingmen.iter().all(|it| it.sorties == 0) {
        for event in battle.step() {
            if let &Event::Paid { aircraft, dollars, reason: crate::sim::Payment::Contract } = event
                && aircraft == id
            {
                paid += dollars;
            }
        }
        assert!(battle.seconds() < 9000.0, "{:?}", hero(&battle).career);
    }
    assert!(paid >= 3 * 1200 && hero(&battle).career.medals.contains(&career::Medal::Invoice), "{paid}");
}

#[test]
fn buying_and_selling_leave_net_worth_alone_and_nothing_is_had_on_credit() {
    let mut battle = war(1);
    let purchases = [Purchase::Aircraft(AircraftType::Moshito), Purchase::Upgrade(Upgrade::Engine), Purchase::Spare];
    give(&mut battle, 2999);
    purchases.into_iter().for_each(|it| choose(&mut battle, Choice::Buy(it)));
    assert_eq!(hero(&battle).career, Career::starting_in(AircraftType::default()));

    // With no stores aboard, another aircraft needs no more of them.
    choose(&mut battle, Choice::Load(Load::Fuel));
    give(&mut battle, 50_000);
    let refunds = [Purchase::Downgrade(Upgrade::Engine), Purchase::Aircraft(AircraftType::Snophill)];
    for purchase in purchases.into_iter().chain(refunds) {
        let before = hero(&battle).money(&battle.world);
        choose(&mut battle, Choice::Buy(purchase));
        assert!(
            hero(&battle).money(&battle.world) != before && hero(&battle).net_worth(&battle.world) == 50_000,
            "{purchase:?}"
        );
    }
}

#[test]
fn each_load_is_what_the_aircraft_carries() {
    let mut battle = war(1);
    let [bombs, rockets, fuel] = [Load::Bombs, Load::Rockets, Load::Fuel].map(|load| {
        choose(&mut battle, Choice::Load(load));
        let own = battle.world.aircraft(hero(&battle).aircraft);
        (own.bombs, own.fuel_kg)
    });
    assert!(0 < bombs.0 && bombs.0 < rockets.0 && fuel.0 == 0 && fuel.1 > 1.5 * bombs.1);
}

#[test]
fn a_pilot_who_jumps_is_rescued_or_ransomed_and_one_who_does_not_is_hurt_or_killed() {
    let cases = [
        (0, true, true, Fate::Rescued),
        (7, true, true, Fate::Ransomed),
        (0, false, false, Fate::Wounded),
        (0, false, true, Fate::Killed),
    ];
    for (site, jumps, is_mortal, fate) in cases {
        let mut battle = war(1);
        battle.with_war(|war, _| war.mercenaries[0].is_mortal = is_mortal);
        put_over(&mut battle, SiteId(site), 900.0);
        run(&mut battle, 1);
        if jumps {
            choose(&mut battle, Choice::Leave);
        } else {
            put_over(&mut battle, SiteId(site), -5.0);
        }
        run(&mut battle, 5);
        assert_eq!(hero(&battle).career.logbook.last().unwrap().fate, Some(fate));
        run(&mut battle, 260);
        let is_back = hero(&battle).is_at_the_board(&battle.world);
        assert_eq!((is_back, hero(&battle).goes_on()), (fate != Fate::Killed, fate != Fate::Killed), "{fate:?}");
    }
}

#[test]
fn a_dear_aircraft_that_is_lost_takes_a_spare_or_is_gone() {
    for (spares, kind) in [(1, AircraftType::Moshito), (0, AircraftType::default())] {
        let mut battle = war(1);
        give(&mut battle, 50_000);
        choose(&mut battle, Choice::Buy(Purchase::Aircraft(AircraftType::Moshito)));
        (0..spares).for_each(|_| choose(&mut battle, Choice::Buy(Purchase::Spare)));
        put_over(&mut battle, SiteId(0), -5.0);
        run(&mut battle, 260);
        assert_eq!((battle.world.aircraft(hero(&battle).aircraft).kind, hero(&battle).career.spares), (kind, 0));
    }
}

#[test]
fn a_turncoat_is_paid_moves_to_the_new_camp_and_is_remembered_by_the_old_ones_aces() {
    let mut battle = war(1);
    let (camp, before) = (Camp::ALL[2], hero(&battle).money(&battle.world));
    battle.with_war(|war, _| war.mercenaries[0].rival_offer = Some(Offer { camp, dollars: 3000 }));
    choose(&mut battle, Choice::ChangeSides);
    let (hero, world) = (hero(&battle), &battle.world);
    assert!(
        world.aircraft(hero.aircraft).camp == camp && hero.is_at_the_board(world) && hero.money(world) == before + 3000
    );
    assert_eq!(hero.career.feuds.map(|it| it.is_open), [true, true, false, false, false, false, false, false]);
}

#[test]
fn every_pilot_has_a_name_of_their_own() {
    let view = Session::new(war(1)).view(None);
    let names: std::collections::BTreeSet<_> = view.aircraft.iter().map(|it| view.pilot_name(it.id)).collect();
    assert!(names.len() == view.aircraft.len() && ACES.iter().all(|it| names.contains(it.name)));
}

#[test]
fn a_contract_whose_target_changes_hands_is_called_off_and_pays_a_little() {
    let mut battle = war(1);
    let offer = hero(&battle).offers.iter().position(|it| it.job.kind.needs_stores());
    choose(&mut battle, Choice::Fly { offer, wingmen: 0 });
    put_over(&mut battle, SiteId(0), 2000.0);
    run(&mut battle, 2);
    let (before, crate::sim::Quarry::Target(id)) =
        (hero(&battle).money(&battle.world), hero(&battle).job().unwrap().quarries[0])
    else {
        panic!()
    };
    battle.world.targets[id.index()].camp = hero(&battle).camp;
    run(&mut battle, 2);
    let (contract, paid) = (hero(&battle).contract().unwrap(), hero(&battle).money(&battle.world) - before);
    assert!(
        contract.is_called_off() && contract.done_share() == 0 && (1..contract.dollars / 2).contains(&paid),
        "{paid}"
    );
}

#[test]
fn nobody_goes_home_to_an_airfield_that_has_tanks_at_its_gate() {
    let mut battle = war(1);
    put_over(&mut battle, SiteId(0), 600.0);
    let id = hero(&battle).aircraft;
    let home =
        |world: &World| crate::pilot::circuit::Circuit::home(&crate::pilot::Observation::new(world, id)).airfield;
    let (nearest, world) = (home(&battle.world), &mut battle.world);
    let tank =
        world.vehicles().find(|it| it.kind == crate::sim::TargetKind::Tank && it.camp != Camp::default()).unwrap().id;
    world.targets[tank.index()].position = world.terrain.airfield(nearest).centre + Vec3::X * 1000.0;
    assert_ne!(home(world), nearest);
}

#[test]
fn no_truce_is_made_with_a_camp_that_a_contract_is_against() {
    let mut battle = war(1);
    let offer = hero(&battle).offers.iter().position(|it| it.job.kind.is_a_strike());
    choose(&mut battle, Choice::Fly { offer, wingmen: 0 });
    let (own, foe) = (hero(&battle).camp, battle.world.camp_of(hero(&battle).job().unwrap().quarries[0]));
    let leader = Camp::ALL.into_iter().find(|&it| it != own && it != foe).unwrap();
    for site in SiteId::all().filter(|it| it.village().is_some()) {
        battle.world.holders.0[site.index()] = leader;
    }
    let has_a_truce = |battle: &mut Battle| {
        (0..200).any(|_| {
            battle.with_war(|war, forces| war.negotiate(forces.world));
            battle.world.truces.holds(own, foe)
        })
    };
    assert!(!has_a_truce(&mut battle));
    battle.with_war(|war, _| war.mercenaries[0].sortie = None);
    assert!(has_a_truce(&mut battle));
}
