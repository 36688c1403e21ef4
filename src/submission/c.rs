//! Repairs for C and C++ that was written on Windows. Every line keeps its number.

use super::code::{Code, Definition, edited};
use super::{Sources, base_name, folder, is_source};
use crate::model::{Files, Recipe, Syntax, msg};
use crate::text;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

type Edits = Vec<(Range<usize>, String)>;

pub const HEADER_ENDINGS: [&str; 6] = ["h", "hpp", "hh", "hxx", "tpp", "inc"];
/// Headers that `#include "…"` finds in the system, whatever a student's `String.h` holds.
const STANDARD_HEADERS: [&str; 8] = [
    "string.h",
    "time.h",
    "math.h",
    "complex.h",
    "signal.h",
    "memory.h",
    "limits.h",
    "error.h",
];
const CONSOLE_COMMANDS: [&str; 6] = ["pause", "cls", "clear", "color", "chcp", "title"];
/// Visual Studio's names for what is narrow or wide, as a project's settings say.
const TCHAR: &str = "#include <stdio.h>\n#define _tmain main\n#define _TCHAR char\n#define TCHAR char\n#define _T(text) text\n#define _TEXT(text) text\n#define _tprintf printf\n#define _tscanf scanf\n#define _putts puts\n#define _tcslen strlen\n#define _tcscmp strcmp\n#define _tcscpy strcpy\n#define _ttoi atoi\n#define _tstoi atoi\n";
const STAND_INS: [(&str, &str); 7] = [
    (
        "conio.h",
        "#include <stdio.h>\n#define getch() getchar()\n#define getche() getchar()\n#define _getch() getchar()\n#define clrscr() ((void)0)\n",
    ),
    (
        "windows.h",
        "#include <stdlib.h>\n#define Sleep(milliseconds) ((void)(milliseconds))\n#define SetConsoleOutputCP(page) ((void)0)\n#define SetConsoleCP(page) ((void)0)\n",
    ),
    ("stdafx.h", TCHAR),
    ("tchar.h", TCHAR),
    ("sdkddkver.h", "\n"),
    ("winsdkver.h", "\n"),
    ("pch.h", "\n"),
];

pub fn is_header(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| HEADER_ENDINGS.contains(&ending.to_lowercase().as_str()))
}

/// Also blanks the branches that no compiler here takes: `#if 0` and `#ifdef _WIN32`.
pub fn live_code(text: &str) -> Code {
    let mut code = Code::new(text, Some(Syntax::Cpp));
    let (mut live, mut dead_depth) = (String::with_capacity(text.len()), 0usize);
    for line in code.0.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
        let words: Vec<&str> = super::outline::words(directive).take(4).collect();
        let is_windows =
            |name: &str| name.trim_matches('_').starts_with("WIN") && !line.contains(['!', '|']);
        dead_depth = match (dead_depth, &words[..]) {
            (0, ["if", "0"]) => 1,
            (0, ["ifdef", name] | ["if", "defined", name]) if is_windows(name) => 1,
            (1.., ["if" | "ifdef" | "ifndef", ..]) => dead_depth + 1,
            (1, ["else" | "elif", ..]) | (1.., ["endif", ..]) => dead_depth - 1,
            _ => dead_depth,
        };
        match dead_depth {
            0 => live += line,
            _ => live.extend(
                line.bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            ),
        }
    }
    code.0 = live;
    code
}

/// Each `#include`: where its name stands, with the quotes or brackets, and the name.
pub fn includes<'a>(text: &'a str, code: &Code) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    text.lines()
        .zip(code.0.lines())
        .filter_map(move |(line, masked)| {
            let quoted = line
                .trim_start()
                .strip_prefix('#')?
                .trim_start()
                .strip_prefix("include")?
                .trim_start();
            let name = quoted.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0;
            let start = quoted.as_ptr().addr() - text.as_ptr().addr();
            let is_live = masked.trim_start().starts_with('#');
            is_live.then_some((start..start + name.len() + 2, name))
        })
}

