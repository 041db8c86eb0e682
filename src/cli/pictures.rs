//! `fachoda shot`: a frame with no window.

use std::path::Path;

use anyhow::Result;
use glam::Vec2;

use super::args::ShotFlags;
use super::battle_flags::BattleFlags;
use super::output::{self, Kind, check_writable, warn};
use super::progress_bar;
use super::recordings::{followed, tick_in};
use crate::app::Renderer;
use crate::app::gameplay::Options;
use crate::app::replay::{Replay, hero_of};
use crate::app::settings::Settings;
use crate::assets::TimeOfDay;
use crate::battle::{Battle, Setup};
use crate::gui::words::Words;
use crate::lab::soak::ticks_in;
use crate::raster::Frame;
use crate::scene::camera::Director;
use crate::sim::AircraftId;
use crate::view::Snapshot;

/// No smoke lasts longer, so earlier ticks need not be watched.
const REMEMBERED_S: f64 = 240.0;

pub fn shot(flags: &ShotFlags) -> Result<()> {
    check_writable(&flags.output, Kind::Picture)?;
    let (battle, mut renderer) = flags.replay.as_ref().map_or_else(|| flown(flags), |path| replayed(flags, path))?;
    let (width, height) = flags.picture.size((1280, 720));
    let mut frame = Frame::new(width, height);
    renderer.hud = !flags.nohud;
    (renderer.rig.zoom, renderer.rig.look) = (flags.zoom, Vec2::new(flags.left, flags.up).map(f32::to_radians));
    let subject = followed(flags.follow, &battle)?.unwrap_or_else(|| subject_of(&battle, &flags.battle));
    renderer.render(&battle, subject, flags.view, &mut frame);
    output::write(&flags.output, Kind::Picture, |file| frame.write_png(file))
}

fn renderer_for(battle: &Battle, usual: TimeOfDay, flags: &ShotFlags) -> Renderer {
    let mut renderer = Renderer::new(battle, flags.picture.time().unwrap_or(usual));
    renderer.words = words_for(&flags.battle);
    renderer
}

fn flown(flags: &ShotFlags) -> Result<(Battle, Renderer)> {
    let mut battle = flags.battle.battle(&setup_for_shot(&flags.battle, flags.follow.is_some())?, true)?;
    // Only a mission sends in more.
    followed(flags.follow.filter(|_| battle.script().is_none()), &battle)?;
    let mut renderer = renderer_for(&battle, Options::new(battle.setup().clone()).time, flags);
    let bar = progress_bar(ticks_in(flags.at));
    while battle.world.tick < ticks_in(flags.at) {
        battle.step();
        bar.inc(1);
        if battle.seconds() > flags.at - REMEMBERED_S {
            renderer.observe(&battle);
        }
    }
    bar.finish_and_clear();
    warn(battle.forfeits());
    Ok((battle, renderer))
}

fn replayed(flags: &ShotFlags, path: &Path) -> Result<(Battle, Renderer)> {
    let (mut replay, mut battle) = Replay::open(path)?;
    let mut renderer = renderer_for(&battle, replay.playback.header.time, flags);
    replay.seek(&mut battle, &mut renderer, ticks_in(flags.at));
    tick_in(&replay, flags.at)?;
    warn(replay.playback.take_warnings());
    Ok((battle, renderer))
}

/// The very battle that `soak` flies, if that has an aircraft of the camp and type asked for.
fn setup_for_shot(flags: &BattleFlags, following: bool) -> Result<Setup> {
    let (setup, wanted) = (flags.setup()?, flags.player());
    let any_will_do = following || flags.spectate || !flags.robots.robot.is_empty() || setup.mission.is_some();
    let has_one = Battle::new(&setup).aircraft().iter().any(|it| any_will_do || (it.camp, it.kind) == wanted);
    Ok(Setup { player: (!has_one).then_some(wanted), ..setup })
}

/// A picture owes nothing to the user's settings.
pub fn words_for(flags: &BattleFlags) -> Words {
    let mut settings = Settings::default();
    flags.change(&mut settings);
    Words::new(&settings, false)
}

fn subject_of(battle: &Battle, flags: &BattleFlags) -> AircraftId {
    let (camp, kind) = battle.setup().mission.as_ref().map_or(flags.player(), |it| it.player());
    let directed = flags.spectate.then(|| Director::default().direct(&Snapshot::of(&battle.world))).flatten();
    let likest = battle.aircraft().iter().min_by_key(|it| (!it.is_alive(), it.kind != kind, it.camp != camp));
    let hero = hero_of(battle).filter(|_| flags.camp.is_none() && flags.plane.is_none());
    directed.map(|shot| shot.subject).or(hero).or(likest.map(|it| it.id)).unwrap_or(AircraftId(0))
}
