//! Reads an expression. Whatever it evaluates to must survive display, and obey the group laws.

#![no_main]

use std::ops::ControlFlow;

use combgame::Limits;
use combgame::partizan::{Dyadic, Evaluator, Value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(number) = text.parse::<Dyadic>() {
        assert_eq!(text.parse::<Value>().unwrap(), Value::from(number));
    }
    let mut evaluator =
        Evaluator::new_with(Limits::new().memory(1 << 18), |_| ControlFlow::Break(()));
    let Ok(value) = evaluator.parse(text) else {
        return;
    };
    if let Ok(again) = evaluator.parse(&format!("{value:.4000}")) {
        assert_eq!(again, value);
    } else {
        return;
    }
    if let Ok(difference) = evaluator.subtract(&value, &value) {
        assert_eq!(difference, Value::ZERO);
    }
    if let Ok(order) = evaluator.compare(&value, &Value::ZERO) {
        assert_eq!(order, value.partial_cmp(&Value::ZERO));
    }
    let thermograph = value.thermograph();
    assert!((value.right_stop()..=value.left_stop()).contains(&thermograph.mean()));
    assert!(!thermograph.to_svg().contains("NaN"));
    if let Ok(reduced) = evaluator.reduce(&value) {
        assert_eq!(reduced.mean(), thermograph.mean());
    }
    let _ = evaluator.atomic_weight(&value);
});
