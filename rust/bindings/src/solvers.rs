use blockgames_core::Watch;
use blockgames_core::sequence_form::{Player, Sequence};
use blockgames_core::solvers::{self, Resumption, Shortcuts};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

use crate::foreign::{Foreign, Operators};
use crate::operator::Operator;
use crate::run::{Report, watched, watched_unless};
use crate::sequence_form::Space;
use crate::showdown::Showdown;

pub type FloatPlan<'py> = Bound<'py, PyArray1<f64>>;

/// Both operators, if both are of one of our classes.
fn ours<'a, T: PyClass<Frozen = True> + Sync>(operators: &'a Operators) -> Option<[&'a T; 2]> {
    let [first, second] = operators.each_ref().map(|one| one.cast::<T>().ok().map(Bound::get));
    Some([first?, second?])
}

#[pyfunction]
#[pyo3(signature = (operators, spaces, report, start = None, effort = 1.0))]
pub fn settle_hands<'py>(
    operators: Operators<'py>,
    spaces: [PyRef<'py, Space>; 2],
    report: Report<'_, 'py>,
    start: Option<[PyReadonlyArray1<'py, f64>; 2]>,
    effort: f64,
) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
    let (py, spaces) = (operators[0].py(), [&*spaces[0].0, &*spaces[1].0]);
    let resumption = match &start {
        Some([one, other]) => {
            Some(Resumption { plans: [one.as_slice()?, other.as_slice()?], effort })
        }
        None => None,
    };
    let plans = match (ours::<Operator>(&operators), ours::<Showdown>(&operators)) {
        (Some(ours), showdowns) => watched_unless(ours[0].brief, py, report, |watch| {
            let shortcuts = showdowns.map(|[first, second]| first.0.shortcuts(&second.0));
            let payoffs = |player: Player, own: &_, plan: &_| {
                ours[player.index()].core.float_payoffs(player, own, plan, watch)
            };
            let shortcuts =
                shortcuts.unwrap_or_else(|| Shortcuts::of(ours.map(|one| &*one.core), watch));
            solvers::settle_hands(&payoffs, &shortcuts, spaces, resumption, watch)
        }),
        (None, _) => Foreign::serve(&operators, report, |foreign| {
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
        operators: Operators<'py>,
        rounds: usize,
        report: Report<'_, 'py>,
    ) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
        let py = operators[0].py();
        let shares = match ours::<Operator>(&operators) {
            Some(ours) => watched(py, report, |watch| {
                let fill = |player: Player, against: &_, own: &mut _| {
                    ours[player.index()].core.fill_payoffs(player, against, own, watch)
                };
                self.0.play(rounds, &fill, watch)
            }),
            None => Foreign::serve(&operators, report, |foreign| {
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
