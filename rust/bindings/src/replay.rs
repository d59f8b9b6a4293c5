//! Answers the calls of a game's function, along the explorer's path. This is its innermost loop.

use std::sync::Arc;

use blockgames_core::tree::{self as core, Explorer};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};

use crate::operator::player;
use crate::tree::coded;

#[pyclass(frozen, module = "blockgames._native")]
pub struct Step {
    #[pyo3(get)]
    request: Py<PyTuple>,
    #[pyo3(get)]
    options: Py<PyTuple>,
    core: Arc<core::Step>,
}

#[pymethods]
impl Step {
    #[new]
    #[pyo3(signature = (request, options, *, meanings, first_name, mover, lottery, is_shown))]
    fn new(
        request: Py<PyTuple>,
        options: Bound<'_, PyTuple>,
        meanings: Vec<u32>,
        first_name: u32,
        mover: Option<usize>,
        lottery: Option<u32>,
        is_shown: [bool; 2],
    ) -> PyResult<Self> {
        if options.is_empty() || options.len() != meanings.len() {
            return Err(PyValueError::new_err("a step needs options, and a meaning for each"));
        }
        let mover = mover.map(player).transpose()?;
        let core = core::Step { options: meanings, first_name, mover, lottery, is_shown };
        Ok(Self { request, options: options.unbind(), core: core.into() })
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct NamedSet {
    history: Vec<u32>,
    actions: Vec<u32>,
}

impl From<core::NamedSet> for NamedSet {
    fn from(core::NamedSet { history, actions }: core::NamedSet) -> Self {
        Self { history, actions }
    }
}

#[pyclass(module = "blockgames._native")]
pub struct Replay {
    referee: Py<PyAny>,
    /// The referee's steps, by their requests.
    known: Py<PyDict>,
    most_steps: usize,
    pick: Option<Py<PyAny>>,
    explorer: Explorer,
    steps: Vec<Py<Step>>,
    /// How many of the steps this run has repeated or added.
    done: usize,
    may_extend: bool,
    /// The first error that the function was given, which it may have caught.
    fault: Option<PyErr>,
}

impl Replay {
    /// The result of the next step of the path.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let depth = self.done;
        self.done += 1;
        self.steps[depth].get().options.bind(py).get_item(self.explorer.taken(depth))
    }

    fn follow<'py>(&mut self, request: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = request.py();
        match self.steps.get(self.done).map(|step| step.get().request.bind(py)) {
            Some(earlier) if earlier.eq(request)? => {}
            None if self.may_extend => self.extend(request)?,
            earlier => return Err(self.refusal(py, "differs", (earlier, request))),
        }
        self.advance(py)
    }

    /// Whether the next step of the path is a choice that was asked for with these very objects.
    fn expects(
        &self,
        player: &Bound<'_, PyAny>,
        actions: &Bound<'_, PyList>,
        secretly: bool,
    ) -> bool {
        let Some(step) = self.steps.get(self.done).map(Py::get) else { return false };
        let py = player.py();
        let (request, options) = (step.request.bind(py), step.options.bind(py));
        let has = |at, part: &Bound<'_, PyAny>| {
            request.get_borrowed_item(at).is_ok_and(|own| own.is(part))
        };
        step.core.mover.is_some()
            && has(1, player)
            && has(3, PyBool::new(py, secretly).as_any())
            && options.len() == actions.len()
            && options.iter_borrowed().zip(actions).all(|(earlier, now)| earlier.is(now))
    }

    fn extend(&mut self, request: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = request.py();
        if self.steps.len() == self.most_steps {
            return Err(self.refusal(py, "never_ends", ()));
        }
        // The referee also words the error for a request that cannot be hashed.
        let known = self.known.bind(py).get_item(request).ok().flatten();
        let step = match known.map(Bound::cast_into::<Step>).transpose()? {
            Some(step) if has_same_types(step.get().request.bind(py), request) => step,
            _ => self.referee.bind(py).call_method1("step_for", (request,))?.cast_into()?,
        };
        let (core, count) = (step.get().core.clone(), step.get().core.options.len());
        let pick = self.pick.as_ref().map(|pick| pick.call1(py, (count,))?.extract::<usize>(py));
        if let Err(earlier) = self.explorer.push(core, pick.transpose()?.unwrap_or(0) % count) {
            return Err(self.refusal(py, "other_actions", (NamedSet::from(earlier), step)));
        }
        self.steps.push(step.unbind());
        Ok(())
    }

    /// The error that one of the referee's methods makes.
    fn refusal<'py>(
        &self,
        py: Python<'py>,
        method: &str,
        arguments: impl pyo3::call::PyCallArgs<'py>,
    ) -> PyErr {
        let made = self.referee.bind(py).call_method1(method, arguments);
        made.map_or_else(|failure| failure, PyErr::from_value)
    }
}

