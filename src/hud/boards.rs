//! The camps' strip, the score table and the list of keys.

use glam::{Vec2, vec2};

use super::emblems::{camp_ink, draw_emblem};
use super::people;
use crate::battle::Score;
use crate::battle::campaign::{next_rank_at, rank_of};
use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, DIM, INK, WHITE, faded};
use crate::gui::words::{Words, clock, figure};
use crate::pilot::Landing;
use crate::sim::{Camp, Situation};
use crate::view::{PlayerView, Snapshot};

const PEOPLE_LISTED: usize = 22;
const HELP_LINES: usize = 26;
const REPLAY_HELP_LINES: usize = 12;

/// How many aircraft each camp has left, or in a war how many airfields, along the top. The player's is underlined.
/// Returns where the next thing goes.
pub fn draw_strip(canvas: &mut Canvas, snapshot: &Snapshot, own: Option<Camp>) -> f32 {
    let mut alive = [0; 4];
    for aircraft in snapshot.living() {
        alive[aircraft.camp.index()] += 1;
    }
    if snapshot.is_war() {
        alive = Camp::ALL.map(|it| snapshot.board.holders.airfields_of(it) as u32);
    }
    let slot = 40.0 + 12.0 * alive.iter().max().map_or(1, |most: &u32| most.to_string().len()) as f32;
    let left = canvas.size.x / 2.0 - (4.0 * slot + 56.0) / 2.0;
    canvas.plate(vec2(canvas.size.x / 2.0, 28.0), vec2(4.0 * slot + 76.0, 32.0), 16.0, 1.0);
    for camp in Camp::ALL {
        let (x, opacity) = (left + slot * camp.index() as f32, if alive[camp.index()] > 0 { 1.0 } else { 0.35 });
        draw_emblem(canvas, camp, vec2(x + 12.0, 28.0), 5.5, opacity);
        let width = canvas.print(
            vec2(x + 24.0, 28.0),
            Align::Left,
            20.0,
            faded(WHITE, opacity),
            &alive[camp.index()].to_string(),
        );
        if own == Some(camp) {
            canvas.line(vec2(x + 7.0, 40.0), vec2(x + 24.0 + width, 40.0), 2.0, camp_ink(camp));
        }
    }
    canvas.print(vec2(left + 4.0 * slot + 26.0, 28.0), Align::Centre, 16.0, DIM, &clock(snapshot.seconds));
    50.0
}

/// In the strip's place: each entrant, with what is left of its aircraft. Returns where the next thing goes.
pub fn draw_duellists(canvas: &mut Canvas, snapshot: &Snapshot) -> f32 {
    let middle = vec2(canvas.size.x / 2.0, 28.0);
    canvas.plate(middle, vec2(520.0, 40.0), 16.0, 1.0);
    canvas.print(middle, Align::Centre, 16.0, DIM, &clock(snapshot.seconds));
    let size = (snapshot.aircraft.len() / 2).max(1);
    for (team, left) in snapshot.aircraft.chunks(size).zip([-244.0, 36.0]) {
        let (aircraft, name, at) =
            (&team[0], snapshot.board.name_of(team[0].id).unwrap_or_default(), middle + vec2(left, -4.0));
        let health =
            team.iter().filter(|it| it.is_alive()).map(|it| 1.0 - it.damage.worst()).sum::<f32>() / size as f32;
        draw_emblem(canvas, aircraft.camp, at + Vec2::X * 6.0, 5.5, 1.0);
        canvas.fitted(at + Vec2::X * 20.0, Align::Left, 17.0, 188.0, WHITE, name);
        canvas.bar(at + Vec2::Y * 15.0, vec2(208.0, 4.0), health, camp_ink(aircraft.camp));
    }
    54.0
}

/// Returns the middle of the row below the title.
fn board(canvas: &mut Canvas, centre: Vec2, size: Vec2, title: &str) -> Vec2 {
    canvas.panel(centre, size, 16.0, BOARD);
    canvas.print(centre - Vec2::Y * (size.y / 2.0 - 38.0), Align::Centre, 34.0, WHITE, title);
    centre - Vec2::Y * (size.y / 2.0 - 84.0)
}

