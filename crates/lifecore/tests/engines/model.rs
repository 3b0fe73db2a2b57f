//! A set of cells that is advanced one cell at a time, sharing no code with the library.

use std::collections::{BTreeMap, HashMap, HashSet};

use lifecore::{Pattern, Rect, Rule};

pub(crate) type Cells = BTreeMap<(i64, i64), u8>;

/// The cells NW N NE W C E SW S SE, as bits 8 to 0, to whether the middle one is live next.
pub(crate) type Table = Vec<bool>;

#[derive(Clone, Debug)]
pub(crate) enum Law {
    Binary {
        name: String,
        table: Table,
    },
    Generations {
        name: String,
        table: Table,
        states: u16,
    },
    History {
        name: String,
        table: Table,
    },
    /// A hash of the neighbourhood, as a closure.
    Scramble {
        states: u8,
        seed: u64,
    },
    WireWorld,
    Larger {
        range: i64,
        shape: char,
        states: u8,
        birth: (usize, usize),
        survival: (usize, usize),
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edges {
    Walls,
    Torus { dx: i64, dy: i64 },
    KleinTop,
    KleinSide,
    Cross,
    Sphere,
}

/// A side of 0 is unbounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub(crate) edges: Edges,
    pub(crate) width: i64,
    pub(crate) height: i64,
}

impl Surface {
    pub(crate) const UNBOUNDED: Self = Self { edges: Edges::Walls, width: 0, height: 0 };

    fn suffix(self) -> String {
        let Self { width: w, height: h, .. } = self;
        match self.edges {
            _ if (w, h) == (0, 0) => String::new(),
            Edges::Walls => format!(":P{w},{h}"),
            Edges::Torus { dx: 0, dy: 0 } => format!(":T{w},{h}"),
            Edges::Torus { dx, dy: 0 } => format!(":T{w}{dx:+},{h}"),
            Edges::Torus { dy, .. } => format!(":T{w},{h}{dy:+}"),
            Edges::KleinTop => format!(":K{w}*,{h}"),
            Edges::KleinSide => format!(":K{w},{h}*"),
            Edges::Cross => format!(":C{w},{h}"),
            Edges::Sphere => format!(":S{w}"),
        }
    }

