//! Where an exercise's inputs come from, and what is expected of each.

use super::choices::Attempt;
use super::error::HuntError;
use crate::course::{Case, Exercise};
use crate::engine::{Candidate, Engine, Failure, Recording};
use crate::model::{
    Compare, Comparison, Content, ExpectedExit, ExpectedStderr, Message, OracleOptions,
    OracleSettings, Settings, msg,
};
use crate::oracle::{self, Games};
use crate::sandbox::Ending;
use crate::submission::Submission;
use crate::text;
use crate::toolchain::Program;
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
pub enum Drawn {
    /// What a generator printed.
    Text(String),
    Game(OracleOptions),
}

impl Drawn {
    /// A game is written as its options are in exercise.toml, one a line.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Game(options) => toml::to_string(options).unwrap_or_default().into(),
        }
    }

    pub(super) fn hash(&self) -> blake3::Hash {
        blake3::hash(self.text().as_bytes())
    }

    pub(super) fn is_smaller_than(&self, other: &Self) -> bool {
        let (own, other) = (self.text(), other.text());
        (own.len(), own) < (other.len(), other)
    }
}

enum Maker {
    Oracle { name: String, games: Box<dyn Games> },
    Generator(Arc<Program>),
}

pub struct InputSource<'a> {
    engine: &'a Engine,
    exercise: Arc<Exercise>,
    maker: Maker,
    /// What every drawn case starts from.
    pub blank: Case,
    /// One for each reading. None where an oracle judges.
    references: Vec<Candidate<'a>>,
}

impl<'a> InputSource<'a> {
    pub fn of(engine: &'a Engine, exercise: &Arc<Exercise>) -> Result<Self, HuntError> {
        let blank = blank_case(exercise);
        let name = &exercise.name;
        if blank.is_random() || exercise.cases.iter().all(Case::is_random) {
            return Err(HuntError::new(msg!("hunt-random", exercise = name)));
        }
        let own_games = match &blank.settings.oracle {
            Some(OracleSettings::Builtin { name, options }) => {
                Some(oracle::games(name, options).map(|games| Maker::Oracle {
                    name: name.clone(),
                    games,
                }))
            }
            _ => None,
        };
        let mut references = Vec::new();
        let maker = match (own_games, &exercise.generator) {
            (Some(Some(maker)), _) => maker,
            (Some(None), _) => return Err(HuntError::new(msg!("hunt-scripted", exercise = name))),
            (None, None) => return Err(HuntError::new(msg!("hunt-no-generator", exercise = name))),
            (None, Some(generator)) => {
                if blank.settings.oracle.is_none() {
                    references = built_references(engine, exercise, &blank)?;
                }
                Maker::Generator(engine.helper(exercise, &generator.program)?)
            }
        };
        Ok(Self {
            engine,
            exercise: Arc::clone(exercise),
            maker,
            blank,
            references,
        })
    }

    pub fn reading_count(&self) -> usize {
        self.references.len().max(1)
    }

    pub fn games(&self) -> Option<&dyn Games> {
        match &self.maker {
            Maker::Oracle { games, .. } => Some(games.as_ref()),
            Maker::Generator(_) => None,
        }
    }

    pub fn draw(&self, attempt: &Attempt) -> Result<Drawn, HuntError> {
        let program = match &self.maker {
            Maker::Oracle { games, .. } => {
                return Ok(Drawn::Game(games.draw(&mut attempt.picker())));
            }
            Maker::Generator(program) => program,
        };
        let outcome = self.engine.run_helper(
            program,
            &[attempt.seed.to_string()],
            attempt.lines().as_bytes(),
        )?;
        let failed = |cause| HuntError {
            what: msg!("hunt-generator-failed"),
            cause: Some(cause),
        };
        let last_words = text::lines(outcome.stderr.trim_ascii()).next_back();
        let words = text::clip(last_words.unwrap_or_default(), 200);
        match outcome.ending {
            Ending::Exited(0) => String::from_utf8(outcome.stdout)
                .map(Drawn::Text)
                .map_err(|_| failed(msg!("hunt-not-text"))),
            Ending::Exited(code) => Err(failed(msg!("hunt-exited", code = code, words = words))),
            Ending::Signalled(signal) => Err(failed(msg!(
                "signalled",
                signal = crate::sandbox::signal_name(signal)
            ))),
            _ => Err(failed(msg!("hunt-over-limit"))),
        }
    }

    /// The case that an input makes under each reading.
    pub fn cases(&self, drawn: &Drawn) -> Result<Vec<Case>, HuntError> {
        let mut case = self.blank.clone();
        let settings = Arc::make_mut(&mut case.settings);
        let file = self
            .exercise
            .generator
            .as_ref()
            .and_then(|keys| keys.file.as_ref());
        match (drawn, &self.maker, file) {
            (Drawn::Game(options), Maker::Oracle { name, .. }, _) => {
                let (name, options) = (name.clone(), options.clone());
                settings.oracle = Some(OracleSettings::Builtin { name, options });
            }
            (_, _, Some(file)) => {
                let name = file.trim_start_matches("./").to_owned();
                settings
                    .files
                    .insert(name, Content::Text(drawn.text().into()));
            }
            (_, _, None) => case.stdin = Content::Text(drawn.text().into()),
        }
        if self.references.is_empty() {
            return Ok(vec![case]);
        }
        let expecting = |reference| {
            let recording = record(reference, &case);
            let recording =
                recording.map_err(|failure| reference_fault(drawn, failure.judgement().message))?;
            self.expecting(case.clone(), recording, drawn)
        };
        self.references.iter().map(expecting).collect()
    }

