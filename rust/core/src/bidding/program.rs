//! A bidding system, with its names already resolved to numbers.

use strum::{EnumString, IntoStaticStr};

use super::situation::OPPONENTS;
use crate::bridge::{Auction, Call};

/// A bidding system, as the compiler leaves it.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// The bodies of the named conditions and numbers.
    pub lets: Vec<Expr>,
    /// The tables.
    pub tables: Vec<Table>,
    /// The rows of all tables.
    pub rows: Vec<Row>,
    /// The tables that are entered without being named.
    pub entries: Entries,
    /// File, line and column, for messages.
    pub places: Vec<String>,
}

impl Program {
    /// The table of the side that is to call, if partner's rule has `named` one or has not.
    pub fn table_at(&self, auction: Auction, named: Option<usize>) -> Option<usize> {
        let Entries { opening, defence, later, interference } = self.entries;
        let their_call = auction.0.last().copied().unwrap_or(Call::PASS);
        let has_acted = auction.0.iter().rev().skip(1).step_by(2).any(|&call| call != Call::PASS);
        let unnamed = match auction.last_action() {
            None => opening,
            Some(_) if has_acted => later,
            Some(_) => defence,
        };
        let fallback = interference.filter(|_| has_acted && their_call != Call::PASS);
        let mut candidates = named.or(unnamed).into_iter().chain(fallback);
        candidates.find(|&table| self.tables[table].expects(their_call))
    }

    /// Each call that an opponent can make after `calls`, with the table that answers it.
    /// A pass before the opening bid is left out, and so is one that ends the auction.
    pub fn tables_after(&self, calls: &[Call], named: Option<usize>) -> Vec<(Call, usize)> {
        let answer = |call| {
            let longer = [calls, &[call]].concat();
            let auction = Auction(&longer);
            let is_live = auction.last_action().is_some() && !auction.is_over();
            self.table_at(auction, named).filter(|_| is_live).map(|table| (call, table))
        };
        Call::all().filter(|&call| Auction(calls).allows(call)).filter_map(answer).collect()
    }

    /// Whether any row or named expression asks who is vulnerable.
    pub fn asks_vulnerability(&self) -> bool {
        self.uses(&|expr| expr.op == Op::Vulnerable)
    }

    /// Whether any row or named expression asks what an opponent's call means.
    pub fn reads_opponents(&self) -> bool {
        let is_of_them = |expr: &Expr| expr.args.first().is_none_or(|p| p.number & OPPONENTS != 0);
        self.uses(&|expr| match expr.op {
            Op::Min | Op::Max | Op::Shows | Op::Artificial => is_of_them(expr),
            Op::Suit | Op::FirstSuit | Op::Suits | Op::Unbid => {
                expr.number == 1 && is_of_them(expr)
            }
            _ => false,
        })
    }

    fn uses(&self, is_wanted: &impl Fn(&Expr) -> bool) -> bool {
        let mut expressions = self.lets.iter().chain(self.rows.iter().flat_map(Row::expressions));
        expressions.any(|expr| expr.uses(is_wanted))
    }
}

/// The tables that a side enters by itself. A system may lack any of them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entries {
    /// The table for when nobody has bid.
    pub opening: Option<usize>,
    /// The table for when only the opponents have bid.
    pub defence: Option<usize>,
    /// The table that follows a rule which names none.
    pub later: Option<usize>,
    /// The table for an opponent's call that the next table does not expect.
    pub interference: Option<usize>,
}

/// Rules in order of priority.
#[derive(Debug, Clone)]
pub struct Table {
    /// A bit for each call of the right-hand opponent after which the table can be entered.
    pub after: u64,
    /// How many parameters the table has.
    pub parameters: usize,
    /// The numbers of the table's rows.
    pub rows: Vec<usize>,
}

impl Table {
    /// Whether the table can be entered after this call of the right-hand opponent.
    pub fn expects(&self, call: Call) -> bool {
        self.after >> call.0 & 1 == 1
    }
}

/// A table that a row names, with the arguments that it gives.
#[derive(Debug, Clone)]
pub struct Target {
    /// The table's number.
    pub table: usize,
    /// An expression for each of the table's parameters.
    pub arguments: Vec<Expr>,
}

