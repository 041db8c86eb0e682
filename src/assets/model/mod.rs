//! Models: written as parts in `data/models/`, and built into meshes at three levels of detail.

mod parts;
mod shapes;
mod surface;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Vec3, vec3};
use serde::Deserialize;

use super::Colour;
use parts::Part;
pub use parts::{ModelFile, Motion};
use shapes::Tools;
use surface::Surface;

/// From the nearest to the furthest.
pub const LEVELS: usize = 3;
/// Parts smaller than this share of the model's radius are left out of each level.
const SMALLEST_PART: [f32; LEVELS] = [0.0, 0.07, 0.2];
const MAX_NESTING: usize = 4;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub colour: Colour,
    /// The strength of the highlight.
    #[serde(default)]
    pub shine: f32,
    /// From 0 (solid) to 1.
    #[serde(default)]
    pub clear: f32,
    /// Multiplies the colour by that of each copy: an aircraft's camp, a house's roof.
    #[serde(default)]
    pub tinted: bool,
    /// Its colour after dark, whatever the light.
    pub glow: Option<Colour>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub at: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Anticlockwise from outside.
    pub corners: [u16; 3],
    /// Its place in [`Models::materials`].
    pub material: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub motion: Motion,
    pub pivot: Vec3,
    /// As long as the angle, in radians, that the full motion turns through.
    pub turn: Vec3,
}

/// Triangles that move as one.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub joint: Option<Joint>,
    /// Left out when the camera is the pilot.
    pub outside_only: bool,
    pub clear: bool,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face>,
}

#[derive(Debug)]
pub struct Model {
    /// Clear pieces come last in each.
    pub levels: [Vec<Piece>; LEVELS],
    /// About the origin.
    pub radius: f32,
    /// The material with the most area facing up.
    pub roof: u16,
    pub eye: Vec3,
    pub cockpit: Option<String>,
}

#[derive(Debug)]
pub struct Models {
    pub materials: Vec<Material>,
    by_name: BTreeMap<String, Model>,
}

struct Builder<'a> {
    files: &'a BTreeMap<String, ModelFile>,
    materials: &'a BTreeMap<String, Material>,
}

impl Models {
    pub fn build(files: &BTreeMap<String, ModelFile>, materials: &BTreeMap<String, Material>) -> Result<Self> {
        let builder = Builder { files, materials };
        let models =
            files.keys().map(|name| Ok((name.clone(), builder.model(name).with_context(|| format!("model {name}"))?)));
        Ok(Self { materials: materials.values().copied().collect(), by_name: models.collect::<Result<_>>()? })
    }

    /// # Panics
    /// If the program asks for a model that `data/models/` lacks.
    pub fn get(&self, name: &str) -> &Model {
        self.by_name.get(name).unwrap_or_else(|| panic!("there is no model named {name}"))
    }
}

impl Model {
    /// Both wings, the tail and what is between them, each as a model around its own middle.
    pub fn broken_up(&self) -> Vec<(Vec3, Model)> {
        let region_of = |at: Vec3| match at {
            at if at.x < -0.4 * self.radius => 0,
            at if at.y.abs() > 0.22 * self.radius => 1 + usize::from(at.y > 0.0),
            _ => 3,
        };
        let middles =
            [vec3(-0.6, 0.0, 0.0), vec3(0.0, -0.55, 0.0), vec3(0.0, 0.55, 0.0), Vec3::ZERO].map(|it| it * self.radius);
        let fragment = |(region, middle): (usize, Vec3)| {
            let keep = |piece: &Piece| {
                let centre =
                    |face: &Face| face.corners.iter().map(|&it| piece.vertices[usize::from(it)].at).sum::<Vec3>() / 3.0;
                Piece {
                    faces: piece.faces.iter().filter(|face| region_of(centre(face)) == region).copied().collect(),
                    vertices: piece.vertices.iter().map(|it| Vertex { at: it.at - middle, ..*it }).collect(),
                    ..Piece::default()
                }
            };
            let solid = |piece: &&Piece| !piece.clear && !piece.outside_only && piece.joint.is_none();
            let levels = [1, 2, 2].map(|level| self.levels[level].iter().filter(solid).map(keep).collect());
            (middle, Model { levels, radius: 0.7 * self.radius, roof: self.roof, eye: Vec3::ZERO, cockpit: None })
        };
        middles.into_iter().enumerate().map(fragment).collect()
    }
}

