//! What the side-by-side runs share: timing whole processes, in turns.
//!
//! They need `bash` and GNU `time`, and the examples built by `cargo build --release --examples`.

#[cfg(doctest)]
mod manual;

use std::error::Error;
use std::fmt;
use std::process::Command;

/// A result whose error is only printed.
pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// What one run of a program printed and cost.
#[derive(Clone, Debug)]
pub struct Run {
    /// Standard output.
    pub output: String,
    /// CPU time, user and system together.
    pub seconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s, {:.0} MB", self.seconds, self.megabytes)
    }
}

/// The path of a built example.
///
/// # Errors
/// If it has not been built.
pub fn example(name: &str) -> Fallible<String> {
    let path = std::env::current_exe()?.with_file_name("examples").join(name);
    if !path.exists() {
        return Err("first run: cargo build --release --examples".into());
    }
    Ok(path.to_string_lossy().into_owned())
}

/// A path in the build folder, for an input that is made on the spot.
///
/// # Errors
/// If the program cannot tell where it is.
pub fn scratch_file(name: &str) -> Fallible<String> {
    Ok(std::env::current_exe()?.with_file_name(name).to_string_lossy().into_owned())
}

/// Runs a command once.
///
/// # Errors
/// If the command fails.
pub fn measure(command: &[&str]) -> Fallible<Run> {
    // GNU time knows the memory, but only the shell gives the time to the millisecond.
    let timed = r#"TIMEFORMAT=$'\n%3U %3S'; time "$@""#;
    let done = Command::new("time")
        .args(["-f", "%M", "bash", "-c", timed, "bash"])
        .args(command)
        .env("LC_ALL", "C")
        .output()?;
    let report = String::from_utf8_lossy(&done.stderr);
    let figures: Vec<f64> =
        report.split_whitespace().rev().map_while(|word| word.parse().ok()).collect();
    let (true, &[kilobytes, system, user, ..]) = (done.status.success(), &figures[..]) else {
        return Err(format!("{} failed: {report}", command[0]).into());
    };
    let output = String::from_utf8_lossy(&done.stdout).into_owned();
    Ok(Run { output, seconds: user + system, megabytes: kilobytes / 1024.0 })
}

/// Runs the commands in turn, `rounds` times over, and gives the quickest run of each.
///
/// # Errors
/// If a command fails.
pub fn race<const N: usize>(commands: [&[&str]; N], rounds: u32) -> Fallible<[Run; N]> {
    let mut best =
        commands.map(|_| Run { output: String::new(), seconds: f64::INFINITY, megabytes: 0.0 });
    for _ in 0..rounds {
        for (command, best) in commands.iter().zip(&mut best) {
            let run = measure(command)?;
            if run.seconds < best.seconds {
                *best = run;
            }
        }
    }
    Ok(best)
}
