//! Small reference pictures. After a change that is meant to show, run this with
//! `FACHODA_BLESS=1`, and look at the new pictures before committing them.

mod common;

use std::path::Path;

use common::{fachoda, read_png};

/// All at the battle's first moment, so that a change to the bots changes none of them.
const SCENES: [(&str, &str); 5] = [
    ("apron", "--campaign --plane 3 --view orbit --zoom 1.2 --nohud"),
    ("cockpit", "--killemall --plane 6 --view cockpit"),
    ("dusk", "--killemall --plane 5 --view orbit --time dusk --seed 2 --left 100 --nohud"),
    ("night", "--campaign --view orbit --night --zoom 0.05 --nohud"),
    ("map", "--killemall --view map --seed 3"),
];

#[test]
fn scenes_look_as_they_did() {
    let (folder, references) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures"));
    for (name, flags) in SCENES {
        let [drawn, reference] = [folder.path(), &references].map(|it| it.join(name).with_extension("png"));
        assert!(fachoda(&format!("shot --x 320 {flags} -o")).arg(&drawn).status().unwrap().success());
        if std::env::var_os("FACHODA_BLESS").is_some() {
            std::fs::copy(&drawn, &reference).unwrap();
        }
        let (now, then) = (read_png(&drawn).2, read_png(&reference).2);
        // A few pixels may differ where another system's maths library rounds a last bit otherwise.
        let changed = now.iter().zip(&then).filter(|(now, then)| now.abs_diff(**then) > 6).count();
        assert!(
            now.len() == then.len() && changed * 1000 < now.len(),
            "{name}: {changed} of {} bytes changed",
            now.len()
        );
    }
}
