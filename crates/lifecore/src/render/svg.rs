//! Pictures as SVG: one path for each colour, made of the runs in each row.

use std::fmt;

use super::picture::{Picture, RULED_FROM};
use crate::rule::Colour;

impl Picture {
    /// The text of an SVG file, with the pattern's name as its title.
    ///
    /// ```
    /// use lifecore::Classic;
    ///
    /// let svg = Classic::Pulsar.pattern().picture().to_svg();
    /// assert!(svg.starts_with("<svg") && svg.contains("<title>pulsar</title>"));
    /// ```
    pub fn to_svg(&self) -> String {
        Svg(self).to_string()
    }
}

struct Svg<'a>(&'a Picture);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Picture { view, palette, title, .. } = self.0;
        let (width, height, side) = (view.width(), view.height(), view.zoom().pixels);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
        )?;
        if let Some(title) = title {
            writeln!(f, "<title>{}</title>", escaped(title))?;
        }
        let ground = hex(palette[0]);
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#)?;

        let mut paths = vec![String::new(); palette.len()];
        for (y, row) in self.0.rows().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] != 0 {
                    paths[usize::from(run[0])] += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                }
                x += run.len();
            }
        }
        for (path, &colour) in paths.iter().zip(palette).filter(|(path, _)| !path.is_empty()) {
            let fill = hex(colour);
            writeln!(f, r#"<path transform="scale({side})" fill="{fill}" d="{path}"/>"#)?;
        }

        if side >= RULED_FROM {
            write!(f, r#"<path fill="{ground}" d=""#)?;
            for x in (side - 1..width).step_by(side as usize) {
                write!(f, "M{x} 0h1V{height}h-1z")?;
            }
            for y in (side - 1..height).step_by(side as usize) {
                write!(f, "M0 {y}H{width}v1H0z")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</svg>")
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A user's text as XML character data, less the characters that XML cannot hold.
fn escaped(text: &str) -> String {
    let is_barred = |symbol: char| symbol.is_control() || matches!(symbol, '\u{FFFE}' | '\u{FFFF}');
    let text = text.replace(is_barred, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
