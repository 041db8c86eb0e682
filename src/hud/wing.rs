//! The player's wingmen: the list of orders, and what they say on the radio.

use glam::{Vec2, vec2};

use super::emblems::name_of;
use super::guidance::Guide;
use super::heard::is_fresh;
use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, DIM, WHITE};
use crate::gui::words::Words;
use crate::math::heading_of;
use crate::pilot::WingOrder;
use crate::sim::{AircraftId, Event, LossCause, Quarry, Situation};
use crate::view::{PlayerView, Snapshot};

/// They call a threat again only after this long.
const WARNING_GAP_S: f64 = 8.0;
/// Each order's name, and the button of a gamepad that gives it. Its key is its number.
pub const ORDERS: [(&str, &str); 5] =
    [("attack", "↑"), ("cover", "←"), ("engage", "→"), ("form_up", "↓"), ("go_home", "Y")];

/// What the wingmen have said already.
#[derive(Debug, Default)]
pub struct Chatter {
    members: Vec<AircraftId>,
    order: Option<(WingOrder, u64)>,
    warned_at: Option<f64>,
}

fn name_of_order(order: WingOrder) -> &'static str {
    let place = match order {
        WingOrder::Attack(_) => 0,
        WingOrder::Cover => 1,
        WingOrder::Engage => 2,
        WingOrder::FormUp => 3,
        WingOrder::GoHome => 4,
    };
    ORDERS[place].0
}

/// What "my target" is: the enemy in the brackets if it is near and the guns are selected, and else what is marked.
pub fn my_target(snapshot: &Snapshot, player: &PlayerView) -> Option<Quarry> {
    let own = snapshot.aircraft(player.aircraft).pose.position;
    let bracketed = player.target.filter(|&it| {
        snapshot.is_open_fight() || snapshot.aircraft(it).pose.position.distance(own) < super::TARGET_SHOWN_M
    });
    let marked = if let Some(Guide::Destroy(quarry, ..)) = Guide::of(snapshot, player) { Some(quarry) } else { None };
    let choices = [bracketed.map(Quarry::Aircraft), marked.filter(|&it| snapshot.camp_of(it) != player.camp)];
    if player.bombs_selected { choices[1].or(choices[0]) } else { choices[0].or(choices[1]) }
}

/// Gives the order at this place in the list. There is none to attack if there is no target.
pub fn order_at(place: usize, snapshot: &Snapshot, player: &PlayerView) -> Option<WingOrder> {
    let others = [WingOrder::Cover, WingOrder::Engage, WingOrder::FormUp, WingOrder::GoHome];
    place
        .checked_sub(1)
        .map_or_else(|| my_target(snapshot, player).map(WingOrder::Attack), |it| others.get(it).copied())
}

pub fn draw_orders(canvas: &mut Canvas, snapshot: &Snapshot) {
    let (Some(player), words) = (&snapshot.player, canvas.words.clone()) else { return };
    let (size, top) = (vec2(290.0, 206.0), vec2(canvas.size.x - 306.0, canvas.size.y - 350.0));
    canvas.panel(top + size / 2.0, size, 12.0, BOARD);
    let title = words.with(
        if player.wing.members.is_empty() { "wing.title_alone" } else { "wing.title" },
        &[("count", &player.wing.members.len())],
    );
    canvas.fitted(top + vec2(16.0, 24.0), Align::Left, 17.0, size.x - 32.0, AMBER, &title);
    for (place, (name, button)) in ORDERS.into_iter().enumerate() {
        let at = top + vec2(26.0, 58.0 + 30.0 * place as f32);
        let text = match order_at(place, snapshot, player) {
            Some(WingOrder::Attack(quarry)) => {
                words.with("wing.attack", &[("what", &name_of(&words, snapshot, quarry))])
            }
            Some(_) => words.of("wing", name),
            None => words.say("wing.no_target"),
        };
        let colour = if order_at(place, snapshot, player).is_some() { WHITE } else { DIM.with_w(0.5) };
        canvas.print(
            at,
            Align::Centre,
            18.0,
            AMBER,
            &if words.on_a_pad { button.to_owned() } else { (place + 1).to_string() },
        );
        canvas.fitted(at + Vec2::X * 22.0, Align::Left, 17.0, size.x - 62.0, colour, &text);
    }
}

impl Chatter {
    /// Lists what is said in this tick.
    pub fn observe(&mut self, snapshot: &Snapshot, player: &PlayerView, words: &Words) -> Vec<String> {
        let (wing, own, mut lines) = (&player.wing, snapshot.aircraft(player.aircraft), Vec::new());
        let call = |number: usize, stem: &str, blanks: &[(&str, &dyn std::fmt::Display)]| {
            let text = words.any(&format!("wing.{stem}"), snapshot.tick as usize, blanks);
            words.with(
                "wing.call",
                &[("who", &words.of("wing", format_args!("number_{}", number.min(2) + 2))), ("text", &text)],
            )
        };
        let is_fresh = |&(_, tick): &(WingOrder, u64)| is_fresh(tick.saturating_add(2), snapshot);
        if let Some((order, _)) = wing.order.filter(|_| wing.order != self.order).filter(is_fresh) {
            lines.push(if wing.answered == 0 {
                words.say("wing.nobody")
            } else {
                call(0, &format!("{}_reply", name_of_order(order)), &[])
            });
        }
        for &event in &snapshot.events {
            let Event::Lost { aircraft, cause, by } = event else { continue };
            let number_of = |id| self.members.iter().position(|&it| Some(it) == id);
            if let Some(number) = number_of(Some(aircraft)) {
                lines.push(call(number, "lost", &[]));
            } else if let Some(number) =
                number_of(by).filter(|_| cause == LossCause::ShotDown && snapshot.aircraft(aircraft).camp != own.camp)
            {
                lines.push(call(number, "kill", &[("what", &snapshot.aircraft(aircraft).frame.spec.name)]));
            }
        }
        let is_due = self.warned_at.is_none_or(|it| (snapshot.seconds - it).abs() > WARNING_GAP_S);
        let warnings = wing.members.iter().enumerate().filter_map(|(number, &id)| {
            Some((number, snapshot.aircraft.get(snapshot.aircraft(id).controls.warning?.index())?))
        });
        let is_after_me = |enemy: &crate::sim::Aircraft| {
            enemy.pose.forward().dot((own.pose.position - enemy.pose.position).normalize_or_zero()) > 0.9
        };
        if let Some((number, enemy)) = warnings.filter(|_| is_due && player.is_flying).find(|it| is_after_me(it.1)) {
            let bearing = heading_of((enemy.pose.position - own.pose.position).truncate()) - own.pose.heading();
            let clock = ((bearing.to_degrees() / 30.0).round() as i32 - 1).rem_euclid(12) + 1;
            lines.push(call(number, "threat", &[("what", &enemy.frame.spec.name), ("clock", &clock)]));
            self.warned_at = Some(snapshot.seconds);
        }
        self.members.clone_from(&wing.members);
        self.order = wing.order;
        lines
    }
}
