//! Nimbers, Grundy values of general games, Nim and Wythoff's game.

use std::ops::ControlFlow;

use combgame::impartial::{Grundy, GrundysGame, Nim, Nimber, Wythoff};
use combgame::{Game, Limits, Moves, Progress, Verdict, from_fn, solve};
use proptest::prelude::*;

use crate::config;
use crate::limits::on_small_stack;

/// Take from either of two heaps; the order of the heaps does not matter.
struct TwoHeaps {
    keeps_turn: bool,
}

impl Game for TwoHeaps {
    type Position = [u32; 2];
    type Move = char;

    fn moves(&self, &[a, b]: &[u32; 2], moves: &mut Moves<[u32; 2], char>) {
        moves.extend((0..a).map(|a| ('a', [a, b])).chain((0..b).map(|b| ('b', [a, b]))));
        if self.keeps_turn && a > 0 {
            moves.push_keeping_turn('!', [0, b]);
        }
    }

    fn canonical(&self, [a, b]: [u32; 2]) -> [u32; 2] {
        [a.min(b), a.max(b)]
    }
}

fn wythoff_moves(&[a, b]: &[u64; 2]) -> impl Iterator<Item = [u64; 2]> + use<> {
    let straight = (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]));
    straight.chain((1..=a.min(b)).map(move |both| [a - both, b - both]))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_mex_is_the_least_value_missing(options in prop::collection::vec(prop_oneof![9 => 0..8u64, 1 => any::<u64>()], 0..20)) {
        let mex = Nimber::mex(options.iter().copied());
        prop_assert_eq!(mex, (0..).find(|value| !options.contains(value)).unwrap());
        prop_assert_eq!(mex.to_string().parse::<Nimber>().unwrap(), mex);
    }

    #[test]
    fn wythoffs_formula_is_exact_for_huge_heaps(a in any::<u64>(), b in any::<u64>(), difference in 0..u64::MAX / 3) {
        let winners = Wythoff.winning_moves([a, b]);
        prop_assert!(!winners.is_empty() && winners.iter().all(|&next| !Wythoff.is_win(next)));
        // x = ⌊nφ⌋ exactly if x² - nx - n² changes sign between x and x + 1.
        let [x, y] = Wythoff.losing_pair(difference).unwrap();
        let golden = |x: u64| i128::from(x) * i128::from(x - difference) - i128::from(difference).pow(2);
        prop_assert!(golden(x) <= 0 && golden(x + 1) > 0 && Wythoff.winning_moves([y, x]).is_empty());
    }
}

#[test]
fn nim_agrees_with_the_solver_in_both_conventions() {
    let take = |heaps: &[u64; 4]| {
        let heaps = *heaps;
        (0..4).flat_map(move |part| {
            (0..heaps[part]).map(move |left| {
                std::array::from_fn(|at| if at == part { left } else { heaps[at] })
            })
        })
    };
    for (nim, game) in [(Nim::Normal, from_fn(take)), (Nim::Misere, from_fn(take).misere())] {
        let solution = solve(game, [[5; 4]]).unwrap();
        for heaps in (0..6u64.pow(4)).map(|n| [n % 6, n / 6 % 6, n / 36 % 6, n / 216]) {
            let is_win =
                |heaps: &[u64; 4]| matches!(solution.verdict(heaps), Some(Verdict::Win { .. }));
            assert_eq!(nim.is_win(&heaps), is_win(&heaps));
            let winners = nim.winning_moves(&heaps).map(|winner| {
                let mut next = heaps;
                next[winner.part()] -= winner.taken();
                next
            });
            assert!(winners.eq(take(&heaps).filter(|next| !is_win(next))), "{nim:?} {heaps:?}");
        }
    }
}

