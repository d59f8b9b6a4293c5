use std::sync::Arc;

use blockgames_core::betting::{Betting, Deal, Holding};
use blockgames_core::sequence_form::{Operator, Player, SparseMatrix};
use blockgames_core::{IBig, Watch};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::seeded;

/// The tree's sequences for each player, of which the last is shared by all his hands.
const SEQUENCES: usize = 3;

fn hands() -> impl Strategy<Value = Vec<Holding>> {
    let hand = (btree_set(0..6_u32, 0..4), 1..9, 0..4_u32).prop_map(|(cards, weight, strength)| {
        Holding { cards: cards.into_iter().collect(), weight: IBig::from(weight), strength }
    });
    vec(hand, 1..7).prop_map(|mut hands| {
        hands.sort_by_key(|hand| hand.strength);
        hands
    })
}

/// The whole matrix, deal by deal.
fn written_out([first, second]: &[Vec<Holding>; 2], trees: &[Vec<i8>]) -> SparseMatrix {
    let place = |hands: usize, hand: usize, at: usize| {
        (if at == SEQUENCES - 1 { hands * at } else { hand * (SEQUENCES - 1) + at }) as u32
    };
    let mut entries = vec![];
    for (h, own) in first.iter().enumerate() {
        for (g, other) in second.iter().enumerate() {
            if own.cards.iter().all(|card| !other.cards.contains(card)) {
                let tree = &trees[(own.strength.cmp(&other.strength) as isize + 1) as usize];
                entries.extend(tree.iter().enumerate().map(|(at, &payoff)| {
                    let row = place(first.len(), h, at / SEQUENCES);
                    let column = place(second.len(), g, at % SEQUENCES);
                    (row, column, &own.weight * &other.weight * payoff)
                }));
            }
        }
    }
    let shape = [first, second].map(|hands| hands.len() * (SEQUENCES - 1) + 1);
    SparseMatrix::new(shape, entries).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_sweep_multiplies_by_the_matrix_of_every_deal(
        hands in [hands(), hands()],
        trees in vec(vec(-2..3_i8, SEQUENCES * SEQUENCES), 3),
        weights in vec(-9..10_i8, 13),
    ) {
        let (matrix, watch) = (written_out(&hands, &trees), Watch::default());
        let stored = [0, 1, 2].map(|result| {
            let cells = (0..).zip(&trees[result]);
            let side = SEQUENCES as u32;
            let entries = cells.map(|(at, &payoff)| (at / side, at % side, payoff.into()));
            SparseMatrix::new([SEQUENCES; 2], entries.collect()).unwrap()
        });
        let deal = Arc::new(Deal::new(hands).unwrap());
        let game = Betting::new(deal, stored.each_ref(), usize::MAX).unwrap();
        let all = game.shape().map(|count| Vec::from_iter(0..count as u32));
        for player in Player::BOTH {
            let (own, other) = (&all[player.index()], &all[player.other().index()]);
            let against: Vec<_> = other.iter().map(|&at| (at, weights[at as usize].into())).collect();
            prop_assert_eq!(
                game.exact_payoffs(player, own, &against, &watch),
                matrix.exact_payoffs(player, own, &against, &watch)
            );
        }
        prop_assert!(game.block(&all[0], &all[1], &watch).unwrap().entries().eq(matrix.entries()));
        prop_assert!(game.largest_entry() >= matrix.largest_entry());
    }
}
