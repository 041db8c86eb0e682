//! The user's own WAV files, as editors and converters write them.

use std::f32::consts::TAU;
use std::fs;

use super::*;
use crate::view::Cue;

#[derive(Clone, Copy, Debug)]
struct Form {
    encoding: u16,
    channels: u16,
    rate: u32,
    bits: u16,
    bytes: u16,
    extensible: bool,
}

const PLAIN: Form = Form { encoding: 1, channels: 1, rate: 44_100, bits: 16, bytes: 2, extensible: false };
const FLOAT: Form = Form { encoding: 3, bits: 32, bytes: 4, ..PLAIN };

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

impl Form {
    fn format(self) -> Vec<u8> {
        let (block, words) = (self.channels * self.bytes, |words: &[u16]| -> Vec<u8> {
            words.iter().flat_map(|it| it.to_le_bytes()).collect()
        });
        let (tag, bits) = if self.extensible { (0xfffe, 8 * self.bytes) } else { (self.encoding, self.bits) };
        let rates = [self.rate, self.rate * u32::from(block)].map(u32::to_le_bytes).concat();
        let mut body = [words(&[tag, self.channels]), rates, words(&[block, bits])].concat();
        if self.extensible {
            body.extend(words(&[22, self.bits, 0, 0, self.encoding, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b]));
        }
        chunk(b"fmt ", &body)
    }

    /// A quarter of a second of 500 Hz, at a level for each channel.
    fn data(self, level: impl Fn(u16) -> f32) -> Vec<u8> {
        let sample = |frame: u32, channel| {
            let value = level(channel) * (TAU * 500.0 * frame as f32 / self.rate as f32).sin();
            let whole = (value * 2_f32.powi(31)) as i32 & (-1 << (32 - self.bits.min(32)));
            match (self.encoding, self.bytes) {
                (3, 8) => f64::from(value).to_le_bytes().to_vec(),
                (3, _) => value.to_le_bytes().to_vec(),
                (_, 1) => vec![(whole >> 24) as u8 ^ 0x80],
                _ => whole.to_le_bytes()[4 - usize::from(self.bytes)..].to_vec(),
            }
        };
        let frames = (0..self.rate / 4).flat_map(|frame| (0..self.channels).flat_map(move |it| sample(frame, it)));
        chunk(b"data", &frames.collect::<Vec<u8>>())
    }

    fn file(self) -> Vec<u8> {
        riff(&[self.format(), self.data(|_| 0.5)])
    }
}

/// Each holds the same sound.
fn good_files() -> Vec<(String, Vec<u8>)> {
    let forms = [
        PLAIN,
        FLOAT,
        Form { bits: 64, bytes: 8, ..FLOAT },
        Form { bits: 8, bytes: 1, rate: 11_025, ..PLAIN },
        Form { bits: 12, ..PLAIN },
        Form { bits: 24, bytes: 3, channels: 2, rate: 96_000, ..PLAIN },
        Form { bits: 24, bytes: 4, extensible: true, ..PLAIN },
        Form { bits: 32, bytes: 4, rate: 384_000, ..PLAIN },
        Form { channels: 6, rate: 4000, extensible: true, ..FLOAT },
    ];
    let (format, data, stereo) = (PLAIN.format(), PLAIN.data(|_| 0.5), Form { channels: 2, ..PLAIN });
    let claiming = |length: u32| riff(&[format.clone(), [b"data", &length.to_le_bytes(), &data[8..]].concat()]);
    let odd = chunk(b"LIST", b"INFOISFT\x05\0\0\0Lavf\0");
    let quirks = [
        ("an odd chunk", riff(&[format.clone(), odd.clone(), data.clone()])),
        ("an odd chunk with no padding", riff(&[format.clone(), odd[..odd.len() - 1].to_vec(), data.clone()])),
        (
            "chunks all round",
            riff(&[chunk(b"JUNK", &[0; 28]), format.clone(), chunk(b"fact", &[0; 8]), data.clone(), odd]),
        ),
        ("piped by ffmpeg", claiming(u32::MAX)),
        ("piped by sox", claiming(0x7fff_f000)),
        ("piped by mpg123 or flac", [riff(&[format.clone(), chunk(b"data", &[])]), data[8..].to_vec()].concat()),
        ("cut within a sample", PLAIN.file()[..PLAIN.file().len() - 1].to_vec()),
        ("channels that cancel", riff(&[stereo.format(), stereo.data(|channel| 0.5 - f32::from(channel))])),
    ];
    let forms = forms.into_iter().map(|form| (format!("{form:?}"), form.file()));
    forms.chain(quirks.map(|(name, file)| (name.to_owned(), file))).collect()
}