/// Lists the camps that are in the battle, the strongest first.
pub fn camp_scores(snapshot: &Snapshot) -> Vec<(Camp, Score)> {
    let mut rows = Camp::ALL.map(|camp| (camp, snapshot.scores[camp.index()]));
    rows.sort_by_key(|(_, score)| std::cmp::Reverse((score.alive, score.kills)));
    rows.into_iter().filter(|it| it.1.aircraft > 0).collect()
}

/// 520 wide and 150 tall, from the middle of its top.
pub fn draw_camps(canvas: &mut Canvas, top: Vec2, rows: &[(Camp, Score)], own: Option<Camp>) {
    let columns = [80.0, 170.0, 255.0].map(|x| top.x + x);
    for (x, name) in columns.into_iter().zip(["board.flying", "board.kills", "board.lost"]) {
        canvas.print(vec2(x, top.y), Align::Right, 14.0, DIM, &canvas.words.say(name));
    }
    for (row, &(camp, score)) in rows.iter().enumerate() {
        let y = top.y + 30.0 + 30.0 * row as f32;
        draw_emblem(canvas, camp, vec2(top.x - 244.0, y), 7.0, 1.0);
        canvas.print(
            vec2(top.x - 226.0, y),
            Align::Left,
            21.0,
            if own == Some(camp) { AMBER } else { WHITE },
            camp.name(),
        );
        for (x, count) in columns.into_iter().zip([score.alive, score.kills, score.losses.total()]) {
            canvas.print(vec2(x, y), Align::Right, 21.0, WHITE, &count.to_string());
        }
    }
}

pub fn lives_of(player: &PlayerView) -> String {
    player.lives_left.map_or("∞".to_owned(), |it| it.to_string())
}

pub fn stars_of(landing: &Landing) -> String {
    "★".repeat(landing.stars()) + &"☆".repeat(3 - landing.stars())
}

/// What the player has done, as names and figures.
pub fn record_of(snapshot: &Snapshot, player: &PlayerView, words: &Words) -> Vec<(String, String)> {
    let record = &player.record;
    let mut lines =
        vec![("record.time", clock(snapshot.mission().and_then(|it| it.took_s).map_or(snapshot.seconds, f64::from)))];
    let tallies = [("record.kills", record.kills), ("record.targets", record.targets)].into_iter();
    lines.extend(
        tallies.filter(|it| it.1 > 0 || snapshot.mission().is_none()).map(|(name, count)| (name, count.to_string())),
    );
    let accuracy = (100 * u64::from(record.hits)).checked_div(record.shots.into());
    lines.extend(accuracy.map(|it| ("record.accuracy", format!("{}%", it.min(100)))));
    lines.extend(snapshot.mission().is_none().then(|| ("record.losses", record.losses.to_string())));
    if let Some(landing) = player.landing.filter(|it| it.stopped_at.is_some() && snapshot.mission().is_some()) {
        let (sink, unit) = words.height(landing.sink);
        lines.extend([
            ("record.landing", stars_of(&landing)),
            ("record.sink", format!("{} {unit}/s", words.tenths(sink))),
            ("record.off_centre", figure(words.height(landing.off_centre))),
        ]);
    }
    if let Some(mercenary) = &player.mercenary {
        lines.extend([
            ("record.earned", words.money(record.earned)),
            ("record.worth", words.money(mercenary.net_worth)),
        ]);
    }
    if snapshot.is_campaign() {
        lines.extend([
            ("record.bounties", record.bounties.to_string()),
            ("record.earned", words.money(record.earned)),
            ("record.spent", words.money(record.spent)),
            ("record.score", words.money(record.score)),
        ]);
    }
    lines.into_iter().map(|(name, value)| (words.say(name), value)).collect()
}

/// Draws two columns, 520 wide, from the middle of their top.
pub fn draw_record(canvas: &mut Canvas, top: Vec2, lines: &[(String, String)]) {
    for (index, (name, value)) in lines.iter().enumerate() {
        let rows = lines.len().div_ceil(2);
        let at = top + vec2(-252.0 + 272.0 * (index / rows) as f32, 25.0 * (index % rows) as f32);
        let taken = canvas.print(at + Vec2::X * 235.0, Align::Right, 17.0, AMBER, value);
        canvas.fitted(at, Align::Left, 17.0, 229.0 - taken, DIM, name);
    }
}

