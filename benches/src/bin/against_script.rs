//! Races the `exam` example against the usual Python script: recursion under `lru_cache`.
//!
//! Both count the lost starts of the game that adds one to, or doubles, any heap, as whole
//! processes. It needs `python3`.

use benches::{Fallible, example, race, scratch_file};
use serde_json::{Map, Value, json};

const ROUNDS: u32 = 3;

/// The script, written out for these heaps. It takes large heaps first, or it would run out of stack.
fn script(heaps: &[&str], goal: u32) -> String {
    let (position, total) = (heaps.join(", "), heaps.join(" + "));
    let mut moves = Vec::new();
    let mut loops = String::new();
    for (at, heap) in heaps.iter().enumerate() {
        moves
            .extend(["+ 1", "* 2"].map(|action| {
                format!("({})", position.replace(heap, &format!("{heap} {action}")))
            }));
        let others: String = heaps[..at].iter().map(|other| format!(" - {other}")).collect();
        loops += &format!(" for {heap} in range({goal}{others} - 1, 0, -1)");
    }
    format!(
        "import functools
@functools.lru_cache(maxsize=None)
def wins({position}):
    for {position} in ({}):
        if {total} >= {goal} or not wins({position}):
            return True
    return False
print(sum(not wins({position}){loops}))",
        moves.join(", ")
    )
}

fn task(heaps: &[&str], goal: u32) -> Value {
    let start: Map<_, _> =
        heaps.iter().map(|&heap| (heap.into(), heap.to_uppercase().into())).collect();
    let range: Map<_, _> =
        heaps.iter().map(|heap| (heap.to_uppercase(), json!([1, goal - 1]))).collect();
    let moves: Vec<_> =
        heaps.iter().flat_map(|heap| [format!("{heap}+=1"), format!("{heap}*=2")]).collect();
    json!([{
        "start": start, "range": range, "moves": moves, "end": format!("{}>={goal}", heaps.join("+")),
        "questions": [{"ask": "L", "pick": "count"}],
    }])
}

fn main() -> Fallible<()> {
    let (exam, file) = (example("exam")?, scratch_file("against_script.json")?);
    for (count, goal) in [(1, 10_000_000), (2, 2000), (3, 300)] {
        let heaps = &["a", "b", "c"][..count];
        std::fs::write(&file, task(heaps, goal).to_string())?;
        let [ours, theirs] =
            race([&[&exam, &file, "--json"], &["python3", "-c", &script(heaps, goal)]], ROUNDS)?;
        let answer = serde_json::from_str::<Value>(&ours.output)?["answer"][0].to_string();
        if answer != theirs.output.trim() {
            return Err(format!(
                "exam finds {answer} lost starts, and the script {}",
                theirs.output
            )
            .into());
        }
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "{count} heaps to {goal}, {answer} lost: exam {ours}; script {theirs}; {ratio:.0} times as fast"
        );
    }
    Ok(())
}
