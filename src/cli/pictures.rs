//! `fachoda shot`: a frame with no window.

use std::path::Path;

use anyhow::Result;
use glam::Vec2;

use super::args::ShotFlags;
use super::output::{self, Kind, check_writable, warn};
use super::progress_bar;
use super::recordings::{followed, tick_in};
use crate::app::gameplay::Options;
use crate::app::replay::Replay;
use crate::app::settings::Settings;
use crate::app::{Library, Renderer};
use crate::assets::{AircraftType, TimeOfDay};
use crate::battle::{Battle, Setup};
use crate::flags::BattleFlags;
use crate::gui::words::Words;
use crate::platform::disk;
use crate::raster::Frame;
use crate::scene::camera::Director;
use crate::sim::{AircraftId, Camp, ticks_in};
use crate::view::Snapshot;

/// No smoke lasts longer, so earlier ticks need not be watched.
const REMEMBERED_S: f64 = 240.0;

pub fn shot(flags: &ShotFlags, library: &Library) -> Result<()> {
    check_writable(&flags.output, Kind::Picture, &library.content.files)?;
    let (mut renderer, wanted) =
        flags.replay.as_ref().map_or_else(|| flown(flags, library), |path| replayed(flags, path, library))?;
    let (width, height) = flags.picture.size((1280, 720));
    let mut frame = Frame::new(width, height);
    renderer.hud = !flags.nohud;
    (renderer.rig.zoom, renderer.rig.look) = (flags.zoom, Vec2::new(flags.left, flags.up).map(f32::to_radians));
    let subject =
        followed(flags.follow, &renderer.now)?.unwrap_or_else(|| subject_of(&renderer.now, wanted, &flags.battle));
    renderer.render_still(subject, flags.view, &mut frame);
    output::write(&flags.output, Kind::Picture, &library.content.files, |file| frame.write_png(file))
}

fn renderer_for(first: Snapshot, usual: TimeOfDay, flags: &ShotFlags, library: &Library) -> Renderer {
    let mut renderer = Renderer::starting_at(first, flags.picture.time().unwrap_or(usual));
    renderer.words = words_for(&flags.battle, library);
    renderer.scene.quality = flags.picture.quality.unwrap_or_default();
    renderer
}

/// These two return a renderer that is at the moment asked for, and the camp and the type to look for in it.
fn flown(flags: &ShotFlags, library: &Library) -> Result<(Renderer, (Camp, AircraftType))> {
    let setup = setup_for_shot(flags, library)?;
    let mut session = flags.machine.session(&setup, true)?;
    let mut renderer = renderer_for(session.view(None), Options::new(setup.clone()).time, flags, library);
    // Only a mission sends in more.
    followed(flags.follow.filter(|_| setup.mission.is_none()), &renderer.now)?;
    let bar = progress_bar(ticks_in(flags.at));
    for _ in bar.wrap_iter(0..ticks_in(flags.at)) {
        session.step();
        if session.battle().seconds() > flags.at - REMEMBERED_S {
            renderer.take(session.view(None));
        }
    }
    bar.finish_and_clear();
    warn(session.forfeits());
    Ok((renderer, setup.mission.map_or(flags.battle.player(&library.content), |it| it.player())))
}

fn replayed(flags: &ShotFlags, path: &Path, library: &Library) -> Result<(Renderer, (Camp, AircraftType))> {
    let mut replay = Replay::open(&*disk(), path, &library.content)?;
    let mut renderer = renderer_for(replay.playback.view().clone(), replay.playback.time, flags, library);
    replay.seek(&mut renderer, ticks_in(flags.at));
    tick_in(&replay, flags.at)?;
    warn(replay.playback.take_warnings());
    Ok((renderer, flags.battle.player(&library.content)))
}

/// The very battle that `soak` flies, if that has an aircraft of the camp and type asked for.
fn setup_for_shot(shot: &ShotFlags, library: &Library) -> Result<Setup> {
    let flags = &shot.battle;
    let (setup, wanted) = (flags.setup(library)?, flags.player(&library.content));
    let any_will_do = shot.follow.is_some()
        || setup.hero.is_some()
        || flags.spectate
        || !shot.machine.robots.robot.is_empty()
        || setup.mission.is_some();
    let has_one = Battle::new(&setup).aircraft().iter().any(|it| any_will_do || (it.camp, it.kind) == wanted);
    Ok(Setup { player: (!has_one).then_some(wanted).or(setup.player), ..setup })
}

/// A picture owes nothing to the user's settings.
pub fn words_for(flags: &BattleFlags, library: &Library) -> Words {
    let mut settings = Settings::default();
    flags.change(&mut settings);
    settings.words(&library.content, false)
}

fn subject_of(snapshot: &Snapshot, (camp, kind): (Camp, AircraftType), flags: &BattleFlags) -> AircraftId {
    let directed = flags.spectate.then(|| Director::default().direct(snapshot)).flatten();
    let likest = snapshot.aircraft.iter().min_by_key(|it| (!it.is_alive(), it.kind != kind, it.camp != camp));
    let hero = snapshot.hero().filter(|_| flags.camp.is_none() && flags.plane.is_none());
    directed.map(|shot| shot.subject).or(hero).or(likest.map(|it| it.id)).unwrap_or(AircraftId(0))
}
