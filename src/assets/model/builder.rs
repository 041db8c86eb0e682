//! Makes each model's meshes from its parts.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use glam::{Affine3A, Vec3, vec3};

use super::obj::Patch;
use super::parts::{FURTHEST_M, ModelFile, Part};
use super::shapes::{Tools, number_of};
use super::surface::Surface;
use super::{Bulk, Face, LEVELS, Material, Model, Models, Piece};
use crate::assets::Biome;
use crate::assets::document::suggestion;
use crate::assets::files::Faults;

/// Parts smaller than this share of the model's radius are left out of each level.
const SMALLEST_PART: [f32; LEVELS] = [0.0, 0.07, 0.2];
const MAX_NESTING: usize = 6;
/// Of all models, counted each time that they are made or placed. Models that include each other multiply.
const MAX_CORNERS: usize = 6_000_000;

pub struct Builder<'a> {
    files: &'a BTreeMap<String, ModelFile>,
    materials: &'a BTreeMap<String, Material>,
    meshes: &'a BTreeMap<String, Vec<Patch>>,
    corners: Cell<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(
        files: &'a BTreeMap<String, ModelFile>,
        materials: &'a BTreeMap<String, Material>,
        meshes: &'a BTreeMap<String, Vec<Patch>>,
    ) -> Self {
        Self { files, materials, meshes, corners: Cell::new(0) }
    }

    /// All but the `unbuilt`, which other models may still include.
    pub fn build(&self, unbuilt: &BTreeSet<String>) -> Result<Models, Faults> {
        let (mut by_name, mut faults) = (BTreeMap::<String, Arc<Model>>::new(), Faults::new());
        let wanted = self.files.iter().filter(|it| !unbuilt.contains(it.0));
        for (name, file) in wanted.take_while(|_| self.corners.get() <= MAX_CORNERS) {
            match self.model(name, file).map_err(|it| format!("{it:#}")) {
                Ok(model) => drop(by_name.insert(name.clone(), Arc::new(model))),
                Err(fault) => faults.extend((!faults.contains(&fault)).then_some(fault)),
            }
        }
        if faults.is_empty() {
            let local = std::array::from_fn(|biome| {
                let own = |name: &str| Some(name.strip_prefix(Biome::ALL[biome].name())?.strip_prefix('_')?.to_owned());
                by_name.iter().filter_map(|(name, model)| Some((own(name)?, model.clone()))).collect()
            });
            Ok(Models { local, materials: self.materials.values().copied().collect(), remarks: Vec::new(), by_name })
        } else {
            Err(faults)
        }
    }

    fn file(&self, name: &str) -> Result<&ModelFile> {
        let known = self.files.keys().map(String::as_str);
        self.files.get(name).with_context(|| format!("there is no model named {name:?}{}", suggestion(name, known)))
    }

    fn model(&self, name: &str, file: &ModelFile) -> Result<Model> {
        let (finest, whole) = (self.surfaces(file, 0, 0)?, || format!("{}, model {name}", file.path.display()));
        let mut vertices = finest.iter().flat_map(|it| &it.piece.vertices);
        let ends = finest.iter().flat_map(|it| &it.piece.lines).flat_map(|it| it.ends);
        let radius = vertices.clone().map(|it| it.at).chain(ends).map(Vec3::length).fold(0.0, f32::max);
        let is_valid = radius > 0.001 && vertices.all(|it| it.at.length() < 2.0 * FURTHEST_M && it.normal.is_finite());
        ensure!(is_valid, "{}: it has no surface, or reaches further than {FURTHEST_M} m; look at its scale", whole());
        file.cockpit.iter().try_for_each(|it| self.file(it).map(drop)).with_context(whole)?;
        let mut levels: [Vec<Piece>; LEVELS] = Default::default();
        for (level, pieces) in levels.iter_mut().enumerate() {
            for surface in
                self.surfaces(file, level, 0)?.into_iter().filter(|it| it.reach >= SMALLEST_PART[level] * radius)
            {
                let mut piece = surface.piece;
                // From afar only what changes the outline is worth moving.
                piece.joint = piece.joint.filter(|it| level < 2 || !it.motion.is_control());
                join(pieces, piece);
            }
            *pieces = std::mem::take(pieces).into_iter().map(Piece::with_edges).collect();
            pieces.sort_by_key(|piece| piece.clear);
        }
        Ok(Model {
            bulk: Bulk::of(&levels[0]),
            levels,
            radius,
            eye: file.eye.unwrap_or_default(),
            cockpit: file.cockpit.clone(),
            number: file.number,
            dials: file.dials,
        })
    }

    fn surfaces(&self, file: &ModelFile, level: usize, nesting: usize) -> Result<Vec<Surface>> {
        let mut all = Vec::new();
        for part in &file.parts {
            let line = || format!("{}, line {}", file.path.display(), part.line);
            let own = match &part.model {
                _ if nesting == MAX_NESTING => {
                    Err(anyhow!("models include each other more than {MAX_NESTING} deep").context(line()))?
                }
                Some(name) => self.surfaces(self.file(name).with_context(line)?, level, nesting + 1)?,
                None => self.shape(part, level).with_context(line)?,
            };
            self.corners.set(self.corners.get() + own.iter().map(|it| 10 + it.piece.vertices.len()).sum::<usize>());
            ensure!(self.corners.get() <= MAX_CORNERS, "{}: the models have too many corners in all", line());
            let numbers =
                |pair: &[String; 2]| Ok([number_of(self.materials, &pair[0])?, number_of(self.materials, &pair[1])?]);
            let repaints = part.repaint.iter().map(numbers).collect::<Result<Vec<_>>>().with_context(line)?;
            let own: Vec<Surface> = own.into_iter().map(|it| placed(it.repainted(&repaints), part)).collect();
            let mirrored = own
                .iter()
                .filter(|_| part.mirror)
                .cloned()
                .map(|it| it.placed(Affine3A::from_scale(vec3(1.0, -1.0, 1.0))));
            all.extend(mirrored.collect::<Vec<_>>().into_iter().chain(own));
        }
        Ok(all)
    }

    fn shape(&self, part: &Part, level: usize) -> Result<Vec<Surface>> {
        let Some(stem) = &part.obj else { return Tools::new(part, level, self.materials)?.make() };
        let patches = self.meshes.get(stem).with_context(|| format!("there is no file models/{stem}.obj"))?;
        let known = || patches.iter().flat_map(|it| &it.names).map(String::as_str);
        if let Some(name) = part.objects.iter().find(|&name| !known().any(|it| it == name)) {
            let known: Vec<&str> = known().collect::<BTreeSet<_>>().into_iter().collect();
            return Err(anyhow!("{stem}.obj has no object named {name:?}{}", suggestion(name, known.into_iter())));
        }
        let surface = |patch: &Patch| {
            let paint = if part.paint.is_empty() { &patch.paint } else { &part.paint };
            Ok(patch.surface(level, number_of(self.materials, paint)?, self.materials[paint].clear > 0.0))
        };
        patches.iter().filter(|it| it.is_among(&part.objects)).map(surface).collect()
    }
}

fn placed(surface: Surface, part: &Part) -> Surface {
    let mut surface = surface.placed(part.placement());
    surface.piece.joint = part.moves.as_ref().map(|it| it.joint(part.at)).or(surface.piece.joint);
    surface.piece.outside_only |= part.outside_only;
    surface
}

/// A piece numbers its corners in 16 bits, so a full one is followed by another.
fn join(pieces: &mut Vec<Piece>, new: Piece) {
    let kind = |piece: &Piece| (piece.joint, piece.outside_only, piece.clear, piece.camp);
    let has_room = |piece: &Piece| piece.vertices.len() + new.vertices.len() <= usize::from(u16::MAX);
    let Some(piece) = pieces.iter_mut().rfind(|piece| kind(piece) == kind(&new) && has_room(piece)) else {
        return pieces.push(new);
    };
    let first = piece.vertices.len() as u16;
    piece.faces.extend(new.faces.iter().map(|face| Face { corners: face.corners.map(|it| it + first), ..*face }));
    piece.vertices.extend(new.vertices);
    piece.lines.extend(new.lines);
}
