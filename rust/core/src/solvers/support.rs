//! Exact plans from the actions that floats play, with no basis.
//!
//! A player mixes only among actions that pay alike. So each coordinate of his chart is an unknown
//! for himself and an equation for his opponent, and one matrix serves both. It is usually singular.
//! Unknowns that it leaves free keep their floats, rounded, and the others are solved for.

use super::Bordered;
use super::chart::{Chart, charted_columns};
use crate::programs::{Line, Quotients, WholeSystem};
use crate::sequence_form::Space;
use crate::threads::both;
use crate::{IBig, RBig, Result, Watch};

/// The plans near two given ones that leave each player indifferent among the actions he plays.
///
/// Free weights are rounded down to so many decimal `digits`. Returns None if a weight comes out
/// negative. Nothing else is checked: whether the plans are optimal is for a certificate to say.
pub fn plans_on_support(
    game: &Bordered,
    plans: [&[f64]; 2],
    digits: usize,
    watch: &Watch,
) -> Result<Option<[Quotients; 2]>> {
    let charts = [chart_of(&game.spaces[0], plans[0])?, chart_of(&game.spaces[1], plans[1])?];
    let columns = charted_columns([&charts[0], &charts[1]], game.rows.clone(), watch)?;
    let counts = charts.each_ref().map(|chart| chart.coordinates.len());
    let inside = |line: &Line<IBig>| {
        line.iter().filter(|entry| (entry.0 as usize) < counts[0]).cloned().collect()
    };
    // The system's rows are the second player's coordinates.
    let inner: Vec<_> = columns[..counts[1]].iter().map(inside).collect();
    // A light weight has no room to take up an error, so it had better be left free.
    let weights =
        [0, 1].map(|p| charts[p].coordinates.iter().map(|&at| plans[p][at]).collect::<Vec<_>>());
    let system = WholeSystem::new(&inner, [&weights[1], &weights[0]], watch)?;

    let grid = IBig::from(10).pow(digits);
    let plan = |player: usize| {
        let (chart, is_solved_for) = (&charts[player], &system.pivoted()[1 - player]);
        let rounded = |(&sequence, &is_solved_for): (&usize, &bool)| {
            let weight = RBig::try_from(plans[player][sequence]).ok().filter(|_| !is_solved_for);
            (weight.unwrap_or_default() * &grid).floor()
        };
        let mut known: Vec<_> = chart.coordinates.iter().zip(is_solved_for).map(rounded).collect();
        known.push(grid.clone());
        let right = balance(&columns, player, &known, counts[1 - player]);
        let solve = [WholeSystem::solve, WholeSystem::solve_transposed][player];
        let Quotients { numerators, denominator } = solve(&system, &right, watch)?;
        let sum = |(solved, known): (IBig, &IBig)| solved + known * &denominator;
        let coordinates: Vec<_> = numerators.into_iter().zip(&known).map(sum).collect();
        let mut weights = chart.weights(&coordinates, denominator * &grid);
        let denominator = weights.pop().expect("the root is last");
        let is_plan = weights.iter().all(|weight| *weight >= IBig::ZERO);
        Ok(is_plan.then_some(Quotients { numerators: weights, denominator }))
    };
    let steps = 100 * inner.iter().map(Vec::len).sum::<usize>();
    let (first, second): (Result<_>, Result<_>) = both(steps, || plan(0), || plan(1));
    Ok(first?.zip(second?).map(Into::into))
}

/// The chart of the actions that a plan plays. Each set that it can reach has at least one.
fn chart_of(space: &Space, plan: &[f64]) -> Result<Chart> {
    let mut played: Vec<_> = plan.iter().map(|&weight| weight > 0.0).collect();
    space.heaviest(plan)?.into_iter().for_each(|action| played[action as usize] = true);
    Ok(Chart::new(space, &played, plan))
}

/// What a player's unknown weights must make up for, in each of the opponent's equations.
fn balance(columns: &[Line<IBig>], player: usize, known: &[IBig], equations: usize) -> Vec<IBig> {
    let mut right = vec![IBig::ZERO; equations + 1];
    for (column, line) in columns.iter().enumerate() {
        for (row, payoff) in line {
            let place = [*row as usize, column];
            if !known[place[player]].is_zero() {
                right[place[1 - player]] -= payoff * &known[place[player]];
            }
        }
    }
    right.truncate(equations);
    right
}
