//! Finds the few hands of a block game whose action is in doubt.
//!
//! At an equilibrium of a large block game almost every hand plays one action. So run a few damped
//! best replies, freeze the hands whose best action is far ahead, and go on with the rest, for
//! longer each time. The result is only a guess: the solver checks it against the whole game.

use std::ops::Range;

use crate::error::ensure;
use crate::sequence_form::{Player, Sequence, Space};
use crate::{Result, Watch};

// Tuned on Pai Kau from 12 to 64 pairs. With fewer first rounds, large games freeze too many hands
// wrongly, and the linear programs that repair them cost more than was saved.
const FIRST_ROUNDS: f64 = 8.0;
const MORE_ROUNDS_A_STAGE: f64 = 1.6;
const FEWER_HANDS_A_STAGE: f64 = 4.0;

/// How many hands to leave to the linear program, whose time grows with the cube of their number.
fn hands_to_leave(hands: usize) -> f64 {
    (1.6 * (hands as f64).cbrt()).max(24.0)
}

/// A function like [`Operator::float_payoffs`](crate::sequence_form::Operator::float_payoffs).
pub type Payoffs<'a> = dyn Fn(Player, &[Sequence], &[(Sequence, f64)]) -> Result<Vec<f64>> + 'a;

/// What is known of a game beyond its payoffs, and saves work in settling it.
#[derive(Default)]
pub struct Shortcuts<'a> {
    /// The only actions that either player needs, where the two have the same space.
    pub candidates: Option<Vec<bool>>,
    /// A cheaper estimate of the payoffs, which is good enough for the first stage.
    pub rough_payoffs: Option<Box<Payoffs<'a>>>,
}

/// Guesses a plan for each player. Both spaces must be flat.
///
/// A settled hand plays its best action, and any other spreads evenly over those still in doubt.
pub fn settle_hands<'a>(
    fine: &Payoffs<'a>,
    shortcuts: &Shortcuts<'a>,
    spaces: [&Space; 2],
    watch: &Watch,
) -> Result<[Vec<f64>; 2]> {
    let (candidates, rough) = (shortcuts.candidates.as_deref(), shortcuts.rough_payoffs.as_deref());
    let mut sides = [Side::new(spaces[0], candidates)?, Side::new(spaces[1], candidates)?];

    let left = hands_to_leave(spaces[0].sets().max(spaces[1].sets()));
    let excess = sides[0].open.len().max(sides[1].open.len()) as f64 / left;
    let stages = if excess > 1.0 { excess.log(FEWER_HANDS_A_STAGE).round().max(1.0) } else { 0.0 };
    let (stages, mut rounds) = (stages as usize, FIRST_ROUNDS);
    watch.begin(stages);
    for (stage, stages_left) in (1..=stages).rev().enumerate() {
        let payoffs = rough.filter(|_| stage == 0).unwrap_or(fine);
        if stage == 0 || (stage == 1 && rough.is_some()) {
            for player in Player::BOTH {
                let [own, other] = own_and_other(&mut sides, player);
                let plan: Vec<_> = other.reply.iter().map(|&action| (action, 1.0)).collect();
                own.against_reply = payoffs(player, &own.actions, &plan)?;
                own.against_average = own.against_reply.clone();
            }
        }
        for round in 0..rounds as usize {
            let step = 2.0 / (round as f64 + 3.0);
            for player in Player::BOTH {
                let [own, other] = own_and_other(&mut sides, player);
                let change = own.reply_to_average();
                other.meet(payoffs, player.other(), &change, step, watch)?;
            }
        }
        for player in Player::BOTH {
            let [own, other] = own_and_other(&mut sides, player);
            let open = own.open.len().max(1) as f64;
            let kept = open * (left / open).powf(1.0 / stages_left as f64);
            let change = own.reply_to_average();
            own.freeze_all_but(kept.round() as usize);
            other.meet(payoffs, player.other(), &change, 0.0, watch)?;
        }
        rounds *= MORE_ROUNDS_A_STAGE;
        watch.advance(1)?;
    }
    Ok(Player::BOTH.map(|player| sides[player.index()].plan(spaces[player.index()])))
}

fn own_and_other(sides: &mut [Side; 2], player: Player) -> [&mut Side; 2] {
    sides.get_disjoint_mut([player.index(), player.other().index()]).expect("two players")
}

/// A hand that still has a choice.
struct OpenHand {
    set: usize,
    /// Where its actions are in [`Side::actions`].
    places: Range<usize>,
}

