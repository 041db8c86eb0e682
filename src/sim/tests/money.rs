use super::*;
use crate::assets::Content;

const ME: AircraftId = AircraftId(0);

fn payments(events: &[Event]) -> Vec<(Payment, i32)> {
    let mut sums: Vec<(Payment, i32)> = Vec::new();
    for event in events {
        if let &Event::Paid { aircraft: ME, dollars, reason } = event {
            match sums.iter_mut().find(|it| it.0 == reason) {
                Some(sum) => sum.1 += dollars,
                None => sums.push((reason, dollars)),
            }
        }
    }
    sums
}

/// An empty Corsair that stands at home, beside the aircraft for sale.
fn at_home(money: i32) -> World {
    let mut world = World::settled(
        Content::built_in(),
        1,
        Terrain::generate(1),
        1,
        Rules { money: true, rebuilding: true, ..Rules::default() },
    );
    world.stock_market();
    let field = world.terrain.airfields()[0].clone();
    let ground = field.to_world(crate::terrain::Airfield::stand(1));
    let parked =
        Aircraft::parked(ME, Camp::native_to(&field), Airframe::of(AircraftType::Corsair), ground, field.heading);
    let pilot = world.enrol();
    world.accounts[pilot.index()] = money;
    world.aircraft.push(Aircraft { pilot, rounds: 0, bombs: 0, fuel_kg: 0.5 * parked.fuel_kg, ..parked });
    world
}

const PARKED: Command = Command { throttle: 0.0, gear: true, brakes: true, ..CRUISE };

#[test]
fn an_enemy_pays_a_friend_costs_and_a_bounty_makes_even_a_friend_pay() {
    for (camp, bounty, for_the_kill) in
        [(Camp::LowWanana, None, 1000), (Camp::Rditvu, None, -1000), (Camp::Rditvu, Some(4500), 4500)]
    {
        let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0), (vec3(0.0, 200.0, 500.0), 0.0)]);
        (world.rules.money, world.aircraft[1].camp) = (true, camp);
        let quarry = Quarry::Aircraft(AircraftId(1));
        world.bounties.extend(bounty.map(|dollars| Bounty { camp: Camp::Rditvu, quarry, dollars, offered_at: 0 }));
        let (before, events) = (world.accounts[0], run(&mut world, 5, &[FIRE, CRUISE]));
        let hits = events.iter().filter(|it| matches!(it, Event::Hit { .. })).count() as i32;
        let gain = for_the_kill + hits * if for_the_kill > 0 { 3 } else { -20 };
        assert_eq!(world.accounts[0] - before, gain);
        assert_eq!(payments(&events).iter().map(|it| it.1).sum::<i32>(), gain, "every change is announced");
        assert!(hits > 0 && world.bounties.is_empty());
    }
}

#[test]
fn the_ground_crew_charges_the_list_prices() {
    let mut world = at_home(5000);
    world.aircraft[0].damage.tail = 0.5;
    let bills = payments(&run(&mut world, 17, &[PARKED]));
    assert_eq!(bills[1..], [(Payment::Repairs, -750), (Payment::Bullets, -800), (Payment::Bombs, -400)]);
    assert!(bills[0].0 == Payment::Fuel && (-202..=-200).contains(&bills[0].1));
    let own = &world.aircraft[0];
    assert_eq!((own.rounds, own.bombs, own.damage.worst()), (800, 2, 0.0));
}

#[test]
fn a_poor_pilot_gets_what_the_money_buys_and_fuel_on_credit() {
    for (money, rounds) in [(500, 299..=300), (0, 0..=0)] {
        let mut world = at_home(money);
        run(&mut world, 17, &[PARKED]);
        let own = &world.aircraft[0];
        assert!(rounds.contains(&own.rounds) && own.bombs == 0 && own.fuel_share() > 0.99 && world.accounts[0] <= 0);
    }
}

#[test]
fn a_trade_costs_the_difference_and_leaves_the_old_aircraft_for_sale() {
    for money in [1999, 2000] {
        let mut world = at_home(money);
        run(&mut world, 2, &[PARKED]);
        let lot = world.lot_by(&world.aircraft[0]).unwrap();
        world.lots[lot].frame = Airframe::of(AircraftType::Moshito).clone();
        world.step(&[Command { trade: true, ..PARKED }]);
        let expected = match money {
            2000 => (AircraftType::Moshito, 0, AircraftType::Corsair),
            _ => (AircraftType::Corsair, money, AircraftType::Moshito),
        };
        assert_eq!((world.aircraft[0].kind, world.accounts[0], world.lots[lot].frame.kind), expected);
    }
}

#[test]
fn bombing_cows_is_fined() {
    let mut world = sky_with(&[(Vec3::Z * 300.0, 0.0)]);
    (world.rules.money, world.aircraft[0]) = (true, world.aircraft[0].clone().with_bombs());
    let pasture = bombs::impact_point(&world.terrain, Vec3::Z * 300.0, world.aircraft[0].velocity).truncate();
    world.country = Arc::new(Country { pastures: vec![pasture], ..Country::default() });
    world.step(&[Command { bomb: true, ..CRUISE }]);
    assert_eq!(payments(&run(&mut world, 10, &[CRUISE])), [(Payment::Cows, -250)]);
}

#[test]
fn a_trade_that_is_held_is_made_once_as_soon_as_the_aircraft_stands() {
    let mut world = at_home(20_000);
    world.aircraft[0].velocity = world.aircraft[0].pose.forward().with_z(0.0) * 3.0;
    for _ in 0..2 {
        let events = run(&mut world, 5, &[Command { trade: true, ..PARKED }]);
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Traded { .. })).count(), 1);
        world.step(&[PARKED]);
    }
}

#[test]
fn an_aircraft_that_costs_nothing_can_still_be_mended() {
    let mut world = at_home(500);
    altered(&mut world, |spec| spec.price = 0);
    world.aircraft[0].damage.tail = 0.5;
    run(&mut world, 17, &[PARKED]);
    assert_eq!(world.aircraft[0].damage.worst(), 0.0);
}

#[test]
fn a_save_with_more_than_the_aircraft_now_holds_costs_nothing_to_rearm() {
    let mut world = at_home(500);
    (world.aircraft[0].rounds, world.aircraft[0].fuel_kg, world.aircraft[0].bombs) = (90_000, 9000.0, 9);
    world.aircraft[0].fit_stores();
    run(&mut world, 16, &[PARKED]);
    assert_eq!((world.accounts[0], world.aircraft[0].rounds), (500, 800));
}
