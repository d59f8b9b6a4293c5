use dashu_int::{Sign, UBig, Word};

use crate::IBig;

/// A running sum of products.
pub(super) trait ProductSum<T>: Clone + Default {
    fn add(&mut self, payoff: &T, weight: &T);
    fn total(self) -> T;
}

impl ProductSum<f64> for f64 {
    fn add(&mut self, payoff: &f64, weight: &f64) {
        *self += payoff * weight;
    }

    fn total(self) -> f64 {
        self
    }
}

/// An exact sum. A short payoff times a long weight is added word by word, and the carries wait
/// for the end, which spares a certificate most of its allocations.
#[derive(Clone, Default)]
pub(super) struct WholeSum {
    /// A total for each word of the weights. It has room for 2³² terms, which no line has.
    by_word: Vec<i128>,
    rest: IBig,
}

impl ProductSum<IBig> for WholeSum {
    fn add(&mut self, payoff: &IBig, weight: &IBig) {
        let (sign, words) = weight.as_sign_words();
        let (Ok(short), 3..) = (i32::try_from(payoff), words.len()) else {
            return self.rest += payoff * weight;
        };
        let factor = if sign == Sign::Negative { -i64::from(short) } else { short.into() };
        self.by_word.resize(self.by_word.len().max(words.len()), 0);
        for (total, &word) in self.by_word.iter_mut().zip(words) {
            *total = total.wrapping_add(i128::from(factor).wrapping_mul(word.into()));
        }
    }

    fn total(self) -> IBig {
        let mut carry = 0;
        let carried = |total: i128| {
            let sum = total + carry;
            carry = sum >> Word::BITS;
            sum as Word
        };
        let words: Vec<_> = self.by_word.into_iter().map(carried).collect();
        self.rest
            + UBig::from_words(&words)
            + (IBig::from(carry) << (words.len() * Word::BITS as usize))
    }
}
