//! What a test's shell command gives to the student's program. It is read, and never run.

use super::source::{base, split_ending};

const INTERPRETERS: [&str; 8] = [
    "python", "python3", "py", "java", "node", "ruby", "php", "perl",
];
const COMPILERS: [&str; 8] = [
    "gcc", "g++", "cc", "c++", "clang", "clang++", "javac", "rustc",
];
/// Commands that prepare a run and print nothing that a test looks for.
const PREPARERS: [&str; 7] = ["make", "cmake", "cd", "chmod", "mkdir", "rm", "cargo"];
const OPTIONS_WITH_VALUE: [&str; 3] = ["-cp", "-classpath", "--class-path"];

#[derive(Debug, Default, PartialEq)]
pub struct Invocation {
    /// Tells one program of a repository from another.
    pub program: String,
    pub args: Vec<String>,
    pub stdin: Option<String>,
    pub stdin_file: Option<String>,
    /// Where in the repository it runs, if not at the top.
    pub folder: Option<String>,
}

struct SimpleCommand {
    operator_before: char,
    words: Vec<String>,
}

/// Stands for a word's unquoted `*`, `?` or `[`, which a shell may turn into names of files.
const WILDCARD: char = '\0';

/// An error completes a sentence that starts with the command.
pub fn parse(setup: &str, run: &str) -> Result<Invocation, &'static str> {
    let mut steps = steps(run)?;
    let mut invocation = Invocation::default();
    if let Some(file) = steps.pop_if(|it| it.operator_before == '<' && it.words.len() == 1) {
        invocation.stdin_file = file.words.into_iter().next();
    }
    let last = steps.pop().ok_or("runs nothing")?;
    let piped = steps.pop_if(|_| last.operator_before == '|');
    match (last.operator_before, piped) {
        (';', _) => {}
        (_, Some(left)) if left.operator_before == ';' => {
            read_piped_input(&left.words, &mut invocation)?
        }
        _ => return Err("needs a shell"),
    }
    let prepares = |step: &SimpleCommand| {
        step.operator_before == ';'
            && step.words.first().is_some_and(|name| {
                COMPILERS
                    .iter()
                    .chain(&PREPARERS)
                    .any(|known| known == name)
            })
    };
    if !steps.iter().all(prepares) {
        return Err("runs more than one program");
    }
    let (program, args) =
        program_and_args(&last.words).ok_or("does not run the student's program by itself")?;
    if args.iter().any(|arg| arg.contains(WILDCARD)) {
        return Err("needs a shell");
    }
    let folders: Vec<&str> = cd_folders(&steps).collect();
    invocation.folder = (!folders.is_empty()).then(|| folders.join("/"));
    let mut earlier = self::steps(setup).unwrap_or_default();
    earlier.extend(steps);
    invocation.program = identity(program, &earlier);
    invocation.args = args.to_vec();
    Ok(invocation)
}

/// The words of the command that ends a line, whatever prepares it.
pub fn last_command(run: &str) -> Option<Vec<String>> {
    let last = steps(run)
        .ok()?
        .pop()
        .filter(|it| it.operator_before == ';')?;
    let is_prefix = |word: &String| {
        ["sudo", "timeout"].contains(&word.as_str())
            || word.contains('=')
            || word.starts_with(|c: char| c.is_ascii_digit())
    };
    let words = last.words.into_iter().skip_while(is_prefix);
    Some(words.map(|word| word.replace(WILDCARD, "*")).collect())
}

fn steps(line: &str) -> Result<Vec<SimpleCommand>, &'static str> {
    let (mut pieces, mut quote, mut escaped) = (vec![(';', String::new())], None, false);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let is_plain = quote.is_none() && !escaped;
        let operator = match character {
            '$' | '`' if quote != Some('\'') && !escaped => return Err("needs a shell"),
            '&' if is_plain && characters.next_if_eq(&'&').is_some() => Some(';'),
            '\n' | ';' if is_plain => Some(';'),
            '|' | '<' | '>' | '&' | '(' if is_plain => Some(character),
            '\'' | '"' if !escaped && quote.is_none_or(|open| open == character) => {
                quote = quote.xor(Some(character));
                None
            }
            _ => None,
        };
        escaped = character == '\\' && !escaped && quote != Some('\'');
        match (operator, pieces.last_mut()) {
            (None, Some((_, text))) if is_plain && "*?[".contains(character) => text.push(WILDCARD),
            (None, Some((_, text))) => text.push(character),
            _ => pieces.extend(operator.map(|operator| (operator, String::new()))),
        }
    }
    pieces.retain(|(operator, text)| *operator != ';' || !text.trim().is_empty());
    let split = |(operator, text): (char, String)| {
        Ok(SimpleCommand {
            operator_before: operator,
            words: shlex::split(&text).ok_or("has an unclosed quote")?,
        })
    };
    pieces.into_iter().map(split).collect()
}

/// The command at the left of a pipe.
fn read_piped_input(words: &[String], invocation: &mut Invocation) -> Result<(), &'static str> {
    let unescape = |text: String| {
        let text = text.replace("\\n", "\n").replace("\\t", "\t");
        if text.contains(['\\', '%', WILDCARD]) {
            Err("needs a shell")
        } else {
            Ok(text)
        }
    };
    match words
        .iter()
        .map(String::as_str)
        .collect::<Vec<_>>()
        .as_slice()
    {
        ["cat", file] => invocation.stdin_file = Some((*file).to_owned()),
        ["printf", text] => invocation.stdin = Some(unescape((*text).to_owned())?),
        ["echo", "-e", text @ ..] | ["echo", text @ ..] if !text.starts_with(&["-n"]) => {
            invocation.stdin = Some(unescape(text.join(" "))? + "\n")
        }
        _ => return Err("needs a shell"),
    }
    Ok(())
}

