//! Repairs for C and C++ that was written on Windows. Every line keeps its number.

use super::code::{Code, Definition, edited};
use super::{Sources, base_name, folder};
use crate::model::{Message, Syntax, msg};
use crate::text;
use std::ops::Range;

type Edits = Vec<(Range<usize>, String)>;

const STAND_INS: [(&str, &str); 2] = [
    (
        "conio.h",
        "#include <stdio.h>\n#define getch() getchar()\n#define getche() getchar()\n#define _getch() getchar()\n#define clrscr() ((void)0)\n",
    ),
    (
        "windows.h",
        "#include <stdlib.h>\n#define Sleep(milliseconds) ((void)(milliseconds))\n#define SetConsoleOutputCP(page) ((void)0)\n#define SetConsoleCP(page) ((void)0)\n",
    ),
];

/// Each `#include`: where its name stands, with the quotes or brackets, and the name.
pub fn includes<'a>(text: &'a str, code: &Code) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    text.lines().filter_map(move |line| {
        let quoted = line
            .trim_start()
            .strip_prefix('#')?
            .trim_start()
            .strip_prefix("include")?
            .trim_start();
        let name = quoted.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0;
        let start = quoted.as_ptr().addr() - text.as_ptr().addr();
        let is_live = code.0[..start].trim_end().ends_with("include");
        is_live.then_some((start..start + name.len() + 2, name))
    })
}

pub fn repair(sources: &mut Sources) {
    let own: Vec<(String, String)> = sources
        .own()
        .map(|(path, text)| (path.clone(), text.into_owned()))
        .collect();
    for (path, text) in own
        .into_iter()
        .filter(|(path, _)| !super::gather::is_makefile(path))
    {
        let code = Code::new(&text, Some(Syntax::Cpp));
        let mut edits = Edits::new();
        let mut repair = |made: Edits, note: Message| {
            sources.repairs.extend((!made.is_empty()).then_some(note));
            edits.extend(made);
        };
        repair(
            code.main()
                .map(|main| void_main(&code, &main))
                .unwrap_or_default(),
            msg!("repair-void-main", file = path),
        );
        repair(pauses(&text, &code), msg!("repair-pause", file = path));
        edits.extend(headers(&path, &text, &code, sources));
        if !edits.is_empty() {
            sources
                .files
                .insert(path, edited(&text, edits).into_bytes());
        }
    }
}

/// A `void main` leaves any number as its exit code.
fn void_main(code: &Code, main: &Definition) -> Edits {
    let head = code.0[main.head.clone()].trim_end();
    let Some(before) = head.strip_suffix("void") else {
        return Edits::new();
    };
    let start = main.head.start + before.len();
    let mut edits = vec![
        (start..start + "void".len(), "int ".to_owned()),
        (main.body.end..main.body.end, " return 0; ".to_owned()),
    ];
    for pair in code.tokens().windows(2) {
        if let [(at, "return"), (end, ";")] = *pair
            && main.body.contains(&at)
        {
            edits.push((end..end, " 0".into()));
        }
    }
    edits
}

/// Statements that only hold or clear a Windows console.
fn pauses(text: &str, code: &Code) -> Edits {
    let has_conio = includes(text, code).any(|(_, name)| name.eq_ignore_ascii_case("conio.h"));
    let mut edits = Edits::new();
    for window in code.tokens().windows(5) {
        let [
            (_, before),
            (start, name),
            (open, "("),
            (close, ")"),
            (_, ";"),
        ] = *window
        else {
            continue;
        };
        let argument = text[open + 1..close].trim().to_lowercase();
        let is_console = [
            "\"pause",
            "\"cls\"",
            "\"clear\"",
            "\"color ",
            "\"chcp ",
            "\"title ",
        ]
        .iter()
        .any(|command| argument.starts_with(command));
        let is_pause = (name == "system" && is_console)
            || (has_conio && ["getch", "_getch", "getche"].contains(&name));
        if is_pause && [";", "{", "}", ")", "else"].contains(&before) && !argument.contains('\n') {
            edits.push((start..close + 1, "(void)0".into()));
        } else if is_pause && code.0[..start].ends_with("std::") {
            edits.push((start - "std::".len()..close + 1, "(void)0".into()));
        }
    }
    edits
}

/// Headers that only Windows has, or that an IDE would have found in another folder or case.
fn headers(path: &str, text: &str, code: &Code, sources: &mut Sources) -> Edits {
    let mut edits = Edits::new();
    let up = "../".repeat(path.matches('/').count());
    for (place, name) in includes(text, code) {
        let is_quoted = text[place.clone()].starts_with('"');
        if is_quoted
            && (name.contains("../")
                || sources
                    .files
                    .contains_key(&format!("{}{name}", folder(path))))
        {
            continue;
        }
        let wanted = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let mut same_name = sources
            .files
            .keys()
            .filter(|other| is_quoted && base_name(other).eq_ignore_ascii_case(wanted));
        let found = match (
            same_name.next(),
            same_name.next(),
            STAND_INS
                .iter()
                .find(|known| known.0.eq_ignore_ascii_case(name)),
        ) {
            (Some(found), None, _) => {
                sources.repairs.push(msg!(
                    "repair-include",
                    file = path,
                    header = name,
                    found = found
                ));
                found.clone()
            }
            (_, _, Some((header, body))) => {
                let stand_in = format!("judge_{header}");
                sources
                    .repairs
                    .push(msg!("repair-windows-header", file = path, header = header));
                sources
                    .files
                    .insert(stand_in.clone(), body.as_bytes().to_vec());
                sources.foreign.insert(stand_in.clone());
                stand_in
            }
            _ => continue,
        };
        edits.push((place, format!("\"{up}{found}\"")));
    }
    edits
}

/// A source file that another one includes would be defined twice.
pub fn leave_out_included(sources: &mut Sources) {
    let mut included = Vec::new();
    for bytes in sources.files.values() {
        let text = text::decode(bytes).0;
        let code = Code::new(&text, Some(Syntax::Cpp));
        included.extend(includes(&text, &code).map(|(_, name)| base_name(name).to_owned()));
    }
    let main = &sources.main;
    sources
        .compiled
        .retain(|path| path == main || !included.iter().any(|name| name == base_name(path)));
}

/// Makes way for a driver's `main`. Only `main` may end without a `return`, so one is added.
pub fn without_main(text: &str) -> Option<String> {
    let code = Code::new(text, Some(Syntax::Cpp));
    let main = code.main()?;
    let returns = if code.0[main.head.clone()].trim_end().ends_with("void") {
        ""
    } else {
        " return 0; "
    };
    let name = format!(
        "main_{}",
        &crate::digest::Digest::default().add(text).finish()[..6]
    );
    let edits = vec![
        (main.name_at..main.name_at + "main".len(), name),
        (main.body.end..main.body.end, returns.to_owned()),
    ];
    Some(edited(text, edits))
}
