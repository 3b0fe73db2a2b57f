//! Boards of up to 8×8 cells, with one byte for each row. Their symmetries take no loop.

use std::array::from_fn;

use super::word::Word;

pub(super) const SIDE: u32 = 8;

#[inline]
pub(super) fn holds(width: u32, height: u32) -> bool {
    width.max(height) <= SIDE
}

/// The least of the four reflections of some cells, moved into the corner, with its width and height.
#[inline]
pub(super) fn least_reflection<const KINDS: usize>(
    layers: [u128; KINDS],
) -> ([u128; KINDS], [u32; 2]) {
    let layers: [_; KINDS] = from_fn(|kind| layers[kind] as u64);
    let used = layers.iter().fold(0, |used, layer| used | layer);
    let columns = [32, 16, 8].iter().fold(used, |columns, shift| columns | columns >> shift);
    let (left, width) = (columns & 0xff).span();
    let top = used.trailing_zeros() / SIDE;
    let height = SIDE - used.leading_zeros() / SIDE - top;

    let upright: [_; KINDS] = from_fn(|kind| layers[kind] >> (top * SIDE + left));
    let mirrored = from_fn(|kind| upright[kind].reverse_bits().swap_bytes() >> (SIDE - width));
    let flipped = |layers: [u64; KINDS]| {
        from_fn(|kind| layers[kind].swap_bytes() >> ((SIDE - height) * SIDE))
    };
    let least = upright.min(flipped(upright)).min(mirrored.min(flipped(mirrored)));
    (from_fn(|kind| least[kind].into()), [width, height])
}

/// Exchanges rows and columns, by swapping the odd corners of each 2×2, 4×4 and 8×8 block.
#[inline]
pub(super) fn transposed(cells: u64) -> u64 {
    let corners =
        [(1, 0x00aa_00aa_00aa_00aa), (2, 0x0000_cccc_0000_cccc), (4, 0x0000_0000_f0f0_f0f0)];
    corners.into_iter().fold(cells, |cells, (side, upper_right)| {
        let distance = side * (SIDE - 1);
        let differing = (cells ^ cells >> distance) & upper_right;
        cells ^ differing ^ differing << distance
    })
}
