//! Turns a Wavefront OBJ file into meshes, at each level of detail.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use glam::{IVec3, Vec3, vec3};

use super::mtl::{UNPAINTED, paints_for};
use super::polygon::{area_vector, triangulate};
use super::surface::Surface;
use super::wavefront::{Owner, Polygon, Wavefront};
use super::{Face, LEVELS, Material, Piece, Vertex};
use crate::assets::document::plain;
use crate::assets::files::{Files, Source};
use crate::assets::remark::Remark;

/// A file with more triangles than the first of these has its corners merged at that level, on a grid that cuts its
/// radius into as many steps as the second.
const SIMPLIFIED: [(usize, f32); LEVELS] = [(usize::MAX, 0.0), (1200, 36.0), (300, 9.0)];

/// The faces of one object that have one paint, in the file's own units.
#[derive(Debug)]
pub struct Patch {
    /// The names of its object and its groups.
    pub names: Vec<String>,
    /// Its name among all the models' paints.
    pub paint: String,
    levels: [Piece; LEVELS],
}

impl Patch {
    pub fn surface(&self, level: usize, material: u16, clear: bool) -> Surface {
        let mut piece = Piece { clear, ..self.levels[level].clone() };
        for face in &mut piece.faces {
            face.material = material;
        }
        // It has been simplified already, and no level leaves it out.
        Surface { piece, reach: f32::INFINITY }
    }

    /// With no `objects` named, every patch is.
    pub fn is_among(&self, objects: &[String]) -> bool {
        objects.is_empty() || self.names.iter().any(|it| objects.contains(it))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let piece = &self.levels[0];
        piece.faces.iter().map(|face| face.corners.map(|it| piece.vertices[usize::from(it)].at))
    }
}

/// The least and the greatest of each coordinate.
pub fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

/// Adds its paints to `paints`.
pub fn read(
    files: &Files,
    (stem, source): (&str, &Source),
    paints: &mut BTreeMap<String, Material>,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Patch>> {
    let file = Wavefront::parse(source)?;
    let own_paints = paints_for(&file, (stem, source), files, remarks)?;
    let polygons = || file.runs.iter().flat_map(|it| &it.polygons);
    let (low, high) = bounds(polygons().flat_map(|it| outline(&file, it)));
    let radius = ((high - low).max_element() / 2.0).max(f32::MIN_POSITIVE);
    let smoothed = smooth_normals(&file);
    let wholes: Vec<Piece> = file.runs.iter().map(|it| piece_of(&file, &it.polygons, &smoothed)).collect();
    let mut levels = SIMPLIFIED.map(|(most, steps)| simplified(&wholes, most, radius / steps));
    let mut patches = Vec::new();
    for (place, run) in file.runs.iter().enumerate() {
        let material = own_paints.get_key_value(&run.owner.material);
        let paint = format!("{stem}.obj:{}", material.map_or("", |it| it.0));
        paints.insert(paint.clone(), material.map_or(UNPAINTED, |it| *it.1));
        let levels = levels.each_mut().map(|it| std::mem::take(&mut it[place]));
        patches.push(Patch { names: names_of(&run.owner), paint, levels });
    }
    Ok(patches)
}

/// A plump shape fills more of the grid than an aircraft does, so it gets a coarser one.
fn simplified(pieces: &[Piece], most: usize, step: f32) -> Vec<Piece> {
    let count = |pieces: &[Piece]| pieces.iter().map(|it| it.faces.len()).sum::<usize>();
    if count(pieces) <= most {
        return pieces.to_vec();
    }
    let on_grid = |step: f32| pieces.iter().map(|it| merged(it, step)).collect::<Vec<_>>();
    let fine = on_grid(step);
    if count(&fine) > 5 * most { on_grid(2.5 * step) } else { fine }
}

/// A `g` may give several groups, or one with spaces in its name.
fn names_of(owner: &Owner) -> Vec<String> {
    let names = [&*owner.object, &owner.groups].into_iter().chain(owner.groups.split(' '));
    let names: BTreeSet<String> = names.map(plain).filter(|it| !it.is_empty()).collect();
    names.into_iter().collect()
}

/// Blender's front, which its exporter makes +z with y up, is forward.
fn in_game_axes(it: Vec3) -> Vec3 {
    vec3(it.z, it.x, it.y)
}

fn outline(file: &Wavefront, polygon: &Polygon) -> Vec<Vec3> {
    polygon.corners.iter().map(|it| in_game_axes(file.points[it.point])).collect()
}

/// For each point in each smoothing group, the sum of the faces around it, each counted by its area.
fn smooth_normals(file: &Wavefront) -> BTreeMap<(usize, u32), Vec3> {
    let mut sums = BTreeMap::new();
    for polygon in file.runs.iter().flat_map(|it| &it.polygons) {
        let Some(group) = polygon.smoothing else { continue };
        let area = area_vector(&outline(file, polygon));
        for corner in &polygon.corners {
            *sums.entry((corner.point, group)).or_default() += area;
        }
    }
    sums
}

fn piece_of(file: &Wavefront, polygons: &[Polygon], smoothed: &BTreeMap<(usize, u32), Vec3>) -> Piece {
    let (mut piece, mut numbers) = (Piece::default(), BTreeMap::new());
    for polygon in polygons {
        let outline = outline(file, polygon);
        let flat = area_vector(&outline).normalize_or(Vec3::Z);
        let mut number = |place: usize| {
            let corner = polygon.corners[place];
            let smooth = || smoothed[&(corner.point, polygon.smoothing?)].try_normalize();
            let normal = corner.normal.map(in_game_axes).or_else(smooth).unwrap_or(flat);
            *numbers.entry((corner.point, normal.to_array().map(f32::to_bits))).or_insert_with(|| {
                piece.vertices.push(Vertex { at: outline[place], normal });
                piece.vertices.len() as u16 - 1
            })
        };
        for triangle in triangulate(&outline) {
            piece.faces.push(Face { corners: triangle.map(&mut number), material: 0 });
        }
    }
    piece
}

/// Corners that face different ways stay apart, so a thin wing keeps both its sides.
fn merged(piece: &Piece, step: f32) -> Piece {
    let key =
        |it: &Vertex| ((it.at / step).round().as_ivec3().to_array(), (it.normal * 0.8).round().as_ivec3().to_array());
    let (mut merged, mut numbers, mut seen) = (Piece::default(), BTreeMap::new(), BTreeSet::new());
    for face in &piece.faces {
        let keys = face.corners.map(|it| key(&piece.vertices[usize::from(it)]));
        let mut cells = keys.map(|it| it.0);
        let lowest = (0..3).min_by_key(|&it| cells[it]).unwrap_or_default();
        cells.rotate_left(lowest);
        if cells[0] != cells[1] && cells[1] != cells[2] && cells[2] != cells[0] && seen.insert(cells) {
            let corners = std::array::from_fn(|corner| {
                *numbers.entry(keys[corner]).or_insert_with(|| {
                    let at = IVec3::from_array(keys[corner].0).as_vec3() * step;
                    merged.vertices.push(Vertex { at, ..piece.vertices[usize::from(face.corners[corner])] });
                    merged.vertices.len() as u16 - 1
                })
            });
            merged.faces.push(Face { corners, ..*face });
        }
    }
    merged
}
