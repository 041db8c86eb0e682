//! Models: written as parts in `data/models/` or given as OBJ files, and built into meshes at three levels of detail.

mod builder;
mod bulk;
mod edges;
mod fitting;
mod mtl;
mod obj;
mod orientation;
mod parts;
mod polygon;
mod reader;
mod shapes;
mod surface;
mod usage;
mod wavefront;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, vec3};

use super::document::plain;
use super::remark::Remark;
use super::{Biome, Colour};
pub use bulk::Bulk;
pub use parts::Motion;

/// The levels of detail run from the nearest to the furthest.
pub const LEVELS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub colour: Colour,
    /// The strength of the highlight.
    pub shine: f32,
    /// Transparency runs from 0 (solid) to 1.
    pub clear: f32,
    /// Multiplies the colour by that of each copy: an aircraft's camp, a house's roof.
    pub tinted: bool,
    /// Its colour after dark, whatever the light.
    pub glow: Option<Colour>,
    /// Each camp paints it in its own colour, in the order of the camps.
    pub camps: Option<[Colour; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub at: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// The corners run anticlockwise, seen from outside.
    pub corners: [u16; 3],
    /// Its place in [`Models::materials`].
    pub material: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub motion: Motion,
    pub pivot: Vec3,
    /// The axis, which is as long as the angle that the full motion turns through, in radians.
    pub turn: Vec3,
}

/// Triangles that move as one.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub joint: Option<Joint>,
    /// The piece is left out when the camera is the pilot.
    pub outside_only: bool,
    pub clear: bool,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face>,
    pub lines: Vec<Line>,
    pub edges: Vec<Edge>,
    /// It shows only on a copy of this camp's, counted from 0.
    pub camp: Option<u8>,
}

/// Something too thin for triangles.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub ends: [Vec3; 2],
    pub width_m: f32,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug)]
pub enum LineKind {
    /// It has a material.
    Wire(u16),
    /// It is a joint between panels, on a skin with this normal.
    Joint(Vec3),
}

/// Where two faces meet, or where one ends; the same face is then given twice.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [u16; 2],
    pub faces: [u32; 2],
    /// Whether it shows even where it is not in the outline: at a crease, or a border of paint.
    pub is_sharp: bool,
}

#[derive(Debug)]
pub struct Model {
    /// Clear pieces come last in each.
    pub levels: [Vec<Piece>; LEVELS],
    /// The radius of a bounding sphere about the origin.
    pub radius: f32,
    pub bulk: Bulk,
    pub eye: Vec3,
    pub cockpit: Option<String>,
    /// An aircraft's number is painted here on the left, and opposite on the right.
    pub number: Option<Vec3>,
    /// A cockpit's dials are of this kind.
    pub dials: Dials,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dials {
    #[default]
    Black,
    Cream,
}

#[derive(Debug)]
pub struct Models {
    pub materials: Vec<Material>,
    /// What `check` says of the files that they were read from.
    pub remarks: Vec<Remark>,
    by_name: BTreeMap<String, Arc<Model>>,
    /// Each country's own models, without its name before theirs.
    local: [BTreeMap<String, Arc<Model>>; Biome::ALL.len()],
}

impl Models {
    /// # Panics
    /// If the program asks for a model that `data/models/` lacks.
    pub fn get(&self, name: &str) -> &Arc<Model> {
        self.by_name
            .get(name)
            .or_else(|| self.by_name.get(&plain(name)))
            .unwrap_or_else(|| panic!("there is no model named {name}"))
    }
}

impl Models {
    /// Gives a country's own form of a model, if it has one.
    pub fn local(&self, biome: Biome, name: &str) -> &Arc<Model> {
        self.local[biome as usize].get(name).unwrap_or_else(|| self.get(name))
    }
}

impl Model {
    /// Both wings, the tail and what is between them, each as a model around its own middle.
    pub fn broken_up(&self) -> Vec<(Vec3, Arc<Model>)> {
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
                .with_edges()
            };
            let solid =
                |piece: &&Piece| !piece.clear && !piece.outside_only && piece.joint.is_none() && piece.camp.is_none();
            let levels: [Vec<Piece>; LEVELS] =
                [1, 2, 2].map(|level| self.levels[level].iter().filter(solid).map(keep).collect());
            (
                middle,
                Arc::new(Model {
                    bulk: Bulk::of(&levels[0]),
                    levels,
                    radius: 0.7 * self.radius,
                    eye: Vec3::ZERO,
                    cockpit: None,
                    number: None,
                    dials: Dials::default(),
                }),
            )
        };
        middles.into_iter().enumerate().map(fragment).collect()
    }
}

#[cfg(test)]
mod obj_tests;
#[cfg(test)]
mod tests;
