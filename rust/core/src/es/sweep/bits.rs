//! Operations on 256 bits at once, in the vector instructions that `S` stands for.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x4};

/// The bits in a block, and so the heads in a batch.
pub const LANES: usize = 256;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Block(pub [u64; 4]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        self.0.simd_into(simd)
    }
}

impl<S: Simd> From<u64x4<S>> for Block {
    #[inline(always)]
    fn from(vector: u64x4<S>) -> Self {
        Self(vector.into())
    }
}

#[inline(always)]
pub fn words(blocks: &[Block]) -> &[u64] {
    bytemuck::cast_slice(blocks)
}

#[inline(always)]
pub fn words_mut(blocks: &mut [Block]) -> &mut [u64] {
    bytemuck::cast_slice_mut(blocks)
}

/// Sets `target` to the OR of the beginnings of the sources.
#[inline(always)]
pub fn union<S: Simd>(simd: S, target: &mut [Block], sources: &[&[Block]]) {
    target.fill(Block::default());
    // Four streams at a time is what the processor's prefetcher follows best.
    for some in sources.chunks(4) {
        let [a, b, c, d] = from_fn(|at| &some[at.min(some.len() - 1)][..target.len()]);
        for (at, sum) in target.iter_mut().enumerate() {
            let more = a[at].load(simd) | b[at].load(simd) | c[at].load(simd) | d[at].load(simd);
            *sum = (sum.load(simd) | more).into();
        }
    }
}

/// Blocks that [`or_run`] may touch past the end of a run.
pub const SPARE: usize = 2;

/// ORs at least `bits` bits of `source`, from bit `from`, into `target` from bit `to`.
///
/// It spoils the bits of `target` after those.
#[inline(always)]
pub fn or_run<S: Simd>(
    simd: S,
    target: &mut [u64],
    to: usize,
    source: &[u64],
    from: usize,
    bits: usize,
) {
    let pair = u128::from(source[from / 64 + 1]) << 64 | u128::from(source[from / 64]);
    target[to / 64] |= ((pair >> (from % 64)) as u64) << (to % 64);
    let done = 64 - to % 64;
    let (from, words) = (from + done, 4 * bits.saturating_sub(done).div_ceil(LANES));
    let shift = (from % 64) as u32;
    let target = target[to / 64 + 1..][..words].as_chunks_mut::<4>().0;
    let low = source[from / 64..][..words].as_chunks::<4>().0;
    let high = source[from / 64 + 1..][..words].as_chunks::<4>().0;
    for ((target, &low), &high) in target.iter_mut().zip(low).zip(high) {
        let window = Block(low).load(simd) >> shift | Block(high).load(simd) << 1 << (63 - shift);
        *target = (Block(*target).load(simd) | window).into();
    }
}

/// Turns a block for each head into a block for each tail. Only the first `heads` matter.
#[inline(always)]
pub fn heads_to_lanes<S: Simd>(simd: S, tile: &mut [Block; LANES], heads: usize) {
    transpose_bits(simd, tile, heads);
    transpose_words(simd, tile);
}

/// The reverse.
#[inline(always)]
pub fn lanes_to_heads<S: Simd>(simd: S, tile: &mut [Block; LANES], heads: usize) {
    transpose_words(simd, tile);
    transpose_bits(simd, tile, heads);
}

/// Sees the tile as 4 by 4 squares of 64 by 64 bits, and swaps the squares across the diagonal.
#[inline(always)]
fn transpose_words<S: Simd>(simd: S, tile: &mut [Block; LANES]) {
    for row in 0..64 {
        let [a, b, c, d] = from_fn(|square| tile[64 * square + row].load(simd));
        let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
        let ((a, b), (c, d)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
        for (square, words) in [a, b, c, d].into_iter().enumerate() {
            tile[64 * square + row] = words.into();
        }
    }
}

/// Transposes within each square that holds some of the first `rows`.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, tile: &mut [Block; LANES], rows: usize) {
    for squares in &mut tile.as_chunks_mut::<64>().0[..rows.div_ceil(64)] {
        for first in 0..8 {
            transpose_eight::<S, 8>(simd, squares, first);
        }
        for first in 0..8 {
            transpose_eight::<S, 1>(simd, squares, 8 * first);
        }
    }
}

/// Transposes 8 by 8 groups of `BITS` bits, in eight rows that lie `BITS` apart.
#[inline(always)]
fn transpose_eight<S: Simd, const BITS: usize>(simd: S, squares: &mut [Block; 64], first: usize) {
    let mut rows: [_; 8] = from_fn(|row| squares[first + BITS * row].load(simd));
    exchange::<S, 4, BITS>(&mut rows);
    exchange::<S, 2, BITS>(&mut rows);
    exchange::<S, 1, BITS>(&mut rows);
    for (row, block) in rows.into_iter().enumerate() {
        squares[first + BITS * row] = block.into();
    }
}

/// Swaps the upper groups of each row with the lower groups of the row `APART` below it.
#[inline(always)]
fn exchange<S: Simd, const APART: usize, const BITS: usize>(rows: &mut [u64x4<S>; 8]) {
    let shift = (APART * BITS) as u32;
    let lower_groups = u64::MAX / ((1 << shift) + 1);
    for pair in 0..4 {
        let row = pair / APART * 2 * APART + pair % APART;
        let change = (rows[row] >> shift ^ rows[row + APART]) & lower_groups;
        rows[row] ^= change << shift;
        rows[row + APART] ^= change;
    }
}
