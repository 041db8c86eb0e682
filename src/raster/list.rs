//! Shapes in painting order, sorted into the bands of rows that they touch.
//!
//! Each triangle is clipped and set up once, here. A band then paints only its own entries, so bands can go to
//! different threads with no locks.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4, vec3};

use super::edges::{Coverage, straddles_a_pixel};
use super::inlay::Inlay;
use super::lens::{Lens, Point, all_beyond_one_side, needs_clipping};
use super::plane::Plane;
use super::seams::Seam;
use super::shore::Shore;
use super::sprites::Sprite;
use super::stencil::Stencil;
use super::{BAND_ROWS, Dissolve};

/// How a triangle is filled, and which values its corners carry. Colours run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Red, green, blue, haze, two field coordinates, how farmed, how wooded, and the share of full sunlight. It covers
    /// whatever is there, and writes its depth. `haze` is the colour of the air in its direction.
    Ground { haze: Vec3 },
    /// The same and seven more: the fall to the east and to the north, how sunny, how rugged, the two of water, and how
    /// open to the sea. Any `shore` comes from [`DrawList::shore`].
    WildGround { haze: Vec3, shore: Option<u16> },
    /// Red, green and blue, for a solid mark on the ground just painted.
    Paving,
    /// The three of [`Point::levels`], for ground with no fields. It must be well in front of the eye.
    SmoothGround,
    /// No values: ground so far off and so edge-on that one colour serves.
    FarGround(Vec3),
    /// How shallow, and how bright. Like the ground, it covers whatever is there.
    Water,
    /// The same, as a mark on the ground just painted.
    Stream,
    /// Needs no values at the corners. It and the next two test depth and write it.
    Flat(Vec3),
    /// Red, green and blue.
    Gouraud,
    /// The three of [`Point::levels`], for a triangle that needs no clipping.
    Affine,
    /// Red, green, blue, and the normal's place around the highlight (see [`super::phong`]).
    Phong { highlight: Vec3 },
    /// Red, green and blue to add, and the share of the picture to take away. It tests depth only.
    Glass,
    /// Needs no values at the corners. One colour, with its opacity last; it tests depth only.
    Veil(Vec4),
    /// Blends like glass with no depth test, for marks on the ground just painted and for the display.
    Decal,
    /// Needs no values at the corners. It multiplies ground that lies close to its own depth, and never one pixel
    /// twice.
    Shadow(Vec3),
    /// Does the same to a flat part of a model, which must lie in its plane.
    Shade(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// Drawn only when its corners run anticlockwise, as seen.
    Front,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub coverage: Coverage,
    pub paint: Paint,
    /// The plane of 1/z.
    pub depth: Plane,
    /// Where its band has the plane of each value over z.
    pub planes: u32,
    pub dissolve: Dissolve,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Triangle(Triangle),
    /// A sprite comes with the start and end of its columns and its rows.
    Sprite(Sprite, [[u16; 2]; 2], Dissolve),
    /// Its place in [`DrawList::stencils`].
    Stencil(u32),
    /// Its place in [`DrawList::inlays`].
    Inlay(u32),
    /// The last channel of its colour is its opacity.
    Hairline(Seam, Vec4),
}

/// A copy of each shape that touches one band, so that painting it reads memory in order.
#[derive(Clone, Debug, Default)]
pub struct Strip {
    pub entries: Vec<Entry>,
    pub planes: Vec<Plane>,
    pub seams: Vec<Seam>,
}

#[derive(Debug, Default)]
pub struct DrawList {
    pub lens: Lens,
    /// This applies to the crowns and triangles that follow, other than land and water.
    pub dissolve: Dissolve,
    /// Whether its triangles are nearer than anything in the lists before it.
    pub in_front: bool,
    pub has_fire: bool,
    /// Whether it keeps seams. Those of all lists are smoothed after the last list that does.
    pub smooths: bool,
    pub(super) bands: Vec<Strip>,
    pub(super) stencils: Vec<Stencil>,
    pub(super) inlays: Vec<Inlay>,
    pub(super) shores: Vec<Shore>,
    /// Every opaque triangle offered, seen or not, for the reference renderer.
    #[cfg(test)]
    pub offered: Vec<([Vec3; 3], Paint, Dissolve)>,
}

impl Paint {
    /// Whether it is of a model, and hides all that is behind it.
    #[inline]
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::Flat(_) | Self::Gouraud | Self::Affine | Self::Phong { .. })
    }
}

impl DrawList {
    /// Empties the list and keeps its memory.
    pub fn start(&mut self, lens: Lens) {
        (self.lens, self.in_front, self.has_fire, self.smooths) = (lens, false, false, false);
        self.bands.resize((lens.size.y as usize).div_ceil(BAND_ROWS), Strip::default());
        self.stencils.clear();
        self.inlays.clear();
        self.shores.clear();
        for band in &mut self.bands {
            band.entries.clear();
            band.planes.clear();
            band.seams.clear();
        }
        #[cfg(test)]
        self.offered.clear();
    }

