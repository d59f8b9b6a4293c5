//! A side's rules at one auction: the call of a hand, and the hands of a call.

use super::conditions::Conditions;
use super::situation::Past;
use super::{Choice, Value};
use crate::bridge::{Call, Features, Hand, LazySet, Set};

/// A side's rules at one auction. Its methods take the conditions of the bidder that found it.
#[derive(Debug, Clone)]
pub struct Turn {
    /// The table that the rules come from.
    pub table: usize,
    /// The values of the table's parameters.
    pub arguments: Vec<Value>,
    /// The legal rules, in order of priority.
    pub choices: Vec<Choice>,
    /// The rows that would have applied if these calls had been legal. Only a check seeks them.
    pub illegal: Vec<(usize, Call)>,
    /// The row of each removal that was in force, and whether it took a rule out.
    pub removals: Vec<(usize, bool)>,
    /// Whether a pass would break a force.
    pub is_forced: bool,
    /// Whether a rule asked for the seat or the vulnerability.
    pub was_placed: bool,
    pub(super) past: Past,
}

/// A rule that is unfinished, or that bids some hand which the player may have.
#[derive(Debug, Clone)]
pub struct LiveChoice {
    /// The rule's place among the turn's choices.
    pub choice: usize,
    /// The earlier choices that take some of its hands for another call.
    pub rivals: Vec<usize>,
}

/// What a call shows, and the choices of its turn that make it so.
#[derive(Debug, Clone)]
pub struct Explanation {
    /// The hands that the player has shown, with this call and his earlier ones.
    pub hands: Set,
    /// The choices that make the call.
    pub choices: Vec<usize>,
    /// The earlier choices that take some hands which would otherwise make it.
    pub denied: Vec<usize>,
}

impl Turn {
    /// The hands that the player may have, given his earlier calls.
    pub fn shown(&self, conditions: &mut Conditions) -> Set {
        conditions.sets.settled(self.past.shown[0])
    }

    /// The rule that bids a hand, whatever the player has shown before.
    pub fn choose(&self, conditions: &Conditions, hand: Hand) -> Option<usize> {
        let features = Features::from(hand);
        let bids = |c: &Choice| !c.is_draft && conditions.is_met(c.hands, hand, &features);
        self.choices.iter().position(bids)
    }

    /// For each rule the hands that it takes, before any thought of earlier calls; and the rest.
    pub fn taken(&self, conditions: &mut Conditions) -> (Vec<Set>, Set) {
        let mut rest = Set::ALL;
        let take = |choice: &Choice| {
            if choice.is_draft {
                return Set::NONE;
            }
            let taken = conditions.within(rest, choice.hands);
            rest = conditions.outside(rest, choice.hands);
            taken
        };
        (self.choices.iter().map(take).collect(), rest)
    }

    /// How many of the player's hands each rule takes, and last how many none does.
    pub fn counts(&self, conditions: &mut Conditions) -> Vec<u64> {
        let (taken, rest) = self.taken(conditions);
        let shown = self.shown(conditions);
        let count = |hands| {
            let own = conditions.sets.and(shown, hands);
            conditions.sets.count(own)
        };
        taken.into_iter().chain([rest]).map(count).collect()
    }

    /// The rules that are unfinished, or bid some hand that the player may have.
    pub fn live_choices(&self, conditions: &mut Conditions) -> Vec<LiveChoice> {
        let (taken, _) = self.taken(conditions);
        let shown = self.shown(conditions);
        let mut live: Vec<LiveChoice> = vec![];
        for (at, choice) in self.choices.iter().enumerate() {
            if choice.is_draft || conditions.sets.meet(shown, taken[at]) {
                let wanted = self.wanted_by(conditions, choice);
                let is_rival = |&earlier: &usize| {
                    self.choices[earlier].call != choice.call
                        && conditions.sets.meet(wanted, taken[earlier])
                };
                let rivals = live.iter().map(|earlier| earlier.choice).filter(is_rival).collect();
                live.push(LiveChoice { choice: at, rivals });
            }
        }
        live
    }

