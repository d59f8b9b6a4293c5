//! Exact numbers as game files spell them.

use dashu_int::UBig;
use dashu_int::ops::Abs;

use crate::{Error, IBig, RBig, Result};

const MOST_DIGITS: usize = 100_000;
const LARGEST_EXPONENT: usize = 1_000;
/// Decimal probabilities whose sum misses 1 by less than 10 to minus this are taken as rounded.
const ROUNDED_PLACES: usize = 12;

/// Reads an integer, a fraction, or a decimal with or without an exponent.
pub(super) fn parse(word: &str) -> Result<RBig> {
    if word.len() > MOST_DIGITS {
        return Err(Error::TooLarge(format!("a number has more than {MOST_DIGITS} digits")));
    }
    let invalid = |cause| Error::Invalid(format!("'{}' {cause}", excerpt(word)));
    let natural = |text| digits(text).ok_or_else(|| invalid("is not a number"));
    let (negative, unsigned) = split_sign(word);
    let magnitude = if let Some(whole) = digits(unsigned) {
        RBig::from(whole)
    } else if let Some((numerator, denominator)) = unsigned.split_once('/') {
        let (numerator, denominator) = (natural(numerator)?, natural(denominator)?);
        if denominator.is_zero() {
            return Err(invalid("divides by zero"));
        }
        RBig::from_parts(numerator.into(), denominator)
    } else {
        let (decimal, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, decimals) = decimal.split_once('.').unwrap_or((decimal, ""));
        let joined = [whole, decimals].concat();
        let (significand, (shrinks, exponent)) = (natural(&joined)?, split_sign(exponent));
        let Some(exponent) =
            usize::try_from(natural(exponent)?).ok().filter(|&power| power <= LARGEST_EXPONENT)
        else {
            let word = excerpt(word);
            return Err(Error::TooLarge(format!(
                "the exponent of {word} is beyond ±{LARGEST_EXPONENT}"
            )));
        };
        let (up, down) = if shrinks { (0, exponent) } else { (exponent, 0) };
        RBig::from_parts((significand * ten_to(up)).into(), ten_to(down + decimals.len()))
    };
    Ok(if negative { -magnitude } else { magnitude })
}

/// The simplest fractions near probabilities that were evidently rounded, if those add up to 1.
pub(super) fn unrounded(probabilities: &[RBig]) -> Option<Vec<RBig>> {
    let sum = |all: &[RBig]| all.iter().fold(RBig::ZERO, |sum, next| sum + next);
    let margin = |places| RBig::from_parts(IBig::ONE, ten_to(places));
    if (sum(probabilities) - RBig::ONE).abs() >= margin(ROUNDED_PLACES) {
        return None;
    }
    // The narrowest margin first, since a wide one would also move fractions with long periods.
    (ROUNDED_PLACES..=17).rev().map(margin).find_map(|margin| {
        let simplest = |p: &RBig| match p.is_zero() {
            true => RBig::ZERO,
            false => RBig::simplest_in((p - &margin).max(RBig::ZERO), p + &margin),
        };
        let nearby: Vec<RBig> = probabilities.iter().map(simplest).collect();
        sum(&nearby).is_one().then_some(nearby)
    })
}

/// A number as a message shows it.
pub(super) fn brief(number: &RBig) -> String {
    excerpt(&number.to_string())
}

/// The start of a text that is too long for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn digits(text: &str) -> Option<UBig> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse::<u64>().map(UBig::from).ok().or_else(|| text.parse().ok())
}

fn ten_to(power: usize) -> UBig {
    UBig::from(10_u8).pow(power)
}
