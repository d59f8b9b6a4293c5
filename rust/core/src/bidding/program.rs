//! A bidding system, with its names already resolved to numbers.

use strum::EnumString;

/// A system.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// The bodies of the named conditions and numbers.
    pub lets: Vec<Expr>,
    /// The tables.
    pub tables: Vec<Table>,
    /// The rows of all tables.
    pub rows: Vec<Row>,
    /// Where a side starts, when nobody has bid and when only the opponents have; where it goes
    /// after a rule that names no table; and where it goes when a table does not expect their call.
    pub entries: [Option<usize>; 4],
    /// File, line and column, for messages.
    pub places: Vec<String>,
}

/// Rules in order of priority.
#[derive(Debug, Clone)]
pub struct Table {
    /// A bit for each call of the right-hand opponent after which the table can be entered.
    pub after: u64,
    /// Their numbers.
    pub rows: Vec<usize>,
}

/// One line of a table. Its variables are the table's parameters, and then those of its loops.
#[derive(Debug, Clone)]
pub struct Row {
    /// The suits that each loop goes through.
    pub loops: Vec<Expr>,
    /// When the row applies.
    pub condition: Expr,
    /// The call, unless the row only brings in another table.
    pub action: Option<Action>,
    /// That table, or else partner's next one, with its arguments.
    pub table: Option<(usize, Vec<Expr>)>,
}

impl Row {
    /// What partner must know of a rule to answer it.
    pub(super) fn promises(&self) -> impl PartialEq + use<> {
        let notes = self.action.as_ref().map(|a| (a.force, a.is_artificial, a.agrees.is_some()));
        (notes, self.table.as_ref().map(|&(table, _)| table))
    }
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
    /// The suit that it sets as trumps.
    pub agrees: Option<Expr>,
    /// Whether the row is written to take whatever is left.
    pub is_else: bool,
    /// Whether its condition is only a draft, by which no hand is bid.
    pub is_unfinished: bool,
}

/// How long a call keeps the bidding open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Force {
    /// Partner may pass.
    No,
    /// He must call once more, unless the opponent does.
    Round,
    /// Neither may let the bidding stop below game.
    Game,
}

/// An operation with its operands.
#[derive(Debug, Clone)]
pub struct Expr {
    /// The operation.
    pub op: Op,
    /// A constant that goes with it.
    pub number: i64,
    /// The operands.
    pub args: Vec<Expr>,
    /// Its number among the program's places.
    pub place: usize,
}

/// The operations. Those on players take, as their first operand, a number with bit `n` set for the
/// player who called `n` turns ago: 1 is oneself, and 4 is partner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the manual of the language describes each")]
#[rustfmt::skip]
pub enum Op {
    // Values
    Number, Strain, Truth, Variable, Let, List,
    // Arithmetic and logic
    Add, Subtract, Multiply, AtLeast, Between, Equal, And, Or, Not, Some, All,
    // Suits
    In, Rank, Above, Below, Other, Up,
    // The hand. A feature without a suit is summed over all four.
    Hcp, Aces, Kings, Queens, Jacks, Tens, Losers, LongPoints, ShortPoints, NthLongest, Shape,
    // What partner or oneself has shown
    Min, Max, Shows,
    // A player's calls
    Last, Ever, Opened, Suit, FirstSuit, Suits, LastLevel, LastStrain, Bids, Passed, Vulnerable,
    Declaring,
    // The auction, and the call of the row
    Agreed, Unbid, Seat, Forced, GameForced, Doubled, Level, Jump,
    // Calls
    Call, Bid, Raise, Step, Cheapest, Game,
}