/// Equal requests may differ as 1 does from True, and the function must get back what it gave.
fn has_same_types(one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>) -> bool {
    let alike = || match (one.cast::<PyTuple>(), other.cast::<PyTuple>()) {
        (Ok(one), Ok(other)) => {
            one.iter_borrowed().zip(other.iter_borrowed()).all(|(a, b)| has_same_types(&a, &b))
        }
        _ => true,
    };
    one.is(other) || one.get_type().is(other.get_type()) && alike()
}

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (referee, known, most_steps, pick = None))]
    fn new(
        referee: Py<PyAny>,
        known: Py<PyDict>,
        most_steps: usize,
        pick: Option<Py<PyAny>>,
    ) -> Self {
        let (explorer, steps, done, fault) = Default::default();
        Self { referee, known, most_steps, pick, explorer, steps, done, may_extend: true, fault }
    }

    fn answer<'py>(&mut self, request: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.follow(request).inspect_err(|error| {
            self.fault.get_or_insert_with(|| error.clone_ref(request.py()));
        })
    }

    fn begin_again(&mut self) {
        (self.done, self.may_extend) = (0, false);
    }

    fn finish(&mut self, py: Python<'_>) -> PyResult<()> {
        match (self.fault.take(), self.steps.get(self.done)) {
            (Some(fault), _) => Err(fault),
            (_, Some(step)) => Err(self.refusal(py, "differs", (&step.get().request, py.None()))),
            _ => Ok(()),
        }
    }

    fn next_play(&mut self, payoff: u32) -> bool {
        self.steps.truncate(self.explorer.leaf(payoff));
        (self.done, self.may_extend) = (0, true);
        !self.steps.is_empty()
    }

    fn path(&self, py: Python<'_>) -> Vec<(Py<Step>, usize)> {
        let turn = |at: usize| (self.steps[at].clone_ref(py), self.explorer.taken(at));
        (0..self.done).map(turn).collect()
    }

    fn listed<'py>(&self, py: Python<'py>) -> (Bound<'py, PyArray1<u32>>, [Vec<NamedSet>; 2]) {
        let (nodes, sets) = py.detach(|| self.explorer.listed());
        let codes: Vec<_> = nodes.into_iter().map(coded).collect();
        (codes.into_pyarray(py), sets.map(|own| own.into_iter().map(Into::into).collect()))
    }
}

/// The part of a `Play` that is called most. A frame of Python would cost more than its work.
#[pyclass(frozen, subclass, module = "blockgames._native")]
pub struct Chooser {
    replay: Py<Replay>,
    /// Turns any collection of actions into a part of a request.
    fixed: Py<PyAny>,
}

#[pymethods]
impl Chooser {
    #[new]
    fn new(replay: Py<Replay>, fixed: Py<PyAny>) -> Self {
        Self { replay, fixed }
    }

    /// Ask a player for one of the actions. His opponent sees it, unless it is made `secretly`.
    #[pyo3(signature = (player, actions, *, secretly = false))]
    fn choose<'py>(
        &self,
        player: &Bound<'py, PyAny>,
        actions: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] secretly: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = player.py();
        let options = if let Ok(list) = actions.cast_exact::<PyList>() {
            let mut replay = self.replay.try_borrow_mut(py)?;
            if replay.expects(player, list, secretly) {
                return replay.advance(py);
            }
            list.to_tuple().into_any()
        } else {
            self.fixed.bind(py).call1((actions,))?
        };
        let request = (intern!(py, "choose"), player, options, secretly).into_pyobject(py)?;
        self.replay.try_borrow_mut(py)?.answer(&request)
    }
}
