//! `fachoda._native`: the environments of the game's `lab`, with NumPy arrays in and out.
//!
//! The classes that users see are in `python/fachoda`, and `_native.pyi` there has the types of these.

mod pools;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fachoda::binding::{self, Autoreset, Camera, Keywords, Reset, Shot, within};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use pools::pool;

/// One batch holds no more aircraft than this, so that a slip cannot take all the memory.
const MAX_AIRCRAFT: i128 = 1 << 20;
const MAX_THREADS: i128 = 1024;

type Rows<'py, T> = Bound<'py, PyArray2<T>>;
type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations, rewards, their terms, rounds, the rows that have ended with their outcomes, and those rows' last observations.
type Stepped<'py> = (
    Rows<'py, f32>,
    Column<'py, f64>,
    Rows<'py, f64>,
    Column<'py, u32>,
    Vec<(usize, &'static str)>,
    Option<Rows<'py, f32>>,
);

fn refusal(error: anyhow::Error) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

#[derive(FromPyObject)]
enum Plane {
    #[pyo3(annotation = "str")]
    Name(String),
    #[pyo3(annotation = "int")]
    Number(i128),
}

impl From<Plane> for String {
    fn from(plane: Plane) -> Self {
        match plane {
            Plane::Name(name) => name,
            Plane::Number(number) => number.to_string(),
        }
    }
}

/// A task with its options, and how it is drawn.
#[pyclass(frozen, module = "fachoda._native")]
struct Scenario {
    inner: Arc<binding::Scenario>,
    shot: Shot,
}

#[pymethods]
impl Scenario {
    #[new]
    #[pyo3(signature = (
        task, is_multi_agent, /, *, actions=None, plane=None, opponent_plane=None, skill=None, realism=None, sensing=None,
        weather=None, start=None, team=None, seconds=None, land_seed=None, reward_weights=None,
        width=640, height=360, view="chase".to_owned(),
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        task: &str,
        is_multi_agent: bool,
        actions: Option<String>,
        plane: Option<Plane>,
        opponent_plane: Option<Plane>,
        skill: Option<String>,
        realism: Option<String>,
        sensing: Option<String>,
        weather: Option<String>,
        start: Option<String>,
        team: Option<i128>,
        seconds: Option<f64>,
        land_seed: Option<i128>,
        reward_weights: Option<BTreeMap<String, f64>>,
        width: i128,
        height: i128,
        view: String,
    ) -> PyResult<Self> {
        let keywords = Keywords {
            actions,
            plane: plane.map(String::from),
            opponent_plane: opponent_plane.map(String::from),
            skill,
            realism,
            sensing,
            weather,
            start,
            team,
            seconds,
            land_seed,
            reward_weights: reward_weights.unwrap_or_default(),
            is_multi_agent,
        };
        let inner = Arc::new(binding::Scenario::new(task, &keywords).map_err(refusal)?);
        Ok(Self { inner, shot: Shot::new(width, height, view).map_err(refusal)? })
    }

    #[getter]
    fn observation_fields(&self) -> Vec<String> {
        self.inner.schooling().task.observation_fields()
    }

    #[getter]
    fn action_fields(&self) -> Vec<&'static str> {
        self.inner.schooling().action_fields()
    }

    #[getter]
    fn reward_weights(&self) -> Vec<(&'static str, f64)> {
        self.inner.reward_weights().collect()
    }

    #[getter]
    fn agents(&self) -> usize {
        self.inner.agents()
    }

    #[getter]
    fn team(&self) -> u32 {
        self.inner.team()
    }
}

/// Any number of environments. The GIL is released while they are stepped, reset, drawn or recorded.
#[pyclass(frozen, module = "fachoda._native")]
struct Batch {
    state: Mutex<State>,
    shot: Shot,
    threads: usize,
    /// A row of observations has this many numbers, and one of reward terms that many.
    fields: usize,
    terms: usize,
}

struct State {
    batch: binding::Batch,
    cameras: BTreeMap<usize, Camera>,
}