impl Builder<'_> {
    fn model(&self, name: &str) -> Result<Model> {
        let finest = self.surfaces(name, 0, 0)?;
        let radius = finest.iter().flat_map(|it| &it.piece.vertices).map(|it| it.at.length()).fold(0.0, f32::max);
        let mut levels: [Vec<Piece>; LEVELS] = Default::default();
        for (level, pieces) in levels.iter_mut().enumerate() {
            for surface in
                self.surfaces(name, level, 0)?.into_iter().filter(|it| it.reach >= SMALLEST_PART[level] * radius)
            {
                let mut piece = surface.piece;
                // From afar only what changes the outline is worth moving.
                piece.joint = piece.joint.filter(|it| level < 2 || !it.motion.is_control());
                join(pieces, piece)?;
            }
            pieces.sort_by_key(|piece| piece.clear);
        }
        let file = &self.files[name];
        Ok(Model { roof: roof_of(&levels[0]), levels, radius, eye: file.eye, cockpit: file.cockpit.clone() })
    }

    fn surfaces(&self, name: &str, level: usize, nesting: usize) -> Result<Vec<Surface>> {
        ensure!(nesting < MAX_NESTING, "models include each other more than {MAX_NESTING} deep");
        let file = self.files.get(name).with_context(|| format!("there is no model named {name:?}"))?;
        let mut all = Vec::new();
        for (number, part) in file.parts.iter().enumerate() {
            let own = self.part(part, level, nesting).with_context(|| format!("part {}", number + 1))?;
            let mirrored = own
                .iter()
                .filter(|_| part.mirror)
                .cloned()
                .map(|it| it.placed(Affine3A::from_scale(vec3(1.0, -1.0, 1.0))));
            all.extend(mirrored.collect::<Vec<_>>().into_iter().chain(own));
        }
        Ok(all)
    }

    fn part(&self, part: &Part, level: usize, nesting: usize) -> Result<Vec<Surface>> {
        let surfaces = match &part.model {
            Some(name) => self.surfaces(name, level, nesting + 1)?,
            None => Tools::new(part, level, self.materials)?.make()?,
        };
        let finish = |surface: Surface| {
            let mut surface = surface.placed(part.placement());
            surface.piece.joint = part.moves.as_ref().map(|it| it.joint(part.at)).or(surface.piece.joint);
            surface.piece.outside_only |= part.outside_only;
            surface
        };
        Ok(surfaces.into_iter().map(finish).collect())
    }
}

fn roof_of(pieces: &[Piece]) -> u16 {
    let mut areas = BTreeMap::<u16, f32>::new();
    for piece in pieces {
        for face in &piece.faces {
            let [a, b, c] = face.corners.map(|it| piece.vertices[usize::from(it)].at);
            *areas.entry(face.material).or_default() += (b - a).cross(c - a).z.max(0.0);
        }
    }
    areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(material, _)| material)
}

fn join(pieces: &mut Vec<Piece>, new: Piece) -> Result<()> {
    let kind = |piece: &Piece| (piece.joint, piece.outside_only, piece.clear);
    let Some(piece) = pieces.iter_mut().find(|piece| kind(piece) == kind(&new)) else {
        pieces.push(new);
        return Ok(());
    };
    ensure!(piece.vertices.len() + new.vertices.len() <= usize::from(u16::MAX), "it has more than 65,535 corners");
    let first = piece.vertices.len() as u16;
    piece.faces.extend(new.faces.iter().map(|face| Face { corners: face.corners.map(|it| it + first), ..*face }));
    piece.vertices.extend(new.vertices);
    Ok(())
}

#[cfg(test)]
mod tests;
