use blockgames_core::sequence_form::{Operator, Player, Space, SparseMatrix};
use blockgames_core::{Error, IBig, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

/// Sequences 0 and 1 at the root, 2 and 3 after 0, and 4 and 5 at another root.
fn tree() -> Space {
    Space::new(vec![0, 2, 4, 6], vec![None, Some(0), None]).unwrap()
}

fn integers<const N: usize>(values: [i32; N]) -> Vec<IBig> {
    values.map(IBig::from).to_vec()
}

#[test]
fn a_best_reply_looks_ahead_and_gives_ties_to_the_preferred() {
    let preferred = [false, false, false, false, false, true];
    let reply = tree().best_reply(vec![0, 3, -1, 4, 2, 2], &preferred).unwrap();
    assert_eq!((reply.value, reply.choices), (6, vec![0, 3, 5]));
    assert_eq!(reply.action_values, [4, 3, -1, 4, 2, 2]);
}

#[test]
fn a_plan_conserves_its_weight_and_has_none_negative() {
    let fault = |weights| tree().first_fault(&integers(weights), &IBig::from(6)).unwrap();
    assert_eq!(fault([4, 2, 1, 3, 6, 0]), None);
    assert_eq!(fault([4, 2, 3, 3, 6, 0]), Some(1));
    assert_eq!(fault([4, 2, 1, 3, 7, -1]), Some(2));
}

#[test]
fn a_restriction_forces_lone_actions_and_drops_what_cannot_be_reached() {
    let kept = tree().restrict(&[true, false, true, true, false, true]).unwrap();
    assert_eq!((kept.forced, kept.free), (vec![0, 5], vec![2, 3]));
    assert_eq!(kept.space, Space::flat(vec![0, 2]).unwrap());

    let kept = tree().restrict(&[false, true, true, true, true, true]).unwrap();
    assert_eq!((kept.forced, kept.free), (vec![1], vec![4, 5]));
}

#[test]
fn malformed_spaces_are_refused() {
    assert!(matches!(Space::flat(vec![0, 2, 2]), Err(Error::Invalid(_))));
    assert!(matches!(Space::new(vec![0, 2], vec![Some(1)]), Err(Error::Invalid(_))));
}

#[test]
fn a_sparse_matrix_adds_repeated_cells_and_pays_the_second_player_the_negative() {
    let entries = [(1, 0, 5), (0, 2, 1), (1, 0, -2), (0, 1, 4)];
    let entries = entries.map(|(row, column, payoff)| (row, column, IBig::from(payoff)));
    let matrix = SparseMatrix::new([2, 3], entries.to_vec()).unwrap();
    let (watch, against) = (Watch::default(), [(0, IBig::from(10)), (1, IBig::from(1))]);
    let payoffs = |player, own| matrix.exact_payoffs(player, own, &against, &watch).unwrap();
    assert_eq!(payoffs(Player::First, &[0, 1]), integers([4, 30]));
    assert_eq!(payoffs(Player::Second, &[0, 1, 2]), integers([-3, -40, -10]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn payoffs_against_long_weights_are_the_plain_sums(
        cells in vec(prop_oneof![any::<i32>().prop_map(i64::from), any::<i64>()], 5),
        weights in vec((any::<i128>(), 0..200_usize), 5),
    ) {
        let weights: Vec<_> = (0..).zip(weights).map(|(at, (n, up))| (at, (IBig::from(n) << up) - 1)).collect();
        let sum: IBig = cells.iter().zip(&weights).map(|(&cell, (_, weight))| weight * cell).sum();
        let row = (0..).zip(&cells).map(|(at, &cell)| (0, at, cell.into())).collect();
        let column = (0..).zip(&cells).map(|(at, &cell)| (at, 0, -IBig::from(cell))).collect();
        for (player, shape, entries) in [(Player::First, [1, 5], row), (Player::Second, [5, 1], column)] {
            let matrix = SparseMatrix::new(shape, entries).unwrap();
            let found = matrix.exact_payoffs(player, &[0], &weights, &Watch::default()).unwrap();
            prop_assert_eq!(&found[0], &sum);
        }
    }

    #[test]
    fn apportioned_weights_are_a_plan_near_the_floats(mut plan in vec(0.0..1.0, 6), total in 1..999_u64) {
        tree().weigh(&mut plan).unwrap();
        let weights = tree().apportion(&plan, total).unwrap();
        let whole: Vec<_> = weights.iter().map(|&weight| weight.into()).collect();
        prop_assert_eq!(tree().first_fault(&whole, &total.into()).unwrap(), None);
        prop_assert!(plan.iter().zip(weights).all(|(x, n)| (x * total as f64 - n as f64).abs() <= 1.0));
    }
}
