use dashu_int::ops::BitTest;

use crate::error::ensure;
use crate::{RBig, Result};

/// Limits the room that exact numbers take. Sums and products along a path can grow with its
/// length, so that a small file would need memory in the square of its size.
#[derive(Debug, Default)]
pub(crate) struct Allowance {
    spent: u64,
}

impl Allowance {
    const MOST_BITS_A_NUMBER: usize = 700_000;
    const MOST_BITS: u64 = 2_000_000_000;

    pub fn spend(&mut self, number: &RBig) -> Result<()> {
        self.spend_bits(number.numerator().bit_len() + number.denominator().bit_len(), 1)
    }

    pub fn spend_bits(&mut self, bits: usize, times: usize) -> Result<()> {
        self.spent += bits as u64 * times as u64;
        ensure!(
            bits <= Self::MOST_BITS_A_NUMBER && self.spent <= Self::MOST_BITS,
            TooLarge,
            "the game's exact numbers grow past {} bits each or {} MB in all",
            Self::MOST_BITS_A_NUMBER,
            Self::MOST_BITS / 8_000_000
        );
        Ok(())
    }
}
