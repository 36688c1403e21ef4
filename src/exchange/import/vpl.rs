//! Moodle VPL's `vpl_evaluate.cases`, as exercises.

use super::draft::{Case, Draft, Group};
use super::vpl_answers;
use super::vpl_file::{self, Block, WORDING};
use crate::exchange::toml_text::{number, table};
use crate::exchange::{Result, some_of};
use crate::{score, text};
use std::collections::BTreeSet;

/// The file does not hold the activity's top grade. This is VPL's default.
const TOP_GRADE: f64 = 10.0;

/// One exercise, or one for each variation.
pub fn read(text: &str) -> Result<Vec<Draft>> {
    let vpl_file::File { blocks, notes } = vpl_file::parse(text);
    let variations: BTreeSet<String> = blocks.iter().filter_map(Block::variation).collect();
    if variations.is_empty() {
        return Ok(vec![draft(blocks.iter(), None, notes)]);
    }
    let draft_of = |variation: String| {
        let applies = |block: &&Block| block.variation().is_none_or(|own| own == variation);
        draft(
            blocks.iter().filter(applies),
            Some(variation.clone()),
            notes.clone(),
        )
    };
    Ok(variations.into_iter().map(draft_of).collect())
}

fn draft<'a>(
    blocks: impl Iterator<Item = &'a Block>,
    suffix: Option<String>,
    notes: Vec<String>,
) -> Draft {
    let mut draft = Draft {
        suffix,
        notes,
        ..Draft::default()
    };
    let (mut reductions, mut wording) = (Vec::new(), BTreeSet::new());
    for (block, place) in blocks.zip(1..) {
        let label = block
            .get("case")
            .map_or(format!("case-{place}"), str::to_owned);
        wording.extend(WORDING.into_iter().filter(|tag| block.get(tag).is_some()));
        let mut remarks = Vec::new();
        match case_keys(block, &mut remarks).and_then(|keys| Ok((keys, reduction(block)?))) {
            Ok((keys, reduction)) => {
                draft.notes.extend(
                    remarks
                        .iter()
                        .map(|remark| format!("case `{label}`: {remark}")),
                );
                draft.cases.push(Case {
                    label,
                    keys,
                    ..Case::default()
                });
                reductions.push(reduction);
            }
            Err(cause) => draft
                .notes
                .push(format!("left out case `{label}`: {cause}")),
        }
    }
    if !wording.is_empty() {
        draft.notes.push(format!(
            "left out the wording of VPL's report: {}",
            some_of(&Vec::from_iter(wording))
        ));
    }
    if draft
        .cases
        .iter()
        .any(|case| !case.keys.contains_key("limits"))
    {
        draft.notes.push("the file does not hold the activity's time limit or its other files: the course's limits apply".into());
    }
    give_points(&mut draft, &reductions);
    draft
}

fn case_keys(block: &Block, remarks: &mut Vec<&str>) -> std::result::Result<toml::Table, String> {
    if let Some(program) = block.get("programtorun") {
        return Err(format!("it runs `{program}` in place of the submission"));
    }
    let mut keys = toml::Table::new();
    if let Some(line) = block.get("programarguments") {
        keys.insert("args".into(), arguments(line).into());
    }
    keys.extend(
        block
            .values
            .get("input")
            .map(|input| ("stdin".into(), input.as_str().into())),
    );
    let code = block.get("expectedexitcode").map(|code| {
        let known = code
            .parse::<i64>()
            .ok()
            .filter(|code| code.unsigned_abs() <= 255);
        known.ok_or(format!("`{code}` is not an exit code"))
    });
    let exit: toml::Value = match (code.transpose()?, block.outputs.is_empty()) {
        (None, true) => return Err("it expects no output and no exit code".into()),
        (None, false) => "any".into(),
        (Some(code), false) if code >= 0 => {
            remarks.push(
                "VPL passes it on either the exit code or the output; here the output decides",
            );
            "any".into()
        }
        (Some(code), _) => code.abs().into(),
    };
    if block.outputs.is_empty() {
        keys.extend(table! { "compare" => "pattern", "stdout" => "...\n" });
    } else {
        keys.extend(vpl_answers::expectation(&block.outputs)?);
        // Only a terminal shows what follows the last line of input, which VPL matches too.
        if block
            .values
            .get("input")
            .is_some_and(|input| input.lines().count() > 1)
        {
            keys.insert("io".into(), "terminal".into());
        }
    }
    keys.insert("exit".into(), exit);
    if let Some(limit) = block.get("timelimit") {
        let seconds = limit
            .parse::<f64>()
            .ok()
            .filter(|seconds| (0.001..=86_400.0).contains(seconds));
        let seconds = seconds.ok_or(format!("`{limit}` is not a time limit in seconds"))?;
        keys.insert(
            "limits".into(),
            table! { "cpu" => format!("{seconds}s") }.into(),
        );
    }
    match block.get("failmessage") {
        Some(message) if message.contains("<<<") => {
            remarks.push("left out its fail message, which has placeholders")
        }
        message => keys.extend(message.map(|message| ("hint".into(), message.into()))),
    }
    Ok(keys)
}