    /// A quick test that a triangle is neither out of the picture nor between its pixels.
    #[inline]
    pub fn may_cover(corners: [&Point; 3]) -> bool {
        !all_beyond_one_side(corners)
            && (needs_clipping(corners) || straddles_a_pixel([corners[0].screen, corners[1].screen, corners[2].screen]))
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
            if !matches!(
                filled.0,
                Paint::Glass
                    | Paint::Veil(_)
                    | Paint::Decal
                    | Paint::Paving
                    | Paint::Stream
                    | Paint::Shadow(_)
                    | Paint::Shade(_)
            ) {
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
        let (depth, mut planes) = (plane(normal), [Plane::default(); N]);
        if N > 0 {
            let (basis, [a, b, c]) = ([depth, plane(to_third.cross(first)), plane(first.cross(to_second))], values);
            planes = std::array::from_fn(|n| Plane::mix(&basis, vec3(a[n], b[n] - a[n], c[n] - a[n])));
        }
        match coverage {
            Some(coverage) => self.push(coverage, paint, depth, &planes),
            None => self.push_clipped(corners, paint, depth, &planes),
        }
    }

    /// A solid triangle with a colour at each corner. Unless it reaches behind the eye, they are blended across the picture
    /// and not through its depth, which saves a division at each pixel.
    #[inline]
    pub fn gouraud(&mut self, corners: [&Point; 3], colours: [Vec3; 3]) {
        self.triangle(corners, Facing::Front, || {
            if needs_clipping(corners) {
                return (Paint::Gouraud, colours.map(Vec3::into));
            }
            (Paint::Affine, [0, 1, 2].map(|it| corners[it].levels(colours[it])))
        });
    }

    #[cfg(test)]
    fn offer_flat(&mut self, [a, b, c]: [Vec2; 3], z: f32) {
        for corners in [[a, b, c], [a, c, b]] {
            let corners = corners.map(|it| ((it - self.lens.centre) / self.lens.focal).extend(1.0) * z);
            self.offered.push((corners, Paint::Flat(Vec3::ZERO), self.dissolve));
        }
    }

    fn push_clipped(&mut self, corners: [&Point; 3], paint: Paint, depth: Plane, planes: &[Plane]) {
        let outline: Vec<Vec2> = self.lens.clip(corners).collect();
        for fan in 2..outline.len() {
            if let Some(coverage) = Coverage::of([outline[0], outline[fan - 1], outline[fan]], self.lens.size) {
                self.push(coverage, paint, depth, planes);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, coverage: Coverage, paint: Paint, depth: Plane, planes: &[Plane]) {
        for band in &mut self.bands[bands_of(coverage.rows())] {
            let triangle =
                Triangle { coverage, paint, depth, planes: band.planes.len() as u32, dissolve: self.dissolve };
            band.entries.push(Entry::Triangle(triangle));
            band.planes.extend_from_slice(planes);
        }
    }

    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        #[cfg(test)]
        if let Sprite::Crown(crown) = &sprite {
            let rim = crown.outline();
            (0..rim.len())
                .for_each(|it| self.offer_flat([crown.centre, rim[it], rim[(it + 1) % rim.len()]], 1.0 / crown.depth));
        }
        let [columns, rows] = sprite.bounds(self.lens.size);
        if !columns.is_empty() && !rows.is_empty() {
            let dissolve = if let Sprite::Crown(_) = sprite { self.dissolve } else { Dissolve::WHOLE };
            self.has_fire |= matches!(sprite, Sprite::Fire { .. });
            for band in &mut self.bands[bands_of(rows.start.into()..rows.end.into())] {
                band.entries.push(Entry::Sprite(
                    sprite,
                    [[columns.start, columns.end], [rows.start, rows.end]],
                    dissolve,
                ));
            }
        }
    }

    /// Marks an edge to be smoothed, where nothing more than `nearer` times nearer hides it.
    #[inline]
    pub fn seam(&mut self, from: &Point, to: &Point, nearer: f32) {
        if self.smooths
            && let Some(seam) = Seam::between(from, to, nearer, &self.lens)
        {
            for band in &mut self.bands[bands_of(seam.rows(self.lens.size.y))] {
                band.seams.push(seam);
            }
        }
    }

    /// Draws a smooth line a pixel wide, which is hidden as a seam is. The last channel of its colour is its opacity.
    #[inline]
    pub fn hairline(&mut self, [from, to]: [&Point; 2], nearer: f32, colour: Vec4) {
        if let Some(line) = Seam::between(from, to, nearer, &self.lens) {
            for band in &mut self.bands[bands_of(line.rows(self.lens.size.y))] {
                band.entries.push(Entry::Hairline(line, colour));
            }
        }
    }

    /// Keeps a shore for the triangles that follow, and returns its name.
    pub fn shore(&mut self, shore: Shore) -> u16 {
        self.shores.push(shore);
        self.shores.len() as u16 - 1
    }

    pub fn inlay(&mut self, inlay: Inlay) {
        for band in &mut self.bands[bands_of(inlay.rows(0..self.lens.size.y as usize))] {
            band.entries.push(Entry::Inlay(self.inlays.len() as u32));
        }
        self.inlays.push(inlay);
    }

    pub fn stencil(&mut self, stencil: Stencil) {
        let rows = stencil.rows(0..self.lens.size.y as usize);
        self.bands[bands_of(rows)]
            .iter_mut()
            .for_each(|band| band.entries.push(Entry::Stencil(self.stencils.len() as u32)));
        self.stencils.push(stencil);
    }
}

#[inline(always)]
fn bands_of(rows: Range<usize>) -> Range<usize> {
    rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)
}