/// Mends the student's sources; those that the instructor provides are about to be replaced.
pub fn repair(sources: &mut Sources, recipe: &Recipe, provided: &Files) {
    let has_own_conio = sources
        .files
        .keys()
        .any(|path| base_name(path).eq_ignore_ascii_case("conio.h"));
    for (path, bytes) in &mut sources.files {
        if !(is_source(path, recipe) || is_header(path) || sources.compiled.contains(path))
            || provided.contains_key(base_name(path))
        {
            continue;
        }
        let text = text::decode(bytes).0;
        let code = live_code(&text);
        let is_conio = |(_, name): (_, &str)| name.eq_ignore_ascii_case("conio.h");
        let has_conio = !has_own_conio && includes(&text, &code).any(is_conio);
        let is_part =
            *path != sources.main && !sources.is_project && sources.compiled.contains(path);
        let main = match is_part {
            true => (
                main_renamed(&text, &code),
                msg!("repair-other-main", file = path),
            ),
            false => (void_main(&code), msg!("repair-void-main", file = path)),
        };
        let mut edits = Edits::new();
        for (made, note) in [
            main,
            (
                pauses(&text, &code, has_conio),
                msg!("repair-pause", file = path),
            ),
        ] {
            sources.repairs.extend((!made.is_empty()).then_some(note));
            edits.extend(made);
        }
        if !edits.is_empty() {
            *bytes = edited(&text, edits).into_bytes();
        }
    }
}

fn is_main(name: &str) -> bool {
    matches!(name, "main" | "_tmain")
}

/// A `void main` leaves any number as its exit code.
fn void_main(code: &Code) -> Edits {
    let is_void_main =
        |found: &Definition| is_main(&found.name) && code.has_modifier(found, "void");
    let Some(main) = code.definitions().into_iter().find(is_void_main) else {
        return Edits::new();
    };
    let mut edits = vec![(main.body.end..main.body.end, " return 0; ".to_owned())];
    for pair in code.tokens().windows(2) {
        match *pair {
            [(at, "void"), (_, name)] if is_main(name) => {
                edits.push((at..at + "void".len(), "int ".into()))
            }
            [(at, "return"), (end, ";")] if main.body.contains(&at) => {
                edits.push((end..end, " 0".into()))
            }
            _ => {}
        }
    }
    edits
}

/// Statements that only hold or clear a Windows console.
fn pauses(text: &str, code: &Code, has_conio: bool) -> Edits {
    let tokens = code.tokens();
    let has_own_system = code
        .definitions()
        .iter()
        .any(|found| found.name == "system");
    let mut edits = Edits::new();
    for (at, window) in tokens.windows(4).enumerate() {
        let [(_, name), (open, "("), (close, ")"), (_, ";")] = *window else {
            continue;
        };
        let argument = text[open + 1..close].to_lowercase();
        let command = super::outline::words(&argument).next().unwrap_or_default();
        let is_pause = match name {
            "system" => {
                !has_own_system
                    && CONSOLE_COMMANDS.contains(&command)
                    && !argument.contains(['\n', ';', '&'])
            }
            "getch" | "_getch" | "getche" => has_conio,
            _ => false,
        };
        let first = if matches!(tokens[..at], [.., (_, "std"), (_, ":"), (_, ":")]) {
            at - 3
        } else {
            at
        };
        let is_statement = match tokens[..first] {
            [.., (_, "int" | "char"), (_, ")")] | [.., (_, ":"), (_, ":")] => false,
            [.., (_, ";" | "{" | "}" | ")" | "else")] => true,
            [.., (_, "case"), _, (_, ":")] | [.., (_, "case" | "default"), (_, ":")] => true,
            _ => false,
        };
        if is_pause && is_statement {
            edits.push((tokens[first].0..close + 1, "(void)0".into()));
        }
    }
    edits
}

