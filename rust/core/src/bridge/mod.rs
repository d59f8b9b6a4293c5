//! Bridge hands and auctions, and exact sets of hands.
//!
//! - [`Sets`] builds and combines sets of hands, from comparisons of a [`Measure`].
//! - A [`LazySet`] is worked out only as far as a question needs.
//! - [`Hands`] is one finished set, which numbers its hands. [`deal`] draws from four of them.

mod auction;
mod dealing;
mod diagrams;
mod extremes;
mod hand;
mod hands;
mod lazy_sets;
mod limits;
mod measure;
mod sets;
mod shapes;

pub use auction::{Auction, Call, NOTRUMP, Strain};
pub use dealing::{Deal, Seat, deal};
pub use hand::Hand;
pub use hands::{Hands, POINTS};
pub use lazy_sets::{Clause, LazySet};
pub use limits::{ANY_HAND, Limits, shortage};
pub use measure::{Feature, Features, LARGEST, Measure};
pub use sets::{Set, Sets};
pub use shapes::{Shape, shapes};
