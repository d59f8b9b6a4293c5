//! What a bidder finds at one auction, as records for Python.

use std::iter::successors;

use blockgames_core::bidding::{self as core, Value};
use pyo3::prelude::*;

use crate::bridge::HandSet;

#[pyclass(frozen, get_all, module = "blockgames._native")]
#[derive(Clone)]
pub struct BoundRow {
    number: usize,
    values: Vec<String>,
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleChoice {
    call: u8,
    steps: Option<u8>,
    row: BoundRow,
    through: Vec<BoundRow>,
}

impl From<&core::Choice> for RuleChoice {
    fn from(choice: &core::Choice) -> Self {
        let bound = |number, values: &[Value]| BoundRow { number, values: spelt(values) };
        let uses = successors(choice.through.as_deref(), |inner| inner.outer.as_deref());
        let mut through: Vec<_> = uses.map(|own| bound(own.row, &own.variables)).collect();
        through.reverse();
        Self {
            call: choice.call.0,
            steps: choice.steps,
            row: bound(choice.row, &choice.variables),
            through,
        }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct Turn {
    table: usize,
    choices: Vec<RuleChoice>,
}

impl From<&core::Turn> for Turn {
    fn from(turn: &core::Turn) -> Self {
        Self { table: turn.table, choices: turn.choices.iter().map(RuleChoice::from).collect() }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct OffSystem {
    strayed_at: Option<usize>,
}

impl From<core::OffSystem> for OffSystem {
    fn from(cause: core::OffSystem) -> Self {
        match cause {
            core::OffSystem::NoTable(_) => Self { strayed_at: None },
            core::OffSystem::Strayed(at) => Self { strayed_at: Some(at) },
        }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
#[derive(Clone)]
pub struct LiveChoice {
    choice: RuleChoice,
    next_table: Option<usize>,
    gives_way_to: Vec<u8>,
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct LiveTurn {
    table: usize,
    arguments: Vec<String>,
    is_placed: bool,
    choices: Vec<LiveChoice>,
}

impl LiveTurn {
    pub fn new(
        program: &core::Program,
        conditions: &mut core::Conditions,
        turn: &core::Turn,
    ) -> Self {
        let live = turn.live_choices(conditions);
        let describe = |core::LiveChoice { choice, rivals }| {
            let choice = &turn.choices[choice];
            let target = program.rows[choice.row].target.as_ref();
            LiveChoice {
                choice: choice.into(),
                next_table: target.map(|target| target.table),
                gives_way_to: rivals.into_iter().map(|rival| turn.choices[rival].call.0).collect(),
            }
        };
        Self {
            table: turn.table,
            arguments: spelt(&turn.arguments),
            is_placed: turn.was_placed,
            choices: live.into_iter().map(describe).collect(),
        }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct CallMeaning {
    hands: Py<HandSet>,
    choices: Vec<usize>,
    denied: Vec<usize>,
}

impl CallMeaning {
    pub fn new(py: Python<'_>, hands: HandSet, found: core::Explanation) -> PyResult<Self> {
        Ok(Self { hands: Py::new(py, hands)?, choices: found.choices, denied: found.denied })
    }
}

/// Numbers and strains as text. Any other value is empty.
fn spelt(values: &[Value]) -> Vec<String> {
    values.iter().map(|value| value.spelt().unwrap_or_default()).collect()
}
