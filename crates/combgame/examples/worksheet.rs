//! Draws a different game for each pupil of a class, with its statement in Russian and its key.

#[expect(dead_code, reason = "these games are too small for limits and progress")]
mod shell;

use std::collections::HashSet;
use std::process::ExitCode;

use clap::Parser;
use combgame::Player::{First, Second};
use combgame::exam::{Action, Goal, Pick, Question, Task};
use serde_json::json;

/// Draws games with different keys for exam tasks 19 to 21, each with its statement in Russian.
#[derive(Parser)]
#[command(name = "worksheet")]
struct Args {
    /// How many games
    #[arg(long, default_value_t = 30)]
    count: usize,
    /// Another seed gives another worksheet
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// One heap: add `add` stones or multiply it by `times`, until it holds `goal`.
#[derive(Clone, Copy)]
struct Variant {
    add: u32,
    times: u32,
    goal: u32,
}

impl Variant {
    /// The answers to 19, 20 and 21, unless the game lacks one of them.
    fn key(self) -> combgame::Result<Option<[Vec<i64>; 3]>> {
        let (actions, goal) =
            ([Action::Add(self.add), Action::Multiply(self.times)], self.goal.into());
        let task = Task::one_heap(1..=goal - 1, &actions, Goal::AtLeast(goal))?;
        let key = [
            task.ask(Question::wins_after_mistake())?.pick(Pick::Min)?,
            task.ask(Question::wins_on_move(First, 2))?.pick(Pick::TwoLeast)?,
            task.ask(Question::wins_on_move(Second, 2))?.pick(Pick::Min)?,
        ];
        Ok((key.each_ref().map(Vec::len) == [1, 2, 1]).then_some(key))
    }

    fn statement(self) -> String {
        let Self { add, times, goal } = self;
        let stones = match add {
            1 => "камень",
            2..=4 => "камня",
            _ => "камней",
        };
        format!(
            "Петя и Ваня по очереди делают ходы, начинает Петя. В куче S камней, 1 ≤ S ≤ {}. Каждым ходом игрок \
             либо кладёт в кучу {add} {stones}, либо увеличивает её в {times} раза. Выигрывает тот, после чьего \
             хода число камней впервые станет не меньше {goal}.\n\
             19. Петя сходил неудачно, и Ваня сразу выиграл. При каком наименьшем S это возможно?\n\
             20. Назовите два наименьших S, при которых Петя не может выиграть первым ходом, но выигрывает \
             вторым, как бы ни играл Ваня.\n\
             21. При каком наименьшем S Ваня выигрывает не позже второго хода, как бы ни играл Петя, но не может \
             гарантировать победу первым ходом?",
            goal - 1
        )
    }
}

fn main() -> ExitCode {
    shell::run(|args: Args, out| {
        let mut variants = Vec::new();
        for (add, times) in (1..=5).flat_map(|add| [(add, 2), (add, 3), (add, 4)]) {
            variants.extend((25..=150).map(|goal| Variant { add, times, goal }));
        }
        // A linear congruential generator, so that a seed gives the same worksheet everywhere.
        let mut state = args.seed;

        let (mut sheet, mut keys) = (Vec::new(), HashSet::new());
        while sheet.len() < args.count {
            if variants.is_empty() {
                return Err(format!("there are only {} different keys", keys.len()).into());
            }
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let variant = variants.swap_remove((state >> 33) as usize % variants.len());
            sheet.extend(
                variant.key()?.filter(|key| keys.insert(key.clone())).map(|key| (variant, key)),
            );
        }

        let mut answers = String::from("Ответы");
        for (number, (variant, key)) in (1..).zip(sheet) {
            let statement = variant.statement();
            if args.json {
                writeln!(
                    out,
                    "{}",
                    json!({"variant": number, "statement": statement, "key": key})
                )?;
            } else {
                writeln!(out, "Вариант {number}\n{statement}\n")?;
                answers += &format!(
                    "\n{number:3}. 19: {}   20: {} {}   21: {}",
                    key[0][0], key[1][0], key[1][1], key[2][0]
                );
            }
        }
        if !args.json {
            writeln!(out, "{answers}")?;
        }
        Ok(())
    })
}
