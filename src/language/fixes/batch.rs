//! Many patches in one build. The program takes the one that its environment names.
//!
//! C, C++ and Java get a choice at each patch's site. Python gets a runner that edits a copy of the
//! program. Each counts the steps of loops, so that an endless version ends whatever the machine's load.

use super::patch::{Patch, Syntax, holds};
use super::sites::{Form, Guards, Sites};
use crate::language::diagnostic::Severity;
use crate::language::{Edit, Sources, edited, messages, words};
use crate::model::Recipe;
use regex::Regex;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

pub(super) const JAVA_CLASS: &str = "judge_locate.Variants";
const JAVA_FILE: &str = "judge_locate/Variants.java";
pub(super) const PYTHON_RUNNER: &str = "judge_variants.py";
const PYTHON_TABLE: &str = "judge_variants.json";
/// Starts the line of a version in C or Java, before its number. A compiler's error there is that version's.
const OWNER: &str = "/*judge-version ";

/// One of the student's files, and its versions by number.
pub struct BatchFile<'a> {
    pub text: &'a str,
    pub sites: &'a Sites,
    /// Added to the position of each site, to tell those of different files apart.
    pub first_site: usize,
    pub patches: Vec<(usize, &'a Patch)>,
}

/// Whether a patch can share a build with others.
pub fn can_share(syntax: Syntax, sites: &Sites, patch: &Patch) -> bool {
    syntax == Syntax::Python || sites.switches(patch).is_some()
}

/// The most versions in one build, and the most bytes that they may copy, where `wanted` are to run next.
pub fn capacity(syntax: Syntax, wanted: usize) -> (usize, usize) {
    match syntax {
        Syntax::C => (wanted, 512 << 10),
        // A build takes long, however few versions it has.
        Syntax::Cpp => (3 * wanted, 256 << 10),
        // A method may not be larger than 64 KiB once it is compiled.
        Syntax::Java => (2 * wanted, 48 << 10),
        Syntax::Python => (wanted, usize::MAX),
    }
}

/// The versions that share one build.
pub struct Batch<'a> {
    pub syntax: Syntax,
    pub files: Vec<BatchFile<'a>>,
    /// Whether the program can also report the statements that it runs.
    pub is_traced: bool,
}

impl Batch<'_> {
    /// What is handed in, in place of each file.
    pub fn texts(&self) -> Vec<String> {
        let text = |(at, file): (usize, &BatchFile<'_>)| match self.syntax {
            Syntax::Python => format!("{}\n# judge-file {at}\n", file.text),
            _ => with_choices(file, self.syntax, self.is_traced),
        };
        self.files.iter().enumerate().map(text).collect()
    }

    /// Adds what those texts rely on.
    pub fn add_support(&self, sources: &mut Sources) {
        static EXITS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(java\.lang\.)?(System\.exit|Runtime\.getRuntime\(\)\.halt)\(")
                .expect("a fixed pattern")
        });
        match self.syntax {
            Syntax::Python => {
                let table = Vec::from_iter(self.files.iter().map(python_table));
                sources.add_foreign(PYTHON_TABLE, json!(table).to_string());
                sources.add_foreign(PYTHON_RUNNER, include_str!("variants.py"));
            }
            Syntax::Java => {
                for path in sources.compiled.clone() {
                    let text = EXITS
                        .replace_all(&sources.text(&path), format!("{JAVA_CLASS}.exit("))
                        .into_owned();
                    sources.files.insert(path, text.into_bytes());
                }
                sources.add_foreign(JAVA_FILE, include_str!("Variants.java"));
                sources.compiled.push(JAVA_FILE.to_owned());
            }
            Syntax::C | Syntax::Cpp => {
                let users = sources
                    .own()
                    .filter(|(_, text)| text.contains("judge_step()"));
                let with_header = users.map(|(path, text)| {
                    (
                        path.clone(),
                        [include_str!("variants.h"), &text].concat().into_bytes(),
                    )
                });
                let with_header = Vec::from_iter(with_header);
                sources.files.extend(with_header);
            }
        }
    }
}

