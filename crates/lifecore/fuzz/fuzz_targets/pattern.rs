//! Any bytes are refused, or give a pattern that survives being written and read again.
//!
//! `tests/formats/data/quirks` makes a good second corpus.

#![no_main]

use libfuzzer_sys::fuzz_target;
use lifecore::{Limits, Pattern, ReadOptions};

fuzz_target!(|bytes: &[u8]| {
    let options = ReadOptions::new().limits(Limits::new().memory(1 << 20));
    let Ok(pattern) = options.read(bytes) else {
        return;
    };
    assert_eq!(pattern.to_string().parse::<Pattern>().unwrap(), pattern);
});
