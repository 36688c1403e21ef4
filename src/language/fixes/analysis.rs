//! All that a search needs to know of one file.

use super::finder::Finder;
use super::patch::{Hints, Patch, Syntax};
use super::prints::Print;
use super::sites::Sites;
use super::source::{Role, Source, role};
use crate::language::Code;
use crate::model::FixKind;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use tree_sitter::Node;

/// A larger file is left as it is.
const MOST_BYTES: usize = 48 << 10;
/// In a file with more statements, none is added: there would be too many to try.
const MOST_GAPS: usize = 300;

/// The statements of a file, as far as a run can report them.
#[derive(Default)]
pub struct Statements {
    pub prints: Vec<Print>,
    pub sites: Sites,
}

pub fn statements(text: &str, syntax: Syntax) -> Statements {
    if text.len() > MOST_BYTES {
        return Statements::default();
    }
    let (code, hints) = (Code::parse(text, syntax.facts()), Hints::default());
    let source = Source::new(&code, syntax);
    let finder = Finder::new(&source, &hints);
    let prints = Vec::from_iter(source.nodes.iter().filter_map(|it| finder.print(*it)));
    Statements {
        sites: Sites::of(&source, &prints),
        prints,
    }
}

/// The likeliest first. A function whose place is not wanted gets none.
pub fn patches(
    text: &str,
    syntax: Syntax,
    hints: &Hints,
    is_wanted: &dyn Fn(Range<usize>) -> bool,
) -> Vec<Patch> {
    if text.len() > MOST_BYTES {
        return Vec::new();
    }
    let code = Code::parse(text, syntax.facts());
    let source = Source::new(&code, syntax);
    let finder = Finder::new(&source, hints);
    let mut skipped: Vec<Range<usize>> = Vec::new();
    let is_in = |places: &[Range<usize>], node: Node<'_>| {
        places.iter().any(|it| it.contains(&node.start_byte()))
    };
    for &node in &source.nodes {
        if role(node) == Role::Function && !is_wanted(node.byte_range()) {
            skipped.push(node.byte_range());
        }
        if is_in(&skipped, node) {
            continue;
        }
        finder.operators(node);
        finder.values(node);
        finder.statements(node);
        finder.output(node);
        if role(node).is_loop() {
            finder.loops(node);
        }
        if role(node) == Role::Call && syntax != Syntax::Python {
            finder.formats(node);
        }
    }
    finder.declarations(|declaration| !is_in(&skipped, declaration));
    finder.prompts();
    let mut gaps = finder.gaps();
    gaps.retain(|gap| !is_in(&skipped, gap.neighbour()));
    for &gap in gaps.iter().filter(|_| gaps.len() <= MOST_GAPS) {
        finder.missing_prints(gap);
        finder.missing_statements(gap);
    }
    let mut patches = finder.patches.take();
    for patch in &mut patches {
        patch
            .edits
            .retain(|edit| text.get(edit.place.clone()) != Some(&edit.to));
    }
    patches.retain(|patch| !patch.edits.is_empty());
    patches.extend(repeated(&patches, text));
    patches.sort_by_key(|patch| patch.cost);
    let mut seen = HashSet::new();
    patches.retain(|patch| seen.insert(format!("{:?}", patch.edits)));
    patches
}

/// The same slip in several places: all over the file, or all over one line.
fn repeated(patches: &[Patch], text: &str) -> Vec<Patch> {
    use FixKind::*;
    let mut groups: BTreeMap<_, Vec<&Patch>> = BTreeMap::new();
    for patch in patches {
        let [edit] = &patch.edits[..] else { continue };
        let (from, line) = (
            &text[edit.place.clone()],
            text[..edit.place.start].rfind('\n'),
        );
        let is_literal =
            from.starts_with(|c: char| c.is_ascii_digit()) && !["0", "1"].contains(&from);
        let (in_file, in_line) = match patch.kind {
            Address | Break | Return | Initialiser => {
                ((patch.cost <= 14).then_some(("", "")), false)
            }
            PrintFormat | PrintSpacing | PrintText | Reading | Comparison | Function => {
                (Some((from, &*edit.to)), true)
            }
            Variable | Constant | OffByOne => (is_literal.then_some((from, &*edit.to)), true),
            Operator | Condition => (None, true),
            _ => (None, false),
        };
        if let Some(change) = in_file {
            groups
                .entry((patch.kind, change, None))
                .or_default()
                .push(patch);
        }
        if in_line {
            groups
                .entry((patch.kind, (from, &*edit.to), Some(line)))
                .or_default()
                .push(patch);
        }
    }
    let together = |mut group: Vec<&Patch>| {
        group.dedup_by_key(|it| it.edits[0].place.clone());
        let first = *group.first().filter(|_| (2..=12).contains(&group.len()))?;
        // A new statement cannot be chosen at run time apart from its neighbour.
        let spans = group.iter().filter_map(|it| it.span.clone());
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let is_format = matches!(first.kind, PrintFormat | Reading | Address | Break);
        Some(Patch {
            edits: group.iter().map(|it| it.edits[0].clone()).collect(),
            span,
            cost: first.cost + if is_format { 1 } else { 10 },
            ..first.clone()
        })
    };
    groups.into_values().filter_map(together).collect()
}
