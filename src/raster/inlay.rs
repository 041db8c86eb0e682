//! A finished picture, laid into a rectangle of another.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::frame::{Frame, mix};
use super::lanes::Canvas;

#[derive(Clone, Debug)]
pub struct Inlay {
    pub corner: IVec2,
    pub size: UVec2,
    pub picture: Arc<Frame>,
}

/// The pixels from `first` on, as far as they are within `limits`.
fn span(first: i32, count: u32, limits: Range<usize>) -> Range<usize> {
    let within = |at: i32| (at.max(0) as usize).clamp(limits.start, limits.end);
    within(first)..within(first + count as i32)
}

impl Inlay {
    pub(super) fn rows(&self, rows: Range<usize>) -> Range<usize> {
        span(self.corner.y, self.size.y, rows)
    }

    #[inline(never)]
    pub(super) fn paint(&self, canvas: &mut Canvas, width: usize) {
        let (pixels, stride) = (self.picture.pixels(), self.picture.width() as usize);
        let tap = |at: usize, axis: usize| {
            Frame::tap((at as i32 - self.corner[axis]) as u32, self.size[axis], self.picture.size()[axis])
        };
        let columns: Vec<_> = span(self.corner.x, self.size.x, 0..width).map(|x| (x, tap(x, 0))).collect();
        for y in self.rows(canvas.rows.clone()) {
            let (above, below, down) = tap(y, 1);
            for &(x, (left, right, across)) in &columns {
                let [upper, lower] =
                    [above, below].map(|it| mix(pixels[it * stride + left], pixels[it * stride + right], across));
                canvas.colours[(y - canvas.rows.start) * canvas.stride + x] = mix(upper, lower, down);
            }
        }
    }
}
