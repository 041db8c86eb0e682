//! Aircraft in the picture, with their bombs, gun flashes, tracers and shadows.

use glam::{Vec3, vec2, vec3, vec4};

use super::Stage;
use super::figure::Figure;
use super::placement::{Kind, Placement};
use super::scratch::Scratch;
use super::viewpoint::Viewpoint;
use crate::assets::{Airframe, Load};
use crate::math::{Pose, direction_of, hash, ramp};
use crate::raster::{DrawList, Glow, Outline, Sprite};
use crate::sim::{Aircraft, Situation};

/// Holds any aircraft, or all but the very tips of the largest that a data folder can add.
const REACH_M: f32 = 9.0;
/// Higher than this, an aircraft's shadow has faded away.
const SHADOW_HEIGHT_M: f32 = 260.0;
/// A tracer shows the path of this much time.
const TRACER_S: f32 = 0.022;
const TRACER_SEEN_M: f32 = 3000.0;

const TRACER: Vec3 = vec3(1.0, 0.86, 0.42);

impl Stage<'_> {
    pub(super) fn place_aircraft(&self, placement: &mut Placement) {
        let aboard = self.camera.aboard.map(|(id, _)| id);
        for aircraft in self.snapshot.aircraft.iter().filter(|it| it.shows()) {
            let (number, position) = (aircraft.id.index(), aircraft.pose.position);
            if aboard != Some(aircraft.id)
                && self.view.sees(position, REACH_M)
                && self.view.pixels(REACH_M, position) > 0.8
            {
                placement.add(Kind::Aircraft, number, position, REACH_M);
            }
            if let Some(ground) = self.shadow_place(position).filter(|&it| self.view.sees(it, 2.0 * REACH_M)) {
                placement.add(Kind::AircraftShadow, number, ground, 2.0 * REACH_M);
            }
        }
        for (number, bomb) in self.snapshot.bombs.iter().enumerate().filter(|(_, it)| self.view.sees(it.position, 2.0))
        {
            placement.add(Kind::Bomb, number, bomb.position, if bomb.is_rocket { 60.0 } else { 2.0 });
        }
        for (number, bullet) in self.snapshot.bullets.iter().enumerate() {
            if self.view.sees(bullet.position, 20.0)
                && bullet.position.distance_squared(self.view.eye) < TRACER_SEEN_M * TRACER_SEEN_M
            {
                placement.add(Kind::Tracer, number, bullet.position, 20.0);
            }
        }
    }

    fn shadow_place(&self, position: Vec3) -> Option<Vec3> {
        let terrain = &self.land.terrain;
        if position.distance_squared(self.view.eye) > 2000.0 * 2000.0
            || position.z > terrain.ceiling(position.truncate()) + SHADOW_HEIGHT_M
            || !self.view.sees(position, 2.5 * SHADOW_HEIGHT_M)
        {
            return None;
        }
        let along = self.shadow_direction() / -self.shadow_direction().z;
        let ground =
            (0..4).fold(position, |guess, _| position + along * (position.z - terrain.height(guess.truncate())));
        (position.z - ground.z < SHADOW_HEIGHT_M).then(|| self.land.ground_at(ground.truncate(), self.view.eye))
    }

    pub(super) fn draw_aircraft(&self, scratch: &mut Scratch, aircraft: &Aircraft) {
        let pixels = self.view.pixels(REACH_M, aircraft.pose.position);
        let detailed = pixels * self.soil.detail.models.sqrt();
        if detailed > 18.0 {
            self.draw_racks(scratch, aircraft);
        }
        self.with_figure(aircraft, |figure| {
            let spec = &aircraft.frame.spec;
            if detailed < 24.0 {
                self.draw_speck(
                    &mut scratch.list,
                    figure,
                    vec2(spec.body.length_m, spec.wing.span_m),
                    pixels,
                    ramp(24.0, 16.0, detailed),
                );
            }
            if detailed > 9.0 {
                // It grows out of its speck.
                self.draw_figure_whole(scratch, &Figure { scale: ramp(7.0, 14.0, detailed), ..*figure });
                self.draw_details(&mut scratch.list, aircraft, figure);
            }
            self.draw_glint(&mut scratch.list, figure);
        });
        if pixels > 3.0 {
            self.draw_flashes(&mut scratch.list, aircraft, &self.view, &aircraft.pose);
        }
        if self.daylight.lamps_are_lit() && aircraft.is_alive() {
            let reach = aircraft.frame.spec.wing.span_m / 2.0;
            for (side, colour) in [(1.0, vec3(1.0, 0.15, 0.1)), (-1.0, vec3(0.1, 1.0, 0.3))] {
                self.draw_glow(&mut scratch.list, aircraft.pose.to_world(Vec3::Y * side * reach), 0.28, 2.6, colour);
            }
        }
    }

    fn draw_racks(&self, scratch: &mut Scratch, aircraft: &Aircraft) {
        let at = |place| Pose { position: aircraft.pose.to_world(place), ..aircraft.pose };
        for &rack in &aircraft.frame.spec.bombs.racks[..aircraft.bombs] {
            self.draw_figure(scratch, &self.bomb_figure(&aircraft.frame, aircraft.kit.load == Load::Rockets, at(rack)));
        }
        for side in [1.0, -1.0].into_iter().filter(|_| aircraft.kit.load == Load::Fuel) {
            self.draw_figure(
                scratch,
                &Figure::still(
                    self.models.get("drop_tank"),
                    at(vec3(0.2, side * 0.22 * aircraft.frame.spec.wing.span_m, -0.95)),
                ),
            );
        }
    }

    fn bomb_figure(&self, frame: &Airframe, is_rocket: bool, pose: Pose) -> Figure<'_> {
        if is_rocket {
            return Figure::still(self.models.get("wing_rocket"), pose);
        }
        let scale = libm::sqrtf(frame.spec.bombs.mass_kg / 50.0);
        Figure { scale, ..Figure::still(self.models.get("bomb"), pose) }
    }

    pub(super) fn draw_bomb(&self, scratch: &mut Scratch, number: usize) {
        let bomb = &self.snapshot.bombs[number];
        self.draw_figure(
            scratch,
            &self.bomb_figure(
                &self.snapshot.aircraft(bomb.by).frame,
                bomb.is_rocket,
                Pose::facing(bomb.position, bomb.velocity, Vec3::Z),
            ),
        );
        if bomb.is_rocket {
            let behind = |metres: f32| bomb.position - bomb.velocity.normalize_or_zero() * metres;
            let trail_m = 60.0_f32.min(0.9 * bomb.position.distance(self.snapshot.aircraft(bomb.by).pose.position));
            self.draw_line(
                &mut scratch.list,
                [behind(trail_m), behind(1.0)],
                self.view.pixels(0.7, bomb.position).clamp(2.0, 9.0),
                Vec3::splat(0.9).extend(0.5),
                0.0,
            );
            self.draw_glow(&mut scratch.list, behind(1.0), 0.7, 5.0, vec3(1.0, 0.7, 0.3));
        }
    }

    /// `pose` is the aircraft's in the axes of `view`.
    pub(super) fn draw_flashes(&self, list: &mut DrawList, aircraft: &Aircraft, view: &Viewpoint, pose: &Pose) {
        let muzzles = aircraft.frame.spec.guns.muzzles.iter().filter(|_| aircraft.is_firing() && aircraft.is_alive());
        for (gun, &muzzle) in muzzles.enumerate() {
            let shift = hash(aircraft.id.index() as u32, gun as i32, (self.snapshot.seconds * 45.0) as i32);
            if let Some((centre, z)) =
                view.locate(pose.to_world(muzzle + Vec3::X * 0.5)).filter(|_| !shift.is_multiple_of(3))
            {
                // A gun on the nose must not flash over the sight.
                let radius = (0.28 + 0.03 * (shift >> 29) as f32) * view.lens.focal / z.max(11.0);
                list.sprite(Sprite::Glow(Glow {
                    centre,
                    radius: 2.4 * radius + 2.0,
                    depth: 1.0 / z,
                    colour: vec3(0.7, 0.42, 0.12),
                }));
                for (spike, reach) in [(0.0, 1.3), (1.05, 0.8), (2.1, 1.0)] {
                    let arm = direction_of(spike + (shift % 64) as f32) * reach * radius;
                    let spike = Outline::line(centre - arm, centre + arm, 0.22 * radius, vec4(1.0, 0.95, 0.7, 0.9));
                    list.sprite(Sprite::Outline(Outline { depth: 1.0 / z, ..spike }));
                }
            }
        }
    }

    pub(super) fn draw_aircraft_shadow(&self, scratch: &mut Scratch, aircraft: &Aircraft, ground: Vec3) {
        let strength = ramp(SHADOW_HEIGHT_M, 40.0, aircraft.pose.position.z - ground.z);
        self.with_figure(aircraft, |figure| self.draw_shadow(scratch, figure, ground, strength));
    }

    pub(super) fn draw_tracer(&self, list: &mut DrawList, number: usize) {
        let (bullet, age_s) = (self.snapshot.bullets[number], self.snapshot.bullets[number].age_s);
        let gun_velocity = self.snapshot.velocity_of(bullet.by);
        let tail = bullet.position - (bullet.velocity - gun_velocity) * TRACER_S.min(age_s);
        let strength = ramp(1.6, 1.0, age_s) * ramp(TRACER_SEEN_M, 1200.0, bullet.position.distance(self.view.eye));
        let width = self.view.pixels(0.16, bullet.position).clamp(1.5, 4.0);
        self.draw_line(list, [tail, bullet.position], width, vec3(1.0, 0.5, 0.12).extend(0.65 * strength), 0.0);
        self.draw_line(
            list,
            [tail.lerp(bullet.position, 0.6), bullet.position],
            width + 0.7,
            TRACER.lerp(Vec3::ONE, 0.45).extend(strength),
            0.0,
        );
    }
}