impl Batch {
    /// The lock is taken only without the GIL, so two Python threads cannot wait for each other.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn rows<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Rows<'_, T>> {
    let shape = [values.len() / width, width];
    values.into_pyarray(py).reshape(shape)
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (scenario, num_envs=1, autoreset="Disabled", threads=None))]
    fn new(scenario: &Scenario, num_envs: i128, autoreset: &str, threads: Option<i128>) -> PyResult<Self> {
        let Scenario { inner, shot } = scenario;
        let most = MAX_AIRCRAFT / (4 * i128::from(inner.team()));
        let count = within("num_envs", num_envs, 1..=most).map_err(refusal)? as usize;
        let cores = std::thread::available_parallelism().map_or(1, |it| it.get() as i128);
        let threads = threads.map_or(Ok(cores), |it| within("threads", it, 1..=MAX_THREADS)).map_err(refusal)? as usize;
        let autoreset = match autoreset {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            _ => Autoreset::Disabled,
        };
        Ok(Self {
            state: Mutex::new(State {
                batch: binding::Batch::new(inner.clone(), count, autoreset),
                cameras: BTreeMap::new(),
            }),
            shot: *shot,
            threads,
            fields: scenario.observation_fields().len(),
            terms: inner.reward_weights().count(),
        })
    }

    /// Each environment has a seed and a round, or nothing to be left as it is.
    fn reset<'py>(
        &self,
        py: Python<'py>,
        resets: Vec<Option<(Option<u64>, Option<i128>)>>,
    ) -> PyResult<(Rows<'py, f32>, Column<'py, u32>)> {
        let check = |(seed, round): (_, Option<i128>)| {
            let round = round.map(|it| within("round", it, 1..=u32::MAX.into())).transpose()?;
            Ok(Reset { seed, round: round.map(|it| it as u32) })
        };
        let resets = resets.into_iter().map(|it| it.map(check).transpose()).collect::<anyhow::Result<Vec<_>>>();
        let resets = resets.map_err(refusal)?;
        let step = py.detach(|| self.state().batch.reset(&resets));
        Ok((rows(py, step.observations, self.fields)?, step.rounds.into_pyarray(py)))
    }

    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArrayDyn<'py, f32>) -> PyResult<Stepped<'py>> {
        // Another thread may write to the array once the GIL is released.
        let actions = actions.to_vec()?;
        let step = py.detach(|| {
            let batch = &mut self.state().batch;
            let helpers = self.threads.min(batch.most_threads()) - 1;
            batch.step(&actions, (helpers > 0).then(|| pool(helpers)).transpose()?.as_deref())
        });
        let step = step.map_err(refusal)?;

        let last = Some(step.last_observations).filter(|it| !it.is_empty());
        Ok((
            rows(py, step.observations, self.fields)?,
            step.rewards.into_pyarray(py),
            rows(py, step.terms, self.terms)?,
            step.rounds.into_pyarray(py),
            step.conclusions.iter().enumerate().filter_map(|(row, it)| Some((row, (*it)?.into()))).collect(),
            last.map(|it| rows(py, it, self.fields)).transpose()?,
        ))
    }

    fn render<'py>(&self, py: Python<'py>, index: i128) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let bytes = py.detach(|| {
            let State { batch, cameras } = &mut *self.state();
            let place = place_in(batch, index)?;
            let camera = cameras.entry(place).or_default();
            Ok(pool(self.threads)?.install(move || camera.render(batch, place, self.shot)))
        });
        bytes.map_err(refusal)?.into_pyarray(py).reshape([self.shot.height as usize, self.shot.width as usize, 3])
    }

    fn save_recording(&self, py: Python<'_>, index: i128, path: PathBuf) -> PyResult<()> {
        py.detach(|| {
            let batch = &self.state().batch;
            let place = place_in(batch, index).map_err(refusal)?;
            let log = batch
                .last_flown(place)
                .ok_or_else(|| PyValueError::new_err("there is nothing to record before the first step"))?;
            binding::save_recording(batch, log, path).map_err(|error| PyOSError::new_err(format!("{error:#}")))
        })
    }
}

fn place_in(batch: &binding::Batch, index: i128) -> anyhow::Result<usize> {
    Ok(within("index", index, 0..=batch.count() as i128 - 1)? as usize)
}

/// Runs one of the game's commands, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| binding::run_command(words))
}

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("LIMIT", binding::LIMIT)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Scenario>()?;
    module.add_class::<Batch>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
