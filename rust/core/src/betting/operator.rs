//! The payoff operator of a block game with betting.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::ops::BitTest;

use super::Deal;
use super::sweep::{Amount, Cell, Sweep};
use crate::error::ensure;
use crate::sequence_form::{
    Operator, Player, Sequence, SparseMatrix, check_sequences, largest, to_float,
};
use crate::{IBig, Result, Watch};

/// Weights and payoffs are each cut to so many bits as floats, since three of them multiply.
const FLOAT_BITS: usize = 128;

/// The payoffs of every deal and every play, of which none is stored.
pub struct Betting {
    deal: Arc<Deal>,
    /// The sequences of each hand, without the one that all share.
    widths: [usize; 2],
    /// The first player's payoffs in the tree.
    cells: Vec<Cell>,
    floats: [Sweep<f64>; 2],
    wholes: [Sweep<IBig>; 2],
    most_entries: usize,
}

impl Betting {
    /// `trees` has the tree's payoffs when the first player's hand is weaker, equal and stronger.
    ///
    /// A block that might have more than `most_entries` is refused.
    pub fn new(deal: Arc<Deal>, trees: [&SparseMatrix; 3], most_entries: usize) -> Result<Self> {
        let shape = trees[0].shape();
        let fits = !shape.contains(&0) && trees.iter().all(|tree| tree.shape() == shape);
        ensure!(fits, Invalid, "the three trees must have the same sequences");
        let widths = shape.map(|sequences| sequences - 1);
        let is_small = |p: usize| deal.hands[p].len() * widths[p] < Sequence::MAX as usize;
        ensure!(is_small(0) && is_small(1), TooLarge, "there are too many sequences to number");

        let cells = Player::BOTH.map(|player| cells_of(player, trees));
        let weights = deal.hands.each_ref().map(|own| own.iter().map(|hand| &hand.weight));
        let shift = |largest: IBig| largest.bit_len().saturating_sub(FLOAT_BITS);
        let float_weights = |p: usize| {
            let shift = shift(largest(weights[p].clone()));
            weights[p].clone().map(|weight| to_float(weight, shift)).collect()
        };
        let payoff_shift = shift(largest(cells[0].iter().flat_map(|cell| &cell.payoffs)));
        let sides = |player: Player| [player.index(), player.other().index()];
        let floats = Player::BOTH.map(|player| {
            let (widths, weights) =
                (sides(player).map(|p| widths[p]), sides(player).map(float_weights));
            let float = |payoff: &IBig| to_float(payoff, payoff_shift);
            Sweep::new(player, widths, weights, &cells[player.index()], float)
        });
        let wholes = Player::BOTH.map(|player| {
            let weights = sides(player).map(|p| weights[p].clone().cloned().collect());
            let widths = sides(player).map(|p| widths[p]);
            Sweep::new(player, widths, weights, &cells[player.index()], IBig::clone)
        });
        let [cells, _] = cells;
        Ok(Self { deal, widths, cells, floats, wholes, most_entries })
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [0, 1].map(|p| self.deal.hands[p].len() * self.widths[p] + 1)
    }

    fn multiply<T: Amount>(
        &self,
        sweeps: &[Sweep<T>; 2],
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, T)],
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let [mut payoffs, mut weights] =
            [player, player.other()].map(|side| vec![T::default(); self.shape()[side.index()]]);
        check_sequences(own.iter().copied(), payoffs.len())?;
        check_sequences(against.iter().map(|entry| entry.0), weights.len())?;
        against.iter().for_each(|(at, weight)| weights[*at as usize] = weight.clone());
        sweeps[player.index()].fill(&self.deal, &weights, &mut payoffs, watch)?;
        Ok(own.iter().map(|&at| std::mem::take(&mut payoffs[at as usize])).collect())
    }

    /// For each sequence of the tree, the hands with which it is chosen, each with its place.
    fn hands_by_sequence(&self, player: usize, chosen: &[Sequence]) -> Vec<Vec<(usize, Sequence)>> {
        let (width, hands) = (self.widths[player], self.deal.hands[player].len());
        let mut found = vec![vec![]; width + 1];
        for (place, sequence) in (0..).zip(chosen.iter().map(|&sequence| sequence as usize)) {
            if sequence < hands * width {
                found[sequence % width].push((sequence / width, place));
            } else {
                found[width].extend((0..hands).map(|hand| (hand, place)));
            }
        }
        found
    }
}

/// The tree's payoffs as one player sees them.
fn cells_of(player: Player, trees: [&SparseMatrix; 3]) -> Vec<Cell> {
    let mut cells: BTreeMap<_, [IBig; 3]> = BTreeMap::new();
    for (result, tree) in trees.into_iter().enumerate() {
        for (row, column, payoff) in tree.entries() {
            let (place, result, payoff) = match player {
                Player::First => ([row, column], result, payoff.clone()),
                Player::Second => ([column, row], 2 - result, -payoff),
            };
            cells.entry(place.map(|at| at as usize)).or_default()[result] = payoff;
        }
    }
    cells.into_iter().map(|([own, opposing], payoffs)| Cell { own, opposing, payoffs }).collect()
}

impl Operator for Betting {
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.multiply(&self.floats, player, own, against, watch)
    }

    fn fill_payoffs(
        &self,
        player: Player,
        against: &[f64],
        payoffs: &mut [f64],
        watch: &Watch,
    ) -> Result<()> {
        let shape = [player, player.other()].map(|side| self.shape()[side.index()]);
        ensure!(shape == [payoffs.len(), against.len()], Invalid, "the plans do not fit the game");
        self.floats[player.index()].fill(&self.deal, against, payoffs, watch)
    }

    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        self.multiply(&self.wholes, player, own, against, watch)
    }

    fn largest_entry(&self) -> IBig {
        let total = |p: usize| self.deal.hands[p].iter().map(|hand| &hand.weight).sum::<IBig>();
        largest(self.cells.iter().flat_map(|cell| &cell.payoffs)) * total(0) * total(1)
    }

    fn block(
        &self,
        rows: &[Sequence],
        columns: &[Sequence],
        watch: &Watch,
    ) -> Result<SparseMatrix> {
        check_sequences(rows.iter().copied(), self.shape()[0])?;
        check_sequences(columns.iter().copied(), self.shape()[1])?;
        let (own, other) = (self.hands_by_sequence(0, rows), self.hands_by_sequence(1, columns));
        let pairs = |cell: &Cell| own[cell.own].len() * other[cell.opposing].len();
        let (count, most) = (self.cells.iter().map(pairs).sum::<usize>(), self.most_entries);
        ensure!(
            count <= most,
            TooLarge,
            "the actions in doubt have {count} payoffs between them, and there is memory for {most}"
        );
        let mut entries = Vec::with_capacity(count);
        for cell in &self.cells {
            for &(hand, row) in &own[cell.own] {
                let first = &self.deal.hands[0][hand];
                let payoffs = cell.payoffs.each_ref().map(|payoff| payoff * &first.weight);
                for &(hand, column) in &other[cell.opposing] {
                    let second = &self.deal.hands[1][hand];
                    if first.can_meet(second) {
                        let result = first.strength.cmp(&second.strength) as isize + 1;
                        entries.push((row, column, &payoffs[result as usize] * &second.weight));
                    }
                }
                watch.check()?;
            }
        }
        SparseMatrix::new([rows.len(), columns.len()], entries)
    }
}
