//! Explosions: in the air, on the ground, and of an aircraft that breaks up.

use glam::{Vec3, vec3};
use rand::RngExt;

use super::debris::{Debris, Fall};
use super::emitters::{DUST, SOOT, STEAM, smoke};
use super::particles::{Particle, Stuff};
use super::{Effects, Flash};
use crate::math::{Pose, direction_of, in_ball};
use crate::raster::plasma::Palette;
use crate::scene::land::Land;
use crate::sim::Aircraft;
use crate::view::{Blaze, Grave};

impl Effects {
    pub(super) fn explode(&mut self, at: Vec3, velocity: Vec3, size: f32) {
        let moving = |particle| Particle { velocity, coasts_s: 0.45, ..particle };
        self.flashes.push((Flash { at, reach_m: 16.0 * size, strength: 1.0 }, self.now));
        self.burst(
            8,
            3.6 * size,
            Particle { lift: 2.0, ..moving(Particle::new(smoke(SOOT, 0.85), at, 5.5, (0.3 * size, 1.6 * size))) },
        );
        self.burst(
            2,
            3.0 * size,
            moving(Particle::new(Stuff::Flame(Palette::Embers), at, 1.8, (0.2 * size, 0.9 * size))),
        );
        self.burst(
            10,
            5.0 * size,
            moving(Particle::new(Stuff::Flame(Palette::Fireball), at, 1.15, (0.4 * size, 1.0 * size))),
        );
        self.emit(moving(Particle::new(Stuff::Flame(Palette::Flash), at, 0.6, (0.9 * size, 1.4 * size))));
        self.emit(moving(Particle::new(Stuff::Flame(Palette::Fireball), at, 1.5, (0.8 * size, 1.9 * size))));
        self.emit(moving(Particle::new(Stuff::Glow, at, 0.5, (3.0 * size, 4.5 * size))));
        self.emit(moving(Particle::new(Stuff::Flash, at, 0.16, (4.0 * size, 6.0 * size))));
        let scrap = Particle::new(Stuff::Scrap { colour: SOOT, bounces: false }, at, 2.6, (0.04 * size, 0.04 * size));
        self.burst(10, 5.0 * size, Particle { coasts_s: 1.2, lift: -14.0, ..moving(scrap) });
        self.burst(
            22,
            11.0 * size,
            Particle { coasts_s: 1.4, lift: -9.8, ..moving(Particle::new(Stuff::Spark, at, 1.5, (2.0, 2.0))) },
        );
    }

    pub(super) fn strike_ground(&mut self, at: Vec3, size: f32, water: bool, land: &Land) {
        let thrown = if water { smoke(STEAM, 0.9) } else { smoke(DUST * 0.7, 0.85) };
        for height in 1..=4 {
            let column = Particle::new(thrown, at, 3.2, (0.3 * size, 0.9 * size));
            self.burst(
                2,
                0.9 * size,
                Particle { velocity: Vec3::Z * size * 1.2 * height as f32, coasts_s: 0.9, lift: -6.0, ..column },
            );
        }
        if water {
            self.emit(Particle::new(Stuff::Ring { is_flat: true }, at + Vec3::Z * 0.3, 2.5, (0.5 * size, 4.0 * size)));
        } else {
            self.explode(at + Vec3::Z * 0.5 * size, Vec3::Z * 2.0 * size, 1.3 * size);
            self.scorch(at, size, land);
        }
    }

    /// A blast on the ground sends out a ring of dust, throws earth, and leaves a column of smoke and a mark.
    pub(super) fn scorch(&mut self, at: Vec3, size: f32, land: &Land) {
        let earth = land.region().rock.0 * vec3(0.5, 0.42, 0.34);
        self.emit(Particle::new(Stuff::Ring { is_flat: true }, at + Vec3::Z * 1.5, 0.7, (0.5 * size, 7.0 * size)));
        let clod = Particle::new(Stuff::Scrap { colour: earth, bounces: true }, at, 6.5, (0.045 * size, 0.045 * size));
        self.burst(24, 4.2 * size.sqrt(), Particle { velocity: Vec3::Z * 5.5 * size.sqrt(), ..clod });
        for _ in 0..9 {
            let along = (in_ball(&mut self.random).with_z(0.0) * 1.3 + Vec3::Z).normalize()
                * self.random.random_range(7.0..13.0)
                * size;
            for (share, width) in [(0.45, 0.42), (0.65, 0.33), (0.83, 0.24), (1.0, 0.15)] {
                let spike = Particle::new(smoke(earth, 0.95), at, 1.9, (0.5 * width * size, 1.5 * width * size));
                self.emit(Particle { velocity: along * share, coasts_s: 0.5, lift: -7.0, ..spike });
            }
        }
        for spoke in 0..9 {
            let dust = Particle::new(smoke(DUST, 0.5), at + Vec3::Z * 0.2 * size, 2.6, (0.25 * size, 0.75 * size));
            self.emit(Particle {
                velocity: direction_of(0.7 * spoke as f32).extend(0.0) * 6.0 * size,
                coasts_s: 0.5,
                ..dust
            });
        }
        for storey in 1..=5 {
            let (rise, width) = (storey as f32, 0.7 + 0.3 * storey as f32);
            let column = Particle::new(smoke(SOOT * 1.2, 0.7), at, 6.0 + 1.5 * rise, (0.2 * size, width * size));
            self.burst(
                1,
                0.3 * size,
                Particle { velocity: Vec3::Z * 0.6 * size * rise, coasts_s: 2.0, lift: 1.5, ..column },
            );
        }
        self.craters.push((land.footing(at.truncate()), 1.5 * size));
    }

    pub(super) fn break_up(&mut self, aircraft: &Aircraft, at: Vec3, mut velocity: Vec3, land: &Land) {
        let ground = land.terrain.surface(at.truncate());
        if Grave::at(at, &land.terrain) != Grave::Air {
            self.strike_ground(at.with_z(ground.height), 8.0, ground.water, land);
            velocity = velocity.with_z(0.0) * 0.2 + Vec3::Z * 14.0;
            if !ground.water {
                self.blazes.push(Blaze { at: at.with_z(ground.height), size_m: 3.5, until: self.now + 50.0 });
            }
        } else {
            self.explode(at, velocity, 7.5);
            self.emit(Particle {
                velocity,
                coasts_s: 0.45,
                ..Particle::new(Stuff::Ring { is_flat: false }, at, 0.35, (5.0, 42.0))
            });
        }
        let broken_up = || land.content.model_of(&aircraft.frame).broken_up();
        for (middle, model) in self.fragments.entry(aircraft.kind).or_insert_with(broken_up).clone() {
            let start = Pose {
                position: (at + aircraft.pose.attitude * middle)
                    .max(at.with_z(ground.height + 1.0) - vec3(9.0, 9.0, 0.0)),
                ..aircraft.pose
            };
            let thrown = velocity + aircraft.pose.attitude * middle * 3.0 + in_ball(&mut self.random) * 9.0;
            let motion = [thrown, in_ball(&mut self.random) * 9.0];
            // Of an aircraft's four parts, the one with the tank burns.
            let fall = if middle == Vec3::ZERO { Fall::Burning } else { Fall::Tumbling };
            self.debris.push(Debris::thrown(model, (aircraft.camp, fall), self.now, start, motion, &land.terrain));
        }
    }
}
