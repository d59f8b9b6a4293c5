//! One player's hands while they are being settled.

use std::mem::{replace, take};
use std::ops::Range;

use super::Payoffs;
use crate::Result;
use crate::error::ensure;
use crate::sequence_form::{Player, Sequence, Space};

/// A few rounds may miss a hand's swing, so each is taken to have this share of the mean besides.
const UNSEEN_SWING: f64 = 0.5;
/// This share of the mean swing is no more than the rounding of floats.
const ROUNDING: f64 = 1e-9;

/// Weights that turn one pure plan into another.
type Change = Vec<(Sequence, f64)>;

/// A hand that still has a choice.
struct OpenHand {
    set: u32,
    /// Where its actions are among the [`Actions`].
    places: Range<u32>,
    /// How far its actions' payoffs have swung against each other in this stage.
    swing: f64,
}

impl OpenHand {
    fn places(&self) -> Range<usize> {
        self.places.start as usize..self.places.end as usize
    }
}

/// The actions of the open hands. A list of payoffs is empty until it is first needed.
#[derive(Default)]
struct Actions {
    sequences: Vec<Sequence>,
    /// The payoffs against the opponent's latest reply.
    against_reply: Vec<f64>,
    /// The payoffs against the damped average of the opponent's replies.
    against_average: Vec<f64>,
    /// The true payoffs against [`Side::checked_reply`].
    against_checked: Vec<f64>,
}

/// The operator is linear and few hands change their reply from one round to the next, so payoffs
/// are updated by the change alone.
pub(super) struct Side {
    player: Player,
    /// The latest action of every hand, open or frozen.
    reply: Vec<Sequence>,
    open: Vec<OpenHand>,
    actions: Actions,
    /// The opponent's reply when a rough estimate was last corrected, if it has been.
    checked_reply: Vec<Sequence>,
}

impl Side {
    /// Each hand begins with its heaviest action in `start`, or else with its first candidate.
    pub fn new(
        player: Player,
        space: &Space,
        candidates: Option<&[bool]>,
        start: Option<&[f64]>,
    ) -> Result<Self> {
        ensure!(space.is_flat(), Invalid, "hands can be settled only where each player acts once");
        candidates.map_or(Ok(()), |candidates| space.check_len(candidates.len()))?;
        let (mut reply, mut open) = (Vec::with_capacity(space.sets()), vec![]);
        let mut sequences = Vec::with_capacity(space.sequences());
        for set in 0..space.sets() {
            let first = sequences.len();
            let actions = space.actions(set).filter(|&at| candidates.is_none_or(|all| all[at]));
            sequences.extend(actions.map(|action| action as Sequence));
            ensure!(sequences.len() > first, Invalid, "hand {set} has no candidate");
            reply.push(sequences[first]);
            if sequences.len() > first + 1 {
                let places = first as u32..sequences.len() as u32;
                open.push(OpenHand { set: set as u32, places, swing: 0.0 });
            } else {
                sequences.truncate(first);
            }
        }
        let reply = start.map_or(Ok(reply), |plan| space.heaviest(plan))?;
        let actions = Actions { sequences, ..Actions::default() };
        Ok(Self { player, reply, open, actions, checked_reply: vec![] })
    }

    pub fn open_hands(&self) -> usize {
        self.open.len()
    }

    pub fn open_actions(&self) -> usize {
        self.actions.sequences.len()
    }

    /// Finds the payoffs against the opponent's first reply.
    pub fn begin(&mut self, payoffs: &Payoffs, opponent: &Self) -> Result<()> {
        let actions = &mut self.actions;
        actions.against_reply =
            payoffs(self.player, &actions.sequences, &change(&[], &opponent.reply))?;
        actions.against_average = actions.against_reply.clone();
        Ok(())
    }

    /// Like [`Self::begin`] with the true payoffs, where an estimate will serve for the changes.
    pub fn begin_checked(&mut self, fine: &Payoffs, opponent: &Self) -> Result<()> {
        self.begin(fine, opponent)?;
        self.actions.against_checked = self.actions.against_reply.clone();
        self.checked_reply.clone_from(&opponent.reply);
        Ok(())
    }

    /// Takes the error of a rough estimate out of the payoffs.
    pub fn correct(&mut self, fine: &Payoffs, opponent: &Self) -> Result<()> {
        let (actions, change) = (&mut self.actions, change(&self.checked_reply, &opponent.reply));
        let gains = fine(self.player, &actions.sequences, &change)?;
        actions.against_checked.resize(gains.len(), 0.0);
        for (at, gain) in gains.into_iter().enumerate() {
            actions.against_checked[at] += gain;
            actions.against_average[at] += actions.against_checked[at] - actions.against_reply[at];
        }
        actions.against_reply.clone_from(&actions.against_checked);
        self.checked_reply.clone_from(&opponent.reply);
        Ok(())
    }

    /// Moves every open hand to its best action, and returns the change in the plan.
    pub fn reply_to_average(&mut self) -> Change {
        let mut change = vec![];
        for hand in &self.open {
            let new = self.actions.sequences[self.best(hand).0];
            note_switch(&mut change, replace(&mut self.reply[hand.set as usize], new), new);
        }
        change
    }

