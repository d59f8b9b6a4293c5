//! Prunes the plays of an ending by weak dominance.
//!
//! A card goes if, in every deal that its player might be in, the best that can follow it is no
//! better than the worst that can follow another. That is repeated until nothing more goes. The
//! value is kept, and so is every optimal way of playing the first two cards, which are not pruned.

use rustc_hash::FxHashMap;

use super::position::each;
use super::{Card, Cards, Knowledge, Position, Side};
use crate::{Result, Watch};

/// The lead, and South's answer to it.
const UNPRUNED: u8 = 2;

/// Every play of some deals.
pub struct Tree {
    pub(super) deals: Vec<Position>,
    /// The deals come first, and a node's children stand together.
    pub(super) nodes: Vec<Node>,
    pub(super) sets: Vec<Set>,
    set_numbers: FxHashMap<Knowledge, u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub set: u32,
    first_child: u32,
    /// The fewest and the most tricks that declarer can still get.
    pub tricks: [u8; 2],
}

/// An information set.
pub(super) struct Set {
    pub knowledge: Knowledge,
    pub side: Side,
    is_kept_whole: bool,
    moves: Cards,
    pub alive: Cards,
    /// For each move, the others that have been at least as good at every node of this pass.
    rivals: [Cards; 3],
}

impl Tree {
    /// Builds and prunes the tree.
    pub fn new(deals: Vec<Position>, watch: &Watch) -> Result<Self> {
        let nodes = vec![Node::default(); deals.len()];
        let mut tree = Self { deals, nodes, sets: vec![], set_numbers: FxHashMap::default() };
        for deal in 0..tree.deals.len() {
            tree.grow(deal, &{ tree.deals[deal] });
            watch.check()?;
        }
        loop {
            tree.sets.iter_mut().for_each(|set| set.rivals = [set.alive; 3]);
            for deal in 0..tree.deals.len() {
                tree.compare(deal);
            }
            watch.check()?;
            if tree.sets.iter_mut().map(Set::prune).sum::<u32>() == 0 {
                return Ok(tree);
            }
        }
    }

    /// Whether some mover knows this, and has this card among his moves.
    pub(super) fn allows(&self, knowledge: Knowledge, card: Card) -> bool {
        let set = self.set_numbers.get(&knowledge).map(|&set| &self.sets[set as usize]);
        set.is_some_and(|set| each(set.moves).any(|own| own == card))
    }

    /// The lowest card that pruning left to the mover. The position must be in the tree.
    pub(super) fn usual_card(&self, position: &Position) -> Card {
        let set = &self.sets[self.set_numbers[&position.knowledge()] as usize];
        set.alive.trailing_zeros() as Card
    }

    /// The cards that are left at a node, each with its place among the moves and its child.
    pub(super) fn children(
        &self,
        node: usize,
    ) -> impl Iterator<Item = (Card, usize, usize)> + use<> {
        let Node { set, first_child, .. } = self.nodes[node];
        let Set { moves, alive, .. } = self.sets[set as usize];
        each(moves)
            .enumerate()
            .filter(move |(_, card)| alive >> card & 1 == 1)
            .map(move |(place, card)| (card, place, first_child as usize + place))
    }

    fn grow(&mut self, node: usize, position: &Position) {
        if let Some(tricks) = position.outcome() {
            self.nodes[node].tricks = [tricks; 2];
            return;
        }
        let (knowledge, moves) = (position.knowledge(), position.moves());
        let set = *self.set_numbers.entry(knowledge).or_insert_with(|| {
            let (side, is_kept_whole) = (position.side(), position.played() < UNPRUNED);
            self.sets.push(Set {
                knowledge,
                side,
                is_kept_whole,
                moves,
                alive: moves,
                rivals: [0; 3],
            });
            self.sets.len() as u32 - 1
        });
        let first_child = self.nodes.len();
        self.nodes[node] = Node { set, first_child: first_child as u32, tricks: [0, 3] };
        self.nodes.resize(first_child + moves.count_ones() as usize, Node::default());
        for (child, card) in (first_child..).zip(each(moves)) {
            self.grow(child, &position.after(card));
        }
    }

    /// Updates the tricks below a node, and strikes out the rivals that could do worse there.
    fn compare(&mut self, node: usize) -> [u8; 2] {
        let Node { set, tricks, .. } = self.nodes[node];
        if tricks[0] == tricks[1] {
            return tricks;
        }
        let (mut results, mut tricks) = ([[0; 2]; 3], [3, 0]);
        for (_, place, child) in self.children(node) {
            results[place] = self.compare(child);
            tricks = [tricks[0].min(results[place][0]), tricks[1].max(results[place][1])];
        }
        for (_, place, _) in self.children(node) {
            for (rival, rivals_place, _) in self.children(node) {
                let set = &mut self.sets[set as usize];
                let (own, other) = (results[place], results[rivals_place]);
                let is_no_worse = if set.side == Side::Declarer {
                    other[0] >= own[1]
                } else {
                    other[1] <= own[0]
                };
                set.rivals[place] &= !(Cards::from(!is_no_worse) << rival);
            }
        }
        self.nodes[node].tricks = tricks;
        tricks
    }
}

impl Set {
    /// Drops the cards that have a rival, the highest first, and counts them.
    fn prune(&mut self) -> u32 {
        let before = self.alive;
        if !self.is_kept_whole && before.count_ones() > 1 {
            for place in (0..self.moves.count_ones() as usize).rev() {
                let card = each(self.moves).nth(place).expect("the place is that of a move");
                let others = self.alive & !(1 << card);
                if self.rivals[place] & others != 0 {
                    self.alive = others;
                }
            }
        }
        (before ^ self.alive).count_ones()
    }
}
