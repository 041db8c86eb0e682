//! Projection and clipping. Camera space has x right, y down and z forward, in metres.

use glam::{UVec2, Vec2, Vec3, Vec4, vec4};

/// Triangles that stay within this many pixels of the centre need no clipping at the sides.
const GUARD_BAND: f32 = 30_000.0;
const NEEDS_CLIPPING: u8 = 0b11_0000;
const BEYOND_THE_PICTURE: u8 = 0b01_1111;

#[derive(Clone, Copy, Debug, Default)]
pub struct Lens {
    pub size: UVec2,
    /// Where the camera's axis meets the picture.
    pub centre: Vec2,
    /// The focal length is in pixels.
    pub focal: f32,
    pub near: f32,
}

/// A corner, projected once for all the triangles that share it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub at: Vec3,
    /// It means nothing behind the camera.
    pub screen: Vec2,
    /// A bit for each side of the picture, then the near plane and the guard band.
    outside: u8,
}

impl Lens {
    /// Makes a lens for drawing in pixels, with no camera: a place `(x, y, 1)` lands on pixel `(x, y)`.
    pub fn flat(size: UVec2) -> Self {
        Self { size, centre: Vec2::ZERO, focal: 1.0, near: 0.5 }
    }

    /// Only for places in front of the camera.
    #[inline]
    pub fn pixel_of(&self, at: Vec3) -> Vec2 {
        self.centre + at.truncate() * (self.focal / at.z)
    }

    /// What a short step from a place in front of the camera comes to in the picture.
    #[inline]
    pub fn stretch(&self, at: Vec3, step: Vec3) -> Vec2 {
        (step.truncate() - at.truncate() * (step.z / at.z)) * (self.focal / at.z)
    }

    #[inline]
    pub fn project(&self, at: Vec3) -> Point {
        let scaled = at.truncate() * self.focal;
        let (low, high) = (-self.centre * at.z, (self.size.as_vec2() - self.centre) * at.z);
        let outside = u8::from(scaled.x < low.x)
            | u8::from(scaled.x > high.x) << 1
            | u8::from(scaled.y < low.y) << 2
            | u8::from(scaled.y > high.y) << 3
            | u8::from(at.z < self.near) << 4
            | u8::from(scaled.abs().max_element() > GUARD_BAND * at.z) << 5;
        Point { at, screen: bounded(self.pixel_of(at)), outside }
    }

    /// Does the same for a place that is known to be within the picture, or very nearly.
    #[inline]
    pub fn project_inside(&self, at: Vec3) -> Point {
        Point { at, screen: self.pixel_of(at), outside: 0 }
    }

    /// The four sides of the view, as unit normals that point inwards.
    pub fn sides(&self) -> [Vec3; 4] {
        let rest = self.size.as_vec2() - self.centre;
        let (f, centre) = (self.focal, self.centre);
        [[f, 0.0, centre.x], [-f, 0.0, rest.x], [0.0, f, centre.y], [0.0, -f, rest.y]]
            .map(|side| Vec3::from(side).normalize())
    }

    /// Gives the pixel and the z of each end of a line's part that is in the picture, or within a pixel of it.
    #[inline]
    pub(super) fn clip_line(&self, from: &Point, to: &Point) -> Option<[(Vec2, f32); 2]> {
        if from.outside | to.outside == 0 {
            return Some([from, to].map(|it| (it.screen, it.at.z))).filter(|_| (from.at + to.at).is_finite());
        }
        if from.outside & to.outside & BEYOND_THE_PICTURE != 0 {
            return None;
        }
        let (f, low, high) = (self.focal, self.centre + 1.0, self.size.as_vec2() - self.centre + 1.0);
        let planes = [
            [0.0, 0.0, 1.0, -self.near],
            [f, 0.0, low.x, 0.0],
            [-f, 0.0, high.x, 0.0],
            [0.0, f, low.y, 0.0],
            [0.0, -f, high.y, 0.0],
        ];
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        for plane in planes {
            match [from, to].map(|it| Vec4::from(plane).dot(it.at.extend(1.0))) {
                [here, there] if here < 0.0 && there < 0.0 => return None,
                [here, there] if here < 0.0 => first = first.max(here / (here - there)),
                [here, there] if there < 0.0 => last = last.min(here / (here - there)),
                _ => {}
            }
        }
        let ends = [first, last].map(|it| from.at.lerp(to.at, it));
        let is_sound = first < last && ends.iter().all(|it| it.is_finite() && it.z > 0.0);
        is_sound.then(|| ends.map(|it| (bounded(self.pixel_of(it)), it.z)))
    }

    /// The part of a triangle that is safe to project, as a convex outline.
    pub(super) fn clip(&self, corners: [&Point; 3]) -> impl Iterator<Item = Vec2> {
        let (f, g) = (self.focal, GUARD_BAND);
        let planes = [
            vec4(0.0, 0.0, 1.0, -self.near),
            vec4(f, 0.0, g, 0.0),
            vec4(-f, 0.0, g, 0.0),
            vec4(0.0, f, g, 0.0),
            vec4(0.0, -f, g, 0.0),
        ];
        let outline =
            planes.into_iter().fold(corners.map(|corner| corner.at).to_vec(), |outline, plane| cut(&outline, plane));
        outline.into_iter().map(|at| bounded(self.pixel_of(at)))
    }
}

/// The limit keeps the edges' arithmetic in range, whatever rounding did to an enormous triangle.
#[inline]
fn bounded(pixel: Vec2) -> Vec2 {
    let limit = Vec2::splat(2.0 * GUARD_BAND);
    pixel.max(-limit).min(limit)
}

fn cut(outline: &[Vec3], plane: Vec4) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        let [from_side, to_side] = [from, to].map(|at| plane.dot(at.extend(1.0)));
        if from_side >= 0.0 {
            kept.push(from);
        }
        if (from_side >= 0.0) != (to_side >= 0.0) {
            // The cut starts from the inner end, so that both triangles along an edge get the very same point. It uses
            // double precision, as an edge may be a million times longer than the near plane is far.
            let (inner, outer) = if from_side >= 0.0 { (from, to) } else { (to, from) };
            let side = |at: Vec3| {
                (0..3).map(|axis| f64::from(plane[axis]) * f64::from(at[axis])).sum::<f64>() + f64::from(plane.w)
            };
            let share = (side(inner) / (side(inner) - side(outer))).clamp(0.0, 1.0);
            let between = |axis: usize| f64::from(inner[axis]) * (1.0 - share) + f64::from(outer[axis]) * share;
            kept.push(Vec3::from_array([0, 1, 2].map(|axis| between(axis) as f32)));
        }
    }
    kept
}

#[inline]
pub fn all_beyond_one_side([a, b, c]: [&Point; 3]) -> bool {
    a.outside & b.outside & c.outside & BEYOND_THE_PICTURE != 0
}

#[inline]
pub fn needs_clipping([a, b, c]: [&Point; 3]) -> bool {
    (a.outside | b.outside | c.outside) & NEEDS_CLIPPING != 0
}

impl Point {
    /// Gives the values that make a colour at this corner blend across the picture, and not through its depth.
    #[inline]
    pub fn levels(&self, colour: Vec3) -> [f32; 3] {
        ((colour * 255.0 + 0.5) * self.at.z).into()
    }
}
