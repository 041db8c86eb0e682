use glam::{Vec3, vec3};

use super::*;
use crate::assets::TargetKind;
use crate::sim::tests::{CRUISE, FIRE, losses, put, run, sky_with};
use crate::sim::{Camp, Event, LossCause};

/// The height of `Terrain::flat`.
const GROUND_M: f32 = 3.0;

fn count(events: &[Event], is: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|it| is(it)).count()
}

#[test]
fn tanks_shell_their_enemies_and_spare_their_friends() {
    for (camp, fallen) in [(Camp::Rditvu, 0..=0), (Camp::Almouchy, 1..=2)] {
        let mut world = sky_with(&[]);
        put(&mut world, Camp::Rditvu, TargetKind::Tank, Vec3::Z * GROUND_M);
        put(&mut world, camp, TargetKind::Tank, vec3(400.0, 0.0, GROUND_M));
        assert!(fallen.contains(&count(&run(&mut world, 120, &[]), |it| matches!(it, Event::TargetShelled { .. }))));
    }
}

#[test]
fn tanks_and_zeppelins_fire_at_enemies_within_reach_only() {
    for (kind, height) in [(TargetKind::Tank, GROUND_M), (TargetKind::Zeppelin, 700.0)] {
        for (camp, above, fires) in
            [(Camp::Almouchy, 150.0, true), (Camp::Almouchy, 900.0, false), (Camp::Rditvu, 150.0, false)]
        {
            let mut world = sky_with(&[(Vec3::Z * (height + above), 0.0)]);
            put(&mut world, camp, kind, vec3(60.0, 500.0, height));
            let shots = count(&run(&mut world, 10, &[CRUISE]), |it| matches!(it, Event::GroundFired { .. }));
            assert_eq!(shots > 0, fires, "{kind:?} of {camp:?}, {above} m below");
        }
    }
}

#[test]
fn a_zeppelin_is_solid_and_burns_to_the_ground_when_shot() {
    for (command, harm) in [(CRUISE, 0.0), (FIRE, 0.9)] {
        let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0)]);
        let ship = put(&mut world, Camp::Almouchy, TargetKind::Zeppelin, vec3(0.0, 280.0, 500.0));
        world.order_vehicle(ship, Route::default(), false, true);
        world.targets[0].harm = harm;
        let mut events = run(&mut world, 5, &[command]);
        assert_eq!(losses(&events).first().map(|it| it.1), (!command.fire).then_some(LossCause::Collision));
        events.extend(run(&mut world, 90, &[CRUISE]));
        assert!(!command.fire || count(&events, |it| matches!(it, Event::ZeppelinDown { .. })) == 1);
    }
}
