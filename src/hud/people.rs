//! The other people on a server: their table, and what they say.

use std::collections::VecDeque;

use glam::{Vec2, Vec4, vec2};

use super::emblems::{camp_ink, draw_emblem};
use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, DIM, GREEN, RED, WHITE, faded};
use crate::gui::words::Words;
use crate::math::ramp;
use crate::view::{Cue, Person, Snapshot, Talk};

pub const TABLE_WIDTH: f32 = 380.0;
const ROW: f32 = 24.0;
/// A ping is amber from the first of these, and red from the second.
const SLOW_MS: (u32, u32) = (120, 300);

const MOST_LINES: usize = 7;
const SHOWN_S: f32 = 14.0;
const CHAT_WIDTH: f32 = 430.0;
const LETTERS: f32 = 15.0;
const PITCH: f32 = 21.0;
/// The figures take this much of the bottom.
const FIGURES: f32 = 150.0;

/// The newest is first, and each has the time when it was said.
#[derive(Clone, Debug, Default)]
pub struct Chat(VecDeque<(f64, Talk)>);

/// What is being typed, and whether it is for the camp alone.
pub type Draft<'a> = (&'a str, bool);

/// Returns how tall a table of up to that many `rows` is.
pub fn table_height(people: &[Person], rows: usize) -> f32 {
    ROW * (people.len().min(rows) + 1) as f32
}

/// It is drawn from its top left corner. Whoever is `you` is always in it.
pub fn draw_table(canvas: &mut Canvas, corner: Vec2, people: &[Person], you: &str, rows: usize) {
    let (words, columns) = (canvas.words.clone(), [250.0, 312.0, TABLE_WIDTH]);
    let at = |row: usize, across: f32| corner + vec2(across, ROW * (row as f32 + 0.4));
    canvas.print(at(0, 0.0), Align::Left, 14.0, DIM, &words.with("people.title", &[("count", &people.len())]));
    for (across, name) in columns.into_iter().zip(["board.kills", "board.lost", "people.ping"]) {
        canvas.fitted(at(0, across), Align::Right, 14.0, 56.0, DIM, &words.say(name));
    }
    let room = if people.len() > rows { rows - 1 } else { rows };
    let mut shown: Vec<&Person> = people.iter().take(room).collect();
    if let Some((own, last)) = people.iter().skip(room).find(|it| it.name == you).zip(shown.last_mut()) {
        *last = own;
    }
    for (row, person) in (1..).zip(&shown) {
        let ink = if person.name == you {
            AMBER
        } else if person.seat.is_some() {
            WHITE
        } else {
            DIM
        };
        match person.seat {
            Some((camp, _)) => draw_emblem(canvas, camp, at(row, 6.0), 5.0, 1.0),
            None => _ = canvas.print(at(row, 6.0), Align::Centre, 14.0, DIM, "◉"),
        }
        let name = if person.is_robot { format!("⚙ {}", person.name) } else { person.name.clone() };
        canvas.fitted(at(row, 20.0), Align::Left, 17.0, 190.0, ink, &name);
        let line =
            [GREEN, AMBER, RED][usize::from(person.ping_ms >= SLOW_MS.0) + usize::from(person.ping_ms >= SLOW_MS.1)];
        for (across, (count, ink)) in
            columns.into_iter().zip([(person.kills, ink), (person.losses, ink), (person.ping_ms, line)])
        {
            canvas.print(at(row, across), Align::Right, 17.0, ink, &count.to_string());
        }
    }
    if people.len() > room {
        canvas.print(
            at(rows, 20.0),
            Align::Left,
            15.0,
            DIM,
            &words.with("people.more", &[("count", &(people.len() - room))]),
        );
    }
}