/// One player's state. The operator is linear and few hands change their reply from one round to
/// the next, so payoffs are updated by the change alone.
#[derive(Default)]
struct Side {
    /// The latest action of every hand, open or frozen.
    reply: Vec<Sequence>,
    open: Vec<OpenHand>,
    /// The actions of the open hands.
    actions: Vec<Sequence>,
    /// Their payoffs against the opponent's latest reply.
    against_reply: Vec<f64>,
    /// Their payoffs against the damped average of the opponent's replies.
    against_average: Vec<f64>,
}

impl Side {
    fn new(space: &Space, candidates: Option<&[bool]>) -> Result<Self> {
        ensure!(space.is_flat(), Invalid, "hands can be settled only where each player acts once");
        candidates.map_or(Ok(()), |candidates| space.check_len(candidates.len()))?;
        let mut side = Self::default();
        for set in 0..space.sets() {
            let start = side.actions.len();
            let actions = space.actions(set).filter(|&at| candidates.is_none_or(|all| all[at]));
            side.actions.extend(actions.map(|action| action as Sequence));
            ensure!(side.actions.len() > start, Invalid, "hand {set} has no candidate");
            side.reply.push(side.actions[start]);
            side.keep_open_if_it_has_a_choice(set, start);
        }
        Ok(side)
    }

    /// Closes the list of a hand's actions, which began at `start`.
    fn keep_open_if_it_has_a_choice(&mut self, set: usize, start: usize) {
        if self.actions.len() > start + 1 {
            self.open.push(OpenHand { set, places: start..self.actions.len() });
        } else {
            self.actions.truncate(start);
            self.against_reply.truncate(start);
            self.against_average.truncate(start);
        }
    }

    fn best_place(&self, hand: &OpenHand) -> usize {
        let payoffs = &self.against_average;
        let better = |best, place| if payoffs[place] > payoffs[best] { place } else { best };
        hand.places.clone().fold(hand.places.start, better)
    }

    /// Moves every open hand to its best action, and returns the change in the plan.
    fn reply_to_average(&mut self) -> Vec<(Sequence, f64)> {
        let mut change = vec![];
        for hand in &self.open {
            let new = self.actions[self.best_place(hand)];
            let old = std::mem::replace(&mut self.reply[hand.set], new);
            if old < new {
                change.extend([(old, -1.0), (new, 1.0)]);
            } else if new < old {
                change.extend([(new, 1.0), (old, -1.0)]);
            }
        }
        change
    }

    /// Takes in a change of the opponent's reply, and gives that reply `step` of the average.
    fn meet(
        &mut self,
        payoffs: &Payoffs,
        player: Player,
        change: &[(Sequence, f64)],
        step: f64,
        watch: &Watch,
    ) -> Result<()> {
        if !change.is_empty() {
            let gains = payoffs(player, &self.actions, change)?;
            self.against_reply.iter_mut().zip(gains).for_each(|(payoff, gain)| *payoff += gain);
        }
        for (average, latest) in self.against_average.iter_mut().zip(&self.against_reply) {
            *average += step * (latest - *average);
        }
        watch.check()
    }

    /// Keeps open the `kept` hands whose two best actions are closest, and in them the actions
    /// that are as close to the best.
    fn freeze_all_but(&mut self, kept: usize) {
        if kept >= self.open.len() {
            return;
        }
        let shortfalls = |hand: &OpenHand| {
            let (best, payoffs) = (self.best_place(hand), &self.against_average);
            hand.places.clone().map(move |at| (at, at == best, payoffs[best] - payoffs[at]))
        };
        // The hand's number breaks ties, so that many equal gaps cannot all stay.
        let lead = |hand: &OpenHand| {
            let others = shortfalls(hand).filter(|&(_, is_best, _)| !is_best);
            (others.map(|(_, _, gap)| gap).fold(f64::INFINITY, f64::min), hand.set)
        };
        let mut leads: Vec<_> = self.open.iter().map(lead).collect();
        let by_gap = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let cut = *leads.select_nth_unstable_by(kept, by_gap).1;

        let mut next = Self::default();
        for hand in &self.open {
            let start = next.actions.len();
            for (at, _, _) in shortfalls(hand).filter(|&(_, _, gap)| (gap, hand.set) < cut) {
                next.actions.push(self.actions[at]);
                next.against_reply.push(self.against_reply[at]);
                next.against_average.push(self.against_average[at]);
            }
            next.keep_open_if_it_has_a_choice(hand.set, start);
        }
        *self = Self { reply: std::mem::take(&mut self.reply), ..next };
    }

    fn plan(&self, space: &Space) -> Vec<f64> {
        let mut played = vec![false; space.sequences()];
        self.reply.iter().chain(&self.actions).for_each(|&action| played[action as usize] = true);
        space.even_plan(|action| played[action])
    }
}
