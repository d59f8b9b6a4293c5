//! Exact linear algebra, linear programs, and the pivots of games that are not zero-sum.
//!
//! One sparse elimination serves every kind of number. Modulo a prime it gives exact solutions, by
//! lifting. In long floats it lets the simplex method get near an optimum that doubles cannot see.

mod basis;
mod double;
mod elimination;
mod field;
mod lemke;
mod lifting;
mod lines;
mod long_float;
mod program;
mod simplex;
mod vertices;

pub use lemke::Arithmetic;
pub(crate) use lemke::Complementarity;
pub use lifting::{Quotients, WholeSystem};
pub use lines::Line;
pub(crate) use lines::{combined, transposed};
pub use program::{Optimum, Program, Ratio};
pub(crate) use vertices::{Polytope, Variables, Vertex};
