//! Calls, and which of them are legal.

/// Clubs, diamonds, hearts, spades and notrump are 0 to 4.
pub type Strain = u8;

/// The strain above spades.
pub const NOTRUMP: Strain = 4;

/// How many different calls there are.
const CALLS: u8 = 38;

/// Pass, double, redouble, and then the bids from one club.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call(pub u8);

impl Call {
    /// Pass.
    pub const PASS: Self = Self(0);
    /// Double.
    pub const DOUBLE: Self = Self(1);
    /// Redouble.
    pub const REDOUBLE: Self = Self(2);

    /// Every call, from the pass to seven notrump.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CALLS).map(Self)
    }

    /// The bid, if the level is from 1 to 7.
    pub fn bid(level: i64, strain: Strain) -> Option<Self> {
        (1..=7).contains(&level).then(|| Self(5 * level as u8 - 2 + strain))
    }

    /// The level and the strain of a bid.
    pub fn as_bid(self) -> Option<(i64, Strain)> {
        self.0.checked_sub(3).map(|step| (i64::from(step / 5 + 1), step % 5))
    }

    /// The lowest level at which a strain is game.
    pub fn game_level(strain: Strain) -> i64 {
        [5, 5, 4, 4, 3][usize::from(strain)]
    }
}

/// The calls so far, from the dealer's.
#[derive(Debug, Clone, Copy)]
pub struct Auction<'a>(pub &'a [Call]);

impl Auction<'_> {
    /// The highest bid, and how many calls ago it was made.
    pub fn last_bid(self) -> Option<(usize, Call)> {
        self.latest(|call| call.as_bid().is_some())
    }

    /// The last call other than a pass, and how many calls ago it was made.
    pub fn last_action(self) -> Option<(usize, Call)> {
        self.latest(|call| call != Call::PASS)
    }

    fn latest(self, is_wanted: impl Fn(Call) -> bool) -> Option<(usize, Call)> {
        (1..).zip(self.0.iter().rev().copied()).find(|&(_, call)| is_wanted(call))
    }

    /// Whether three passes have ended the auction.
    pub fn is_over(self) -> bool {
        self.0.len() >= 4 && self.0.ends_with(&[Call::PASS; 3])
    }

    /// The lowest level at which a strain can be bid, which may be 8.
    pub fn cheapest(self, strain: Strain) -> i64 {
        let last = self.last_bid().and_then(|(_, bid)| bid.as_bid());
        last.map_or(1, |(level, below)| level + i64::from(strain <= below))
    }

    /// Whether the next player may make a call.
    pub fn allows(self, call: Call) -> bool {
        let theirs = self.last_action().filter(|(ago, _)| ago % 2 == 1).map(|(_, call)| call);
        !self.is_over()
            && match call {
                Call::PASS => true,
                Call::DOUBLE => theirs.is_some_and(|call| call.as_bid().is_some()),
                Call::REDOUBLE => theirs == Some(Call::DOUBLE),
                bid => bid.0 < CALLS && self.last_bid().is_none_or(|(_, last)| last < bid),
            }
    }
}
