//! All that `bindings/python` may use. None of it is promised to anyone else.

use std::path::PathBuf;

use anyhow::Result;

use crate::app::Renderer;
use crate::assets::TimeOfDay;
use crate::cli::recorded;
pub use crate::cli::run as run_command;
pub use crate::lab::learning::{Autoreset, Batch, Keywords, Reset, Scenario, Step, within};
use crate::lab::learning::{Episode, Log, choice};
pub use crate::pilot::learner::LIMIT;
use crate::raster::Frame;
use crate::scene::camera::View;

/// Draws the episodes of one environment. It flies each again, so that stepping pays nothing for pictures, and a
/// picture has all the smoke that came before it.
#[derive(Default)]
pub struct Camera(Option<Take>);

struct Take {
    serial: u64,
    episode: Episode,
    /// This many of the log's numbers have been flown.
    flown: usize,
    renderer: Renderer,
}

/// How a picture is drawn.
#[derive(Clone, Copy)]
pub struct Shot {
    pub width: u32,
    pub height: u32,
    view: View,
}

impl Shot {
    pub fn new(width: i128, height: i128, view: String) -> Result<Self> {
        let side = |keyword, pixels| within(keyword, pixels, 1..=Frame::MAX_SIDE.into()).map(|it| it as u32);
        let view = choice("view", &Some(view), View::ALL, View::name)?.unwrap_or_default();
        Ok(Self { width: side("width", width)?, height: side("height", height)?, view })
    }
}

impl Camera {
    /// Gives rows of red, green and blue bytes. It looks at the first agent that is still flying.
    pub fn render(&mut self, batch: &Batch, place: usize, shot: Shot) -> Vec<u8> {
        let Log { round, serial, actions } = batch.present(place);
        self.0.take_if(|it| it.serial != serial);
        let Take { episode, flown, renderer, .. } = self.0.get_or_insert_with(|| {
            let episode = Episode::new(batch.scenario(), round);
            let renderer = Renderer::starting_at(episode.session().view(None), TimeOfDay::Day);
            Take { serial, episode, flown: 0, renderer }
        });
        episode.fly_again(&actions[*flown..], |session| renderer.take(session.view(None)));
        *flown = actions.len();
        let agents = episode.agents();
        let subject = agents.iter().find(|it| it.conclusion.is_none()).unwrap_or(&agents[0]).id;
        let mut frame = Frame::new(shot.width, shot.height);
        renderer.render_still(subject, shot.view, &mut frame);
        frame.to_rgb()
    }
}

pub fn save_recording(batch: &Batch, log: Log, path: PathBuf) -> Result<()> {
    let mut episode = Episode::new(batch.scenario(), log.round);
    recorded(Some(path), Some(TimeOfDay::Day), &mut episode, |it| it.fly_again(log.actions, |_| ()))
}
