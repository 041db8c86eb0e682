//! `--record`, `fachoda replay` and `fachoda export`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::output::{self, Kind, check_recordable, warn};
use super::values::{MAX_THREADS, seconds};
use super::window_flags::WindowFlags;
use super::window_flags::window_options;
use super::{progress_bar, with_threads};
use crate::app::gameplay::{Gameplay, Options};
use crate::app::replay::Replay;
use crate::app::{Library, Screening};
use crate::assets::TimeOfDay;
use crate::battle::{Mode, Setup};
use crate::flags::{PictureFlags, one_of, speak};
use crate::formats::recording::{Circumstances, FileRecorder, Playback, acmi, is_recording};
use crate::platform::disk;
use crate::scene::camera::View;
use crate::session::Session;
use crate::sim::{AircraftId, TICKS_PER_S, ticks_in};
use crate::view::Snapshot;

#[derive(Debug, Args)]
pub struct ReplayFlags {
    /// A file that --record wrote
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The time on the battle's clock to start at
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds)]
    at: f64,
    /// The view to start in [default: chase; with no player or robot, the director's choice]
    #[arg(long, ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    view: Option<View>,
    /// The number of the aircraft to look at
    #[arg(long, value_name = "N")]
    follow: Option<u32>,
    /// Speak French
    #[arg(long)]
    french: bool,
    /// Play no sound
    #[arg(long)]
    nosound: bool,
    /// How many threads may work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    window: WindowFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

/// Records a battle that nobody plays, if there is a `path`, while `fly` runs it.
pub fn recorded<Flown: AsMut<Session>, T>(
    path: Option<PathBuf>,
    time: Option<TimeOfDay>,
    flown: &mut Flown,
    fly: impl FnOnce(&mut Flown) -> T,
) -> Result<T> {
    let Some(path) = path else { return Ok(fly(flown)) };
    let session = flown.as_mut();
    check_recordable(&path)?;
    let replaces_another = is_recording(&*disk(), &path);
    let time = time.unwrap_or_else(|| Options::new(session.battle().setup().clone()).time);
    session.add_recorder(FileRecorder::start(&disk(), &path, session, Circumstances { time, most_bytes: None }));
    let (result, session) = (fly(flown), flown.as_mut());
    warn((session.battle().world.tick == 0).then(|| format!("{} is not written, as no time passed", path.display())));
    if replaces_another && session.forfeits().any(|it| it.seconds == 0.0) {
        warn([format!("{} is left as it was, as a robot did not start", path.display())]);
        return Ok(result);
    }
    session.finish_recording();
    session.take_recording_faults().pop().map_or(Ok(result), |fault| Err(fault.error))
}

pub fn tick_in(replay: &Replay, seconds: f64) -> Result<u64> {
    let last = *replay.playback.ticks().end();
    let ends_s = last as f64 / f64::from(TICKS_PER_S);
    let why = replay.playback.flaw.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    ensure!(
        ticks_in(seconds) <= last,
        "--at {seconds}: the recording ends at {:.1} s{why}",
        (10.0 * ends_s).floor() / 10.0
    );
    Ok(ticks_in(seconds))
}

pub fn followed(number: Option<u32>, snapshot: &Snapshot) -> Result<Option<AircraftId>> {
    let last = snapshot.aircraft.len().saturating_sub(1);
    ensure!(
        number.is_none_or(|it| it as usize <= last),
        "--follow {}: this battle's aircraft are numbered from 0 to {last}",
        number.unwrap_or_default()
    );
    Ok(number.map(AircraftId))
}

pub fn replay(flags: &ReplayFlags, library: &Library) -> Result<()> {
    with_threads(flags.threads)?;
    let mut game = Gameplay::watch(&*disk(), &flags.file, &library.content)?;
    if let Some(time) = flags.picture.time() {
        game.set_time(time);
    }
    let tick = game.replay().map_or(Ok(0), |it| tick_in(it, flags.at))?;
    game.seek(tick);
    game.point_camera(flags.view, followed(flags.follow, game.view())?);
    let setup = Setup {
        player: Some(Default::default()),
        ..Setup::new(Mode::KillEmAll, game.view().setting.seed).with_content(&library.content)
    };
    let french = flags.french;
    let launch = super::launch(Options::new(setup), library, (&flags.window, &flags.picture), move |settings| {
        speak(settings, french)
    });
    let launch = crate::app::Launch { screening: Some(Screening(Box::new(game))), ..launch };
    crate::platform::play(launch, window_options(&flags.picture, flags.nosound))
}

pub fn export(file: &Path, to: &Path, library: &Library) -> Result<()> {
    let mut playback = Playback::open(&*disk(), file, &library.content)?;
    let bar = progress_bar(playback.ticks().end() - playback.ticks().start());
    let is_zipped = to.to_string_lossy().to_lowercase().ends_with(".zip.acmi");
    output::write(to, Kind::Export, &library.content.files, |mut out| match is_zipped {
        true => acmi::write_zipped(&mut playback, out, || bar.inc(1)),
        false => acmi::write(&mut playback, &mut out, || bar.inc(1)),
    })?;
    bar.finish_and_clear();
    warn(playback.take_warnings());
    Ok(())
}
