//! One change that might mend a program.

use crate::language::{self, Edit, Facts};
use crate::model::{FixKind, Recipe};
use std::ops::Range;

/// The languages in which a fix can be searched for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
}

impl Syntax {
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let all = [Self::C, Self::Cpp, Self::Java, Self::Python];
        all.into_iter()
            .find(|it| recipe.syntax.as_deref() == Some(it.name()))
    }

    fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "python",
        }
    }

    pub(super) fn facts(self) -> &'static Facts {
        let language = language::named(self.name());
        language.expect("it is built in").facts()
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Patch {
    pub edits: Vec<Edit>,
    /// The statements that the edits make sense in only together. None if each stands by itself.
    pub span: Option<Range<usize>>,
    pub kind: FixKind,
    /// As `Slip::change`.
    pub change: String,
    /// How unlikely it is to be the fix, from 0 to about 100.
    pub cost: u32,
}

impl Patch {
    pub fn new(edits: Vec<Edit>, kind: FixKind, cost: u32) -> Self {
        Self {
            edits,
            span: None,
            kind,
            change: String::new(),
            cost,
        }
    }

    /// The parts of the text that it depends on.
    pub fn places(&self) -> Vec<Range<usize>> {
        match &self.span {
            Some(span) => vec![span.clone()],
            None => self.edits.iter().map(|edit| edit.place.clone()).collect(),
        }
    }
}

/// What the visible cases show of the output that is wanted.
#[derive(Debug, Default)]
pub struct Hints {
    /// How many decimals their numbers have.
    pub decimals: Vec<usize>,
    /// The widths to which their numbers are padded with zeros.
    pub zero_widths: Vec<usize>,
    /// The same for spaces.
    pub space_widths: Vec<usize>,
    /// The text between their numbers, a line at most.
    pub phrases: Vec<String>,
}

pub(super) fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
