//! Java ties files, classes and packages together, and students' files often do not.

mod calls;
mod class_file;
mod declarations;
mod packages;

use super::call_driver::CallDriver;
use super::diagnostic::{Cause, Diagnostic};
use super::interface::{BuiltProgram, UsedNames, parts};
use super::paths::{folder, stem};
use super::source_line::Explanation;
use super::trace::{CrashKind, StackTrace, line_with};
use super::{BuildAttempt, Code, Facts, Language, Linking, Outline, Sources, StartFailure, words};
use crate::model::{Files, LibraryKind, Recipe, RepairKind, msg};
use declarations::Declarations;
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::ops::Range;

pub struct Java;

const FACTS: Facts = Facts {
    name: "java",
    recipe: include_str!("recipe.toml"),
    advice: include_str!("advice.toml"),
    grammar: Some(|| tree_sitter_java::LANGUAGE.into()),
    highlight_queries: &[tree_sitter_java::HIGHLIGHTS_QUERY],
    literal_nodes: &["string_literal"],
    type_nodes: &["type_arguments", "type_parameters"],
    function_nodes: &["method_declaration", "constructor_declaration"],
    generated_names: &["module-info.java"],
    linking: Linking::Classes,
    driver_joins_main: true,
    keywords: &["do", "switch", "new"],
    output_buffers: &["BufferedWriter", "BufferedOutputStream", "PrintWriter"],
    error_causes: &[
        ("cannot find", Cause::Unknown),
        ("duplicate class", Cause::DefinedTwice),
    ],
    crash_kinds: &[
        ("StackOverflowError", CrashKind::Stack),
        ("out of bounds", CrashKind::Bounds),
        ("OutOfBounds", CrashKind::Bounds),
        ("NullPointerException", CrashKind::Null),
        ("by zero", CrashKind::Zero),
        ("InputMismatchException", CrashKind::NotANumber),
        ("NumberFormatException", CrashKind::NotANumber),
    ],
    missing_in_build: &[
        (LibraryKind::Package, r"error: package (\S+) does not exist"),
        (LibraryKind::Class, r"symbol: +class (\S+)"),
        (LibraryKind::Class, r"symbol: +variable ([A-Z][a-z]\w*)"),
    ],
    often_unimported: "ArrayDeque ArrayList Arrays BigDecimal BigInteger BufferedReader BufferedWriter Collections \
        Collectors Comparator Date DecimalFormat Deque File FileNotFoundException FileReader FileWriter Files HashMap \
        HashSet IOException InputMismatchException InputStreamReader Iterator LinkedList List LocalDate Locale Map \
        Objects Optional Path Paths PrintWriter PriorityQueue Queue Random Scanner Set Stack StringTokenizer TreeMap TreeSet",
    missing_in_run: &[(LibraryKind::Class, r"ClassNotFoundException: (\S+)")],
    ..Facts::NONE
};

fn read(text: &str) -> Declarations {
    Declarations::read(&Code::parse(text, &FACTS))
}

impl Language for Java {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn calls(&self) -> Option<Box<dyn CallDriver>> {
        Some(Box::new(calls::JavaCalls(&FACTS)))
    }

    fn outline(&self, _path: &str, code: &Code<'_>) -> Outline {
        let file = Declarations::read(code);
        let names = code.tokens().into_iter().filter(|token| token.is_name());
        Outline {
            can_start: file.main.is_some(),
            has_main: file.main.is_some(),
            defines: file.types.iter().map(|name| file.qualified(name)).collect(),
            offers: file.types.into_iter().collect(),
            uses: names.map(|token| token.text.to_owned()).collect(),
        }
    }

    fn is_provided_main(&self, _path: &str, text: &str) -> bool {
        read(text).main.is_some()
    }

    fn is_compiled_library(&self, path: &str) -> bool {
        path.to_lowercase().ends_with(".jar") && !path.ends_with("-wrapper.jar")
    }

    /// Names each file for its public class.
    fn repair(&self, sources: &mut Sources, _recipe: &Recipe, _provided: &Files) {
        for (at, path) in sources.compiled.clone().iter().enumerate() {
            let (file, name) = (read(&sources.text(path)), stem(path));
            let is_class_name = name.starts_with(char::is_alphabetic) && words(name).eq([name]);
            let class = match file.is_compact {
                true => (!is_class_name).then(|| "Main".to_owned()),
                false => file.public_type,
            };
            if let Some(class) = class.filter(|class| class != name && class.len() < 200) {
                let mut proper = format!("{}{class}.java", folder(path));
                if sources.files.contains_key(&proper) {
                    proper = format!("{}{at}/{class}.java", folder(path));
                }
                sources
                    .repairs
                    .push(RepairKind::Renamed { to: proper.clone() }.of(path.as_str()));
                sources.rename(path, &proper);
            }
        }
    }

    fn name_aside(&self, path: &str) -> String {
        format!("student/{path}")
    }

    /// `java` is told a class, and not a file.
    fn finish(&self, sources: &mut Sources) {
        share_package(sources);
        let file = read(&sources.text(&sources.main));
        let class = file
            .main
            .as_ref()
            .map_or(file.types.first(), |main| main.class.as_ref());
        let name = file.qualified(class.map_or(stem(&sources.main), String::as_str));
        // A name that starts with a dash would be taken for one of java's options.
        sources.main = name.replace(['-', '@'], "_");
    }

