//! Optimal red-and-black side by side with the Storm model checker in exact mode.
//!
//! Each side is a whole process that prints the value of every fortune, and the two must agree.

use std::fmt::Write;

use benches::{Fallible, Run, race};
use boldplay::{Fraction, Probability, RedAndBlack};
use clap::Parser;

/// Builds the decision process from the PRISM text in its argument, and prints each fortune's value.
const DRIVER: &str = r#"
import json, sys, tempfile, stormpy
sys.set_int_max_str_digits(0)
with tempfile.NamedTemporaryFile("w", suffix=".nm") as source:
    print(sys.argv[1], file=source, flush=True)
    program = stormpy.parse_prism_program(source.name)
goal = stormpy.parse_property("Pmax=? [F fortune=target]", program)
wanted = stormpy.BuilderOptions([goal.get_raw_formula()])
wanted.set_build_state_valuations(True)
process = stormpy.build_model[stormpy.Rational](program, options=wanted)
solved = stormpy.model_checking(process, goal, environment=stormpy.environments.exact())
fortune = lambda state: json.loads(str(process.state_valuations.to_json(state)))["fortune"]
for state in sorted(range(process.nr_states), key=fortune):
    print(solved.get_value(state))
"#;

#[derive(Parser)]
struct Args {
    /// A Python that has stormpy 2.0
    #[arg(long, default_value = "python3")]
    python: String,
    /// The probability of winning a stake
    #[arg(long, default_value = "2/5")]
    p: Probability,
    /// The fortune at which the game is won
    #[arg(long, default_value_t = 1000)]
    target: u64,
    /// The largest stake allowed
    #[arg(long)]
    limit: Option<u64>,
    /// Runs of each program; the quickest counts
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Be our side of the race
    #[arg(long, hide = true)]
    solve: bool,
}

fn prism(game: &RedAndBlack) -> Result<String, std::fmt::Error> {
    let (p, target) = (game.p(), game.target());
    let mut text =
        format!("mdp\nconst int target = {target};\nmodule gambler\nfortune : [0..target];\n");
    for stake in game.legal_stakes(target / 2) {
        let outcomes =
            format!("{p}:(fortune'=fortune+{stake}) + (1-{p}):(fortune'=fortune-{stake})");
        writeln!(text, "[] min(fortune, target-fortune) >= {stake} -> {outcomes};")?;
    }
    Ok(text + "[] min(fortune, target-fortune) = 0 -> true;\nendmodule\ninit true endinit")
}

fn values(run: &Run) -> boldplay::Result<Vec<Fraction>> {
    run.output.lines().map(str::parse).collect()
}

fn main() -> Fallible<()> {
    let args = Args::parse();
    let mut game = RedAndBlack::new(args.p, args.target)?;
    if let Some(limit) = args.limit {
        game = game.with_limit(limit)?;
    }
    if args.solve {
        let optimal = game.optimal()?;
        for fortune in 0..=game.target() {
            println!("{}", optimal.win_probability(fortune)?);
        }
        return Ok(());
    }
    let this_program: Vec<String> = std::env::args().collect();
    let solve: Vec<&str> = this_program.iter().map(String::as_str).chain(["--solve"]).collect();
    let [ours, theirs] =
        race([&solve, &[&args.python, "-c", DRIVER, &prism(&game)?]], args.rounds)?;
    if values(&ours)? != values(&theirs)? {
        return Err("the values differ from Storm's".into());
    }
    let ratio = theirs.seconds / ours.seconds;
    println!("{game}: boldplay {ours}; Storm {theirs}; {ratio:.0} times as fast");
    Ok(())
}