/// Lists the six pilots with the most kills.
fn top_pilots(snapshot: &Snapshot) -> Vec<(String, String)> {
    let mut pilots: Vec<_> =
        snapshot.aircraft.iter().map(|it| (snapshot.tally(it.id), it.id)).filter(|it| it.0 > 0).collect();
    pilots.sort_by_key(|it| std::cmp::Reverse(it.0));
    pilots.into_iter().take(6).map(|(kills, id)| (snapshot.pilot_name(id), kills.to_string())).collect()
}

/// On a server, its people are beside it, and one of them is `you`.
pub fn draw_scores(canvas: &mut Canvas, snapshot: &Snapshot, you: &str) {
    let player = snapshot.player.as_ref();
    let words = canvas.words.clone();
    let mut lines = player.map(|it| record_of(snapshot, it, &words)).unwrap_or_default();
    if let Some(player) = player.filter(|_| snapshot.is_campaign()) {
        lines.push((words.say("record.spares"), lives_of(player)));
        lines.extend(
            next_rank_at(player.record.score)
                .map(|at| (words.of("rank", rank_of(player.record.score) + 2), words.money(at))),
        );
    }
    let (aces, rows) = (top_pilots(snapshot), lines.len().div_ceil(2) as f32);
    let height = 255.0 + 25.0 * rows + if aces.is_empty() { 0.0 } else { 40.0 + 25.0 * aces.len().div_ceil(2) as f32 };
    let mut centre = canvas.size / 2.0;
    if let Some(people) = snapshot.lobby.as_ref().map(|it| &it.people) {
        let size = vec2(people::TABLE_WIDTH + 48.0, height.max(people::table_height(people, PEOPLE_LISTED) + 48.0));
        let middle = centre + Vec2::X * 307.0;
        canvas.panel(middle, size, 16.0, BOARD);
        people::draw_table(canvas, middle - size / 2.0 + 24.0, people, you, PEOPLE_LISTED);
        centre.x -= size.x / 2.0 + 7.0;
    }
    let top = board(canvas, centre, vec2(600.0, height), &words.say("board.scores"));
    if !aces.is_empty() {
        canvas.print(top + vec2(-252.0, 178.0 + 25.0 * rows), Align::Left, 14.0, DIM, &words.say("board.pilots"));
        draw_record(canvas, top + Vec2::Y * (203.0 + 25.0 * rows), &aces);
    }
    draw_camps(canvas, top, &camp_scores(snapshot), player.map(|it| it.camp));
    draw_record(canvas, top + Vec2::Y * 165.0, &lines);
}

/// Each line of it is keys, a bar, and what they do.
pub fn draw_help(canvas: &mut Canvas, in_replay: bool) {
    let (stem, count) = if in_replay { ("replay", REPLAY_HELP_LINES) } else { ("line", HELP_LINES) };
    let (rows, title) = (count.div_ceil(2), canvas.words.say("help.title"));
    let top = board(canvas, canvas.size / 2.0, vec2(900.0, 138.0 + 26.0 * rows as f32), &title);
    for line in 0..count {
        let text = canvas.words.of("help", format_args!("{stem}_{}", line + 1));
        let (keys, action) = text.split_once('|').unwrap_or_default();
        let at = top + vec2(-262.0 + 440.0 * (line / rows) as f32, 26.0 * (line % rows) as f32);
        canvas.fitted(at, Align::Right, 17.0, 175.0, AMBER, keys.trim());
        canvas.fitted(at + Vec2::X * 14.0, Align::Left, 17.0, 245.0, WHITE, action.trim());
    }
    let foot = top + Vec2::Y * (22.0 + 26.0 * rows as f32);
    canvas.panel(foot, vec2(860.0, 34.0), 10.0, INK);
    let footer = canvas.words.say(if in_replay { "help.replay_footer" } else { "help.footer" });
    canvas.print(foot, Align::Centre, 16.0, DIM, &footer);
}