fn program_and_args(mut words: &[String]) -> Option<(&str, &[String])> {
    while let [name, _seconds, rest @ ..] = words
        && name == "timeout"
    {
        words = rest;
    }
    let (first, mut rest) = words.split_first()?;
    let program = match first.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()) {
        "cargo" | "dotnet" if rest.first()? == "run" => {
            let args = rest
                .iter()
                .position(|word| word == "--")
                .map_or(&[][..], |dashes| &rest[dashes + 1..]);
            return Some(("main", args));
        }
        "make" if rest.last()? == "run" => return Some(("main", &[])),
        name if INTERPRETERS.contains(&name) => loop {
            let word = rest.split_off_first()?;
            match word.as_str() {
                "-m" | "-c" | "-e" => return None,
                option if OPTIONS_WITH_VALUE.contains(&option) => _ = rest.split_off_first(),
                option if option.starts_with('-') => {}
                _ => break word,
            }
        },
        _ if first.contains('/') && !first.starts_with('/') => first,
        _ => return None,
    };
    let name = base(program).to_lowercase();
    let (stem, ending) = split_ending(&name);
    let is_harness = ending == "sh"
        || ["gradlew", "mvnw"].contains(&stem)
        || stem
            .split(['_', '-', '.'])
            .any(|word| word == "test" || word == "tests");
    (!is_harness).then_some((program, rest))
}

/// The folders that `cd` goes to.
fn cd_folders(steps: &[SimpleCommand]) -> impl Iterator<Item = &str> {
    let folders = steps.iter().filter_map(|step| match step.words.as_slice() {
        [name, folder, ..] if name == "cd" => {
            Some(folder.trim_start_matches("./").trim_end_matches('/'))
        }
        _ => None,
    });
    folders.filter(|folder| !["", "."].contains(folder))
}

/// Many tests call their program `a.out`, so a lone source file names it better.
fn identity(program: &str, earlier: &[SimpleCommand]) -> String {
    let compiles = |words: &&Vec<String>| {
        words
            .first()
            .is_some_and(|name| name != "javac" && COMPILERS.contains(&name.as_str()))
    };
    let sources: Vec<&String> = earlier
        .iter()
        .map(|step| &step.words)
        .filter(compiles)
        .flatten()
        .filter(|word| ["c", "cc", "cpp", "rs"].contains(&split_ending(word).1.as_str()))
        .collect();
    let path = if let [only] = sources.as_slice()
        && !only.contains(WILDCARD)
    {
        only
    } else {
        program
    };
    let folder = cd_folders(earlier).last();
    let path = path.trim_start_matches("./");
    let stem = match split_ending(path) {
        (stem, ending)
            if [
                "c", "cc", "cpp", "rs", "py", "java", "js", "rb", "php", "pl", "jar", "out", "exe",
            ]
            .contains(&ending.as_str()) =>
        {
            stem
        }
        _ => path,
    };
    folder.map_or(stem.to_owned(), |folder| format!("{folder}/{stem}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_and_what_it_is_given_are_found() {
        for (setup, run, program, args, stdin) in [
            (
                "",
                "gcc *.c -o calc; ./calc 2 '*' \\?",
                "calc",
                &["2", "*", "?"][..],
                None,
            ),
            ("g++ -o a.out area.cpp", "./a.out", "area", &[][..], None),
            (
                "",
                "gcc sum.c -o x && ./x 'a && b' \\$2",
                "sum",
                &["a && b", "$2"],
                None,
            ),
            (
                "javac *.java",
                "java -cp bin app.Main -v",
                "app.Main",
                &["-v"],
                None,
            ),
            (
                "",
                "cd one; timeout 5 python3.11 -u main.py",
                "one/main",
                &[],
                None,
            ),
            (
                "",
                "echo \"1 2\\n3\" | cargo run -q -- x",
                "main",
                &["x"],
                Some("1 2\n3\n"),
            ),
        ] {
            let found = parse(setup, run).unwrap();
            assert_eq!(
                (found.program.as_str(), found.stdin.as_deref()),
                (program, stdin),
                "{run}"
            );
            assert_eq!(found.args, args, "{run}");
        }
        assert_eq!(
            parse("", "./a.out < in/1.txt").unwrap().stdin_file.unwrap(),
            "in/1.txt"
        );
    }

    #[test]
    fn what_is_not_one_run_of_the_program_is_refused() {
        for run in [
            "",
            "pytest",
            "python3 -m unittest",
            "python3 test_sum.py",
            "./gradlew test",
            "./a.out | sort",
            "./a.out > x",
            "./a.out 2>&1",
            "./a && ./b",
            "./a || true",
            "./a $HOME",
            "./a 'x",
            "./a *.txt",
            "echo 2 * 3 | ./a",
            "cat Main.java",
            "|",
            "< x",
        ] {
            assert!(parse("", run).is_err(), "{run}");
        }
    }

    #[test]
    fn a_command_of_any_length_is_read() {
        let run = "timeout 1 ".repeat(100_000) + "./a";
        assert_eq!(parse("", &run).unwrap().program, "a");
    }

    #[test]
    fn fuzz_commands() {
        let seeds = [
            "cd one && gcc a.c -o x; echo -e '1\\n2' | timeout 5 ./x \"a b\" \\$2",
            "printf 'a\\t' | cargo run -- x\njava -cp bin Main < in.txt",
        ];
        crate::fuzz::fuzz_text(&seeds, |line| {
            if let Ok(found) = parse(line, line) {
                assert!(found.args.iter().all(|arg| !arg.contains(WILDCARD)));
            }
        });
    }
}
