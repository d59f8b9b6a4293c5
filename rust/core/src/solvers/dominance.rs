//! Richard Cowan's dominance for block games, and a sharper test.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::error::ensure;
use crate::sequence_form::{Player, Sequence, Space};
use crate::{IBig, Result, Watch};

/// When an action S gives way to another action T of the same hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DominanceTest {
    /// T, with every opposing hand played as badly as can be for T, expects strictly more than S
    /// with every opposing hand played as well as can be for S.
    Cowan,
    /// T - S is strictly positive with every opposing hand played as badly as can be for it.
    Sharp,
}

/// A whole payoff. Whoever makes cells sees to it that the difference of any two fits.
pub trait Cell: Clone + Default + Ord + Send + Sync {
    /// `self - other`.
    fn minus(&self, other: &Self) -> Self;
    /// The exact sum.
    fn total(cells: &[Self]) -> IBig;
}

impl Cell for i16 {
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.wrapping_sub(*other)
    }

    #[inline(always)]
    fn total(cells: &[Self]) -> IBig {
        // 2^16 cells fit in 32 bits, which vector units add twice as fast as 64.
        let mut total = IBig::ZERO;
        for chunk in cells.chunks(1 << 16) {
            total += chunk.iter().fold(0_i32, |sum, &cell| sum.wrapping_add(cell.into()));
        }
        total
    }
}

impl Cell for i64 {
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn total(cells: &[Self]) -> IBig {
        cells.iter().map(|&cell| i128::from(cell)).sum::<i128>().into()
    }
}

impl Cell for IBig {
    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn total(cells: &[Self]) -> IBig {
        cells.iter().sum()
    }
}

/// Writes out rows of a payoff matrix, a hand at a time.
pub trait Rows<T>: Sync {
    /// Whatever is prepared once for a choice of columns.
    type Columns: Sync;
    /// Whatever one thread keeps from one hand to the next, for the same columns.
    type Scratch: Default;

    /// Prepares for rows of `player` against these sequences of the opponent, in this order.
    fn columns(&self, player: Player, opposing: &[Sequence]) -> Self::Columns;

    /// Writes one row for each of `own`, which are actions of one hand, into `rows`.
    fn fill(
        &self,
        columns: &Self::Columns,
        scratch: &mut Self::Scratch,
        own: &[Sequence],
        rows: &mut [T],
    );
}

/// Removes dominated actions from `alive`, the second player's first, until none is left.
///
/// Both spaces must be flat. A pass takes time proportional to the size of the matrix, but holds
/// only one hand's rows of it a thread.
pub fn undominated<T: Cell>(
    rows: &impl Rows<T>,
    spaces: [&Space; 2],
    mut alive: [Vec<bool>; 2],
    test: DominanceTest,
    watch: &Watch,
) -> Result<[Vec<bool>; 2]> {
    for (space, alive) in spaces.iter().zip(&alive) {
        ensure!(space.is_flat(), Invalid, "dominance needs a game in which each player acts once");
        space.check_len(alive.len())?;
    }
    let mut player = Player::Second;
    for pass in 0.. {
        let [own, opposing] =
            [player, player.other()].map(|p| living_actions(spaces[p.index()], &alive[p.index()]));
        let removed =
            dominated_in_one_pass(rows, player, &own, &Layout::new(opposing), test, watch)?;
        // The opponent's last pass saw the same actions that a new one would.
        if removed.is_empty() && pass > 0 {
            break;
        }
        removed.iter().for_each(|&action| alive[player.index()][action as usize] = false);
        player = player.other();
    }
    Ok(alive)
}

fn living_actions(space: &Space, alive: &[bool]) -> Vec<Vec<Sequence>> {
    let of_set =
        |set| space.actions(set).filter(|&at| alive[at]).map(|at| at as Sequence).collect();
    (0..space.sets()).map(of_set).collect()
}

