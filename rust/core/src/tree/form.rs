//! The sequence form of a tree.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Allowance, InformationSet, Node, Tree};
use crate::sequence_form::{Player, Space, SparseMatrix};
use crate::{IBig, RBig, Result, Watch};

type Distinct<T> = IndexSet<T, FxBuildHasher>;

/// A matrix of fractions, as whole numbers over one denominator.
pub type Fractions = (SparseMatrix, UBig);

/// The sequence form of a tree.
///
/// Each space ends with one more set than the tree has. Its only action stands for not having moved.
#[derive(Debug)]
pub struct TreeForm {
    /// Each player's strategy space.
    pub spaces: [Space; 2],
    /// What the first player wins or the second pays, times the chance of each leaf.
    pub payoffs: Fractions,
    /// For each player, the chance of the nodes at each set, by the opponent's last sequence.
    pub reach: [Fractions; 2],
}

impl Tree {
    /// The sequence form, from one walk of the tree that does not recurse.
    ///
    /// It is the zero-sum game in which the `paid` player has his own payoffs.
    pub fn sequence_form(&self, paid: Player, watch: &Watch) -> Result<TreeForm> {
        let idle = self.sets.each_ref().map(|sets| sets.last().map_or(0, InformationSet::end));
        // Most nodes share their chance and their payoff with many others, so numbers are kept apart.
        let (mut chances, mut allowance) = (Distinct::from_iter([RBig::ONE]), Allowance::default());
        let mut stakes = Distinct::default();
        let (mut payoffs, mut reach) = (vec![], [vec![], vec![]]);
        // The chance and the two last sequences of the nodes still to come, the next one on top.
        let mut ahead = vec![(0, idle)];
        watch.begin(self.nodes.len());
        for &node in &self.nodes {
            watch.advance(1)?;
            let (chance, last) = ahead.pop().expect("every node has a parent");
            match node {
                Node::Chance(lottery) => {
                    for probability in self.lotteries[lottery as usize].probabilities.iter().rev() {
                        let below = &chances[chance as usize] * probability;
                        allowance.spend(&below)?;
                        ahead.push((chances.insert_full(below).0 as u32, last));
                    }
                }
                Node::Move(player, index) => {
                    let set = &self.sets[player.index()][index as usize];
                    for action in (set.first..set.end()).rev() {
                        let mut after = last;
                        after[player.index()] = action;
                        ahead.push((chance, after));
                    }
                    reach[player.index()].push((index, last[player.other().index()], chance));
                }
                Node::Leaf(leaf) => {
                    payoffs.push((last[0], last[1], stakes.insert_full((chance, leaf)).0 as u32));
                }
            }
        }
        let stake = |(chance, leaf): (u32, u32)| {
            let stake = &chances[chance as usize] * &self.payoffs[leaf as usize][paid.index()];
            let stake = if paid == Player::First { stake } else { -stake };
            watch.check().and(allowance.spend(&stake)).map(|()| stake)
        };
        let stakes = stakes.into_iter().map(stake).collect::<Result<Vec<_>>>()?;
        let chances = Vec::from_iter(chances);

        let space = |player: usize| {
            let sets = &self.sets[player];
            let starts = sets.iter().map(|set| set.first).chain([idle[player], idle[player] + 1]);
            Space::new(starts.collect(), sets.iter().map(|set| set.parent).chain([None]).collect())
        };
        let [rows, columns] = idle.map(|idle| idle as usize + 1);
        let [first_reach, second_reach] = reach;
        Ok(TreeForm {
            spaces: [space(0)?, space(1)?],
            payoffs: in_whole_numbers([rows, columns], payoffs, &stakes, watch)?,
            reach: [
                in_whole_numbers([self.sets[0].len(), columns], first_reach, &chances, watch)?,
                in_whole_numbers([self.sets[1].len(), rows], second_reach, &chances, watch)?,
            ],
        })
    }
}

/// The matrix whose entries are each a row, a column and the place of a number among `numbers`.
fn in_whole_numbers(
    shape: [usize; 2],
    mut entries: Vec<(u32, u32, u32)>,
    numbers: &[RBig],
    watch: &Watch,
) -> Result<Fractions> {
    entries.retain(|entry| !numbers[entry.2 as usize].is_zero());
    let mut is_used = vec![false; numbers.len()];
    entries.iter().for_each(|entry| is_used[entry.2 as usize] = true);
    let used = numbers.iter().enumerate().filter(|&(at, _)| is_used[at]);
    let mut common = UBig::ONE;
    for (_, number) in used.clone() {
        watch.check()?;
        if !(&common % number.denominator()).is_zero() {
            common *= number.denominator() / (&common).gcd(number.denominator());
            Allowance::default().spend_bits(common.bit_len(), entries.len())?;
        }
    }
    let mut wholes = vec![IBig::ZERO; numbers.len()];
    for (at, number) in used {
        watch.check()?;
        wholes[at] = number.numerator() * (&common / number.denominator());
    }
    let whole = |(row, column, at): (u32, u32, u32)| (row, column, wholes[at as usize].clone());
    Ok((SparseMatrix::new(shape, entries.into_iter().map(whole).collect())?, common))
}
