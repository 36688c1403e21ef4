//! The mutants that no case notices, for an instructor.

use super::page::{BAD, BOLD, GOOD, NOTICE, TextOptions};
use crate::text::{clip, escape};
use crate::verify::mutate::Tally;
use serde_json::{Value, json};

const COLUMNS: usize = 200;

pub fn text(tally: &Tally, options: TextOptions<'_>) -> String {
    let mut page = options.page();
    let survivors = &tally.survivors;
    let mark = match survivors.is_empty() && tally.killed > 0 {
        true => page.mark(true),
        false => page.paint(NOTICE, "!"),
    };
    let counts = match &tally.reference {
        None => "there is no reference to change".to_owned(),
        Some(name) if tally.killed + survivors.len() == 0 => {
            format!("{}: found no change that builds", escape(name))
        }
        Some(name) => format!(
            "{}: {} caught, {} survived, {} did not build",
            escape(name),
            tally.killed,
            survivors.len(),
            tally.unbuilt
        ),
    };
    page.paragraph(format!(
        "{mark} {}  {counts}",
        page.paint(BOLD, escape(&tally.exercise))
    ));
    for survivor in survivors {
        let change = match survivor.to.as_str() {
            "" => format!("`{}` removed", survivor.from),
            to => format!("`{}` to `{to}`", survivor.from),
        };
        page.line(
            2,
            escape(format!(
                "{}:{}:{}: {change}",
                survivor.file, survivor.line, survivor.column
            )),
        );
        for (style, sign, line) in [
            (GOOD, '-', &survivor.original),
            (BAD, '+', &survivor.mutated),
        ] {
            let line = page.paint(style, format!("{sign} {}", clip(line, COLUMNS)));
            page.quoted(2, &line);
        }
    }
    page.gap();
    page.text
}

pub fn conclusion(tallies: &[Tally], options: TextOptions<'_>) -> String {
    let survived: usize = tallies.iter().map(|tally| tally.survivors.len()).sum();
    let killed: usize = tallies.iter().map(|tally| tally.killed).sum();
    let advice = match survived {
        0 => "",
        _ => " Add a case for each survivor that the statement calls wrong.",
    };
    let mut page = options.page();
    let words = format!("Mutants caught: {killed} of {}.{advice}", killed + survived);
    page.prose(0, 0, page.paint(BOLD, words));
    page.text
}

pub fn json(tallies: &[Tally]) -> Value {
    let entry = |tally: &Tally| {
        json!({
            "exercise": tally.exercise,
            "reference": tally.reference,
            "caught": tally.killed,
            "not_built": tally.unbuilt,
            "survivors": tally.survivors,
        })
    };
    json!({ "mutants": tallies.iter().map(entry).collect::<Vec<_>>() })
}
