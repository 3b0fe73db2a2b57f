//! Random rules, grids and soups.

use lifecore::{Engine, Pattern, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Edges, Law, Model, Surface, Table};

const MOORE: usize = 0b111_101_111;

/// The rule with these sets of counts, over the neighbours that `mask` marks.
fn totalistic(birth: u16, survival: u16, (mask, suffix): (usize, &str)) -> (String, Table) {
    let digits = |set: u16| {
        (0..=mask.count_ones())
            .filter(|n| set >> n & 1 == 1)
            .map(|n| n.to_string())
            .collect::<String>()
    };
    let next = |index: usize| {
        (if index & 16 == 0 { birth } else { survival }) >> (index & mask).count_ones() & 1 == 1
    };
    (format!("B{}/S{}{suffix}", digits(birth), digits(survival)), (0..512).map(next).collect())
}

fn map(table: Table) -> (String, Table) {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digit = |bits: &[bool]| {
        (0..6).fold(0, |digit, bit| digit << 1 | usize::from(bits.get(bit) == Some(&true)))
    };
    let digits: String = table.chunks(6).map(|bits| char::from(BASE64[digit(bits)])).collect();
    (format!("MAP{digits}"), table)
}

fn conway() -> (String, Table) {
    totalistic(0b1000, 0b1100, (MOORE, ""))
}

pub(crate) fn life() -> Law {
    let (name, table) = conway();
    Law::Binary { name, table }
}

/// Without B0.
fn moore_totalistic() -> impl Strategy<Value = (String, Table)> {
    let random = (any::<u16>(), any::<u16>()).prop_map(|(b, s)| totalistic(b & !3, s, (MOORE, "")));
    prop_oneof![Just(conway()), random]
}

fn binary() -> impl Strategy<Value = Law> {
    let neighbours = select(&[(MOORE, ""), (0b110_101_011, "H"), (0b010_101_010, "V")][..]);
    let nearly_life = vec(1..512usize, 1..12).prop_map(|flips| {
        let (_, mut table) = conway();
        flips.into_iter().for_each(|index| table[index] ^= true);
        map(table)
    });
    prop_oneof![
        moore_totalistic(),
        (any::<u16>(), any::<u16>(), neighbours).prop_map(|(b, s, cells)| totalistic(b, s, cells)),
        vec(any::<bool>(), 512).prop_map(map),
        nearly_life,
    ]
    .prop_map(|(name, table)| Law::Binary { name, table })
}

/// Every family of the 3×3 neighbourhood.
pub(crate) fn law() -> impl Strategy<Value = Law> {
    let states = prop_oneof![3..10u16, 10..=256u16, Just(256)];
    prop_oneof![
        6 => binary(),
        2 => (moore_totalistic(), states).prop_map(|((name, table), states)| Law::Generations { name, table, states }),
        2 => moore_totalistic().prop_map(|(name, table)| Law::History { name, table }),
        1 => (3..=255u8, any::<u64>()).prop_map(|(states, seed)| Law::Scramble { states, seed }),
        1 => Just(Law::WireWorld),
    ]
}

fn larger() -> impl Strategy<Value = Law> {
    let shapes = select(&['M', 'N', 'C', '+', 'B', 'H', 'L'][..]);
    (1..5i64, shapes, 2..6u8, [0.0..0.5f64, 0.0..0.5, 0.0..0.5, 0.0..0.5]).prop_map(
        |(range, shape, states, [a, b, c, d])| {
            // No shape has fewer neighbours than this.
            let least = if shape == '+' { 4 * range } else { 2 * range * (range + 1) };
            let count = |share: f64| (share * least as f64) as usize;
            let (birth, survival) = ((count(a) + 1, count(a + b) + 1), (count(c), count(c + d)));
            Law::Larger { range, shape, states, birth, survival }
        },
    )
}

/// Sizes from a single cell to a few tiles, and some that are vast.
pub(crate) fn bounded() -> impl Strategy<Value = Surface> {
    let side = || prop_oneof![1..20i64, 40..60i64, 90..150i64, Just(2_000_000_000)];
    let edges = prop_oneof![
        2 => Just(Edges::Walls),
        2 => Just(Edges::Torus { dx: 0, dy: 0 }),
        1 => (-60..60i64).prop_map(|dx| Edges::Torus { dx, dy: 0 }),
        1 => (-60..60i64).prop_map(|dy| Edges::Torus { dx: 0, dy }),
        4 => select(&[Edges::KleinTop, Edges::KleinSide, Edges::Cross, Edges::Sphere][..]),
    ];
    (edges, side(), side(), 0..6).prop_map(|(edges, width, height, open)| {
        let may_open = matches!(edges, Edges::Walls | Edges::Torus { dx: 0, dy: 0 });
        let (width, height) = match open {
            _ if edges == Edges::Sphere => (width, width),
            0 if may_open => (0, height),
            1 if may_open => (width, 0),
            _ => (width, height),
        };
        Surface { edges, width, height }
    })
}

/// A few patches of random cells, about the origin or about the corner of a bounded grid.
pub(crate) fn model(
    laws: impl Strategy<Value = Law>,
    surfaces: impl Strategy<Value = Surface>,
) -> impl Strategy<Value = Model> {
    let patch = (-40..30i64, -40..30i64, vec((0..14i64, 0..14i64, any::<u16>()), 1..120));
    (laws, surfaces, vec(patch, 1..4), 0..2u64).prop_map(|(law, surface, patches, generation)| {
        let along = |at: i64, side: i64| {
            if side == 0 { at } else { at.rem_euclid(side) - side / 2 }
        };
        let state = |draw: u16| {
            if !draw.is_multiple_of(3) { 1 } else { (1 + draw / 3 % (law.states() - 1)) as u8 }
        };
        let cells = patches.into_iter().flat_map(|(left, top, cells)| {
            let place =
                move |x, y| (along(left + x, surface.width), along(top + y, surface.height));
            cells.into_iter().map(move |(x, y, draw)| (place(x, y), state(draw)))
        });
        Model { cells: cells.collect(), law, surface, generation }
    })
}

pub(crate) fn on_any_surface() -> impl Strategy<Value = Model> {
    model(law(), prop_oneof![Just(Surface::UNBOUNDED), bounded()])
}

pub(crate) fn larger_on_any_surface() -> impl Strategy<Value = Model> {
    let edges = select(&[Edges::Walls, Edges::Torus { dx: 0, dy: 0 }][..]);
    let bounded = (edges, 8..220i64, prop_oneof![Just(0), 8..40i64])
        .prop_map(|(edges, width, height)| Surface { edges, width, height });
    model(larger(), prop_oneof![Just(Surface::UNBOUNDED), bounded])
}

pub(crate) const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Hashlife, Engine::Tiles];

/// A universe for each engine that can run `pattern`.
pub(crate) fn universes(pattern: &Pattern) -> impl Iterator<Item = (Engine, Universe)> {
    ENGINES.into_iter().filter_map(|engine| {
        let mut universe = Universe::new(pattern);
        universe.pin(engine).ok().map(|()| (engine, universe))
    })
}
