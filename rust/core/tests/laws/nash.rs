use std::sync::Arc;

use blockgames_core::programs::{Arithmetic, Quotients};
use blockgames_core::sequence_form::{Operator, Player, Space, SparseMatrix};
use blockgames_core::solvers::{Bordered, trace_equilibrium};
use blockgames_core::{IBig, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

/// Sets of one to three actions, each of which may follow any earlier action.
fn space() -> impl Strategy<Value = Arc<Space>> {
    vec((1..4_u32, any::<u32>()), 1..5).prop_map(|sets| {
        let (mut starts, mut parents) = (vec![0], vec![]);
        for (actions, parent) in sets {
            let first = starts[parents.len()];
            parents.push((parent % (first + 1)).checked_sub(1));
            starts.push(first + actions);
        }
        Arc::new(Space::new(starts, parents).unwrap())
    })
}

/// What the first player wins and what the second pays, with ties everywhere.
fn game() -> impl Strategy<Value = ([Arc<Space>; 2], [SparseMatrix; 2])> {
    [space(), space()].prop_flat_map(|spaces| {
        let [rows, width] = spaces.each_ref().map(|space| space.sequences());
        let matrix = vec(-1..2, rows * width).prop_map(move |cells| {
            let entry = |(at, n): (u32, i32)| (at / width as u32, at % width as u32, n.into());
            SparseMatrix::new([rows, width], (0..).zip(cells).map(entry).collect()).unwrap()
        });
        (Just(spaces), [matrix.clone(), matrix])
    })
}

/// What a player's best reply earns beyond his plan, times both denominators.
fn gain(player: Player, space: &Space, matrix: &SparseMatrix, plans: &[Quotients; 2]) -> IBig {
    let (own, other) = (&plans[player.index()], &plans[player.other().index()]);
    assert_eq!(space.first_fault(&own.numerators, &own.denominator), Ok(None));
    let all = Vec::from_iter(0..space.sequences() as u32);
    let against = Vec::from_iter((0..).zip(other.numerators.iter().cloned()));
    let payoffs = matrix.exact_payoffs(player, &all, &against, &Watch::default()).unwrap();
    let earned: IBig = payoffs.iter().zip(&own.numerators).map(|(a, b)| a * b).sum();
    space.best_reply(payoffs, &vec![false; all.len()]).unwrap().value * &own.denominator - earned
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lemkes_path_ends_at_an_equilibrium_however_many_ties_it_meets(
        (spaces, matrices) in game(),
        is_prior_pure: bool,
    ) {
        let zeros = spaces.each_ref().map(|space| vec![IBig::ZERO; space.sequences()]);
        let bordered = |matrix| Bordered::new(spaces.clone(), matrix, [&zeros[0], &zeros[1]]);
        let games = matrices.each_ref().map(|matrix| bordered(matrix).unwrap());
        let priors = spaces.each_ref().map(|space| match is_prior_pure {
            true => vec![0.0; space.sequences()],
            false => space.even_plan(),
        });
        let (games, priors) = (games.each_ref(), [&priors[0][..], &priors[1][..]]);
        let trace = |how| trace_equilibrium(games, priors, how, 1_000, &Watch::default());
        let plans = trace(Arithmetic::Exact)?.expect("the path is short");
        for player in Player::BOTH {
            let at = player.index();
            prop_assert_eq!(gain(player, &spaces[at], &matrices[at], &plans), IBig::ZERO);
        }
        prop_assert_eq!(trace(Arithmetic::Guided)?, Some(plans));
    }
}
