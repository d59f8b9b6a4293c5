use std::sync::Arc;

use blockgames_core::deck::Hands;
use blockgames_core::sequence_form::{Operator, Plan, Player, Sequence};
use blockgames_core::showdown::{Rank, Settings, Showdown};
use blockgames_core::solvers::{Anchor, DominanceTest, settle_hands};
use blockgames_core::{Error, IBig, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{brute_force, seeded};

/// A small showdown, and its matrix as brute force gives it.
#[derive(Debug)]
struct Case {
    game: Showdown,
    rules: (Arc<Settings>, Vec<i64>, Player),
    matrix: Vec<Vec<i64>>,
}

impl Case {
    fn all(&self) -> Vec<Sequence> {
        (0..self.matrix.len() as Sequence).collect()
    }

    fn scaled_by(&self, factor: &IBig) -> Showdown {
        showdown(&self.rules, factor)
    }

    fn payoff(&self, player: Player, own: usize, other: usize) -> i64 {
        if player == Player::First { self.matrix[own][other] } else { -self.matrix[other][own] }
    }

    /// The payoff of a sequence against the weight 1 on each of `others`.
    fn against(&self, player: Player, own: usize, others: &[Sequence]) -> i64 {
        others.iter().map(|&other| self.payoff(player, own, other as usize)).sum()
    }
}

fn showdown((settings, payoffs, ties): &(Arc<Settings>, Vec<i64>, Player), by: &IBig) -> Showdown {
    Showdown::new(settings.clone(), payoffs.iter().map(|&payoff| by * payoff).collect(), *ties)
        .unwrap()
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
        let rules = (Arc::new(settings), payoffs, takes_ties);
        Case { game: showdown(&rules, &IBig::ONE), rules, matrix }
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
    fn payoffs_scale_with_the_games_own(case in case(), bits in 0..300_usize) {
        let (watch, all, wide) = (Watch::default(), case.all(), (IBig::from(2) << bits) - IBig::ONE);
        let scaled = case.scaled_by(&wide);
        let pure: Vec<_> = all.iter().copied().step_by(2).collect();
        for player in Player::BOTH {
            let found = scaled.pure_payoffs(player, &all, &pure, &watch)?;
            for own in 0..all.len() {
                prop_assert_eq!(found.get(own), &wide * case.against(player, own, &pure));
            }
        }
        let largest = case.matrix.concat().iter().map(|entry| entry.abs()).max().unwrap();
        prop_assert!(wide * largest <= scaled.largest_entry());
    }

    #[test]
    fn a_compact_plan_pays_as_its_weights_do(case in case(), sevenths in vec(0..8_i64, 50)) {
        let (watch, all) = (Watch::default(), case.all());
        let weight = |side: usize, at: usize| sevenths[(at + 17 * side) % 50];
        let [first, second] = [0, 1].map(|side| Plan {
            pure: all.iter().copied().filter(|&at| weight(side, at as usize) == 7).collect(),
            mixed: (all.iter().map(|&at| (at, weight(side, at as usize))))
                .filter(|(_, weight)| weight % 7 > 0).map(|(at, weight)| (at, weight.into()))
                .collect(),
            denominator: 7.into(),
        });
        let earns = |row: &Vec<i64>| (0..).zip(row).map(|(at, entry)| entry * weight(1, at)).sum();
        let rows: Vec<i64> = case.matrix.iter().map(earns).collect();
        let found = second.payoffs_against(&case.game, Player::First, &all, &watch)?;
        prop_assert_eq!(found, rows.iter().map(|&row| IBig::from(row)).collect::<Vec<_>>());
        let expected: i64 = (0..).zip(rows).map(|(at, row)| row * weight(0, at)).sum();
        prop_assert_eq!(first.expected_payoff(&case.game, &second, &watch)?, expected.into());
    }

    #[test]
    fn a_subgame_pays_as_the_whole_game_and_keeps_every_best_reply(
        case in case(),
        picks in vec(0..60_usize, 64),
        radius in 0..3_usize,
    ) {
        let (watch, space) = (Watch::default(), case.game.settings().space());
        let pick = |at: usize, len: usize| picks[at % 64] % len;
        let guesses = [0, 1].map(|side| -> Vec<Sequence> {
            let choice = |set| space.actions(set).start + pick(set + 9 * side, space.actions(set).len());
            (0..space.sets()).map(|set| choice(set) as Sequence).collect()
        });
        let spaces = [space.clone(), space.clone()];
        let anchor = Anchor::new(Arc::new(case.game.clone()), spaces, [&guesses[0], &guesses[1]], &watch)?;
        let subgame = anchor.subgame(radius as u64, &watch)?;

        // Any pure plan of the subgame, there and in the whole game.
        let [(rows, first), (columns, second)] = Player::BOTH.map(|player| {
            let (own, mut whole) = (subgame.space(player), guesses[player.index()].clone());
            let chosen = |set| own.actions(set).start + pick(set + 5, own.actions(set).len());
            let plan: Vec<_> = (0..own.sets()).map(|set| chosen(set) as Sequence).collect();
            for &at in &plan[..plan.len() - 1] {
                let setting = subgame.sequences(player)[at as usize];
                whole[case.game.settings().hand(setting)] = setting;
            }
            (plan, whole)
        });
        let earned = first.iter().map(|&row| case.against(Player::First, row as usize, &second));
        let expected = earned.sum::<i64>() - subgame.constant();
        let block = subgame.block(&rows, &columns, &watch)?;
        prop_assert_eq!(&block.entries().map(|entry| entry.2).sum::<IBig>(), &expected);
        for (player, own, other, sign) in [(Player::First, &rows, &columns, 1), (Player::Second, &columns, &rows, -1)] {
            let exact = subgame.pure_payoffs(player, own, other, &watch)?.sum(0..own.len());
            prop_assert_eq!(sign * &exact, expected.clone());
            let weights: Vec<_> = other.iter().map(|&at| (at, 1.0)).collect();
            let rounded: f64 = subgame.float_payoffs(player, own, &weights, &watch)?.iter().sum();
            prop_assert!((rounded - exact.to_f64().value()).abs() < 1e-6);
        }

        // Whatever so many opposing hands do, no action that was left out is a best reply.
        for player in Player::BOTH {
            let mut moved = guesses[player.other().index()].clone();
            for turn in 0..radius {
                let set = pick(turn, space.sets());
                moved[set] = (space.actions(set).start + pick(turn + 7, space.actions(set).len())) as Sequence;
            }
            let earns = |at: usize| case.against(player, at, &moved);
            for (set, &choice) in guesses[player.index()].iter().enumerate() {
                let most = space.actions(set).map(earns).max().unwrap();
                for best in space.actions(set).filter(|&at| earns(at) == most).map(|at| at as Sequence) {
                    prop_assert!(best == choice || subgame.sequences(player).contains(&best));
                }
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
    // Threads share out the own settings if those are many, and otherwise the opposing ones.
    let [many, few] = [&all[..], &all[..100]].map(|own| {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| game.float_payoffs(Player::First, own, &against, &Watch::default()))
        });
        assert_eq!(one, three);
        one.unwrap()
    });
    assert!(few.iter().zip(many).all(|(few, many)| (few - many).abs() < 1e-9));
}

#[test]
fn a_cancelled_watch_stops_the_work() {
    let (game, watch) = (tile_game(8), Watch::default());
    watch.cancel();
    let payoffs = |player, own: &_, against: &_| game.float_payoffs(player, own, against, &watch);
    let spaces = [game.settings().space().as_ref(); 2];
    assert_eq!(
        settle_hands(&payoffs, &game.shortcuts(&game), spaces, None, &watch),
        Err(Error::Cancelled)
    );
}

#[test]
fn sequences_out_of_order_or_range_are_refused() {
    let (game, watch) = (tile_game(4), Watch::default());
    for own in [[2, 1], [0, 1000]] {
        let payoffs = game.float_payoffs(Player::First, &own, &[(0, 1.0)], &watch);
        assert!(matches!(payoffs, Err(Error::Invalid(_))));
    }
}
