//! A menu that is a list, with room for something beside it.

use std::ops::Range;
use std::rc::Rc;

use glam::{Vec2, Vec4, vec2, vec4};

use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, DIM, GREEN, WHITE, faded};

const ROW: f32 = 33.0;
const PADDING: f32 = 24.0;
const MARGIN: f32 = 22.0;
const INTRO_SIZE: f32 = 18.0;
const NOTE_ROOM: f32 = 58.0;
/// The share of a row, on its right, that its value takes.
const VALUE_SHARE: f32 = 0.5;
const SCROLL_LINES: usize = 3;
const FIGURE_ROOM: f32 = 62.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Choose,
    Less,
    More,
    /// A slider was dragged this far along, from 0 to 1.
    Drag(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Text(String),
    /// The text is shown between arrows.
    Choice(String),
    /// The value runs from 0 to 1, and is also shown as a figure.
    Slider(f32, String),
    /// Text over a needle that swings from -1 to 1.
    Meter(String, Option<f32>),
}

type Act<T> = dyn Fn(&mut T, Touch);
type Draw = dyn Fn(&mut Canvas, Vec2);

/// `T` is what the menu acts on.
pub struct Item<T> {
    pub label: String,
    pub value: Value,
    /// Shown at the foot while it has the focus.
    pub note: String,
    pub lit: bool,
    /// A tab of this colour in the margin groups it with its neighbours.
    pub tag: Option<Vec4>,
    pub act: Rc<Act<T>>,
}

/// Drawn on a panel of its own, from the corner inside that panel.
pub struct Side {
    pub size: Vec2,
    pub draw: Box<Draw>,
}

pub struct Sheet<T> {
    pub title: String,
    pub colour: Vec4,
    pub intro: String,
    pub width: f32,
    /// The body goes between the introduction and the items.
    pub body: Option<Side>,
    pub items: Vec<Item<T>>,
    pub side: Option<Side>,
    /// The sheet stands at the left, to leave the picture in sight.
    pub aside: bool,
}

#[derive(Debug, Default)]
pub struct Cursor {
    pub focus: usize,
    first: usize,
    /// The rows as they were last drawn: the corner of the first, their width, and how many there were.
    rows: (Vec2, f32, usize),
    /// An introduction that does not fit has been scrolled by this many lines, and can be by that many.
    scrolled: usize,
    overflow: usize,
}

impl Cursor {
    pub fn at(focus: usize) -> Self {
        Self { focus, ..Self::default() }
    }

    /// Returns whether the step went to the introduction, which is read through before the focus moves on.
    pub fn scroll(&mut self, down: bool) -> bool {
        let before = self.scrolled;
        if self.focus == 0 {
            self.scrolled =
                if down { (before + SCROLL_LINES).min(self.overflow) } else { before.saturating_sub(SCROLL_LINES) };
        }
        self.scrolled != before
    }

    /// The row under the pointer.
    pub fn row_at(&self, at: Vec2) -> Option<usize> {
        let (offset, (_, width, count)) = (at - self.rows.0, self.rows);
        ((0.0..width).contains(&offset.x) && (0.0..ROW * count as f32).contains(&offset.y))
            .then(|| self.first + (offset.y / ROW) as usize)
    }

    /// What a click there does to an item.
    pub fn touch_at(&self, at: Vec2, value: &Value) -> Touch {
        let (left, width) = (self.rows.0.x + (1.0 - VALUE_SHARE) * self.rows.1, VALUE_SHARE * self.rows.1);
        match value {
            Value::Slider(..) => Touch::Drag(((at.x - left) / (width - FIGURE_ROOM)).clamp(0.0, 1.0)),
            Value::Choice(_) if (left - 20.0..left + width / 3.0).contains(&at.x) => Touch::Less,
            _ => Touch::Choose,
        }
    }

    /// Whether the pointer is on the half of a row that has the value.
    pub fn is_on_value(&self, at: Vec2) -> bool {
        at.x > self.rows.0.x + (1.0 - VALUE_SHARE) * self.rows.1 - 12.0
    }
}

