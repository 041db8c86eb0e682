//! A war in words: the purse, the contract in hand, the news from the front, and what the aces have to say.

use glam::{Vec2, Vec4, vec2};

use super::emblems::{camp_ink, kind_of, name_of};
use super::heard::Heard;
use crate::battle::campaign::{Need, Task};
use crate::battle::war::aces::{ACES, Taunt};
use crate::battle::war::career::{RANK_WORTH, rank_for};
use crate::battle::war::{Absence, Contract, Job, JobKind, ON_STATION_M, can_leave};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, GREEN, INK, RED, WHITE};
use crate::gui::words::{Words, clock};
use crate::math::ramp;
use crate::sim::{Camp, Country, Dispatch, SiteId, Situation};
use crate::view::{PlayerView, Snapshot};

/// What has been told already.
#[derive(Debug, Default)]
pub struct Bulletin {
    /// Whether the contract was settled at the last tick.
    was_settled: bool,
    dispatches: Heard,
    taunts: Heard,
}

pub enum Line {
    Radio(String),
    Banner(Vec4, String),
}

pub fn site_name(site: SiteId, country: &Country, words: &Words) -> String {
    let village = site.village().and_then(|it| country.villages.get(it));
    village.map_or_else(|| words.with("war.airfield", &[("number", &(site.index() + 1))]), |it| it.name.clone())
}

/// Fills in the phrase `section.KIND` for a job.
pub fn job_text(section: &str, job: &Job, snapshot: &Snapshot, words: &Words) -> String {
    let (first, place) = (job.quarries.first().copied(), site_name(job.site, snapshot.country(), words));
    let camp = first.map_or(snapshot.board.holders.of_site(job.site), |it| snapshot.camp_of(it));
    let what = first
        .map(|it| if job.kind == JobKind::Feud { name_of(words, snapshot, it) } else { kind_of(words, snapshot, it) })
        .unwrap_or_default();
    let name = format!("{section}.{}", job.kind.name());
    words.with(&name, &[("place", &place), ("camp", &camp.name()), ("count", &job.quarries.len()), ("what", &what)])
}

pub fn dispatch_text(dispatch: Dispatch, chance: usize, snapshot: &Snapshot, words: &Words) -> String {
    let (stem, camps, site): (_, [Option<Camp>; 2], _) = match dispatch {
        Dispatch::Offensive { by, site } => ("offensive", [Some(by), None], Some(site)),
        Dispatch::Captured { by, site, from } => ("captured", [Some(by), Some(from)], Some(site)),
        Dispatch::Surrendered { by, to } => ("surrendered", [Some(by), Some(to)], None),
        Dispatch::Truce { by, with } => ("truce", [Some(by), Some(with)], None),
        Dispatch::TruceBroken { by, with } => ("truce_broken", [Some(by), Some(with)], None),
        Dispatch::BridgeCut { site } => ("bridge_cut", [None; 2], Some(site)),
        Dispatch::RunwayShut { site } => ("runway_shut", [None; 2], Some(site)),
        Dispatch::BanksTire => ("banks", [None; 2], None),
    };
    let ([camp, other], place) =
        (camps.map(|it| it.map_or("", Camp::name)), site.map(|it| site_name(it, snapshot.country(), words)));
    words.any(
        &format!("radio.{stem}"),
        chance,
        &[("camp", &camp), ("other", &other), ("place", &place.unwrap_or_default())],
    )
}

/// Whether a camp's pilots need to hear of it. A spectator has no camp.
fn concerns(dispatch: Dispatch, own: Option<Camp>, snapshot: &Snapshot) -> bool {
    let holder = |site| Some(snapshot.board.holders.of_site(site));
    match dispatch {
        Dispatch::Offensive { site, .. } | Dispatch::RunwayShut { site } | Dispatch::BridgeCut { site } => {
            holder(site) == own
        }
        Dispatch::Captured { by, site, from } => {
            own.is_none_or(|it| it == by || it == from) || site.airfield().is_some()
        }
        _ => true,
    }
}

impl Bulletin {
    /// Lists what is said in this tick.
    pub fn observe(&mut self, snapshot: &Snapshot, words: &Words) -> Vec<Line> {
        let (Some(war), player) = (&snapshot.board.war, snapshot.player.as_ref()) else { return Vec::new() };
        let heard = self.dispatches;
        if let Some((latest, _)) = war.news.last() {
            self.dispatches.takes(*latest, snapshot);
        }
        let news = war
            .news
            .iter()
            .filter(|it| heard.is_news(it.0, snapshot) && concerns(it.1, player.map(|it| it.camp), snapshot));
        let mut lines: Vec<Line> =
            news.map(|it| Line::Radio(dispatch_text(it.1, snapshot.tick as usize / 60, snapshot, words))).collect();
        let Some(mercenary) = player.and_then(|it| it.mercenary.as_ref()) else { return lines };
        if let Some(Taunt { ace, mood, .. }) = mercenary.taunt.filter(|it| self.taunts.takes(it.tick, snapshot)) {
            let text = words.of("taunt", format_args!("{}_{}", <&str>::from(mood), ace + 1));
            lines.push(Line::Radio(words.with("wing.call", &[("who", &ACES[ace].name), ("text", &text)])));
        }
        let settled = mercenary.contract.as_ref().and_then(|it| Some((it.settled?, it.is_called_off())));
        if !std::mem::replace(&mut self.was_settled, settled.is_some())
            && let Some((share, is_called_off)) = settled
        {
            lines.push(Line::Banner(
                if share == 100 { GREEN } else { AMBER },
                outcome_text(share, is_called_off, words),
            ));
        }
        lines
    }
}

