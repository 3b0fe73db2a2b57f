//! Saves a tree for the examples that draw one.

use std::path::Path;

use combgame::Tree;

use crate::shell::Fallible;

/// Writes a tree in the format of the file's ending.
pub(crate) fn save<P, M>(tree: &Tree<P, M>, path: &Path) -> Fallible {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match ending.to_str() {
        Some("svg") => tree.to_svg(),
        Some("dot" | "gv") => tree.to_dot(),
        Some("txt") => format!("{tree}\n"),
        _ => {
            return Err(
                format!("{}: expected the ending .svg, .dot or .txt", path.display()).into()
            );
        }
    };
    Ok(std::fs::write(path, text).map_err(|error| format!("{}: {error}", path.display()))?)
}
