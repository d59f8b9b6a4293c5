//! What expressions come to.

use smallvec::SmallVec;

use super::conditions::Condition;
use super::quantities::Quantity;
use crate::bridge::{Call, Strain};

/// What an expression comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number, which may depend on the hand.
    Number(Quantity),
    /// A suit or notrump.
    Strain(Strain),
    /// A list of strains.
    Strains(Strains),
    /// A condition that the auction decides.
    Truth(bool),
    /// A condition that depends on the hand.
    Hands(Condition),
    /// A call.
    Call(Call),
    /// No value, such as the suit of a player who has bid none. A comparison with it is false.
    Nothing,
}

/// The values of some variables. There are seldom many.
pub(super) type Values = SmallVec<[Value; 4]>;

impl Value {
    pub(super) fn whole(number: i64) -> Self {
        Self::Number(Quantity::halves(2 * number as i32))
    }

    /// A strain, or a number that does not depend on the hand, as text.
    pub fn spelt(self) -> Option<String> {
        match self {
            Self::Number(number) => Some((f64::from(number.as_halves()?) / 2.0).to_string()),
            Self::Strain(strain) => Some("CDHSN"[usize::from(strain)..][..1].into()),
            _ => None,
        }
    }
}

/// Different strains in some order. Each has three bits, which hold one more than its number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Strains(u16);

impl Strains {
    pub(super) fn iter(self) -> impl Iterator<Item = Strain> + Clone {
        (0..5).map_while(move |at| (self.0 >> (3 * at) & 7).checked_sub(1).map(|s| s as Strain))
    }

    pub(super) fn contains(self, strain: Strain) -> bool {
        self.iter().any(|own| own == strain)
    }
}

impl FromIterator<Strain> for Strains {
    fn from_iter<T: IntoIterator<Item = Strain>>(strains: T) -> Self {
        strains.into_iter().fold(Self(0), |list, strain| match list.contains(strain) {
            true => list,
            false => Self(list.0 | u16::from(strain + 1) << (3 * list.iter().count())),
        })
    }
}
