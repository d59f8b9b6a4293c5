//! The game that is left when most hands are held to their [anchored](super::Anchor) action.

use std::ops::{AddAssign, Mul};
use std::sync::{Arc, OnceLock};

use super::anchor::HandsInDoubt;
use crate::sequence_form::{
    Operator, Player, Sequence, Space, SparseMatrix, check_sequences, float_shift,
};
use crate::{IBig, Result, Watch};

/// The hands that are in doubt, as a game of their own.
///
/// Each player has one more set, the last, whose only sequence stands for all his other hands.
pub struct Subgame {
    whole: Arc<dyn Operator>,
    sides: [Side; 2],
    constant: IBig,
}

struct Side {
    space: Arc<Space>,
    sequences: Vec<Sequence>,
    anchored: Vec<Sequence>,
    /// What each sequence earns against the opponent's other hands, less what its hand's anchored
    /// action does. The payoffs themselves are so large and so alike that floats would lose this.
    edges: Vec<IBig>,
    /// Made when first needed, since a guess that is right is certified without floats.
    float_edges: OnceLock<Vec<f64>>,
}

impl Subgame {
    /// `value` is what the first player's anchor earns against the second's.
    pub(super) fn new(
        whole: Arc<dyn Operator>,
        hands: [HandsInDoubt; 2],
        value: IBig,
        watch: &Watch,
    ) -> Result<Self> {
        let side = |player: Player| -> Result<(Side, IBig)> {
            let (own, other) = (&hands[player.index()], &hands[player.other().index()]);
            let anchor: Vec<_> =
                other.anchored.iter().map(|&at| other.sequences[at as usize]).collect();
            let within = whole.pure_payoffs(player, &own.sequences, &anchor, watch)?;
            let outside = |at: usize| &own.payoffs[at] - within.get(at);
            let mut edges = Vec::with_capacity(own.sequences.len());
            for (&end, &anchored) in own.ends.iter().zip(&own.anchored) {
                let level = outside(anchored as usize);
                edges.extend((edges.len()..end as usize).map(|at| outside(at) - &level));
            }
            let starts = [&[0], &own.ends[..], &[edges.len() as Sequence + 1]].concat();
            let side = Side {
                space: Arc::new(Space::flat(starts)?),
                sequences: own.sequences.clone(),
                anchored: own.anchored.clone(),
                float_edges: OnceLock::new(),
                edges,
            };
            Ok((side, within.sum(own.anchored.iter().map(|&at| at as usize))))
        };
        let ((first, within), (second, _)) = (side(Player::First)?, side(Player::Second)?);
        Ok(Self { whole, sides: [first, second], constant: value - within })
    }

    /// A player's hands in doubt, and the last set that stands for the others.
    pub fn space(&self, player: Player) -> &Arc<Space> {
        &self.sides[player.index()].space
    }

    /// The number in the whole game of each of a player's sequences but the last.
    pub fn sequences(&self, player: Player) -> &[Sequence] {
        &self.sides[player.index()].sequences
    }

    /// The anchored action of each of a player's hands in doubt.
    pub fn anchored(&self, player: Player) -> &[Sequence] {
        &self.sides[player.index()].anchored
    }

    /// Any two plans earn the first player this much more in the whole game than here.
    pub fn constant(&self) -> &IBig {
        &self.constant
    }

    fn floats(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        payoffs: impl Fn(&[Sequence], &[(Sequence, f64)]) -> Result<Vec<f64>>,
    ) -> Result<Vec<f64>> {
        let shift = float_shift(&self.whole.largest_entry());
        self.payoffs::<f64>(player, own, against, |side| side.float_edges(shift), payoffs)
    }

    /// Payoffs in floats or exactly, as `edges` and the whole game's `payoffs` are.
    fn payoffs<T>(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, T)],
        edges: impl Fn(&Side) -> &[T],
        payoffs: impl Fn(&[Sequence], &[(Sequence, T)]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>>
    where
        T: Clone + Default + AddAssign + std::ops::SubAssign,
        for<'a> &'a T: Mul<Output = T>,
    {
        let (side, other) = (&self.sides[player.index()], &self.sides[player.other().index()]);
        check_sequences(against.iter().map(|entry| entry.0), other.space.sequences())?;
        let is_in_doubt = |entry: &(Sequence, T)| (entry.0 as usize) < other.sequences.len();
        let (against, rest) = against.split_at(against.partition_point(is_in_doubt));
        let renumbered =
            |(at, weight): &(Sequence, T)| (other.sequences[*at as usize], weight.clone());
        let whole: Vec<_> = against.iter().map(renumbered).collect();
        let mut sums = payoffs(&side.in_whole_game(own)?, &whole)?;
        if let [(_, weight)] = rest {
            sums.iter_mut()
                .zip(own)
                .for_each(|(sum, &at)| *sum += &edges(side)[at as usize] * weight);
        }
        if sums.len() < own.len() {
            let mut sum = T::default();
            against.iter().for_each(|(at, weight)| sum -= &edges(other)[*at as usize] * weight);
            sums.push(sum);
        }
        Ok(sums)
    }
}

impl Side {
    fn float_edges(&self, shift: usize) -> &[f64] {
        let rounded = || self.edges.iter().map(|edge| (edge >> shift).to_f64().value()).collect();
        self.float_edges.get_or_init(rounded)
    }

    /// The numbers of some sequences in the whole game, without the last, which has none.
    fn in_whole_game(&self, own: &[Sequence]) -> Result<Vec<Sequence>> {
        check_sequences(own.iter().copied(), self.space.sequences())?;
        Ok(own.iter().filter_map(|&at| self.sequences.get(at as usize).copied()).collect())
    }
}

impl Operator for Subgame {
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.floats(player, own, against, |own, against| {
            self.whole.float_payoffs(player, own, against, watch)
        })
    }

    fn rough_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.floats(player, own, against, |own, against| {
            self.whole.rough_payoffs(player, own, against, watch)
        })
    }

    fn rough_from(&self) -> Option<usize> {
        self.whole.rough_from()
    }

    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let whole = |own: &_, against: &_| self.whole.exact_payoffs(player, own, against, watch);
        self.payoffs::<IBig>(player, own, against, |side| &side.edges, whole)
    }

    fn largest_entry(&self) -> IBig {
        self.whole.largest_entry()
    }

    fn block(
        &self,
        rows: &[Sequence],
        columns: &[Sequence],
        watch: &Watch,
    ) -> Result<SparseMatrix> {
        let [first, second] = &self.sides;
        let (own, other) = (first.in_whole_game(rows)?, second.in_whole_game(columns)?);
        let block = self.whole.block(&own, &other, watch)?;
        let mut entries: Vec<_> = block.entries().map(|(r, c, e)| (r, c, e.clone())).collect();
        let (last_row, last_column) = (own.len() as Sequence, other.len() as Sequence);
        if other.len() < columns.len() {
            let edges = rows[..own.len()].iter().map(|&row| first.edges[row as usize].clone());
            entries.extend((0..).zip(edges).map(|(row, edge)| (row, last_column, edge)));
        }
        if own.len() < rows.len() {
            let edges = columns[..other.len()].iter().map(|&at| -&second.edges[at as usize]);
            entries.extend((0..).zip(edges).map(|(column, edge)| (last_row, column, edge)));
        }
        SparseMatrix::new([rows.len(), columns.len()], entries)
    }
}
