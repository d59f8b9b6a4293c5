use std::collections::HashMap;

use blockgames_core::es::sweep::{self, Options};
use blockgames_core::es::{Board, Table, plain, referee, search, thin};
use blockgames_core::{Error, Watch};
use proptest::prelude::*;

use crate::seeded;

/// The rule as Pudwell states it: shade an open cell whose left or upper neighbour is eliminated.
fn children(rows: &[usize], width: usize) -> Vec<Vec<usize>> {
    let cells = (0..rows.len()).flat_map(|row| (rows[row] + 1..=width).map(move |c| (row, c)));
    let is_legal = |&(row, column): &(usize, usize)| {
        (row, column) == (0, 1)
            || (column > 1 && rows[row] == column - 1)
            || (row > 0 && rows[row - 1] >= column)
    };
    let shade = |(row, column): (usize, usize)| {
        rows.iter().enumerate().map(|(r, &l)| if r <= row { l.max(column) } else { l }).collect()
    };
    cells.filter(is_legal).map(shade).collect()
}

/// The Grundy value, and the moves left in best play.
fn evaluate(rows: &[usize], width: usize, known: &mut HashMap<Vec<usize>, [u32; 2]>) -> [u32; 2] {
    if let Some(&found) = known.get(rows) {
        return found;
    }
    let after: Vec<_> = children(rows, width).iter().map(|c| evaluate(c, width, known)).collect();
    let grundy = (0..).find(|&value| after.iter().all(|child| child[0] != value)).unwrap();
    let quickest_win = after.iter().filter(|child| child[0] == 0).map(|child| child[1] + 1).min();
    let length = quickest_win.or(after.iter().map(|child| child[1] + 1).max()).unwrap_or(0);
    known.insert(rows.to_vec(), [grundy, length]);
    [grundy, length]
}

#[test]
fn the_plain_solver_follows_the_rule_on_cells() {
    for (width, height) in (0..7).flat_map(|width| (0..7).map(move |height| (width, height))) {
        let (board, watch) = (Board::new(width, height).unwrap(), &Watch::default());
        let table = plain::table(&board, watch).unwrap();
        let lengths = plain::lengths(&board, watch).unwrap();
        let values = plain::grundy_values(&board, watch).unwrap();
        let mut known = HashMap::new();
        evaluate(&vec![0; height], width, &mut known);
        assert_eq!(known.len() as u64, board.positions());
        for (rows, [grundy, length]) in known {
            let rank = board.rank(&rows).unwrap();
            assert_eq!([values[rank as usize], lengths[rank as usize]], [grundy, length]);
            assert_eq!(table.is_p(rank), grundy == 0);
            let mut unranked = vec![0; height];
            board.unrank(rank, &mut unranked);
            assert_eq!(unranked, rows);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_option_changes_the_sweeps_table(
        width in 1..12_usize,
        height in 1..12_usize,
        most_tails in prop_oneof![1..40_u64, 40..2000_u64],
        threads in 1..3_usize,
        portable: bool,
    ) {
        let (board, watch) = (Board::new(width, height)?, &Watch::default());
        let options = Options { threads: Some(threads), portable, most_tails: Some(most_tails) };
        let expected = plain::table(&board, watch)?;
        prop_assert!(sweep::table(&board, options, watch)? == expected);
        prop_assert_eq!(sweep::census(&board, options, watch)?, expected.census());
    }
}

#[test]
fn every_search_agrees_on_thin_boards() {
    for (width, height) in [(9, 0), (0, 9), (1000, 1), (300, 2), (3, 70), (40, 4), (22, 6)] {
        let (board, watch) = (Board::new(width, height).unwrap(), &Watch::default());
        let expected = plain::table(&board, watch).unwrap();
        assert!(search::table(&board, Options::default(), watch).unwrap() == expected);
    }
}

#[test]
fn one_pass_solves_every_narrower_board() {
    let watch = &Watch::default();
    // The widths lie on both sides of the ends of a mask's words.
    let wide = [(200, 2), (129, 3), (128, 3), (127, 3), (66, 4), (24, 5), (14, 6), (10, 8)];
    for (widest, height) in wide.into_iter().chain([(0, 3), (1, 4), (2, 9)]) {
        let board = Board::new(widest, height).unwrap();
        assert!(thin::table(&board, watch).unwrap() == plain::table(&board, watch).unwrap());
        let expected = (0..=widest).map(|width| Board::new(width, height).unwrap());
        let expected = expected.map(|board| plain::table(&board, watch).unwrap().census());
        assert_eq!(thin::censuses(&board, watch).unwrap(), expected.collect::<Vec<_>>());
    }
}

fn bytes(board: &Board, table: &Table) -> Vec<u8> {
    let all = table.words().iter().flat_map(|word| word.to_le_bytes());
    all.take(board.positions().div_ceil(8) as usize).collect()
}

#[test]
fn the_referee_finds_a_flaw_exactly_when_there_is_one() {
    for (width, height) in [(5, 1), (4, 2), (4, 4), (5, 3), (3, 5)] {
        let (board, watch) = (Board::new(width, height).unwrap(), &Watch::default());
        let right = bytes(&board, &plain::table(&board, watch).unwrap());
        assert_eq!(referee::flaw(width, height, &right, watch).unwrap(), None);
        let mut known = HashMap::new();
        evaluate(&vec![0; height], width, &mut known);
        for changed in 0..board.positions() as usize {
            let mut set = right.clone();
            set[changed / 8] ^= 1 << (changed % 8);
            let has = |rows: &Vec<usize>| {
                let rank = board.rank(rows).unwrap() as usize;
                set[rank / 8] >> (rank % 8) & 1 == 1
            };
            let is_answered = |rows: &Vec<usize>| children(rows, width).iter().any(has);
            let mut members = known.keys().filter(|rows| has(rows));
            let is_closed = members.all(|rows| children(rows, width).iter().all(is_answered));
            assert_eq!(referee::flaw(width, height, &set, watch).unwrap().is_none(), is_closed);
        }
    }
}

#[test]
fn the_longest_strips_fit_their_places() {
    let (board, watch) = (Board::new(250, 3).unwrap(), &Watch::default());
    let options = Options { most_tails: Some(u64::MAX), ..Options::default() };
    assert!(sweep::table(&board, options, watch).unwrap() == thin::table(&board, watch).unwrap());
}

#[test]
fn boards_past_the_number_types_are_refused() {
    assert!(matches!(Board::new(40, 40), Err(Error::TooLarge(_))));
    let swept = sweep::census(&Board::new(25, 25).unwrap(), Options::default(), &Watch::default());
    assert!(matches!(swept, Err(Error::TooLarge(_))));
}
