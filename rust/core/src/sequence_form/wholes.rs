use crate::IBig;

/// Whole numbers, in machine words where they fit. A large game has tens of millions of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Wholes {
    /// The difference of any two of these also fits in a word.
    Narrow(Vec<i64>),
    /// Numbers of any size.
    Wide(Vec<IBig>),
}

impl Wholes {
    /// One of the numbers.
    pub fn get(&self, at: usize) -> IBig {
        match self {
            Self::Narrow(all) => all[at].into(),
            Self::Wide(all) => all[at].clone(),
        }
    }

    /// The sum of the numbers at some places.
    pub fn sum(&self, places: impl Iterator<Item = usize>) -> IBig {
        match self {
            Self::Narrow(all) => places.map(|at| i128::from(all[at])).sum::<i128>().into(),
            Self::Wide(all) => places.map(|at| &all[at]).sum(),
        }
    }
}