impl<T> Sheet<T> {
    pub fn new(title: String, width: f32, items: Vec<Item<T>>) -> Self {
        Self { title, colour: WHITE, intro: String::new(), width, body: None, items, side: None, aside: false }
    }

    pub fn draw(&self, canvas: &mut Canvas, cursor: &mut Cursor) {
        let inner = self.width - 2.0 * PADDING;
        let note_room = if self.items.iter().any(|it| !it.note.is_empty()) { NOTE_ROOM } else { 14.0 };
        let fixed = 70.0 + note_room + self.body.as_ref().map_or(0.0, |it| it.size.y + 14.0);
        let room = canvas.size.y - 2.0 * MARGIN - fixed;
        // A long text gets smaller, and then scrolls, so as to leave room for the items.
        let lines_for =
            |size: f32| (((room - 14.0 - ROW * self.items.len().min(4) as f32) / (1.3 * size)) as usize).max(1);
        let mut fits = |size: &f32| canvas.lightly(|it| it.wrap(&self.intro, *size, inner)).len() <= lines_for(*size);
        let size = [INTRO_SIZE, 16.0, 14.0].into_iter().find(&mut fits).unwrap_or(16.0);
        let whole = canvas.lightly(|it| it.wrap(&self.intro, size, inner));
        cursor.overflow = whole.len().saturating_sub(lines_for(size));
        cursor.scrolled = cursor.scrolled.min(cursor.overflow);
        let intro = &whole[cursor.scrolled..][..whole.len() - cursor.overflow];
        let intro_height = intro.len() as f32 * 1.3 * size + if intro.is_empty() { 0.0 } else { 14.0 };
        let count = self.items.len().min((((room - intro_height) / ROW) as usize).max(1));
        let extent = vec2(self.width, fixed + intro_height + ROW * count as f32);
        let beside = self.side.as_ref().map_or(0.0, |it| it.size.x + 2.0 * PADDING + 14.0);
        let left = (canvas.size.x - extent.x - beside) / 2.0;
        let corner =
            vec2(if self.aside { left.min(0.05 * canvas.size.x) } else { left }, (canvas.size.y - extent.y) / 2.0);
        canvas.panel(corner + extent / 2.0, extent, 16.0, BOARD);
        canvas.panel(corner + vec2(PADDING + 22.0, 61.0), vec2(44.0, 3.0), 1.5, AMBER);
        canvas.fitted(corner + vec2(PADDING, 38.0), Align::Left, 34.0, inner, self.colour, &self.title);
        canvas.lightly(|it| {
            it.lines(corner + vec2(PADDING, 70.0 + 0.65 * size), Align::Left, size, 1.3 * size, WHITE, intro)
        });
        let shown = cursor.scrolled..cursor.scrolled + intro.len();
        draw_scroll_bar(canvas, corner + vec2(PADDING + inner, 70.0), intro_height - 14.0, shown, whole.len());
        if cursor.scrolled < cursor.overflow {
            canvas.print(corner + vec2(self.width / 2.0, 62.0 + intro_height), Align::Centre, 14.0, AMBER, "▼");
        }
        let mut top = corner + vec2(PADDING, 70.0 + intro_height);
        if let Some(body) = &self.body {
            (body.draw)(canvas, top);
            top.y += body.size.y + 14.0;
        }
        self.draw_rows(canvas, cursor, top, count);
        if let Some(item) = self.items.get(cursor.focus) {
            canvas.lightly(|canvas| {
                let (note, first) = (canvas.wrap(&item.note, 16.0, inner), top + Vec2::Y * (ROW * count as f32 + 20.0));
                canvas.lines(first, Align::Left, 16.0, 19.0, DIM, &note[..note.len().min(2)]);
            });
        }
        if let Some(side) = &self.side {
            let (corner, least) = (corner + Vec2::X * (self.width + 14.0), side.size + 2.0 * PADDING);
            // Two boards of nearly one height are given the same.
            let extent = if (least.y..1.3 * least.y).contains(&extent.y) { least.with_y(extent.y) } else { least };
            let corner = corner.with_y(corner.y.min(canvas.size.y - MARGIN - extent.y).max(0.0));
            canvas.panel(corner + extent / 2.0, extent, 16.0, BOARD);
            (side.draw)(canvas, corner + PADDING);
        }
    }

