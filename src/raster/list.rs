//! Shapes in painting order, sorted into the bands of rows that they touch.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec4, vec3};

use super::Dissolve;
use super::edges::Coverage;
use super::lens::{Lens, Point, all_beyond_one_side, needs_clipping, snap_pixel};
use super::sprites::Sprite;

pub const BAND_ROWS: usize = 32;

/// How a triangle is filled, and which values its corners carry. Colours run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Red, green, blue, haze, two field coordinates, how farmed and how wooded. It covers whatever
    /// is there, and writes its depth. `haze` is the colour of the air in its direction.
    Ground { haze: Vec3 },
    /// No values: ground so far off and so edge-on that one colour serves.
    FarGround(Vec3),
    /// How shallow, and how bright. Like the ground, it covers whatever is there.
    Water,
    /// No values. It and the next two test depth and write it.
    Flat(Vec3),
    /// Red, green and blue.
    Gouraud,
    /// Red, green, blue, and the normal's place around the highlight (see [`super::phong`]).
    Phong { highlight: Vec3 },
    /// Red, green and blue to add, and the share of the picture to take away. It tests depth only.
    Glass,
    /// No values. One colour, with its opacity last; it tests depth only.
    Veil(Vec4),
    /// As glass, but with no test: marks on the ground just painted, and the display.
    Decal,
    /// No values. It multiplies ground that lies close to its own depth, and never one pixel twice.
    Shadow(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// Drawn only when its corners run anticlockwise, as seen.
    Front,
    Both,
}

/// A value that is linear across the picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane {
    pub across: f32,
    pub down: f32,
    /// At the centre of pixel (0, 0).
    pub base: f32,
}

#[derive(Debug)]
pub struct Triangle {
    pub coverage: Coverage,
    pub paint: Paint,
    /// Where its planes start: 1/z, then each value over z.
    pub planes: u32,
    pub dissolve: Dissolve,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Triangle(u32),
    Sprite(u32),
}

#[derive(Debug, Default)]
pub struct DrawList {
    pub lens: Lens,
    /// For the triangles that follow, other than land and water.
    pub dissolve: Dissolve,
    pub(super) triangles: Vec<Triangle>,
    pub(super) planes: Vec<Plane>,
    pub(super) sprites: Vec<Sprite>,
    pub(super) bands: Vec<Vec<Entry>>,
    /// This many of the first triangles are nearer than anything in the lists before this one.
    pub(super) in_front: u32,
    /// Every opaque triangle offered, seen or not, for the reference renderer.
    #[cfg(test)]
    pub offered: Vec<([Vec3; 3], Paint, Dissolve)>,
}

impl Plane {
    /// The plane of `gradient . (x, y, 1)`, over the rays `(x, y, 1)` of camera space.
    pub fn of_rays(gradient: Vec3, lens: &Lens) -> Self {
        let slope = gradient.truncate() / lens.focal;
        Self { across: slope.x, down: slope.y, base: gradient.z + slope.dot(0.5 - lens.centre) }
    }

    #[inline(always)]
    pub fn at(&self, pixel: Vec2) -> f32 {
        pixel.x * self.across + (pixel.y * self.down + self.base)
    }

    #[inline(always)]
    fn mix(planes: &[Self; 3], weights: Vec3) -> Self {
        let sum = |part: fn(&Self) -> f32| weights.dot(vec3(part(&planes[0]), part(&planes[1]), part(&planes[2])));
        Self { across: sum(|it| it.across), down: sum(|it| it.down), base: sum(|it| it.base) }
    }
}

impl DrawList {
    /// Empties the list and keeps its memory.
    pub fn start(&mut self, lens: Lens) {
        (self.lens, self.in_front) = (lens, 0);
        self.triangles.clear();
        self.planes.clear();
        self.sprites.clear();
        self.bands.iter_mut().for_each(Vec::clear);
        self.bands.resize((lens.size.y as usize).div_ceil(BAND_ROWS), Vec::new());
        #[cfg(test)]
        self.offered.clear();
    }

    /// A quick test that a triangle is neither out of the picture nor turned away.
    #[inline]
    pub fn may_show(corners: [&Point; 3]) -> bool {
        let [a, b, c] = [corners[0].at, corners[1].at, corners[2].at];
        !all_beyond_one_side(corners) && (b - a).cross(c - a).dot(a) < 0.0
    }

