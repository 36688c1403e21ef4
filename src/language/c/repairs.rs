//! Repairs for C and C++ that was written on Windows, and making way for another `main`.

use super::definitions::{Function, definitions, is_main};
use super::headers::code_files;
use super::preprocessor::includes;
use crate::digest::Digest;
use crate::language::paths::base_name;
use crate::language::{Code, Edit, Facts, Sources, Token, edited, words};
use crate::model::{Files, Recipe, RepairKind};

const CONSOLE_COMMANDS: [&str; 6] = ["pause", "cls", "clear", "color", "chcp", "title"];
const KEY_READERS: [&str; 3] = ["getch", "_getch", "getche"];

/// Mends the student's sources; those that the instructor provides are about to be replaced.
pub fn windows_habits(
    sources: &mut Sources,
    recipe: &Recipe,
    provided: &Files,
    facts: &'static Facts,
) {
    let is_conio = |name: &str| name.eq_ignore_ascii_case("conio.h");
    let has_own_conio = sources.files.keys().any(|path| is_conio(base_name(path)));
    for path in code_files(sources, recipe) {
        let text = sources.text(&path).into_owned();
        let is_part =
            path != sources.main && !sources.is_project && sources.compiled.contains(&path);
        if provided.contains_key(base_name(&path)) || !(is_part || may_have_habits(&text)) {
            continue;
        }
        let tokens = Code::parse(&text, facts).tokens();
        let functions = definitions(&text, &tokens);
        let has_conio = !has_own_conio && includes(&text, &tokens).any(|it| is_conio(it.name));
        let (mut edits, note) = match is_part {
            true => (
                rename_main(&text, &tokens, &functions),
                RepairKind::OtherMain.of(&path),
            ),
            false => (
                void_main(&tokens, &functions),
                RepairKind::VoidMain.of(&path),
            ),
        };
        sources.repairs.extend((!edits.is_empty()).then_some(note));
        let pauses = pauses(&tokens, &functions, has_conio);
        sources
            .repairs
            .extend((!pauses.is_empty()).then(|| RepairKind::Pause.of(&path)));
        edits.extend(pauses);
        if !edits.is_empty() {
            sources.files.insert(path, edited(&text, edits).into());
        }
    }
}

/// Spares most programs the parser, which takes longer than a case.
fn may_have_habits(text: &str) -> bool {
    words(text).zip(words(text).skip(1)).any(|(first, second)| {
        second == "system" || KEY_READERS.contains(&second) || (first == "void" && is_main(second))
    })
}

pub fn set_main_aside(sources: &mut Sources, recipe: &Recipe, facts: &'static Facts) {
    for path in code_files(sources, recipe) {
        let text = sources.text(&path).into_owned();
        if !sources.foreign.contains(&path) && words(&text).any(is_main) {
            let tokens = Code::parse(&text, facts).tokens();
            let edits = rename_main(&text, &tokens, &definitions(&text, &tokens));
            let renamed = (!edits.is_empty()).then(|| edited(&text, edits));
            sources
                .files
                .extend(renamed.map(|text| (path, text.into())));
        }
    }
}

/// A `void main` leaves any number as its exit code.
fn void_main(tokens: &[Token<'_>], functions: &[Function<'_>]) -> Vec<Edit> {
    let is_void_main = |it: &&Function<'_>| it.is_main() && it.modifier("void").is_some();
    let Some(main) = functions.iter().find(is_void_main) else {
        return Vec::new();
    };
    let edits = tokens
        .windows(2)
        .filter_map(|pair| match [pair[0].text, pair[1].text] {
            ["void", name] if is_main(name) => Some(Edit::new(pair[0].range(), "int ")),
            ["return", ";"] if main.body.contains(&pair[0].at) => {
                Some(Edit::insert(pair[1].at, " 0"))
            }
            _ => None,
        });
    edits
        .chain([Edit::insert(main.body.end, " return 0; ")])
        .collect()
}

/// Only `main` may end without a `return`, so one is added.
pub fn rename_main(text: &str, tokens: &[Token<'_>], functions: &[Function<'_>]) -> Vec<Edit> {
    let mains = || functions.iter().filter(|function| function.is_main());
    if mains().next().is_none() {
        return Vec::new();
    }
    let name = format!("main_{}", &Digest::default().add(text).finish()[..6]);
    let mentions = tokens
        .windows(2)
        .filter(|pair| is_main(pair[0].text) && pair[1].text == "(");
    let with_result = mains().filter(|main| main.modifier("void").is_none());
    let returns = with_result.map(|main| Edit::insert(main.body.end, " return 0; "));
    mentions
        .map(|pair| Edit::new(pair[0].range(), &name))
        .chain(returns)
        .collect()
}

/// Statements that only hold or clear a Windows console.
fn pauses(tokens: &[Token<'_>], functions: &[Function<'_>], has_conio: bool) -> Vec<Edit> {
    let has_own_system = functions.iter().any(|it| it.name.text == "system");
    let is_console_command = |argument: &str| {
        let command = words(argument).next().unwrap_or_default().to_lowercase();
        argument.starts_with('"')
            && CONSOLE_COMMANDS.contains(&&*command)
            && !argument.contains(['\n', ';', '&'])
    };
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let pause = |at: usize| {
        let closing = match texts[at..] {
            ["system", "(", command, ")", ";", ..]
                if !has_own_system && is_console_command(command) =>
            {
                at + 3
            }
            [name, "(", ")", ";", ..] if has_conio && KEY_READERS.contains(&name) => at + 2,
            _ => return None,
        };
        let before = texts[..at]
            .strip_suffix(&["std", "::"])
            .unwrap_or(&texts[..at]);
        let is_statement = match before {
            [.., "int" | "char", ")"] => false,
            [.., ";" | "{" | "}" | ")" | "else"] | [.., "case", _, ":"] | [.., "default", ":"] => {
                true
            }
            _ => false,
        };
        let place = tokens[before.len()].at..tokens[closing].range().end;
        is_statement.then(|| Edit::new(place, "(void)0"))
    };
    (0..tokens.len()).filter_map(pause).collect()
}
