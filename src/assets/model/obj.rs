//! Wavefront OBJ files with their MTL paints, as Blender exports them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, bail, ensure};
use glam::{IVec3, Vec3, vec3};

use super::parts::FURTHEST_M;
use super::surface::Surface;
use super::{Face, LEVELS, Material, Piece, Vertex};
use crate::assets::Colour;
use crate::assets::document::plain;
use crate::assets::files::{Files, Source};

const MAX_TRIANGLES: usize = 20_000;
/// A file with more triangles than the first of these has its corners merged at that level, on a grid that cuts its
/// radius into as many steps as the second.
const SIMPLIFIED: [(usize, f32); LEVELS] = [(usize::MAX, 0.0), (1200, 36.0), (300, 9.0)];
const UNPAINTED: Material =
    Material { colour: Colour::hex(0xcccccc), shine: 0.3, clear: 0.0, tinted: false, glow: None };

/// The faces of one object that have one paint.
#[derive(Debug)]
pub struct Patch {
    pub object: String,
    /// Its name among all the models' paints.
    pub paint: String,
    levels: [Piece; LEVELS],
}

impl Patch {
    pub fn surface(&self, level: usize, material: u16, clear: bool) -> Surface {
        let mut piece = Piece { clear, ..self.levels[level].clone() };
        piece.faces.iter_mut().for_each(|face| face.material = material);
        // It has been simplified already, and no level leaves it out.
        Surface { piece, reach: FURTHEST_M }
    }
}

/// The library does not say where it failed, so that is found by halves.
fn parse<T>(source: &Source, load: impl Fn(&[u8]) -> Result<T, tobj::LoadError>) -> Result<T> {
    load(source.text.as_bytes()).map_err(|error| {
        let ends: Vec<usize> = source.text.match_indices('\n').map(|it| it.0).collect();
        let line = 1 + ends.partition_point(|&end| load(&source.text.as_bytes()[..end]).is_ok());
        anyhow!("{}, line {line}: {error}", source.path.display())
    })
}

/// The library panics on a colour with too few numbers.
fn load_paints(mut bytes: &[u8]) -> tobj::MTLLoadResult {
    let is_short = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        words.first().is_some_and(|it| ["Ka", "Kd", "Ks", "Ke"].contains(it)) && words.len() < 4
    };
    if String::from_utf8_lossy(bytes).lines().any(is_short) {
        Err(tobj::LoadError::MaterialParseError)
    } else {
        tobj::load_mtl_buf(&mut bytes)
    }
}

/// Adds its paints to `paints`.
pub fn read(files: &Files, stem: &str, source: &Source, paints: &mut BTreeMap<String, Material>) -> Result<Vec<Patch>> {
    let named = source.text.lines().filter_map(|it| it.trim().strip_prefix("mtllib")).map(str::trim).next();
    let library = named.map(|name| {
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
        let missing = || anyhow!("{}: its paints are in {name:?}, which is not beside it", source.path.display());
        let source = files.layers(&format!("models/{file}")).pop().ok_or_else(missing)?;
        parse(&source, load_paints)
    });
    let (materials, numbers) = library.transpose()?.unwrap_or_default();
    let used =
        source.text.lines().zip(1..).filter_map(|(it, line)| Some((it.trim().strip_prefix("usemtl")?.trim(), line)));
    // Blender gives faces with no material one of these names.
    let mut lacking = used.filter(|it| !numbers.contains_key(it.0) && !["", "None", "(null)"].contains(&it.0));
    if let (Some(library), Some((paint, line))) = (named, lacking.next()) {
        bail!("{}, line {line}: {library:?} has no paint named {paint:?}", source.path.display());
    }
    let options = tobj::LoadOptions { single_index: true, triangulate: true, ignore_points: true, ignore_lines: true };
    let libraries = std::cell::Cell::new(0);
    let (objects, _) = parse(source, |mut bytes| {
        libraries.set(0);
        tobj::load_obj_buf(&mut bytes, &options, |_| match libraries.replace(1) {
            0 => Ok((materials.clone(), numbers.clone())),
            _ => Ok(Default::default()),
        })
    })?;
    let (path, triangles) = (source.path.display(), objects.iter().map(|it| it.mesh.indices.len() / 3).sum::<usize>());
    ensure!(
        (1..=MAX_TRIANGLES).contains(&triangles),
        "{path} has {triangles} triangles, and may have from 1 to {MAX_TRIANGLES}"
    );
    let coordinates = || objects.iter().flat_map(|it| &it.mesh.positions);
    ensure!(
        coordinates().all(|it| it.abs() <= FURTHEST_M),
        "{path} has a corner that is not within {FURTHEST_M} m of its middle"
    );
    let radius = coordinates().fold(0.01, |most: f32, it| most.max(it.abs()));
    let patch = |object: &tobj::Model| {
        let material = object.mesh.material_id.and_then(|it| materials.get(it));
        let (paint, whole) = (format!("{stem}.obj:{}", material.map_or("", |it| &it.name)), piece_of(&object.mesh));
        paints.entry(paint.clone()).or_insert_with(|| material.map_or(UNPAINTED, paint_of));
        let level =
            |(most, steps): (usize, f32)| if triangles > most { merged(&whole, radius / steps) } else { whole.clone() };
        Patch { object: plain(&object.name), paint, levels: SIMPLIFIED.map(level) }
    };
    Ok(objects.iter().map(patch).collect())
}