/// One line of a table. Its variables are the table's parameters, and then those of its loops.
#[derive(Debug, Clone)]
pub struct Row {
    /// The list of suits or numbers that each loop goes through.
    pub loops: Vec<Expr>,
    /// When the row applies.
    pub condition: Expr,
    /// The call, if the row is a rule.
    pub action: Option<Action>,
    /// The table that the row brings in or, if it has a call, partner's next one.
    pub target: Option<Target>,
    /// What the row takes out of the rest of its table, if that is what it does.
    pub removal: Option<Removal>,
}

impl Row {
    /// The call of a row that is known to be a rule.
    pub(super) fn rule(&self) -> &Action {
        self.action.as_ref().expect("only a rule makes a call")
    }

    /// What partner must know of a rule to answer it.
    pub(super) fn promises(&self) -> impl PartialEq + use<> {
        let notes = self.action.as_ref().map(|a| (a.force, a.is_artificial, a.agrees.is_some()));
        (notes, self.target.as_ref().map(|target| target.table))
    }

    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_action = self.action.iter().flat_map(|a| [&a.call].into_iter().chain(&a.agrees));
        let arguments = self.target.iter().flat_map(|target| &target.arguments);
        let own = self.loops.iter().chain([&self.condition]);
        own.chain(of_action).chain(arguments).chain(self.removal.iter().map(|r| &r.call))
    }
}

/// Takes some rules out of a table, wherever they make a certain call.
#[derive(Debug, Clone)]
pub struct Removal {
    /// The call.
    pub call: Expr,
    /// The rows of the rules, in rising order.
    pub rows: Vec<usize>,
    /// The row that takes their place, which has the variables of the removing row.
    pub replacement: Option<usize>,
}

/// A call and what it promises.
#[derive(Debug, Clone)]
pub struct Action {
    /// The call.
    pub call: Expr,
    /// Whether partner may pass.
    pub force: Force,
    /// Whether a bid says nothing of its suit.
    pub is_artificial: bool,
    /// Whether the call is alerted.
    pub is_alerted: bool,
    /// Whether the rule is declared to be one of several meanings of its call.
    pub is_alternative: bool,
    /// The author's words for the call, which may be empty.
    pub meaning: String,
    /// The suit that the call sets as trumps.
    pub agrees: Option<Expr>,
    /// Whether the row is written to take whatever is left.
    pub is_else: bool,
    /// Whether the row's condition is only a draft, by which no hand is bid.
    pub is_unfinished: bool,
}

/// How long a call keeps the bidding open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Force {
    /// Partner may pass.
    No,
    /// Partner must call once more, unless the opponent does.
    Round,
    /// Neither partner may let the bidding stop below game.
    Game,
}

/// An operation with its operands.
#[derive(Debug, Clone)]
pub struct Expr {
    /// The operation.
    pub op: Op,
    /// A constant that goes with the operation.
    pub number: i64,
    /// The operands.
    pub args: Vec<Expr>,
    /// The number of the expression's place among the program's.
    pub place: usize,
}

impl Expr {
    fn uses(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.args.iter().any(|arg| arg.uses(is_wanted))
    }
}

/// The operations. Those on players take, as their first operand, a number with bit `n` set for the
/// player who called `n` turns ago: 1 is oneself, and 4 is partner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the manual of the language describes each")]
#[rustfmt::skip]
pub enum Op {
    // Values. A half's number counts halves. A loop goes through items, of which some are ranges.
    Number, Half, Strain, Truth, Variable, Let, List, Items, Range,
    // Arithmetic and logic
    Add, Subtract, Multiply, AtLeast, Between, Equal, Not,
    // Of all the operands or, with the number 1, of the second for each item of the first
    And, Or, Count, Sum, Least, Most,
    // Suits
    In, Rank, Above, Below, Other, Up,
    // The hand. A feature without a suit is summed over all four.
    Hcp, Aces, Kings, Queens, Jacks, Tens, Losers, LongPoints, ShortPoints, NthLongest, Shape,
    // Another hand of a deal
    HeldBy,
    // What a player has shown
    Min, Max, Shows, Artificial,
    // The suits that were bid. With the number 1, an opponent's artificial bid names none.
    Suit, FirstSuit, Suits, Unbid,
    // A player's calls
    Last, Ever, Opened, LastLevel, LastStrain, Bids, Passed, Vulnerable, Declaring,
    // The auction, and the call of the row
    Agreed, Seat, Forced, GameForced, Doubled, Level, Jump,
    // Calls
    Call, Bid, Raise, Step, Cheapest, Game,
}
