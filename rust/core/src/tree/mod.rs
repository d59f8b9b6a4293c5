//! A game tree with perfect recall, and its sequence form.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use crate::error::ensure;
use crate::sequence_form::{Player, Sequence, Space, SparseMatrix};
use crate::{RBig, Result, Watch};

/// A node, with its index in the list of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// One of [`Tree::lotteries`].
    Chance(u32),
    /// One of the player's [`Tree::sets`].
    Move(Player, u32),
    /// One of [`Tree::payoffs`].
    Leaf(u32),
}

/// The nodes that a player cannot tell apart.
#[derive(Debug, Clone)]
pub struct InformationSet {
    /// Its number in the file.
    pub number: u64,
    /// Its name, which may be empty or repeated.
    pub name: String,
    /// The names of its actions, likewise.
    pub actions: Vec<String>,
    pub(crate) first: Sequence,
    pub(crate) parent: Option<Sequence>,
}

impl InformationSet {
    pub(crate) fn end(&self) -> Sequence {
        self.first + self.actions.len() as Sequence
    }
}

/// A move of chance.
#[derive(Debug, Clone)]
pub struct Lottery {
    /// The names of its results.
    pub actions: Vec<String>,
    /// Their probabilities, which add up to 1.
    pub probabilities: Vec<RBig>,
}

/// A two-player constant-sum game.
#[derive(Debug, Default)]
pub struct Tree {
    /// The game's name.
    pub title: String,
    /// The players' names.
    pub players: [String; 2],
    /// Depth first, each parent before its children.
    pub nodes: Vec<Node>,
    /// Each player's information sets, in the order that they are first met.
    pub sets: [Vec<InformationSet>; 2],
    /// The moves of chance.
    pub lotteries: Vec<Lottery>,
    /// The first player's payoff at each leaf, with all the outcomes on the way to it.
    pub payoffs: Vec<RBig>,
    /// What the two payoffs add up to.
    pub total: RBig,
}

/// A matrix of fractions, as whole numbers over one denominator.
pub type Fractions = (SparseMatrix, UBig);

/// The sequence form of a tree.
///
/// Each space ends with one more set than the tree has. Its only action stands for not having moved.
#[derive(Debug)]
pub struct TreeForm {
    /// Each player's strategy space.
    pub spaces: [Space; 2],
    /// Payoffs times the chance of their leaves.
    pub payoffs: Fractions,
    /// For each player, the chance of the nodes at each set, by the opponent's last sequence.
    pub reach: [Fractions; 2],
}

impl Tree {
    /// The number of children of a node.
    pub fn children(&self, node: Node) -> usize {
        match node {
            Node::Chance(lottery) => self.lotteries[lottery as usize].actions.len(),
            Node::Move(player, set) => self.sets[player.index()][set as usize].actions.len(),
            Node::Leaf(_) => 0,
        }
    }

    /// Walks the tree once, with a stack of its own.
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
                    payoffs.push((last[0], last[1], chance * &self.payoffs[leaf as usize]));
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

/// Limits the room that exact numbers take. Sums and products along a path can grow with its
/// length, so that a small file would need memory in the square of its size.
#[derive(Default)]
pub(crate) struct Allowance {
    spent: u64,
}

impl Allowance {
    const MOST_BITS_A_NUMBER: usize = 700_000;
    const MOST_BITS: u64 = 2_000_000_000;

    pub fn spend(&mut self, number: &RBig) -> Result<()> {
        self.spend_bits(number.numerator().bit_len() + number.denominator().bit_len(), 1)
    }

    fn spend_bits(&mut self, bits: usize, times: usize) -> Result<()> {
        self.spent += bits as u64 * times as u64;
        ensure!(
            bits <= Self::MOST_BITS_A_NUMBER && self.spent <= Self::MOST_BITS,
            TooLarge,
            "the game's exact numbers grow past {} bits each or {} MB in all",
            Self::MOST_BITS_A_NUMBER,
            Self::MOST_BITS / 8_000_000
        );
        Ok(())
    }
}
