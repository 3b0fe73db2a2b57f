//! How a value is written.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use super::Value;
use super::value::{Form, Node};

/// The most characters that `Debug` writes.
const DEBUG_LENGTH: usize = 1000;

/// A value is written either as one word or as its options in braces.
enum Spelling<'a> {
    Word(String),
    Braces(&'a Node),
}

impl<'a> Spelling<'a> {
    fn of(value: &'a Value) -> Self {
        let node = match &value.0 {
            Form::Compact(compact) => return Self::Word(compact.to_string()),
            Form::Node(node) => node,
        };
        if let [[left], [right]] = node.options.each_ref().map(Vec::as_slice)
            && let (Some(left), Some(right)) = (left.to_number(), right.to_number())
            && left == -right
        {
            return Self::Word(format!("+-{left}"));
        }
        Self::Braces(node)
    }

    /// As much of the text as decides its order against a word.
    fn beginning(self, follower: char) -> String {
        match self {
            Self::Word(word) => format!("{word}{follower}"),
            Self::Braces(_) => "{".into(),
        }
    }
}

/// Each option with the character that follows it.
fn punctuated(node: &Node) -> impl Iterator<Item = (&Value, char)> {
    node.options.iter().zip(['|', '}']).flat_map(|(side, end)| {
        let follower = move |index| if index + 1 == side.len() { end } else { ',' };
        side.iter().enumerate().map(move |(index, option)| (option, follower(index)))
    })
}

/// The order of two values' texts, without writing them. Equal nodes of the two must be shared.
pub(super) fn text_order(a: &Value, b: &Value) -> Ordering {
    let (mut a, mut b) = ((a, '\0'), (b, '\0'));
    while !a.0.is_identical(b.0) {
        match (Spelling::of(a.0), Spelling::of(b.0)) {
            (Spelling::Braces(x), Spelling::Braces(y)) => {
                let mut pairs = punctuated(x).zip(punctuated(y));
                match pairs.find(|(a, b)| a.1 != b.1 || !a.0.is_identical(b.0)) {
                    Some(difference) => (a, b) = difference,
                    None => break,
                }
            }
            (x, y) => return x.beginning(a.1).cmp(&y.beginning(b.1)),
        }
    }
    a.1.cmp(&b.1)
}

impl Value {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        // The braces that are open, each with the character that follows its current option.
        let mut open = Vec::new();
        let mut next = self;
        loop {
            match Spelling::of(next) {
                Spelling::Word(word) => out.write_str(&word)?,
                Spelling::Braces(node) => open.push((punctuated(node), '{')),
            }
            next = loop {
                let Some((options, follower)) = open.last_mut() else {
                    return Ok(());
                };
                out.write_char(*follower)?;
                match options.next() {
                    Some((option, after)) => {
                        *follower = after;
                        break option;
                    }
                    None => drop(open.pop()),
                }
            };
        }
    }

    /// The text, or its first `length` characters and an ellipsis.
    fn abridged(&self, length: usize) -> String {
        let mut out = Bounded { text: String::new(), length };
        if self.spell(&mut out).is_err() {
            out.text.truncate(length);
            out.text.push('…');
        }
        out.text
    }
}

/// A buffer that fails once it holds more than `length` bytes.
struct Bounded {
    text: String,
    length: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text.push_str(piece);
        if self.text.len() > self.length { Err(fmt::Error) } else { Ok(()) }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = f.width().unwrap_or(0);
        let text = self.abridged(f.precision().unwrap_or(width));
        if f.precision().is_none() && text.ends_with('…') {
            // Too long to need padding, and perhaps too long to hold.
            return self.spell(f);
        }
        // `Formatter::pad` would apply the precision again, and cut off the ellipsis.
        let padding = width.saturating_sub(text.chars().count());
        let before = match f.align() {
            Some(fmt::Alignment::Right) => padding,
            Some(fmt::Alignment::Center) => padding / 2,
            _ => 0,
        };
        let fill = f.fill().to_string();
        write!(f, "{}{text}{}", fill.repeat(before), fill.repeat(padding - before))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.abridged(DEBUG_LENGTH))
    }
}
