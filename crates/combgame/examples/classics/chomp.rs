//! Chomp: eat a square and all that lie below it and to its right. The top left one is poisoned.

use combgame::{Game, Moves};

pub(crate) struct Chomp;

/// The length of each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bar([u8; 16]);

impl Bar {
    pub(crate) fn new(rows: u32, columns: u32) -> Option<Self> {
        let mut lengths = [0; 16];
        lengths.get_mut(..rows as usize)?.fill(columns.try_into().ok()?);
        (lengths[0] > 0).then_some(Self(lengths))
    }
}

impl Game for Chomp {
    type Position = Bar;
    /// The row and the column of the square, counted from 1.
    type Move = (usize, u8);

    fn moves(&self, bar: &Bar, moves: &mut Moves<Bar, (usize, u8)>) {
        for (row, &length) in bar.0.iter().enumerate() {
            for kept in u8::from(row == 0)..length {
                let mut bitten = *bar;
                bitten.0[row..].iter_mut().for_each(|length| *length = kept.min(*length));
                moves.push((row + 1, kept + 1), bitten);
            }
        }
    }

    fn describe_position(&self, bar: &Bar) -> String {
        let rows = bar.0.iter().take_while(|&&length| length > 0);
        let rows: Vec<_> = rows.map(|&length| "■".repeat(length.into())).collect();
        rows.join("\n").replacen('■', "×", 1)
    }
}
