//! Primality of 64-bit integers.

/// No composite below 3·10^23 is a strong probable prime to all of these bases.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The Miller–Rabin test, which is exact with these bases.
pub(super) fn is_prime(number: i64) -> bool {
    let Ok(n @ 2..) = u64::try_from(number) else {
        return false;
    };
    if let Some(&factor) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let passes = |&base: &u64| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| match odd >> bit & 1 {
            0 => times(power, power),
            _ => times(times(power, power), base),
        });
        let squares = std::iter::successors(Some(power), |&x| Some(times(x, x)));
        power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    };
    n < 41 * 41 || BASES.iter().all(passes)
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn agrees_with_trial_division() {
        for n in -5..20_000_i64 {
            assert_eq!(is_prime(n), n > 1 && (2..=n.isqrt()).all(|d| n % d != 0), "{n}");
        }
    }

    #[test]
    fn is_not_fooled_by_large_pseudoprimes() {
        assert!(is_prime((1 << 61) - 1));
        assert!(!is_prime(151 * 751 * 28_351));
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }
}
