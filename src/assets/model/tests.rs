use glam::Quat;

use super::*;
use crate::assets::{AircraftType, Assets};

fn build(parts: &str) -> Result<Models> {
    let materials = toml::from_str(r##"red = { colour = "#ff0000" }"##)?;
    Models::build(&toml::from_str(&format!("thing.parts = [{parts}]"))?, &materials)
}

fn volume(model: &Model) -> f32 {
    let of_piece = |piece: &Piece| {
        let corners = piece.faces.iter().map(|face| face.corners.map(|it| piece.vertices[usize::from(it)].at));
        corners.map(|[a, b, c]| a.cross(b).dot(c) / 6.0).sum::<f32>()
    };
    model.levels[0].iter().map(of_piece).sum()
}

#[test]
fn solids_are_closed_face_outwards_and_have_their_true_volumes() {
    let pi = std::f32::consts::PI;
    let cases = [
        ("block = [2, 3, 4], at = [5, 5, 5]", 24.0),
        ("block = [2, 3, 4], taper = [0, 0], mirror = true", 16.0),
        ("ball = [1, 2, 3], sides = 64", 8.0 * pi),
        ("lathe = [[0, 2], [3, 0]], sides = 64, turn = [10, 20, 30]", 4.0 * pi),
        ("loft = [[4, 0, 1, 2], [0, 1, 1, 2]], sides = 64, scale = 2", 64.0 * pi),
        ("rod = [[0, 0, 0], [0, 3, 4]], radius = 1, sides = 64, mirror = true", 10.0 * pi),
    ];
    for (part, expected) in cases {
        let found = volume(build(&format!("{{ {part}, paint = 'red' }}")).unwrap().get("thing"));
        assert!((found / expected - 1.0).abs() < 0.01, "{part}: {found} and not {expected}");
    }
}

#[test]
fn a_faulty_part_is_named() {
    let cases = [
        ("{ ball = [1, 1, 1], paint = 'rde' }", "model thing: part 1: there is no paint named \"rde\""),
        ("{ ball = [1, 1, 1], paint = 'red' }, { paint = 'red' }", "model thing: part 2: it needs one of"),
        ("{ loft = [[0, 0, 1, 1]], paint = 'red' }", "from 2 to 100 points"),
        ("{ model = 'thing' }", "more than 4 deep"),
    ];
    for (parts, expected) in cases {
        let message = format!("{:#}", build(parts).unwrap_err());
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn aircraft_are_detailed_up_close_and_cheap_from_afar() {
    for kind in AircraftType::ALL {
        let levels = &Models::built_in().get(kind.file_stem()).levels;
        let [near, middle, far] = levels.each_ref().map(|pieces| pieces.iter().map(|it| it.faces.len()).sum::<usize>());
        assert!(near >= 1200 && middle < near * 2 / 3 && far < 500, "{kind:?}: {near}, {middle}, {far}");
    }
}

#[test]
fn models_have_the_span_and_the_wheels_that_the_flight_model_has() {
    for (kind, spec) in AircraftType::ALL.iter().zip(&Assets::built_in().aircraft) {
        let points =
            || Models::built_in().get(kind.file_stem()).levels[0].iter().flat_map(|it| &it.vertices).map(|it| it.at);
        assert!((2.0 * points().map(|it| it.y).fold(0.0, f32::max) - spec.wing.span_m).abs() < 0.05, "{kind:?}");
        for wheel in [spec.gear.main_wheel, spec.gear.steering_wheel] {
            let loaded = wheel + Vec3::Z * spec.gear.travel_m;
            let lowest =
                points().filter(|it| it.truncate().distance(wheel.truncate()) < 0.3).map(|it| it.z).fold(0.0, f32::min);
            assert!(
                (lowest - loaded.z).abs() < 0.04,
                "{kind:?}: a tyre reaches {lowest}, and the ground is at {}",
                loaded.z
            );
        }
    }
}

#[test]
fn controls_move_the_way_that_makes_the_aircraft_answer() {
    for kind in AircraftType::ALL {
        let pieces = &Models::built_in().get(kind.file_stem()).levels[0];
        let swings = |motion| {
            let joints = pieces.iter().filter_map(|it| it.joint).filter(move |it| it.motion == motion);
            let swings: Vec<_> = joints.map(|it| (it.pivot.y, Quat::from_scaled_axis(it.turn) * Vec3::NEG_X)).collect();
            assert!(!swings.is_empty(), "{kind:?} has no {motion:?}");
            swings.into_iter()
        };
        assert!(swings(Motion::Elevator).all(|(_, edge)| edge.z > 0.2), "{kind:?}");
        assert!(swings(Motion::Flap).all(|(_, edge)| edge.z < -0.2), "{kind:?}");
        assert!(swings(Motion::Aileron).all(|(side, edge)| edge.z * side.signum() < -0.2), "{kind:?}");
        assert!(swings(Motion::Rudder).all(|(_, edge)| edge.y < -0.2), "{kind:?}");
    }
}
