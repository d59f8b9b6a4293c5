//! Solves the strips of one batch of heads.

use std::sync::atomic::AtomicU64;

use fearless_simd::{Level, Simd, dispatch};
use prefetch_index::prefetch_index;

use super::bits::{self, Block, LANES, SPARE};
use super::children::Children;
use super::cut::{Cut, MOST_TAILS, split};
use super::heads::Heads;
use super::store::{Store, Writer};
use super::tails::{Program, TILE, Tails};

/// What the threads share during a level.
pub struct Context<'a> {
    pub cut: &'a Cut<'a>,
    pub tails: &'a Tails,
    pub store: &'a Store,
    pub table: Option<&'a [AtomicU64]>,
}

/// One thread's state.
#[derive(Default)]
pub struct Worker {
    pub heads: Heads,
    pub writer: Writer,
    pub p_positions: u64,
    /// The bits of strips that it has read and written.
    pub bits_moved: usize,
    children: Children,
    /// Tile `t` holds block `t` of every strip.
    tiles: Vec<Block>,
}

impl Worker {
    pub fn solve(&mut self, context: &Context, level: Level) {
        let heads = self.heads.len();
        let program = context.tails.program(context.cut, self.heads.get(heads - 1));
        let tiles = program.tail_tiles + program.exit_tiles;
        if self.tiles.len() < tiles * TILE {
            self.tiles.resize(tiles * TILE, Block::default());
        }
        // One function a stage leaves the compiler its registers.
        dispatch!(level, simd => self.gather(simd, context, program));
        for tile in &mut self.tiles.as_chunks_mut::<TILE>().0[..tiles] {
            let tile = tile.first_chunk_mut().expect("a tile has room");
            dispatch!(level, simd => bits::heads_to_lanes(simd, tile, heads));
        }
        dispatch!(level, simd => program.run(simd, &mut self.tiles));
        for tile in &mut self.tiles.as_chunks_mut::<TILE>().0[..program.tail_tiles] {
            let tile = tile.first_chunk_mut().expect("a tile has room");
            dispatch!(level, simd => bits::lanes_to_heads(simd, tile, heads));
        }
        dispatch!(level, _ => self.scatter(context));
    }

    /// Marks the positions that win by a move which changes the head.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, context: &Context, program: &Program) {
        let &Context { cut, store, .. } = context;
        // Listing every child first lets the misses in the cache overlap.
        self.children.list(cut, store, &self.heads);
        let strips: Vec<_> = self.children.keys.iter().map(|&k| store.strip(split(k).0)).collect();
        let (tail_tiles, exit_tiles) =
            self.tiles.as_chunks_mut::<TILE>().0.split_at_mut(program.tail_tiles);
        let mut strip = [Block::default(); (MOST_TAILS as usize).div_ceil(LANES) + SPARE];
        for (lane, own) in self.children.by_head.iter().enumerate() {
            if let Some(next) = self.children.by_head.get(lane + 1) {
                for source in &strips[next.aligned.start..next.exits.end] {
                    prefetch_index(source, 0);
                    prefetch_index(source, 2);
                }
            }
            bits::union(
                simd,
                &mut strip[..own.tails.div_ceil(LANES)],
                &strips[own.aligned.clone()],
            );
            self.bits_moved +=
                (own.aligned.len() + 1) * own.tails + own.exits.len() * program.exit_tiles * LANES;
            let words = bits::words_mut(&mut strip);
            let (edge, mut first) = (cut.tail_width(self.heads.get(lane)), 0);
            for (row, at) in (self.heads.rows..).zip(own.columns.clone()) {
                first += cut.terms.of(row, edge) as usize;
                let (_, from) = split(self.children.keys[at]);
                bits::or_run(simd, words, first, bits::words(strips[at]), from, own.tails - first);
                self.bits_moved += own.tails - first;
            }
            // Tails that are too wide for this head count as won, so no move to them wins.
            words[own.tails / 64] |= u64::MAX << (own.tails % 64);
            words[own.tails / 64 + 1..4 * program.tail_tiles + 1].fill(u64::MAX);
            tail_tiles.iter_mut().zip(&strip).for_each(|(tile, &block)| tile[lane] = block);

            let exits = &mut strip[..program.exit_tiles];
            bits::union(simd, exits, &strips[own.exits.clone()]);
            exit_tiles.iter_mut().zip(exits).for_each(|(tile, block)| tile[lane] = *block);
        }
    }

    /// Stores and counts the solved strips.
    #[inline(always)]
    fn scatter(&mut self, &Context { cut, store, table, .. }: &Context) {
        for lane in 0..self.heads.len() {
            let head = self.heads.get(lane);
            let ((number, _), tails) = (split(cut.terms.key(head)), cut.tails(head));
            let strip = self.writer.add(store, number, cut.reach(head), tails.div_ceil(LANES));
            let tiles = self.tiles.as_chunks::<TILE>().0;
            strip.iter_mut().zip(tiles).for_each(|(block, tile)| *block = tile[lane]);
            let words = &mut bits::words_mut(strip)[..tails.div_ceil(64)];
            words[words.len() - 1] &= u64::MAX >> (tails.wrapping_neg() % 64);
            let count = words.iter().fold(0, |sum, word| word.count_ones().wrapping_add(sum));
            self.p_positions += u64::from(count);
            if let Some(table) = table {
                super::record(table, cut.board.terms.key(head), words);
            }
        }
    }
}
