//! What a hunt found.

use super::page::{BOLD, FAINT, GOOD, TextOptions, TextPage};
use super::{json, overview};
use crate::course::{Course, Exercise};
use crate::hunt::{Counterexample, Drawn, Outcome, Plan, Report, save};
use crate::i18n::Locale;
use crate::model::{
    CaseResult, Evidence, Judgement, Message, SubmissionResult, Title, Verdict, msg,
};
use crate::text;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;

const INPUT_LINES: usize = 100;
const INPUT_COLUMNS: usize = 400;

/// What came of `--save`.
#[derive(Debug)]
pub enum Saved {
    Added { case: String, path: PathBuf },
    Already { case: String },
    Bundled { toml: String },
    Failed { toml: String, cause: String },
}

pub struct Hunted<'a> {
    pub course: &'a Course,
    pub exercise: &'a Exercise,
    pub submission: &'a str,
    pub report: &'a Report,
    pub saved: Option<&'a Saved>,
}

impl Hunted<'_> {
    /// The hunt as a result of one case, the one that failed, or of none.
    fn result(&self, locale: &Locale) -> SubmissionResult {
        let (failure, reading) = match &self.report.outcome {
            Outcome::Blocked(judgement) => (Some((msg!("all-cases"), judgement.clone())), None),
            Outcome::Found(found) => (
                Some((
                    msg!("hunt-counterexample"),
                    with_whole_input(self.exercise, found),
                )),
                self.exercise
                    .readings
                    .get(found.reading)
                    .filter(|_| found.cases.len() > 1),
            ),
            Outcome::Nothing { .. } | Outcome::AllGames(_) => (None, None),
        };
        let case = |(name, judgement): (Message, Judgement)| CaseResult {
            name: locale.say(&name),
            group: None,
            hidden: false,
            hint: self
                .exercise
                .settings
                .hint
                .clone()
                .filter(|_| judgement.usage.is_some() && judgement.wants_hint()),
            score: None,
            max_score: 0.0,
            judgement,
        };
        SubmissionResult {
            exercise: self.exercise.name.clone(),
            submission: self.submission.to_owned(),
            verdict: failure
                .as_ref()
                .map_or(Verdict::Accepted, |failure| failure.1.verdict),
            score: None,
            max_score: 0.0,
            warning_penalty: 0.0,
            reading: reading.map(|reading| reading.name.clone()),
            build: self.report.build.clone(),
            groups: Vec::new(),
            cases: failure.map(case).into_iter().collect(),
        }
    }

    pub fn text(&self, options: TextOptions<'_>) -> String {
        let result = self.result(options.locale);
        let mut page = options.page();
        page.text = overview::heading(self.course, self.exercise, &result, options);
        for case in &result.cases {
            page.text += &super::text::failure(case, options);
            page.gap();
        }
        let count = self.report.tried;
        let mut remarks: Vec<Message> = result
            .reading
            .iter()
            .map(|name| msg!("reading", name = name))
            .collect();
        match (&self.report.outcome, self.report.plan) {
            (Outcome::Blocked(_), _) => remarks.push(msg!("hunt-blocked")),
            (Outcome::Found(_), Plan::Exhaustive) => remarks.push(msg!("hunt-first-game")),
            (Outcome::Found(found), Plan::Random { seed, .. }) => {
                remarks.push(match found.fully_shrunk {
                    true => msg!("hunt-shrunk", seed = seed),
                    false => msg!("hunt-out-of-time", seed = seed),
                })
            }
            (Outcome::Nothing { readings }, _) => {
                page.conclusion(&msg!("hunt-nothing", count = count));
                remarks.extend(readings.first().map(|name| msg!("reading", name = name)));
                remarks.push(msg!("hunt-no-proof"));
            }
            (Outcome::AllGames(lengths), _) => {
                page.game_lengths(lengths);
                page.conclusion(&msg!(
                    "hunt-all-games",
                    games = count,
                    guesses = guesses(lengths)
                ));
            }
        }
        remarks.extend(self.saved.map(|saved| match saved {
            Saved::Added { case, path } => msg!("hunt-saved", case = case, path = path.display()),
            Saved::Already { case } => msg!("hunt-saved-already", case = case),
            Saved::Bundled { .. } => msg!("hunt-save-bundled"),
            Saved::Failed { .. } => msg!("hunt-save-by-hand"),
        }));
        for remark in remarks {
            page.tell(&remark);
        }
        if let Some(Saved::Bundled { toml } | Saved::Failed { toml, .. }) = self.saved {
            page.gap();
            // Unindented and unescaped, to be copied: TOML has escaped its control characters.
            page.text += toml;
        }
        page.text
    }

    pub fn json(&self, locale: &Locale) -> String {
        let result = self.result(locale);
        let mut whole = json::result(&result, locale);
        let case = whole["cases"].get(0).cloned().unwrap_or_default();
        let mut fields = json!({ "course": json::course(self.course) });
        for key in [
            "exercise",
            "submission",
            "language",
            "isolation",
            "verdict",
            "reading",
        ] {
            fields[key] = whole[key].take();
        }
        for key in ["message", "diagnosis", "advice"] {
            fields[key] = case[key].clone();
        }
        fields["seed"] = match self.report.plan {
            Plan::Random { seed, .. } => seed.into(),
            Plan::Exhaustive => Value::Null,
        };
        fields["tried"] = self.report.tried.into();
        (fields["counterexample"], fields["games"]) = (Value::Null, Value::Null);
        match &self.report.outcome {
            Outcome::Found(found) => fields["counterexample"] = self.counterexample(found),
            Outcome::Nothing { readings } => fields["reading"] = readings.first().cloned().into(),
            Outcome::AllGames(lengths) => {
                let rows = lengths
                    .iter()
                    .map(|(length, games)| json!({ "guesses": length, "games": games }));
                fields["games"] =
                    json!({ "guesses": guesses(lengths), "lengths": rows.collect::<Vec<_>>() });
            }
            Outcome::Blocked(_) => {}
        }
        json::document(fields)
    }

    fn counterexample(&self, found: &Counterexample) -> Value {
        let (input, game) = match &found.drawn {
            Drawn::Text(text) => (Some(text), None),
            Drawn::Game(options) => (None, Some(options)),
        };
        let saved_as = match self.saved {
            Some(Saved::Added { case, .. } | Saved::Already { case }) => Some(case),
            _ => None,
        };
        json!({
            "input": input,
            "game": game,
            "expected": save::expected(found.case(), None),
            "exit": save::exit(found.case().settings.exit),
            "fully_shrunk": found.fully_shrunk,
            "toml": save::NewCase::new(self.exercise, found).ok().map(|new| new.toml),
            "saved_as": saved_as,
        })
    }
}