/// Returns who speaks, in their colour, and then the words. The two never run together, so no name can pass for words.
fn parts_of(talk: &Talk, words: &Words) -> (String, Vec4, String, Vec4) {
    let notice = |phrase, name| (String::new(), DIM, words.with(phrase, &[("name", name)]), DIM);
    match talk {
        Talk::Said { name, text, .. } if name.is_empty() => ("⚑".to_owned(), AMBER, text.clone(), AMBER),
        Talk::Said { name, camp, text, is_for_the_camp } => {
            let ink = camp.map_or(DIM, |it| camp_ink(it).lerp(WHITE, 0.35));
            let speaker =
                words.with(if *is_for_the_camp { "chat.said_to_camp" } else { "chat.said" }, &[("name", name)]);
            (speaker, ink, text.clone(), if *is_for_the_camp { ink } else { WHITE })
        }
        Talk::Joined(name) => notice("chat.joined", name),
        Talk::Left(name) => notice("chat.left", name),
        Talk::Kicked(name) => notice("chat.kicked", name),
    }
}

impl Chat {
    /// Returns a sound if someone has spoken in this tick.
    pub fn observe(&mut self, snapshot: &Snapshot) -> Option<Cue> {
        for talk in &snapshot.talk {
            self.0.truncate(MOST_LINES - 1);
            self.0.push_front((snapshot.seconds, talk.clone()));
        }
        snapshot.talk.iter().any(|it| matches!(it, Talk::Said { .. })).then_some(Cue::Radio)
    }

    /// Makes every line an old one, for a battle whose clock begins again.
    pub fn aged(self) -> Self {
        Self(self.0.into_iter().map(|it| (-f64::from(SHOWN_S), it.1)).collect())
    }

    /// It goes over the flight, at the left. While something is typed, the old lines come back.
    pub fn draw(&self, canvas: &mut Canvas, now: f64, draft: Option<Draft>) {
        let mut foot = vec2(22.0, canvas.size.y - FIGURES);
        if let Some((typed, is_for_the_camp)) = draft {
            let to = canvas.words.say(if is_for_the_camp { "chat.to_camp" } else { "chat.to_all" });
            let lines = canvas.wrap(&format!("{typed}_"), 17.0, CHAT_WIDTH);
            let size = vec2(CHAT_WIDTH + 16.0, 32.0 + PITCH * lines.len() as f32);
            let top = foot - Vec2::Y * size.y;
            canvas.panel(top + vec2(CHAT_WIDTH, size.y) / 2.0, size, 9.0, BOARD);
            canvas.fitted(top + Vec2::Y * 14.0, Align::Left, 14.0, CHAT_WIDTH, AMBER, &to);
            canvas.lines(top + Vec2::Y * 36.0, Align::Left, 17.0, PITCH, WHITE, &lines);
            foot.y -= size.y + 4.0;
        }
        let opacity = |said: f64| if draft.is_some() { 1.0 } else { ramp(SHOWN_S, SHOWN_S - 1.0, (now - said) as f32) };
        self.draw_lines(canvas, foot, vec2(CHAT_WIDTH, PITCH * MOST_LINES as f32), opacity);
    }

    /// Draws as many as fit in that `room`, upwards from its bottom left corner.
    pub fn draw_lines(&self, canvas: &mut Canvas, mut foot: Vec2, room: Vec2, opacity: impl Fn(f64) -> f32) {
        let top = foot.y - room.y;
        for (opacity, talk) in self.0.iter().map(|it| (opacity(it.0), &it.1)).filter(|it| it.0 > 0.0) {
            let (speaker, speakers_ink, text, ink) = parts_of(talk, &canvas.words);
            let indent =
                if speaker.is_empty() { 0.0 } else { canvas.width_of(&speaker, LETTERS).min(0.45 * room.x) + 7.0 };
            let lines = canvas.wrap(&text, LETTERS, room.x - indent);
            let width = indent + lines.iter().map(|it| canvas.width_of(it, LETTERS)).fold(0.0, f32::max);
            let height = PITCH * lines.len() as f32;
            if foot.y - height < top - 0.5 {
                break;
            }
            foot.y -= height;
            canvas.plate(foot + vec2(width, height) / 2.0, vec2(width + 16.0, height - 2.0), 8.0, opacity);
            let first = foot + Vec2::Y * PITCH / 2.0;
            canvas.fitted(first, Align::Left, LETTERS, 0.45 * room.x, faded(speakers_ink, opacity), &speaker);
            canvas.lines(first + Vec2::X * indent, Align::Left, LETTERS, PITCH, faded(ink, opacity), &lines);
        }
    }
}
