//! An airfield's runway, taxiways, paint and lamps, and the camp that has grown up beside it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2, vec3, vec4};
use rand::RngExt;

use super::markings::Finish;
use super::{Habit, Lamp, Site};
use crate::math::{bell, direction_of, unit_hash};
use crate::scene::camp_colour;
use crate::sim::Camp;
use crate::terrain::Airfield;

const RUNWAY: Vec3 = vec3(0.33, 0.34, 0.36);
const TAXIWAY: Vec3 = vec3(0.5, 0.5, 0.49);
const APRON: Vec3 = vec3(0.69, 0.66, 0.59);
const WHITE: Vec3 = vec3(0.92, 0.92, 0.88);
const YELLOW: Vec3 = vec3(0.92, 0.76, 0.2);
const TAXIWAY_HALF_WIDTH: f32 = 9.0;
const SLAB_M: f32 = 9.0;
/// Each is a model, its place in the plan, and how it is turned from the runway.
const CLUTTER: [(&str, [f32; 2], f32); 16] = [
    ("bowser", [70.0, 192.0], 0.3),
    ("bowser", [-240.0, 190.0], 2.9),
    ("supply_lorry", [-205.0, 196.0], 1.4),
    ("supply_lorry", [135.0, 186.0], 4.4),
    ("supply_lorry", [143.0, 187.0], 4.6),
    ("car", [-150.0, 190.0], 0.5),
    ("drums", [80.0, 188.0], 0.0),
    ("drums", [-352.0, 192.0], 1.0),
    ("drums", [-32.0, 191.0], 2.0),
    ("crates", [-298.0, 194.0], 0.2),
    ("crates", [25.0, 195.0], 1.3),
    ("crates", [-415.0, 190.0], 0.7),
    ("mast", [-190.0, 216.0], 0.0),
    ("caravan", [-455.0, -44.0], 0.0),
    ("bowser", [-440.0, -47.0], 1.2),
    ("tent", [-428.0, -52.0], 0.0),
];

