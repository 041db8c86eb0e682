use std::sync::LazyLock;

use glam::Quat;

use super::*;
use crate::assets::AircraftType;
use crate::assets::content::Content;
use crate::assets::files::Files;

pub fn built_with(files: &[(&str, &str)]) -> Models {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join("models").join(name), text).unwrap());
    Models::read(&Files::over(folder.path()).unwrap(), &Content::built_in().specs()).unwrap()
}

static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);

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
        let found =
            volume(built_with(&[("a.toml", &format!("thing.parts = [{{ {part}, paint = 'red' }}]"))]).get("thing"));
        assert!((found / expected - 1.0).abs() < 0.01, "{part}: {found} and not {expected}");
    }
}

#[test]
fn an_obj_file_keeps_its_volume_axes_and_paints_and_is_simplified_from_afar() {
    // A ball of radius 2, whose middle is 3 m towards Blender's front and 1 m up, in quads.
    let (rings, around) = (40, 60);
    let mut obj = "# Blender 4.2\nmtllib My Ball.mtl\no Ball\n".to_owned();
    for (ring, step) in (0..=rings).flat_map(|ring| (0..around).map(move |step| (ring, step))) {
        let [down, round] =
            [ring as f32 / rings as f32 / 2.0, step as f32 / around as f32].map(|it| it * std::f32::consts::TAU);
        let (x, y, z) = (down.sin() * round.cos(), down.cos(), down.sin() * round.sin());
        obj += &format!("v {} {} {}\nvn {x} {y} {z}\n", 2.0 * x, 1.0 + 2.0 * y, 3.0 + 2.0 * z);
    }
    obj += "vt 0 0\ns 1\nusemtl Camp.001\n";
    for (ring, step) in (0..rings).flat_map(|ring| (0..around).map(move |step| (ring, step))) {
        let corners =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, on)| 1 + (ring + down) * around + (step + on) % around);
        obj += &format!("f {}\n", corners.map(|it| format!("{it}/1/{it}")).join(" "));
    }
    let mtl = "newmtl Camp.001\nNs 250.0\nKa 1 1 1\nKd 0.214 1.0 0.0\nKe 0 0 0\nNi 1.45\nd 1.0\nillum 2\n";
    let models = built_with(&[
        ("Corsair.obj", &obj),
        ("My Ball.mtl", mtl),
        ("a.toml", "corsair.parts = [{ obj = 'corsair', scale = 1 }]"),
    ]);
    let (model, usual) = (models.get("corsair"), BUILT_IN.models().get("corsair"));
    assert!((volume(model) / (32.0 / 3.0 * std::f32::consts::PI) - 1.0).abs() < 0.01 && model.eye == usual.eye);
    let vertices = &model.levels[0][0].vertices;
    assert!(vertices.iter().all(|it| (it.at - 2.0 * it.normal).distance(vec3(3.0, 0.0, 1.0)) < 0.001));
    let paint = models.materials[usize::from(model.bulk.roof)];
    assert!(paint.tinted && paint.glow.is_none() && paint.colour.0.distance(vec3(0.5, 1.0, 0.0)) < 0.01);
    let [near, middle, far] = model.levels.each_ref().map(|it| it[0].faces.len());
    assert!((4680..=4800).contains(&near) && middle < near && (50..600).contains(&far), "{near}, {middle}, {far}");
}

#[test]
fn aircraft_are_detailed_up_close_and_cheap_from_afar() {
    for kind in AircraftType::ALL {
        let levels = &BUILT_IN.models().get(kind.file_stem()).levels;
        let [near, middle, far] = levels.each_ref().map(|pieces| {
            pieces.iter().filter(|it| it.camp.is_none_or(|camp| camp == 0)).map(|it| it.faces.len()).sum::<usize>()
        });
        assert!(near >= 1200 && middle < near * 2 / 3 && far < 550, "{kind:?}: {near}, {middle}, {far}");
    }
}

#[test]
fn models_have_the_span_and_the_wheels_that_the_flight_model_has() {
    for (kind, spec) in AircraftType::ALL.iter().zip(&Content::built_in().specs()) {
        let points =
            || BUILT_IN.models().get(kind.file_stem()).levels[0].iter().flat_map(|it| &it.vertices).map(|it| it.at);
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
        let pieces = &BUILT_IN.models().get(kind.file_stem()).levels[0];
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

#[test]
fn a_model_is_repainted_in_one_line() {
    let models = built_with(&[(
        "a.toml",
        "a.parts = [{ block = [1, 1, 1], paint = 'red' }]\nb.parts = [{ model = 'a', repaint = { Red = 'brass' } }]\nc.parts = [{ block = [1, 1, 1], paint = 'brass' }]",
    )]);
    let [red, repainted, brass] = ["a", "b", "c"].map(|it| models.get(it).levels[0][0].faces[0].material);
    assert!(repainted == brass && brass != red);
}
