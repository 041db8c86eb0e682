//! What a model comes to from far off: a box, with a roof and walls.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Piece;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bulk {
    /// The box shows about as much area as the model does, and is centred where that area is.
    pub middle: Vec3,
    pub half_size: Vec3,
    /// These are the materials with the most area facing up, and sideways.
    pub roof: u16,
    pub walls: u16,
}

impl Bulk {
    pub(super) fn of(pieces: &[Piece]) -> Self {
        let (mut areas, mut moment, mut total) = (BTreeMap::<u16, (f32, f32)>::new(), Vec3::ZERO, 1e-9);
        let (mut shown, mut low, mut high) = (Vec3::ZERO, Vec3::MAX, Vec3::MIN);
        for (piece, face) in
            pieces.iter().filter(|it| !it.clear).flat_map(|it| it.faces.iter().map(move |face| (it, face)))
        {
            let [a, b, c] = face.corners.map(|it| piece.vertices[usize::from(it)].at);
            let (area, of_material) = ((b - a).cross(c - a) / 2.0, areas.entry(face.material).or_default());
            *of_material = (of_material.0 + area.z.max(0.0), of_material.1 + area.truncate().length());
            (moment, total) = (moment + (a + b + c) / 3.0 * area.length(), total + area.length());
            (shown, low, high) = (shown + area.max(Vec3::ZERO), low.min(a.min(b).min(c)), high.max(a.max(b).max(c)));
        }
        let most = |part: fn(&(f32, f32)) -> f32| {
            areas.iter().max_by(|a, b| part(a.1).total_cmp(&part(b.1))).map_or(0, |it| *it.0)
        };
        // A mast or a crane fills little of its bounds, and is shrunk to that.
        let size = (high - low).max(Vec3::splat(0.01));
        let filled = shown / Vec3::new(size.y * size.z, size.x * size.z, size.x * size.y);
        let share = (filled.min(Vec3::ONE).element_sum() / 3.0).sqrt().clamp(0.2, 0.9);
        Self { middle: moment / total, half_size: size * (share / 2.0), roof: most(|it| it.0), walls: most(|it| it.1) }
    }
}
