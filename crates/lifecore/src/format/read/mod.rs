//! From bytes to a pattern, in three steps: `decode` makes text of the bytes, `envelope` finds the
//! pattern in the text and names its format, and that format's parser fills a `Draft`.

mod decode;
mod draft;
mod envelope;
mod life;
mod macrocell;
mod mcell;
mod picture;
mod rle;
mod runs;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Apgcode;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::lines::Lines;
use crate::pattern::Pattern;
use crate::rule::{Rule, is_plain_name};
use draft::Draft;
use envelope::Kind;

/// How to read a pattern: where its rule may be found, a rule to use instead, and limits.
///
/// [`Pattern::open`] and [`str::parse`] read with the default options. The time goes by the text,
/// which the memory limit bounds. To watch or stop a long transfer, give [`read`](Self::read) a
/// reader that does so.
///
/// ```
/// use lifecore::{Limits, ReadOptions};
///
/// let options = ReadOptions::new()
///     .rule("HighLife".parse()?)
///     .limits(Limits::new().memory(1 << 20));
/// let glider = options.parse("x = 3, y = 3, rule = Unheard-of\nbo$2bo$3o!")?;
/// assert_eq!(glider.rule().to_string(), "B36/S23");
/// assert!(options.parse(&"o99b".repeat(100_000)).is_err_and(|error| error.is_limit()));
/// # Ok::<(), lifecore::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    rule: Option<Rule>,
    folders: Vec<PathBuf>,
    limits: Limits,
}

impl ReadOptions {
    /// The defaults: the file's own rule, no rule folder, and [`Limits::new`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads as if the file named this rule, with this rule's grid. Its own rule is not looked at.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// Adds a folder in which to look for `NAME.rule`. Folders are searched in the order of adding.
    ///
    /// Only a name of letters, digits and `-_+.` is looked up, so no file can lead outside them.
    #[must_use]
    pub fn rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Sets the memory for the unpacked text and the pattern together.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads a file, as [`Pattern::open`] does.
    ///
    /// # Errors
    /// As [`Pattern::open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Pattern> {
        self.with_file(path.as_ref(), |text| self.parse(text))
    }

    /// Reads to the end of a reader, or of bytes.
    ///
    /// # Errors
    /// As [`Pattern::open`].
    pub fn read(&self, reader: impl Read) -> Result<Pattern> {
        self.parse(&decode::text(reader, 0, self.limits.memory)?)
    }

    /// Reads text.
    ///
    /// # Errors
    /// As [`Pattern::open`].
    pub fn parse(&self, text: &str) -> Result<Pattern> {
        let mut draft = Draft::new(self, text.len())?;
        let found = envelope::open(decode::without_marks(text))?;
        draft.rule_text = found.preamble.clone().find_map(rle::stated_rule);
        match found.kind {
            Kind::Rle => rle::read(&found, draft),
            Kind::Life => life::read(found.with_preamble(), draft),
            Kind::Macrocell => macrocell::read(found.data, draft),
            Kind::MCell => mcell::read(found.data, draft),
            Kind::Picture => picture::read(&found, draft),
            Kind::Apgcode => {
                draft.read_preamble(&found.preamble)?;
                let rule = draft.rule()?;
                let code: Apgcode = (found.data.as_str().parse())
                    .map_err(|error| found.data.first_line().blame(error))?;
                let tree = code.tree(draft.memory())?;
                draft.finish_unplaced(tree, rule)
            }
        }
    }

    /// Parses a rule as [`Rule`] does, and looks for other names in the rule folders.
    ///
    /// A file in a folder goes before a nickname such as `Maze`, but not before a notation,
    /// `Life`, `WireWorld` or a History rule.
    ///
    /// # Errors
    /// If the rule is neither built in nor in a folder, or its file is unreadable or malformed.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let rules = folder.path();
    /// let table = "@RULE Inert\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none";
    /// std::fs::write(rules.join("Inert.rule"), table)?;
    /// let options = lifecore::ReadOptions::new().rule_folder(rules);
    /// assert_eq!(options.find_rule("Inert:T64")?.states(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_rule(&self, text: &str) -> Result<Rule> {
        Rule::resolve(text, |name| self.rule_in_folders(name))
    }

    fn rule_in_folders(&self, name: &str) -> Result<Option<Rule>> {
        if !is_plain_name(name) {
            return Ok(None);
        }
        for folder in &self.folders {
            let path = folder.join(format!("{name}.rule"));
            match path.metadata() {
                Ok(found) if found.is_file() => {}
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    return Err(Error::io(path.display(), error));
                }
                _ => continue,
            }
            return self.with_file(&path, |text| match self.compile_rule(text)? {
                rule if rule.name().eq_ignore_ascii_case(name) => Ok(Some(rule)),
                rule => Err(Error::invalid(format!("expected @RULE {name}, found @RULE {rule}"))),
            });
        }
        Ok(None)
    }

    fn compile_rule(&self, text: &str) -> Result<Rule> {
        Rule::compile(Lines::new(decode::without_marks(text)), self.limits.memory)
    }

    /// Hands the text of a file to `parse`, and names the file in any error.
    fn with_file<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let read = || {
            let file = File::open(path).map_err(|error| Error::io("cannot open", error))?;
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            parse(&decode::text(file, size, self.limits.memory)?)
        };
        read().map_err(|error| error.within(path.display()))
    }
}

