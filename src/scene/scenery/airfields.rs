//! An airfield's runway, taxiways, paint and lamps.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Habit, Lamp, Site};
use crate::math::unit_hash;
use crate::scene::camp_colour;
use crate::sim::Camp;
use crate::terrain::Airfield;

const RUNWAY: Vec3 = vec3(0.33, 0.34, 0.36);
const TAXIWAY: Vec3 = vec3(0.5, 0.5, 0.49);
const APRON: Vec3 = vec3(0.69, 0.66, 0.59);
const WHITE: Vec3 = vec3(0.92, 0.92, 0.88);
const YELLOW: Vec3 = vec3(0.92, 0.76, 0.2);
const TAXIWAY_HALF_WIDTH: f32 = 9.0;

impl Site<'_> {
    pub(super) fn lay_out_airfield(&mut self, field: &Airfield, holder: Option<Camp>) {
        self.scenery.woods.taken.clear_airfield(field);
        self.pave_taxiways(field);
        self.pave_runway(field);
        self.light_runway(field);
        let tint = holder.map_or(YELLOW, camp_colour);
        let mut put = |model, plan, turn, habit| {
            self.put(model, field.to_world(plan).truncate(), field.heading + turn, tint, habit)
        };
        put("fuel_tank", vec2(95.0, 205.0), 0.0, Habit::Still);
        put("windsock", vec2(-400.0, -42.0), 0.0, Habit::Downwind);
    }

    /// A rectangle of the plan, from its middle and half its size.
    fn patch(&mut self, field: &Airfield, middle: Vec2, half: Vec2, colour: Vec3) {
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        let outline = corners.map(|it| field.to_world(middle + it * half).truncate());
        self.scenery.markings.add(self.land, &outline, colour, 2.0 * half.min_element());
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
            self.patch(field, from.midpoint(to), (to - from).abs() / 2.0 + TAXIWAY_HALF_WIDTH, TAXIWAY);
        }
        self.patch(
            field,
            vec2((first + last) / 2.0, (out + 184.0) / 2.0),
            vec2((last - first) / 2.0 + 20.0, (184.0 - out) / 2.0 + TAXIWAY_HALF_WIDTH),
            APRON,
        );
        for stand in 0..Airfield::STANDS {
            // Slabs poured on different days.
            for row in 0..4 {
                let shade = 0.93 + 0.12 * unit_hash(field.id.index() as u32, stand as i32, row);
                self.patch(
                    field,
                    Airfield::stand(stand).with_y(out + 10.0 + 27.0 * row as f32),
                    vec2(14.8, 13.3),
                    APRON * shade,
                );
            }
        }
        lanes.extend((0..Airfield::STANDS).map(Airfield::stand).map(|stand| [stand.with_y(out), stand.with_y(back)]));
        for [from, to] in lanes {
            self.patch(field, from.midpoint(to), (to - from).abs() / 2.0 + 0.25, YELLOW);
        }
    }

    fn pave_runway(&mut self, field: &Airfield) {
        let (length, width) = (Airfield::HALF_LENGTH, Airfield::HALF_WIDTH);
        self.patch(field, Vec2::ZERO, vec2(length + 8.0, width), RUNWAY);
        for dash in -8..=8 {
            self.patch(field, vec2(dash as f32 * 48.0, 0.0), vec2(13.0, 0.6), WHITE);
        }
        for side in [-1.0, 1.0] {
            self.patch(field, vec2(0.0, side * (width - 1.5)), vec2(length, 0.45), WHITE);
            for end in [-1.0, 1.0] {
                self.patch(field, vec2(end * 390.0, side * 10.0), vec2(20.0, 2.6), WHITE);
                for key in 0..4 {
                    self.patch(
                        field,
                        vec2(end * (length - 22.0), side * (3.0 + 4.4 * key as f32)),
                        vec2(16.0, 1.2),
                        WHITE,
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
