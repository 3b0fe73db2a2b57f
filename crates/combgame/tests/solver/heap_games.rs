//! Random games in the exam language against a naive recursion over the definition of the classes.

use std::collections::{BTreeSet, HashMap};

use combgame::exam::{Class, Task};
use proptest::prelude::*;

use crate::formulas::Formula::{self, Name, Number};
use crate::formulas::binary;

type Heaps = [i64; 2];

const HEAPS: [Formula; 2] = [Name("a", 0), Name("b", 1)];

#[derive(Clone, Debug)]
struct Rule {
    heap: usize,
    value: Formula,
    /// `k` runs from 1 to this.
    times: Option<Formula>,
    guard: Formula,
}

#[derive(Clone, Debug)]
struct Model {
    rules: Vec<Rule>,
    end: Formula,
    foul: Formula,
    /// Whether `S` is the first heap, and the size of the other.
    start: (bool, i64),
    most: i64,
    known: HashMap<(Heaps, bool, u32), bool>,
}

impl Model {
    fn task(&self) -> Task {
        let rules = self.rules.iter().map(|Rule { heap, value, times, guard }| {
            let each =
                times.as_ref().map(|times| format!("for k in 1..{times}")).unwrap_or_default();
            format!("{} = {value} {each} if {guard}", HEAPS[*heap])
        });
        let mut starts = [self.start.1.to_string(), "S".to_owned()];
        starts.rotate_left(self.start.0.into());
        let task = Task::builder()
            .start("a", &starts[0])
            .start("b", &starts[1])
            .unknown("S", 0..=self.most);
        task.moves(rules).end(self.end.to_string()).foul(self.foul.to_string()).build().unwrap()
    }

    fn is_over(&self, heaps: Heaps) -> bool {
        self.end.value(&heaps) != Some(0)
    }

    fn next(&self, heaps: Heaps) -> BTreeSet<Heaps> {
        let mut all = BTreeSet::new();
        for rule in self.rules.iter().filter(|_| !self.is_over(heaps)) {
            for k in 1..=rule.times.as_ref().map_or(1, |times| times.value(&heaps).unwrap()) {
                let (names, mut next) = ([heaps[0], heaps[1], k], heaps);
                next[rule.heap] = rule.value.value(&names).unwrap();
                all.extend((rule.guard.value(&names) != Some(0)).then_some(next));
            }
        }
        all
    }

    /// Whether the player to move wins, or else loses, within so many of the winner's moves.
    fn within(&mut self, heaps: Heaps, wins: bool, moves: u32) -> bool {
        if self.is_over(heaps) {
            return wins == (self.foul.value(&heaps) != Some(0));
        } else if let Some(&known) = self.known.get(&(heaps, wins, moves)) {
            return known;
        }
        let mut next = self.next(heaps).into_iter();
        let holds = match wins {
            true => moves > 0 && next.any(|next| self.within(next, false, moves - 1)),
            false => next.all(|next| self.within(next, true, moves)),
        };
        self.known.insert((heaps, wins, moves), holds);
        holds
    }

    fn is(&mut self, heaps: Heaps, wins: bool, moves: u32) -> bool {
        self.within(heaps, wins, moves) && (moves == 0 || !self.within(heaps, wins, moves - 1))
    }

    fn count(&mut self, heaps: Heaps, holds: impl Fn(&mut Self, Heaps) -> bool) -> usize {
        self.next(heaps).into_iter().filter(|&next| holds(self, next)).count()
    }

    fn starts(&mut self, holds: impl Fn(&mut Self, Heaps) -> bool) -> Vec<i64> {
        let (is_first, other) = self.start;
        let heaps = |s| if is_first { [s, other] } else { [other, s] };
        (0..=self.most).filter(|&s| !self.is_over(heaps(s)) && holds(self, heaps(s))).collect()
    }
}

