//! What one side knows when it is to call.

use std::cell::Cell;

use super::{Expr, Op, Value};
use crate::bridge::{Auction, Call, LazySet, NOTRUMP, Strain};

/// Whether the dealer's side is vulnerable, and whether the other is.
pub type Vulnerability = [bool; 2];

/// Players, as [`Op`] numbers them.
const ME: i64 = 1;
pub(super) const PARTNER: i64 = 4;
pub(super) const OPPONENTS: i64 = 10;
const EVERYONE: i64 = 15;

/// What the calls so far have meant. Of the opponents' calls, nothing may be known.
#[derive(Debug, Clone)]
pub(super) struct Past {
    /// The hands that each player may have, by the turns since he called. The first is to call.
    pub shown: [LazySet; 4],
    /// The places of the calls that were artificial.
    pub artificial: Vec<usize>,
    pub agreed: Option<Strain>,
    pub is_partner_forcing: bool,
    pub is_game_forced: bool,
}

impl Past {
    /// What is known before any call.
    pub const NOTHING: Self = Self {
        shown: [LazySet::ALL; 4],
        artificial: vec![],
        agreed: None,
        is_partner_forcing: false,
        is_game_forced: false,
    };
}

/// The auction, and what its calls have meant.
pub(super) struct Situation<'a> {
    pub calls: &'a [Call],
    pub vulnerability: Vulnerability,
    pub past: &'a Past,
    /// Whether a rule has asked for the seat or the vulnerability.
    pub was_placed: Cell<bool>,
}

impl<'a> Situation<'a> {
    pub fn new(calls: &'a [Call], vulnerability: Vulnerability, past: &'a Past) -> Self {
        Self { calls, vulnerability, past, was_placed: Cell::new(false) }
    }

    pub fn auction(&self) -> Auction<'a> {
        Auction(self.calls)
    }

    /// The calls of some players, each with its place in the auction.
    pub fn calls_of(&self, players: i64) -> impl DoubleEndedIterator<Item = (usize, Call)> {
        let calls = self.calls.iter().copied().enumerate();
        calls.filter(move |(at, _)| players >> ((self.calls.len() - at) % 4) & 1 == 1)
    }

    /// The suits that they have bid, in order. This side's artificial bids name none, and nor do
    /// the opponents' if `reads_theirs`.
    pub fn suits_of(
        &self,
        players: i64,
        reads_theirs: bool,
    ) -> impl DoubleEndedIterator<Item = Strain> {
        let is_read = move |at: usize| reads_theirs || (self.calls.len() - at).is_multiple_of(2);
        let is_natural = move |&(at, _): &_| !(self.past.artificial.contains(&at) && is_read(at));
        let natural = self.calls_of(players).filter(is_natural);
        natural.filter_map(|(_, call)| Some(call.as_bid()?.1)).filter(|&strain| strain != NOTRUMP)
    }

    /// The suit that a rule has set, or else the latest that both partners have bid.
    fn agreed_suit(&self) -> Option<Strain> {
        let has_bid = |player, suit| self.suits_of(player, false).any(|own| own == suit);
        let is_shared = |&suit: &Strain| has_bid(ME, suit) && has_bid(PARTNER, suit);
        self.past.agreed.or_else(|| self.suits_of(ME | PARTNER, false).rev().find(is_shared))
    }

    /// Whether a pass would break a force.
    pub fn is_forced(&self) -> bool {
        let Some((ago, action)) = self.auction().last_action() else { return false };
        let is_below_game = |(level, strain)| level < Call::game_level(strain);
        // Passing leaves partner another turn unless his call, or two passes, came last.
        let would_end = ago >= 2 && action.as_bid().is_some_and(is_below_game);
        (self.past.is_partner_forcing && ago == 2) || (self.past.is_game_forced && would_end)
    }

    /// Something that the calls alone decide. `call` is that of the row.
    pub fn fact(&self, expr: &Expr, call: Option<Call>) -> Option<Value> {
        let players = expr.args.first().map_or(ME, |players| players.number);
        let fits = |(_, call): (usize, Call)| expr.number >> call.0 & 1 == 1;
        let last_bid = || self.calls_of(players).rev().find_map(|(_, call)| call.as_bid());
        let opening = || self.calls.iter().position(|&call| call != Call::PASS);
        let is_theirs = |at| self.calls_of(players).any(|(own, _)| own == at);
        let suits = |players| self.suits_of(players, expr.number == 1);
        let truth = |truth| Some(Value::Truth(truth));
        let may_see_first_passes = match expr.op {
            Op::Ever => true,
            Op::Last => {
                self.calls_of(players).all(|(at, _)| opening().is_none_or(|first| at < first))
            }
            _ => false,
        };
        if may_see_first_passes && fits((0, Call::PASS)) {
            self.was_placed.set(true);
        }
        match expr.op {
            Op::Last => truth(self.calls_of(players).next_back().is_some_and(fits)),
            Op::Ever => truth(self.calls_of(players).any(fits)),
            Op::Opened => {
                truth(opening().is_some_and(|at| is_theirs(at) && fits((at, self.calls[at]))))
            }
            Op::Suit => suits(players).next_back().map(Value::Strain),
            Op::FirstSuit => suits(players).next().map(Value::Strain),
            Op::Suits | Op::Unbid => {
                let is_bid = expr.op == Op::Suits;
                let bid =
                    suits(if is_bid { players } else { EVERYONE }).fold(0, |all, s| all | 1 << s);
                let is_wanted = |suit: &Strain| (bid >> suit & 1 == 1) == is_bid;
                Some(Value::Strains((0..4).rev().filter(is_wanted).collect()))
            }
            Op::Artificial => {
                let last = self.calls_of(players).rfind(|&(_, call)| call != Call::PASS);
                truth(last.is_some_and(|(at, _)| self.past.artificial.contains(&at)))
            }
            Op::LastLevel => last_bid().map(|(level, _)| Value::whole(level)),
            Op::LastStrain => last_bid().map(|(_, strain)| Value::Strain(strain)),
            Op::Bids => {
                let actions = self.calls_of(players).filter(|&(_, call)| call != Call::PASS);
                Some(Value::whole(actions.count() as i64))
            }
            Op::Passed => {
                self.was_placed.set(true);
                truth(
                    self.calls_of(players).any(|(at, _)| opening().is_none_or(|first| at < first)),
                )
            }
            Op::Vulnerable => {
                self.was_placed.set(true);
                let is_ours = players & (ME | PARTNER) != 0;
                truth(self.vulnerability[(self.calls.len() + usize::from(!is_ours)) % 2])
            }
            Op::Seat => {
                self.was_placed.set(true);
                Some(Value::whole(self.calls.len() as i64 % 4 + 1))
            }
            Op::Declaring => truth(
                self.auction().last_bid().is_some_and(|(ago, _)| players >> (ago % 4) & 1 == 1),
            ),
            Op::Agreed => self.agreed_suit().map(Value::Strain),
            Op::Forced => truth(self.is_forced()),
            Op::GameForced => truth(self.past.is_game_forced),
            Op::Doubled => {
                truth(self.auction().last_action().is_some_and(|(_, call)| call.as_bid().is_none()))
            }
            Op::Level => call?.as_bid().map(|(level, _)| Value::whole(level)),
            Op::Jump => call?
                .as_bid()
                .map(|(level, strain)| Value::whole(level - self.auction().cheapest(strain))),
            _ => unreachable!("the other operations are evaluated before this"),
        }
    }
}
