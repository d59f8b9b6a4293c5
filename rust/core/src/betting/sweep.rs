//! One player's payoffs against weights on the opponent's sequences, in any kind of number.

use std::ops::{AddAssign, Mul, SubAssign};

use super::Deal;
use crate::sequence_form::Player;
use crate::{IBig, Result, Watch};

/// A float or a whole number.
pub(super) trait Amount:
    Clone + Default + for<'a> AddAssign<&'a Self> + for<'a> SubAssign<&'a Self>
{
    fn times(&self, other: &Self) -> Self;
}

impl<T> Amount for T
where
    T: Clone + Default + for<'a> AddAssign<&'a T> + for<'a> SubAssign<&'a T>,
    for<'a> &'a T: Mul<Output = T>,
{
    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

/// What one pass adds: the payoffs against all hands, those not stronger, or the weaker ones.
struct Layer<T> {
    /// The opponent's sequences of the tree that this pass needs.
    opposing: Vec<usize>,
    /// An own sequence of the tree, a place among `opposing`, and the payoff.
    cells: Vec<(usize, usize, T)>,
}

/// A pair of the tree's sequences, and the player's payoffs there if he loses, ties and wins.
pub(super) struct Cell {
    pub own: usize,
    pub opposing: usize,
    pub payoffs: [IBig; 3],
}

pub(super) struct Sweep<T> {
    player: Player,
    /// The sequences of each hand, his own and the opponent's, without the one that all share.
    widths: [usize; 2],
    /// The weights of his own hands and of the opponent's.
    weights: [Vec<T>; 2],
    layers: [Layer<T>; 3],
}

impl<T: Amount> Sweep<T> {
    pub fn new(
        player: Player,
        widths: [usize; 2],
        weights: [Vec<T>; 2],
        cells: &[Cell],
        amount: impl Fn(&IBig) -> T,
    ) -> Self {
        let layers = [0, 1, 2].map(|layer| {
            let rise = |cell: &Cell| match layer {
                0 => cell.payoffs[0].clone(),
                _ => &cell.payoffs[layer] - &cell.payoffs[layer - 1],
            };
            let rising = || cells.iter().filter(|cell| !rise(cell).is_zero());
            let mut opposing: Vec<_> = rising().map(|cell| cell.opposing).collect();
            opposing.sort_unstable();
            opposing.dedup();
            let place = |cell: &Cell| opposing.partition_point(|&other| other < cell.opposing);
            let cells = rising().map(|cell| (cell.own, place(cell), amount(&rise(cell)))).collect();
            Layer { opposing, cells }
        });
        Self { player, widths, weights, layers }
    }

    /// Writes the payoff of every own sequence, given a weight for each of the opponent's.
    pub fn fill(&self, deal: &Deal, against: &[T], payoffs: &mut [T], watch: &Watch) -> Result<()> {
        let [own, other] = [self.player, self.player.other()].map(Player::index);
        let is_beaten: [fn(u32, u32) -> bool; 3] = [|_, _| true, |a, b| a <= b, |a, b| a < b];
        let (idle, opposing_idle) = (payoffs.len() - 1, against.len() - 1);
        payoffs.fill(T::default());
        for (Layer { opposing, cells }, is_beaten) in self.layers.iter().zip(is_beaten) {
            let width = opposing.len();
            // For each overlap, the weight on each sequence of the hands passed that hold it.
            let mut totals = vec![T::default(); deal.overlap_count * width];
            let mut line = vec![T::default(); width];
            let mut ahead = deal.hands[other].iter().enumerate().peekable();
            for (hand, holding) in deal.hands[own].iter().enumerate().filter(|_| width > 0) {
                while let Some((passed, _)) =
                    ahead.next_if(|(_, next)| is_beaten(next.strength, holding.strength))
                {
                    for (weight, &at) in line.iter_mut().zip(opposing) {
                        let sequence = sequence(passed, at, self.widths[1], opposing_idle);
                        *weight = against[sequence].times(&self.weights[1][passed]);
                    }
                    for overlap in &deal.overlaps[other][passed] {
                        add(&mut totals[overlap.index * width..][..width], &line, false);
                    }
                }
                line.fill(T::default());
                for overlap in &deal.overlaps[own][hand] {
                    add(&mut line, &totals[overlap.index * width..][..width], overlap.is_odd);
                }
                line.iter_mut().for_each(|weight| *weight = weight.times(&self.weights[0][hand]));
                for (at, place, payoff) in cells {
                    payoffs[sequence(hand, *at, self.widths[0], idle)] +=
                        &payoff.times(&line[*place]);
                }
                watch.check()?;
            }
        }
        Ok(())
    }
}

/// The number in the whole game of a hand's sequence in the tree.
fn sequence(hand: usize, at: usize, width: usize, idle: usize) -> usize {
    if at == width { idle } else { hand * width + at }
}

fn add<T: Amount>(sums: &mut [T], terms: &[T], is_negated: bool) {
    if is_negated {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum -= term);
    } else {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
}