    /// The cell that a place on or near the surface stands for.
    pub(crate) fn wrap(self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let Self { width: w, height: h, .. } = self;
        let (x, y) = (x + w / 2, y + h / 2);
        let laps = |at: i64, side: i64| if side == 0 { 0 } else { at.div_euclid(side) };
        let (across, down) = (laps(x, w), laps(y, h));
        let (x, y) = match self.edges {
            _ if (across, down) == (0, 0) => (x, y),
            Edges::Walls => return None,
            Edges::Torus { dx, dy } => (x + down * dx, y + across * dy),
            Edges::KleinTop if down != 0 => (w - 1 - x, y),
            Edges::KleinSide if across != 0 => (x, h - 1 - y),
            Edges::KleinTop | Edges::KleinSide => (x, y),
            Edges::Cross | Edges::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Edges::Cross if across != 0 => (x, h - 1 - y),
            Edges::Cross => (w - 1 - x, y),
            Edges::Sphere => (y - down, x - across),
        };
        Some((x - laps(x, w) * w - w / 2, y - laps(y, h) * h - h / 2))
    }
}

fn scramble(cells: [u8; 9], states: u8, seed: u64) -> u8 {
    let hash = cells.iter().fold(seed, |hash, &cell| {
        (hash ^ u64::from(cell)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    });
    if cells == [0; 9] || hash % 3 > 0 { 0 } else { (hash / 3 % u64::from(states)) as u8 }
}

impl Law {
    pub(crate) fn states(&self) -> u16 {
        match *self {
            Self::Binary { .. } => 2,
            Self::Generations { states, .. } => states,
            Self::History { .. } => 7,
            Self::Scramble { states, .. } | Self::Larger { states, .. } => states.into(),
            Self::WireWorld => 4,
        }
    }

    pub(crate) fn rule(&self, surface: Surface) -> Rule {
        let name = match self {
            Self::Binary { name, .. } => name.clone(),
            Self::Generations { name, states, .. } => format!("{name}/{states}"),
            Self::History { name, .. } => format!("{name}History"),
            Self::WireWorld => "WireWorld".into(),
            Self::Larger { range, shape, states, birth: (b0, b1), survival: (s0, s1) } => {
                format!("R{range},C{states},S{s0}-{s1},B{b0}-{b1},N{shape}")
            }
            &Self::Scramble { states, seed } => {
                let rule = Rule::from_fn("Scramble", states.into(), move |n| {
                    let [north, ne, east, se, south, sw, west, nw] = n.neighbours();
                    scramble([nw, north, ne, west, n.centre(), east, sw, south, se], states, seed)
                });
                return rule.unwrap().with_grid(surface.suffix().parse().unwrap()).unwrap();
            }
        };
        (name + &surface.suffix()).parse().unwrap()
    }

    /// The columns and rows that a cell sees on each side.
    fn reach(&self) -> (i64, i64) {
        match *self {
            Self::Larger { range, shape: 'L', .. } => (2 * range, range),
            Self::Larger { range, .. } => (range, range),
            _ => (1, 1),
        }
    }

    /// The next state of the cell at `place`, with `at` giving states by their offset from it.
    fn next(&self, place: (i64, i64), generation: u64, at: impl Fn(i64, i64) -> u8) -> u8 {
        let near: [u8; 9] = std::array::from_fn(|i| at(i as i64 % 3 - 1, i as i64 / 3 - 1));
        let index = |live: &dyn Fn(u8) -> bool| {
            near.iter().fold(0, |bits, &s| bits << 1 | usize::from(live(s)))
        };
        let centre = near[4];
        let age = |thrives: bool| match centre {
            0 | 1 if thrives => 1,
            0 => 0,
            _ => ((u16::from(centre) + 1) % self.states()) as u8,
        };
        match self {
            Self::Binary { table, .. } => {
                // Only the cells that differ from the background are kept.
                let background = |generation: u64| table[0] && (table[511] || generation % 2 == 1);
                let live = table[index(&|state| (state == 1) != background(generation))];
                u8::from(live != background(generation + 1))
            }
            Self::Generations { table, .. } => age(table[index(&|state| state == 1)]),
            Self::History { table, .. } => match (centre, table[index(&|state| state % 2 == 1)]) {
                (0 | 2, true) => 1,
                (4, true) => 3,
                (1 | 3 | 5, lives) if !lives || near.contains(&6) => {
                    if centre == 1 {
                        2
                    } else {
                        4
                    }
                }
                _ => centre,
            },
            &Self::Scramble { states, seed } => scramble(near, states, seed),
            Self::WireWorld => match (centre, index(&|state| state == 1).count_ones()) {
                (3, 1 | 2) => 1,
                (1 | 2, _) => centre + 1,
                _ => centre,
            },
            &Self::Larger { range, shape, birth, survival, .. } => {
                let base = if (place.0 + place.1) % 2 == 0 { -1 } else { 1 };
                let is_neighbour = |&(dx, dy): &(i64, i64)| match shape {
                    _ if (dx, dy) == (0, 0) => false,
                    'N' => dx.abs() + dy.abs() <= range,
                    'C' => dx * dx + dy * dy <= range * range + range,
                    '+' => dx == 0 || dy == 0,
                    'B' => (dx + dy) % 2 != 0,
                    'H' => (dx - dy).abs() <= range,
                    'L' => dx.abs() <= 2 * range - dy.abs().min((dy - base).abs()),
                    _ => true,
                };
                let count = offsets(self.reach())
                    .filter(is_neighbour)
                    .filter(|&(dx, dy)| at(dx, dy) == 1)
                    .count();
                let (least, most) = if centre == 0 { birth } else { survival };
                age((least..=most).contains(&count))
            }
        }
    }
}

fn offsets((across, down): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)))
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) law: Law,
    pub(crate) surface: Surface,
    pub(crate) cells: Cells,
    pub(crate) generation: u64,
}

impl Model {
    pub(crate) fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            let wrap = |(x, y): (i64, i64), dx: i64, dy: i64| self.surface.wrap((x + dx, y + dy));
            let states: HashMap<_, _> =
                self.cells.iter().map(|(&place, &state)| (place, state)).collect();
            let around =
                |&place| offsets(self.law.reach()).filter_map(move |(dx, dy)| wrap(place, dx, dy));
            let stirred: HashSet<_> = states.keys().flat_map(around).collect();
            let next = |place| {
                let at = |dx, dy| {
                    wrap(place, dx, dy).and_then(|cell| states.get(&cell).copied()).unwrap_or(0)
                };
                (place, self.law.next(place, self.generation, at))
            };
            self.cells = stirred.into_iter().map(next).filter(|&(_, state)| state != 0).collect();
            self.generation += 1;
        }
    }

    pub(crate) fn pattern(&self) -> Pattern {
        let blank = Pattern::new().with_rule(self.law.rule(self.surface)).unwrap();
        let cells = self.cells.iter().map(|(&(x, y), &state)| (x, y, state));
        blank.with_cells(cells).unwrap().with_generation(self.generation)
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        let (xs, ys) = (self.cells.keys().map(|cell| cell.0), self.cells.keys().map(|cell| cell.1));
        let (left, top) = (xs.clone().min()?, ys.clone().min()?);
        Some(Rect::new(left, top, (xs.max()? - left + 1) as u64, (ys.max()? - top + 1) as u64))
    }
}

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    let near = |coord: lifecore::Coord| coord.to_i64().unwrap();
    pattern.cells().map(|cell| ((near(cell.x()), near(cell.y())), cell.state().into())).collect()
}
