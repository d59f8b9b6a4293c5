//! Solves a thin board, and in the same pass every narrower board of its height.
//!
//! Count a staircase by the cells that each row leaves *open*. The width then matters only for the
//! rule that the first column grows one cell at a time, which binds while two rows are empty.
//!
//! - With all rows but the last given, at most one length of the last row is a P-position: the one
//!   with the fewest open cells that no child has. So one number stands for all the lengths.
//! - A staircase with two or more empty rows has a *mask* of the widths at which it is P.
//!
//! The staircases that differ in one row only make a *line*. Each line keeps the union of what has
//! been solved on it, so all the moves along a row cost one OR.

use smallvec::SmallVec;

use super::{Board, Census, Table};
use crate::error::ensure;
use crate::{Result, Watch};

/// The census of each width from 0 up to the board's. The board has at least two rows.
pub fn censuses(board: &Board, watch: &Watch) -> Result<Vec<Census>> {
    let (width, upper_rows) = (board.width(), board.height().saturating_sub(1));
    let mut censuses = vec![Census { first_player_wins: true, p_positions: 0 }; width + 1];
    let mut first_at = vec![0; width + 1];
    solve(board, watch, |rows, open| {
        if rows.len() == upper_rows {
            first_at[open.max(width - rows[upper_rows - 1] + 1)] += 1;
        } else {
            censuses[open].p_positions += 1;
            censuses[open].first_player_wins &= !rows.is_empty();
        }
    })?;
    let mut inherited = 0;
    for (census, new) in censuses.iter_mut().zip(first_at) {
        inherited += new;
        census.p_positions += inherited;
    }
    Ok(censuses)
}

/// The P-positions of the board itself, which has at least two rows.
pub fn table(board: &Board, watch: &Watch) -> Result<Table> {
    let mut table = Table::empty(board);
    solve(board, watch, |rows, open| {
        if rows.len() + 1 == board.height() || open == board.width() {
            table.insert(board.terms.key(rows) + (board.width() - open) as u64);
        }
    })?;
    Ok(table)
}

/// The bytes that either needs, apart from the table.
pub fn memory(board: &Board) -> u64 {
    let staircases = |rows| board.within(board.width(), rows);
    let upper_rows = board.height().saturating_sub(1);
    let lines: u64 = (1..=upper_rows).flat_map(|used| 0..used - 1).map(staircases).sum();
    let masks: u64 = (1..upper_rows).map(|used| 2 * staircases(used - 1)).sum();
    8 * mask_words(board) as u64 * (lines + masks)
        + 2 * 4 * staircases(upper_rows.saturating_sub(1))
}

fn mask_words(board: &Board) -> usize {
    board.width() / 64 + 1
}

/// Calls `found` with the nonempty rows above the last, as lengths on the widest board, and a number
/// of open cells. The rows below are P when they leave so many open.
fn solve(board: &Board, watch: &Watch, found: impl FnMut(&[usize], usize)) -> Result<()> {
    ensure!(board.height() >= 2, Invalid, "a thin board has at least two rows");
    let (width, upper_rows, words) = (board.width(), board.height() - 1, mask_words(board));
    let staircases = |rows| board.within(width, rows) as usize;
    let masks = |count| vec![0; count * words];
    let lines = |used| (1..used).map(|row| masks(staircases(used - 1 - row))).collect();
    let mut search = Search {
        board,
        watch,
        found,
        words,
        rows: vec![0; upper_rows],
        layers: (0..upper_rows).map(staircases).collect(),
        lines: (0..=upper_rows).map(lines).collect(),
        masks: (1..upper_rows).map(|used| masks(2 * staircases(used - 1))).collect(),
        last_rows: vec![0; 2 * staircases(upper_rows - 1)],
    };
    watch.begin(board.within(width.saturating_sub(1), upper_rows) as usize);
    (search.found)(&[], 0);
    for length in (1..=width).rev() {
        search.rows[0] = length;
        search.solve_from(1)?;
        // This row is the first move on the board that is one wider than its open cells.
        let narrow = width - length + 1;
        if !search.is_first_row_p(narrow) {
            (search.found)(&[], narrow);
        }
    }
    Ok(())
}

