//! Visiting a grid from far to near, for the map's tiles and a submap's cells alike.
//!
//! One sweep chosen from the camera's heading goes wrong at wide angles and looking down. So the
//! grid is cut at the eye into four quadrants, then the four arms of the eye's row and column, then
//! the eye's own square, and each piece is swept towards the eye. A line of sight only ever crosses
//! squares in the reverse of that order.

use std::ops::Range;

use glam::{IVec2, Vec2, ivec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// The axis nearer to a direction. Used as the outer one, it makes rows lie across the view.
    pub fn along(direction: Vec2) -> Self {
        if direction.x.abs() > direction.y.abs() { Self::X } else { Self::Y }
    }
}

/// One of the eight ways through a rectangle: four starting corners, two outer axes.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// +1 or -1 on each axis.
    pub step: IVec2,
    pub outer: Axis,
}

pub fn sweep(xs: Range<i32>, ys: Range<i32>, order: Order) -> impl Iterator<Item = IVec2> {
    let start = |range: &Range<i32>, step: i32| if step > 0 { range.start } else { range.end - 1 };
    let first = ivec2(start(&xs, order.step.x), start(&ys, order.step.y));
    let along_x = (xs.len() as i32, order.step * IVec2::X);
    let along_y = (ys.len() as i32, order.step * IVec2::Y);
    let ((rows, next_row), (columns, next_column)) =
        if order.outer == Axis::X { (along_x, along_y) } else { (along_y, along_x) };
    (0..rows).flat_map(move |row| (0..columns).map(move |column| first + next_row * row + next_column * column))
}

/// Every square of a `size` by `size` grid, such that none hides one that comes after it.
/// The `eye` may be off the grid.
pub fn far_to_near(size: i32, eye: IVec2, outer: Axis) -> impl Iterator<Item = IVec2> {
    const PIECES: [(i32, i32); 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1), (0, 0)];
    let side_of = move |eye: i32, side: i32| {
        let (before, after) = (eye.clamp(0, size), eye.saturating_add(1).clamp(0, size));
        match side {
            -1 => 0..before,
            0 => before..after,
            _ => after..size,
        }
    };
    let towards_eye = |side: i32| if side > 0 { -1 } else { 1 };
    PIECES.into_iter().flat_map(move |(x, y)| {
        sweep(side_of(eye.x, x), side_of(eye.y, y), Order { step: ivec2(towards_eye(x), towards_eye(y)), outer })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_eight_orders_differ_and_each_visits_every_square_once() {
        let mut orders = BTreeSet::new();
        for step in [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)] {
            for outer in [Axis::X, Axis::Y] {
                let mut visited: Vec<_> = sweep(2..5, 0..2, Order { step, outer }).map(|at| at.to_array()).collect();
                orders.insert(visited.clone());
                visited.sort_unstable();
                assert_eq!(visited, [[2, 0], [2, 1], [3, 0], [3, 1], [4, 0], [4, 1]]);
            }
        }
        assert_eq!(orders.len(), 8);
    }

    #[test]
    fn a_square_comes_before_its_neighbours_on_the_side_of_the_eye() {
        for eye in sweep(-2..10, -2..10, Order { step: IVec2::ONE, outer: Axis::X }) {
            for outer in [Axis::X, Axis::Y] {
                let order: Vec<_> = far_to_near(8, eye, outer).collect();
                assert_eq!(order.len(), 64);
                for (turn, &square) in order.iter().enumerate() {
                    let towards = (eye - square).signum();
                    for nearer in [square + towards * IVec2::X, square + towards * IVec2::Y] {
                        assert!(!order[..turn].contains(&nearer), "{nearer} before {square} from {eye}");
                    }
                }
            }
        }
    }
}
