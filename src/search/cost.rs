//! Fixed-point decimal costs, so that 0.1 + 0.2 ties with 0.3 on every machine.

use crate::i18n::{Lang, Message};
use std::fmt;

const SCALE: i64 = 1_000_000;

/// A cost or a heuristic value, stored in millionths. Only the value of a formula can be negative.
///
/// ```
/// use searchlab::search::Cost;
/// let [a, b, c] = [0.1, 0.2, 0.3].map(|x| Cost::from_f64(x).unwrap());
/// assert_eq!(a.checked_add(b), Some(c));
/// assert_eq!(c.to_string(), "0.3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Cost(i64);

/// Why a number is not a valid cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message("The value").text(Lang::En))]
pub enum CostError {
    NotANumber,
    Negative,
    TooLarge,
}

impl CostError {
    /// Describes the error. `found` is the invalid number as written.
    pub fn message(self, found: &str) -> Message {
        Message::new(match self {
            CostError::NotANumber => "error.not_a_number",
            CostError::Negative => "error.negative",
            CostError::TooLarge => "error.too_large",
        })
        .with("found", found)
    }
}

impl Cost {
    pub const ZERO: Cost = Cost(0);
    pub const ONE: Cost = Cost(SCALE);
    pub const MINUS_ONE: Cost = Cost(-SCALE);
    /// The maximum cost or h that may be entered: 10⁹.
    pub const MAX_INPUT: Cost = Cost::from_integer(1_000_000_000);
    /// The maximum sum. It leaves the top bit free for the sort keys of OPEN.
    pub const MAX: Cost = Cost(i64::MAX);

    #[inline]
    pub const fn from_integer(units: u32) -> Cost {
        Cost(units as i64 * SCALE)
    }

    /// Saturates at [`Cost::MAX`].
    #[inline]
    pub fn from_millionths(millionths: u64) -> Cost {
        i64::try_from(millionths).map_or(Cost::MAX, Cost)
    }

    /// Rounds `value` half up to six decimal digits.
    pub fn from_f64(value: f64) -> Result<Cost, CostError> {
        if value.is_nan() {
            return Err(CostError::NotANumber);
        }
        if value < 0.0 {
            return Err(CostError::Negative);
        }
        if value > Cost::MAX_INPUT.to_f64() {
            return Err(CostError::TooLarge);
        }
        // Comparing with the midpoint's own double rounds the decimal that was written,
        // where rounding the product would round its binary neighbour.
        let truncated = (value * SCALE as f64).floor();
        let midpoint = (truncated + 0.5) / SCALE as f64;
        Ok(Cost(truncated as i64 + i64::from(value >= midpoint)))
    }

    /// Requires a non-negative value. For a key, which may be negative, use [`Cost::signed_millionths`].
    #[inline]
    pub const fn millionths(self) -> u64 {
        self.0.cast_unsigned()
    }

    pub const fn signed_millionths(self) -> i64 {
        self.0
    }

    /// Returns the absolute value.
    #[inline]
    pub const fn abs(self) -> Cost {
        Cost(self.0.saturating_abs())
    }

    /// Returns the integer part of a non-negative value.
    #[inline]
    pub const fn floor(self) -> u64 {
        self.millionths() / SCALE as u64
    }

    pub const fn is_integer(self) -> bool {
        self.0 % SCALE == 0
    }

    /// Formats the value compactly: more than three decimal digits are truncated to one, followed by an ellipsis.
    pub fn to_short_string(self) -> String {
        let full = self.to_string();
        match full.find('.') {
            Some(point) if full.len() > point + 4 => format!("{}…", &full[..point + 2]),
            _ => full,
        }
    }

    /// For display only: large values lose precision.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    #[inline]
    pub fn checked_add(self, other: Cost) -> Option<Cost> {
        self.0.checked_add(other.0).map(Cost)
    }

    /// Returns the sum, saturating at [`Cost::MAX`].
    #[inline]
    pub fn saturating_add(self, other: Cost) -> Cost {
        Cost(self.0.saturating_add(other.0))
    }

    /// Returns the greatest cost that is less than `self`.
    pub fn next_down(self) -> Cost {
        Cost(self.0.saturating_sub(1))
    }

    /// Returns the difference, which may be negative, or `None` on overflow.
    #[inline]
    pub fn checked_sub(self, other: Cost) -> Option<Cost> {
        self.0.checked_sub(other.0).map(Cost)
    }

    /// Returns the difference, saturating at 0.
    pub fn saturating_sub(self, other: Cost) -> Cost {
        Cost(self.0.saturating_sub(other.0).max(0))
    }

    /// Returns the product, rounded down, or `None` on overflow.
    #[inline]
    pub fn checked_mul(self, other: Cost) -> Option<Cost> {
        // Wasm has no native 128-bit multiplication or division.
        if self.0.unsigned_abs().leading_zeros() + other.0.unsigned_abs().leading_zeros() > 64 {
            return Some(Cost((self.0 * other.0).div_euclid(SCALE)));
        }
        let product = (i128::from(self.0) * i128::from(other.0)).div_euclid(SCALE.into());
        i64::try_from(product).ok().map(Cost)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 < 0 {
            return write!(f, "-{}", self.abs());
        }
        let mut fraction = self.0 % SCALE;
        let mut digit_count = 6;
        if fraction == 0 {
            return write!(f, "{}", self.floor());
        }
        while fraction % 10 == 0 {
            fraction /= 10;
            digit_count -= 1;
        }
        write!(f, "{}.{fraction:0digit_count$}", self.floor())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_decimal_literals_half_up() {
        for (value, expected) in [
            (0.0000005, "0.000001"),
            (0.0000004, "0"),
            (1.0000015, "1.000002"),
            (8.2, "8.2"),
            (4.35, "4.35"),
            (999_999_999.999_999, "999999999.999999"),
            (1e9, "1000000000"),
            (-0.0, "0"),
        ] {
            assert_eq!(Cost::from_f64(value).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn rejects_out_of_range_values() {
        assert_eq!(Cost::from_f64(-0.1), Err(CostError::Negative));
        assert_eq!(Cost::from_f64(1e9 + 1.0), Err(CostError::TooLarge));
        assert_eq!(Cost::from_f64(f64::NAN), Err(CostError::NotANumber));
        assert_eq!(Cost::MAX.checked_add(Cost(1)), None);
        assert_eq!(Cost::MAX_INPUT.checked_mul(Cost::MAX_INPUT), None);
    }
}
