//! The general solver beside the obvious recursion, and the exam language on large games.

#[path = "../../crates/combgame/examples/classics/connect_four.rs"]
mod connect_four;

use std::collections::HashMap;
use std::time::Duration;

use combgame::Verdict;
use combgame::exam::{Action, Goal, Question, Task};
use connect_four::{Board, ConnectFour};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Minimax with a memo, as one would first write it: 1 for a win, -1 for a loss, and no distance.
fn recursion(game: &ConnectFour, board: Board, memo: &mut HashMap<Board, i8>) -> i8 {
    if let Some(&value) = memo.get(&board) {
        return value;
    }
    let value = match game.has_line(board) {
        true => -1,
        false => game.drops(board).map(|(_, next)| -recursion(game, next, memo)).max().unwrap_or(0),
    };
    memo.insert(board, value);
    value
}

fn connect_four(criterion: &mut Criterion) {
    const POSITIONS: usize = 3_945_711;
    let (game, empty) = (ConnectFour::new(5, 4).unwrap(), Board::default());
    let mut group = criterion.benchmark_group("connect_four_5x4");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("combgame", |bencher| {
        bencher.iter(|| {
            let solution = combgame::solve(&game, [empty]).unwrap();
            assert_eq!(
                (solution.verdict(&empty), solution.len()),
                (Some(Verdict::Draw), POSITIONS)
            );
        });
    });
    group.bench_function("recursion", |bencher| {
        bencher.iter(|| {
            let mut memo = HashMap::new();
            assert_eq!((recursion(&game, empty, &mut memo), memo.len()), (0, POSITIONS));
        });
    });
}

fn exam(criterion: &mut Criterion) {
    let actions = [Action::Add(1), Action::Multiply(2)];
    let mut group = criterion.benchmark_group("exam");
    group.bench_function("demo_2021_task_20", |bencher| {
        bencher.iter(|| {
            let task = Task::heaps(&[7], 1..=69, &actions, Goal::AtLeast(77)).unwrap();
            assert_eq!(task.ask("W2").unwrap().values().unwrap(), [31, 34]);
        });
    });
    for (heaps, goal, lost) in [(1, 10_000_000, 2_500_000), (2, 2000, 213_939), (3, 300, 333_093)] {
        let task = Task::heaps(&[1, 1][..heaps - 1], 1..=1, &actions, Goal::AtLeast(goal)).unwrap();
        let every_start =
            ["a", "b", "c"].into_iter().take(heaps).fold(Question::new("L"), |question, heap| {
                question.start(heap, heap.to_uppercase()).unknown(heap.to_uppercase(), 1..=goal)
            });
        group.bench_function(format!("lost_starts/{heaps}_heaps"), |bencher| {
            bencher.iter(|| assert_eq!(task.ask(&every_start).unwrap().len(), lost));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = connect_four, exam
}
criterion_main!(benches);
