//! Bidding systems: tables of rules that many auctions share.
//!
//! A [`Program`] is a parsed system. At any auction, a [`Bidder`] turns its table into a list of
//! calls, each with an exact set of hands. Bidding a hand, explaining an auction and [`check`]ing
//! the system all read that one list.

mod bidder;
mod check;
mod evaluate;
mod program;
mod situation;

pub use bidder::{BidDeal, Bidder, Choice, OffSystem, Turn, bid_deals};
pub use check::{Finding, Kind, Report, check};
pub use evaluate::Value;
pub use program::{Action, Expr, Force, Op, Program, Row, Table};
pub use situation::Vulnerability;
