//! What has just happened, in words: the feed of losses and the banner for the player.

use std::collections::VecDeque;

use glam::{Vec2, Vec4, vec2};

use super::canvas::{AMBER, Align, Canvas, GREEN, INK, RED, WHITE, faded};
use crate::math::ramp;
use crate::sim::{AircraftId, Camp, Event, LossCause, World};

const FEED_LINES: usize = 4;
const FEED_S: f32 = 6.0;
const BANNER_S: f32 = 3.0;

#[derive(Debug)]
struct Loss {
    at: f64,
    by: Option<(Camp, &'static str)>,
    what: &'static str,
    lost: (Camp, &'static str),
}

#[derive(Debug, Default)]
pub struct News {
    feed: VecDeque<Loss>,
    banner: Option<(f64, String, Vec4)>,
    /// When the player last scored a hit, and last took one.
    scored: Option<f64>,
    struck: Option<f64>,
}

/// From 1 at `then` down to 0 after `lasts_s`.
fn freshness(then: Option<f64>, now: f64, lasts_s: f32) -> f32 {
    then.map_or(0.0, |then| ramp(lasts_s, 0.0, (now - then) as f32))
}

impl News {
    pub fn announce(&mut self, now: f64, colour: Vec4, text: String) {
        self.banner = Some((now, text, colour));
    }

    /// `you` is the player's aircraft during the tick that has just been flown.
    pub fn observe(&mut self, world: &World, you: Option<AircraftId>) {
        let now = world.seconds();
        let name = |id: AircraftId| {
            (world.aircraft(id).camp, if you == Some(id) { "You" } else { world.aircraft(id).frame.spec.name.as_str() })
        };
        for &event in &world.events {
            match event {
                Event::Hit { by, .. } if you == Some(by) => self.scored = Some(now),
                Event::Hit { victim, .. } if you == Some(victim) => self.struck = Some(now),
                Event::Landed { aircraft } if you == Some(aircraft) => self.announce(now, GREEN, "Landed".to_owned()),
                Event::TargetDestroyed { by, .. } if you == Some(by) => {
                    self.announce(now, AMBER, "Target destroyed".to_owned())
                }
                Event::Lost { aircraft, cause, by } => {
                    let what = match cause {
                        LossCause::ShotDown | LossCause::GroundFire => "shot down",
                        LossCause::Collision => "collided with",
                        LossCause::Crashed => "crashed",
                        LossCause::OutOfFuel => "ran out of fuel",
                    };
                    let loss = Loss { at: now, by: by.map(name), what, lost: name(aircraft) };
                    match loss.by {
                        Some((_, other)) if you == Some(aircraft) && cause == LossCause::Collision => {
                            self.announce(now, RED, format!("You collided with a {other}"))
                        }
                        Some((_, other)) if you == Some(aircraft) => {
                            self.announce(now, RED, format!("A {other} shot you down"))
                        }
                        None if you == Some(aircraft) => self.announce(now, RED, format!("You {what}")),
                        Some((camp, _)) if you == by && cause != LossCause::Collision && camp == loss.lost.0 => {
                            self.announce(now, RED, "That was one of ours".to_owned());
                        }
                        Some(_) if you == by && cause != LossCause::Collision => {
                            self.announce(now, AMBER, format!("{} shot down", loss.lost.1))
                        }
                        _ => {}
                    }
                    // A collision is two losses, and one line.
                    if cause != LossCause::Collision || by < Some(aircraft) {
                        self.feed.push_front(loss);
                        self.feed.truncate(FEED_LINES);
                    }
                }
                _ => {}
            }
        }
    }

    /// From 0 to 1: how lately the player's guns have scored.
    pub fn scored(&self, now: f64) -> f32 {
        freshness(self.scored, now, 0.3)
    }

    pub fn draw(&self, canvas: &mut Canvas, now: f64) {
        draw_red_edges(canvas, freshness(self.struck, now, 0.5));
        for (line, loss) in self.feed.iter().enumerate() {
            let opacity = (FEED_S * freshness(Some(loss.at), now, FEED_S)).min(1.0);
            let (first, second) = loss.by.map_or((loss.lost, None), |by| (by, Some(loss.lost)));
            let mut at = vec2(18.0, 22.0 + 20.0 * line as f32);
            let words =
                [(Some(first.0), first.1), (None, loss.what)].into_iter().chain(second.map(|it| (Some(it.0), it.1)));
            let width: f32 = words
                .clone()
                .map(|(camp, text)| canvas.width_of(text, 14.0) + if camp.is_some() { 19.0 } else { 6.0 })
                .sum();
            canvas.panel(at + Vec2::X * (width / 2.0 - 3.0), vec2(width + 8.0, 18.0), 9.0, faded(INK, 0.75 * opacity));
            for (camp, text) in words {
                if let Some(camp) = camp {
                    canvas.emblem(camp, at + Vec2::X * 4.0, 3.6, opacity);
                    at.x += 13.0;
                }
                let colour = if text == "You" { AMBER } else { faded(WHITE, if camp.is_some() { 1.0 } else { 0.8 }) };
                at.x += canvas.print(at, Align::Left, 14.0, faded(colour, opacity), text) + 6.0;
            }
        }
        if let Some((at, text, colour)) = &self.banner {
            let opacity = (2.0 * BANNER_S * freshness(Some(*at), now, BANNER_S)).min(1.0);
            canvas.label(vec2(canvas.size.x / 2.0, 0.2 * canvas.size.y), 28.0, faded(*colour, opacity), text);
        }
    }
}

fn draw_red_edges(canvas: &mut Canvas, strength: f32) {
    let size = canvas.size;
    let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0), Vec2::ZERO];
    for side in corners.windows(2).filter(|_| strength > 0.0) {
        let (outer, inner) =
            (|at| (at, faded(RED, 0.55 * strength)), |at: Vec2| (at.lerp(size / 2.0, 0.16), faded(RED, 0.0)));
        canvas.polygon(&[outer(side[0]), outer(side[1]), inner(side[1]), inner(side[0])]);
    }
}
