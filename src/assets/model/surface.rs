//! A skin stretched over rings of points: what every shape of part comes down to.

use glam::{Affine3A, Vec3};

use super::{Face, Joint, Line, LineKind, Motion, Piece, Vertex};

#[derive(Clone, Debug)]
pub struct Surface {
    pub piece: Piece,
    /// Roughly half its size as seen from afar, which decides the levels that it is in.
    pub reach: f32,
}

impl Surface {
    /// Each ring closes on itself, and the ends are capped. A point or a ring given twice makes a
    /// crease. `material` is asked with a ring and a point.
    pub fn skin(rings: &[Vec<Vec3>], material: impl Fn(usize, usize) -> u16) -> Self {
        let (around, last) = (rings[0].len(), rings.len() - 1);
        let hub = |ring: &Vec<Vec3>| vec![ring.iter().sum::<Vec3>() / around as f32; around];
        let ends = [[hub(&rings[0]), rings[0].clone()], [rings[last].clone(), hub(&rings[last])]];
        let points: Vec<Vec3> = ends[0].iter().chain(rings).chain(&ends[1]).flatten().copied().collect();
        let mut faces = Vec::new();
        for ring in 0..rings.len() + 3 {
            for point in 0..around {
                let corner = |along: usize, round: usize| ((ring + along) * around + (point + round) % around) as u16;
                let material = material(ring.saturating_sub(2).min(last - 1), point);
                let halves = [[corner(0, 0), corner(0, 1), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(1, 0)]];
                faces.extend(halves.map(|corners| Face { corners, material }));
            }
        }
        let volume = |face: &Face| {
            let [a, b, c] = face.corners.map(|it| points[usize::from(it)] - points[0]);
            a.cross(b).dot(c)
        };
        if faces.iter().map(volume).sum::<f32>() < 0.0 {
            for face in faces.iter_mut() {
                face.corners.swap(1, 2);
            }
        }
        Self::of(&points, faces)
    }

    /// Drops faces with no area and points with no face, and smooths the normals.
    pub fn of(points: &[Vec3], mut faces: Vec<Face>) -> Self {
        let normal = |face: &Face| {
            let [a, b, c] = face.corners.map(|it| points[usize::from(it)]);
            (b - a).cross(c - a)
        };
        faces.retain(|face| normal(face).length_squared() > 1e-14);
        let (mut vertices, mut renumbered) = (Vec::new(), vec![None; points.len()]);
        let mut area = 0.0;
        for face in &mut faces {
            let normal = normal(face);
            area += normal.length() / 2.0;
            for corner in &mut face.corners {
                let at = points[usize::from(*corner)];
                *corner = *renumbered[usize::from(*corner)].get_or_insert_with(|| {
                    vertices.push(Vertex { at, normal: Vec3::ZERO });
                    (vertices.len() - 1) as u16
                });
                vertices[usize::from(*corner)].normal += normal;
            }
        }
        for it in vertices.iter_mut() {
            it.normal = it.normal.normalize_or(Vec3::Z);
        }
        Self { piece: Piece { vertices, faces, ..Piece::default() }, reach: f32::sqrt(area) * 0.8 }
    }

    /// Gives every face its own flat normal.
    pub fn faceted(self) -> Self {
        let (mut vertices, mut faces): (Vec<Vertex>, _) = (Vec::new(), self.piece.faces);
        for face in &mut faces {
            let [a, b, c] = face.corners.map(|it| self.piece.vertices[usize::from(it)].at);
            let normal = (b - a).cross(c - a).normalize();
            face.corners = [a, b, c].map(|at| {
                // Faces in one plane come one after another.
                let mut recent = (0..vertices.len()).rev().take(64);
                let same = recent.find(|&it| vertices[it].at == at && vertices[it].normal.dot(normal) > 0.999);
                same.unwrap_or_else(|| {
                    vertices.push(Vertex { at, normal });
                    vertices.len() - 1
                }) as u16
            });
        }
        Self { piece: Piece { vertices, faces, ..self.piece }, ..self }
    }

    /// Each pair is a material, and the one that takes its place.
    pub fn repainted(mut self, pairs: &[[u16; 2]]) -> Self {
        for face in &mut self.piece.faces {
            face.material = pairs.iter().find(|it| it[0] == face.material).map_or(face.material, |it| it[1]);
        }
        self
    }

    /// Adds the joints between panels, around every `step`th of the `rings` and along these points of them.
    pub fn panelled(mut self, rings: &[Vec<Vec3>], step: usize, along: &[usize]) -> Self {
        let vertices = &self.piece.vertices;
        let normal = |at: Vec3| vertices.iter().filter(|it| it.at == at).map(|it| it.normal).sum::<Vec3>();
        let around = rings
            .iter()
            .step_by(step)
            .flat_map(|ring| (0..ring.len()).map(|it| [ring[it], ring[(it + 1) % ring.len()]]));
        let lengthwise = rings.windows(2).flat_map(|pair| along.iter().map(|&it| [pair[0][it], pair[1][it]]));
        let joint = |ends: [Vec3; 2]| Line {
            ends,
            width_m: 0.012,
            kind: LineKind::Joint((normal(ends[0]) + normal(ends[1])).normalize_or_zero()),
        };
        self.piece.lines = around.chain(lengthwise).filter(|it| it[0].distance(it[1]) > 0.02).map(joint).collect();
        self
    }

    pub fn placed(mut self, placement: Affine3A) -> Self {
        let determinant = placement.matrix3.determinant();
        for vertex in &mut self.piece.vertices {
            *vertex = Vertex {
                at: placement.transform_point3(vertex.at),
                normal: placement.transform_vector3(vertex.normal).normalize(),
            };
        }
        for line in &mut self.piece.lines {
            (line.ends, line.width_m) =
                (line.ends.map(|it| placement.transform_point3(it)), line.width_m * libm::cbrtf(determinant.abs()));
            if let LineKind::Joint(normal) = &mut line.kind {
                *normal = placement.transform_vector3(*normal).normalize_or_zero();
            }
        }
        if determinant < 0.0 {
            for face in &mut self.piece.faces {
                face.corners.swap(1, 2);
            }
        }
        self.piece.joint = self.piece.joint.map(|joint| {
            // A mirrored joint moves as its twin's reflection, but for those that work in opposition.
            let opposed = matches!(joint.motion, Motion::Aileron | Motion::Rudder);
            let angle = joint.turn.length() * if determinant < 0.0 && !opposed { -1.0 } else { 1.0 };
            let turn = placement.transform_vector3(joint.turn).normalize_or_zero() * angle;
            Joint { pivot: placement.transform_point3(joint.pivot), turn, ..joint }
        });
        self.reach *= libm::cbrtf(determinant.abs());
        self
    }
}
