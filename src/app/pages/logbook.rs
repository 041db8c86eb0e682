//! A mercenary's logbook, with their medals, wingmen and feuds beside it.

use glam::{Vec2, Vec4, vec2};

use super::missions::draw_medal;
use super::{Item, Sheet};
use crate::app::App;
use crate::battle::war::aces::ACES;
use crate::battle::war::career::{Career, Entry, Medal, RANK_WORTH};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, WHITE};
use crate::gui::menu::Side;
use crate::gui::words::Words;
use crate::hud::boards::draw_record;
use crate::hud::war::outcome_text;

const SIDE_WIDTH: f32 = 340.0;
const MEDAL_ROW: f32 = 40.0;
const SIGNS: [&str; 12] = ["$", "♠", "3", "⚙", "✖", "☠", "⚓", "⇄", "✚", "∞", "★", "♛"];

impl App {
    pub(super) fn logbook_page(&self) -> Option<Sheet> {
        let ((mercenary, money, view), words) = (self.mercenary()?, &self.words);
        let career = &mercenary.career;
        let entry = |(number, entry): (usize, &Entry)| {
            let kind = words.of("kind", entry.job.map_or("freelance", |it| it.name()));
            let outcome = entry
                .job
                .map(|_| outcome_text(entry.done, entry.is_called_off, words))
                .into_iter()
                .chain(entry.fate.map(|it| words.of("end", <&str>::from(it))));
            let counts = words
                .with("logbook.entry", &[("number", &entry.war), ("kills", &entry.kills), ("targets", &entry.targets)]);
            let sign = match entry.done {
                100 => "✔",
                _ if entry.job.is_none() || entry.is_called_off => "–",
                0 => "✖",
                _ => "◐",
            };
            let item = Item::button(format!("{}.  {sign} {kind}, {}", number + 1, place_of(entry, words)), |_| ());
            item.showing(words.money(entry.profit)).noted(outcome.chain([counts]).collect::<Vec<_>>().join(". "))
        };
        let items =
            [self.back_button()].into_iter().chain(career.logbook.iter().enumerate().rev().map(entry)).collect();
        let figures = [
            ("record.worth", words.money(mercenary.career.net_worth(money, self.content()))),
            ("logbook.contracts", career.contracts().to_string()),
            ("logbook.wars", format!("{} / {}", career.wars_won, career.war)),
            ("record.kills", career.kills().to_string()),
            ("record.targets", career.targets().to_string()),
            ("logbook.spares", career.spares.to_string()),
        ];
        let figures = figures.map(|(name, value)| (words.say(name), value));
        let body = Side {
            size: vec2(520.0, 72.0),
            draw: Box::new(move |canvas, corner| draw_record(canvas, corner + vec2(255.0, 8.0), &figures)),
        };
        let next = RANK_WORTH.get(career.rank() + 1).map(|&worth| {
            words
                .with("logbook.next", &[("rank", &words.of("rank", career.rank() + 2)), ("price", &words.money(worth))])
        });
        let intro = format!("{}. {}", words.of("rank", career.rank() + 1), next.unwrap_or_default());
        let title = self.name_or_nobody(view.board.name_of(mercenary.aircraft).unwrap_or(&self.settings.name));
        Some(Sheet { intro, body: Some(body), side: Some(honours(career, words)), ..Sheet::new(title, 568.0, items) })
    }
}

pub(super) fn place_of(entry: &Entry, words: &Words) -> String {
    entry
        .site
        .airfield()
        .map_or_else(|| entry.village.clone(), |it| words.with("war.airfield", &[("number", &(it.index() + 1))]))
}

pub(super) fn sign_of(medal: Medal) -> &'static str {
    SIGNS[medal as usize]
}

fn honours(career: &Career, words: &Words) -> Side {
    let medal = |&it: &Medal| {
        (
            career.medals.contains(&it),
            sign_of(it),
            words.of("medal", it.name()),
            words.of("medal", format_args!("{}_note", it.name())),
        )
    };
    let medals: Vec<_> = Medal::ALL.iter().map(medal).collect();
    let wingmen = career.wingmen.iter().map(|it| {
        (
            it.name.clone(),
            words.with("logbook.wingman", &[("skill", &words.of("value", it.skill().name())), ("kills", &it.kills)]),
        )
    });
    let feuds = ACES.iter().zip(&career.feuds).filter(|it| it.1.won > 0 || it.1.lost > 0).map(|(ace, feud)| {
        (format!("☠ {}", ace.name), words.with("logbook.feud", &[("won", &feud.won), ("lost", &feud.lost)]))
    });
    let people: Vec<_> = wingmen.chain(feuds).collect();
    let top = MEDAL_ROW * medals.len().div_ceil(2) as f32 * 1.35;
    let size = vec2(SIDE_WIDTH, top + 22.0 * people.len() as f32);
    let draw = move |canvas: &mut Canvas, corner: Vec2| {
        for (place, (is_won, sign, name, terms)) in medals.iter().enumerate() {
            let at = corner
                + vec2(12.0 + SIDE_WIDTH / 2.0 * (place % 2) as f32, 1.35 * MEDAL_ROW * (place / 2) as f32 + 16.0);
            draw_medal(canvas, at, if *is_won { AMBER } else { Vec4::new(1.0, 1.0, 1.0, 0.22) }, sign);
            canvas.fitted(at + vec2(20.0, -10.0), Align::Left, 14.0, 134.0, if *is_won { AMBER } else { WHITE }, name);
            let (lines, size) = canvas.wrap_within(terms, 12.0, vec2(134.0, 32.0));
            canvas.lines(at + vec2(20.0, 6.0), Align::Left, size, 13.0, DIM, &lines);
        }
        for (row, (name, record)) in people.iter().enumerate() {
            let at = corner + Vec2::Y * (top + 22.0 * row as f32 + 12.0);
            let taken = canvas.print(at + Vec2::X * SIDE_WIDTH, Align::Right, 14.0, DIM, record);
            canvas.fitted(at, Align::Left, 16.0, SIDE_WIDTH - taken - 8.0, WHITE, name);
        }
    };
    Side { size, draw: Box::new(draw) }
}
