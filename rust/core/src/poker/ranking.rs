//! The ranking of highs and lows. Kinds 0 to 12 are the ranks from two to ace, and 13 is the joker.

use crate::deck::Kind;

pub(super) const ACE: Kind = 12;
pub(super) const JOKER: Kind = 13;
/// The lows that are no pair come first, and then the 13 pairs.
pub(super) const LOWS: usize = 91;
const UNPAIRED_LOWS: u8 = 78;

/// Each low's strength as a high that lacks its last three cards.
const AS_HIGHS: [u32; LOWS] = {
    let (mut all, mut both) = ([0; LOWS], 0);
    while both < JOKER * JOKER {
        let (top, bottom) = (both / JOKER, both % JOKER);
        let second = if top == bottom { 1 << 20 } else { (bottom as u32 + 2) << 12 };
        if top >= bottom {
            all[low_strength([top, bottom]) as usize] = (top as u32 + 2) << 16 | second;
        }
        both += 1;
    }
    all
};

const WHEEL: u16 = 1 << ACE | 0b1111;
const BROADWAY: u16 = 0b11111 << (ACE - 4);

/// Where A-2-3-4-5 stands among the straights, and among the straight flushes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wheel {
    /// Below only the one that ends in an ace.
    Second,
    /// Below all others.
    Lowest,
}

/// The kinds of high, from the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[expect(missing_docs, reason = "these are the hands of poker")]
pub enum Category {
    NoPair,
    Pair,
    TwoPairs,
    Triple,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    FiveAces,
}

/// The strengths of a high and a low. More is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    /// The [`Category`] and then five ranks from 2 to 14, the most telling first, in four bits each.
    pub high: u32,
    /// The place among the 91 lows.
    pub low: u8,
}

impl Setting {
    /// Ranks five kinds and two. `is_suited` says that the five, but for a joker, are of one suit.
    pub(super) fn of(high: [Kind; 5], is_suited: bool, low: [Kind; 2], wheel: Wheel) -> Self {
        Self { high: high_strength(high, is_suited, wheel), low: low_strength(low) }
    }

    /// What the high is.
    pub fn category(self) -> Category {
        Category::from_repr(self.high as usize >> 20).expect("a strength begins with its category")
    }

    /// Whether the high fails to outrank the low, which the rules forbid.
    pub fn is_fouled(self) -> bool {
        self.high < AS_HIGHS[usize::from(self.low)]
    }

    /// The places that this wins against an opposing setting, with a `bonus` of 1 if it takes ties.
    pub(super) fn places_won(self, opposing: Self, bonus: u8) -> usize {
        usize::from(self.high + u32::from(bonus) > opposing.high)
            + usize::from(self.low + bonus > opposing.low)
    }
}

pub(super) const fn low_strength([one, other]: [Kind; 2]) -> u8 {
    let (top, bottom) = if one > other { (one, other) } else { (other, one) };
    let top = if top == JOKER { ACE } else { top } as u8;
    if top == bottom as u8 { UNPAIRED_LOWS + top } else { top * (top - 1) / 2 + bottom as u8 }
}

fn high_strength(cards: [Kind; 5], is_suited: bool, wheel: Wheel) -> u32 {
    let naturals = cards.iter().filter(|&&kind| kind != JOKER);
    let ranks = naturals.clone().fold(0_u16, |ranks, kind| ranks | 1 << kind);
    if ranks.count_ones() as usize == naturals.count() {
        if let Some(place) = straight(ranks, wheel) {
            let category = if is_suited { Category::StraightFlush } else { Category::Straight };
            return strength(category, [place]);
        }
        if is_suited {
            let highest_missing = 1 << (!ranks & ((1 << JOKER) - 1)).ilog2();
            let five = if ranks.count_ones() == 5 { ranks } else { ranks | highest_missing };
            return strength(Category::Flush, descending(five));
        }
    }
    by_repeats(cards)
}

/// The place of the best straight that has all these ranks. Most are placed by their top rank.
fn straight(ranks: u16, wheel: Wheel) -> Option<Kind> {
    let wheel = (WHEEL, if wheel == Wheel::Second { ACE } else { 3 });
    let others = (4..ACE).map(|top| (0b11111 << (top - 4), top));
    let straights = others.chain([wheel, (BROADWAY, ACE + 1)]);
    straights.filter(|(run, _)| ranks & !run == 0).map(|(_, place)| place).max()
}

/// The strength of five cards that make no straight or flush, so that the joker is an ace.
fn by_repeats(cards: [Kind; 5]) -> u32 {
    // The ranks that are held at least once, twice, and so on.
    let mut held = [0_u16; 6];
    for rank in cards.map(|kind| 1 << kind.min(ACE)) {
        let copies = held.iter().take_while(|&ranks| ranks & rank != 0).count();
        held[copies] |= rank;
    }
    let category = match held.map(u16::count_ones) {
        [1, ..] => Category::FiveAces,
        [2, 1, ..] => Category::FourOfAKind,
        [2, ..] => Category::FullHouse,
        [3, 1, ..] => Category::Triple,
        [3, ..] => Category::TwoPairs,
        [4, ..] => Category::Pair,
        _ => Category::NoPair,
    };
    strength(category, (0..5).rev().flat_map(|more| descending(held[more] & !held[more + 1])))
}

/// The ranks in a set of them, from the highest.
pub(super) fn descending(mut ranks: u16) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || {
        let top = ranks.checked_ilog2()?;
        ranks ^= 1 << top;
        Some(top as Kind)
    })
}

fn strength(category: Category, ranks: impl IntoIterator<Item = Kind>) -> u32 {
    let digits = ranks.into_iter().zip([16, 12, 8, 4, 0]);
    digits.fold((category as u32) << 20, |all, (rank, shift)| all | u32::from(rank + 2) << shift)
}
