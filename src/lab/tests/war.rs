use crate::battle::campaign::{Need, need_of};
use crate::battle::{Battle, Mode, Setup};
use crate::sim::{Event, Payment, Quarry, Situation, TICKS_PER_S, TargetKind};

#[test]
fn the_war_runs_by_itself_and_bots_collect_bounties_at_the_stated_prices() {
    let mut battle = Battle::new(&Setup::new(Mode::Campaign, 2));
    let start = battle.targets().to_vec();
    let of_kind = |kind| start.iter().filter(move |it| it.kind == kind);
    assert_eq!([TargetKind::Tank, TargetKind::Zeppelin].map(|it| of_kind(it).count()), [150, 20]);
    let events: Vec<Event> = (0..900 * TICKS_PER_S).flat_map(|_| battle.step().to_vec()).collect();
    let (world, count) = (&battle.world, |is: fn(&Event) -> bool| events.iter().filter(|it| is(it)).count());
    assert!(
        of_kind(TargetKind::Tank).filter(|it| it.place().distance(world.target(it.id).place()) > 500.0).count() > 50
    );
    assert!(world.vehicles().all(|it| world.terrain.height(it.place()) >= 0.0 || it.kind == TargetKind::Zeppelin));
    assert!(count(|it| matches!(it, Event::TargetShelled { .. })) > 10);
    assert!(count(|it| matches!(it, Event::Paid { reason: Payment::Bounty, .. })) > 3);
    assert!(count(|it| matches!(it, Event::Paid { reason: Payment::Landing, dollars: 300, .. })) > 0);
    assert!(world.targets.iter().any(|it| it.changed_at.is_some() && it.stands()), "the fallen are put back");
    for event in &events {
        let Event::BountyOffered { bounty } = event else { continue };
        let least = match bounty.quarry {
            Quarry::Aircraft(id) if world.aircraft(id).camp == bounty.camp => 4000,
            Quarry::Target(id) if world.target(id).kind.is_building() => 1000,
            Quarry::Target(id) if world.target(id).kind == TargetKind::Tank => 1500,
            _ => 2000,
        };
        assert!((least..=least + 1000).contains(&bounty.dollars), "{bounty:?}");
    }
}

#[test]
fn every_country_has_sixteen_villages_joined_by_roads_that_keep_off_the_airfields() {
    for seed in 1..=8 {
        let battle = Battle::new(&Setup::new(Mode::Campaign, seed));
        let (terrain, points) =
            (&battle.world.terrain, || battle.world.country.roads.iter().flat_map(|road| &road.points));
        assert_eq!(battle.world.country.villages.len(), 16);
        for village in &battle.world.country.villages {
            assert!(terrain.height(village.place) > 0.0, "seed {seed}: {} is under water", village.name);
            assert!(points().any(|it| it.distance(village.place) < 50.0), "seed {seed}: no road to {}", village.name);
        }
        assert!(
            points().all(|&at| terrain.airfields().iter().all(|field| field.distance_from(at) > 0.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn only_a_pilot_who_can_pay_is_sent_home_for_repairs() {
    let mut own = Battle::new(&Setup::new(Mode::Campaign, 2)).aircraft()[0].clone();
    own.damage.tail = 0.8;
    for (money, need) in [(5000, Some(Need::Repairs)), (0, None)] {
        assert_eq!(need_of(&own, money), need);
    }
}
