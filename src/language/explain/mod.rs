//! Errors, warnings and crashes in a student's words, by the rules in each language's `advice.toml`.

mod placement;
mod rules;

use super::diagnostic::Diagnostic;
use super::source_line::{Explanation, SourceLine, own_path};
use super::{Code, Facts, Sources, Token, of, words};
use crate::model::{DiagnosisKind, Message, Recipe, msg};
use crate::text::{self, lookalikes};
use placement::{Placement, Reported};
use regex::Regex;
use rules::{Arguments, Rule, Rules, fit};
use std::cell::OnceCell;
use std::sync::LazyLock;

/// A compiler's error, if it is the student's and a rule knows it.
pub fn error(error: &Diagnostic, sources: &Sources, recipe: &Recipe) -> Option<Explanation> {
    let facts = of(recipe).facts();
    let rules = Rules::of(facts);
    let subject = Subject::of(error, sources, facts)?;
    let mut found = match is_promoted_warning(error) {
        true => [&rules.bugs, &rules.errors, &rules.warnings]
            .into_iter()
            .find_map(|rules| subject.explained_by(rules))?,
        false => subject.explained_by(&rules.errors)?,
    };
    if found.kind == Some(DiagnosisKind::Dialect) {
        let sets_standard = |flag: &&str| {
            ["-std", "-ansi", "-pedantic"]
                .iter()
                .any(|it| flag.starts_with(it))
        };
        let flags = Vec::from_iter(
            recipe
                .build
                .iter()
                .map(String::as_str)
                .filter(sets_standard),
        );
        found.advice = found.advice.with("flags", flags.join(" "));
        // A project's flags are its own.
        return (!sources.is_project && !flags.is_empty()).then_some(found);
    }
    if is_promoted_warning(error) {
        found.kind.get_or_insert(DiagnosisKind::CompilerWarning);
        found.advice = found.advice.with("lead", "promoted");
    }
    Some(found)
}

/// Whether it is an error only because the course's flags make errors of warnings.
pub fn is_promoted_warning(error: &Diagnostic) -> bool {
    error.headline.contains("[-Werror")
}

/// A warning, promoted or not, about code that is wrong whenever it runs.
pub fn likely_bug(warning: &Diagnostic, sources: &Sources, recipe: &Recipe) -> Option<Explanation> {
    let facts = of(recipe).facts();
    let mut found = Subject::of(warning, sources, facts)?.explained_by(&Rules::of(facts).bugs)?;
    found.kind.get_or_insert(DiagnosisKind::CompilerWarning);
    Some(found)
}

/// A crash at one of the student's lines, if a rule knows the runtime's words.
pub fn crash(
    cause: &str,
    place: &SourceLine,
    sources: &Sources,
    recipe: &Recipe,
) -> Option<Explanation> {
    let facts = of(recipe).facts();
    let subject = Subject {
        sources,
        facts,
        said: cause.to_owned(),
        file: &place.file,
        line: place.line,
        column: None,
    };
    let mut found = subject.explained_by(&Rules::of(facts).crashes)?;
    found.kind.get_or_insert(DiagnosisKind::Crash);
    found.advice = found.advice.with("lead", "crash").with("cause", cause);
    Some(found)
}

/// Whether nothing in the program could read its input.
pub fn reads_no_input(sources: &Sources, recipe: &Recipe) -> bool {
    let rules = Rules::of(of(recipe).facts());
    let reads = |word: &str| rules.input_words.split_whitespace().any(|it| it == word);
    let mut files = sources.files.keys();
    !rules.input_words.is_empty()
        && !sources.files.is_empty()
        && !files.any(|path| words(&sources.text(path)).any(reads))
}

/// The recipe with room for far deeper recursion, if its runtime has a limit of its own.
pub fn with_deeper_recursion(recipe: &Recipe) -> Option<Recipe> {
    let rules = Rules::of(of(recipe).facts());
    let (file, code) = rules.deeper_recursion.first_key_value()?;
    let mut deeper = recipe.clone();
    *deeper.support.entry(file.clone()).or_default() += code;
    Some(deeper)
}

/// The recipe with the warnings that find bugs, if a course has left them out.
pub fn with_usual_warnings(recipe: &Recipe) -> Option<Recipe> {
    let flag = Rules::of(of(recipe).facts()).warning_flag.clone()?;
    let mut louder = (!recipe.build.contains(&flag)).then(|| recipe.clone())?;
    louder.build.push(flag);
    Some(louder)
}

/// A string in the student's code that looks like the name of a file.
pub struct NamedFile {
    pub name: String,
    pub place: SourceLine,
}

