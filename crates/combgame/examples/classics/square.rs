//! Sets of cells on a small square board, a bit for each, row by row from the top left.

/// The set under one of the eight symmetries of the square, numbered from 0.
pub(crate) fn transform(cells: u16, side: u32, symmetry: u32) -> u16 {
    let flip = |bit: u32, line: u32| {
        if symmetry & bit == 0 { line } else { side - 1 - line }
    };
    let image = |cell: u32| {
        let (row, column) = (flip(1, cell / side), flip(2, cell % side));
        if symmetry & 4 == 0 { row * side + column } else { column * side + row }
    };
    members(cells).map(|cell| 1 << image(cell)).sum()
}

pub(crate) fn members(cells: u16) -> impl Iterator<Item = u32> {
    (0..16).filter(move |cell| cells >> cell & 1 == 1)
}

/// The name of a cell, as in chess.
pub(crate) fn name(cell: u32, side: u32) -> String {
    format!("{}{}", char::from(b'a' + (cell % side) as u8), side - cell / side)
}

/// The board, with each set shown by its letter.
pub(crate) fn picture(side: u32, sets: &[(u16, char)]) -> String {
    let letter =
        |cell: u32| sets.iter().find(|(cells, _)| cells >> cell & 1 == 1).map_or('·', |set| set.1);
    let rows: Vec<String> =
        (0..side).map(|row| (row * side..(row + 1) * side).map(letter).collect()).collect();
    rows.join("\n")
}