/// VPL knows quotes at the start of an argument, and no escapes.
fn arguments(line: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        let end = rest.chars().next().filter(|first| "'\"".contains(*first));
        rest = &rest[usize::from(end.is_some())..];
        let (argument, after) = rest.split_once(end.unwrap_or(' ')).unwrap_or((rest, ""));
        found.push(argument);
        rest = after.trim_start_matches(' ');
    }
    found
}

#[derive(Clone, Copy)]
enum Reduction {
    Even,
    Percent(f64),
    Points(f64),
}

fn reduction(block: &Block) -> std::result::Result<Reduction, String> {
    let Some(written) = block.get("gradereduction") else {
        return Ok(Reduction::Even);
    };
    match written
        .trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse::<f64>()
    {
        Ok(value) if !(0.0..=1e6).contains(&value) => Err(format!(
            "`{written}` is not a grade reduction from 0 to 1000000"
        )),
        Ok(value) if written.ends_with('%') => Ok(Reduction::Percent(value)),
        Ok(value) => Ok(Reduction::Points(value)),
        Err(_) => Err(format!("`{written}` is not a grade reduction")),
    }
}

/// What a failure costs in VPL is what the case is worth here.
fn give_points(draft: &mut Draft, reductions: &[Reduction]) {
    let are_even = reductions
        .iter()
        .all(|reduction| matches!(reduction, Reduction::Even));
    let are_fatal = reductions
        .iter()
        .all(|reduction| matches!(reduction, Reduction::Percent(100.0..)));
    if are_even || are_fatal {
        draft.groups.push(Group {
            name: "all".into(),
            points: TOP_GRADE,
            all_or_nothing: !are_even,
            scores_out_of: None,
        });
        return draft.cases.iter_mut().for_each(|case| case.group = Some(0));
    }
    let points = reductions.iter().map(|reduction| match reduction {
        Reduction::Even => TOP_GRADE / reductions.len() as f64,
        Reduction::Percent(percent) => TOP_GRADE * percent / 100.0,
        Reduction::Points(points) => *points,
    });
    for (case, points) in draft.cases.iter_mut().zip(points.clone()) {
        case.keys.insert("points".into(), number(points));
    }
    let total = score::sum(points);
    if total != TOP_GRADE {
        let total = text::points(total);
        draft.notes.push(format!("each case is worth its grade reduction, {total} points in all; VPL takes them off the activity's top grade (here taken as {TOP_GRADE}), so marks differ unless that is {total}"));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_input_is_what_its_author_meant() {
        for (written, input) in [
            ("case=a\ninput = Ada\n  Esempio", "Ada\n  Esempio\n"),
            ("case=a\ninput=3\ninput=4", "3\n4\n"),
            ("input=usual\ncase=a\ninput=own", "own\n"),
            (
                "case=a\nmultiline end=.\ninput=1.5\ncase=2.5.",
                "1.5\ncase=2.5",
            ),
            ("input end=END\ncase=a\ninput=1\n2END of it", "1\n2"),
        ] {
            let drafts = super::read(&format!("{written}\noutput=1\n")).unwrap();
            assert_eq!(drafts[0].cases[0].keys["stdin"].as_str(), Some(input));
        }
    }

    #[test]
    fn fuzz_cases_files() {
        let seeds = [
            "case = one\ninput = 1 2\n3\noutput = \"3\"\noutput = /^a(b|c)+$/im\ngrade reduction = 50%\nfail message = no\n",
            "Case=two\nprogram arguments = a 'b c'\nexpected exit code = -2\ntime limit = 1.5\nvariation = x\noutput = * 3 4.5e1\n",
            "case = three\nmultiline end = END\ninput = a\nEND\noutput = some words\ngrade reduction = 2\n",
        ];
        crate::fuzz::fuzz_text(&seeds, |text| {
            crate::exchange::import::draft::check_written(super::read(text));
        });
    }
}
