use blockgames_core::Watch;
use blockgames_core::sequence_form::{Player, Sequence};
use blockgames_core::solvers::{self, Resumption, Shortcuts};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::foreign::Foreign;
use crate::operator::Operator;
use crate::run::{Report, watched, watched_unless};
use crate::sequence_form::Space;
use crate::showdown::Showdown;

pub type FloatPlan<'py> = Bound<'py, PyArray1<f64>>;

#[pyfunction]
#[pyo3(signature = (operator, spaces, report, start = None, effort = 1.0))]
pub fn settle_hands<'py>(
    operator: &Bound<'py, PyAny>,
    spaces: [PyRef<'py, Space>; 2],
    report: Report<'_, 'py>,
    start: Option<[PyReadonlyArray1<'py, f64>; 2]>,
    effort: f64,
) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
    let (py, spaces) = (operator.py(), [&*spaces[0].0, &*spaces[1].0]);
    let resumption = match &start {
        Some([one, other]) => {
            Some(Resumption { plans: [one.as_slice()?, other.as_slice()?], effort })
        }
        None => None,
    };
    let plans = match operator.cast::<Operator>() {
        Ok(ours) => {
            let (ours, showdown) = (ours.get(), operator.cast::<Showdown>().ok().map(Bound::get));
            watched_unless(ours.brief, py, report, |watch| {
                let shortcuts = showdown.map(|game| game.0.shortcuts()).unwrap_or_default();
                let payoffs =
                    |player, own: &_, plan: &_| ours.core.float_payoffs(player, own, plan, watch);
                solvers::settle_hands(&payoffs, &shortcuts, spaces, resumption, watch)
            })
        }
        Err(_) => Foreign::serve(operator, report, |foreign| {
            let payoffs = |player: Player, own: &_, against: &[(Sequence, f64)]| {
                let mut weights = vec![0.0; spaces[player.other().index()].sequences()];
                against.iter().for_each(|&(sequence, weight)| weights[sequence as usize] = weight);
                foreign.payoffs(player, own, &weights)
            };
            solvers::settle_hands(
                &payoffs,
                &Shortcuts::default(),
                spaces,
                resumption,
                &Watch::default(),
            )
        }),
    };
    Ok(plans?.map(|plan| plan.into_pyarray(py)).into())
}

/// Two players who learn from their regrets.
#[pyclass(module = "blockgames._native")]
pub struct Regrets(solvers::Regrets);

#[pymethods]
impl Regrets {
    #[new]
    fn new(spaces: [PyRef<'_, Space>; 2]) -> Self {
        Self(solvers::Regrets::new(spaces.map(|space| space.0.clone())))
    }

    fn play<'py>(
        &mut self,
        operator: &Bound<'py, PyAny>,
        rounds: usize,
        report: Report<'_, 'py>,
    ) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
        let py = operator.py();
        let shares = match operator.cast::<Operator>().map(Bound::get) {
            Ok(ours) => watched(py, report, |watch| {
                let fill = |player, against: &_, own: &mut _| {
                    ours.core.fill_payoffs(player, against, own, watch)
                };
                self.0.play(rounds, &fill, watch)
            }),
            Err(_) => Foreign::serve(operator, report, |foreign| {
                let fill = |player, against: &_, own: &mut [f64]| {
                    let all: Vec<_> = (0..own.len() as Sequence).collect();
                    foreign.payoffs(player, &all, against).map(|found| own.copy_from_slice(&found))
                };
                self.0.play(rounds, &fill, &Watch::default())
            }),
        };
        Ok(shares?.map(|shares| shares.into_pyarray(py)).into())
    }
}
