//! Guesses from its shape which way an aircraft's model lies.
//!
//! An aircraft is its own mirror image across its span. Of the other two axes the shorter is up, and the tail is the
//! end that stands higher, because of its fin.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3, vec3};

use super::obj::bounds;
use super::parts::rotation_by;
use super::polygon::area_vector;

/// A corner's mirror image is looked for on a grid with this many cells along the model.
const CELLS: f32 = 100.0;
/// The share of its corners that a model has on both sides. A propeller or a hatch need not be.
const SYMMETRICAL: f32 = 0.7;
/// A triangle is sampled at this many steps along each side.
const STEPS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    pub forward: Vec3,
    pub up: Vec3,
}

impl Axes {
    pub const RIGHT: Self = Self { forward: Vec3::X, up: Vec3::Z };

    /// [`Self::RIGHT`], unless the shape clearly says otherwise.
    pub fn of(triangles: &[[Vec3; 3]]) -> Self {
        let (low, high) = bounds(triangles.iter().flatten().copied());
        let (middle, size) = (low.midpoint(high), high - low);
        let centred: Vec<[Vec3; 3]> =
            triangles.iter().map(|it| it.map(|at| (at - middle) / size.max_element().max(1e-12))).collect();
        let cells: BTreeSet<[i32; 3]> =
            centred.iter().flatten().map(|&it| (it * CELLS).round().as_ivec3().to_array()).collect();
        // A thin axis is always nearly a mirror, and is not the span.
        let across = [Vec3::X, Vec3::Z].into_iter().filter(|it| size.dot(*it) > 0.35 * size.max_element());
        let own = if size.y > 0.1 * size.max_element() { symmetry(&cells, Vec3::Y) } else { 0.0 };
        let better = across.map(|it| (symmetry(&cells, it), it)).filter(|it| it.0 > SYMMETRICAL.max(own + 0.15));
        let span = better.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::Y, |it| it.1);
        let (mut length, mut up) = match span {
            Vec3::X => (Vec3::Y, Vec3::Z),
            Vec3::Y => (Vec3::X, Vec3::Z),
            _ => (Vec3::Y, Vec3::X),
        };
        if size.dot(up) > 1.3 * size.dot(length) {
            (length, up) = (up, length);
        }
        let [front, back] = [length, -length].map(|end| height_of_end(&centred, end, up));
        let doubt = if (length, up) == (Vec3::X, Vec3::Z) { 0.02 } else { 0.0 };
        Self { forward: if front > back + doubt { -length } else { length }, up }
    }
}

/// The share of `cells` that have another at or beside their mirror image.
fn symmetry(cells: &BTreeSet<[i32; 3]>, axis: Vec3) -> f32 {
    let flip = IVec3::ONE - 2 * axis.as_ivec3();
    let has_twin = |cell: &&[i32; 3]| {
        let beside = IVec3::AXES.into_iter().flat_map(|it| [it, -it]).chain([IVec3::ZERO]);
        beside.map(|step| IVec3::from_array(**cell) * flip + step).any(|it| cells.contains(&it.to_array()))
    };
    cells.iter().filter(has_twin).count() as f32 / cells.len() as f32
}

/// The mean height of the surface in the last fifth of a centred model, towards `end`.
fn height_of_end(triangles: &[[Vec3; 3]], end: Vec3, up: Vec3) -> f32 {
    let tip = triangles.iter().flatten().map(|it| it.dot(end)).fold(0.0, f32::max);
    let (mut sum, mut area) = (0.0, 1e-12);
    for triangle in triangles {
        let weight = area_vector(triangle).length();
        // A large face counts by points all over it, so the way that it was cut into triangles does not matter.
        for (across, along) in (0..STEPS).flat_map(|across| (0..STEPS - across).map(move |along| (across, along))) {
            let [u, v] = [across, along].map(|it| (it as f32 + 1.0 / 3.0) / STEPS as f32);
            let point = (1.0 - u - v) * triangle[0] + u * triangle[1] + v * triangle[2];
            if point.dot(end) > 0.6 * tip {
                sum += weight * point.dot(up);
                area += weight;
            }
        }
    }
    sum / area
}

/// The simplest `turn`, in right angles, that sets right a model which has these axes after the turn `given`.
pub fn turn_for(axes: Axes, given: Vec3) -> Vec3 {
    let undone = rotation_by(given).inverse();
    let angles = [0.0, 90.0, -90.0, 180.0];
    let turns = (0..64).map(|it| vec3(angles[it % 4], angles[it / 4 % 4], angles[it / 16]));
    let cost = |turn: &Vec3| {
        let rotation = rotation_by(*turn) * undone;
        (rotation * axes.forward).distance(Vec3::X)
            + (rotation * axes.up).distance(Vec3::Z)
            + 1e-4 * turn.abs().element_sum()
    };
    turns.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
}