/// A version goes by its lines, since a repair may move the bytes of a file.
fn python_table(file: &BatchFile<'_>) -> serde_json::Value {
    let text = file.text;
    let line_of = |at: usize| 1 + text[..at].matches('\n').count();
    let sites = file.sites.all.iter().zip(file.first_site..);
    let sites = sites
        .map(|(site, number)| json!([number, line_of(site.place.start), line_of(site.place.end)]));
    let version = |(number, patch): &(usize, &Patch)| {
        let (start, end) = (
            patch.edits.iter().map(|it| it.place.start).min()?,
            patch.edits.iter().map(|it| it.place.end).max()?,
        );
        let lines = text[..start].rfind('\n').map_or(0, |at| at + 1)
            ..text[end..].find('\n').map_or(text.len(), |at| end + at);
        let new = edited_part(text, &lines, patch.edits.iter());
        Some((
            number.to_string(),
            json!([line_of(start) - 1, line_of(end), new]),
        ))
    };
    let imports = text.lines().filter_map(|line| {
        words(
            line.strip_prefix("import ")
                .or(line.strip_prefix("from "))?,
        )
        .next()
    });
    json!({
        "sites": Vec::from_iter(sites),
        "versions": BTreeMap::from_iter(file.patches.iter().filter_map(version)),
        "imports": Vec::from_iter(imports),
    })
}

fn with_choices(file: &BatchFile<'_>, syntax: Syntax, is_traced: bool) -> String {
    let is_java = syntax == Syntax::Java;
    let name = |member: &str| match is_java {
        true => format!("{JAVA_CLASS}.{member}"),
        false => format!("judge_{member}"),
    };
    let (chosen, step) = (name("chosen"), name("step()"));
    let everywhere = file.sites.guards.edits(&step);
    let mut versions: BTreeMap<usize, Vec<(usize, String)>> = BTreeMap::new();
    for &(number, patch) in &file.patches {
        for site in file.sites.switches(patch).unwrap_or_default() {
            let place = &file.sites.all[site].place;
            let text = match brings_loop(patch) {
                true => reparsed_version(file.text, place, patch, syntax, &step),
                false => edited_part(
                    file.text,
                    place,
                    inside(&everywhere, place).chain(&patch.edits),
                ),
            };
            versions.entry(site).or_default().push((number, text));
        }
    }
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for (at, site) in file.sites.all.iter().enumerate() {
        let own = versions.remove(&at).unwrap_or_default();
        let choices = |[open, middle, close]: [&str; 3]| {
            let choice = |(number, text): &(usize, String)| {
                format!(
                    "\n{OWNER}{number}*/ {open}{chosen} == {number}{middle}{text}\n{close}\n{OWNER}0*/"
                )
            };
            String::from_iter(own.iter().map(choice))
        };
        let report = match (is_traced, &site.form) {
            (false, _) | (_, Form::Expression { .. }) => String::new(),
            (true, Form::Print) => format!("{}({});", name("prints"), file.first_site + at),
            (true, _) => format!("{}({});", name("runs"), file.first_site + at),
        };
        let statements = || choices(["if (", ") { ", "} else"]);
        let (opening, closing) = match &site.form {
            Form::FunctionBody {
                returns_value: true,
            } if is_java => (
                format!("{{ {step}; {report} {} if (true) ", statements()),
                " throw new Error(); }",
            ),
            Form::FunctionBody { .. } => (format!("{{ {step}; {report} {} ", statements()), " }"),
            _ if own.is_empty() && report.is_empty() => continue,
            Form::Expression { lead } => (
                format!("({} {lead}(", choices(["", &format!(" ? {lead}("), ") :"])),
                "))",
            ),
            _ => (format!("{{ {report} {} ", statements()), " }"),
        };
        openings.push(Edit::insert(site.place.start, opening));
        closings.push(Edit::insert(site.place.end, closing));
    }
    // At one position: inner sites close before outer ones, and a loop's count comes before its body opens.
    closings.reverse();
    edited(file.text, [closings, everywhere, openings].concat())
}

