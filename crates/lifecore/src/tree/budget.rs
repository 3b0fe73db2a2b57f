//! Making nodes within a memory limit. Moving or combining trees can multiply their sizes.

use super::{Interner, Leaf, Node};
use crate::error::{Error, Result};
use crate::limits::Limits;

/// Makes the nodes of one fold, and counts them together with the fold's table.
#[derive(Default)]
pub(super) struct Budget {
    nodes: Interner,
    remembered: usize,
}

impl Budget {
    pub(super) const MEMORY: usize = Limits::new().memory;
    /// An entry with the largest key, in a table that is just growing.
    const ENTRY_BYTES: usize = 168;

    pub(super) fn leaf(&mut self, leaf: Leaf) -> Result<Node> {
        self.charge()?;
        Ok(self.nodes.leaf(leaf))
    }

    pub(super) fn branch(&mut self, children: [Node; 4]) -> Result<Node> {
        self.charge()?;
        Ok(self.nodes.branch(children))
    }

    fn charge(&mut self) -> Result<()> {
        self.remembered += Self::ENTRY_BYTES;
        if self.remembered + self.nodes.bytes() > Self::MEMORY {
            return Err(Error::out_of_memory("the edited pattern", Self::MEMORY));
        }
        Ok(())
    }
}
