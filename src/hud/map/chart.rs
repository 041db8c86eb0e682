//! What is marked on the map.

use glam::{Vec2, Vec4, vec2, vec4};

use super::{Window, front};
use crate::gui::canvas::{AMBER, Align, Canvas, INK, SKY, WHITE, faded};
use crate::gui::labels::Labels;
use crate::hud::Showing;
use crate::hud::emblems::{camp_ink, draw_emblem, name_of};
use crate::hud::guidance::Guide;
use crate::sim::{Camp, Situation, TargetKind};
use crate::terrain::{Airfield, HALF_MAP_M};
use crate::view::{AimView, Snapshot};

const LEGEND: Vec2 = vec2(168.0, 286.0);

#[derive(Clone, Copy)]
enum Symbol {
    /// The offset runs from its middle to one end, in units.
    Airfield(Vec2),
    Village,
    Industry,
    Tank,
    Convoy,
    Zeppelin,
    Bounty,
    Flag,
}

pub struct Chart<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    window: Window,
    snapshot: &'a Snapshot,
    pub labels: Labels,
    pub has_legend: bool,
    /// Written last, so that they can keep off every symbol; the more pressing first.
    waiting: Vec<(Vec2, String, Vec4)>,
}

impl<'a, 'b> Chart<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>, window: Window, snapshot: &'a Snapshot) -> Self {
        Self { canvas, window, snapshot, labels: Labels::default(), has_legend: true, waiting: Vec::new() }
    }

    fn at(&self, place: Vec2) -> Vec2 {
        self.window.locate(self.canvas, place)
    }

    fn symbol(&mut self, symbol: Symbol, at: Vec2, colour: Vec4) {
        match symbol {
            Symbol::Airfield(half) => self.canvas.strokes(&[[at - half, at + half]], 3.5, colour),
            Symbol::Village => self.canvas.strokes(&[[at; 2]], 4.5, colour),
            Symbol::Industry => {
                for (width, ink) in [(3.6, INK), (1.8, colour)] {
                    self.canvas.ring(at, 3.8, width, ink);
                }
            }
            Symbol::Tank => [(vec2(7.0, 5.5), INK), (vec2(5.0, 3.5), colour)]
                .into_iter()
                .for_each(|(size, ink)| self.canvas.panel(at, size, 0.5, ink)),
            Symbol::Convoy => {
                for (size, ink) in [(1.35, INK), (1.0, colour)] {
                    self.canvas
                        .polygon(&[vec2(0.0, -4.0), vec2(4.0, 3.0), vec2(-4.0, 3.0)].map(|it| (at + it * size, ink)));
                }
            }
            Symbol::Zeppelin => {
                self.canvas.strokes(&[[at - Vec2::X * 4.0, at + Vec2::X * 4.0]], 5.5, colour.lerp(WHITE, 0.35))
            }
            Symbol::Bounty => {
                self.canvas.disc(at, 10.0, INK.with_w(0.85));
                self.canvas.print(at + Vec2::Y * 0.5, Align::Centre, 19.0, colour, "☠");
            }
            Symbol::Flag => _ = self.canvas.text(at + vec2(4.0, -7.0), Align::Centre, 22.0, colour, "⚑"),
        }
    }

    fn mark(&mut self, symbol: Symbol, place: Vec2, colour: Vec4, label: Option<String>) {
        let at = self.at(place);
        if at.cmpge(Vec2::ZERO).all() && at.cmple(self.canvas.size).all() || matches!(symbol, Symbol::Airfield(_)) {
            self.symbol(symbol, at, colour);
            if !matches!(symbol, Symbol::Tank | Symbol::Zeppelin | Symbol::Convoy) {
                self.labels.reserve(at, Vec2::splat(if matches!(symbol, Symbol::Bounty) { 15.0 } else { 9.0 }));
            }
            self.waiting.extend(label.map(|text| (at, text, colour.lerp(WHITE, 0.3))));
        }
    }

    pub fn draw_places(&mut self) {
        let (snapshot, stride) = (self.snapshot, (self.window.span_m / 4000.0).ceil() as usize);
        if snapshot.board.war.is_some() {
            front::draw_front(self.canvas, self.window, snapshot);
        }
        for road in &snapshot.country().roads {
            let points: Vec<Vec2> =
                road.points.iter().step_by(stride).chain(road.points.last()).map(|&it| self.at(it)).collect();
            for pair in points.windows(2) {
                self.canvas.line(pair[0], pair[1], 1.1, vec4(0.93, 0.88, 0.74, 0.8));
            }
        }
        for axis in Vec2::AXES.into_iter().filter(|_| !snapshot.is_war() && snapshot.mission().is_none()) {
            self.canvas.line(self.at(axis * HALF_MAP_M), self.at(-axis * HALF_MAP_M), 1.0, faded(WHITE, 0.25));
        }
        if let Some(war) = &snapshot.board.war {
            front::draw_attacks(self.canvas, self.window, snapshot, war);
        }
        for building in snapshot.targets.iter().filter(|it| it.kind.is_building() && it.stands()) {
            if building.kind.is_industry() {
                self.mark(Symbol::Industry, building.place(), camp_ink(building.camp), None);
            } else if self.window.span_m < 9000.0 {
                self.canvas.panel(self.at(building.place()), Vec2::splat(2.6), 0.0, vec4(0.45, 0.2, 0.15, 0.9));
            }
        }
        for field in snapshot.terrain().airfields() {
            let half =
                self.at(field.to_world(Vec2::X * Airfield::HALF_LENGTH).truncate()) - self.at(field.centre.truncate());
            self.mark(
                Symbol::Airfield(half),
                field.centre.truncate(),
                camp_ink(snapshot.board.holders.of(field)),
                Some((field.id.index() + 1).to_string()),
            );
        }
        for village in &snapshot.country().villages {
            self.mark(Symbol::Village, village.place, WHITE, Some(village.name.clone()));
        }
        let matters = |kind: TargetKind| kind.is_industry() || matches!(kind, TargetKind::Bridge | TargetKind::Runway);
        for ruin in snapshot.targets.iter().filter(|it| snapshot.is_war() && matters(it.kind) && !it.stands()) {
            let at = self.at(ruin.place());
            front::draw_cross(self.canvas, at);
        }
    }

    pub fn draw_battle(&mut self, showing: &Showing) {
        let (snapshot, known) = (self.snapshot, self.snapshot.knowledge());
        self.draw_places();
        let places = std::mem::take(&mut self.waiting);
        for vehicle in snapshot.vehicles().filter(|it| it.stands() && known(it.camp, it.place())) {
            let symbol = match vehicle.kind {
                TargetKind::Tank => Symbol::Tank,
                TargetKind::Zeppelin => Symbol::Zeppelin,
                TargetKind::Lorry | TargetKind::Ship => Symbol::Convoy,
                // An airfield's own mark stands for its guns.
                _ => continue,
            };
            self.mark(symbol, vehicle.place(), camp_ink(vehicle.camp), None);
        }
        for aircraft in snapshot.living().filter(|it| known(it.camp, it.pose.position.truncate())) {
            let at = self.at(aircraft.pose.position.truncate());
            self.canvas.line(at, at + aircraft.velocity.truncate() * vec2(0.12, -0.12), 1.4, camp_ink(aircraft.camp));
            draw_emblem(self.canvas, aircraft.camp, at, 3.2, 1.0);
        }
        if let Some(arena) = snapshot.setting.rules.arena {
            let (middle, edge) = (self.at(Vec2::ZERO), self.at(Vec2::X * arena.radius(snapshot.tick)));
            self.canvas.ring(middle, middle.distance(edge), 1.6, WHITE);
        }
        let own = snapshot.aircraft(showing.subject);
        let (at, ahead) =
            (self.at(own.pose.position.truncate()), crate::math::direction_of(own.pose.heading()) * vec2(1.0, -1.0));
        self.draw_orders(showing, at);
        self.canvas.strokes(
            &[-1.0, 1.0].map(|side| [at + ahead * 9.0, at + ahead.rotate(vec2(-6.0, 6.0 * side))]),
            3.0,
            WHITE,
        );
        self.canvas.ring(at, 14.0, 1.6, WHITE);
        self.labels.reserve(at, Vec2::splat(26.0));
        self.waiting.extend(places);
        self.finish();
    }

    /// The bounties, a mission's waypoints, the flags, and a line to where the player is going.
    fn draw_orders(&mut self, showing: &Showing, own: Vec2) {
        let snapshot = self.snapshot;
        if let Some(guide) = showing.flyer().and_then(|it| Guide::of(showing.snapshot, it)) {
            let to = self.at(guide.place().truncate());
            let dashes = (own.distance(to) / 12.0).min(200.0).ceil();
            let dash = |step: i32| [0.0, 0.5].map(|part| own.lerp(to, (step as f32 + part) / dashes));
            let colour = if matches!(guide, Guide::Waypoint(..)) { SKY } else { AMBER };
            self.canvas.strokes(&(0..dashes as i32).map(dash).collect::<Vec<_>>(), 1.5, colour);
            self.canvas.ring(to, 13.0, 2.0, colour);
            self.labels.reserve(to, Vec2::splat(16.0));
        }
        for bounty in &snapshot.board.bounties {
            let label = format!(
                "{} {}",
                name_of(&self.canvas.words, snapshot, bounty.quarry),
                self.canvas.words.money(bounty.dollars)
            );
            if let Some(at) = snapshot.position_of(bounty.quarry) {
                self.mark(Symbol::Bounty, at.truncate(), AMBER, Some(label));
            }
        }
        // Behind a page, the page pins the objectives itself.
        if let Some(mission) = snapshot.mission().filter(|_| self.has_legend) {
            for (number, aim) in (mission.objectives_done + 1..).zip(&mission.aims) {
                let place = match aim {
                    Some(AimView::Reach(area)) => Some(area.centre),
                    Some(AimView::Destroy(force) | AimView::Protect(force)) => {
                        force.standing.iter().find_map(|&it| snapshot.position_of(it))
                    }
                    _ => None,
                };
                if let Some(at) = place {
                    let label = self.canvas.words.with("map.objective", &[("number", &number)]);
                    self.mark(Symbol::Flag, at.truncate(), SKY, Some(label));
                }
            }
        }
        showing
            .snapshot
            .player
            .as_ref()
            .iter()
            .flat_map(|it| &it.flags)
            .for_each(|&flag| self.mark(Symbol::Flag, flag, WHITE, None));
    }

    /// The legend, the scale and the labels.
    pub fn finish(&mut self) {
        let (corner, words) = (vec2(14.0, self.canvas.size.y - 14.0 - LEGEND.y), self.canvas.words.clone());
        self.labels.reserve(corner + LEGEND / 2.0, LEGEND);
        if let Some(war) = &self.snapshot.board.war {
            let corner = front::standings_corner(self.canvas);
            let (middle, size) = front::draw_standings(self.canvas, corner, self.snapshot, war);
            self.labels.reserve(middle, size);
        }
        self.labels.reserve(vec2(self.canvas.size.x / 2.0, self.canvas.size.y - 22.0), vec2(self.canvas.size.x, 30.0));
        for (at, text, colour) in std::mem::take(&mut self.waiting) {
            if let Some(centre) = self.labels.place(at, vec2(self.canvas.width_of(&text, 13.0) + 4.0, 13.0)) {
                self.canvas.text(centre, Align::Centre, 13.0, colour, &text);
            }
        }
        if !self.has_legend {
            return;
        }
        self.canvas.panel(corner + LEGEND / 2.0, LEGEND, 10.0, INK.with_w(0.78));
        let row = |row: usize| corner + vec2(20.0, 20.0 + 20.5 * row as f32);
        for camp in Camp::ALL {
            draw_emblem(self.canvas, camp, row(camp.index()), 5.0, 1.0);
            self.canvas.print(row(camp.index()) + Vec2::X * 17.0, Align::Left, 14.0, WHITE, camp.name());
        }
        let symbols = [
            (Symbol::Airfield(vec2(5.0, -4.0)), "map.airfield"),
            (Symbol::Village, "map.village"),
            (Symbol::Industry, "map.industry"),
            (Symbol::Tank, "map.tank"),
            if self.snapshot.is_war() { (Symbol::Convoy, "map.convoy") } else { (Symbol::Zeppelin, "map.zeppelin") },
            (Symbol::Bounty, "map.bounty"),
            (Symbol::Flag, "map.flag"),
        ];
        for (index, (symbol, name)) in symbols.into_iter().enumerate() {
            let lowered = if matches!(symbol, Symbol::Flag) { vec2(-4.0, 7.0) } else { Vec2::ZERO };
            self.symbol(symbol, row(4 + index) + lowered, if matches!(symbol, Symbol::Bounty) { AMBER } else { WHITE });
            self.canvas.print(row(4 + index) + Vec2::X * 17.0, Align::Left, 14.0, WHITE, &words.say(name));
        }
        let unit_m = self.window.span_m / self.canvas.size.min_element();
        let bar_m = [5000.0, 2000.0, 1000.0, 500.0].into_iter().find(|&it| it < 135.0 * unit_m).unwrap_or(200.0);
        let from = row(12) - Vec2::X * 4.0;
        self.canvas.strokes(&[[from, from + Vec2::X * bar_m / unit_m]], 2.0, WHITE);
        self.canvas.print(from - Vec2::Y * 13.0, Align::Left, 13.0, WHITE, &words.distance(bar_m));
    }
}