    fn expecting(
        &self,
        mut case: Case,
        recording: Recording,
        drawn: &Drawn,
    ) -> Result<Case, HuntError> {
        let fault = |cause| reference_fault(drawn, Some(cause));
        let content = |bytes| match String::from_utf8(bytes) {
            Ok(text) => Ok(Content::Text(text.into())),
            Err(_) => Err(fault(msg!("hunt-not-text"))),
        };
        let (settings, code) = (Arc::make_mut(&mut case.settings), recording.exit_code);
        // An exit that no case expects is a crash of the reference, not something to ask of students.
        if !admits(settings, code) {
            let mut others = self.exercise.cases.iter().map(|case| &case.settings);
            let like = others.find(|other| admits(other, code));
            let like = like.ok_or_else(|| fault(msg!("hunt-odd-exit", code = code)))?;
            settings.exit = like.exit;
            settings.stderr = match &like.stderr {
                ExpectedStderr::Pattern(_) => ExpectedStderr::Any,
                general => general.clone(),
            };
        }
        let files = recording.files.into_iter();
        settings.expect_files = files
            .map(|(name, bytes)| Ok((name, Some(content(bytes)?))))
            .collect::<Result<_, HuntError>>()?;
        case.stdout = vec![content(recording.stdout)?];
        Ok(case)
    }

    /// No submission is blamed for a case that the reference itself does not pass a second time.
    pub fn check_fair(&self, drawn: &Drawn, case: &Case, reading: usize) -> Result<(), HuntError> {
        let reference = self.references.get(reading).into_iter();
        let mut judgements = reference.flat_map(|reference| reference.judge(case).judgements);
        let failure = judgements.find(|judgement| !judgement.passed());
        failure.map_or(Ok(()), |failure| {
            Err(reference_fault(drawn, failure.message))
        })
    }
}

fn reference_fault(drawn: &Drawn, cause: Option<Message>) -> HuntError {
    let input = text::snippet(&*drawn.text());
    let what = msg!("hunt-reference-failed", input = input);
    HuntError { what, cause }
}

fn admits(settings: &Settings, code: i32) -> bool {
    match settings.exit {
        ExpectedExit::Code(wanted) => code == wanted,
        ExpectedExit::Nonzero => code != 0,
        ExpectedExit::Any => true,
    }
}

/// The exercise's own settings, with the oracle and the written files that all its cases have.
fn blank_case(exercise: &Exercise) -> Case {
    let mut settings = (*exercise.settings).clone();
    let all = || exercise.cases.iter().map(|case| &case.settings);
    // An oracle that leaves its game to the cases is whole only in them.
    let has_games = |settings: &&Arc<Settings>| matches!(&settings.oracle, Some(OracleSettings::Builtin { name, options }) if oracle::games(name, options).is_some());
    let shared = all()
        .next()
        .filter(|_| all().all(|settings| settings.oracle.is_some()));
    let with_games = all()
        .find(has_games)
        .filter(|_| exercise.generator.is_none());
    if let (None, Some(model)) = (&settings.oracle, with_games.or(shared)) {
        settings.oracle = model.oracle.clone();
        settings.channel = model.channel;
    }
    let written = all().take(1).flat_map(|first| first.expect_files.keys());
    for name in written.filter(|name| all().all(|other| other.expect_files.contains_key(*name))) {
        settings.expect_files.insert(name.clone(), None);
    }
    if settings.oracle.is_some() {
        settings.expect_files.clear();
    }
    Case {
        name: "hunt".into(),
        group: None,
        points: 1.0,
        stdin: Content::Text("".into()),
        stdout: Vec::new(),
        settings: Arc::new(settings),
    }
}

fn built_references<'a>(
    engine: &'a Engine,
    exercise: &Arc<Exercise>,
    blank: &Case,
) -> Result<Vec<Candidate<'a>>, HuntError> {
    let name = &exercise.name;
    if blank.settings.compare == Compare::Builtin(Comparison::Regex) {
        return Err(HuntError::new(msg!("hunt-regex", exercise = name)));
    }
    let readings: Vec<usize> = (0..exercise.reading_count()).collect();
    let built = engine.scheduler.map(&readings, |&reading| {
        let path = exercise.reference(reading);
        let path =
            path.ok_or_else(|| HuntError::new(msg!("hunt-no-reference", exercise = name)))?;
        let submission = Submission::read(&[path]).map_err(HuntError::new)?;
        let reference = Candidate::of_reference(engine, exercise, submission)?;
        let program = reference.build_for(blank);
        program.map_err(|failure| HuntError::unbuilt(msg!("hunt-reference-unbuilt"), failure))?;
        Ok(reference)
    });
    built.into_iter().collect()
}

/// What the reference does, however it exits. Where it refuses its input it need write no file.
fn record(reference: &Candidate<'_>, case: &Case) -> Result<Recording, Failure> {
    let mut case = case.clone();
    Arc::make_mut(&mut case.settings).exit = ExpectedExit::Any;
    match reference.record(&case) {
        Err(failure) if !case.settings.expect_files.is_empty() => {
            let settings = Arc::make_mut(&mut case.settings);
            settings.expect_files.clear();
            settings.exit = ExpectedExit::Nonzero;
            reference.record(&case).map_err(|_| failure)
        }
        recorded => recorded,
    }
}
