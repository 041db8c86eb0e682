//! The light of a fine day at each hour, and the course of the hours in a war.

use glam::{Vec3, vec3};

use crate::assets::{Colour, TimeOfDay};
use crate::math::{direction_of, lerp, ramp, trig};

#[derive(Clone, Copy, Debug)]
pub struct Hour {
    /// The bearing and the height of the sun or the moon, in degrees.
    sun: (f32, f32),
    /// They are the zenith, the middle, the horizon, the glow, the sun, and lit and shaded cloud.
    pub colours: [Vec3; 7],
    pub sunlight: Vec3,
    pub skylight: Vec3,
    pub darkness: f32,
}

impl Hour {
    pub fn of(time: TimeOfDay) -> Self {
        let (sun, colours, sunlight, skylight, darkness) = match time {
            TimeOfDay::Dawn => (
                (100.0, 13.0),
                [0x3c62a8, 0x8fb0d8, 0xcfc2cc, 0x3c2c00, 0xffe2b0, 0xffe9d8, 0xa9a2c0],
                vec3(1.1, 0.86, 0.58),
                vec3(0.47, 0.5, 0.62),
                0.25,
            ),
            TimeOfDay::Day => (
                (235.0, 34.0),
                [0x2460bc, 0x62a6e8, 0xbcd8ec, 0x322006, 0xfff4d8, 0xfffdf8, 0xb0bfd8],
                vec3(0.88, 0.77, 0.56),
                vec3(0.47, 0.53, 0.65),
                0.0,
            ),
            TimeOfDay::Dusk => (
                (265.0, 8.0),
                [0x27336e, 0x6e74ac, 0xb48c9c, 0x602c00, 0xffb868, 0xffbe94, 0x7c6890],
                vec3(1.45, 0.8, 0.36),
                vec3(0.52, 0.46, 0.56),
                0.55,
            ),
            TimeOfDay::Night => (
                (160.0, 30.0),
                [0x08102a, 0x14244e, 0x2a3c64, 0x0c1018, 0x8898b8, 0x66779f, 0x273458],
                vec3(0.22, 0.29, 0.46),
                vec3(0.19, 0.24, 0.42),
                1.0,
            ),
        };
        Self { sun, colours: colours.map(|it| Colour::hex(it).0), sunlight, skylight, darkness }
    }

    /// A war's day takes two hours, of which the night has ten minutes.
    pub fn after(start: TimeOfDay, seconds: f64) -> Self {
        let [dawn, day, dusk, night] =
            [TimeOfDay::Dawn, TimeOfDay::Day, TimeOfDay::Dusk, TimeOfDay::Night].map(Self::of);
        // The sun and the moon change places while neither gives any light.
        let twilight = |of: &Self, sun| {
            let mut hour = Self { sun, sunlight: Vec3::ZERO, ..of.mixed(&night, 0.55) };
            (hour.colours[3], hour.colours[4]) = (Vec3::ZERO, Vec3::ZERO);
            hour
        };
        let course = [
            (0.0, dawn),
            (25.0, Self { sun: (150.0, 42.0), ..day }),
            (55.0, day),
            (80.0, Self { sun: (252.0, 22.0), ..day }),
            (96.0, dusk),
            (101.0, twilight(&dusk, (272.0, 2.0))),
            (101.5, twilight(&dusk, (145.0, 26.0))),
            (104.0, night),
            (111.0, Self { sun: (180.0, 32.0), ..night }),
            (114.0, twilight(&dawn, (188.0, 32.0))),
            (114.5, twilight(&dawn, (90.0, 2.0))),
            (120.0, dawn),
        ];
        let minutes = ((f64::from(course[[0, 2, 4, 7][start as usize]].0) + seconds / 60.0) % 120.0) as f32;
        let [(from, before), (to, after)] =
            [0, 1].map(|it| course[course.partition_point(|it| it.0 <= minutes).clamp(1, course.len() - 1) - 1 + it]);
        before.mixed(&after, ramp(from, to, minutes))
    }

    fn mixed(&self, other: &Self, share: f32) -> Self {
        Self {
            sun: (lerp(self.sun.0, other.sun.0, share), lerp(self.sun.1, other.sun.1, share)),
            colours: std::array::from_fn(|it| self.colours[it].lerp(other.colours[it], share)),
            sunlight: self.sunlight.lerp(other.sunlight, share),
            skylight: self.skylight.lerp(other.skylight, share),
            darkness: lerp(self.darkness, other.darkness, share),
        }
    }

    /// It is a unit vector.
    pub fn sun(&self) -> Vec3 {
        let (rise, reach) = trig::sin_cos(self.sun.1.to_radians());
        (direction_of(self.sun.0.to_radians()) * reach).extend(rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wars_day_begins_at_the_time_asked_for_and_its_light_never_jumps() {
        for &time in TimeOfDay::ALL {
            assert_eq!(Hour::after(time, 0.0).sun(), Hour::of(time).sun());
        }
        let beams: Vec<Vec3> =
            (0..7300).map(|it| Hour::after(TimeOfDay::Day, it.into())).map(|it| it.sun() * it.sunlight.x).collect();
        assert!(beams.windows(2).all(|it| it[0].distance(it[1]) < 0.01));
        assert!(beams.iter().any(|it| it.x > 0.5) && beams.iter().any(|it| it.x < -0.5));
    }
}
