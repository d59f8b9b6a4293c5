use std::collections::HashMap;

use blockgames_core::es::sweep::{self, Options};
use blockgames_core::es::{Board, plain, search, sieve};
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
        assert!(sieve::table(&board, watch).unwrap() == expected);
        assert!(search::table(&board, Options::default(), watch).unwrap() == expected);
    }
}

#[test]
fn the_longest_strips_fit_their_places() {
    let (board, watch) = (Board::new(250, 3).unwrap(), &Watch::default());
    let options = Options { most_tails: Some(u64::MAX), ..Options::default() };
    assert!(sweep::table(&board, options, watch).unwrap() == sieve::table(&board, watch).unwrap());
}

#[test]
fn boards_past_the_number_types_are_refused() {
    assert!(matches!(Board::new(40, 40), Err(Error::TooLarge(_))));
    let swept = sweep::census(&Board::new(25, 25).unwrap(), Options::default(), &Watch::default());
    assert!(matches!(swept, Err(Error::TooLarge(_))));
}
