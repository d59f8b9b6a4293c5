//! The sequence form of a tree.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use super::{Allowance, InformationSet, Node, Tree};
use crate::sequence_form::{Space, SparseMatrix};
use crate::{RBig, Result, Watch};

/// A matrix of fractions, as whole numbers over one denominator.
pub type Fractions = (SparseMatrix, UBig);

/// The sequence form of a tree.
///
/// Each space ends with one more set than the tree has. Its only action stands for not having moved.
#[derive(Debug)]
pub struct TreeForm {
    /// Each player's strategy space.
    pub spaces: [Space; 2],
    /// The first player's payoffs, times the chance of their leaves.
    pub payoffs: Fractions,
    /// For each player, the chance of the nodes at each set, by the opponent's last sequence.
    pub reach: [Fractions; 2],
}

impl Tree {
    /// The sequence form, from one walk of the tree that does not recurse.
    pub fn sequence_form(&self, watch: &Watch) -> Result<TreeForm> {
        let idle = self.sets.each_ref().map(|sets| sets.last().map_or(0, InformationSet::end));
        let (mut payoffs, mut reach) = (vec![], [vec![], vec![]]);
        let mut allowance = Allowance::default();
        // The chance and the two last sequences of the nodes still to come, the next one on top.
        let mut ahead = vec![(RBig::ONE, idle)];
        watch.begin(self.nodes.len());
        for &node in &self.nodes {
            watch.advance(1)?;
            let (chance, last) = ahead.pop().expect("every node has a parent");
            match node {
                Node::Chance(lottery) => {
                    for probability in self.lotteries[lottery as usize].probabilities.iter().rev() {
                        let below = &chance * probability;
                        allowance.spend(&below)?;
                        ahead.push((below, last));
                    }
                }
                Node::Move(player, index) => {
                    let set = &self.sets[player.index()][index as usize];
                    for action in (set.first..set.end()).rev() {
                        let mut after = last;
                        after[player.index()] = action;
                        allowance.spend(&chance)?;
                        ahead.push((chance.clone(), after));
                    }
                    reach[player.index()].push((index, last[player.other().index()], chance));
                }
                Node::Leaf(leaf) => {
                    payoffs.push((last[0], last[1], chance * &self.payoffs[leaf as usize][0]));
                }
            }
        }

        let space = |player: usize| {
            let sets = &self.sets[player];
            let starts = sets.iter().map(|set| set.first).chain([idle[player], idle[player] + 1]);
            Space::new(starts.collect(), sets.iter().map(|set| set.parent).chain([None]).collect())
        };
        let [rows, columns] = idle.map(|idle| idle as usize + 1);
        let [first_reach, second_reach] = reach;
        Ok(TreeForm {
            spaces: [space(0)?, space(1)?],
            payoffs: in_whole_numbers([rows, columns], payoffs, watch)?,
            reach: [
                in_whole_numbers([self.sets[0].len(), columns], first_reach, watch)?,
                in_whole_numbers([self.sets[1].len(), rows], second_reach, watch)?,
            ],
        })
    }
}

fn in_whole_numbers(
    shape: [usize; 2],
    mut entries: Vec<(u32, u32, RBig)>,
    watch: &Watch,
) -> Result<Fractions> {
    entries.retain(|entry| !entry.2.is_zero());
    let mut common = UBig::ONE;
    for (_, _, entry) in &entries {
        watch.check()?;
        if !(&common % entry.denominator()).is_zero() {
            common *= entry.denominator() / (&common).gcd(entry.denominator());
            Allowance::default().spend_bits(common.bit_len(), entries.len())?;
        }
    }
    let whole = |(row, column, entry): (u32, u32, RBig)| {
        watch.check().map(|()| (row, column, entry.numerator() * (&common / entry.denominator())))
    };
    let entries = entries.into_iter().map(whole).collect::<Result<_>>()?;
    Ok((SparseMatrix::new(shape, entries)?, common))
}
