//! The vector that the kernels are written against, and its portable form.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Vectorised;

pub(crate) const LANES: usize = 4;

/// A vector in memory.
pub(crate) type Words = [u64; LANES];

/// Four lanes of 64 cells.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether any function of three vectors is a single instruction.
    const TERNARY: bool;

    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// For each cell, the one so many `CELLS` to the left.
    fn far_west<const CELLS: i32>(self) -> Self;
    /// For each cell, the one so many `CELLS` to the right.
    fn far_east<const CELLS: i32>(self) -> Self;
    /// Exchanges lane `i` of vector `j` with lane `j` of vector `i`.
    fn transpose(vectors: [Self; LANES]) -> [Self; LANES];

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&[word; LANES])
    }

    /// For each cell, its neighbour on the left.
    #[inline(always)]
    fn west(self) -> Self {
        self.far_west::<1>()
    }

    /// For each cell, its neighbour on the right.
    #[inline(always)]
    fn east(self) -> Self {
        self.far_east::<1>()
    }

    /// Bit 4a + 2b + c of `TRUTH`, for each cell.
    #[inline(always)]
    fn logic<const TRUTH: i32>(a: Self, b: Self, c: Self) -> Self {
        by_gates::<Self, TRUTH>(a, b, c)
    }

    /// `set` where `self` is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::TERNARY {
            Self::logic::<0xCA>(self, set, clear)
        } else {
            self & set | clear.without(self)
        }
    }

    /// The low and the high bit of the sum of three bits.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        if Self::TERNARY {
            // The carry follows from the sum and two of the bits, so no operand is copied twice.
            let sum = Self::logic::<0x96>(a, b, c);
            [sum, Self::logic::<0xD4>(a, b, sum)]
        } else {
            let half = a ^ b;
            [half ^ c, a & b | half & c]
        }
    }
}

#[inline(always)]
pub(super) fn by_gates<V: Lanes, const TRUTH: i32>(a: V, b: V, c: V) -> V {
    let (none, all) = (V::splat(0), V::splat(u64::MAX));
    let mut value = none;
    for (ab, case) in
        [all.without(a | b), b.without(a), a.without(b), a & b].into_iter().enumerate()
    {
        value = value | case & [none, all ^ c, c, all][(TRUTH >> (2 * ab) & 3) as usize];
    }
    value
}

/// Tests set `TERNARY`, to check the circuits for AVX-512 on any processor.
#[derive(Clone, Copy)]
struct Portable<const TERNARY: bool>(Words);

#[inline(never)]
pub(super) fn run_portable<W: Vectorised, const TERNARY: bool>(work: W) -> W::Output {
    work.run::<Portable<TERNARY>>()
}

impl<const TERNARY: bool> Portable<TERNARY> {
    #[inline(always)]
    fn build(lane: impl Fn(usize) -> u64) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<const TERNARY: bool> $trait for Portable<TERNARY> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::build(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const TERNARY: bool> Lanes for Portable<TERNARY> {
    const TERNARY: bool = TERNARY;

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(*words)
    }

    #[inline(always)]
    fn store(self) -> Words {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::build(|lane| self.0[lane] & !other.0[lane])
    }

    #[inline(always)]
    fn far_west<const CELLS: i32>(self) -> Self {
        Self::build(|lane| self.0[lane] << CELLS)
    }

    #[inline(always)]
    fn far_east<const CELLS: i32>(self) -> Self {
        Self::build(|lane| self.0[lane] >> CELLS)
    }

    #[inline(always)]
    fn transpose(vectors: [Self; LANES]) -> [Self; LANES] {
        std::array::from_fn(|index| Self::build(|lane| vectors[lane].0[index]))
    }
}
