//! The reckoning after a sortie in a war: what it changed on the map, what it paid, and what the paper makes of it.

use glam::{Vec2, Vec4, vec2};

use super::Sheet;
use super::logbook::sign_of;
use super::pins::{Pin, WIDTH};
use crate::app::App;
use crate::battle::war::career::Entry;
use crate::battle::war::{Choice, Contract, Mercenary, Report};
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, RED, WHITE};
use crate::gui::menu::Side;
use crate::gui::words::Words;
use crate::hud::emblems::camp_ink;
use crate::hud::war::{outcome_text, site_name};
use crate::sim::{Camp, SiteId};
use crate::view::Snapshot;

const NEWSPRINT: Vec4 = Vec4::new(0.93, 0.9, 0.8, 1.0);
const PRINT: Vec4 = Vec4::new(0.1, 0.09, 0.08, 1.0);
const PAPER_HEIGHT: f32 = 150.0;

/// Lists the sites that a camp has won or lost during a sortie, each with whether it won.
fn changes<'a>(report: &'a Report, camp: Camp, view: &'a Snapshot) -> impl Iterator<Item = (SiteId, bool)> + 'a {
    let holds =
        move |site| (site, report.sortie.holders.of_site(site) == camp, view.board.holders.of_site(site) == camp);
    SiteId::all().map(holds).filter(|it| it.1 != it.2).map(|it| (it.0, it.2))
}

pub(super) fn pins(mercenary: &Mercenary, view: &Snapshot) -> Option<Vec<Pin>> {
    let report = mercenary.report.as_ref()?;
    let pin = |place, sign: &str, colour| Pin { place, sign: sign.to_owned(), colour, from: None };
    let sites = changes(report, mercenary.camp, view)
        .map(|it| pin(view.country().site(it.0), "⚑", camp_ink(view.board.holders.of_site(it.0))));
    let wrecks =
        report.sortie.wrecks.iter().map(|&(kind, place)| pin(place, if kind.is_some() { "✖" } else { "✈" }, AMBER));
    Some(sites.chain(wrecks).collect())
}

/// Counts what was destroyed, by its kind.
fn wreckage(report: &Report, words: &Words) -> Vec<String> {
    let mut names: Vec<String> = report
        .sortie
        .wrecks
        .iter()
        .map(|it| it.0.map_or_else(|| words.say("report.aircraft"), |it| words.of("target", it.name())))
        .collect();
    names.sort();
    names.chunk_by(|a, b| a == b).map(|it| format!("{} ×{}", it[0], it.len())).collect()
}

/// Names why a contract was not done in full.
fn shortfall(contract: &Contract, entry: &Entry, tick: u64) -> Option<&'static str> {
    Some(match () {
        () if entry.done == 100 => return None,
        () if entry.is_called_off => "report.called_off",
        () if contract.job.is_over() => "report.charge_lost",
        () if entry.fate.is_some() => "report.cut_short",
        () if tick > contract.lapses_at => "report.lapsed",
        () if contract.arrived_at.is_none() => "report.never_there",
        () => "report.unfinished",
    })
}

/// The costs are whatever the rest does not explain.
fn accounts(report: &Report, entry: &Entry, words: &Words) -> String {
    let (pay, rewards) = (report.sortie.contract.as_ref().map_or(0, |it| it.pay()), report.sortie.rewards);
    let costs = i64::from(pay) + i64::from(rewards) - i64::from(report.ransom) - i64::from(entry.profit);
    words.with(
        "report.accounts",
        &[("pay", &words.money(pay)), ("rewards", &words.money(rewards)), ("costs", &words.money(costs.max(0)))],
    )
}

impl App {
    pub(super) fn read_report(&mut self) {
        self.make_choice(Choice::ReadReport);
        self.open_board();
    }

