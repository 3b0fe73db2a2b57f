//! Splitting a pattern into its connected parts.

use super::Pattern;
use crate::error::Result;
use crate::tree::{SetOperation, Tree};

impl Pattern {
    /// The groups of cells that touch by a side or a corner, each at its place.
    ///
    /// The iterator is lazy, so a pattern may have any number of them. Their order is fixed but
    /// not specified. To get the objects that a pattern leaves, [`settle`](Self::settle) it.
    ///
    /// # Errors
    /// An item is a [limit](Self#editing), and the last, if its component reaches into over 2^20
    /// squares of 32×32 cells and is irregular. Solid shapes may be of any population.
    ///
    /// ```
    /// use lifecore::Classic;
    ///
    /// let mut blocks = Classic::Block.pattern();
    /// blocks.paste(&Classic::Block.pattern(), 3, 0)?;
    /// assert_eq!(blocks.components().count(), 2);
    /// assert_eq!(blocks.components_across(1).count(), 1);
    /// for component in blocks.components() {
    ///     assert_eq!(component?.population(), 4);
    /// }
    /// # Ok::<(), lifecore::Error>(())
    /// ```
    pub fn components(&self) -> impl Iterator<Item = Result<Self>> + use<> {
        self.components_across(0)
    }

    /// As [`components`](Self::components), where cells also count as connected across up to `gap`
    /// dead rows and columns. In Life, cells affect each other across a gap of 1.
    ///
    /// # Errors
    /// As for `components`.
    pub fn components_across(&self, gap: u32) -> impl Iterator<Item = Result<Self>> + use<> {
        let pattern = self.clone();
        // Smeared over the gap, connected cells touch.
        let mut rest = self.tree.smeared(gap.into());
        std::iter::from_fn(move || {
            let shapes = std::mem::replace(&mut rest, Ok(Tree::EMPTY));
            if shapes.as_ref().is_ok_and(Tree::is_empty) {
                return None;
            }
            Some(shapes.and_then(|shapes| {
                let shape = shapes.first_component()?;
                let cells = pattern.tree.combined(SetOperation::Intersection, &shape)?;
                rest = shapes.combined(SetOperation::Difference, &shape);
                Ok(pattern.with_tree(cells))
            }))
        })
    }
}
