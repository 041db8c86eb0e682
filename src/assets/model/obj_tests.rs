use std::fmt::Write;
use std::sync::LazyLock;

use glam::Quat;
use rand::RngExt;

use super::obj::bounds;
use super::tests::built_with;
use super::*;
use crate::assets::AircraftType;
use crate::assets::content::Content;
use crate::math::{Stream, in_ball, random_stream};

static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);

const POINTS: &str = "v 0 0 5\nv 6 0 -3\nv -6 0 -3\nv 0 1.2 -3\n";
const FACES: &str = "f 1 2 4\nf 1 4 3\nf 1 3 2\nf 2 3 4\n";

fn triangles(model: &Model) -> Vec<([Vertex; 3], u16)> {
    let of = |piece: &Piece, face: &Face| (face.corners.map(|it| piece.vertices[usize::from(it)]), face.material);
    model.levels[0].iter().flat_map(|piece| piece.faces.iter().map(move |face| of(piece, face))).collect()
}

fn area(corners: [Vertex; 3]) -> Vec3 {
    (corners[1].at - corners[0].at).cross(corners[2].at - corners[0].at) / 2.0
}

fn extent(model: &Model) -> (Vec3, Vec3) {
    bounds(triangles(model).iter().flat_map(|it| it.0.map(|corner| corner.at)))
}

