//! Fractions as text.

use std::f64::consts::LOG10_2;
use std::fmt::{self, Debug, Display, Formatter, LowerExp};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Fraction;
use super::integer::nearest;

/// The decimals of `{:e}` when the format names none.
const DEFAULT_DECIMALS: usize = 15;

/// `Debug` abbreviates a fraction of more bits than this.
const DEBUG_BITS: usize = 400;

impl Fraction {
    /// The size of this number times `10^shift`, as a numerator and a denominator.
    fn shifted(&self, shift: i64) -> (UBig, UBig) {
        let power = UBig::from(10u8).pow(shift.unsigned_abs() as usize);
        if shift < 0 {
            (self.magnitude(), power * &self.denominator)
        } else {
            (self.magnitude() * power, self.denominator.clone())
        }
    }

    /// The size of this number times `10^shift`, rounded, with a point before the last `decimals`.
    fn digits(&self, shift: i64, decimals: usize) -> String {
        let (above, below) = self.shifted(shift);
        let digits = nearest(above, &below).to_string();
        let mut text = "0".repeat((decimals + 1).saturating_sub(digits.len())) + &digits;
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }
        text
    }

    /// The size of this number as digits with one before the point, and a power of ten.
    pub(super) fn significant_digits(&self, decimals: usize) -> (String, i64) {
        let length = self.magnitude().bit_len() as f64 - self.denominator.bit_len() as f64;
        let lowest = ((length - 1.0) * LOG10_2).floor() as i64 - 1;
        let mut exponent = if *self == 0 { 0 } else { lowest };
        loop {
            let digits = self.digits(decimals as i64 - exponent, decimals);
            if digits.find('.').unwrap_or(digits.len()) == 1 {
                return (digits, exponent);
            }
            exponent += 1;
        }
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = match f.precision() {
            Some(decimals) => self.digits(decimals as i64, decimals),
            None if self.denominator.is_one() && !f.alternate() => self.magnitude().to_string(),
            None => format!("{}/{}", self.magnitude(), self.denominator),
        };
        f.pad_integral(*self >= 0, "", &size)
    }
}

impl LowerExp for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (digits, exponent) = self.significant_digits(f.precision().unwrap_or(DEFAULT_DECIMALS));
        f.pad_integral(*self >= 0, "", &format!("{digits}e{exponent}"))
    }
}

/// The fraction itself, or its leading digits if it is long.
impl Debug for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (above, below) = (self.magnitude().bit_len(), self.denominator.bit_len());
        if above + below <= DEBUG_BITS {
            write!(f, "{self}")
        } else {
            write!(f, "about {self:.20e} ({above} bits over {below})")
        }
    }
}
