//! Reads the bytes as a file of tasks, and briefly checks each of its questions.

#![no_main]

use std::ops::ControlFlow;

use combgame::Limits;
use combgame::exam::TaskFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = TaskFile::from_bytes(bytes) else {
        return;
    };
    file.warnings();
    let limits = Limits::new().memory(100_000);
    for exercise in file.exercises().flatten() {
        let _ = exercise.task().check_with(exercise.check(), limits, |_| ControlFlow::Break(()));
    }
});
