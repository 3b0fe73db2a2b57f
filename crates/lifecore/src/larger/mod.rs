//! The stepper for Larger than Life: a byte for each cell, in chunks that cover only what lives.

mod area;
mod fate;
mod stencil;

use crate::hash::Map;
use crate::kernel::Work;
use crate::memory::{NoRoom, set_capacity};
use crate::number::Generations;
use crate::platform::{Lanes, Simd, Vectorised};
use crate::rule::{Grid, LargerThanLife};
use crate::tree::{LEAF_SIDE, Leaf, LeafPlace, Tree};
use area::{Area, Chunk};
use fate::Fate;
use stencil::{MARGIN, Stencil};

pub(crate) struct Larger {
    grid: Grid,
    simd: Simd,
    /// The columns and rows that a cell sees on each side.
    reach: (usize, usize),
    /// For cells whose x + y is even, and on the triangular grid for the others too.
    stencils: Vec<Stencil>,
    fate: Fate,
    side: i64,
    patches: Map<Chunk, Patch>,
    /// The present cells, once somebody has asked for them.
    tree: Option<Tree>,
}

/// The cells of one chunk, row after row.
struct Patch {
    area: Area,
    states: Vec<u8>,
    /// The part of the area outside which all is dead.
    inhabited: Area,
}

impl Patch {
    /// What the hash tables take for each.
    const OVERHEAD: usize = 4 * size_of::<(Chunk, Self)>();

    fn blank(area: Area) -> Result<Self, NoRoom> {
        let mut states = Vec::new();
        set_capacity(&mut states, area.cells())?;
        states.resize(area.cells(), 0);
        Ok(Self { area, states, inhabited: area })
    }

    /// Narrows `inhabited` to the cells; `None` if there are none.
    #[inline(always)]
    fn trimmed(mut self) -> Option<Self> {
        let (mut columns, mut rows) = (vec![0; self.area.width()], None);
        for (y, row) in self.states.chunks_exact(columns.len()).enumerate() {
            let mut any = 0;
            for (column, state) in columns.iter_mut().zip(row) {
                *column |= state;
                any |= state;
            }
            if any != 0 {
                rows = Some((rows.map_or(y, |(first, _)| first), y));
            }
        }
        let (top, bottom) = rows?;
        let (left, right) =
            (columns.iter().position(|&any| any != 0)?, columns.iter().rposition(|&any| any != 0)?);
        let [x, y, width, height] =
            [left, top, right + 1 - left, bottom + 1 - top].map(|n| n as i64);
        self.inhabited = Area::new(self.area.left + x, self.area.top + y, width, height);
        Some(self)
    }
}

impl Larger {
    /// `tree` must fit `i64` coordinates.
    pub(crate) fn new(
        rule: &LargerThanLife,
        grid: Grid,
        tree: &Tree,
        simd: Simd,
        memory: usize,
    ) -> Result<Self, NoRoom> {
        let mut shapes = vec![rule.spans(false), rule.spans(true)];
        shapes.dedup();
        let across = shapes.iter().flatten().map(|span| span.left.abs().max(span.right)).max();
        let reach = (across.unwrap_or(0) as usize, rule.range() as usize);
        let neighbours = shapes[0].iter().map(|span| (span.right - span.left + 1) as u32).sum();
        let mut larger = Self {
            grid,
            simd,
            reach,
            stencils: shapes.iter().map(|spans| Stencil::new(spans, reach)).collect(),
            fate: Fate::new(rule, neighbours),
            // Wide enough that a chunk's surroundings are not most of its work.
            side: (6 * reach.1 as i64).max(192),
            patches: Map::default(),
            tree: Some(tree.clone()),
        };
        larger.load(tree, memory)?;
        Ok(larger)
    }

    fn load(&mut self, tree: &Tree, memory: usize) -> Result<(), NoRoom> {
        let side = LEAF_SIDE as i64;
        let area_of =
            |place: LeafPlace| Area::new(side * place.column, side * place.row + 1, side, side);
        let (mut areas, mut bytes) = (Map::default(), 0);
        tree.try_for_each_leaf(|place, _| {
            bytes += LEAF_SIDE * LEAF_SIDE;
            self.cover(&mut areas, area_of(place));
            if bytes > memory { Err(NoRoom) } else { Ok(()) }
        })?;
        self.check_room(&areas, memory)?;
        for (chunk, area) in areas {
            self.patches.insert(chunk, Patch::blank(area)?);
        }
        tree.try_for_each_leaf(|place, leaf| {
            let whole = area_of(place);
            for (chunk, part) in whole.in_chunks(self.side) {
                let Some(patch) = self.patches.get_mut(&chunk) else {
                    continue;
                };
                for (x, y) in (part.top..part.bottom)
                    .flat_map(|y| (part.left..part.right).map(move |x| (x, y)))
                {
                    let state = leaf.get((x - whole.left) as usize, (y - whole.top) as usize);
                    patch.states[patch.area.offset(x, y)] = state;
                }
            }
            Ok(())
        })?;
        let trimmed = |(chunk, patch): (Chunk, Patch)| Some((chunk, patch.trimmed()?));
        self.patches = self.patches.drain().filter_map(trimmed).collect();
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        let patches = self.patches.values().map(|patch| patch.states.len() + Patch::OVERHEAD);
        patches.sum()
    }

