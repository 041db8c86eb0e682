//! Finds the edges of a piece, so that those which show can be smoothed.

use std::collections::BTreeMap;

use super::{Edge, Piece};

impl Piece {
    pub(super) fn with_edges(mut self) -> Self {
        // A crease has its corners twice over, so they are matched by their places.
        let place =
            |corner: u16| self.vertices[usize::from(corner)].at.to_array().map(|it| (it * 8192.0).round() as i32);
        let normal = |corner: u16| self.vertices[usize::from(corner)].normal;
        let (mut unmatched, mut edges) = (BTreeMap::<_, Edge>::new(), Vec::new());
        for (number, face) in (0..).zip(&self.faces) {
            for side in 0..3 {
                let [from, to] = [side, (side + 1) % 3].map(|it| face.corners[it]);
                if let Some(twin) = unmatched.remove(&[to, from].map(place)) {
                    let is_creased =
                        normal(twin.ends[0]).dot(normal(to)).min(normal(twin.ends[1]).dot(normal(from))) < 0.9;
                    let is_sharp = is_creased || self.faces[twin.faces[0] as usize].material != face.material;
                    edges.push(Edge { faces: [twin.faces[0], number], is_sharp, ..twin });
                } else {
                    let open = Edge { ends: [from, to], faces: [number; 2], is_sharp: true };
                    edges.extend(unmatched.insert([from, to].map(place), open));
                }
            }
        }
        edges.extend(unmatched.into_values());
        self.edges = edges;
        self
    }
}
