//! Bidding systems: tables of rules that many auctions share.
//!
//! A [`Program`] is a parsed system. At any auction, a [`Bidder`] turns its table into a [`Turn`]:
//! a list of calls, each with a [`Condition`] on the hand. Bidding a hand, explaining an auction and
//! [`check`]ing the system all read that one list.

mod ambiguity;
mod arithmetic;
mod bidder;
mod check;
mod conditions;
mod deals;
mod evaluate;
mod expansion;
mod findings;
mod program;
mod quantities;
mod query;
mod rehearsal;
mod situation;
mod turn;
mod value;
mod yardsticks;

pub use bidder::{Bidder, OffSystem, Side};
pub use check::check;
pub use conditions::{Condition, Conditions};
pub use deals::{BidDeal, Board, bid_deals};
pub use expansion::{Choice, RowError, Through};
pub use findings::{Finding, Kind, Report};
pub use program::{Action, Entries, Expr, Force, Op, Program, Removal, Row, Table, Target};
pub use quantities::Quantity;
pub use query::Query;
pub use rehearsal::rehearse;
pub use situation::Vulnerability;
pub use turn::{Explanation, LiveChoice, Turn};
pub use value::{Strains, Value};
pub use yardsticks::{Reading, Yardsticks};
