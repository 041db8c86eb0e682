//! Finds how much of the foot of the picture the cockpit and the wings hide, so that the world there need not be drawn.

use super::BAND_ROWS;
use super::list::{DrawList, Entry};

/// Only one row in this many is tried. A hole that fits between two shows the sea or the sky.
const ROWS_APART: usize = 16;

/// Gives the row from which the solid triangles of these lists cover the whole width, all the way down.
pub fn sill_of(lists: [&DrawList; 2]) -> u32 {
    let (size, mut spans) = (lists[0].lens.size, Vec::new());
    let mut is_covered = |&y: &usize| {
        spans.clear();
        for entry in lists.iter().flat_map(|it| &it.bands[y / BAND_ROWS].entries) {
            if let Entry::Triangle(it) = entry
                && it.paint.is_solid()
                && it.coverage.rows().contains(&y)
            {
                spans.push(it.coverage.crossings(y as f32));
            }
        }
        spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let reached = spans
            .iter()
            .fold(0.0, |reached: f32, it| if it[0] <= reached + 0.5 { reached.max(it[1]) } else { reached });
        reached > size.x as f32 - 1.0
    };
    (0..size.y as usize).rev().step_by(ROWS_APART).take_while(|y| is_covered(y)).last().map_or(size.y, |y| y as u32)
}
