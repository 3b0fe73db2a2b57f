//! Octal games, subtraction games and Grundy's game.

use std::ops::ControlFlow;

use combgame::Limits;
use combgame::impartial::{Grundy, GrundysGame, HeapMove, Nimber, Octal, Subtraction};
use proptest::prelude::*;

use crate::{config, rows};

/// The values of an octal game by trying every move.
fn naive_values(code: &str, len: usize) -> Vec<u64> {
    let digits: Vec<_> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..len {
        let mut reached = vec![false; 4096];
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
                reached[values[rest] as usize] = true;
            }
            if digit & 4 != 0 {
                (1..=rest / 2)
                    .for_each(|a| reached[(values[a] ^ values[rest - a]) as usize] = true);
            }
        }
        values.push(reached.iter().position(|&reached| !reached).unwrap() as u64);
    }
    values
}

fn octal(code: &str) -> Octal {
    code.parse().unwrap()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn values_and_periods_are_those_of_the_definition(code in "[04]\\.[0-7]{1,5}") {
        let (game, naive) = (octal(&code), naive_values(&code, 1500));
        prop_assert_eq!(&octal(&game.to_string()), &game);
        prop_assert!(game.values(1499).unwrap().iter().eq(naive.iter().copied()));
        // A period proved on few heaps must hold on many, and be the least.
        if let Some(found) = game.values(400).unwrap().periodicity() {
            let (start, period) = (found.preperiod() as usize, found.period() as usize);
            let holds = |start: usize, period: usize| naive[start..].iter().zip(&naive[start + period..]).all(|(a, b)| a == b);
            prop_assert!(holds(start, period) && !(1..period).any(|shorter| holds(start, shorter)));
            prop_assert!(start == 0 || !holds(start - 1, period));
        }
    }

    #[test]
    fn winning_moves_are_the_moves_to_zero(code in "[04]\\.[0-7]{1,3}", heaps in prop::collection::vec(0..300u64, 0..4)) {
        let game = octal(&code);
        let mut grundy = Grundy::splitting(|&heap: &u64| game.moves(heap).map(|next| next.leaves().to_vec()));
        let expected = grundy.winning_moves(&heaps).unwrap();
        let found: Vec<HeapMove> = game.values(300).unwrap().winning_moves(&heaps).unwrap().collect();
        prop_assert!(found.iter().map(|next| (next.part(), next.leaves())).eq(expected.iter().map(|next| (next.part(), next.leaves()))));
    }

    #[test]
    fn a_subtraction_game_is_periodic(amounts in prop::collection::vec(1..25u64, 0..5)) {
        let game = Subtraction::new(amounts.clone()).unwrap();
        prop_assert_eq!(&game.to_string().parse::<Subtraction>().unwrap(), &game);
        let code: String = (0..25).map(|amount| if amounts.contains(&amount) { '3' } else { '0' }).collect();
        let periodicity = game.periodicity().unwrap();
        prop_assert!((0..2000).map(|heap| periodicity.value(heap)).eq(naive_values(&code, 2000)));
    }
}

#[test]
fn published_periods() {
    for [code, expected @ ..] in rows::<5>(include_str!("data/octal.tsv")) {
        let found = octal(code).periodicity().unwrap();
        let heaps = (0..found.preperiod() + found.period()).rev();
        let peak = heaps.max_by_key(|&heap| found.value(heap)).unwrap();
        let figures = [found.preperiod(), found.period(), found.value(peak).get(), peak];
        assert_eq!(figures.map(|figure| figure.to_string()), expected, "{code}");
    }
}

#[test]
fn a_long_common_prefix_proves_nothing() {
    let [a, b] = ["0.161", "0.36"].map(|code| octal(code).values(600).unwrap());
    assert_eq!(a.iter().zip(b.iter()).position(|(a, b)| a != b), Some(519));
    assert_eq!((a.periodicity(), b.periodicity()), (None, None));
    // Kayles repeats from heap 71, but the proof needs 2·71 + 2·12 + 2 heaps.
    assert!(octal("0.77").values(166).unwrap().periodicity().is_none());
    assert!(octal("0.77").values(167).unwrap().periodicity().is_some());
}

#[test]
fn huge_heaps_are_answered_at_once() {
    let kayles = octal("0.77").periodicity().unwrap();
    assert_eq!(
        kayles.value(u64::MAX),
        naive_values("0.77", 100)[(84 + (u64::MAX - 84) % 12) as usize]
    );
    for other in 0..100 {
        let heaps = [u64::MAX, other];
        let total: Nimber = heaps.iter().map(|&heap| kayles.value(heap)).sum();
        assert_eq!(kayles.winning_moves(&heaps).next().is_some(), total != 0);
        for winner in kayles.winning_moves(&heaps).take(30) {
            let left: Nimber = winner.leaves().iter().map(|&heap| kayles.value(heap)).sum();
            assert_eq!(left, kayles.value(heaps[1 - winner.part()]));
        }
    }
}

#[test]
fn grundys_game() {
    assert_eq!(GrundysGame.moves(100_001).count(), 50_000);
    let mut grundy = Grundy::splitting(|&n: &u64| (1..n.div_ceil(2)).map(move |a| [a, n - a]));
    let values = GrundysGame.values(3000).unwrap();
    assert!(values.iter().eq((0..=3000).map(|heap| grundy.value(&heap).unwrap())));
    assert_eq!((values.get(3001), values.periodicity()), (None, None));
    assert!(values.winning_moves(&[3001]).is_err_and(|error| error.is_invalid_input()));
    assert!(GrundysGame.values(u64::MAX).unwrap_err().is_limit());
}

#[test]
fn an_unsolved_game_reaches_a_limit_or_is_cancelled() {
    let error = octal("0.106")
        .periodicity_with(Limits::new().memory(100_000), |_| ControlFlow::Continue(()));
    assert!(error.unwrap_err().is_limit());
    assert!(
        octal("0.007")
            .periodicity_with(Limits::new(), |_| ControlFlow::Break(()))
            .unwrap_err()
            .is_cancelled()
    );
}

#[test]
fn codes_are_read_strictly() {
    assert_eq!([".77", " 0.770\r\n", "\u{feff}0·77"].map(octal), [(); 3].map(|()| octal("0.77")));
    assert_eq!(octal("4.").to_string(), "4.0");
    for (code, message) in [
        ("0.8", "column 3"),
        ("0.7.7", "column 4"),
        ("1.7", "column 1"),
        ("77", "column 1"),
        ("", "column 1"),
    ] {
        let error = code.parse::<Octal>().unwrap_err();
        assert!(error.is_invalid_input() && error.to_string().contains(message), "{code}: {error}");
    }
    for amounts in ["0, 1", "1,,2", "{1", "-1", ""] {
        assert!(amounts.parse::<Subtraction>().unwrap_err().is_invalid_input());
    }
}