/// Blender's front, which its exporter makes +z with y up, is forward.
fn piece_of(mesh: &tobj::Mesh) -> Piece {
    let turned = |values: &[f32]| values.as_chunks().0.iter().map(|&[x, y, z]| vec3(z, x, y)).collect::<Vec<_>>();
    let (points, normals) = (turned(&mesh.positions), turned(&mesh.normals));
    let faces = mesh
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|it| Face { corners: it.map(|it| it as u16), material: 0 })
        .collect();
    let normals: Option<Vec<Vec3>> = normals.iter().map(|it| it.try_normalize()).collect();
    match normals.filter(|it| it.len() == points.len()) {
        Some(normals) => {
            let vertices = points.iter().zip(normals).map(|(&at, normal)| Vertex { at, normal }).collect();
            Piece { vertices, faces, ..Piece::default() }
        }
        None => Surface::of(&points, faces).piece,
    }
}

/// Corners that face different ways stay apart, so a thin wing keeps both its sides.
fn merged(piece: &Piece, step_m: f32) -> Piece {
    let key =
        |it: &Vertex| ((it.at / step_m).round().as_ivec3().to_array(), (it.normal * 0.8).round().as_ivec3().to_array());
    let (mut merged, mut numbers, mut seen) = (Piece::default(), BTreeMap::new(), BTreeSet::new());
    for face in &piece.faces {
        let keys = face.corners.map(|it| key(&piece.vertices[usize::from(it)]));
        let mut cells = keys.map(|it| it.0);
        let lowest = (0..3).min_by_key(|&it| cells[it]).unwrap_or_default();
        cells.rotate_left(lowest);
        if cells[0] != cells[1] && cells[1] != cells[2] && cells[2] != cells[0] && seen.insert(cells) {
            let corners = std::array::from_fn(|corner| {
                *numbers.entry(keys[corner]).or_insert_with(|| {
                    let at = IVec3::from_array(keys[corner].0).as_vec3() * step_m;
                    merged.vertices.push(Vertex { at, ..piece.vertices[usize::from(face.corners[corner])] });
                    merged.vertices.len() as u16 - 1
                })
            });
            merged.faces.push(Face { corners, ..*face });
        }
    }
    merged
}

/// MTL's colours are linear, and the game's are as a screen shows them.
fn paint_of(material: &tobj::Material) -> Material {
    let share = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
    let colour = |linear: [f32; 3]| Colour(Vec3::from_array(linear.map(|it| libm::powf(share(it), 1.0 / 2.2))));
    Material {
        colour: material.diffuse.map_or(UNPAINTED.colour, colour),
        shine: material.shininess.map_or(UNPAINTED.shine, |it| share(it / 1000.0).sqrt()),
        clear: 1.0 - material.dissolve.map_or(1.0, share),
        tinted: plain(&material.name).starts_with("camp"),
        glow: material.emissive.filter(|it| it.iter().any(|&it| it > 0.0)).map(colour),
    }
}
