//! Bridge hands and auctions, and exact sets of hands.
//!
//! - [`Sets`] builds and combines sets of hands, from comparisons of a [`Measure`].
//! - [`Hands`] is one finished set, which numbers its hands. [`deal`] draws from four of them.

mod auction;
mod dealing;
mod hand;
mod hands;
mod measure;
mod sets;

pub use auction::{Auction, Call, NOTRUMP, Strain};
pub use dealing::{Deal, deal};
pub use hand::Hand;
pub use hands::{ANY_HAND, Hands, Limits, shortage};
pub use measure::{Feature, Measure};
pub use sets::{Set, Sets};
