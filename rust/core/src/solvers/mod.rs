//! Methods that see a game only through its [sequence form](crate::sequence_form).

mod anchor;
mod bordered;
mod chart;
mod dominance;
mod extreme;
mod interior;
mod regrets;
mod settle;
mod subgame;
mod support;
mod tracing;

pub use anchor::{Anchor, Shortlist};
pub use bordered::Bordered;
pub use dominance::{Cell, DominanceTest, Rows, undominated};
pub use extreme::{ExtremeEquilibria, extreme_equilibria};
pub use interior::Interior;
pub use regrets::{FillPayoffs, Regrets};
pub use settle::{Payoffs, Resumption, Rough, Shortcuts, settle_hands};
pub use subgame::Subgame;
pub use support::plans_on_support;
pub use tracing::trace_equilibrium;
