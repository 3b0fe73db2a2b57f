//! Text as editors and shells really write it.

use std::io::{self, BufRead, ErrorKind};

/// The lines of `input` as they arrive, in UTF-8 or the UTF-16 of Windows, however they end.
pub(crate) fn lines<'a>(
    input: impl BufRead + 'a,
) -> io::Result<impl Iterator<Item = io::Result<String>> + 'a> {
    let mut input: Box<dyn BufRead> = Box::new(input);
    let unit: Option<fn([u8; 2]) -> u16> = match input.fill_buf()? {
        [0xff, 0xfe, ..] | [_, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    if let Some(unit) = unit {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let (pairs, odd_byte) = bytes.as_chunks();
        let text =
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
        let text = text.ok().filter(|_| odd_byte.is_empty());
        let broken = || io::Error::new(ErrorKind::InvalidData, "the input is broken UTF-16");
        input = Box::new(io::Cursor::new(text.ok_or_else(broken)?));
    }
    let without_mark = |line: &str| Ok(line.trim_start_matches('\u{feff}').to_owned());
    Ok(input.lines().flat_map(move |line| match line {
        Ok(line) => line.split('\r').map(without_mark).collect(),
        Err(error) => vec![Err(error)],
    }))
}
