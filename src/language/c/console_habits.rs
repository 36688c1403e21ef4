//! Calls that work on a student's own machine, and upset the input or the output here.

use crate::language::source_line::{Experiment, Explanation, SourceLine};
use crate::language::{Code, Edit, Facts, Sources, Token, edited};
use crate::model::{DiagnosisKind, Message, msg};
use crate::text;

/// Does at a terminal what `fflush(stdin)` does on Windows.
const DISCARD: &str = "#include <stdio.h>
#ifdef __APPLE__
#define JUDGE_DISCARD fpurge(stdin)
#else
#include <stdio_ext.h>
#define JUDGE_DISCARD __fpurge(stdin)
#endif
#line 1
";

/// A call, and what stands in for it.
struct Habit {
    kind: DiagnosisKind,
    advice: Message,
    edit: Edit,
}

/// One for each kind of habit in each file.
pub fn experiments(sources: &Sources, facts: &'static Facts) -> Vec<Experiment> {
    let mut experiments = Vec::new();
    for (path, text) in sources.own() {
        let may_have_habit = ["fflush", "rewind", "freopen"].map(|name| text.contains(name));
        // Saved as UTF-8, a file in another encoding would behave otherwise for that reason alone.
        if !may_have_habit.contains(&true) || text.as_bytes() != sources.files[path] {
            continue;
        }
        let tokens = Code::parse(&text, facts).tokens();
        let habits = Vec::from_iter((0..tokens.len()).filter_map(|at| habit(&tokens[at..])));
        for kind in [DiagnosisKind::MissingFile, DiagnosisKind::FlushesInput] {
            let mut same = habits.iter().filter(|it| it.kind == kind).peekable();
            let Some(first) = same.peek() else { continue };
            let place = SourceLine::at(path, &text, first.edit.place.start);
            let explanation = Explanation::new(Some(kind), first.advice.clone(), place);
            let without = edited(&text, same.map(|it| it.edit.clone()).collect());
            let mut sources = sources.clone();
            let without = format!("{DISCARD}{without}");
            sources.files.insert(path.clone(), without.into());
            experiments.push(Experiment {
                sources,
                explanation,
            });
        }
    }
    experiments
}

fn habit(tokens: &[Token<'_>]) -> Option<Habit> {
    let texts = Vec::from_iter(tokens.iter().take(8).map(|token| token.text));
    let (kind, advice, length, stand_in) = match texts[..] {
        [name @ ("fflush" | "rewind"), "(", "stdin", ")", ..] => {
            let advice = msg!("advice-flushes-input", call = format!("{name}(stdin)"));
            (DiagnosisKind::FlushesInput, advice, 4, "JUDGE_DISCARD")
        }
        ["freopen", "(", path, ",", _, ",", stream, ")"] => {
            let advice = match stream {
                "stdin" => msg!("advice-reopens-stdin", path = text::snippet(path)),
                "stdout" => msg!("advice-reopens-stdout", path = text::snippet(path)),
                _ => return None,
            };
            (DiagnosisKind::MissingFile, advice, 8, stream)
        }
        _ => return None,
    };
    let edit = Edit::new(tokens[0].at..tokens[length - 1].range().end, stand_in);
    Some(Habit { kind, advice, edit })
}