/// Moves that raise or lower one heap.
fn rules(rising: bool) -> impl Strategy<Value = Rule> {
    let [step, scale] = if rising { ["+", "*"] } else { ["-", "/"] };
    (0..2_usize, 0..8, 0..8, 1..4_i64).prop_map(move |(heap, kind, guard, n)| {
        let [own, other] = [heap, 1 - heap].map(|heap| HEAPS[heap].clone());
        let (value, times) = match kind {
            0..=2 => (binary(own.clone(), step, Number(n)), None),
            3..=4 => (binary(own.clone(), scale, Number(n + 1)), None),
            5 => (binary(own.clone(), step, other.clone()), None),
            6 => (binary(own.clone(), step, Name("k", 2)), Some(Number(n))),
            _ => {
                (binary(own.clone(), step, Name("k", 2)), Some(binary(own.clone(), "%", Number(5))))
            }
        };
        let guard = match guard {
            0 => binary(own.clone(), "%", Number(n + 1)),
            1 => binary(own.clone(), "<=", other),
            _ => Number(1),
        };
        // Most moves must go somewhere, and stay above zero, or hardly any game would be finite.
        let advances =
            binary(binary(value.clone(), "!=", own), "and", binary(value.clone(), ">=", Number(0)));
        let guard = if n < 3 || kind > 2 { binary(guard, "and", advances) } else { guard };
        Rule { heap, value, times, guard }
    })
}

fn models(most: impl Strategy<Value = i64>) -> impl Strategy<Value = Model> {
    let games = any::<bool>().prop_flat_map(|rising| {
        let rule = prop_oneof![15 => rules(rising), 1 => rules(!rising)];
        (Just(rising), prop::collection::vec(rule, 1..5))
    });
    (games, 0..6_usize, 0..5, (any::<bool>(), 0..9_i64), most).prop_map(
        |((rising, rules), end, foul, start, most)| {
            let [a, b] = HEAPS;
            let measure = binary(a.clone(), ["+", "+", "+", "+", "max", "*"][end], b);
            let end = match rising {
                true => binary(measure.clone(), ">=", Number(most - 3)),
                false => binary(measure.clone(), "<=", Number(9)),
            };
            let foul = match foul {
                0 => Number(1),
                1 => binary(a, "%", Number(2)),
                2 => binary(measure, ">", Number(most * 3 / 2)),
                _ => Number(0),
            };
            Model { rules, end, foul, start, most, known: HashMap::new() }
        },
    )
}

type Meaning = fn(&mut Model, Heaps) -> bool;

const QUESTIONS: [(&str, Meaning); 9] = [
    ("L0", |m, h| m.is(h, false, 0)),
    ("W1 or L1", |m, h| m.is(h, true, 1) || m.is(h, false, 1)),
    ("W2", |m, h| m.is(h, true, 2)),
    ("L2 and a+b>20", |m, h| m.is(h, false, 2) && h[0] + h[1] > 20),
    ("some(W1)", |m, h| m.count(h, |m, h| m.is(h, true, 1)) > 0),
    ("every(over)", |m, h| m.count(h, |m, h| !m.is_over(h)) == 0),
    ("count(W0 or W1)==2", |m, h| m.count(h, |m, h| m.within(h, true, 1)) == 2),
    ("not every(not some(L1))", |m, h| {
        m.count(h, |m, h| m.count(h, |m, h| m.is(h, false, 1)) > 0) > 0
    }),
    ("some(some(some(over)))", |m, h| {
        m.count(h, |m, h| m.count(h, |m, h| m.count(h, |m, h| m.is_over(h)) > 0) > 0) > 0
    }),
];

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn questions_mean_what_the_definitions_say(mut model in models(prop_oneof![12 => 10..90_i64, 1 => 1000..1300_i64])) {
        let task = model.task();
        for (ask, meaning) in QUESTIONS {
            prop_assert_eq!(task.ask(ask).unwrap().values().unwrap(), model.starts(meaning), "{} in {:?}", ask, task);
        }
    }

    #[test]
    fn whole_games_agree_with_their_tables_of_classes(mut model in models(10..200_i64)) {
        let task = model.task();
        let limits = combgame::Limits::new().memory(1 << 21);
        let Ok(classes) = task.classes_with(limits, |_| std::ops::ControlFlow::Continue(())) else {
            return Err(TestCaseError::reject("an infinite game"));
        };
        let mut lost = Vec::new();
        for (class, starts) in classes.iter().take(12).chain(classes.last_key_value()) {
            prop_assert_eq!(&task.ask(*class).unwrap(), starts, "{} in {:?}", class, task);
            if let Class::Win(moves @ ..4) = *class {
                prop_assert_eq!(starts.values().unwrap(), model.starts(|m, h| m.is(h, true, moves)));
            }
        }
        for (_, starts) in classes.iter().filter(|(class, _)| matches!(class, Class::Loss(_))) {
            lost.extend(starts.values().unwrap());
        }
        lost.sort_unstable();
        prop_assert_eq!(task.ask("L").unwrap().values().unwrap(), lost);
    }
}