pub fn named_files(sources: &Sources) -> Vec<NamedFile> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?-u)[(=]\s*r?["'](?:\./)?(\w[\w:\\/ -]{0,200}\.[A-Za-z]{2,4})["']"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let mut named = Vec::new();
    for (path, text) in sources.own() {
        for found in NAME.captures_iter(&text).take(8).filter_map(|it| it.get(1)) {
            named.push(NamedFile {
                name: found.as_str().replace(r"\\", r"\"),
                place: SourceLine::at(path, &text, found.start()),
            });
        }
    }
    named
}

/// What a tool said about one of the student's files.
struct Subject<'a> {
    sources: &'a Sources,
    facts: &'static Facts,
    said: String,
    file: &'a str,
    /// 0 if the tool gave none.
    line: usize,
    column: Option<usize>,
}

impl<'a> Subject<'a> {
    fn of(said: &Diagnostic, sources: &'a Sources, facts: &'static Facts) -> Option<Self> {
        let file = match &said.file {
            _ if said.in_foreign_file => return None,
            Some(named) => own_path(sources, named)?,
            // The linker's words name no file that could be trusted.
            None => {
                let symbol = said.symbol.as_deref()?;
                let mut own = sources.own();
                own.find(|(_, text)| words(text).any(|it| it == symbol))?.0
            }
        };
        Some(Self {
            sources,
            facts,
            said: without_place(&said.text).replace(['‘', '’'], "'"),
            file,
            line: said.line.unwrap_or(0) as usize,
            column: said.column.map(|column| column as usize),
        })
    }

    fn explained_by(&self, rules: &[Rule]) -> Option<Explanation> {
        let text = self.sources.text(self.file);
        let code = text.lines().nth(self.line.saturating_sub(1)).unwrap_or("");
        let tokens = OnceCell::new();
        let reported = || Reported {
            text: &text,
            tokens: tokens.get_or_init(|| Code::parse(&text, self.facts).tokens()),
            line: self.line,
            column: self.column,
        };
        let (rule, mut arguments, line) = rules.iter().find_map(|rule| {
            let mut arguments = fit(&rule.said, &self.said)?;
            // The marks let a pattern say where the line starts and ends.
            arguments.append(&mut fit(&rule.code, &format!("^{}¶", code.trim()))?);
            if let Some(name) = arguments.get_mut("name") {
                *name = bare_name(name);
            }
            let line = match rule.at {
                Placement::Reported => self.line,
                other => reported().line_of(other, arguments.get("name").map(String::as_str))?,
            };
            Some((rule, arguments, line))
        })?;
        if let Some(number) = arguments.get("argument") {
            let value = reported().argument(number.parse().ok()?)?.to_owned();
            arguments.insert("value".into(), value);
        }
        let all = Rules::of(self.facts);
        let rule = match (rule.advice.as_deref()?, arguments.get("name").cloned()) {
            ("stray-character", _) => {
                arguments.append(&mut stray_character(code)?);
                rule
            }
            (advice, Some(name)) if advice.starts_with("unknown-") => {
                let similar = similar_name(&name, reported().tokens, &all.common_names);
                arguments.insert("has_similar".into(), similar.is_some().to_string());
                arguments.extend(similar.map(|it| ("similar".to_owned(), it.to_owned())));
                let lists = |it: &&Rule| it.said.split_whitespace().any(|one| one == name);
                all.unknown_names.iter().find(lists).unwrap_or(rule)
            }
            _ => rule,
        };
        let place = SourceLine::find(self.sources, self.file, line)?;
        Some(Explanation::new(
            rule.kind,
            advice(rule, &arguments)?,
            place,
        ))
    }
}

fn advice(rule: &Rule, arguments: &Arguments) -> Option<Message> {
    let name = arguments.get("name").map_or("", String::as_str);
    let taken = arguments.iter().map(|(key, it)| (key, text::snippet(it)));
    let given = rule.with.iter();
    let given = given.map(|(key, it)| (key, it.replace("$name", name)));
    let add = |message: Message, (key, value): (&String, String)| message.with(key.clone(), value);
    Some(taken.chain(given).fold(msg!(rule.advice.clone()?), add))
}

/// From the tool's own words on, without the place and the severity before them.
fn without_place(text: &str) -> &str {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?m)^(?:[^ \n].*?)??(?:[Ee]rror(?:\[E[0-9]+\])?|[Ww]arning): ";
        Regex::new(pattern).expect("the pattern is valid")
    });
    START.find(text).map_or(text, |found| &text[found.end()..])
}

/// `f` for `void f(int)`.
fn bare_name(quoted: &str) -> String {
    let quoted = quoted.replace("()::", "::").replace("[abi:cxx11]", "");
    let head = quoted.split(['(', '[']).next().unwrap_or_default().trim();
    head.rsplit([' ', '*', '&']).next().unwrap_or(head).into()
}

/// A known name that differs by a slip of the finger. Compilers guess more boldly, and often wrongly.
fn similar_name<'a>(name: &str, tokens: &[Token<'a>], common: &'a str) -> Option<&'a str> {
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_slip = |known: &&str| {
        letters(known) != letters(name)
            && known.len().abs_diff(name.len()) <= 2
            && (known.eq_ignore_ascii_case(name)
                || (known.len().min(name.len()) >= 4
                    && strsim::osa_distance(known, name) <= 1 + name.len() / 9))
    };
    let own = tokens.iter().filter(|it| it.is_name()).map(|it| it.text);
    common.split_whitespace().chain(own).find(is_slip)
}

/// The first character of a line that is not ASCII and stands outside its strings.
fn stray_character(code: &str) -> Option<Arguments> {
    let mut outside = code.split('"').step_by(2).flat_map(str::chars);
    let character = outside.find(|it| !it.is_ascii())?;
    let known = lookalikes::lookalike(character);
    let shown = character.to_string();
    let arguments = [
        ("code", lookalikes::code_points(&shown)),
        ("character", shown),
        ("lookalike", known.map_or("other", |it| it.name).to_owned()),
        ("plain", known.map_or("", |it| it.plain).to_owned()),
    ];
    Some(arguments.map(|(key, it)| (key.to_owned(), it)).into())
}
