//! What can be said of a language without code.

use super::diagnostic::Cause;
use super::trace::CrashKind;
use crate::model::LibraryKind;

pub struct Facts {
    /// Of its recipe, and the value of `syntax` in any recipe.
    pub name: &'static str,
    /// The text of its recipe.toml.
    pub recipe: &'static str,
    /// The text of its advice.toml.
    pub advice: &'static str,
    pub grammar: Option<fn() -> tree_sitter::Language>,
    /// The grammar's queries for highlighting. Where two of them name one node, the later counts.
    pub highlight_queries: &'static [&'static str],
    /// Blanks what the parser should not see. Every other byte keeps its place.
    pub before_parsing: Option<fn(&str) -> String>,
    /// The grammar's nodes for strings and the like, whose insides are not code.
    pub literal_nodes: &'static [&'static str],
    /// Its nodes in which `<`, `>`, `+` and `for` are part of a type.
    pub type_nodes: &'static [&'static str],
    /// Its nodes that define or declare a function.
    pub function_nodes: &'static [&'static str],
    /// Its nodes for code that it leaves unread, such as a macro's body.
    pub unread_nodes: &'static [&'static str],

    pub header_endings: &'static [&'static str],
    /// Files and folders that its tools make, perhaps with a last `*`; and files that mark a whole folder as such.
    pub generated_names: &'static [&'static str],
    pub generated_folder_markers: &'static [&'static str],
    /// The file at which a program starts, where nothing else decides.
    pub entry_file: Option<&'static str>,
    pub linking: Linking,
    /// Whether a driver is joined to the file with `main`, and not to the one with its functions.
    pub driver_joins_main: bool,
    /// A language whose files its compiler builds too.
    pub also_builds: Option<&'static str>,
    /// Whether its files count only where there is no other language's, and its recipe only where a
    /// course has none of its own. So it can be added without changing a mark.
    pub yields_to_others: bool,
    /// The files that `attach_driver` adds.
    pub driver_files: &'static [&'static str],

    /// What `forbid` takes for keywords, beside `for`, `while`, `break` and `continue`.
    pub keywords: &'static [&'static str],
    /// Words that a slip might swap, each pair in both directions.
    pub opposites: &'static [[&'static str; 2]],
    /// Names that hold output back even on a terminal.
    pub output_buffers: &'static [&'static str],
    /// Whether a course's flags can refuse valid code.
    pub has_dialects: bool,
    /// What its recipe lacks, for an exercise on speed.
    pub optimisation_flag: Option<&'static str>,
    /// Added for instructors' checkers and oracles, as contests build them.
    pub helper_flags: &'static [&'static str],

    /// Text in a compiler's error, and what it means. The first that fits counts.
    pub error_causes: &'static [(&'static str, Cause)],
    /// Text in a crash's cause, and what it means. The first that fits counts.
    pub crash_kinds: &'static [(&'static str, CrashKind)],
    /// Patterns for a library that a build or a run did not find. The one group is its name.
    pub missing_in_build: &'static [(LibraryKind, &'static str)],
    pub missing_in_run: &'static [(LibraryKind, &'static str)],
    /// Of files that are no sources, and that a source may name without their ending.
    pub implied_endings: &'static [&'static str],
    /// Names of the standard library, with spaces between them. A build that misses one lacks only an import.
    pub often_unimported: &'static str,
}

/// How the files of one program reach each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Linking {
    /// A file names those that it needs.
    Imports,
    /// All share one space of names, and each may have a `main`.
    Classes,
    /// All share one space of names, with one `main`.
    Symbols,
}

impl Facts {
    pub(super) const NONE: Self = Self {
        name: "",
        recipe: "",
        advice: "",
        grammar: None,
        highlight_queries: &[],
        before_parsing: None,
        literal_nodes: &[],
        type_nodes: &[],
        function_nodes: &[],
        unread_nodes: &[],
        header_endings: &[],
        generated_names: &[],
        generated_folder_markers: &[],
        entry_file: None,
        linking: Linking::Imports,
        driver_joins_main: false,
        also_builds: None,
        yields_to_others: false,
        driver_files: &[],
        keywords: &[],
        opposites: &[["true", "false"]],
        output_buffers: &[],
        has_dialects: false,
        optimisation_flag: None,
        helper_flags: &[],
        error_causes: &[],
        crash_kinds: &[],
        missing_in_build: &[],
        missing_in_run: &[],
        implied_endings: &[],
        often_unimported: "",
    };
}
