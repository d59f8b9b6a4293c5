//! The moves within a box of tails, as a program that solves a whole batch.

use fearless_simd::{prelude::*, u64x4};
use rayon::prelude::*;

use super::super::Board;
use super::bits::{Block, LANES};
use super::cut::Cut;

/// Blocks from one tile to the next. At a power of two, a strip would fall in one cache set.
pub const TILE: usize = LANES + 2;

/// The program of each box.
pub struct Tails {
    /// By the head's rows, and by how far the box is narrower than its cap.
    programs: Vec<Vec<Program>>,
}

impl Tails {
    pub fn new(cut: &Cut, threads: usize) -> Self {
        let share = if threads > 1 { 1 } else { usize::MAX };
        let programs = (0..cut.caps.len()).into_par_iter().with_min_len(share).map(|rows| {
            // A head's last row is longer than its own cap.
            let cap = cut.caps[rows];
            let narrowest = rows.checked_sub(1).map_or(cap, |last| cap.min(cut.caps[last] + 1));
            let widths = (narrowest..cap + 1).rev();
            widths.map(|width| Program::new(cut, rows, width)).collect()
        });
        Self { programs: programs.collect() }
    }

    pub fn program(&self, cut: &Cut, head: &[usize]) -> &Program {
        &self.programs[head.len()][cut.caps[head.len()] - cut.tail_width(head)]
    }
}

/// Works on a batch's tiles, which hold a block for each tail and then the *exits*.
///
/// An exit is a move that lengthens the tail's first row past its cap. Whether one wins depends
/// only on the head and on the tail's other rows, so there is a block for each choice of those.
pub struct Program {
    pub tail_tiles: usize,
    pub exit_tiles: usize,
    /// For each tail its own place and those of its children. Children come before parents.
    places: Vec<u16>,
    /// Runs of tails with equally many places, which keep the branches predictable.
    runs: Vec<Run>,
}

struct Run {
    places_each: usize,
    tails: usize,
}

impl Program {
    fn new(cut: &Cut, head_rows: usize, width: usize) -> Self {
        let height = cut.board.height() - head_rows;
        let tails = Board::new(width, height).expect("a box is smaller than its board");
        let has_exits = head_rows > 0 && width == cut.caps[head_rows] && width < cut.board.width();
        let exits = if has_exits { tails.within(width, height - 1) as usize } else { 0 };
        let tail_tiles = (tails.positions() as usize).div_ceil(LANES);
        let place = |bit: u64| (bit as usize / LANES * TILE + bit as usize % LANES) as u16;

        let (mut lists, mut order) = (vec![], vec![]);
        let listed = tails.descend(|rank, rows| {
            let start = lists.len();
            lists.push(place(rank));
            tails.terms.moves(rows, rank, head_rows == 0, |child| lists.push(place(child)));
            if has_exits {
                lists.push(place((tail_tiles * LANES) as u64 + rank - tails.terms.of(0, rows[0])));
            }
            let open_cells = width * height - rows.iter().sum::<usize>();
            order.push((open_cells as u16, (lists.len() - start) as u16, start as u32));
            Ok(())
        });
        listed.expect("listing cannot fail");
        order.sort_unstable();

        let list = |&(_, len, start): &(u16, u16, u32)| &lists[start as usize..][..len.into()];
        let runs = order.chunk_by(|a, b| a.1 == b.1);
        Self {
            tail_tiles,
            exit_tiles: exits.div_ceil(LANES),
            places: order.iter().map(list).collect::<Vec<_>>().concat(),
            runs: runs.map(|run| Run { places_each: run[0].1.into(), tails: run.len() }).collect(),
        }
    }

    /// Takes the lanes in which a tail has a winning move outside the box, and leaves those in
    /// which it is a P-position.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, tiles: &mut [Block]) {
        let mut rest = &self.places[..];
        for run in &self.runs {
            let lists;
            (lists, rest) = rest.split_at(run.places_each * run.tails);
            for list in lists.chunks_exact(run.places_each) {
                let mut wins = u64x4::splat(simd, 0);
                for &place in list {
                    wins |= tiles[usize::from(place)].load(simd);
                }
                tiles[usize::from(list[0])] = (!wins).into();
            }
        }
    }
}
