//! Pictures as text.

use std::fmt::{self, Write};

use super::picture::Picture;

impl Picture {
    /// Text for a terminal with 24-bit colour. Each character is one pixel wide and two high, so
    /// that cells are about square.
    ///
    /// ```
    /// use lifecore::{Classic, Picture, View, Zoom};
    ///
    /// let screen = View::centred(1, 1, 80, 48, Zoom::pixels_per_cell(1))?;
    /// let text = Picture::new(&Classic::Glider.pattern(), &screen).to_ansi();
    /// assert_eq!(text.lines().count(), 24);
    /// # Ok::<(), lifecore::Error>(())
    /// ```
    pub fn to_ansi(&self) -> String {
        let width = self.view.width() as usize;
        let mut text = String::new();
        for lines in self.indices().chunks(2 * width) {
            // The foreground and background in force.
            let mut inks = [None; 2];
            for x in 0..width {
                let (upper, lower) = (lines[x], lines.get(width + x).copied().unwrap_or(0));
                // The glyph has the cells' shape, so that they show without colour too.
                let (glyph, wanted) = match (upper, lower) {
                    (0, 0) => (' ', [inks[0].unwrap_or(0), 0]),
                    (0, _) => ('▄', [lower, upper]),
                    _ if upper == lower => ('█', [upper, lower]),
                    _ => ('▀', [upper, lower]),
                };
                for (ink, code) in [(0, 38), (1, 48)] {
                    if inks[ink].replace(wanted[ink]) != Some(wanted[ink]) {
                        let [red, green, blue] = self.palette[usize::from(wanted[ink])];
                        text += &format!("\x1b[{code};2;{red};{green};{blue}m");
                    }
                }
                text.push(glyph);
            }
            text += "\x1b[0m\n";
        }
        text
    }

    fn symbol(&self, sample: u8) -> char {
        match sample {
            0 => '.',
            _ if self.view.zoom().level > 0 => match sample {
                ..56 => '░',
                56..128 => '▒',
                128..208 => '▓',
                _ => '█',
            },
            _ if self.palette.len() == 2 => 'O',
            1..=24 => char::from(b'@' + sample),
            // RLE takes two letters here, so go on with the accented ones.
            _ => char::from_u32(0x100 + u32::from(sample - 25)).unwrap_or('?'),
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            (row.iter()).try_for_each(|&sample| f.write_char(self.symbol(sample)))?;
            f.write_char('\n')
        })
    }
}
