//! A tab with a stand-in for its page, which stores what it is asked to.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::address::query_of;
use super::messages::{Gesture, Pad, Piece, WireNews};
use super::*;
use crate::app::Network;
use crate::net::{Breakdown, Invitation, Packet};

const WINDOW: Window = Window { width: 160, height: 90, density: 1.0 };

#[derive(Default)]
struct Frames(AtomicU64);

impl Clock for Frames {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(50 * self.0.load(Ordering::Relaxed))
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.elapsed()
    }
}

type Stored = BTreeMap<(PathBuf, u32), Piece>;

struct Page {
    tab: Tab,
    clock: Arc<Frames>,
    stored: Stored,
    is_full: bool,
    /// These are the requests that are not for the store, and the complaints.
    asked: Vec<Request>,
    told: Vec<String>,
}

fn pairs(query: &str) -> Vec<(String, String)> {
    let pair =
        |it: &str| it.split_once('=').map_or((it.into(), String::new()), |(name, value)| (name.into(), value.into()));
    query.split('&').map(pair).collect()
}

impl Page {
    fn open(query: &str, stored: Stored) -> Self {
        let (clock, pieces) = (Arc::<Frames>::default(), stored.values().cloned().collect());
        let start = Start {
            page: "https://host/".into(),
            flags: pairs(query),
            pieces,
            secret: [1; 32],
            chance: 7.0,
            prefers_french: false,
            has_transport: true,
        };
        let mut page = Self {
            tab: Tab::open(start, clock.clone()),
            clock,
            stored,
            is_full: false,
            asked: Vec::new(),
            told: Vec::new(),
        };
        page.run(1);
        page
    }

    fn serve(&mut self) {
        for request in self.tab.take_requests() {
            match request {
                Request::Store { removed, pieces } if self.is_full && removed.is_empty() => {
                    self.tab.tell(Event::NotStored {
                        paths: pieces.into_iter().map(|it| it.path).collect(),
                        is_full: true,
                    });
                }
                Request::Store { removed, pieces } => {
                    let is_replaced = |path| pieces.iter().any(|it| it.offset == 0 && it.path == path);
                    self.stored.retain(|(path, _), _| !removed.contains(path) && !is_replaced(path.clone()));
                    self.stored.extend(pieces.iter().map(|it| ((it.path.clone(), it.offset), it.clone())));
                }
                request => self.asked.push(request),
            }
        }
        self.told.append(&mut self.tab.app.notices.complaints);
    }

    /// Returns how many of the frames were painted.
    fn run(&mut self, frames: usize) -> usize {
        let step = |_: &usize| {
            self.told.append(&mut self.tab.app.notices.complaints);
            self.clock.0.fetch_add(1, Ordering::Relaxed);
            let is_painted = self.tab.step(Some(WINDOW)).is_some();
            self.serve();
            is_painted
        };
        (0..frames).filter(step).count()
    }

    fn keys(&mut self, codes: &str) {
        for (code, is_down) in codes.split(' ').flat_map(|it| [(it, true), (it, false)]) {
            let gesture =
                Gesture::Key { code: code.into(), key: code.into(), is_down, is_repeat: false, is_shifted: false };
            self.tab.tell(Event::Hand { gesture });
            self.run(1);
        }
    }

    fn title(&self) -> String {
        self.tab.app.title()
    }

    fn has_stored(&self, name: &str) -> bool {
        self.stored.keys().any(|it| it.0.ends_with(name))
    }
}

#[test]
fn a_hidden_tab_pauses_and_is_saved_and_the_next_visit_has_its_files() {
    let mut page = Page::open("killemall&drone=5&tank=0", Stored::new());
    assert_eq!((page.run(40), page.has_stored("battle-auto.save")), (40, false));
    page.tab.tell(Event::Hidden);
    page.serve();
    assert!(page.title().ends_with("paused") && page.has_stored("battle-auto.save"));
    page.run(20);
    assert_eq!(page.run(20), 0);
    page.keys("Escape");
    page.run(400);
    page.tab.tell(Event::Leaving);
    page.serve();

    let mut next = Page::open("", page.stored);
    for name in ["saves/battle-auto.save", "recordings/last-flight.rec"] {
        let [before, after] =
            [&page.tab, &next.tab].map(|it| it.files.bytes_of(&Path::new("fachoda").join(name)).unwrap());
        assert!(before == after, "{name}");
    }
    next.keys("ArrowRight ArrowUp Enter Enter");
    assert_eq!((next.title(), next.told, page.told), ("Fachoda: seed 7, paused".into(), vec![], vec![]));
}

