use fearless_simd::Level;
use glam::{Vec2, Vec3, Vec4, uvec2, vec2, vec3};
use rand::RngExt;

use super::phong::{SHININESS, Spot};
use super::*;
use crate::math::direction_of;
use crate::math::{Stream, in_ball, random_stream};

fn painted(lens: Lens, draw: impl FnOnce(&mut DrawList)) -> Frame {
    let (mut list, mut frame) = (DrawList::default(), Frame::new(lens.size.x, lens.size.y));
    list.start(lens);
    draw(&mut list);
    paint(&mut frame, Backdrop::Frame, &[&list], Level::new());
    frame
}

fn camera() -> Lens {
    Lens { size: uvec2(203, 131), centre: vec2(101.5, 60.0), focal: 150.0, near: 0.1 }
}

fn add_light(list: &mut DrawList, corners: [Vec3; 3]) {
    let points = corners.map(|at| list.lens.project(at));
    list.triangle(points.each_ref(), Facing::Both, || (Paint::Decal, [[0.0, 0.0, 0.2, 0.0]; 3]));
}

#[test]
fn a_closed_shell_around_the_eye_covers_every_pixel_exactly_once() {
    let mut random = random_stream(1, Stream::Scenery);
    for _ in 0..60 {
        // Each face is split at a random point again and again, with corners near, far and behind the eye.
        let turn = glam::Quat::from_scaled_axis(in_ball(&mut random) * 3.0);
        let tips = [vec3(1.0, 1.0, 1.0), vec3(1.0, -1.0, -1.0), vec3(-1.0, 1.0, -1.0), vec3(-1.0, -1.0, 1.0)]
            .map(|it| turn * it * 50.0);
        let mut faces = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]].map(|face| face.map(|it| tips[it])).to_vec();
        for _ in 0..3 {
            let split = |[a, b, c]: [Vec3; 3]| {
                let middle =
                    [a, b, c].iter().map(|it| it.normalize() * random.random_range(0.5..1.0)).sum::<Vec3>().normalize()
                        * random.random_range(20.0..900.0);
                [[a, b, middle], [b, c, middle], [c, a, middle]]
            };
            faces = faces.into_iter().flat_map(split).collect();
        }
        let frame = painted(camera(), |list| faces.iter().for_each(|&face| add_light(list, face)));
        assert_eq!(frame.pixels().iter().filter(|&&it| it != 51).count(), 0);
    }
}

#[test]
fn a_pixel_centre_on_an_edge_goes_to_the_triangle_below_or_to_the_right() {
    let [a, b, c, d] = [vec3(1.5, 1.5, 1.0), vec3(4.5, 1.5, 1.0), vec3(4.5, 3.5, 1.0), vec3(1.5, 3.5, 1.0)];
    let frame =
        painted(Lens::flat(uvec2(6, 5)), |list| [[a, b, c], [a, c, d]].into_iter().for_each(|it| add_light(list, it)));
    let lit: Vec<_> = (0..30).filter(|&it| frame.pixels()[it] == 51).map(|it| (it % 6, it / 6)).collect();
    assert_eq!(lit, [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (3, 2)]);
}

#[test]
fn the_phong_table_stays_close_to_phong_worked_out_at_every_pixel() {
    let (mut random, side) = (random_stream(2, Stream::Scenery), 160);
    let (mut worst, mut brightest) = (0.0_f32, 0.0_f32);
    for _ in 0..40 {
        let (to_light, to_eye) = ((Vec3::Z + in_ball(&mut random) * 0.8).normalize(), Vec3::Z);
        let (spot, halfway) = (Spot::new(to_light, to_eye), (to_light + to_eye).normalize());
        // A patch that curves as much as a fuselage does between two of its edges.
        let middle = halfway + in_ball(&mut random) * 0.25;
        let normals = [0.0, 2.1, 4.2].map(|bearing| (middle + direction_of(bearing).extend(0.0) * 0.2).normalize());
        let corners = [Vec2::ZERO, vec2(side as f32, 0.0), vec2(0.0, side as f32)];
        let frame = painted(Lens::flat(uvec2(side, side)), |list| {
            let values = normals.map(|it| [0.0, 0.0, 0.0, spot.place_of(it).x, spot.place_of(it).y]);
            let points = corners.map(|it| list.lens.project(it.extend(1.0)));
            list.triangle(points.each_ref(), Facing::Both, || (Paint::Phong { highlight: Vec3::ONE }, values));
        });
        for (x, y) in (0..side - 2).flat_map(|y| (0..side - 2 - y).map(move |x| (x, y))) {
            let share = (vec2(x as f32, y as f32) + 0.5) / side as f32;
            let normal =
                (normals[0] * (1.0 - share.x - share.y) + normals[1] * share.x + normals[2] * share.y).normalize();
            let (exact, table) = (
                libm::powf(normal.dot(halfway), SHININESS),
                (frame.pixels()[(y * side + x) as usize] & 0xff) as f32 / 255.0,
            );
            (worst, brightest) = (worst.max((exact - table).abs()), brightest.max(table));
        }
    }
    // Most of the error comes from not normalising the normal, which is the point of the method.
    assert!(brightest > 0.95 && worst < 0.05, "brightest {brightest}, worst error {worst}");
}

