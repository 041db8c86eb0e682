//! The statements of an OBJ file that the game uses: corners, normals, faces, and what each face belongs to.
//!
//! Exporters write much else, and write it in many ways, so whatever is not used is not parsed.

use anyhow::{Context, Result, anyhow, ensure};
use glam::Vec3;

use crate::assets::files::Source;

pub const MAX_TRIANGLES: usize = 20_000;
/// No coordinate may be larger than this, in the file's own units. Its squares must stay well within an `f32`.
const FURTHEST: f32 = 1e8;

/// One line, with those that continue it.
pub struct Statement {
    pub line: usize,
    /// The keyword is kept in lower case.
    pub keyword: String,
    /// The rest of the line keeps any comment, as a name may have a `#` in it.
    pub rest: String,
}

/// What faces belong to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owner {
    pub object: String,
    pub groups: String,
    pub material: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Its place in [`Wavefront::points`].
    pub point: usize,
    pub normal: Option<Vec3>,
}

#[derive(Debug)]
pub struct Polygon {
    pub corners: Vec<Corner>,
    /// Faces in one smoothing group are shaded as one surface. With none, a face is flat.
    pub smoothing: Option<u32>,
}

/// Faces that follow each other and belong to the same things.
#[derive(Debug)]
pub struct Run {
    pub owner: Owner,
    /// The line of the `usemtl` that names its material.
    pub line: usize,
    pub polygons: Vec<Polygon>,
}

#[derive(Debug, Default)]
pub struct Wavefront {
    pub points: Vec<Vec3>,
    pub runs: Vec<Run>,
    pub triangles: usize,
    /// Each `mtllib`, as it is written.
    pub libraries: Vec<String>,
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let lines = text.lines().map(str::trim).zip(1..);
    let mut lines = lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'));
    std::iter::from_fn(move || {
        let (first, line) = lines.next()?;
        let (keyword, rest) = first.split_once(char::is_whitespace).unwrap_or((first, ""));
        let mut rest = rest.trim().to_owned();
        while rest.ends_with('\\') && !rest.contains('#') {
            rest.pop();
            rest.push(' ');
            rest.push_str(lines.next().map_or("", |it| it.0));
        }
        Some(Statement { line, keyword: keyword.to_lowercase(), rest })
    })
}

impl Statement {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split('#').next().unwrap_or_default().split_whitespace()
    }

    /// A comment after it starts with a `#` that stands alone. 3ds Max names its materials like `Material #25`.
    pub fn name(&self) -> String {
        self.rest.split_whitespace().take_while(|&it| it != "#").collect::<Vec<_>>().join(" ")
    }

    /// The first three numbers. A weight or a colour may follow them.
    pub fn vector(&self) -> Result<Vec3> {
        match self.words().take(3).map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(x), Ok(y), Ok(z)] => Ok(Vec3::new(x, y, z)),
            _ => Err(anyhow!("three numbers must follow {}", self.keyword)),
        }
    }
}

/// Entries are counted from 1, or backwards from the last of those `above` if the number is negative.
fn index_in(word: &str, above: usize, count: usize) -> Option<usize> {
    let number: isize = word.parse().ok()?;
    let index = if number < 0 { above.checked_add_signed(number)? } else { (number as usize).checked_sub(1)? };
    (index < count).then_some(index)
}

#[derive(Default)]
struct Parser {
    file: Wavefront,
    normals: Vec<Option<Vec3>>,
    points_above: usize,
    normals_above: usize,
    owner: Owner,
    material_line: usize,
    smoothing: Option<u32>,
}

impl Parser {
    /// These are read first, as a face may come before its corners.
    fn take_vertex(&mut self, statement: &Statement) -> Result<()> {
        match statement.keyword.as_str() {
            "v" => {
                let point = statement.vector()?;
                ensure!(point.abs().cmple(Vec3::splat(FURTHEST)).all(), "the corner is not within {FURTHEST:e} of 0");
                self.file.points.push(point);
            }
            // Exporters write zeros and NaNs for faces with no area. Such a normal is worked out again.
            "vn" => self.normals.push(statement.vector().ok().and_then(Vec3::try_normalize)),
            _ => {}
        }
        Ok(())
    }

    fn take_rest(&mut self, statement: &Statement) -> Result<()> {
        match statement.keyword.as_str() {
            "v" => self.points_above += 1,
            "vn" => self.normals_above += 1,
            "f" => self.face(statement)?,
            "o" => (self.owner.object, self.owner.groups) = (statement.name(), String::new()),
            "g" => self.owner.groups = statement.name(),
            "usemtl" => (self.owner.material, self.material_line) = (statement.name(), statement.line),
            "mtllib" => self.file.libraries.push(statement.name()),
            "s" => {
                let word = statement.words().next().filter(|it| !it.eq_ignore_ascii_case("off"));
                self.smoothing = word.map(|it| it.parse().unwrap_or(1)).filter(|&it| it != 0);
            }
            _ => {}
        }
        Ok(())
    }

    fn face(&mut self, statement: &Statement) -> Result<()> {
        let (mut corners, known) = (Vec::new(), self.file.points.len());
        for word in statement.words() {
            let mut numbers = word.split('/');
            let point = numbers.next().and_then(|it| index_in(it, self.points_above, known));
            let point =
                point.with_context(|| format!("the face names a corner that is not among the {known} in the file"))?;
            let normal =
                numbers.nth(1).and_then(|it| self.normals[index_in(it, self.normals_above, self.normals.len())?]);
            corners.push(Corner { point, normal });
        }
        if corners.len() < 3 {
            return Ok(());
        }
        self.file.triangles += corners.len() - 2;
        ensure!(self.file.triangles <= MAX_TRIANGLES, "it has more than the limit of {MAX_TRIANGLES} triangles");
        let polygon = Polygon { corners, smoothing: self.smoothing };
        match self.file.runs.last_mut() {
            Some(run) if run.owner == self.owner => run.polygons.push(polygon),
            _ => {
                let run = Run { owner: self.owner.clone(), line: self.material_line, polygons: vec![polygon] };
                self.file.runs.push(run);
            }
        }
        Ok(())
    }
}

impl Wavefront {
    pub fn parse(source: &Source) -> Result<Self> {
        let (mut parser, path) = (Parser::default(), source.path.display());
        for pass in [Parser::take_vertex, Parser::take_rest] {
            for statement in statements(&source.text) {
                pass(&mut parser, &statement).with_context(|| format!("{path}, line {}", statement.line))?;
            }
        }
        ensure!(parser.file.triangles > 0, "{path} has no faces");
        Ok(parser.file)
    }
}