    /// The player's hands that a rule would take if no other came first.
    pub(super) fn wanted_by(&self, conditions: &mut Conditions, choice: &Choice) -> Set {
        let shown = self.shown(conditions);
        if choice.is_draft { Set::NONE } else { conditions.within(shown, choice.hands) }
    }

    /// The player's hands that some rules take, with those that a draft among them is for.
    pub fn hands_of(&self, conditions: &mut Conditions, is_own: impl Fn(usize) -> bool) -> Set {
        let hands = self.lazy_hands_of(conditions, is_own);
        conditions.sets.settled(hands)
    }

    fn lazy_hands_of(
        &self,
        conditions: &mut Conditions,
        is_own: impl Fn(usize) -> bool,
    ) -> LazySet {
        let (shown, mut clauses, mut others) = (self.past.shown[0], vec![], vec![]);
        for (at, choice) in self.choices.iter().enumerate() {
            match (is_own(at), choice.is_draft) {
                (true, false) => clauses.push(conditions.clause(shown, choice.hands, &others)),
                (true, true) => {
                    // A draft that contradicts the player's earlier calls says nothing.
                    let drafted = conditions.narrowed(shown, choice.hands);
                    if !conditions.sets.has_hands(drafted) {
                        return shown;
                    }
                    clauses.push(conditions.clause(shown, choice.hands, &[]));
                }
                (false, false) => others.push(choice.hands),
                (false, true) => {}
            }
        }
        conditions.sets.narrowed(shown, clauses)
    }

    /// The hands that the player may have and with which he makes a call, or else fits no rule.
    pub fn hands_calling(&self, conditions: &mut Conditions, call: Option<Call>) -> Set {
        if call.is_none() {
            let (_, rest) = self.taken(conditions);
            let shown = self.shown(conditions);
            return conditions.sets.and(shown, rest);
        }
        self.hands_of(conditions, |at| {
            Some(self.choices[at].call) == call && !self.choices[at].is_draft
        })
    }

    /// The hands that a call shows, and the first rule that can make it, which decides what follows.
    pub fn meaning(&self, conditions: &mut Conditions, call: Call) -> Option<(LazySet, &Choice)> {
        let is_own = |at: usize| self.choices[at].call == call;
        let mut own = (0..self.choices.len()).filter(|&at| is_own(at));
        let last = own.next_back()?;
        let hands = self.lazy_hands_of(conditions, is_own);
        if !conditions.sets.has_hands(hands) {
            return None;
        }
        let first = own.find(|&at| {
            let taken = self.lazy_hands_of(conditions, |other| other == at);
            conditions.sets.has_hands(taken)
        });
        Some((hands, &self.choices[first.unwrap_or(last)]))
    }

    /// What a call shows, with the rules that make it and those that it denies.
    pub fn explain(&self, conditions: &mut Conditions, call: Call) -> Option<Explanation> {
        let (hands, _) = self.meaning(conditions, call)?;
        let (hands, shown) = (conditions.sets.settled(hands), self.shown(conditions));
        let (taken, _) = self.taken(conditions);
        let is_own = |at: &usize| self.choices[*at].call == call;
        let choices: Vec<_> = (0..taken.len())
            .filter(is_own)
            .filter(|&at| self.choices[at].is_draft || conditions.sets.meet(shown, taken[at]))
            .collect();
        let fitting = choices.iter().fold(Set::NONE, |all, &at| {
            let wanted = self.wanted_by(conditions, &self.choices[at]);
            conditions.sets.or(all, wanted)
        });
        let denied = (0..*choices.last()?)
            .filter(|at| !is_own(at) && conditions.sets.meet(fitting, taken[*at]))
            .collect();
        Some(Explanation { hands, choices, denied })
    }
}
