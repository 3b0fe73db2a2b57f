//! Races the `life` example against `bgolly` with its best algorithm, one thread each, and checks
//! that both reach the same population.

use std::path::{Path, PathBuf};

use benches::{Fallible, Run, example, measure, race, scratch_file};
use clap::Parser;

/// Races the `life` example against bgolly.
#[derive(Parser)]
struct Args {
    /// Run only the workloads whose names contain one of these
    only: Vec<String>,
    /// The folder with Golly's Patterns and Rules
    #[arg(long, default_value = "/usr/share/golly")]
    golly: PathBuf,
    /// Runs of each program; the quickest counts
    #[arg(long, default_value_t = 5)]
    rounds: u32,
    /// Race the automatic choice against each pinned engine instead
    #[arg(long)]
    engines: bool,
}

enum Input {
    /// A file among Golly's patterns.
    Shipped(&'static str),
    /// A half-full square: its side, its seed and its rule.
    Soup(u32, u64, &'static str),
}

struct Workload {
    name: &'static str,
    input: Input,
    generations: String,
    algorithm: &'static str,
    /// bgolly's step, where its own choice would be slower.
    step: Option<&'static str>,
    megabytes: Option<&'static str>,
}

impl Workload {
    fn new(
        name: &'static str,
        input: Input,
        generations: impl ToString,
        algorithm: &'static str,
    ) -> Self {
        Self {
            name,
            input,
            generations: generations.to_string(),
            algorithm,
            step: None,
            megabytes: None,
        }
    }

    fn step(self, step: &'static str) -> Self {
        Self { step: Some(step), ..self }
    }

    fn counts_for_mean(&self) -> bool {
        self.algorithm == "HashLife" && self.megabytes.is_none()
    }

    /// The pattern file, made by `life` if it is a soup.
    fn file(&self, life: &str, golly: &Path) -> Fallible<String> {
        match self.input {
            Input::Shipped(name) => {
                Ok(golly.join("Patterns").join(name).to_string_lossy().into_owned())
            }
            Input::Soup(side, seed, rule) => {
                let file = scratch_file("soup.rle")?;
                let (side, seed) = (side.to_string(), seed.to_string());
                measure(&[life, "--soup", &seed, "--side", &side, "--rule", rule, "--out", &file])?;
                Ok(file)
            }
        }
    }
}

#[rustfmt::skip]
fn workloads() -> Vec<Workload> {
    use Input::{Shipped, Soup};
    let (new, twinprimes) = (Workload::new, "Life/Miscellaneous/twinprimes.rle");
    vec![
        Workload::new("metapixel galaxy", Shipped("HashLife/metapixel-galaxy.mc.gz"), format!("1{:050}", 0), "HashLife"),
        new("Turing machine", Shipped("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1_000_000, "HashLife"),
        new("gotts-dots", Shipped("HashLife/gotts-dots.mc"), 1 << 24, "HashLife"),
        new("metacatacryst", Shipped("HashLife/metacatacryst.mc"), 1 << 28, "HashLife"),
        new("twinprimes", Shipped(twinprimes), 1 << 18, "HashLife"),
        new("ark2", Shipped("Life/Methuselahs/ark2.rle"), 500_000, "HashLife"),
        Workload { megabytes: Some("24"), ..new("twinprimes in 24 MB", Shipped(twinprimes), 1 << 18, "HashLife").step("16384") },
        new("plane soup", Soup(2048, 2, "B3/S23"), 20_000, "QuickLife").step("20000"),
        new("torus soup", Soup(2048, 2, "B3/S23:T2048,2048"), 512, "QuickLife").step("1"),
        new("isotropic soup", Soup(2048, 3, "B3/S2-i34q"), 20_000, "QuickLife").step("20000"),
        new("Star Wars soup", Soup(256, 4, "345/2/4"), 1024, "Generations"),
        new("WireWorld primes", Shipped("WireWorld/primes.mc"), 1 << 20, "RuleLoader"),
        new("Codd constructor", Shipped("Self-Rep/Codd/golly-constructor.rle.gz"), 1 << 20, "RuleLoader"),
        new("Larger than Life guns", Shipped("Larger-than-Life/GunCollection.rle"), 500, "Larger than Life").step("500"),
        new("Larger than Life range 100", Shipped("Larger-than-Life/R100-NN-bug.rle"), 500, "Larger than Life").step("500"),
    ]
}

fn population(run: &Run) -> Fallible<serde_json::Value> {
    Ok(serde_json::from_str::<serde_json::Value>(&run.output)?["population"].take())
}

fn main() -> Fallible<()> {
    let (args, life) = (Args::parse(), example("life")?);
    let rules = format!("{}/Rules/", args.golly.display());
    let mut ratios = Vec::new();
    for workload in workloads() {
        let Workload { name, ref generations, algorithm, step, megabytes, .. } = workload;
        if !args.only.is_empty() && !args.only.iter().any(|part| name.contains(part)) {
            continue;
        }
        let file = workload.file(&life, &args.golly)?;
        let mut ours = vec![&*life, &file, "--json", "--rules", &rules, "--gens", generations];
        ours.extend(megabytes.into_iter().flat_map(|cap| ["--memory", cap]));
        if args.engines {
            race_engines(name, &ours, args.rounds)?;
            continue;
        }

        let mut theirs =
            vec!["bgolly", "-q", "-q", "-s", &rules, "-a", algorithm, "-m", generations];
        theirs.extend(["-M", megabytes.unwrap_or("4000")]);
        theirs.extend(step.into_iter().flat_map(|step| ["-i", step]));
        let [mine, peer] = race([&ours, &[&theirs[..], &[&file]].concat()], args.rounds)?;

        let is_hashed = !matches!(algorithm, "QuickLife" | "Larger than Life");
        let answer = scratch_file(if is_hashed { "answer.mc" } else { "answer.rle" })?;

        measure(&[&theirs[..], &["-o", &answer, &file]].concat())?;
        let expected = population(&measure(&[&life, &answer, "--json", "--rules", &rules])?)?;
        if population(&mine)? != expected {
            return Err(
                format!("{name}: bgolly has {expected} cells, and life {}", mine.output).into()
            );
        }
        let ratio = peer.seconds / mine.seconds;
        println!("{name:27} life {mine}; bgolly {peer}; {ratio:.1} times as fast");
        ratios.extend(workload.counts_for_mean().then_some(ratio));
    }
    if ratios.len() > 1 {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("geometric mean of {} hashlife runs: {mean:.1}", ratios.len());
    }
    Ok(())
}

fn race_engines(name: &str, command: &[&str], rounds: u32) -> Fallible<()> {
    let auto = measure(command)?;
    // An engine that needs ten times as long is not the better one, and need not finish.
    let patience = format!("{:.1}", 10.0 * auto.seconds + 0.5);
    print!("{name:27}");
    for engine in ["hashlife", "tiles"] {
        let pinned = [&["timeout", &patience], command, &["--engine", engine]].concat();
        match race([command, &pinned], rounds) {
            Ok([auto, run]) if population(&run)? == population(&auto)? => {
                print!(
                    " {engine} {:.3} s, auto {:.3} s, ratio {:.2};",
                    run.seconds,
                    auto.seconds,
                    auto.seconds / run.seconds
                );
            }
            Ok(_) => return Err(format!("{name}: {engine} has other cells").into()),
            Err(_) => print!(" {engine} refuses or is far slower;"),
        }
    }
    println!();
    Ok(())
}