#[test]
#[ignore = "needs OpenAL"]
fn every_form_plays_at_the_same_pitch_level_and_length() {
    let folder = tempfile::tempdir().unwrap();
    let play = |file: &[u8]| {
        fs::write(folder.path().join("Menu_Choose.WAV"), file).unwrap();
        let (audio, refusals) = Audio::on(Studio::loopback(), Some(folder.path()));
        assert_eq!(refusals, [""; 0]);
        Studio { cues: vec![Cue::MenuChoose], ..Studio::of(audio) }.record(0.4)
    };
    let plain = play(&PLAIN.file());
    let hz = plain.strongest_hz(200.0, 2000.0);
    assert!((480.0..520.0).contains(&hz));
    for (name, file) in good_files() {
        let tape = play(&file);
        assert!((tape.strongest_hz(200.0, 2000.0) / hz - 1.0).abs() < 0.005, "{name}");
        assert!((tape.rms() / plain.rms() - 1.0).abs() < 0.03 && tape.after(0.28).is_silent(), "{name}");
    }
}

#[test]
fn every_form_is_decoded_whole() {
    for (name, file) in good_files() {
        let wave = wav::decode(&file).unwrap_or_else(|error| panic!("{name}: {error}"));
        let peak = wave.samples.iter().copied().max().unwrap();
        assert!(wave.samples.len().abs_diff(wave.rate as usize / 4) <= 1 && peak.abs_diff(16_384) < 300, "{name}");
    }
}

#[test]
fn floats_beyond_full_scale_are_turned_down_and_not_clipped() {
    let [loud, full] = [40.0, 1.0].map(|level| wav::decode(&riff(&[FLOAT.format(), FLOAT.data(|_| level)])).unwrap());
    assert!(loud.samples.iter().zip(&full.samples).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_bad_file_is_refused_by_name_with_the_reason_and_the_built_in_one_stays() {
    let some = || chunk(b"data", &[1; 64]);
    let with = |form: Form| riff(&[form.format(), some()]);
    let cases = [
        ("cash.wav", Vec::new(), "empty"),
        ("cash.mp3", b"ID3\x04 and so on".to_vec(), "not a WAV"),
        ("cash.wav", b"RF64\xff\xff\xff\xffWAVE".to_vec(), "RF64"),
        ("cash.wav", with(Form { bits: 64, bytes: 8, ..PLAIN }), "64-bit"),
        ("cash.wav", with(Form { encoding: 7, bits: 8, bytes: 1, ..PLAIN }), "mu-law"),
        ("cash.wav", with(Form { encoding: 0x11, bits: 4, ..PLAIN }), "ADPCM"),
        ("cash.wav", with(Form { rate: 0, ..PLAIN }), "0 Hz"),
        ("cash.wav", with(Form { channels: 0, ..PLAIN }), "0 channels"),
        ("cash.wav", with(Form { bytes: 1, ..PLAIN }), "block size"),
        ("cash.wav", riff(&[PLAIN.format(), chunk(b"data", &[])]), "no samples"),
        ("cash.wav", riff(&[PLAIN.format(), chunk(b"data", &[]), chunk(b"LIST", b"INFO")]), "no samples"),
        ("cash.wav", riff(&[PLAIN.format()]), "no data"),
        ("cash.wav", riff(&[some()]), "no format"),
        ("cash.wav", riff(&[FLOAT.format(), FLOAT.data(|_| f32::NAN)]), "not numbers"),
        ("cash.wav", riff(&[Form { rate: 1000, ..PLAIN }.format(), chunk(b"data", &[0; 122_000])]), "60 seconds"),
        ("cahs.wav", PLAIN.file(), "nearest is cash.wav"),
        ("menu.wav", PLAIN.file(), "no sound has that name"),
    ];
    let (mut bank, built_in) = (Bank::built_in(), Bank::built_in());
    for (name, file, reason) in cases {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), file).unwrap();
        let lines = bank.take_from(folder.path());
        assert!(lines.len() == 1 && lines[0].contains(name) && lines[0].contains(reason), "{reason}: {lines:?}");
    }
    assert!(bank.clips.iter().zip(built_in.clips).all(|(a, b)| a.recording.samples == b.recording.samples));
}

#[test]
fn a_damaged_header_gives_a_reason_or_a_playable_sound() {
    let file = Form { rate: 1000, extensible: true, ..PLAIN }.file();
    let cut = (0..80).map(|length| file[..length].to_vec());
    let changed =
        (0..80).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat()));
    for damaged in cut.chain(changed) {
        assert!(wav::decode(&damaged).map_or(true, |it| !it.samples.is_empty() && (1000..=96_000).contains(&it.rate)));
    }
}

#[test]
fn a_familys_name_replaces_all_of_it_but_a_members_own_file() {
    let (folder, mut bank) = (tempfile::tempdir().unwrap(), Bank::built_in());
    assert_eq!(bank.take_from(&folder.path().join("not there")), [""; 0]);
    tones(folder.path(), &["hit"]);
    fs::write(folder.path().join("hit_2.wav"), Form { rate: 9000, ..PLAIN }.file()).unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    fs::write(folder.path().join("._hit.wav"), "left by a Mac").unwrap();
    assert_eq!(bank.take_from(folder.path()), [""; 0]);
    let rates: Vec<u32> =
        bank.clips.iter().filter(|it| it.name.starts_with("hit")).map(|it| it.recording.rate).collect();
    assert_eq!(rates, [8000, 9000, 8000, 8000, 44_100]);
}
