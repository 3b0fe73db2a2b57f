//! A rectangle of at most 128 cells, as one bit set for each kind of content.
//!
//! Cells are numbered row by row, so a step down is a shift by the width, and reversing the bits
//! turns the board by a half.

use std::array::from_fn;
use std::fmt;

use super::diagram::{divides_rows, read_rows, write_rows};
use super::word::Word;
use crate::{Error, Result};

pub(super) type Cells = u128;

const MOST_CELLS: usize = Cells::BITS as usize;

/// The first column of a board of each width.
const FIRST_COLUMN: [Cells; MOST_CELLS + 1] = {
    let mut columns = [0; MOST_CELLS + 1];
    let mut width = 1;
    while width <= MOST_CELLS {
        let mut cell = 0;
        while cell < MOST_CELLS {
            columns[width] |= 1 << cell;
            cell += width;
        }
        width += 1;
    }
    columns
};

/// Packed, since the alignment of `u128` would double the size of a table's entries.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(2))]
pub(super) struct Board<const KINDS: usize> {
    layers: [Cells; KINDS],
    width: u8,
    height: u8,
}

impl<const KINDS: usize> std::hash::Hash for Board<KINDS> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        for layer in self.layers() {
            state.write_u128(layer ^ Cells::from(self.width) << 120);
        }
    }
}