fn said(models: &Models) -> String {
    models.remarks.iter().map(Remark::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_forms_that_exporters_write_are_all_read() {
    let obj = "# from C:\\models\\\nmtllib one.mtl Second File.mtl\no Body\n\
        v 0 0 5 # the nose\nv 6 0 -3 1\nv -6 0 -3\nv 0 1.2 -3\nvt 0\nvn nan nan nan\n\
        g Body_Hull\nusemtl\tMaterial #25\ns off\nf 1/1/1 2/1/1 4/1/1\nf 1 4 \\\n 3\nusemtl \nf 1// 3// 2//\nl 1 2\n\
        o Fin\nv 0 1 -2 1 0 0\nv 0 3 -3 1 0 0\nv 0 1 -3 1 0 0\nusemtl glass\nf -3 -2 -1\n";
    let models = built_with(&[
        ("corsair.obj", obj),
        ("one.mtl", "newmtl Material #25\n\tKd 0.214\n\tKa spectral sky.rfl\n\tTr 1\n"),
        ("second file.mtl", "newmtl glass\nKd 0.6 0.8 1\nTr 0.6\n"),
        (
            "a.toml",
            "bomb.parts = [{ obj = 'corsair', objects = ['Body'] }]\npilot.parts = [{ obj = 'corsair', objects = ['Body_Hull'] }]",
        ),
    ]);
    let faces = triangles(models.get("corsair"));
    let paints: Vec<_> = faces.iter().map(|it| models.materials[usize::from(it.1)]).collect();
    let looks: Vec<_> = paints.iter().map(|it| [it.colour.0.z, it.clear].map(|share| (10.0 * share).round())).collect();
    assert_eq!(looks, [[5.0, 0.0], [5.0, 0.0], [8.0, 0.0], [10.0, 6.0]]);
    assert!(faces.iter().all(|it| it.0.iter().all(|corner| corner.normal.distance(area(it.0).normalize()) < 1e-4)));
    assert_eq!(["bomb", "pilot"].map(|it| triangles(models.get(it)).len()), [3, 3]);
    assert_eq!(said(&models), "");
}

#[test]
fn faces_are_smoothed_within_their_group_only() {
    let models = built_with(&[("bomb.obj", &format!("{POINTS}s 1\nf 1 2 4\nf 1 4 3\ns 2\nf 1 3 2\n"))]);
    let noses: Vec<Vec3> = triangles(models.get("bomb")).iter().map(|it| it.0[0].normal).collect();
    assert!(noses[0] == noses[1] && noses[0].y.abs() < 1e-6 && noses[0].z > 0.9 && noses[2] == -Vec3::Z, "{noses:?}");
}

#[test]
fn missing_paints_come_from_the_mtl_of_the_same_name_or_are_grey_with_a_warning() {
    let obj = format!("mtllib exported name.mtl\n{POINTS}usemtl hull\n{FACES}");
    let red = |models: &Models| models.materials[usize::from(models.get("corsair").bulk.roof)].colour.0.x;
    let renamed = built_with(&[("corsair.obj", &obj), ("corsair.mtl", "newmtl hull\nKd 1 0 0")]);
    assert_eq!((red(&renamed), &*said(&renamed)), (1.0, ""));
    let alone = built_with(&[("corsair.obj", &obj)]);
    assert!(red(&alone) == 0.8 && said(&alone).contains("warning: its paints are in \"exported name.mtl\""));
    let lacking = built_with(&[("corsair.obj", &obj), ("exported name.mtl", "newmtl other")]);
    assert!(red(&lacking) == 0.8 && said(&lacking).contains("corsair.obj, line 6: warning"));
}

#[test]
fn concave_faces_cover_their_outlines_and_no_more() {
    let mut random = random_stream(1, Stream::Effects);
    for _ in 0..200 {
        let (sides, tilt) = (random.random_range(4..20), Quat::from_scaled_axis(3.0 * in_ball(&mut random)));
        let step = std::f32::consts::TAU / sides as f32;
        let radii: Vec<f32> = (0..sides).map(|_| random.random_range(0.2..3.0)).collect();
        let star: Vec<Vec3> =
            (0..sides).map(|it| tilt * Quat::from_rotation_z(it as f32 * step) * Vec3::X * radii[it]).collect();
        let expected: f32 = (0..sides).map(|it| radii[it] * radii[(it + 1) % sides] * step.sin() / 2.0).sum();
        let areas =
            polygon::triangulate(&star).into_iter().map(|[a, b, c]| (star[b] - star[a]).cross(star[c] - star[a]));
        let areas: Vec<f32> = areas.map(|it| it.dot(tilt * Vec3::Z) / 2.0).collect();
        assert!(areas.iter().all(|&it| it > -1e-5) && (areas.iter().sum::<f32>() / expected - 1.0).abs() < 1e-3);
    }
    let models = built_with(&[("bomb.obj", "v 6 0 -4\nv 0 0 1\nv -6 0 -4\nv 0 0 4\nf 1 2 3 4")]);
    assert_eq!(triangles(models.get("bomb")).iter().map(|it| area(it.0).length()).sum::<f32>(), 18.0);
}

/// A built-in aircraft as an OBJ file, moved by `change`.
fn exported(kind: AircraftType, change: impl Fn(Vec3) -> Vec3) -> String {
    let mut obj = String::new();
    for (corners, _) in triangles(BUILT_IN.models().get(kind.file_stem())) {
        for at in corners.map(|it| change(it.at)) {
            writeln!(obj, "v {} {} {}", at.y, at.z, at.x).unwrap();
        }
        obj += "f -3 -2 -1\n";
    }
    obj
}

#[test]
fn an_aircraft_in_any_units_is_fitted_to_its_span_unless_it_has_a_scale() {
    for unit in [0.0125, 3.28, 1000.0] {
        let obj = exported(AircraftType::Corsair, |at| (at + vec3(30.0, -8.0, 2.0)) * unit);
        let models = built_with(&[("corsair.obj", &obj)]);
        let (low, high) = extent(models.get("corsair"));
        assert!((high.y - 6.1).abs() < 0.01 && (low + high).truncate().length() < 0.01, "{unit}: {low} to {high}");
        assert!((0.0..high.z - low.z).contains(&(low.z + high.z + 0.01)), "it is only raised onto its wheels");
        assert!(said(&models).contains("fitted") && !said(&models).contains("warning"), "{}", said(&models));
    }
    let millimetres = exported(AircraftType::Corsair, |at| at * 1000.0);
    for part in ["obj", "model"] {
        let toml = format!("corsair.parts = [{{ {part} = 'shape', scale = 0.0005 }}]");
        let models = built_with(&[("shape.obj", &millimetres), ("a.toml", &toml)]);
        assert!((extent(models.get("corsair")).1.y - 3.05).abs() < 0.01 && said(&models).is_empty());
        assert!(models.get("corsair").levels.iter().all(|it| !it.is_empty()));
    }
}

#[test]
fn a_fitted_model_with_a_tall_fin_stands_on_the_runway() {
    let tall = exported(AircraftType::Corsair, |at| 100.0 * at.with_z(at.z + 6.0 * (at.z - 1.2).max(0.0)));
    let spec = &crate::assets::Content::built_in().specs()[AircraftType::Corsair.index()];
    assert!(extent(built_with(&[("corsair.obj", &tall)]).get("corsair")).0.z > spec.gear.main_wheel.z - 0.5);
}

#[test]
fn the_turn_in_the_warning_sets_right_an_aircraft_that_lies_sideways() {
    let turns = [vec3(0.0, 0.0, 90.0), vec3(0.0, 0.0, -90.0), vec3(0.0, 90.0, 0.0), vec3(0.0, 0.0, 180.0)];
    for &kind in AircraftType::ALL {
        let upright = triangles(BUILT_IN.models().get(kind.file_stem()));
        for turn in turns.into_iter().chain([Vec3::ZERO]) {
            let rotation = parts::rotation_by(turn);
            let turned: Vec<_> = upright.iter().map(|it| it.0.map(|corner| rotation * corner.at)).collect();
            let remedy = orientation::turn_for(orientation::Axes::of(&turned), Vec3::ZERO);
            assert!((parts::rotation_by(remedy) * rotation).w.abs() > 0.999, "{kind:?}, {turn}: {remedy}");
        }
    }
    let slab = built_with(&[("a.toml", "bomb.parts = [{ block = [9, 12, 8], paint = 'red' }]")]);
    let slab: Vec<_> = triangles(slab.get("bomb")).iter().map(|it| it.0.map(|corner| corner.at)).collect();
    assert_eq!(orientation::Axes::of(&slab), orientation::Axes::RIGHT, "a shape that says nothing");
    let models = built_with(&[("corsair.obj", &exported(AircraftType::Corsair, |at| vec3(-at.y, at.x, at.z)))]);
    assert!(said(&models).contains("warning: the model corsair seems to lie sideways; try turn = [0, 0, -90]"));
    assert!(said(&models).contains("or [0, 0, 90] if it then flies tail first"));
    let slender =
        built_with(&[("corsair.obj", &exported(AircraftType::Corsair, |at| vec3(-0.4 * at.y, 1.3 * at.x, at.z)))]);
    assert!(said(&slender).contains("sideways") && !said(&slender).contains("as by"), "{}", said(&slender));
}

#[test]
fn a_model_that_nothing_shows_gets_a_warning_with_the_name_that_would_be_used() {
    let toml = "spitflam.parts = [{ ball = [1, 1, 1], paint = 'red' }]";
    let text = said(&built_with(&[("corsair_final.obj", &format!("{POINTS}{FACES}")), ("a.toml", toml)]));
    assert!(text.contains("corsair_final.obj: warning") && text.contains("such as corsair.obj"), "{text}");
    assert!(text.contains("a.toml: warning") && text.contains("such as spitflame"), "{text}");
    assert_eq!(said(BUILT_IN.models()), "");
}
