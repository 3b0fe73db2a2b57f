//! A tree in the language of Graphviz.

use std::fmt::{self, Write};

use super::text::{colours, printable};
use super::tree::Tree;

impl<P, M> Tree<P, M> {
    /// The tree as a Graphviz graph. A move has the colour of its player, a position that of its winner.
    ///
    /// ```
    /// let game = combgame::from_fn(|&n: &u32| n.saturating_sub(2)..n);
    /// let dot = combgame::solve(&game, [3])?.strategy_tree(&3)?.to_dot();
    /// assert_eq!(dot.matches(" -> ").count(), 4);
    /// # Ok::<(), combgame::Error>(())
    /// ```
    pub fn to_dot(&self) -> String {
        Dot(self).to_string()
    }
}

struct Dot<'a, P, M>(&'a Tree<P, M>);

impl<P, M> fmt::Display for Dot<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {{")?;
        writeln!(f, r#"  node [shape=box, style="rounded,filled", fontname="monospace"]"#)?;
        writeln!(f, r#"  edge [fontname="sans-serif", fontsize=11]"#)?;
        for node in self.0.nodes() {
            let data = node.data();
            let (line, fill) = colours(node.winner());
            write!(f, r#"  n{} [label="{}"#, node.at, Escaped(&data.position_text))?;
            if node.is_leaf() {
                write!(f, r"\n{}", Escaped(&node.result()))?;
            }
            let width = if node.is_over() { 2 } else { 1 };
            writeln!(f, r#"", color="{line}", fillcolor="{fill}", penwidth={width}]"#)?;
            if let Some(parent) = node.parent() {
                let (line, _) = colours(Some(parent.to_move()));
                write!(
                    f,
                    r#"  n{} -> n{} [label=" {}"#,
                    parent.at,
                    node.at,
                    Escaped(self.0.name(parent.to_move()))
                )?;
                if !data.label_text.is_empty() {
                    write!(f, ": {}", Escaped(&data.label_text))?;
                }
                writeln!(f, r#"", color="{line}", fontcolor="{line}"]"#)?;
            }
        }
        writeln!(f, "}}")
    }
}

/// Text inside a quoted label, where Graphviz also reads HTML entities.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_end_matches('\n').chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '&' => f.write_str("&amp;"),
            '\n' => f.write_str(r"\n"),
            _ => f.write_char(printable(character)),
        })
    }
}