impl Pattern {
    /// Reads a pattern file, whose format is recognised by its content and not by its name.
    ///
    /// The formats are RLE, macrocell, Life 1.05 and 1.06, plaintext and bare pictures, MCell and
    /// apgcode. Any of them may be gzipped, in UTF-8, UTF-16 or a legacy code page, with any line
    /// ends, indented, or between lines of prose or code fences. Memory goes by the text and the
    /// pattern's structure, never by a declared size. [`ReadOptions`] has rule folders and limits.
    ///
    /// # Errors
    /// If the file cannot be read, holds no pattern, is malformed, names an unknown rule, or needs
    /// more than the memory limit or has over 2^26 lines. The message gives the line.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("glider.cells");
    /// std::fs::write(&path, "!Name: Glider\r\n.O\r\n..O\r\nOOO")?;
    /// let glider = lifecore::Pattern::open(&path)?;
    /// assert_eq!(glider, "bo$2bo$3o!".parse()?);
    /// assert_eq!(glider.name(), Some("Glider"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        ReadOptions::new().open(path)
    }

    /// Reads a pattern from a reader or from bytes, in any format that [`Pattern::open`] knows.
    ///
    /// # Errors
    /// As [`Pattern::open`].
    ///
    /// ```
    /// let bytes = b"#C caf\xe9\n3o!";
    /// let blinker = lifecore::Pattern::read(&bytes[..])?;
    /// assert!(blinker.comments().eq(["café"]));
    /// # Ok::<(), lifecore::Error>(())
    /// ```
    pub fn read(reader: impl Read) -> Result<Self> {
        ReadOptions::new().read(reader)
    }
}

/// Reads text in any format that [`Pattern::open`] knows.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ReadOptions::new().parse(text)
    }
}

impl Rule {
    /// Reads one of Golly's `.rule` files; see [`Rule::from_rule_text`].
    ///
    /// # Errors
    /// If the file cannot be read, and as [`Rule::from_rule_text`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        ReadOptions::new().with_file(path.as_ref(), Self::from_rule_text)
    }

    /// Compiles the text of one of Golly's `.rule` files: a `@TABLE` or `@TREE`, and any `@COLORS`.
    ///
    /// A pattern under such a rule carries the text along in every format that holds a rule.
    ///
    /// # Errors
    /// If the text is malformed, if the rule brings empty space to life, or if its decision
    /// diagram needs over 1 GiB or more than a few seconds to build.
    ///
    /// ```
    /// let signal = lifecore::Rule::from_rule_text(
    ///     "@RULE Signal
    ///      @TABLE
    ///      n_states: 3
    ///      neighborhood: oneDimensional
    ///      symmetries: reflect
    ///      var any = {0,1,2}
    ///      1,2,any,2 ## wire beside a signal becomes a signal",
    /// )?;
    /// assert_eq!((signal.to_string().as_str(), signal.states()), ("Signal", 3));
    /// # Ok::<(), lifecore::Error>(())
    /// ```
    pub fn from_rule_text(text: &str) -> Result<Self> {
        ReadOptions::new().compile_rule(text)
    }
}
