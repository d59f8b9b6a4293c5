//! Exact linear algebra and linear programs.
//!
//! One sparse elimination serves every kind of number. Modulo a prime it gives exact solutions, by
//! lifting. In long floats it lets the simplex method get near an optimum that doubles cannot see.

mod basis;
mod elimination;
mod field;
mod lifting;
mod lines;
mod long_float;
mod program;
mod simplex;

pub use lifting::{Quotients, WholeSystem};
pub use lines::Line;
pub(crate) use lines::{combined, transposed};
pub use program::{Optimum, Program, Ratio};
