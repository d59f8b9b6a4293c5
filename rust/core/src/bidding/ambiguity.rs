//! Decides whether two rules that make one call mean different things by it.

use super::Row;
use crate::bridge::{Call, Limits, NOTRUMP};

/// A suit bid is natural if it promises the first length, and is not if it allows the second.
const LONG: i32 = 5;
const SHORT: i32 = 2;

/// Whether partner could take one rule's call for the other's. `limits` are those of their hands.
pub(super) fn are_unrelated(call: Call, [a, b]: [&Row; 2], limits: [Limits; 2]) -> bool {
    let (own, other, promise_alike) = (a.rule(), b.rule(), a.promises() == b.promises());
    // Partner has been told of both if they are declared, or if one table answers them.
    if (own.is_alternative && other.is_alternative) || (promise_alike && a.target.is_some()) {
        return false;
    }
    let are_named = !own.meaning.is_empty() && !other.meaning.is_empty();
    if (own.is_artificial, own.is_alerted) != (other.is_artificial, other.is_alerted)
        || (are_named && own.meaning != other.meaning)
    {
        return true;
    }
    let [[own_points, _, _, own_lengths @ ..], [other_points, _, _, other_lengths @ ..]] = limits;
    let distance = (own_points[0] - other_points[1]).max(other_points[0] - own_points[1]);
    let suit = call.as_bid().map(|(_, strain)| strain).filter(|&strain| strain != NOTRUMP);
    let is_one_natural = suit.is_some_and(|suit| {
        let [own, other] = [own_lengths, other_lengths].map(|own| own[usize::from(suit)][0]);
        own.max(other) >= LONG && own.min(other) <= SHORT
    });
    let have_own_tables = a.target.is_some() && b.target.is_some();
    (distance > 1 && !promise_alike) || (is_one_natural && (distance > 0 || have_own_tables))
}
