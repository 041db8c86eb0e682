//! Small reference pictures. After a change that is meant to show, run this with
//! `FACHODA_BLESS=1`, and look at the new pictures before committing them.

mod common;

use std::fs::File;
use std::path::Path;

use common::{fachoda, read_png};

/// All at the battle's first moment, so that a change to the bots changes none of them.
const SCENES: [(&str, &str); 6] = [
    ("apron", "--x 320 --campaign --plane 3 --view orbit --zoom 1.2 --nohud"),
    ("cockpit", "--x 320 --killemall --plane 6 --view cockpit"),
    ("dusk", "--x 320 --killemall --plane 5 --view orbit --time dusk --seed 2 --left 100 --nohud"),
    ("night", "--x 320 --campaign --view orbit --night --zoom 0.05 --nohud"),
    ("map", "--x 320 --killemall --view map --seed 3"),
    // A picture this large has its land shaded coarsely, by code that the small ones never reach.
    ("coarse-land", "--x 1920 --killemall --seed 3 --view chase --nohud"),
];
/// No more than the bottom left corner is kept of a picture.
const KEPT: (usize, usize) = (480, 270);

/// Returns its width, its height and its pixels.
fn corner_of(path: &Path) -> (usize, usize, Vec<u8>) {
    let (width, height, bytes) = read_png(path);
    let (kept_width, kept_height) = (KEPT.0.min(width as usize), KEPT.1.min(height as usize));
    let rows = bytes.chunks(3 * width as usize).skip(height as usize - kept_height);
    (kept_width, kept_height, rows.flat_map(|row| &row[..3 * kept_width]).copied().collect())
}

#[test]
fn scenes_look_as_they_did() {
    let (folder, references) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures"));
    for (name, flags) in SCENES {
        let [drawn, reference] = [folder.path(), &references].map(|it| it.join(name).with_extension("png"));
        assert!(fachoda(&format!("shot {flags} -o")).arg(&drawn).status().unwrap().success());
        let (width, height, now) = corner_of(&drawn);
        if std::env::var_os("FACHODA_BLESS").is_some() {
            let mut encoder = png::Encoder::new(File::create(&reference).unwrap(), width as u32, height as u32);
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header().unwrap().write_image_data(&now).unwrap();
        }
        let then = read_png(&reference).2;
        // A few pixels may differ where another system's maths library rounds a last bit otherwise.
        let changed = now.iter().zip(&then).filter(|(now, then)| now.abs_diff(**then) > 6).count();
        assert!(
            now.len() == then.len() && changed * 1000 < now.len(),
            "{name}: {changed} of {} bytes changed",
            now.len()
        );
    }
}