    pub(crate) fn tree(&mut self) -> Tree {
        let export = || {
            let mut leaves: Map<LeafPlace, Leaf> = Map::default();
            for Patch { area, states, inhabited } in self.patches.values() {
                for y in inhabited.top..inhabited.bottom {
                    let mut x = inhabited.left;
                    while x < inhabited.right {
                        let (place, column, row) = LeafPlace::of(x, y);
                        let width = (LEAF_SIDE - column).min((inhabited.right - x) as usize);
                        let leaf = leaves.entry(place).or_default();
                        for (step, &state) in
                            states[area.offset(x, y)..][..width].iter().enumerate()
                        {
                            if state != 0 {
                                leaf.paint(row, 1 << (column + step), state);
                            }
                        }
                        x += width as i64;
                    }
                }
            }
            Tree::EMPTY.with_leaves(leaves.into_iter().collect())
        };
        self.tree.get_or_insert_with(export).clone()
    }

    /// Takes one generation off `remains`, or all of them if nothing lives.
    pub(crate) fn advance(
        &mut self,
        remains: &mut Generations,
        spent: &mut Work,
        memory: usize,
    ) -> Result<(), NoRoom> {
        let mut areas = Map::default();
        for patch in self.patches.values() {
            for (area, _) in patch.inhabited.grown(self.reach).on_grid(self.grid) {
                self.cover(&mut areas, area);
            }
        }
        self.check_room(&areas, memory)?;
        let (mut next, mut sums) = (Map::default(), Vec::new());
        let passes: usize = self.stencils.iter().map(Stencil::cost).sum();
        for (chunk, area) in areas {
            let patch = Patch::blank(area)?;
            let words = self.window(area).cells().div_ceil(8);
            if sums.len() < words {
                set_capacity(&mut sums, words)?;
                sums.resize(words, [0; 8]);
            }
            let patch = self.simd.run(Update { larger: self, patch, sums: &mut sums });
            next.extend(patch.map(|patch| (chunk, patch)));
            *spent += (self.window(area).cells() * (8 + passes) / 24) as Work;
        }
        let rest = remains.checked_sub(1).filter(|_| !next.is_empty());
        (*remains, self.patches, self.tree) = (rest.unwrap_or_default(), next, None);
        Ok(())
    }

    /// Widens the chunks' `areas` to take in `area`.
    fn cover(&self, areas: &mut Map<Chunk, Area>, area: Area) {
        for (chunk, part) in area.in_chunks(self.side) {
            areas.entry(chunk).and_modify(|area| *area = area.union(part)).or_insert(part);
        }
    }

    fn check_room(&self, areas: &Map<Chunk, Area>, memory: usize) -> Result<(), NoRoom> {
        let next: usize = areas.values().map(|area| area.cells() + Patch::OVERHEAD).sum();
        let window = areas.values().map(|&area| self.window(area).cells()).max().unwrap_or(0);
        if self.bytes() + next + window * (size_of::<u32>() + 2) > memory {
            Err(NoRoom)
        } else {
            Ok(())
        }
    }

    /// All that the stencils read for the cells of `area`.
    fn window(&self, area: Area) -> Area {
        area.grown((self.reach.0 + MARGIN, self.reach.1 + MARGIN))
    }

    /// Calls `copy` with each stretch of a row within `area` that may have cells, and its offset.
    #[inline(always)]
    fn gather(&self, area: Area, mut copy: impl FnMut(usize, &[u8])) {
        for (image, (dx, dy)) in area.on_grid(self.grid) {
            for (chunk, part) in image.in_chunks(self.side) {
                let Some(patch) = self.patches.get(&chunk) else {
                    continue;
                };
                let Some(part) = part.intersection(patch.inhabited) else {
                    continue;
                };
                for y in part.top..part.bottom {
                    let states = &patch.states[patch.area.offset(part.left, y)..][..part.width()];
                    copy(area.offset(part.left + dx, y + dy), states);
                }
            }
        }
    }
}

/// Fills a blank patch with the next generation.
struct Update<'a> {
    larger: &'a Larger,
    patch: Patch,
    sums: &'a mut [[u32; 8]],
}

impl Vectorised for Update<'_> {
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<Patch> {
        let Self { larger, mut patch, sums } = self;
        let (area, window) = (patch.area, larger.window(patch.area));
        let mut present = vec![0; area.cells()];
        larger.gather(area, |at, states| present[at..][..states.len()].copy_from_slice(states));
        let (mut counts, mut odd) = (vec![0; area.width()], vec![0; area.width()]);
        let mut live = vec![[0; 8]; window.cells().div_ceil(8)];
        larger.gather(window, |at, states| {
            let cells = live.as_flattened_mut()[at..].iter_mut();
            cells.zip(states).for_each(|(live, &state)| *live = u8::from(state == 1));
        });
        for (index, stencil) in larger.stencils.iter().enumerate() {
            stencil.integrate(&live, &mut sums[..live.len()], window.width());
            let rows =
                present.chunks_exact(area.width()).zip(patch.states.chunks_exact_mut(area.width()));
            for (y, (present, next)) in rows.enumerate() {
                stencil.count_row(sums.as_flattened(), window.width(), y, &mut counts);
                larger.fate.decide(present, &counts, if index == 0 { next } else { &mut odd });
                // A second stencil overrules the first for the cells whose x + y is odd.
                if index == 1 {
                    let first = (area.left + area.top + y as i64 + 1).rem_euclid(2) as usize;
                    (first..next.len()).step_by(2).for_each(|x| next[x] = odd[x]);
                }
            }
        }
        patch.trimmed()
    }
}