#[test]
fn wythoff_agrees_with_search() {
    let mut grundy = Grundy::new(from_fn(wythoff_moves));
    let narrow = (0..5).flat_map(|a| (100..400).map(move |b| [b, a]));
    for heaps in (0..45).flat_map(|a| (0..90).map(move |b| [a, b])).chain(narrow) {
        let value = grundy.value(&heaps).unwrap();
        assert_eq!(
            (Wythoff.value(heaps).unwrap(), Wythoff.is_win(heaps)),
            (value, value != 0),
            "{heaps:?}"
        );
        let winners = wythoff_moves(&heaps).filter(|next| grundy.value(next).unwrap() == 0);
        assert_eq!(Wythoff.winning_moves(heaps), Vec::from_iter(winners));
    }
    // OEIS A047708.
    assert_eq!(
        Vec::from_iter((0..12).map(|n| Wythoff.value([n, n]).unwrap())),
        [0, 2, 1, 6, 7, 8, 3, 5, 4, 16, 14, 15]
    );
    assert_eq!(Wythoff.winning_moves([u64::MAX; 2]).last(), Some(&[0, 0]));
    assert_eq!(Wythoff.losing_pair(u64::MAX), None);
    assert!(Wythoff.value([1 << 30; 2]).unwrap_err().is_limit());
}

#[test]
fn a_winning_move_has_its_label_and_the_orientation_asked_about() {
    let winners = Grundy::new(TwoHeaps { keeps_turn: false }).winning_moves(&[[9, 2]]).unwrap();
    assert_eq!(
        Vec::from_iter(winners.iter().map(|winner| (*winner.label(), winner.leaves()[0]))),
        [('a', [2, 2])]
    );
}

#[test]
fn games_outside_the_theory_are_refused() {
    let mut circle = Grundy::new(from_fn(|&n: &u32| (n > 0).then_some(n % 3 + 1)));
    for _ in 0..2 {
        let error = circle.value(&6).unwrap_err();
        assert!(
            error.is_invalid_input() && error.to_string().ends_with(": 1 -> 2 -> 3 -> 1"),
            "{error}"
        );
    }
    assert_eq!(circle.value(&0).unwrap(), 0);
    assert!(
        Grundy::new(from_fn(|&n: &u32| 0..n).misere()).value(&3).unwrap_err().is_invalid_input()
    );
    assert!(
        Grundy::new(TwoHeaps { keeps_turn: true }).value(&[1, 1]).unwrap_err().is_invalid_input()
    );
}

#[test]
fn a_table_of_values_crosses_threads() {
    let mut grundy = Grundy::new(TwoHeaps { keeps_turn: false });
    assert_eq!(grundy.value(&[9, 2]).unwrap(), 11);
    assert_eq!(std::thread::spawn(move || grundy.value(&[9, 3]).unwrap()).join().unwrap(), 10);
}

#[test]
fn a_table_knows_its_total() {
    let expecting = |total| {
        move |progress: &Progress| {
            assert!(progress.total() == Some(total) && progress.done() <= total);
            ControlFlow::Break(())
        }
    };
    let heaps = GrundysGame.values_with(100_000, Limits::new(), expecting(100_000));
    assert!(heaps.unwrap_err().is_cancelled());
    let pairs = Wythoff.value_with([299, 399], Limits::new(), expecting(300 * 400));
    assert!(pairs.unwrap_err().is_cancelled());
}

#[test]
fn deep_endless_and_cancelled_work() {
    on_small_stack(|| {
        let mut grundy = Grundy::splitting(|&n: &u64| (n.saturating_sub(2)..n).map(|left| [left]));
        let small = Limits::new().memory(1 << 20);
        assert!(
            grundy
                .value_with(&u64::MAX, small, |_| ControlFlow::Continue(()))
                .unwrap_err()
                .is_limit()
        );
        assert!(
            grundy
                .value_with(&200_000, Limits::new(), |_| ControlFlow::Break(()))
                .unwrap_err()
                .is_cancelled()
        );
        assert_eq!(grundy.value(&200_000).unwrap(), 2);
    });
}