    pub(super) fn report_page(&self) -> Option<Sheet> {
        let ((mercenary, money, view), words) = (self.mercenary()?, &self.words);
        let (report, entry) = (mercenary.report.as_ref()?, mercenary.career.logbook.last()?);
        let mut lines = Vec::new();
        if let Some(contract) = report.sortie.contract.as_ref().filter(|it| it.done > 0 && entry.done > 0) {
            lines.push(
                words.with(
                    &format!("result.{}", contract.job.kind.name()),
                    &[("place", &site_name(contract.job.site, view.country(), words))],
                ) + " "
                    + &words.if_any("report.bonds").filter(|_| mercenary.career.contracts() <= 1).unwrap_or_default(),
            );
        }
        lines.extend(
            report.sortie.contract.as_ref().and_then(|it| shortfall(it, entry, view.tick)).map(|it| words.say(it)),
        );
        let mut list = |name: &str, names: Vec<String>| {
            lines.extend((!names.is_empty()).then(|| words.with(name, &[("what", &names.join(", "))])))
        };
        list("report.destroyed", wreckage(report, words));
        for (name, is_won) in [("report.won", true), ("report.lost", false)] {
            list(
                name,
                changes(report, mercenary.camp, view)
                    .filter(|it| it.1 == is_won)
                    .map(|it| site_name(it.0, view.country(), words))
                    .collect(),
            );
        }
        let wingmen = mercenary.career.wingmen.iter().take(report.sortie.wingmen);
        list(
            "report.wing",
            wingmen.map(|it| format!("{} ({})", it.name, words.of("value", it.skill().name()))).collect(),
        );
        list("report.fallen", report.sortie.fallen.clone());
        list(
            "report.medals",
            report.medals.iter().map(|&it| format!("{} {}", sign_of(it), words.of("medal", it.name()))).collect(),
        );
        lines.extend(
            entry.fate.map(|it| {
                words.with(&format!("absence.{}", <&str>::from(it)), &[("price", &words.money(report.ransom))])
            }),
        );
        lines.extend(
            report
                .is_promoted
                .then(|| words.with("radio.promoted", &[("rank", &words.of("rank", mercenary.career.rank() + 1))])),
        );
        lines.push(accounts(report, entry, words));
        let profit = if entry.profit < 0 { "report.loss" } else { "report.profit" };
        lines.push(words.with(
            profit,
            &[
                ("price", &words.money(entry.profit.unsigned_abs())),
                ("money", &words.money(mercenary.career.net_worth(money, self.content()))),
            ],
        ));
        let (title, colour) = match (entry.job, entry.done) {
            (None, _) => (words.say("kind.freelance"), WHITE),
            (_, done) => (
                outcome_text(done, entry.is_called_off, words),
                match done {
                    100 => GREEN,
                    0 => RED,
                    _ => AMBER,
                },
            ),
        };
        let pilot = self.name_or_nobody(view.board.name_of(mercenary.aircraft).unwrap_or_default());
        let lost =
            changes(report, mercenary.camp, view).find(|it| !it.1).map(|it| site_name(it.0, view.country(), words));
        let paper = newspaper(mercenary, entry, (&pilot, lost), words);
        Some(Sheet {
            intro: lines.join("\n"),
            colour,
            body: Some(paper),
            aside: true,
            ..Sheet::new(title, WIDTH, vec![self.button("report.on", App::read_report)])
        })
    }
}

/// It leads with the worst news, to put that in a good light, and multiplies whatever it can count.
fn newspaper(mercenary: &Mercenary, entry: &Entry, (pilot, lost): (&str, Option<String>), words: &Words) -> Side {
    let story = match () {
        () if entry.fate.is_some() => "fall",
        () if lost.is_some() => "retreat",
        () if entry.kills > 0 => "kills",
        () if entry.targets > 0 => "targets",
        () => "nothing",
    };
    let (issue, place) =
        (mercenary.career.logbook.len(), lost.unwrap_or_else(|| super::logbook::place_of(entry, words)));
    let count = 7 * u64::from(if entry.kills > 0 { entry.kills } else { entry.targets }) + 10 + issue as u64 % 9;
    // Counting only the sorties that told the same story keeps a headline from coming round early.
    let is_alike = |it: &&Entry| {
        (it.fate.is_some(), it.kills > 0, it.targets > 0) == (entry.fate.is_some(), entry.kills > 0, entry.targets > 0)
    };
    let turn = mercenary.career.logbook.iter().filter(is_alike).count() + issue * usize::from(story == "retreat");
    let text = words.any(&format!("paper.{story}"), turn, &[("pilot", &pilot), ("place", &place), ("count", &count)]);
    let (headline, report) = text
        .split_once('|')
        .map_or((text.clone(), String::new()), |it| (it.0.trim().to_uppercase(), it.1.trim().to_owned()));
    let (masthead, width) = (words.of("paper", format_args!("name_{}", mercenary.camp.index() + 1)), WIDTH - 48.0);
    let draw = move |canvas: &mut Canvas, corner: Vec2| {
        let top = corner + Vec2::X * width / 2.0;
        canvas.panel(top + Vec2::Y * PAPER_HEIGHT / 2.0, vec2(width + 12.0, PAPER_HEIGHT), 2.0, NEWSPRINT);
        canvas.fitted(top + Vec2::Y * 17.0, Align::Centre, 16.0, width - 20.0, PRINT, &masthead);
        for (y, thickness) in [(30.0, 2.0), (34.0, 0.8)] {
            canvas.line(corner + vec2(6.0, y), corner + vec2(width - 6.0, y), thickness, PRINT);
        }
        let (lines, size) = canvas.wrap_within(&headline, 22.0, vec2(width - 16.0, 58.0));
        canvas.lines(
            top + Vec2::Y * (66.0 - 0.55 * size * (lines.len() as f32 - 1.0)),
            Align::Centre,
            size,
            1.1 * size,
            PRINT,
            &lines,
        );
        let (lines, size) = canvas.wrap_within(&report, 14.0, vec2(width - 20.0, 54.0));
        canvas.lines(top + Vec2::Y * 105.0, Align::Centre, size, 1.2 * size, PRINT, &lines);
    };
    Side { size: vec2(width, PAPER_HEIGHT), draw: Box::new(draw) }
}