/// `share` is how much of the contract was done, in percent.
pub fn outcome_text(share: u32, is_called_off: bool, words: &Words) -> String {
    let name = match share {
        _ if is_called_off => "war.called_off",
        100 => "war.done",
        0 => "war.failed",
        _ => "war.part_done",
    };
    words.with(name, &[("share", &share)])
}

/// Returns where the next thing goes.
pub fn draw_purse(canvas: &mut Canvas, player: &PlayerView) -> f32 {
    let Some(mercenary) = &player.mercenary else { return 12.0 };
    let (centre, words, rank) = (vec2(canvas.size.x / 2.0, 32.0), canvas.words.clone(), rank_for(mercenary.best_worth));
    canvas.panel(centre, vec2(450.0, 42.0), 14.0, INK.with_w(0.66));
    canvas.fitted(
        centre - Vec2::X * 211.0,
        Align::Left,
        26.0,
        135.0,
        if player.money < 0 { RED } else { AMBER },
        &words.money(player.money),
    );
    canvas.fitted(centre + vec2(20.0, -7.0), Align::Centre, 14.0, 170.0, WHITE, &words.of("rank", rank + 1));
    let level = RANK_WORTH
        .get(rank + 1)
        .map_or(1.0, |&next| ramp(RANK_WORTH[rank] as f32, next as f32, mercenary.net_worth as f32));
    canvas.bar(centre + vec2(-50.0, 10.0), vec2(140.0, 4.0), level, camp_ink(player.camp));
    canvas.fitted(centre + vec2(165.0, 11.0), Align::Centre, 12.0, 104.0, DIM, &words.say("record.worth"));
    canvas.fitted(centre + vec2(165.0, -6.0), Align::Centre, 18.0, 104.0, WHITE, &words.money(mercenary.net_worth));
    59.0
}

/// Says what the contract asks for, or what stands in its way. An autopilot that `is_homing` has given it up.
pub fn task_of(snapshot: &Snapshot, player: &PlayerView, is_homing: bool, words: &Words) -> Option<String> {
    let contract = player.mercenary.as_ref()?.contract.as_ref().filter(|it| it.settled.is_none())?;
    let Contract { job, needed, done, dollars, .. } = contract;
    let own = snapshot.aircraft(player.aircraft);
    let is_there = own.pose.position.truncate().distance(job.place) < ON_STATION_M;
    let progress = match player.task? {
        Task::GoHome(Need::Fuel) => words.say("war.needs_fuel"),
        Task::GoHome(Need::Repairs) => words.say("war.needs_repairs"),
        Task::GoHome(Need::Weapons) => words.say("war.needs_weapons"),
        _ if is_homing => words.say(match () {
            () if own.damage.worst() > 0.3 => "war.home_damaged",
            () if own.fuel_share() < 0.3 => "war.home_dry",
            () => "war.home_unarmed",
        }),
        Task::Watch(_) => words.with(
            if is_there { "war.on_station" } else { "war.off_station" },
            &[("time", &clock(needed.saturating_sub(*done).into()))],
        ),
        Task::Destroy { .. } if *needed > 1 || job.kind == JobKind::Intercept => {
            words.with("war.progress", &[("done", done), ("needed", needed)])
        }
        Task::Destroy { .. } => words.say("war.destroy"),
        _ => return None,
    };
    Some(format!("{}, {}\n{progress}", job_text("job", job, snapshot, words), words.money(*dollars)))
}

/// Tells a player whose aircraft is lost how to get out of it, and then what has become of them.
pub fn draw_fate(canvas: &mut Canvas, snapshot: &Snapshot, top: f32) {
    let Some((player, mercenary)) = snapshot.player.as_ref().and_then(|it| Some((it, it.mercenary.as_ref()?))) else {
        return;
    };
    let (own, middle, words) = (snapshot.aircraft(player.aircraft), canvas.size.x / 2.0, canvas.words.clone());
    match mercenary.absence {
        _ if player.is_out => {}
        Some(Absence { fate: Some(fate), dollars, until, .. }) => {
            let time = clock(until.saturating_sub(snapshot.tick) as f64 / 60.0);
            let text = words.with(&format!("absence.{}", <&str>::from(fate)), &[("price", &words.money(dollars))]);
            canvas.plaque(
                vec2(middle, top),
                560.0,
                19.0,
                WHITE,
                &format!("{text}\n{}", words.with("absence.back_in", &[("time", &time)])),
            );
        }
        Some(Absence { has_left: true, .. }) => {
            canvas.label(vec2(middle, 0.33 * canvas.size.y), 26.0, AMBER, &words.say("absence.left"))
        }
        Some(_) if can_leave(own, snapshot) => {
            canvas.label(vec2(middle, 0.33 * canvas.size.y), 34.0, RED, &words.say("warning.jump"))
        }
        None if own.on_ground && can_leave(own, snapshot) => {
            canvas.label(vec2(middle, 0.33 * canvas.size.y), 20.0, AMBER, &words.say("absence.walk"))
        }
        _ => {}
    }
}
