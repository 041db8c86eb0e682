use rand::RngExt;

use super::*;
use crate::battle::{Battle, Mode, Setup, Terms};
use crate::math::Random;
use crate::session::Session;
use crate::sim::Situation;

#[test]
fn labels_never_overlap() {
    let (mut labels, mut random) =
        (crate::gui::labels::Labels::default(), <Random as rand::SeedableRng>::seed_from_u64(1));
    let mut placed: Vec<[Vec2; 2]> = Vec::new();
    for _ in 0..400 {
        let (at, size) =
            (Vec2::from(random.random::<[f32; 2]>()) * 600.0, vec2(random.random_range(30.0..120.0), 13.0));
        let Some([low, high]) = labels.place(at, size).map(|it| [it - size / 2.0, it + size / 2.0]) else { continue };
        assert!(placed.iter().all(|it| (high.min(it[1]) - low.max(it[0])).min_element() < 0.001));
        assert!(at.clamp(low, high).distance(at) < 15.0);
        placed.push([low, high]);
    }
    assert!(placed.len() > 100);
}

#[test]
fn the_place_under_the_pointer_stays_there_through_a_zoom_and_a_drag() {
    let (mut map, size) = (MapView::default(), UVec2::new(1280, 720));
    map.point(vec2(800.0, 200.0), size);
    let place = map.place_pointed_at();
    (0..5).for_each(|_| map.zoom(1.0));
    map.press();
    map.point(vec2(300.0, 500.0), size);
    assert!(!map.release(), "a drag is no click");
    assert!(place.min_element() > 0.0 && map.place_pointed_at().distance(place) < 1.0 && map.window.span_m < 10_000.0);
}

#[test]
fn far_enemies_are_on_the_map_only_with_viewall() {
    let known = [false, true].map(|viewall| {
        let mut session =
            Session::new(Battle::new(&Setup { player: Some(Default::default()), ..Setup::new(Mode::Campaign, 1) }));
        let pilot =
            session.join(session.battle().player().unwrap(), "", Terms { viewall, ..Terms::default() }).unwrap();
        let snapshot = session.view(Some(pilot));
        let knows = snapshot.knowledge();
        snapshot.living().filter(|it| knows(it.camp, it.pose.position.truncate())).count()
    });
    assert!((8..20).contains(&known[0]) && known[1] == 31, "{known:?}");
}