fn dominated_in_one_pass<T: Cell>(
    rows: &impl Rows<T>,
    player: Player,
    hands: &[Vec<Sequence>],
    layout: &Layout,
    test: DominanceTest,
    watch: &Watch,
) -> Result<Vec<Sequence>> {
    let columns = rows.columns(player, &layout.sequences);
    let width = layout.sequences.len();
    let with_choice: Vec<_> = hands.iter().filter(|actions| actions.len() > 1).collect();
    watch.begin(with_choice.len());
    let buffers = || (Default::default(), vec![], vec![]);
    let removed = with_choice.par_iter().map_init(buffers, |(scratch, cells, spare), own| {
        watch.advance(1)?;
        cells.resize(own.len() * width, T::default());
        rows.fill(&columns, scratch, own, cells);
        let cells: Vec<&[T]> = (0..own.len()).map(|row| &cells[row * width..][..width]).collect();
        let beaten = dispatch!(Level::new(), _ => beaten_rows(&cells, layout, test, spare, watch))?;
        Ok(beaten.into_iter().map(|row| own[row]).collect())
    });
    Ok(removed.collect::<Result<Vec<Vec<_>>>>()?.concat())
}

/// Inlined, so that it is compiled for each level of vector instructions that calls it.
#[inline(always)]
fn beaten_rows<T: Cell>(
    rows: &[&[T]],
    layout: &Layout,
    test: DominanceTest,
    spare: &mut Vec<T>,
    watch: &Watch,
) -> Result<Vec<usize>> {
    let mut beaten = vec![];
    match test {
        DominanceTest::Cowan => {
            let mut floor = None;
            for row in rows {
                spare.clear();
                spare.extend_from_slice(row);
                floor = floor.max(Some(layout.total(spare, T::min)));
            }
            for (index, row) in rows.iter().enumerate() {
                spare.clone_from_slice(row);
                if Some(layout.total(spare, T::max)) < floor {
                    beaten.push(index);
                }
            }
        }
        DominanceTest::Sharp => {
            spare.resize(layout.sequences.len(), T::default());
            for (index, row) in rows.iter().enumerate() {
                watch.check()?;
                for (_, rival) in rows.iter().enumerate().filter(|&(other, _)| other != index) {
                    for ((difference, theirs), ours) in spare.iter_mut().zip(*rival).zip(*row) {
                        *difference = theirs.minus(ours);
                    }
                    if layout.total(spare, T::min) > IBig::ZERO {
                        beaten.push(index);
                        break;
                    }
                }
            }
        }
    }
    Ok(beaten)
}

/// An order of the opponent's actions in which a minimum over each hand is taken in vectors.
///
/// Hands with equally many actions form a group. A group lists every hand's first action, then
/// every hand's second, and so on.
struct Layout {
    sequences: Vec<Sequence>,
    /// The columns of each group, and its number of hands.
    groups: Vec<(Range<usize>, usize)>,
}

impl Layout {
    fn new(mut hands: Vec<Vec<Sequence>>) -> Self {
        hands.sort_by_key(Vec::len);
        let (mut sequences, mut groups) = (vec![], vec![]);
        for group in hands.chunk_by(|a, b| a.len() == b.len()) {
            let start = sequences.len();
            for action in 0..group[0].len() {
                sequences.extend(group.iter().map(|actions| actions[action]));
            }
            groups.push((start..sequences.len(), group.len()));
        }
        Self { sequences, groups }
    }

    /// The sum over opposing hands of the cell that `pick` chooses. Overwrites `row`.
    #[inline(always)]
    fn total<T: Cell>(&self, row: &mut [T], pick: impl Fn(T, T) -> T) -> IBig {
        let mut total = IBig::ZERO;
        for (columns, hands) in self.groups.iter().filter(|(columns, _)| !columns.is_empty()) {
            let (picked, others) = row[columns.clone()].split_at_mut(*hands);
            for other in others.chunks_exact(*hands) {
                for (picked, other) in picked.iter_mut().zip(other) {
                    *picked = pick(picked.clone(), other.clone());
                }
            }
            total += T::total(picked);
        }
        total
    }
}