/// A part of the text, with those of the edits made that lie in it.
fn edited_part<'e>(
    text: &str,
    part: &Range<usize>,
    edits: impl Iterator<Item = &'e Edit>,
) -> String {
    let own = edits.filter(|edit| holds(part, &edit.place));
    let shifted = |edit: &Edit| {
        Edit::new(
            edit.place.start - part.start..edit.place.end - part.start,
            &edit.to,
        )
    };
    edited(&text[part.clone()], own.map(shifted).collect())
}

fn inside<'e>(edits: &'e [Edit], part: &Range<usize>) -> impl Iterator<Item = &'e Edit> {
    edits
        .iter()
        .filter(|edit| part.start < edit.place.start && edit.place.end < part.end)
}

fn brings_loop(patch: &Patch) -> bool {
    let is_loop = |edit: &Edit| words(&edit.to).any(|word| ["for", "while"].contains(&word));
    // New braces start where the count of a loop's steps would stand.
    patch
        .edits
        .iter()
        .any(|edit| is_loop(edit) || edit.to == " {")
}

/// The text of a site with a patch made, where that adds or moves a loop whose steps must be counted.
fn reparsed_version(
    text: &str,
    site: &Range<usize>,
    patch: &Patch,
    syntax: Syntax,
    step: &str,
) -> String {
    let own = edited_part(text, site, patch.edits.iter());
    let place = site.start..site.start + own.len();
    let whole = edited(text, vec![Edit::new(site.clone(), own)]);
    let guards = Guards::of_text(&whole, syntax).edits(step);
    edited_part(&whole, &place, inside(&guards, &place))
}

/// The versions that a compiler's errors lie in.
pub fn refused(output: &str, sources: &Sources, recipe: &Recipe) -> BTreeSet<usize> {
    let mut owners: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for path in sources
        .files
        .keys()
        .filter(|it| !sources.foreign.contains(*it))
    {
        let mut owner = 0;
        let of_line = |line: &str| {
            let named = line
                .strip_prefix(OWNER)
                .and_then(|it| it.split('*').next()?.parse().ok());
            owner = named.unwrap_or(owner);
            owner
        };
        owners.insert(path, sources.text(path).lines().map(of_line).collect());
    }
    let errors = messages::diagnostics(output.lines(), sources, recipe)
        .filter(|it| it.severity == Severity::Error);
    let owner = errors.filter_map(|it| {
        owners
            .get(it.file.as_deref()?)?
            .get((it.line? as usize).checked_sub(1)?)
            .copied()
    });
    owner.filter(|&number| number > 0).collect()
}

/// The recipe, with flags for a quick build that no warning stops.
pub fn lenient(recipe: &Recipe, syntax: Syntax) -> Recipe {
    let mut recipe = recipe.clone();
    let compiler = recipe.build.first().cloned().unwrap_or_default();
    let flags: &[&str] = match syntax {
        Syntax::Java if compiler.contains("javac") => {
            recipe
                .build
                .retain(|word| word != "-Werror" && !word.starts_with("-Xlint"));
            &[
                "-nowarn",
                "-g:none",
                "-Xmaxerrs",
                "10000",
                "-XDshould-stop.ifError=FLOW",
                "-XDstringConcat=inline",
            ]
        }
        Syntax::C | Syntax::Cpp if is_like_gcc(&compiler) => &["-w", "-O0"],
        Syntax::Python => {
            recipe.build.clear();
            &[]
        }
        _ => &[],
    };
    recipe.build.extend(flags.iter().map(|it| it.to_string()));
    recipe
}

pub(super) fn is_like_gcc(compiler: &str) -> bool {
    ["cc", "g++", "c++", "clang"]
        .iter()
        .any(|name| compiler.contains(name))
}