    /// javac, unlike a linker, does not mind a program without a `main`.
    fn start_failure(&self, attempt: &BuildAttempt<'_>) -> Option<StartFailure> {
        let BuildAttempt {
            sources, compiler, ..
        } = attempt;
        let files: Vec<Declarations> = sources
            .compiled
            .iter()
            .map(|path| read(&sources.text(path)))
            .collect();
        let mains = || files.iter().filter_map(|file| file.main.as_ref());
        if attempt.has_built && mains().next().is_none() {
            return Some(StartFailure::NoMain);
        }
        let needs_25 = match attempt.has_built {
            true => {
                attempt.recipe.run.iter().any(|word| word == "{main}")
                    && !mains().any(|main| main.is_classic)
            }
            false => files.iter().any(|file| {
                file.is_compact && file.main.as_ref().is_some_and(|main| !main.is_classic)
            }),
        };
        let major = compiler
            .version
            .strip_prefix("javac ")?
            .split(['.', '-'])
            .next()?;
        let has_25 = major.parse::<u32>().ok()? >= 25
            || compiler
                .command
                .iter()
                .any(|word| word == "--enable-preview");
        (needs_25 && !has_25).then(|| StartFailure::CompilerTooOld {
            message: msg!("main-needs-java-25", version = compiler.version),
            advice: msg!("advice-classic-main"),
        })
    }

    /// From the student's class files.
    fn used_names(&self, program: &dyn BuiltProgram) -> io::Result<UsedNames> {
        let sources = program.sources();
        let foreign: HashSet<String> = sources
            .foreign_texts()
            .flat_map(|(_, text)| read(&text).types)
            .collect();
        let is_foreign = |name: &str| {
            let outermost = name
                .rsplit('.')
                .next()
                .and_then(|name| name.split('$').next());
            outermost.is_some_and(|name| foreign.contains(name))
        };
        let files = program.files()?;
        let classes = files.iter().filter(|(name, _)| name.ends_with(".class"));
        let classes = classes.filter_map(|(_, bytes)| class_file::read(bytes));
        let own: Vec<_> = classes.filter(|class| !is_foreign(&class.name)).collect();
        let own_names: HashSet<&String> = own.iter().map(|class| &class.name).collect();
        let paths: BTreeSet<Vec<String>> = (own.iter().flat_map(|class| &class.uses))
            .filter(|(class, _)| !own_names.contains(class))
            .map(|(class, member)| parts(class).into_iter().chain(member.clone()).collect())
            .collect();
        // javac brings in names of its own; but a Unicode escape outside a string can spell any name.
        let has_escapes = sources.own().any(|(_, text)| {
            let tokens = Code::parse(&text, &FACTS).tokens();
            tokens
                .iter()
                .any(|token| token.text.contains('\\') && !token.text.starts_with(['"', '\'']))
        });
        Ok(UsedNames {
            unless_written: paths
                .iter()
                .flatten()
                .filter(|_| !has_escapes)
                .cloned()
                .collect(),
            paths: Some(paths),
            ..UsedNames::default()
        })
    }

    fn parts_left_alone(&self, code: &Code<'_>) -> Vec<Range<usize>> {
        let methods = code.nodes(&["method_declaration"]).into_iter();
        let tests = methods.filter(|method| declarations::has_modifier(code, *method, "Test"));
        tests.map(|test| test.byte_range()).collect()
    }

    fn misplaced_error(&self, error: &Diagnostic, sources: &Sources) -> Option<Explanation> {
        packages::missing_line(error, sources, &FACTS)
    }

    fn refine(&self, diagnostic: &mut Diagnostic) {
        if let Some((_, rest)) = diagnostic.text.split_once("symbol:") {
            let name = rest
                .split_whitespace()
                .nth(1)
                .and_then(|name| name.split(['(', '[']).next());
            diagnostic.symbol = name.map(str::to_owned);
        }
    }

    fn stack_trace(&self, lines: &[&str]) -> Option<StackTrace> {
        let (at, thread_and_cause) = line_with(lines, "Exception in thread \"")?;
        let cause = thread_and_cause
            .split_once("\" ")?
            .1
            .trim_start_matches("java.lang.");
        let own = lines[at..]
            .iter()
            .filter(|line| !line.contains("java.base/"));
        Some(StackTrace::new(cause, own))
    }
}

/// An IDE puts a student's classes in a package, where the instructor's could not name them.
fn share_package(sources: &mut Sources) {
    let foreign = sources
        .foreign_texts()
        .filter(|(path, _)| path.ends_with(".java"));
    let foreign: Vec<(String, String)> = foreign
        .map(|(path, text)| (path.clone(), text.into()))
        .collect();
    // A driver that lists the class path finds packages by itself.
    let needs_none = |text: &str| text.contains("java.class.path") || read(text).package.is_some();
    if foreign.is_empty() || foreign.iter().any(|(_, text)| needs_none(text)) {
        return;
    }
    let packages: BTreeSet<_> = sources.own().map(|(_, text)| read(&text).package).collect();
    if let [Some(shared)] = &Vec::from_iter(packages)[..] {
        for (path, text) in foreign {
            sources.add_foreign(&path, format!("package {shared}; {text}"));
        }
    }
}
