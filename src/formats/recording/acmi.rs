//! A recording as Tacview's text format, ACMI 2.2.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Cursor, Write};

use glam::Vec3;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Playback;
use crate::assets::TimeOfDay;
use crate::math::trig;
use crate::pilot::Activity;
use crate::sim::{
    Aircraft, AircraftId, Camp, Event, Life, LossCause, Quarry, Shooter, Situation, Target, TargetId, TargetKind,
};
use crate::view::{Contest, Snapshot};

/// The island is put in the open Atlantic, on the equator, where a degree is as long each way.
const LONGITUDE: i32 = -25;
const METRES_PER_DEGREE: f32 = 111_195.0;
/// The ticks between positions of aircraft and bombs, and then of bullets and what is on the ground.
const OFTEN_TICKS: u64 = 6;
const SELDOM_TICKS: u64 = 30;

/// One thing in Tacview's sense: a replacement is another.
struct Object {
    number: u64,
    /// As they were last written.
    place: String,
    properties: String,
}

struct Export<'a, W> {
    out: &'a mut W,
    aircraft: BTreeMap<AircraftId, Object>,
    targets: BTreeMap<TargetId, Object>,
    /// By whether it is a bomb, who let it go and when; each with the tick that it was last seen.
    flights: BTreeMap<(bool, Quarry, u64), (u64, u64)>,
    numbers: std::ops::RangeFrom<u64>,
}

/// Commas and line ends are escaped. The format has no escape for a backslash, so that becomes a look-alike.
fn escaped(text: &str) -> String {
    let tidy = text.trim().replace('\\', "\u{29f5}").replace(|it: char| it.is_control() && it != '\n', " ");
    tidy.replace(',', "\\,").replace('\n', "\\\n")
}

fn side(camp: Camp) -> String {
    format!("Coalition={},Color={}", escaped(camp.name()), ["Blue", "Red", "Yellow", "Violet"][camp.index()])
}

/// Writes a position, with roll, pitch and heading if it has them. The angles come in radians.
fn place(at: Vec3, angles: Option<Vec3>) -> String {
    let (Vec3 { x, y, z }, degrees) = (at, at / METRES_PER_DEGREE);
    let start = format!("T={:.7}|{:.7}|{z:.2}", degrees.x, degrees.y);
    match angles.map(|it| it.map(f32::to_degrees)) {
        Some(Vec3 { x: roll, y: pitch, z: heading }) => {
            let heading = heading.rem_euclid(360.0);
            format!("{start}|{roll:.1}|{pitch:.1}|{heading:.1}|{x:.2}|{y:.2}|{heading:.1}")
        }
        None => format!("{start}|{x:.2}|{y:.2}"),
    }
}

/// Plays it from where it is to its end. `progress` is called after each tick.
pub fn write(playback: &mut Playback, out: &mut impl Write, progress: impl Fn()) -> io::Result<()> {
    let Snapshot { setting, board, .. } = playback.view();
    let kind = match setting.contest {
        Contest::Duel => board.names.iter().map(|it| it.1.as_str()).collect::<Vec<_>>().join(" against "),
        Contest::Campaign => "Campaign".to_owned(),
        Contest::War => "War".to_owned(),
        Contest::KillEmAll | Contest::Mission => "Kill'em all".to_owned(),
    };
    let title = setting.title.as_ref().map_or(format!("{kind}, seed {}", setting.seed), |it| it.english.clone());
    let hour = match playback.time {
        TimeOfDay::Dawn => 8,
        TimeOfDay::Day => 16,
        TimeOfDay::Dusk => 19,
        TimeOfDay::Night => 1,
    };
    writeln!(out, "FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime=2000-01-01T{hour:02}:00:00Z")?;
    writeln!(
        out,
        "0,ReferenceLongitude={LONGITUDE}\n0,ReferenceLatitude=0\n0,DataSource=Fachoda\n0,Title={}",
        escaped(&title)
    )?;
    let mut export =
        Export { out, aircraft: BTreeMap::new(), targets: BTreeMap::new(), flights: BTreeMap::new(), numbers: 1.. };
    export.frame(playback, true)?;
    while playback.step() {
        export.frame(playback, playback.view().tick == *playback.ticks().end())?;
        progress();
    }
    Ok(())
}

/// Writes what [`write`] does as a zip of that one file, which is what `.zip.acmi` means.
pub fn write_zipped(playback: &mut Playback, out: &mut dyn Write, progress: impl Fn()) -> io::Result<()> {
    // A zip's header is filled in last, and `out` may be a pipe.
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
    zip.start_file("fachoda.txt.acmi", options)?;
    let mut text = BufWriter::new(&mut zip);
    write(playback, &mut text, progress)?;
    text.into_inner().map_err(io::IntoInnerError::into_error)?;
    out.write_all(zip.finish()?.get_ref())
}

