//! Cuts a flat outline into triangles.

use earcut::Earcut;
use glam::Vec3;

/// Twice its area in length, and towards the side from which it runs anticlockwise.
pub fn area_vector(outline: &[Vec3]) -> Vec3 {
    outline.windows(2).map(|it| (it[0] - outline[0]).cross(it[1] - outline[0])).sum()
}

/// Places in `outline`, which has three points or more. Each triangle faces the way that the outline does.
pub fn triangulate(outline: &[Vec3]) -> Vec<[usize; 3]> {
    let normal = area_vector(outline).normalize_or(Vec3::Z);
    let sliver = 1e-5 * area_vector(outline).length();
    let faces_back = |corners: &[usize; 3]| area_vector(&corners.map(|it| outline[it])).dot(normal) < -sliver;
    // A fan covers the outline exactly if none of its triangles is turned over.
    let fan: Vec<_> = (2..outline.len()).map(|it| [0, it - 1, it]).collect();
    if !fan.iter().any(faces_back) {
        return fan;
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat = outline.iter().map(|&it| [across, up].map(|axis| f64::from(axis.dot(it - outline[0]))));
    let mut corners: Vec<u32> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut corners);
    let triangles = corners.as_chunks::<3>().0.iter().map(|it| it.map(|corner| corner as usize));
    triangles.map(|[a, b, c]| if faces_back(&[a, b, c]) { [a, c, b] } else { [a, b, c] }).collect()
}