impl Site<'_> {
    pub(super) fn lay_out_airfield(&mut self, field: &Airfield, holder: Option<Camp>) {
        self.wear_grass(field);
        self.pave_taxiways(field);
        self.pave_runway(field);
        self.scuff_runway(field);
        self.light_runway(field);
        let tint = holder.map_or(YELLOW, camp_colour);
        let mut put = |model, plan, turn, habit| {
            self.put(model, field.to_world(plan).truncate(), field.heading + turn, tint, habit)
        };
        put("fuel_tank", vec2(95.0, 205.0), 0.0, Habit::Still);
        for along in [-400.0, 0.0] {
            put("windsock", vec2(along, -42.0), 0.0, Habit::Downwind);
        }
        for (model, [along, left], turn) in CLUTTER {
            put(model, vec2(along, left), turn, Habit::Still);
        }
        for tent in 0..10 {
            put(
                "tent",
                vec2(170.0 + 24.0 * (tent / 2) as f32, 190.0 + 22.0 * (tent % 2) as f32),
                FRAC_PI_2,
                Habit::Still,
            );
        }
        for step in -5..=5 {
            for side in [-1.0, 1.0].into_iter().filter(|&it| it < 0.0 || step % 3 != 0) {
                put(
                    "runway_board",
                    vec2(100.0 * step as f32 - 30.0, side * (Airfield::HALF_WIDTH + 9.0)),
                    0.0,
                    Habit::Still,
                );
            }
        }
    }

    /// A rectangle of the plan, from its middle and half its size.
    fn patch(&mut self, field: &Airfield, middle: Vec2, half: Vec2, finish: Finish) {
        self.scenery.markings.add_patch(self.land, (field.to_world(middle).truncate(), field.along()), half, finish);
    }

    /// Mown stripes beside the runway, and bare earth wherever wheels and boots leave the paving.
    fn wear_grass(&mut self, field: &Airfield) {
        let (dirt, is_green) = (self.dirt(), self.land.region().dunes < 0.5);
        for stripe in (-13..=13).filter(|_| is_green) {
            self.patch(
                field,
                vec2(40.0 * stripe as f32, 0.0),
                vec2(10.0, 58.0),
                Finish::Stain(vec4(0.75, 0.85, 0.45, 0.16)),
            );
        }
        let (length, width) = (Airfield::HALF_LENGTH, Airfield::HALF_WIDTH);
        for margin in [3.0, 6.0] {
            self.patch(field, Vec2::ZERO, vec2(length + 6.0 * margin, width + margin), Finish::Stain(dirt.extend(0.3)));
        }
        self.patch(field, vec2(-60.0, 198.0), vec2(370.0, 17.0), Finish::Stain(dirt.extend(0.55)));
        for _ in 0..46 {
            let (middle, radius) = (
                vec2(self.random.random_range(-520.0..520.0), self.random.random_range(-55.0..215.0)),
                self.random.random_range(5.0..15.0),
            );
            let rim = (0..8).map(|it| {
                field.to_world(middle + direction_of(-it as f32 * TAU / 8.0) * vec2(2.2, 1.0) * radius).truncate()
            });
            self.scenery.markings.add(
                self.land,
                &rim.collect::<Vec<_>>(),
                Finish::Stain(dirt.extend(0.22)),
                0.3 * radius,
            );
        }
    }

    /// Tyres have blackened the touchdown, and tar fills the joints.
    fn scuff_runway(&mut self, field: &Airfield) {
        for joint in -19..=19 {
            self.patch(
                field,
                vec2(25.0 * joint as f32 + 6.0, 0.0),
                vec2(0.14, Airfield::HALF_WIDTH),
                Finish::Stain(vec4(0.1, 0.1, 0.11, 0.5)),
            );
        }
        for _ in 0..22 {
            let (middle, length) =
                (vec2(-360.0 + 55.0 * bell(self.random), 3.5 * bell(self.random)), self.random.random_range(9.0..34.0));
            for wheel in [-1.5, 1.5] {
                self.patch(
                    field,
                    middle + Vec2::Y * wheel,
                    vec2(length, 0.2),
                    Finish::Stain(vec4(0.06, 0.06, 0.07, 0.45)),
                );
            }
        }
        for stand in (0..Airfield::STANDS).map(Airfield::stand) {
            let middle = stand + vec2(bell(self.random), 2.0 * bell(self.random));
            let rim = (0..7)
                .map(|it| field.to_world(middle + direction_of(-it as f32 * TAU / 7.0) * vec2(1.3, 2.2)).truncate());
            self.scenery.markings.add(
                self.land,
                &rim.collect::<Vec<_>>(),
                Finish::Stain(vec4(0.15, 0.13, 0.1, 0.16)),
                0.6,
            );
        }
    }

    fn pave_taxiways(&mut self, field: &Airfield) {
        let (first, last) = (Airfield::stand(0).x, Airfield::stand(Airfield::STANDS - 1).x);
        let (out, back) = (Airfield::DEPARTURE_LANE, Airfield::ARRIVAL_LANE);
        let mut lanes = vec![
            [vec2(Airfield::ENTRY, 0.0), vec2(Airfield::ENTRY, out)],
            [vec2(Airfield::ENTRY, out), vec2(last, out)],
        ];
        lanes.push([vec2(first, back), vec2(Airfield::EXITS[2], back)]);
        lanes.extend(Airfield::EXITS.map(|exit| [vec2(exit, 0.0), vec2(exit, back)]));
        for &[from, to] in &lanes {
            self.patch(field, from.midpoint(to), (to - from).abs() / 2.0 + TAXIWAY_HALF_WIDTH, Finish::Paving(TAXIWAY));
        }
        self.patch(
            field,
            vec2((first + last) / 2.0, (out + 184.0) / 2.0),
            vec2((last - first) / 2.0 + 20.0, (184.0 - out) / 2.0 + TAXIWAY_HALF_WIDTH),
            Finish::Paving(APRON),
        );
        for stand in 0..Airfield::STANDS {
            // Slabs poured on different days.
            for row in 0..4 {
                let shade = 0.93 + 0.12 * unit_hash(field.id.index() as u32, stand as i32, row);
                self.patch(
                    field,
                    Airfield::stand(stand).with_y(out + 10.0 + 27.0 * row as f32),
                    vec2(14.8, 13.3),
                    Finish::Paving(APRON * shade),
                );
            }
        }
        let (tar, (near, far)) =
            (Finish::Stain(vec4(0.36, 0.34, 0.31, 0.75)), (out - TAXIWAY_HALF_WIDTH, 184.0 + TAXIWAY_HALF_WIDTH));
        let (middle, half) = (vec2(first + last, near + far) / 2.0, vec2(last - first + 40.0, far - near) / 2.0);
        for (axis, joint) in Vec2::AXES.into_iter().flat_map(|axis| {
            let count = (half.dot(axis) / SLAB_M) as i32;
            (-count..=count).map(move |it| (axis, it))
        }) {
            self.patch(field, middle + axis * SLAB_M * joint as f32, half * (1.0 - axis) + 0.04, tar);
        }
        lanes.extend((0..Airfield::STANDS).map(Airfield::stand).map(|stand| [stand.with_y(out), stand.with_y(back)]));
        for [from, to] in lanes {
            self.patch(field, from.midpoint(to), (to - from).abs() / 2.0 + 0.25, Finish::Paint(YELLOW));
        }
    }

    fn pave_runway(&mut self, field: &Airfield) {
        let (length, width) = (Airfield::HALF_LENGTH, Airfield::HALF_WIDTH);
        self.patch(field, Vec2::ZERO, vec2(length + 8.0, width), Finish::Paving(RUNWAY));
        for dash in -8..=8 {
            self.patch(field, vec2(dash as f32 * 48.0, 0.0), vec2(13.0, 0.6), Finish::Paint(WHITE));
        }
        for side in [-1.0, 1.0] {
            self.patch(field, vec2(0.0, side * (width - 1.5)), vec2(length, 0.45), Finish::Paint(WHITE));
            for end in [-1.0, 1.0] {
                self.patch(field, vec2(end * 390.0, side * 10.0), vec2(20.0, 2.6), Finish::Paint(WHITE));
                for key in 0..4 {
                    self.patch(
                        field,
                        vec2(end * (length - 22.0), side * (3.0 + 4.4 * key as f32)),
                        vec2(16.0, 1.2),
                        Finish::Paint(WHITE),
                    );
                }
            }
        }
    }

    fn light_runway(&mut self, field: &Airfield) {
        let (length, width) = (Airfield::HALF_LENGTH, Airfield::HALF_WIDTH + 1.5);
        let edges = (-9..=9)
            .flat_map(|step| [-width, width].map(|side| (vec2(step as f32 * 50.0, side), vec3(1.0, 0.9, 0.65))));
        let ends = (-3..=3).flat_map(|step| {
            [(-length - 9.0, vec3(0.2, 1.0, 0.4)), (length + 9.0, vec3(1.0, 0.15, 0.1))]
                .map(|(end, colour)| (vec2(end, step as f32 * 7.0), colour))
        });
        let lead_in = (1..=7).map(|step| (vec2(-length - 45.0 * step as f32, 0.0), Vec3::ONE));
        for (plan, colour) in edges.chain(ends).chain(lead_in) {
            let footing = self.land.footing(field.to_world(plan).truncate());
            self.scenery.lamps.push(Lamp { footing, height: 0.5, colour, always_on: true });
        }
    }
}
