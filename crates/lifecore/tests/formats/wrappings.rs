//! The ways in which people's files differ from clean ones, for every format and in combination.

use lifecore::Pattern;
use proptest::prelude::*;

use crate::support::{config, gzip, parse};

/// Each with `{}` where a comment may stand.
const SAMPLES: [&str; 11] = [
    "#CXRLE Pos=-4,7 Gen=12\n#C {}\nx = 7, y = 3, rule = B36/S23\nbo$3bo$2\no2b3o!",
    "#C {}\nx = 4, y = 3, rule = 345/2/4:T9,9\n.2A$ABCA$\n2.A",
    "#C {}\nbo$3bo$\n2o2b3o!",
    "#Life 1.05\n#D {}\n#R 23/36\n#P -3 -1\n.*\n.\n**..***",
    "#Life 1.06\n#D {}\n-2 -1\n0 0",
    "!{}\n.O\n\n\nOO..OOO",
    ".o\n...o\noo..ooo",
    "[M2] (sample)\n#R B36/S23\n#G 12\n#C {}\n$.*$...*$**..***$\n4 1 0 0 1",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 20x16\n#WRAP 1\n#D {}\n#L .AA$AB\n#L CA$..A",
    "xq4_6frc",
    "x = 2, y = 1, rule = Up\nAB!\n@RULE Up\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002",
];

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8 { mark: bool },
    Utf16 { mark: bool, big_endian: bool },
    Latin1,
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let marked = |mark| {
            if mark { format!("\u{feff}{text}") } else { text.to_owned() }
        };
        match self {
            Self::Utf8 { mark } => marked(mark).into_bytes(),
            Self::Utf16 { mark, big_endian } => {
                let bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                marked(mark).encode_utf16().flat_map(bytes).collect()
            }
            Self::Latin1 => text.chars().map(|c| c as u8).collect(),
        }
    }
}

fn encodings() -> impl Strategy<Value = Encoding> {
    prop_oneof![
        any::<bool>().prop_map(|mark| Encoding::Utf8 { mark }),
        any::<(bool, bool)>().prop_map(|(mark, big_endian)| Encoding::Utf16 { mark, big_endian }),
        Just(Encoding::Latin1),
    ]
}

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(texts)
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn a_file_as_people_bring_it_reads_like_a_clean_one(
        sample in one_of(&SAMPLES),
        above in one_of(&["", "\n\n", "Look at this!\n", "Bob found it in 2019, see below:\n\n", "https://example.org/p?id=3\n"]),
        (opening, closing) in prop::sample::select(&[("", ""), ("```\n", "\n```"), ("~~~rle\n", "\n~~~"), ("[code]\n", "\n[/code]"), ("[code]", "[/code]"), ("[CODE]", "\n[/CODE]"), ("```", "```"), ("Look: [code]", "[/code] Thanks"), ("[quote][code]", "[/code][/quote]"), ("see ````", "```` above"), ("~~~", "~~~")][..]),
        below in one_of(&["", "\n", "\n\n\n", "\n\nIt takes 5206 generations to settle.\n", "\n--\nBest regards"]),
        indent in one_of(&["", "    ", "\t", "\u{a0}\u{a0}"]),
        padding in one_of(&["", " ", " \t"]),
        line_end in one_of(&["\n", "\r\n", "\r", "\r\r\n"]),
        last_byte in one_of(&["", "\u{1a}"]),
        encoding in encodings(),
        packings in 0..3,
    ) {
        // In a rule's table, only a fence tells prose from a transition.
        let below = if sample.contains("@RULE") && opening.is_empty() { "" } else { below };
        let clean = sample.replace("{}", "déjà vu");
        let wrapped = format!("{above}{opening}{clean}{closing}{below}");
        let lines: Vec<String> = wrapped.split('\n').map(|line| format!("{indent}{line}{padding}")).collect();
        let mut bytes = encoding.encode(&(lines.join(line_end) + last_byte));
        for _ in 0..packings {
            bytes = gzip(&bytes);
        }
        let (read, clean) = (Pattern::read(&bytes[..])?, parse(&clean));
        prop_assert_eq!(&read, &clean);
        prop_assert_eq!(read.generation(), clean.generation());
        prop_assert!(clean.comments().all(|comment| read.comments().next() == Some(comment)));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_without_a_panic(
        sample in one_of(&SAMPLES),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, r"[\n\r $!#=,:@0-9a-zA-Z.*é-]{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (place, removed, added) in edits {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + removed), added.chars());
        }
        match text.into_iter().collect::<String>().parse::<Pattern>() {
            Ok(pattern) => prop_assert_eq!(parse(&pattern.to_string()), pattern),
            Err(error) => prop_assert!(error.is_invalid_input() || error.is_limit()),
        }
    }
}
