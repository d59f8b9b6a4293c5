//! The moves that change a head, each as the key of a run of bits in another strip.

use std::ops::Range;

use super::cut::{Cut, split};
use super::heads::Heads;
use super::store::Store;

/// The moves from a batch of heads.
#[derive(Default)]
pub struct Children {
    pub keys: Vec<u64>,
    pub by_head: Vec<OfHead>,
}

/// Where one head's moves are among the keys.
pub struct OfHead {
    /// The length of the head's strip.
    pub tails: usize,
    /// Moves within the head. Each tail keeps its place.
    pub aligned: Range<usize>,
    /// Column moves along the right edge of the box, into the tail's first row, its first two, and
    /// so on. The tails that have so many full rows are the last of the strip.
    pub columns: Range<usize>,
    /// Moves that lengthen the tail's first row past its cap.
    pub exits: Range<usize>,
}

impl Children {
    #[inline(always)]
    pub fn list(&mut self, cut: &Cut, store: &Store, heads: &Heads) {
        self.keys.clear();
        self.by_head.clear();
        for head in (0..heads.len()).map(|lane| heads.get(lane)) {
            let (key, edge, rows) = (cut.terms.key(head), cut.tail_width(head), head.len());
            let start = self.keys.len();
            cut.terms.moves(head, key, true, |child| self.keys.push(child));
            let aligned = start..self.keys.len();

            if edge < cut.board.width() {
                let mut child = key;
                for row in (0..rows).rev().take_while(|&row| head[row] == edge) {
                    child += cut.terms.of(row, edge + 1) - cut.terms.of(row, edge);
                }
                self.keys.extend((rows..cut.board.height()).map(|row| {
                    child += cut.terms.of(row, edge + 1);
                    child
                }));
            }
            let columns = aligned.end..self.keys.len();

            let lengths = cut.caps[rows] + 1..head.last().map_or(0, |last| last + 1);
            self.keys.extend(lengths.map(|length| key + cut.terms.of(rows, length)));
            let exits = columns.end..self.keys.len();

            self.keys[start..].iter().for_each(|&child| store.expect(split(child).0));
            self.by_head.push(OfHead { tails: cut.tails(head), aligned, columns, exits });
        }
    }
}