    /// `fill` gives the paint and the corners' values, and is called only if the triangle may show.
    #[inline]
    pub fn triangle<const N: usize>(
        &mut self,
        corners: [&Point; 3],
        facing: Facing,
        fill: impl FnOnce() -> (Paint, [[f32; N]; 3]),
    ) {
        #[cfg(test)]
        let fill = {
            let filled = fill();
            if !matches!(filled.0, Paint::Glass | Paint::Veil(_) | Paint::Decal | Paint::Shadow(_)) {
                self.offered.push((corners.map(|corner| corner.at), filled.0, self.dissolve));
            }
            move || filled
        };
        if all_beyond_one_side(corners) {
            return;
        }
        let first = corners[0].at;
        let (to_second, to_third) = (corners[1].at - first, corners[2].at - first);
        let normal = to_second.cross(to_third);
        let volume = normal.dot(first);
        if !(volume < 0.0 || (facing == Facing::Both && volume > 0.0)) {
            return;
        }
        let coverage = if needs_clipping(corners) {
            None
        } else {
            let Some(coverage) =
                Coverage::of([corners[0].screen, corners[1].screen, corners[2].screen], self.lens.size)
            else {
                return;
            };
            Some(coverage)
        };
        // The planes come from the whole triangle in camera space, so clipping need not touch values.
        let (paint, values) = fill();
        let plane = |gradient: Vec3| Plane::of_rays(gradient * (1.0 / volume), &self.lens);
        let basis = [plane(normal), plane(to_third.cross(first)), plane(first.cross(to_second))];
        let planes = self.planes.len() as u32;
        let [a, b, c] = values;
        self.planes.reserve(N + 1);
        self.planes.push(basis[0]);
        for n in 0..N {
            self.planes.push(Plane::mix(&basis, vec3(a[n], b[n] - a[n], c[n] - a[n])));
        }
        match coverage {
            Some(coverage) => self.push(coverage, paint, planes),
            None => self.push_clipped(corners, paint, planes),
        }
    }

    /// A small triangle of one colour that faces the camera at a depth of `z`, with corners in pixels.
    /// It costs a fraction of a true one.
    #[inline]
    pub fn fleck(&mut self, [a, b, c]: [Vec2; 3], z: f32, colour: Vec3) {
        #[cfg(test)]
        for corners in [[a, b, c], [a, c, b]] {
            self.offered.push((
                corners.map(|it| ((it - self.lens.centre) / self.lens.focal).extend(1.0) * z),
                Paint::Flat(colour),
                self.dissolve,
            ));
        }
        if let Some(coverage) = Coverage::of([snap_pixel(a), snap_pixel(b), snap_pixel(c)], self.lens.size) {
            self.push(coverage, Paint::Flat(colour), self.planes.len() as u32);
            self.planes.push(Plane { base: 1.0 / z, ..Plane::default() });
        }
    }

    fn push_clipped(&mut self, corners: [&Point; 3], paint: Paint, planes: u32) {
        let outline: Vec<IVec2> = self.lens.clip(corners).collect();
        for fan in 2..outline.len() {
            if let Some(coverage) = Coverage::of([outline[0], outline[fan - 1], outline[fan]], self.lens.size) {
                self.push(coverage, paint, planes);
            }
        }
    }

    #[inline]
    fn push(&mut self, coverage: Coverage, paint: Paint, planes: u32) {
        self.bin(coverage.rows(), Entry::Triangle(self.triangles.len() as u32));
        self.triangles.push(Triangle { coverage, paint, planes, dissolve: self.dissolve });
    }

    pub fn sprite(&mut self, sprite: Sprite) {
        let (columns, rows) = sprite.bounds(self.lens.size);
        if !columns.is_empty() && !rows.is_empty() {
            self.bin(rows, Entry::Sprite(self.sprites.len() as u32));
            self.sprites.push(sprite);
        }
    }

    /// Another core wrote the list. Touching a band's triangles all at once lets their cache misses overlap.
    pub(super) fn prefetch(&self, band: usize) {
        let touch = |entry: &Entry| match *entry {
            Entry::Triangle(index) => {
                let triangle = &self.triangles[index as usize];
                let plane = |offset: usize| {
                    self.planes.get(triangle.planes as usize + offset).map_or(0, |it| it.base.to_bits())
                };
                plane(0)
                    ^ plane(4)
                    ^ plane(8)
                    ^ u32::from(triangle.paint == Paint::Water)
                    ^ triangle.coverage.span(0, 1).start as u32
            }
            Entry::Sprite(index) => u32::from(matches!(self.sprites[index as usize], Sprite::Puff(_))),
        };
        std::hint::black_box(self.bands[band].iter().map(touch).fold(0, |all, it| all ^ it));
    }

    /// Says that the triangles so far are nearer than anything in the lists before this one.
    pub fn mark_in_front(&mut self) {
        self.in_front = self.triangles.len() as u32;
    }

    pub fn has_fire(&self) -> bool {
        self.sprites.iter().any(|sprite| matches!(sprite, Sprite::Fire { .. }))
    }

    fn bin(&mut self, rows: Range<usize>, entry: Entry) {
        for band in &mut self.bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)] {
            band.push(entry);
        }
    }
}