/// Headers that only Windows has, or that an IDE would have found in another folder or case.
pub fn find_headers(sources: &mut Sources, recipe: &Recipe) {
    let mut by_name: HashMap<String, Vec<String>> = HashMap::new();
    for path in sources.files.keys() {
        by_name
            .entry(base_name(path).to_lowercase())
            .or_default()
            .push(path.clone());
    }
    let (mut changed, mut stand_ins) = (Files::new(), Files::new());
    for (path, bytes) in sources.files.iter().filter(|(path, _)| {
        is_source(path, recipe) || is_header(path) || sources.compiled.contains(path)
    }) {
        let text = text::decode(bytes).0;
        let (mut edits, mut notes) = (Edits::new(), std::collections::BTreeSet::new());
        for (place, name) in includes(&text, &live_code(&text)) {
            let is_quoted = text[place.clone()].starts_with('"');
            let key = name
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or(name)
                .to_lowercase();
            let is_found = || sources.files.contains_key(&joined(folder(path), name));
            if STANDARD_HEADERS.contains(&name) || (is_quoted && is_found()) {
                continue;
            }
            let stand_in = STAND_INS.iter().find(|known| known.0 == key);
            let found = match (by_name.get(&key).map(Vec::as_slice), stand_in) {
                // A Makefile has its own include path.
                (Some([found]), _) if sources.is_project && base_name(found) == name => continue,
                (Some([found]), _) if found != path && (is_quoted || stand_in.is_some()) => {
                    if !sources.foreign.contains(found) || base_name(found) != name {
                        notes.insert(msg!(
                            "repair-include",
                            file = path,
                            header = name,
                            found = found
                        ));
                    }
                    found.clone()
                }
                (_, Some((header, body))) => {
                    notes.insert(msg!("repair-windows-header", file = path, header = header));
                    stand_ins.insert(format!("judge_{header}"), body.as_bytes().to_vec());
                    format!("judge_{header}")
                }
                _ => continue,
            };
            edits.push((
                place,
                format!("\"{}{found}\"", "../".repeat(path.matches('/').count())),
            ));
        }
        if !edits.is_empty() {
            changed.insert(path.clone(), edited(&text, edits).into_bytes());
        }
        sources.repairs.extend(
            notes
                .into_iter()
                .filter(|_| !sources.foreign.contains(path)),
        );
    }
    sources.foreign.extend(stand_ins.keys().cloned());
    sources.files.extend(changed.into_iter().chain(stand_ins));
}

/// The path that `name` means from a folder; one that leaves the tree keeps its `..`.
fn joined(folder: &str, name: &str) -> String {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in name.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// A source file that another one includes would be defined twice.
pub fn leave_out_included(sources: &mut Sources) {
    let mut included = HashSet::new();
    let files = sources.files.iter();
    for (_, bytes) in files.filter(|(path, _)| is_header(path) || sources.compiled.contains(path)) {
        let text = text::decode(bytes).0;
        included
            .extend(includes(&text, &live_code(&text)).map(|(_, name)| base_name(name).to_owned()));
    }
    let main = &sources.main;
    sources
        .compiled
        .retain(|path| path == main || !included.contains(base_name(path)));
}

/// Makes way for another `main`. Only `main` may end without a `return`, so one is added.
fn main_renamed(text: &str, code: &Code) -> Edits {
    let mut edits = Edits::new();
    let mains: Vec<_> = code
        .definitions()
        .into_iter()
        .filter(|found| is_main(&found.name))
        .collect();
    if mains.is_empty() {
        return edits;
    }
    for main in mains.iter().filter(|main| !code.has_modifier(main, "void")) {
        edits.push((main.body.end..main.body.end, " return 0; ".to_owned()));
    }
    let name = format!(
        "main_{}",
        &crate::digest::Digest::default().add(text).finish()[..6]
    );
    for pair in code.tokens().windows(2) {
        if let [(at, word), (_, "(")] = *pair
            && is_main(word)
        {
            edits.push((at..at + word.len(), name.clone()));
        }
    }
    edits
}

pub fn without_main(text: &str) -> Option<String> {
    let edits = main_renamed(text, &live_code(text));
    (!edits.is_empty()).then(|| edited(text, edits))
}
