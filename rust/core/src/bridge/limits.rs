//! What the four hands of a deal must share out among them.

use super::Feature::{Aces, Kings, Length};
use super::{Features, Hand, Measure, Set, Sets};

/// The least and the most of high-card points, aces, kings, and the length of each suit from clubs.
pub type Limits = [[i32; 2]; 7];

/// The limits of a hand about which nothing is known.
pub const ANY_HAND: Limits = [[0, 37], [0, 4], [0, 4], [0, 13], [0, 13], [0, 13], [0, 13]];

fn shared() -> [Measure; 7] {
    let [clubs, diamonds, hearts, spades] = [0, 1, 2, 3].map(|suit| Measure::of(Length, [suit]));
    let (aces, kings) = (Measure::of(Aces, 0..4), Measure::of(Kings, 0..4));
    [Measure::hcp(0..4), aces, kings, clubs, diamonds, hearts, spades]
}

impl Sets {
    /// The limits of a set, unless it is empty.
    pub fn limits(&mut self, set: Set) -> Option<Limits> {
        let ends = |measure: Measure| {
            Some([self.least(set, &measure)?, -self.least(set, &measure.times(-1)?)?])
        };
        shared().into_iter().map(ends).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

impl Hand {
    /// The limits of this hand alone.
    pub fn limits(self) -> Limits {
        shared().map(|measure| [measure.of_hand(&Features::from(self)); 2])
    }
}

/// What four hands within these limits could not share out, if there is something.
pub fn shortage(limits: &[Limits; 4]) -> Option<&'static str> {
    let shared = ["high-card points", "aces", "kings", "clubs", "diamonds", "hearts", "spades"];
    let is_short = |&(at, total): &(usize, i32)| {
        let sum = |end: usize| limits.iter().map(|hand| hand[at][end]).sum::<i32>();
        !(sum(0)..=sum(1)).contains(&total)
    };
    [40, 4, 4, 13, 13, 13, 13].into_iter().enumerate().find(is_short).map(|(at, _)| shared[at])
}
