//! Reading and writing values.

use std::collections::HashSet;

use combgame::partizan::{Outcome, Player, Value};
use proptest::prelude::*;

use crate::naive::values;
use crate::{config, rows, value};

#[test]
fn reference_values() {
    for [expression, expected @ ..] in rows::<8>(include_str!("data/values.tsv")) {
        let game = value(expression);
        let numbers = [game.temperature(), game.mean(), game.left_stop(), game.right_stop()];
        assert_eq!(game.to_string(), expected[0], "{expression}");
        assert_eq!(numbers.map(|number| number.to_string()), expected[1..5], "{expression}");
        assert_eq!(game.outcome(), expected[5].parse::<Outcome>().unwrap(), "{expression}");
        assert_eq!(game.birthday().unwrap().to_string(), expected[6], "{expression}");
    }
}

#[test]
fn fractions_are_reduced() {
    assert_eq!(value("{2/8|4/8}").to_string(), "3/8");
    assert_eq!(HashSet::from(["4/8", "1/2", "3/6", "0.50"].map(value)).len(), 1);
}

#[test]
fn other_spellings() {
    for (text, canonical) in [
        ("{2||1|0}", "{2|{1|0}}"),
        ("{3|2||1|||0|-1}", "{{{3|2}|1}|{0|-1}}"),
        ("{1,{3|0}|0||-1}", "{{1,{3|0}|0}|-1}"),
        ("{||0|}", "0"),
        ("+-1", "+-1"),
        ("2+-1", "{3|1}"),
        ("2 + -1", "1"),
        ("2-1", "1"),
        ("+-(1,1*)", "{1,1*|-1,-1*}"),
        ("+-{2|1}", "{{2|1}|{-1|-2}}"),
        ("+-{1,1*}", "{1,1*|-1,-1*}"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("-^*", "v*"),
        ("^^* + vvv", "v*"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("Miny(2)", "{{2|0}|0}"),
        ("{ 1 + 1 | -(1 - *) }", "{2|-1*}"),
        ("\u{feff}−1↑∗ + ⇓ ± 1\r\n", "{v*|-2v*}"),
        ("*0 + ^0", "0"),
    ] {
        assert_eq!(value(text).to_string(), canonical, "{text}");
    }
}

#[test]
fn errors_say_where_and_what() {
    for (text, message) in [
        ("", "column 1: expected a value, found the end"),
        ("{1|", "column 4: expected a value, found the end"),
        ("{1|2", "column 5: expected `+`, `-`, `,`, `|` or `}`"),
        ("{1}", "column 3: expected `|`"),
        ("{}", "column 2: expected `|`"),
        ("{1,|2}", "column 4: expected a value"),
        ("{1|2|3}", "column 5: expected braces or a longer run of bars"),
        ("↑ + 1/3", "column 5: expected a denominator that is a power of two"),
        ("1/0", "power of two"),
        ("0.1", "power of two"),
        ("1/", "expected digits"),
        ("1 2", "column 3: expected `+`, `-` or the end, found `2`"),
        ("*2^", "column 3"),
        ("^v", "column 2"),
        ("^1/2", "column 3"),
        ("(1,2)", "column 3"),
        ("1|0", "column 2"),
        ("1 +\n on", "line 2, column 2"),
    ] {
        let error = text.parse::<Value>().unwrap_err();
        assert!(error.is_invalid_input() && error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn width_and_precision() {
    let game = value("{2|{1|0}}");
    assert_eq!(
        format!("{game:>11}|{game:3}|{game:.4}|{game:.9}"),
        "  {2|{1|0}}|{2|{1|0}}|{2|{…|{2|{1|0}}"
    );
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn display_then_parse_is_the_identity(a in values(), b in values()) {
        let sum = a + b;
        prop_assert_eq!(&value(&sum.to_string()), &sum);
        if sum.to_string().starts_with('{') {
            for player in Player::BOTH {
                prop_assert!(sum.options(player).map(|option| option.to_string()).is_sorted());
            }
        }
    }
}