struct Search<'a, Found> {
    board: &'a Board,
    watch: &'a Watch,
    found: Found,
    /// The words of one mask.
    words: usize,
    /// The staircase in hand, but for the board's last row.
    rows: Vec<usize>,
    /// How many staircases have at most so many rows. A *layer* has one length of the first row.
    layers: Vec<usize>,
    /// By the rows used and by the row that varies, from the second: a mask for each choice of the
    /// rows below it.
    lines: Vec<Vec<Vec<u64>>>,
    /// By the rows used, from one: the masks of two layers, since the first row grows by one cell.
    masks: Vec<Vec<u64>>,
    /// For two layers, the open cells of the last row at the P-position, or more than the width.
    last_rows: Vec<u32>,
}

impl<Found: FnMut(&[usize], usize)> Search<'_, Found> {
    /// Solves every staircase that begins with the first `used` rows in hand.
    fn solve_from(&mut self, used: usize) -> Result<()> {
        if used == self.rows.len() {
            self.solve_last_rows(1);
            return Ok(());
        }
        let longest = self.rows[used - 1];
        for (below, lines) in self.lines[used + 1..].iter_mut().enumerate() {
            lines[used - 1][..self.board.within(longest, below) as usize * self.words].fill(0);
        }
        if used + 1 == self.rows.len() {
            // Only the longest row can share a column move with the one above.
            for (length, count) in [(longest, 1), (longest - 1, longest - 1)] {
                self.rows[used] = length;
                self.solve_last_rows(count);
            }
            self.watch.advance(longest)?;
        } else {
            for length in (1..=longest).rev() {
                self.rows[used] = length;
                self.solve_from(used + 1)?;
            }
        }
        self.solve_mask(used);
        Ok(())
    }

    /// Solves the board's last row under the rows in hand, and again as the lowest of those loses
    /// a cell, `count` times in all. Each cell lost lowers the place of every child by one.
    fn solve_last_rows(&mut self, count: usize) {
        let (used, width, words) = (self.rows.len(), self.board.width(), self.words);
        let (place, starts) = self.places(used);
        let mut children = SmallVec::<[usize; 8]>::new();
        self.steps(used, place, |child| children.push(child));
        let (through, longest) = (self.step_through(used, place), self.rows[used - 1]);
        let (lowest_line, lines) = match &mut self.lines[used][..] {
            [upper @ .., lowest] => (&mut lowest[..], upper),
            [] => (&mut [][..], &mut [][..]),
        };
        let (last_rows, children, starts) = (&mut self.last_rows[..], &children[..], &starts[..]);
        for lost in 0..count {
            let fewest_open = width - (longest - lost);
            // A column move goes on into the last row if that is as long as the one above.
            let is_taken = |child| last_rows[child - lost] as usize + 1 == fewest_open;
            let first = fewest_open + usize::from(through.is_some_and(is_taken));
            let least_free = (first / 64..words).find_map(|word| {
                let mut taken = !(u64::MAX << first.saturating_sub(64 * word));
                taken |= lowest_line.get(word).unwrap_or(&0);
                for (line, start) in lines.iter().zip(starts) {
                    taken |= line[start - lost * words + word];
                }
                for open in children.iter().map(|child| last_rows[child - lost] as usize) {
                    taken |= u64::from(open / 64 == word) << (open % 64);
                }
                (taken != u64::MAX).then(|| 64 * word + taken.trailing_ones() as usize)
            });
            let open = least_free.unwrap_or(width + 1);
            last_rows[place - lost] = open as u32;
            if open <= width {
                let (word, bit) = (open / 64, 1 << (open % 64));
                for (line, start) in lines.iter_mut().zip(starts) {
                    line[start - lost * words + word] |= bit;
                }
                // The lowest line also gives the widths at which its row is a winning move. A row
                // that is as open as the board is wide is no move.
                if let Some(taken) = lowest_line.get_mut(word) {
                    *taken |= if open > fewest_open { bit } else { 0 };
                }
                self.rows[used - 1] = longest - lost;
                (self.found)(&self.rows, open);
            }
        }
    }

    fn solve_mask(&mut self, used: usize) {
        let (width, words) = (self.board.width(), self.words);
        let (place, starts) = self.places(used);
        let mut children = SmallVec::<[usize; 8]>::new();
        self.steps(used, place, |child| children.push(child));
        let narrowest = width - self.rows[used - 1] + 1;
        for word in narrowest / 64..words {
            let masks = &mut self.masks[used - 1];
            let mut wins = self.lines[used + 1][used - 1][word];
            let lines = &mut self.lines[used];
            wins |= lines.iter().zip(&starts).fold(0, |all, (line, at)| all | line[at + word]);
            wins |= children.iter().fold(0, |all, child| all | masks[child * words + word]);
            let mut mask = !wins & u64::MAX << narrowest.saturating_sub(64 * word);
            mask &= u64::MAX >> (64 * word + 63).saturating_sub(width);
            masks[place * words + word] = mask;
            lines.iter_mut().zip(&starts).for_each(|(line, at)| line[at + word] |= mask);
            while mask != 0 {
                (self.found)(&self.rows[..used], 64 * word + mask.trailing_zeros() as usize);
                mask &= mask - 1;
            }
        }
    }

    fn is_first_row_p(&self, width: usize) -> bool {
        let (place, _) = self.places(1);
        match self.masks.first() {
            Some(masks) => masks[place * self.words + width / 64] >> (width % 64) & 1 == 1,
            None => self.last_rows[place] as usize == width,
        }
    }

    /// What a row adds to the place of a staircase of `used` rows within two layers.
    #[inline(always)]
    fn term(&self, used: usize, row: usize, length: usize) -> usize {
        match row {
            0 => length % 2 * self.layers[used - 1],
            _ => self.board.terms.of(self.board.height() - used + row, length) as usize,
        }
    }

    /// The place of the first `used` rows, and where the mask of each of their lines starts.
    #[inline(always)]
    fn places(&self, used: usize) -> (usize, SmallVec<[usize; 8]>) {
        let (mut place, mut starts) = (0, SmallVec::from_elem(0, used - 1));
        for row in (1..used).rev() {
            starts[row - 1] = place * self.words;
            place += self.term(used, row, self.rows[row]);
        }
        (place + self.term(used, 0, self.rows[0]), starts)
    }

    /// The place after one more cell in a row.
    #[inline(always)]
    fn lengthened(&self, used: usize, row: usize, place: usize) -> usize {
        let length = self.rows[row];
        place + self.term(used, row, length + 1) - self.term(used, row, length)
    }

    /// Visits the place after each move that lies on no line: in the first row, or down a column.
    #[inline(always)]
    fn steps(&self, used: usize, place: usize, mut visit: impl FnMut(usize)) {
        let (mut child, mut above) = (place, self.board.width());
        for (row, &length) in self.rows[..used].iter().enumerate() {
            if length < self.board.width() {
                child = self.lengthened(used, row, if length < above { place } else { child });
                if row == 0 || length == above {
                    visit(child);
                }
            }
            above = length;
        }
    }

    /// The place after the column move that ends in the lowest row used, if there is one.
    #[inline(always)]
    fn step_through(&self, used: usize, place: usize) -> Option<usize> {
        let length = self.rows[used - 1];
        let column = (0..used).rev().take_while(|&row| self.rows[row] == length);
        (length < self.board.width())
            .then(|| column.fold(place, |child, row| self.lengthened(used, row, child)))
    }
}