    /// Takes in a change of the opponent's reply, and gives that reply `step` of the average.
    pub fn meet(&mut self, payoffs: &Payoffs, change: &Change, step: f64) -> Result<()> {
        let actions = &mut self.actions;
        if !change.is_empty() {
            let gains = payoffs(self.player, &actions.sequences, change)?;
            actions.against_reply.iter_mut().zip(gains).for_each(|(payoff, gain)| *payoff += gain);
        }
        for (average, latest) in actions.against_average.iter_mut().zip(&actions.against_reply) {
            *average += step * (latest - *average);
        }
        Ok(())
    }

    /// Notes how differently each hand's actions fare against the latest reply and the average.
    pub fn note_swings(&mut self) {
        let swing = |at: usize| self.actions.against_reply[at] - self.actions.against_average[at];
        for hand in &mut self.open {
            let first = swing(hand.places().start);
            hand.swing += hand.places().skip(1).map(|at| (swing(at) - first).abs()).sum::<f64>();
        }
    }

    /// Keeps open the `kept` hands whose two best actions are closest, and in them the actions that
    /// are as close to the best. A gap counts beside the hand's swing, since one that is small and
    /// steady decides a hand as well as one that is wide.
    pub fn freeze_all_but(&mut self, kept: usize) {
        if kept >= self.open.len() {
            return;
        }
        let mean = self.open.iter().map(|hand| hand.swing).sum::<f64>() / self.open.len() as f64;
        let unseen = if mean > 0.0 { UNSEEN_SWING * mean } else { 1.0 };
        // The hand's number breaks ties, so that many equal gaps cannot all stay.
        let doubt = |hand: &OpenHand, gap: f64| (gap / (hand.swing + unseen), hand.set);
        // A tie that the opponent cannot break needs no decision, and would crowd out those that do.
        let lead = |hand: &OpenHand| match self.lead(hand) {
            gap if gap + hand.swing < ROUNDING * mean => doubt(hand, f64::INFINITY),
            gap => doubt(hand, gap),
        };
        let leads: Vec<_> = self.open.iter().map(lead).collect();
        let by_gap = |a: &(f64, u32), b: &(f64, u32)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let cut = *leads.clone().select_nth_unstable_by(kept, by_gap).1;

        let (mut places, mut open) = (vec![], Vec::with_capacity(kept));
        for (hand, _) in self.open.iter().zip(leads).filter(|&(_, lead)| lead < cut) {
            let (first, most) = (places.len() as u32, self.best(hand).1);
            let is_close = |&at: &usize| doubt(hand, most - self.actions.against_average[at]) < cut;
            places.extend(hand.places().filter(is_close));
            open.push(OpenHand { set: hand.set, places: first..places.len() as u32, swing: 0.0 });
        }
        let Actions { sequences, against_reply, against_average, against_checked } =
            take(&mut self.actions);
        self.open = open;
        self.actions = Actions {
            sequences: pick(&sequences, &places),
            against_reply: pick(&against_reply, &places),
            against_average: pick(&against_average, &places),
            against_checked: pick(&against_checked, &places),
        };
    }

    pub fn plan(&self, space: &Space) -> Vec<f64> {
        let mut plan = vec![0.0; space.sequences()];
        self.reply.iter().for_each(|&action| plan[action as usize] = 1.0);
        for hand in &self.open {
            plan[self.reply[hand.set as usize] as usize] = 0.5;
            let share = 0.5 / hand.places.len() as f64;
            self.actions.sequences[hand.places()].iter().for_each(|&at| plan[at as usize] += share);
        }
        plan
    }

    /// The place of a hand's best action against the average, and its payoff.
    fn best(&self, hand: &OpenHand) -> (usize, f64) {
        let payoffs =
            hand.places().zip(self.actions.against_average[hand.places()].iter().copied());
        let better =
            |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        payoffs.reduce(better).expect("an open hand has actions")
    }

    /// How far a hand's best action is ahead of the next.
    fn lead(&self, hand: &OpenHand) -> f64 {
        let top_two = |(most, next): (f64, f64), &payoff: &f64| {
            if payoff > most {
                (payoff, most)
            } else {
                (most, if payoff > next { payoff } else { next })
            }
        };
        let payoffs = self.actions.against_average[hand.places()].iter();
        let (most, next) = payoffs.fold((f64::NEG_INFINITY, f64::NEG_INFINITY), top_two);
        most - next
    }
}

/// The entries at some places. An empty list stays empty.
fn pick<T: Copy>(list: &[T], places: &[usize]) -> Vec<T> {
    places.iter().filter_map(|&at| list.get(at).copied()).collect()
}

/// The change from one pure plan to another. The first may be empty.
fn change(old: &[Sequence], new: &[Sequence]) -> Change {
    if old.is_empty() {
        return new.iter().map(|&action| (action, 1.0)).collect();
    }
    let mut change = vec![];
    old.iter().zip(new).for_each(|(&old, &new)| note_switch(&mut change, old, new));
    change
}

fn note_switch(change: &mut Change, old: Sequence, new: Sequence) {
    if old < new {
        change.extend([(old, -1.0), (new, 1.0)]);
    } else if new < old {
        change.extend([(new, 1.0), (old, -1.0)]);
    }
}
