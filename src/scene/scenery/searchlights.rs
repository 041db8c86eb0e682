//! After dark, each flak gun has a searchlight, which sweeps the sky and settles on an enemy that comes near.

use glam::{Vec3, vec3};

use crate::math::{direction_of, noise, ramp, square};
use crate::raster::{DrawList, Facing, Paint};
use crate::scene::Stage;
use crate::scene::placement::{Kind, Placement};
use crate::sim::{Situation, Target, TargetKind};

const BEAM_M: f32 = 1700.0;
const SEEN_M: f32 = 9000.0;

impl Stage<'_> {
    pub(in crate::scene) fn place_searchlights(&self, placement: &mut Placement) {
        let guns = self
            .snapshot
            .targets
            .iter()
            .filter(|it| self.daylight.darkness > 0.6 && it.kind == TargetKind::Flak && it.stands());
        for gun in guns.filter(|it| it.position.distance(self.view.eye) < SEEN_M && self.view.sees(it.position, BEAM_M))
        {
            placement.add(Kind::Searchlight, gun.id.index(), gun.position, BEAM_M);
        }
    }

    /// Each enemy draws it the more strongly for being near, so that it never jumps from one to another.
    fn beam_of(&self, gun: &Target) -> Vec3 {
        let turns = (self.snapshot.seconds % 3600.0) as f32 / 24.0 + 0.37 * gun.id.index() as f32;
        let sweep = (direction_of(gun.id.index() as f32) * 0.6 * noise::wave(turns)
            + direction_of(gun.id.index() as f32).perp() * 0.4 * noise::wave(turns * 0.6))
        .extend(1.0);
        let enemies = self.snapshot.living().filter(|it| !it.on_ground && self.snapshot.are_enemies(it.camp, gun.camp));
        let pulls = enemies.map(|it| (it.pose.position - gun.position).normalize_and_length());
        let beam = pulls
            .fold(sweep, |sum, (towards, range)| sum + towards * 60.0 * square(square(ramp(BEAM_M, 500.0, range))));
        beam.with_z(beam.z.max(0.15 * beam.length())).normalize_or(Vec3::Z)
    }

    pub(in crate::scene) fn draw_searchlight(&self, list: &mut DrawList, number: usize) {
        let gun = &self.snapshot.targets[number];
        let (lamp, along) = (gun.position + vec3(7.0, 0.0, 2.0), self.beam_of(gun));
        let strength =
            ramp(0.6, 0.9, self.daylight.darkness) * ramp(SEEN_M, 0.4 * SEEN_M, lamp.distance(self.view.eye));
        let across = along.cross(self.view.eye - lamp).normalize_or_zero();
        let colour = vec3(0.75, 0.85, 1.0) * strength;
        for [(near, bright), (far, faint)] in [[(0.0, 0.55), (350.0, 0.26)], [(350.0, 0.26), (BEAM_M, 0.0)]] {
            let point =
                |out: f32, side: f32| self.view.project(lamp + along * out + across * side * (1.2 + 0.028 * out));
            let light = |share: f32| (colour * share).extend(0.0).to_array();
            for side in [-1.0, 1.0] {
                let [a, b, c, d] = [point(near, 0.0), point(far, 0.0), point(far, side), point(near, side)];
                list.triangle([&a, &b, &c], Facing::Both, || (Paint::Glass, [light(bright), light(faint), light(0.0)]));
                list.triangle([&a, &c, &d], Facing::Both, || (Paint::Glass, [light(bright), light(0.0), light(0.0)]));
            }
        }
        self.draw_glow(list, lamp, 4.0, 4.0, colour);
    }
}