#[test]
fn a_full_storage_is_said_once_and_is_tried_again_when_there_is_room() {
    let mut page = Page::open("campaign&drone=0&tank=0", Stored::new());
    page.is_full = true;
    page.run(1400);
    let of_the_save: Vec<_> = page.told.iter().filter(|it| it.contains("campaign-auto.save")).collect();
    assert!(of_the_save.len() == 1 && of_the_save[0].contains("is full"), "{:?}", page.told);
    page.is_full = false;
    page.tab.files.remove(Path::new("fachoda/settings.toml")).unwrap();
    page.serve();
    assert!(page.has_stored("campaign-auto.save") && page.has_stored("last-flight.rec"));
}

#[test]
fn a_save_never_shares_its_fate_with_a_recording_and_the_browsers_keys_have_no_controls() {
    let mut page = Page::open("killemall&drone=5&tank=0", Stored::new());
    page.run(20);
    page.tab.tell(Event::Leaving);
    let stores = page.tab.take_requests().into_iter().filter_map(|it| match it {
        Request::Store { pieces, .. } => Some(Vec::from_iter(pieces.into_iter().map(|it| it.path))),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(stores),
        ["saves/battle-auto.save", "recordings/last-flight.rec"].map(|it| [Path::new("fachoda").join(it)])
    );
    let controls = |key| page.tab.app.settings.keys.controls(&[&Button::Named(key)], crate::input::Kind::Usual).len();
    assert_eq!(["f5", "right ctrl", "2"].map(controls), [0, 0, 1]);
}

#[test]
fn a_file_ends_at_a_missing_piece_and_the_whole_has_a_limit() {
    let piece = |offset, bytes: &[u8]| Piece { path: "a".into(), offset, bytes: bytes.into(), written_ms: 0.0 };
    let files = Files::of(vec![piece(0, b"ab"), piece(2, b"c"), piece(5, b"f")], Arc::<Frames>::default());
    assert_eq!(files.bytes_of(Path::new("a")).unwrap(), b"abc");
    let mut draft = files.create(Path::new("b")).unwrap();
    draft.commit().unwrap();
    assert!(draft.write_all(&vec![0; files::MOST_BYTES]).unwrap_err().to_string().contains("512 MB"));
}

#[test]
fn dropped_files_are_kept_once_and_can_be_downloaded_and_a_bad_one_changes_nothing() {
    let mut page = Page::open("", Stored::new());
    let fixture =
        |name| std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap();
    let (save, recording) = (fixture("campaign-1.save"), fixture("battle-1.rec"));
    let drops = [
        ("last-flight.rec", &recording[..]),
        ("mine.SAVE", &save),
        ("again", &save),
        ("cut.save", &save[..900]),
        ("settings.toml", b"x"),
    ];
    let titles = drops.map(|(name, bytes)| {
        page.tab.tell(Event::Dropped { name: name.into(), bytes: bytes.into() });
        page.run(1);
        page.title().rsplit(", ").next().unwrap().to_owned()
    });
    assert_eq!(titles, ["replay", "paused", "paused", "paused", "paused"]);
    assert!(
        page.told.len() == 2 && page.told[0].contains("cut.save") && page.told[1].contains("neither"),
        "{:?}",
        page.told
    );
    assert!(
        page.has_stored("flight.rec") && page.stored.keys().filter(|it| it.0.starts_with("fachoda/saves")).count() == 1
    );

    let mut next = Page::open("", page.stored);
    next.keys("ArrowRight ArrowUp Enter ArrowRight");
    assert!(next.asked.contains(&Request::Download { name: "mine.save".into(), bytes: save }));
}

#[test]
fn a_link_is_written_as_it_is_read() {
    let library = Library::built_in();
    for query in [
        "killemall&drone=90&seed=7&spectate",
        "campaign&tank=3&country=desert&weather=fog&hilliness=2&smoothness=9&skill=ace&respawn&camp=3&plane=5&time=dusk&mortal&easy&viewall&gruge&seed=0",
        "war&camp-skill=ace,rookie,rookie,legend&hero=ace&camp=2&difficulty=hard&realism=full&seed=18446744073709551615",
        "mission=take-off&difficulty=hard&time=night&seed=2",
        "mission=take-off&skill=ace&seed=2&spectate",
    ] {
        assert_eq!(query_of(&Address::read(&pairs(query), &library, 1).unwrap().options), query);
    }
    let untidy = Address::read(&pairs("KillEmAll=&&--Drone= 90 &fbclid=x&utm_source=y"), &library, 5).unwrap();
    assert_eq!(query_of(&untidy.options), "killemall&drone=90&seed=5");
}

#[test]
fn a_bad_link_leads_to_the_menu_and_says_what_is_wrong() {
    for (query, cause) in [
        ("killemal", "killemall"),
        ("killemall&drone=lots", "--drone"),
        ("killemall&drone", "--drone"),
        ("killemall&plane=7", "from 1 to 6"),
        ("killemall&robot=rm", "only for the desktop"),
        ("killemall&spectate&easy", "would do nothing"),
        ("spectate&drone=0", "nobody to watch"),
        ("mission=take-of", "take-off"),
        ("join=fachoda://host/abc", "cut short"),
        ("help", "--help"),
    ] {
        let refusal = Address::read(&pairs(query), &Library::built_in(), 1).err().unwrap();
        assert!(refusal.contains(cause), "{query}: {refusal}");
    }
    let page = Page::open("killemall&drone=lots", Stored::new());
    assert!(page.told[0].contains("lots") && !page.title().contains("seed"), "{:?}", page.told);
}

#[test]
fn an_invitation_calls_nobody_until_the_player_has_had_time_to_agree() {
    let invitation = Invitation { host: "::1".into(), port: 9, fingerprint: [3; 32] };
    let mut page = Page::open(&format!("join={invitation}"), Stored::new());
    let call = Request::Connect { wire: 1, url: "https://[::1]:9/".into(), fingerprint: vec![3; 32] };
    page.keys("Enter");
    page.run(30);
    assert!(!page.asked.contains(&call));
    page.keys("Enter");
    assert!(page.asked.contains(&call) && page.has_stored("keys/player"));
    page.tab.tell(Event::Wire { wire: 1, news: WireNews::Unreached });
    page.run(1);
    assert!(page.asked.contains(&Request::HangUp { wire: 1 }));
}

#[test]
fn messages_are_whole_however_the_stream_is_cut() {
    let (wires, invitation) = (Wires::new([0; 32]), Invitation { host: "h".into(), port: 1, fingerprint: [0; 32] });
    let (mut link, stream, mut received) =
        (wires.connect(&invitation), b"\x02\0\0\0hi\0\0\0\0\x01\0\0\0!\xff\xff\xff\xff", Vec::new());
    for bytes in stream.chunks(3) {
        wires.hear(1, WireNews::Stream { bytes: bytes.into() });
        received.extend(std::iter::from_fn(|| link.receive().ok().flatten()));
    }
    assert_eq!(received, ["hi", "", "!"].map(|it| Packet::Message(it.into())));
    assert_eq!(link.receive(), Err(Breakdown::TooLong));
}

#[test]
fn a_pad_has_the_standard_layout_and_a_resting_lever_is_not_a_push() {
    let (mut pads, pad) = (
        Pads::default(),
        Pad { name: "Pad".into(), is_standard: true, buttons: vec![false; 17], axes: vec![0.0; 4], index: 0 },
    );
    let lever = Pad { index: 1, is_standard: false, axes: vec![-1.0], ..pad.clone() };
    assert_eq!(pads.compare(&[pad.clone(), lever.clone()]), ["Pad", "Pad #2"].map(|it| Input::Plugged(it.into())));
    let mut worked = Pad { axes: vec![0.001, 0.5, 0.0, 0.0], ..pad };
    worked.buttons[7] = true;
    let [Input::Press(press), Input::Axis { usually, value, .. }] = &pads.compare(&[worked.clone(), lever])[..] else {
        panic!()
    };
    assert_eq!((press.name(), *usually, *value), ("pad r2", Some(crate::input::Axis::Pitch), 0.5));
    assert_eq!(pads.compare(&[worked]), [Input::Unplugged("Pad #2".into())]);
}
