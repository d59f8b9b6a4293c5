//! Goes through the plays of a game that is given as a program, and finds its information sets.
//!
//! The program is run once for each play. It repeats the steps of the present path, and then adds
//! steps until the play ends. The path moves on as an odometer does, so nodes come depth first.
//!
//! A player's *history* is all that he was shown and has done, in order, and it is his information
//! set. It includes his own actions, so he recalls them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Node;
use crate::sequence_form::Player;

/// One thing that a program does in a play.
#[derive(Debug)]
pub struct Step {
    /// The ways that it can go. Options that have the same number look alike to a player.
    pub options: Vec<u32>,
    /// The caller's number for the name of the first option. The others' follow it.
    pub first_name: u32,
    /// The player who chooses, if one does.
    pub mover: Option<Player>,
    /// The caller's number for the lottery, if chance chooses.
    pub lottery: Option<u32>,
    /// Whether each player is shown the result. A mover knows it anyway.
    pub is_shown: [bool; 2],
}

impl Step {
    fn link(&self, earlier: History, taken: usize) -> Link {
        Link {
            earlier,
            option: self.options[taken],
            name: self.first_name + taken as u32,
            set: None,
        }
    }
}

/// An information set, by the caller's numbers for names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedSet {
    /// What the player has been shown and has done.
    pub history: Vec<u32>,
    /// What he may do now.
    pub actions: Vec<u32>,
}

type History = u32;

/// A history that is one thing longer than another.
#[derive(Default)]
struct Link {
    earlier: History,
    option: u32,
    name: u32,
    /// The index of the set, if the player moves with this history.
    set: Option<u32>,
}

struct Set {
    history: History,
    step: Arc<Step>,
    /// The history after the first action. Those after the others follow it.
    first_sequel: History,
}

struct Turn {
    step: Arc<Step>,
    taken: usize,
    before: [History; 2],
}

/// The present path, and the part of the tree that has been gone through.
pub struct Explorer {
    path: Vec<Turn>,
    /// Each player's history at the end of the path. The first two are the empty ones.
    now: [History; 2],
    links: Vec<Link>,
    after_seeing: FxHashMap<(History, u32), History>,
    sets: [Vec<Set>; 2],
    nodes: Vec<Node>,
}

impl Default for Explorer {
    fn default() -> Self {
        let links = vec![Link::default(), Link::default()];
        let (path, after_seeing, sets, nodes) = Default::default();
        Self { path, now: [0, 1], links, after_seeing, sets, nodes }
    }
}

impl Explorer {
    /// The option that the path takes at one of its steps.
    pub fn taken(&self, depth: usize) -> usize {
        self.path[depth].taken
    }

    /// Extends the path by one of a step's options. To go through every play, begin with the first.
    ///
    /// If a player had other actions with the same history, the error is that earlier set.
    pub fn push(&mut self, step: Arc<Step>, taken: usize) -> Result<(), NamedSet> {
        assert!(taken < step.options.len(), "the step has no such option");
        if let Some(player) = step.mover {
            let index = self.set_of(player, &step)?;
            self.nodes.push(Node::Move(player, index));
        }
        self.nodes.extend(step.lottery.map(Node::Chance));
        self.path.push(Turn { step, taken, before: self.now });
        self.learn();
        Ok(())
    }

    /// Ends the play, and turns to the next. Returns how many steps that keeps: none after the last.
    pub fn leaf(&mut self, payoff: u32) -> usize {
        self.nodes.push(Node::Leaf(payoff));
        while self.path.pop_if(|turn| turn.taken + 1 == turn.step.options.len()).is_some() {}
        if let Some(turn) = self.path.last_mut() {
            turn.taken += 1;
            self.learn();
        }
        self.path.len()
    }

    /// The nodes so far, each parent before its children, and each player's information sets.
    ///
    /// Short histories come first. Those that differ only in their first thing, which is usually a
    /// hand, come together, in the order of the options' numbers.
    pub fn listed(&self) -> (Vec<Node>, [Vec<NamedSet>; 2]) {
        let orders = self.sets.each_ref().map(|sets| {
            let mut order = Vec::from_iter(0..sets.len());
            order.sort_by_cached_key(|&at| {
                let mut options = self.along(sets[at].history, |link| link.option);
                let first = options.len().min(1);
                options.rotate_left(first);
                (options.len(), options)
            });
            order
        });
        let places = orders.each_ref().map(|order| {
            let mut places = vec![0; order.len()];
            (0..).zip(order).for_each(|(place, &at)| places[at] = place);
            places
        });
        let renumbered = |&node: &Node| match node {
            Node::Move(player, set) => Node::Move(player, places[player.index()][set as usize]),
            other => other,
        };
        let named = |p: usize| orders[p].iter().map(|&at| self.named(&self.sets[p][at])).collect();
        (self.nodes.iter().map(renumbered).collect(), [named(0), named(1)])
    }

    fn named(&self, set: &Set) -> NamedSet {
        let actions = (0..set.step.options.len()).map(|at| set.step.link(set.history, at).name);
        NamedSet { history: self.along(set.history, |link| link.name), actions: actions.collect() }
    }

    /// A number for each thing in a history, from the first.
    fn along(&self, mut history: History, number: impl Fn(&Link) -> u32) -> Vec<u32> {
        let mut numbers = vec![];
        while history > 1 {
            numbers.push(number(&self.links[history as usize]));
            history = self.links[history as usize].earlier;
        }
        numbers.reverse();
        numbers
    }

    fn set_of(&mut self, player: Player, step: &Arc<Step>) -> Result<u32, NamedSet> {
        let (history, sets) = (self.now[player.index()], &mut self.sets[player.index()]);
        let index = *self.links[history as usize].set.get_or_insert(sets.len() as u32);
        if index as usize == sets.len() {
            let first_sequel = self.links.len() as History;
            sets.push(Set { history, step: step.clone(), first_sequel });
            self.links.extend((0..step.options.len()).map(|at| step.link(history, at)));
        }
        let set = &self.sets[player.index()][index as usize];
        if set.step.options == step.options { Ok(index) } else { Err(self.named(set)) }
    }

    /// Brings both histories up to date with the last step of the path.
    fn learn(&mut self) {
        let Turn { step, taken, before } = self.path.last().expect("the path has a step");
        self.now = Player::BOTH.map(|player| {
            let earlier = before[player.index()];
            if step.mover == Some(player) {
                let set = self.links[earlier as usize].set.expect("he has moved there");
                self.sets[player.index()][set as usize].first_sequel + *taken as History
            } else if step.is_shown[player.index()] {
                *self.after_seeing.entry((earlier, step.options[*taken])).or_insert_with(|| {
                    self.links.push(step.link(earlier, *taken));
                    self.links.len() as History - 1
                })
            } else {
                earlier
            }
        });
    }
}
