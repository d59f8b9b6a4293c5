//! Bidding systems: tables of rules that many auctions share.
//!
//! A [`Program`] is a parsed system. At any auction, a [`Bidder`] turns its table into a list of
//! calls, each with an exact set of hands. Bidding a hand, explaining an auction and [`check`]ing
//! the system all read that one list.

mod bidder;
mod check;
mod deals;
mod evaluate;
mod program;
mod situation;

pub use bidder::{Bidder, Choice, Explanation, LiveChoice, OffSystem, Turn};
pub use check::{Finding, Kind, Report, check};
pub use deals::{BidDeal, Board, bid_deals};
pub use evaluate::Value;
pub use program::{Action, Entries, Expr, Force, Op, Program, Row, Table, Target};
pub use situation::Vulnerability;
