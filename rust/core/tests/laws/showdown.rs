use std::sync::Arc;

use blockgames_core::deck::Hands;
use blockgames_core::sequence_form::{Operator, Player, Sequence};
use blockgames_core::showdown::{Rank, Settings, Showdown};
use blockgames_core::solvers::{DominanceTest, settle_hands};
use blockgames_core::{Error, IBig, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{brute_force, seeded};

/// A small showdown, and its matrix as brute force gives it.
#[derive(Debug)]
struct Case {
    game: Showdown,
    matrix: Vec<Vec<i64>>,
}

impl Case {
    fn all(&self) -> Vec<Sequence> {
        (0..self.matrix.len() as Sequence).collect()
    }

    fn payoff(&self, player: Player, own: usize, other: usize) -> i64 {
        if player == Player::First { self.matrix[own][other] } else { -self.matrix[other][own] }
    }
}

prop_compose! {
    fn case()(copies in vec(1..4_u32, 2..6), size in 1..5_usize, places in 1..5_usize)(
        // Few ranks, so that ties are common.
        choices in vec(vec(vec(0..7 as Rank, places), 1..4), 64),
        payoffs in vec(-9..10_i64, places + 1),
        first_takes_ties in any::<bool>(),
        size in Just(size.min(copies.iter().sum::<u32>() as usize / 2)),
        copies in Just(copies),
    ) -> Case {
        let hands = Arc::new(Hands::new(&copies, size).unwrap());
        let (mut starts, mut listed) = (vec![0], vec![]);
        for hand in 0..hands.len() {
            listed.extend(choices[hand % 64].iter().map(|ranks| (hands.cards(hand), ranks)));
            starts.push(listed.len() as Sequence);
        }
        let deals = brute_force::deals(&copies, size);
        let row = |&(hand, ranks): &(&[u16], &Vec<Rank>)| listed.iter().map(|&(other, theirs)| {
            let wins = ranks.iter().zip(theirs).filter(|(a, b)| a > b || a == b && first_takes_ties);
            payoffs[wins.count()] * *deals.get(&[hand.to_vec(), other.to_vec()]).unwrap_or(&0) as i64
        }).collect();
        let matrix = listed.iter().map(row).collect();

        let ranks: Vec<Rank> = listed.iter().flat_map(|(_, ranks)| ranks.to_vec()).collect();
        let settings = Settings::new(hands.clone(), starts, payoffs.len() - 1, &ranks).unwrap();
        let takes_ties = if first_takes_ties { Player::First } else { Player::Second };
        let payoffs = payoffs.iter().map(|&payoff| payoff.into()).collect();
        Case { game: Showdown::new(Arc::new(settings), payoffs, takes_ties).unwrap(), matrix }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_operator_equals_the_dense_matrix(
        case in case(),
        shares in vec(-3..4_i64, 50),
        // These widths reach the 64-bit sweep, the 128-bit one, and several limbs.
        bits in 0..300_usize,
        stride in 1..4_usize,
    ) {
        let watch = Watch::default();
        let share = |other: Sequence| shares[other as usize % 50];
        let wide = (IBig::from(2) << bits) - IBig::ONE;
        let own: Vec<_> = case.all().into_iter().step_by(stride).collect();
        let against = case.all().into_iter().filter(|&other| share(other) != 0);
        let floats: Vec<_> = against.clone().map(|s| (s, share(s) as f64)).collect();
        let integers: Vec<_> = against.map(|s| (s, &wide * share(s))).collect();
        for player in Player::BOTH {
            let rough = case.game.float_payoffs(player, &own, &floats, &watch)?;
            let exact = case.game.exact_payoffs(player, &own, &integers, &watch)?;
            for (at, &setting) in own.iter().enumerate() {
                let terms = case.all().into_iter();
                let expected: i64 =
                    terms.map(|s| case.payoff(player, setting as usize, s as usize) * share(s)).sum();
                prop_assert_eq!(&exact[at], &(&wide * expected));
                prop_assert!((rough[at] - expected as f64).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn the_written_matrix_and_the_block_equal_the_dense_matrix(case in case()) {
        let (watch, side, expected) = (Watch::default(), case.matrix.len(), case.matrix.concat());
        let mut wide = vec![0_i64; side * side];
        case.game.fill_matrix(&mut wide, &watch)?;
        prop_assert_eq!(&wide, &expected);

        let mut narrow = vec![0_i16; side * side];
        match case.game.fill_matrix(&mut narrow, &watch) {
            Ok(()) => prop_assert!(narrow.into_iter().map(i64::from).eq(expected.clone())),
            Err(error) => prop_assert!(matches!(error, Error::TooLarge(_))),
        }

        let mut from_block = vec![0; side * side];
        for (row, column, entry) in case.game.block(&case.all(), &case.all(), &watch)?.entries() {
            from_block[row as usize * side + column as usize] = i64::try_from(entry)?;
        }
        prop_assert_eq!(from_block, expected);
    }

    #[test]
    fn dominance_follows_its_definition(case in case(), sharp in any::<bool>()) {
        let space = case.game.settings().space();
        let everything = [(); 2].map(|()| vec![true; space.sequences()]);
        let mut alive = everything.clone();
        let find_dominated = |alive: &[Vec<bool>; 2], player: Player| {
            let living = |p: Player, set| space.actions(set).filter(move |&s| alive[p.index()][s]);
            let worst = |payoff: &dyn Fn(usize) -> i64| -> i64 {
                (0..space.sets()).map(|g| living(player.other(), g).map(payoff).min().unwrap()).sum()
            };
            let beats = |t, s| match sharp {
                true => worst(&|o| case.payoff(player, t, o) - case.payoff(player, s, o)) > 0,
                false => worst(&|o| case.payoff(player, t, o)) > -worst(&|o| -case.payoff(player, s, o)),
            };
            (0..space.sets()).find_map(|h| living(player, h).find(|&s| living(player, h).any(|t| beats(t, s))))
        };
        while let Some((p, s)) = Player::BOTH.into_iter().find_map(|p| Some((p, find_dominated(&alive, p)?))) {
            alive[p.index()][s] = false;
        }
        let test = if sharp { DominanceTest::Sharp } else { DominanceTest::Cowan };
        prop_assert_eq!(case.game.undominated(everything, test, &Watch::default())?, alive);
    }
}

/// Four tiles from `kinds` pairs, under an arbitrary ranking, with a payoff that is not linear.
fn tile_game(kinds: usize) -> Showdown {
    let rank = |at: usize| ((at / kinds + 1) * (at % kinds + 1) * 37 % 101) as Rank;
    let ranks: Vec<Rank> = (0..kinds * kinds).map(rank).collect();
    let (settings, _) = Settings::duos(&vec![2; kinds], &ranks).unwrap();
    let payoffs = [-25, 0, 24].map(IBig::from).to_vec();
    Showdown::new(Arc::new(settings), payoffs, Player::Second).unwrap()
}

#[test]
fn floats_do_not_depend_on_the_number_of_threads() {
    let game = tile_game(18);
    let all: Vec<Sequence> = (0..game.settings().space().sequences() as Sequence).collect();
    let against: Vec<_> = all.iter().map(|&s| (s, 1.0 / f64::from(s + 3))).collect();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| game.float_payoffs(Player::First, &all, &against, &Watch::default()))
    });
    assert_eq!(one.unwrap(), three.unwrap());
}

#[test]
fn a_cancelled_watch_stops_the_work() {
    let (game, watch) = (tile_game(8), Watch::default());
    watch.cancel();
    let payoffs = |player, own: &_, against: &_| game.float_payoffs(player, own, against, &watch);
    let spaces = [game.settings().space().as_ref(); 2];
    assert_eq!(settle_hands(&payoffs, &game.shortcuts(), spaces, &watch), Err(Error::Cancelled));
}

#[test]
fn sequences_out_of_order_or_range_are_refused() {
    let (game, watch) = (tile_game(4), Watch::default());
    for own in [[2, 1], [0, 1000]] {
        let payoffs = game.float_payoffs(Player::First, &own, &[(0, 1.0)], &watch);
        assert!(matches!(payoffs, Err(Error::Invalid(_))));
    }
}