impl<W: Write> Export<'_, W> {
    fn frame(&mut self, playback: &Playback, in_full: bool) -> io::Result<()> {
        let view = playback.view();
        let due = |every: u64| in_full || view.tick.is_multiple_of(every);
        writeln!(self.out, "#{:.3}", view.seconds)?;
        for aircraft in &view.aircraft {
            let (shows, known) =
                (!matches!(aircraft.life, Life::Gone { .. }), self.aircraft.contains_key(&aircraft.id));
            if (shows || known) && (due(OFTEN_TICKS) || shows != known) {
                self.aircraft(aircraft, view)?;
            }
        }
        for target in &view.targets {
            let known = self.targets.contains_key(&target.id);
            if target.stands() && (!known || (due(SELDOM_TICKS) && (view.is_war() || !target.kind.is_building()))) {
                self.target(target)?;
            }
        }
        self.flights(playback)?;
        view.events.iter().try_for_each(|&event| self.event(event, view))?;
        let gone =
            self.aircraft.extract_if(.., |&id, _| matches!(view.aircraft(id).life, Life::Gone { .. })).map(|it| it.1);
        let fallen = self.targets.extract_if(.., |&id, _| !view.target(id).stands()).map(|it| it.1);
        gone.chain(fallen).try_for_each(|it| writeln!(self.out, "-{:x}", it.number))
    }

    fn aircraft(&mut self, aircraft: &Aircraft, view: &Snapshot) -> io::Result<()> {
        let (pose, id, activity) = (aircraft.pose, aircraft.id, view.intent(aircraft.id).activity);
        let pilot = match view.board.name_of(id) {
            Some("") if activity == Activity::Player => "Player".to_owned(),
            _ => escaped(&view.pilot_name(id)),
        };
        let label = view.notes.get(&id).map(String::as_str).map_or(activity.name().replace('_', " "), escaped);
        let (name, side) = (escaped(&aircraft.frame.spec.name), side(aircraft.camp));
        let properties = format!("Type=Air+FixedWing,Name={name},Pilot={pilot},{side},Label={label}");
        let angles = Vec3::new(pose.bank(), trig::asin(pose.forward().z), pose.heading());
        let place = format!("{},TAS={:.1}", place(pose.position, Some(angles)), aircraft.airspeed());
        let object = self.aircraft.entry(id).or_insert_with(|| Object::next(&mut self.numbers));
        object.update(self.out, place, properties)
    }

    fn target(&mut self, target: &Target) -> io::Result<()> {
        let (kind, size) = (target.kind.name().replace('_', " "), target.spec.size_m);
        let tags = match target.kind {
            TargetKind::Tank => "Ground+Heavy+Armor+Vehicle+Tank",
            TargetKind::Flak => "Ground+Static+AntiAircraft",
            TargetKind::Lorry => "Ground+Light+Vehicle",
            TargetKind::Ship => "Sea+Watercraft",
            // Of the format's two kinds of aircraft, this is the nearer to an airship.
            TargetKind::Zeppelin => "Air+Heavy+FixedWing",
            _ => "Ground+Static+Building",
        };
        let properties = format!(
            "Type={tags},Name={kind},{},Length={},Width={},Height={}",
            side(target.camp),
            size.x,
            size.y,
            size.z
        );
        let object = self.targets.entry(target.id).or_insert_with(|| Object::next(&mut self.numbers));
        object.update(self.out, place(target.position, Some(Vec3::Z * target.heading)), properties)
    }

    fn flights(&mut self, playback: &Playback) -> io::Result<()> {
        let (view, tick) = (playback.view(), playback.view().tick);
        for (flights, is_bomb) in playback.flights().into_iter().zip([false, true]) {
            for flight in flights {
                let (parent, camp) = match flight.by {
                    Shooter::Aircraft(id) => (self.aircraft.get(&id), view.aircraft(id).camp),
                    Shooter::Ground(id) => (self.targets.get(&id), view.target(id).camp),
                };
                let key = (is_bomb, flight.by.into(), tick.wrapping_sub(flight.age.into()));
                let known = self.flights.get(&key).map(|it| it.0);
                let number = known.or_else(|| self.numbers.next()).unwrap_or_default();
                self.flights.insert(key, (number, tick));
                let every = if is_bomb { OFTEN_TICKS } else { SELDOM_TICKS };
                if known.is_none() {
                    let tags = if is_bomb { "Weapon+Bomb" } else { "Projectile+Bullet" };
                    let parent = parent.map(|it| format!(",Parent={:x}", it.number)).unwrap_or_default();
                    writeln!(
                        self.out,
                        "{number:x},{},Type={tags},{}{parent}",
                        place(flight.position, None),
                        side(camp)
                    )?;
                } else if flight.left == 0 || u64::from(flight.age).is_multiple_of(every) {
                    writeln!(self.out, "{number:x},{}", place(flight.position, None))?;
                }
            }
        }
        self.flights
            .extract_if(.., |_, it| it.1 < tick)
            .try_for_each(|(_, (number, _))| writeln!(self.out, "-{number:x}"))
    }

    fn event(&mut self, event: Event, view: &Snapshot) -> io::Result<()> {
        let (kind, object, text) = match event {
            Event::Lost { aircraft, cause, by } => {
                let by = by.map(|id| format!(" by aircraft {} ({})", id.index(), view.aircraft(id).frame.spec.name));
                let text = if cause == LossCause::ShotDown { by } else { None };
                ("Destroyed", self.aircraft.get(&aircraft), cause.name().to_owned() + &text.unwrap_or_default())
            }
            Event::TargetDestroyed { target, .. } | Event::TargetShelled { target, .. } => {
                ("Destroyed", self.targets.get(&target), String::new())
            }
            Event::TookOff { aircraft } => ("TakenOff", self.aircraft.get(&aircraft), String::new()),
            Event::Landed { aircraft } => ("Landed", self.aircraft.get(&aircraft), String::new()),
            _ => return Ok(()),
        };
        let text = escaped(&text.replace('|', "/"));
        object.map_or(Ok(()), |it| writeln!(self.out, "0,Event={kind}|{:x}|{text}", it.number))
    }
}

impl Object {
    fn next(numbers: &mut impl Iterator<Item = u64>) -> Self {
        Self { number: numbers.next().unwrap_or_default(), place: String::new(), properties: String::new() }
    }

    fn update(&mut self, out: &mut impl Write, place: String, properties: String) -> io::Result<()> {
        if properties != self.properties {
            writeln!(out, "{:x},{place},{properties}", self.number)?;
        } else if place != self.place {
            writeln!(out, "{:x},{place}", self.number)?;
        }
        (self.place, self.properties) = (place, properties);
        Ok(())
    }
}