impl<const KINDS: usize> Board<KINDS> {
    /// A board with nothing on it.
    pub(super) fn new(rows: usize, columns: usize) -> Result<Self> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::invalid("a board needs at least one row and one column")),
            1..=MOST_CELLS => {
                Ok(Self { layers: [0; KINDS], width: columns as u8, height: rows as u8 })
            }
            _ => Err(Error::limit(format_args!(
                "a board of {rows}x{columns} has more than {MOST_CELLS} cells"
            ))),
        }
    }

    /// `symbols` has one symbol for each layer, and then the one for a cell in none.
    pub(super) fn parse(text: &str, symbols: &[char]) -> Result<Self> {
        let rows = read_rows(text, symbols, divides_rows)?;
        let width = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(Error::invalid(format_args!(
                "row {}: expected {width} cells as in row 1, found {}",
                row + 1,
                rows[row].len()
            )));
        }
        let board = Self::new(rows.len(), width)?;
        let layer = |kind| {
            rows.iter()
                .flatten()
                .rev()
                .fold(0, |cells, &cell| cells << 1 | Cells::from(usize::from(cell) == kind))
        };
        Ok(board.with_layers(from_fn(layer)))
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, symbols: &[char]) -> fmt::Result {
        let symbol = |cell| {
            symbols[self.layers().iter().position(|layer| layer >> cell & 1 == 1).unwrap_or(KINDS)]
        };
        let row =
            |row| (0..self.width()).map(|column| symbol(row * self.width() + column)).collect();
        write_rows(f, (0..self.height()).map(row), '|')
    }

    #[inline]
    pub(super) fn layers(&self) -> [Cells; KINDS] {
        self.layers
    }

    #[inline]
    pub(super) fn with_layers(self, layers: [Cells; KINDS]) -> Self {
        Self { layers, ..self }
    }

    #[inline]
    pub(super) fn width(&self) -> u32 {
        self.width.into()
    }

    #[inline]
    pub(super) fn height(&self) -> u32 {
        self.height.into()
    }

    /// Every cell of the board.
    #[inline]
    pub(super) fn all(&self) -> Cells {
        Cells::first(self.width() * self.height())
    }

    /// The cells that are in some layer.
    #[inline]
    pub(super) fn used(&self) -> Cells {
        self.layers().iter().fold(0, |used, layer| used | layer)
    }

    /// The cells one step from `cells`. A step down may leave the board.
    #[inline]
    pub(super) fn step<W: Word>(&self, cells: W, direction: Direction) -> W {
        let inner = !W::narrow(FIRST_COLUMN[usize::from(self.width)]);
        // A row may be as wide as the word, which is too far for one shift.
        let almost_a_row = self.width() - 1;
        match direction {
            Direction::Up => cells >> 1 >> almost_a_row,
            Direction::Down => cells << 1 << almost_a_row,
            Direction::Left => (cells & inner) >> 1,
            Direction::Right => cells << 1 & inner,
        }
    }

    /// The connected regions of used cells, each alone on this board. Single cells are left out.
    #[inline]
    pub(super) fn regions(self) -> impl Iterator<Item = Self> {
        let mut rest = self.used();
        std::iter::from_fn(move || {
            let region = match self.is_narrow() {
                _ if rest == 0 => return None,
                true => self.first_region::<u64>(&mut rest),
                false => self.first_region::<u128>(&mut rest),
            };
            (region != 0).then(|| self.with_layers(from_fn(|kind| self.layers()[kind] & region)))
        })
    }

    /// The least of the four reflections of the used cells, on the smallest board that holds them.
    #[inline]
    pub(super) fn least_reflection(self) -> Self {
        match self.is_narrow() {
            _ if self.used() == 0 => Self { layers: [0; KINDS], width: 1, height: 1 },
            true => self.reflect::<u64>(),
            false => self.reflect::<u128>(),
        }
    }

    /// The board turned by a half.
    pub(super) fn turned(self) -> Self {
        let cells = self.width() * self.height();
        self.with_layers(from_fn(|kind| self.layers()[kind].reversed(cells)))
    }

    /// Each unbroken run of `cells` within a row, as a board of its own.
    pub(super) fn runs(self, cells: Cells) -> impl Iterator<Item = Self> {
        let ends = |direction| {
            single_cells(cells & !self.step(cells, direction)).map(Cells::trailing_zeros)
        };
        ends(Direction::Right).zip(ends(Direction::Left)).map(move |(start, end)| {
            let width = end + 1 - start;
            Self {
                layers: from_fn(|kind| self.layers()[kind] >> start & Cells::first(width)),
                width: width as u8,
                height: 1,
            }
        })
    }

    /// The board with its rows as columns.
    pub(super) fn transposed(self) -> Self {
        let transposed = |layer| {
            single_cells(layer).map(Cells::trailing_zeros).fold(0, |cells, cell| {
                cells | 1 << (cell % self.width() * self.height() + cell / self.width())
            })
        };
        Self { layers: self.layers().map(transposed), width: self.height, height: self.width }
    }

    #[inline]
    fn is_narrow(&self) -> bool {
        self.width() * self.height() <= u64::BITS
    }

    /// Takes the first region out of `rest`, along with all single cells.
    #[inline]
    fn first_region<W: Word>(&self, rest: &mut Cells) -> Cells {
        let neighbours = |cells: W| {
            (self.step(cells, Direction::Up) | self.step(cells, Direction::Down))
                | (self.step(cells, Direction::Left) | self.step(cells, Direction::Right))
        };
        let joined = W::narrow(*rest) & neighbours(W::narrow(*rest));
        let mut region = joined.lowest();
        loop {
            let grown = region | neighbours(region) & joined;
            if (grown == region) | (grown == joined) {
                *rest = (joined & !grown).into();
                return grown.into();
            }
            region = grown;
        }
    }

    #[inline]
    fn reflect<W: Word>(self) -> Self {
        let (used, stride) = (W::narrow(self.used()), self.width());
        let corner = used.span().0 / stride * stride;
        let (mut columns, mut height, mut below) = (W::ZERO, 0, used >> corner);
        while below != W::ZERO {
            (columns, height, below) =
                (columns | below, height + 1, self.step(below, Direction::Up));
        }
        let (left, width) = (columns & W::first(stride)).span();

        let (mut upright, mut flipped) = ([W::ZERO; KINDS], [W::ZERO; KINDS]);
        for kind in 0..KINDS {
            let layer = W::narrow(self.layers()[kind]) >> (corner + left);
            for row in 0..height {
                let cells = layer >> (row * stride) & W::first(width);
                upright[kind] = upright[kind] | cells << (row * width);
                flipped[kind] = flipped[kind] | cells << ((height - 1 - row) * width);
            }
        }
        let turned = |layers: [W; KINDS]| from_fn(|kind| layers[kind].reversed(width * height));
        let least = upright.min(flipped).min(turned(upright).min(turned(flipped)));
        Self {
            layers: from_fn(|kind| least[kind].into()),
            width: width as u8,
            height: height as u8,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// Each cell of a set, as a set of its own.
#[inline]
pub(super) fn single_cells(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let cell = cells.lowest();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}
