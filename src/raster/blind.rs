//! The part of each row that the cockpit is certain to cover, where nothing behind it need be painted.

use std::ops::Range;

use super::list::{BAND_ROWS, DrawList, Entry, Paint};

/// For each row of a band, one unbroken run of pixels.
#[derive(Clone, Copy, Default)]
pub struct Blind([(u16, u16); BAND_ROWS]);

impl Blind {
    /// Grows a run from the middle of each row, over the triangles that `list` has in front of everything.
    pub fn behind(list: &DrawList, band: usize, rows: &Range<usize>) -> Self {
        let (mut blind, width) = (Self::default(), list.lens.size.x as usize);
        let in_front = list.bands[band].iter().filter_map(|entry| match *entry {
            Entry::Triangle(index) if index < list.in_front => Some(&list.triangles[index as usize]),
            _ => None,
        });
        let plates: Vec<_> = in_front.filter(|it| it.coverage.stout && matches!(it.paint, Paint::Flat(_))).collect();
        for y in rows.clone() {
            let spans = plates.iter().filter(|it| it.coverage.rows().contains(&y)).map(|it| it.coverage.span(y, width));
            let spans: Vec<_> = spans.collect();
            let mut run = width / 2..width / 2;
            while let Some(span) =
                spans.iter().find(|it| it.contains(&run.end) || it.contains(&run.start.wrapping_sub(1)))
            {
                run = run.start.min(span.start)..run.end.max(span.end);
            }
            blind.0[y % BAND_ROWS] = (run.start as u16, run.end as u16);
        }
        blind
    }

    /// Cuts off an end of a span that is hidden. A span that shows on both sides stays whole.
    #[inline(always)]
    pub fn trim(&self, y: usize, span: Range<usize>) -> Range<usize> {
        let (start, end) = self.0[y % BAND_ROWS];
        let hidden = usize::from(start)..usize::from(end);
        let first = if hidden.contains(&span.start) { hidden.end } else { span.start };
        first..if hidden.contains(&span.end.wrapping_sub(1)) { hidden.start } else { span.end }
    }
}
