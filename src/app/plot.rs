//! A battle's tracks and losses, on the map.

use glam::{Vec2, uvec2, vec2};

use crate::assets::TimeOfDay;
use crate::battle::Battle;
use crate::gui::canvas::{Align, Canvas, WHITE, faded};
use crate::gui::font::Font;
use crate::gui::words::Words;
use crate::hud::emblems::camp_ink;
use crate::hud::map::Window;
use crate::hud::map::chart::Chart;
use crate::hud::map::relief::relief;
use crate::raster::{Backdrop, DrawList, Frame, paint};
use crate::scene::Scene;
use crate::sim::{Camp, Event, LossCause, Situation};
use crate::view::Snapshot;

const SIDE: u32 = 1600;
/// Past this many points, every other one is dropped, so a long soak takes no more memory.
const MAX_POINTS: usize = 400_000;
const MAX_LOSSES: usize = 20_000;

#[derive(Debug)]
pub struct Plot {
    /// Each aircraft's, and those of the lost that have been replaced.
    tracks: Vec<(Camp, Vec<Vec2>)>,
    /// For each id, the track that it is drawing now.
    current: Vec<usize>,
    losses: Vec<(Camp, LossCause, Vec2)>,
    every_ticks: u64,
}

impl Plot {
    pub fn new(battle: &Battle) -> Self {
        let tracks: Vec<_> = battle.aircraft().iter().map(|it| (it.camp, vec![it.pose.position.truncate()])).collect();
        Self { current: (0..tracks.len()).collect(), tracks, losses: Vec::new(), every_ticks: 20 }
    }

    /// Call this after every tick.
    pub fn observe(&mut self, battle: &Battle) {
        let world = &battle.world;
        for &event in &world.events {
            match event {
                Event::Lost { aircraft: id, cause, .. } if self.losses.len() < MAX_LOSSES => {
                    self.losses.push((world.aircraft(id).camp, cause, world.aircraft(id).pose.position.truncate()));
                }
                Event::Replaced { aircraft: id } | Event::Arrived { aircraft: id } => {
                    self.current.resize(world.aircraft.len(), 0);
                    self.current[id.index()] = self.tracks.len();
                    self.tracks.push((world.aircraft(id).camp, Vec::new()));
                }
                _ => {}
            }
        }
        if world.tick.is_multiple_of(self.every_ticks) {
            for it in world.living() {
                self.tracks[self.current[it.id.index()]].1.push(it.pose.position.truncate());
            }
            if self.tracks.iter().map(|(_, points)| points.len()).sum::<usize>() > MAX_POINTS {
                for (_, points) in &mut self.tracks {
                    *points = points.iter().copied().step_by(2).collect();
                }
                self.every_ticks *= 2;
            }
        }
    }

    pub fn draw(&self, battle: &Battle) -> Frame {
        let size = uvec2(SIDE, SIDE);
        let points = self.tracks.iter().flat_map(|(_, points)| points).copied();
        let window = points.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map_or(
            Window::WHOLE,
            |(low, high)| Window { centre: low.midpoint(high), span_m: 1.15 * (high - low).max_element().max(2000.0) },
        );
        let snapshot = Snapshot::of(battle);
        let scene = Scene::new(&snapshot, TimeOfDay::Day);
        let (mut map, mut list, mut font) =
            (relief(&scene.land, window, size, &[]), DrawList::default(), Font::default());
        let mut canvas = Canvas::new(
            &mut list,
            &mut font,
            size,
            Words::new(&snapshot.setting.content, Default::default(), Default::default()),
        );
        canvas.panel(canvas.size / 2.0, canvas.size, 0.0, glam::vec4(0.0, 0.0, 0.05, 0.4));
        for (camp, points) in &self.tracks {
            for pair in points.windows(2) {
                canvas.line(
                    window.locate(&canvas, pair[0]),
                    window.locate(&canvas, pair[1]),
                    0.7,
                    faded(camp_ink(*camp), 0.6),
                );
            }
        }
        let mut chart = Chart::new(&mut canvas, window, &snapshot);
        chart.draw_places();
        chart.finish();
        for &(camp, cause, place) in &self.losses {
            let at = window.locate(&canvas, place);
            mark_loss(&mut canvas, at, cause, camp_ink(camp));
        }
        let title = format!("Seed {}, {:.0} s", battle.setup().seed, battle.seconds());
        canvas.text(vec2(20.0, 24.0), Align::Left, 20.0, WHITE, &title);
        let legend = [
            (LossCause::ShotDown, "shot down"),
            (LossCause::Collision, "collision"),
            (LossCause::Crashed, "crashed or out of fuel"),
        ];
        for (row, (cause, name)) in legend.into_iter().enumerate() {
            let at = vec2(28.0, 52.0 + 20.0 * row as f32);
            mark_loss(&mut canvas, at, cause, WHITE);
            canvas.text(at + Vec2::X * 14.0, Align::Left, 14.0, WHITE, name);
        }
        paint(&mut map, Backdrop::Frame, &[&list], fearless_simd::Level::new());
        map
    }
}

fn mark_loss(canvas: &mut Canvas, at: Vec2, cause: LossCause, colour: glam::Vec4) {
    canvas.strokes(&[vec2(3.5, 3.5), vec2(3.5, -3.5)].map(|arm| [at - arm, at + arm]), 1.6, colour);
    match cause {
        LossCause::ShotDown | LossCause::GroundFire => {}
        LossCause::Collision => canvas.ring(at, 7.5, 1.4, WHITE),
        LossCause::Crashed | LossCause::OutOfFuel => {
            canvas.strokes(
                &[vec2(7.0, 7.0), vec2(-7.0, 7.0), vec2(-7.0, -7.0), vec2(7.0, -7.0)]
                    .map(|it| [at + it, at + it.perp()]),
                1.4,
                WHITE,
            );
        }
    }
}
