//! What the checker reports, and the hands and deals that show it.

use rustc_hash::FxHashMap;

use super::{RowError, Vulnerability};
use crate::bridge::{Call, Deal, Hand, Hands, Seat, Set, Sets, deal};
use crate::{Result, Watch};

/// How many findings get a search for a whole deal, and how long each search is.
const DEALS_SOUGHT: usize = 100;
const PATIENCE: u64 = 200_000;

/// What is wrong, or worth knowing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// Hands that no rule of a table takes.
    Gap,
    /// Hands with which a rule passes a forcing call.
    PassedForce,
    /// A rule that takes no hand anywhere. The hands are those that earlier rules take from it.
    Dead,
    /// A rule whose call is legal nowhere. The hands are all that reach it.
    Illegal,
    /// A removal that takes no rule out anywhere. The hands are all that reach it.
    Unmatched,
    /// Hands whose rule gives a call a meaning unrelated to that of an earlier rule.
    Ambiguous,
    /// Hands that meet two rules with different calls.
    Overlap,
    /// Hands whose rule has notes that partner ignores, since an earlier rule makes the same call.
    Conflict,
    /// Hands that reach an auction for which there is no table.
    Uncovered,
}

/// One finding, at the auction where it was first met or, for a gap, at one of several.
#[derive(Debug, Clone)]
pub struct Finding {
    /// What was found.
    pub kind: Kind,
    /// The table of a gap, or else the row.
    pub subject: Option<usize>,
    /// The earlier row that takes the hands.
    pub rival: Option<usize>,
    /// The calls before the player's turn, from the dealer's.
    pub calls: Vec<Call>,
    /// Which sides are vulnerable.
    pub vulnerability: Vulnerability,
    /// The number of hands, counted for that player alone.
    pub count: u64,
    /// One of the hands concerned.
    pub hand: Option<Hand>,
    /// A whole deal that leads there, from the dealer's hand.
    pub deal: Option<Deal>,
    /// What each seat has shown, with the hands in question for the player to call.
    pub(super) seats: [Set; 4],
}

/// The outcome of a check.
#[derive(Debug, Clone)]
pub struct Report {
    /// The findings, the most frequent first.
    pub findings: Vec<Finding>,
    /// The first error of each row that could not be evaluated at some turn.
    pub errors: Vec<RowError>,
    /// How many turns were examined.
    pub auctions: usize,
    /// For each row, whether it applied at some turn that was examined.
    pub is_tried: Vec<bool>,
    /// How many auctions were followed no further because the opponents had no rules.
    pub cut_short: usize,
}

/// Gives each finding a hand, and the first gaps and passed forces a whole deal if one turns up.
pub(super) fn illustrate(findings: &mut [Finding], sets: &mut Sets, watch: &Watch) -> Result<()> {
    let (mut copies, mut sought) = (FxHashMap::default(), 0);
    for finding in findings.iter_mut().filter(|finding| finding.count > 0) {
        watch.check()?;
        let seat = finding.calls.len() % 4;
        if matches!(finding.kind, Kind::Gap | Kind::PassedForce) && sought < DEALS_SOUGHT {
            sought += 1;
            copies.retain(|set, _| finding.seats.contains(set));
            for set in finding.seats {
                copies.entry(set).or_insert_with(|| Hands::new(sets, set));
            }
            let seats = finding.seats.map(|set| Seat::Among(&copies[&set]));
            finding.deal = deal(seats, |_| Ok(true), 1, PATIENCE, 0, &Watch::default())?.pop();
        }
        finding.hand = finding.deal.map(|deal| deal[seat]).or_else(|| {
            let typical = sets.commonest_shape(finding.seats[seat]);
            let hands = Hands::new(sets, typical);
            Some(hands.get(hands.count() / 2))
        });
    }
    Ok(())
}