    fn draw_rows(&self, canvas: &mut Canvas, cursor: &mut Cursor, top: Vec2, count: usize) {
        let (inner, total) = (self.width - 2.0 * PADDING, self.items.len());
        cursor.focus = cursor.focus.min(total.saturating_sub(1));
        cursor.first = cursor.first.max((cursor.focus + 1).saturating_sub(count)).min(cursor.focus).min(total - count);
        cursor.rows = (top, inner, count);
        for (row, (index, item)) in self.items.iter().enumerate().skip(cursor.first).take(count).enumerate() {
            let (left, focused) = (top + Vec2::Y * ROW * (row as f32 + 0.5), index == cursor.focus);
            if focused || item.lit {
                let colour = if item.lit { faded(GREEN, 0.3) } else { vec4(1.0, 1.0, 1.0, 0.14) };
                canvas.panel(left + Vec2::X * inner / 2.0, vec2(inner + 20.0, ROW - 2.0), 8.0, colour);
            }
            if let Some(tag) = item.tag {
                canvas.panel(left - Vec2::X * 17.0, vec2(5.0, ROW - 6.0), 2.5, tag);
            }
            let share = if matches!(item.value, Value::None) { 1.0 } else { 1.0 - VALUE_SHARE };
            let taken = if let Value::Text(text) = &item.value {
                (inner - canvas.width_of(text, 17.0)).max(0.4 * inner)
            } else {
                share * inner
            };
            let used =
                canvas.fitted(left, Align::Left, 20.0, taken - 12.0, if focused { AMBER } else { WHITE }, &item.label);
            draw_value(canvas, &item.value, left + Vec2::X * inner, VALUE_SHARE * inner, inner - used - 14.0);
        }
        draw_scroll_bar(canvas, top + Vec2::X * inner, ROW * count as f32, cursor.first..cursor.first + count, total);
    }
}

/// Draws a bar beside the box with this top right `corner`, unless all its lines show.
fn draw_scroll_bar(canvas: &mut Canvas, corner: Vec2, height: f32, shown: Range<usize>, total: usize) {
    if shown.len() < total {
        let at = |line: usize| corner + vec2(16.0, height * line as f32 / total as f32);
        canvas.line(at(0), at(total), 4.0, faded(WHITE, 0.15));
        canvas.line(at(shown.start), at(shown.end), 4.0, DIM);
    }
}

/// Plain text may take all that is `free`; the rest take `width`.
fn draw_value(canvas: &mut Canvas, value: &Value, right: Vec2, width: f32, free: f32) {
    let (left, middle) = (right - Vec2::X * width, right - Vec2::X * width / 2.0);
    match value {
        Value::None => {}
        Value::Text(text) => _ = canvas.fitted(right, Align::Right, 17.0, free, DIM, text),
        Value::Choice(text) => {
            canvas.print(left, Align::Left, 15.0, DIM, "◀");
            canvas.fitted(middle, Align::Centre, 18.0, width - 36.0, WHITE, text);
            canvas.print(right, Align::Right, 15.0, DIM, "▶");
        }
        Value::Slider(level, text) => {
            canvas.bar(left, vec2(width - FIGURE_ROOM, 6.0), *level, AMBER);
            canvas.disc(left + Vec2::X * (width - FIGURE_ROOM) * *level, 7.0, WHITE);
            canvas.print(right, Align::Right, 17.0, WHITE, text);
        }
        Value::Meter(text, level) => {
            canvas.fitted(middle - Vec2::Y * 5.0, Align::Centre, 15.0, width, DIM, text);
            canvas.bar(left + Vec2::Y * 9.0, vec2(width, 4.0), 0.0, GREEN);
            if let Some(level) = &level {
                canvas.disc(middle + vec2(level * width / 2.0, 9.0), 5.0, GREEN);
            }
        }
    }
}