#[test]
fn shadows_darken_the_ground_once_and_models_not_at_all() {
    for (surface, expected) in
        [(Paint::FarGround(Vec3::splat(0.8)), 0x66_6666), (Paint::Flat(Vec3::splat(0.8)), 0xcc_cccc)]
    {
        let frame = painted(Lens::flat(uvec2(4, 4)), |list| {
            let points =
                [vec3(-9.0, -9.0, 1.0), vec3(30.0, 0.0, 1.0), vec3(0.0, 30.0, 1.0)].map(|it| list.lens.project(it));
            for paint in [surface, Paint::Shadow(Vec3::splat(0.5)), Paint::Shadow(Vec3::splat(0.5))] {
                list.triangle(points.each_ref(), Facing::Both, || (paint, [[]; 3]));
            }
        });
        assert_eq!(frame.pixels(), [expected; 16]);
    }
}

#[test]
fn outlines_cover_their_true_areas() {
    let area = |outline| {
        let frame = painted(Lens::flat(uvec2(200, 200)), |list| list.sprite(Sprite::Outline(outline)));
        frame.pixels().iter().map(|it| (it & 0xff) as f32 / 255.0).sum::<f32>()
    };
    let (pi, disc) = (std::f32::consts::PI, Outline::disc(vec2(100.3, 99.6), 80.0, Vec4::ONE));
    let cases = [
        (disc, pi * 6400.0),
        (Outline { thickness: 5.0, ..disc }, pi * (6400.0 - 5625.0)),
        (Outline::panel(disc.centre, vec2(70.0, 30.0), 10.0, Vec4::ONE), 8400.0 - (4.0 - pi) * 100.0),
        (Outline::line(vec2(20.0, 30.0), vec2(110.0, 150.0), 4.0, Vec4::ONE), 600.0 + pi * 4.0),
    ];
    for (outline, expected) in cases {
        assert!((area(outline) / expected - 1.0).abs() < 0.01, "{} and not {expected}", area(outline));
    }
}

#[test]
fn shapes_that_are_huge_or_not_numbers_do_no_harm() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e-30, 0.0, 1.0, -3.0, 70.0];
    let mut random = random_stream(3, Stream::Scenery);
    let mut any = || wild[random.random_range(0..wild.len())];
    let frame = painted(camera(), |list| {
        for _ in 0..3000 {
            add_light(list, [(); 3].map(|()| vec3(any(), any(), any())));
            list.sprite(Sprite::Outline(Outline::line(vec2(any(), any()), vec2(any(), any()), any(), Vec4::ONE)));
            list.sprite(Sprite::Glow(Glow {
                centre: vec2(any(), any()),
                radius: any(),
                depth: any(),
                colour: Vec3::ONE,
            }));
        }
    });
    assert!(frame.pixels().iter().all(|&it| it <= 0xff_ffff));
}

#[test]
fn a_seam_gives_each_pixel_the_share_that_many_samples_would() {
    let (mut random, lens) = (random_stream(3, Stream::Scenery), Lens::flat(uvec2(120, 120)));
    let mut errors = [0.0; 2];
    for _ in 0..30 {
        let (turn, middle) = (random.random_range(0.0..7.0), 60.0 + in_ball(&mut random).truncate());
        let corners = [0.0, 2.1, 4.2].map(|it| middle + direction_of(turn + it) * 55.0);
        let covers = |at: Vec2| (0..3).all(|it| (corners[(it + 1) % 3] - corners[it]).perp_dot(at - corners[it]) < 0.0);
        let share = |pixel: usize| {
            let samples = (0..64).map(|it| uvec2(pixel as u32 % 120 * 8 + it % 8, pixel as u32 / 120 * 8 + it / 8));
            samples.filter(|it| covers((it.as_vec2() + 0.5) / 8.0)).count() as f32 / 64.0
        };
        for (smooths, error) in [false, true].into_iter().zip(&mut errors) {
            let frame = painted(lens, |list| {
                let points = corners.map(|it| list.lens.project(it.extend(1.0)));
                list.smooths = smooths;
                list.triangle(points.each_ref(), Facing::Both, || (Paint::Flat(Vec3::ONE), [[]; 3]));
                (0..3).for_each(|it| list.seam(&points[it], &points[(it + 1) % 3], 1.01));
            });
            *error += frame
                .pixels()
                .iter()
                .enumerate()
                .map(|(at, it)| ((it & 255) as f32 / 255.0 - share(at)).abs())
                .sum::<f32>();
        }
    }
    assert!(errors[1] < 0.25 * errors[0], "{errors:?}");
}
