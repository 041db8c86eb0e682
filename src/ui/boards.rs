//! The camps' strip, the score table, the result and the list of keys.

use glam::{Vec2, vec2};

use super::canvas::{AMBER, Align, Canvas, DIM, INK, WHITE, camp_ink, faded};
use crate::game::player::Player;
use crate::game::{Battle, Outcome};
use crate::sim::Camp;

const BOARD: glam::Vec4 = glam::vec4(0.04, 0.06, 0.1, 0.82);

pub const KEYS: [[(&str, &str); 12]; 2] = [
    [
        ("Mouse", "Steer"),
        ("Click, Space", "Fire"),
        ("S / W", "Pull up / push down"),
        ("A / D", "Roll"),
        ("Q / E", "Rudder"),
        ("Shift / Z", "More / less power"),
        ("Right click, V", "Guns or bombs"),
        ("G / F / B", "Gear / flaps / brakes"),
        ("T", "Next target"),
        ("P", "Autopilot: hold the course"),
        ("O", "Autopilot: fly the sortie"),
        ("N", "Autopilot: land at home"),
    ],
    [
        ("C", "Cockpit or chase view"),
        ("F4", "Cockpit, padlock"),
        ("F5", "Outside views"),
        ("F6", "Fly-by view"),
        ("Arrows", "Look around"),
        ("Mouse wheel", "Zoom"),
        ("F2 / F1", "Watch others / yourself"),
        ("M, F9", "Map"),
        ("Tab", "Scores"),
        ("X", "Time x4"),
        ("F11", "Full screen"),
        ("Esc, H", "Pause"),
    ],
];

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// How many each camp has left, along the top. The player's is underlined.
pub fn draw_strip(canvas: &mut Canvas, battle: &Battle, own: Option<Camp>) {
    let mut alive = [0; 4];
    battle.world.living().for_each(|it| alive[it.camp.index()] += 1);
    let slot = 40.0 + 12.0 * alive.iter().max().map_or(1, |most: &u32| most.to_string().len()) as f32;
    let left = canvas.size.x / 2.0 - (4.0 * slot + 56.0) / 2.0;
    canvas.panel(vec2(canvas.size.x / 2.0, 28.0), vec2(4.0 * slot + 76.0, 32.0), 16.0, faded(INK, 0.85));
    for camp in Camp::ALL {
        let (x, opacity) = (left + slot * camp.index() as f32, if alive[camp.index()] > 0 { 1.0 } else { 0.35 });
        canvas.emblem(camp, vec2(x + 12.0, 28.0), 5.5, opacity);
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
    canvas.print(vec2(left + 4.0 * slot + 26.0, 28.0), Align::Centre, 16.0, DIM, &clock(battle.seconds()));
}

/// Returns the middle of the row below the title.
fn board(canvas: &mut Canvas, size: Vec2, title: &str, colour: glam::Vec4) -> Vec2 {
    let centre = canvas.size / 2.0;
    canvas.panel(centre, size, 16.0, BOARD);
    canvas.print(centre - Vec2::Y * (size.y / 2.0 - 46.0), Align::Centre, 44.0, colour, title);
    centre - Vec2::Y * (size.y / 2.0 - 92.0)
}

/// With `over`, it is the result screen.
pub fn draw_scores(canvas: &mut Canvas, battle: &Battle, player: Option<&Player>, over: bool) {
    let (title, colour, verdict) = match (battle.outcome(), player) {
        _ if !over => ("Scores".to_owned(), WHITE, format!("After {}", clock(battle.seconds()))),
        (Some(Outcome::Won(camp)), Some(player)) => {
            let title = if camp == player.camp { "Victory" } else { "Defeat" };
            (title.to_owned(), camp_ink(camp), format!("{} has the sky to itself", camp.name()))
        }
        (Some(Outcome::Won(camp)), None) => {
            (format!("{} wins", camp.name()), camp_ink(camp), "It has the sky to itself".to_owned())
        }
        (Some(Outcome::Draw), _) => {
            ("Nobody is left".to_owned(), WHITE, "The arms dealers declare it a success".to_owned())
        }
        (None, _) => ("Your war is over".to_owned(), WHITE, "The others carry on without you".to_owned()),
    };
    let top = board(canvas, vec2(620.0, 400.0), &title, colour);
    canvas.print(top, Align::Centre, 18.0, DIM, &verdict);
    let columns = [40.0, 130.0, 220.0].map(|x| top.x + x + 30.0);
    for (x, name) in columns.into_iter().zip(["FLYING", "KILLS", "LOST"]) {
        canvas.print(vec2(x, top.y + 44.0), Align::Right, 14.0, DIM, name);
    }
    let mut rows = Camp::ALL.map(|camp| (camp, battle.score(|it| it.camp == camp)));
    rows.sort_by_key(|(_, score)| std::cmp::Reverse((score.alive, score.kills)));
    for (row, (camp, score)) in rows.into_iter().enumerate() {
        let y = top.y + 74.0 + 32.0 * row as f32;
        canvas.emblem(camp, vec2(top.x - 244.0, y), 7.0, 1.0);
        canvas.print(vec2(top.x - 226.0, y), Align::Left, 22.0, WHITE, camp.name());
        for (x, count) in columns.into_iter().zip([score.alive, score.kills, score.losses.total()]) {
            canvas.print(vec2(x, y), Align::Right, 22.0, WHITE, &count.to_string());
        }
    }
    if let Some(player) = player {
        let (shots, hits) = player.gunnery;
        let record = format!(
            "Your kills: {}     Aircraft lost: {}     Accuracy: {}%",
            player.kills,
            player.losses,
            100 * u64::from(hits) / u64::from(shots.max(1))
        );
        canvas.print(top + Vec2::Y * 220.0, Align::Centre, 20.0, AMBER, &record);
    }
    if over {
        let watch = if battle.outcome().is_none() { "     F1: watch" } else { "" };
        canvas.print(
            top + Vec2::Y * 270.0,
            Align::Centre,
            17.0,
            WHITE,
            &format!("Enter: new battle{watch}     Y: quit"),
        );
    }
}

pub fn draw_pause(canvas: &mut Canvas) {
    let top = board(canvas, vec2(820.0, 470.0), "Paused", WHITE);
    for (column, keys) in KEYS.iter().enumerate() {
        for (row, (key, action)) in keys.iter().enumerate() {
            let at = top + vec2(-240.0 + 410.0 * column as f32, 10.0 + 25.0 * row as f32);
            canvas.print(at, Align::Right, 17.0, AMBER, key);
            canvas.print(at + Vec2::X * 16.0, Align::Left, 17.0, WHITE, action);
        }
    }
    canvas.print(top + Vec2::Y * 340.0, Align::Centre, 19.0, WHITE, "Esc: fly on     Enter: new battle     Y: quit");
}