fn guesses(lengths: &BTreeMap<u64, u64>) -> u64 {
    lengths.iter().map(|(length, games)| length * games).sum()
}

/// The input is what was hunted for, so it comes first and is not cut as short as in `check`.
fn with_whole_input(exercise: &Exercise, found: &Counterexample) -> Judgement {
    let file = exercise
        .generator
        .as_ref()
        .and_then(|keys| keys.file.as_ref());
    let title = match (&found.drawn, file) {
        (Drawn::Game(_), _) => Title::Game,
        (_, Some(file)) => Title::File(file.trim_start_matches("./").into()),
        _ if found.case().settings.oracle.is_some() => Title::OracleInput,
        _ => Title::Input,
    };
    let input = found.drawn.text();
    let mut lines: Vec<String> = input
        .lines()
        .take(INPUT_LINES)
        .map(|line| text::clip(line, INPUT_COLUMNS))
        .collect();
    match input.lines().count() - lines.len() {
        0 => {}
        more => lines.push(format!("… (+{more})")),
    }
    let mut judgement = found.judgement.clone();
    judgement
        .evidence
        .retain(|shown| !matches!(shown, Evidence::Text { title: other, .. } if *other == title));
    let title = if input.is_empty() {
        Title::EmptyInput
    } else {
        title
    };
    judgement.evidence.insert(
        0,
        Evidence::Text {
            title,
            text: lines.join("\n"),
        },
    );
    judgement
}

impl TextPage<'_> {
    fn conclusion(&mut self, message: &Message) {
        let words = self.paint(GOOD.bold(), self.say(message));
        self.paragraph(format!("{} {words}", self.mark(true)));
    }

    fn game_lengths(&mut self, lengths: &BTreeMap<u64, u64>) {
        let heads = [msg!("hunt-guesses"), msg!("hunt-games")].map(|head| self.say(&head));
        let most = lengths.values().copied().max().unwrap_or(1);
        let left = heads[0].chars().count();
        let right = heads[1].chars().count().max(most.to_string().len());
        let room = self
            .options
            .width
            .unwrap_or(80)
            .saturating_sub(left + right + 4)
            .min(50) as u64;
        self.line(
            0,
            self.paint(BOLD, format!("{}  {:>right$}", heads[0], heads[1])),
        );
        for (length, games) in lengths {
            let bar = "█".repeat((games * room / most) as usize);
            let bar = self.paint(FAINT, if bar.is_empty() { "▏" } else { &bar });
            self.line(0, format!("{length:>left$}  {games:>right$}  {bar}"));
        }
        self.gap();
    }
}
