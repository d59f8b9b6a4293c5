//! Block games with betting: private hands, and one tree of moves that is the same for every deal.
//!
//! A deal matters to the tree only through who has the stronger hand. So the payoff matrix is a sum
//! of three Kronecker products, each of a matrix over hands and one over the tree's sequences, and
//! a sweep in order of strength multiplies by it (Johanson, Waugh, Bowling and Zinkevich, 2011).
//!
//! Sequences are numbered hand by hand. The tree's last sequence stands for not having moved, and
//! all of a player's hands share it.

mod deal;
mod operator;
mod sweep;

pub use deal::{Deal, Holding};
pub use operator::Betting;
