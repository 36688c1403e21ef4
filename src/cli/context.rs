//! What every command shares: its flags, its course and engine, and the way it prints.

use super::Failure;
use crate::course::{Course, CourseError};
use crate::engine::{self, Engine, Purpose};
use crate::i18n::Locale;
use crate::model::{Isolation, Message, SubmissionResult, msg};
use crate::report::workflow_commands::{self, Notation};
use crate::report::{self, TextOptions};
use crate::sandbox::Sandbox;
use crate::submission::Submission;
use crate::toolchain::Shortcuts;
use crate::{oracle, text};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::{env, thread};

#[derive(Debug, Clone, clap::Args)]
pub struct Shared {
    /// The course [default: the nearest one at or above this folder, else the bundled one]
    #[arg(long, global = true, value_name = "DIR")]
    pub course: Option<PathBuf>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    #[arg(long, global = true, value_name = "WHEN", value_enum, default_value_t = clap::ColorChoice::Auto)]
    pub color: clap::ColorChoice,
    /// Build everything again
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// The language of messages, such as `en` or `it` [default: the system's]
    #[arg(long, global = true, value_name = "LANGUAGE")]
    pub locale: Option<String>,
    /// Ask for one level of isolation, and fail without it [default: the best there is]
    #[arg(long, global = true, value_name = "LEVEL", value_enum)]
    pub isolation: Option<Isolation>,
    /// Say on stderr why a file was chosen, which commands ran, and what came from a cache
    #[arg(long, short, global = true)]
    pub verbose: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

pub struct Context {
    pub shared: Shared,
    pub format: Format,
    pub locale: Locale,
    pub shortcuts: Arc<Shortcuts>,
    output_error: OnceLock<io::Error>,
}

/// Whether a variable is set, and not to something that means no.
pub fn is_on(variable: &str) -> bool {
    env::var(variable)
        .is_ok_and(|value| !["", "0", "false"].contains(&value.to_lowercase().as_str()))
}

fn for_log(text: &str, notation: Notation) -> Cow<'_, str> {
    match is_on("GITHUB_ACTIONS") {
        true => workflow_commands::neutralise(text, notation).into(),
        false => text.into(),
    }
}

impl Context {
    pub fn new(shared: Shared) -> Self {
        Self {
            format: shared.format,
            locale: Locale::new(shared.locale.as_deref()),
            shared,
            shortcuts: Arc::new(Shortcuts::from_environment()),
            output_error: OnceLock::new(),
        }
    }

    pub fn course(&self) -> Result<Course, Failure> {
        let course = Course::find(self.shared.course.as_deref(), oracle::check)?;
        tracing::debug!(folder = ?course.root, bundled = course.bundled, "the course");
        Ok(course)
    }

    /// No program that it runs can read the course or the `hidden` paths.
    pub fn engine(&self, course: &Course, hidden: Vec<PathBuf>) -> Result<Engine, Failure> {
        self.engine_for(Purpose::Feedback, course, hidden)
    }

    pub fn engine_for(
        &self,
        purpose: Purpose,
        course: &Course,
        mut hidden: Vec<PathBuf>,
    ) -> Result<Engine, Failure> {
        hidden.push(course.root.clone());
        self.start_engine(purpose, self.sandbox(self.shared.isolation, hidden)?)
    }

    pub fn engine_at(
        &self,
        level: Option<Isolation>,
        hidden: Vec<PathBuf>,
    ) -> Result<Engine, Failure> {
        self.start_engine(Purpose::Feedback, self.sandbox(level, hidden)?)
    }

    pub fn sandbox(
        &self,
        level: Option<Isolation>,
        hidden: Vec<PathBuf>,
    ) -> Result<Sandbox, String> {
        Sandbox::open(level, hidden).map_err(|cause| self.locale.say(&cause))
    }

    fn start_engine(&self, purpose: Purpose, sandbox: Sandbox) -> Result<Engine, Failure> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let options = engine::Options {
            jobs: self.shared.jobs.map_or_else(cores, usize::from),
            purpose,
            reuses_builds: !self.shared.no_cache,
        };
        tracing::debug!(isolation = %sandbox.level(), jobs = options.jobs, "the sandbox is ready");
        Ok(Engine::new(sandbox, options, Arc::clone(&self.shortcuts))?)
    }

    /// The working folder, if no path is given.
    pub fn submission(&self, paths: &[PathBuf]) -> Result<Submission, Failure> {
        let here = [PathBuf::from(".")];
        Ok(
            Submission::read(if paths.is_empty() { &here } else { paths })
                .map_err(|cause| self.locale.say(&cause))?,
        )
    }

    pub fn text_options(&self) -> TextOptions<'_> {
        let color = match self.shared.color {
            clap::ColorChoice::Auto => {
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == clap::ColorChoice::Always,
        };
        let asked = env::var("COLUMNS")
            .ok()
            .and_then(|columns| columns.parse().ok());
        let width = asked.or_else(|| {
            console::Term::stdout()
                .size_checked()
                .map(|(_rows, columns)| usize::from(columns))
        });
        TextOptions {
            locale: &self.locale,
            color,
            width: width.map(|width| width.clamp(20, 120)),
        }
    }

    /// On stderr, and only if that is a terminal. With no length, it only counts.
    pub fn progress(&self, length: u64) -> ProgressBar {
        let template = if length > 0 {
            "{wide_bar} {pos}/{len} {msg} {eta}"
        } else {
            "{spinner} {msg} {pos}"
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(length)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear)
    }

    pub fn print(&self, text: impl AsRef<str>) {
        let notation = match self.format {
            Format::Text => Notation::Text,
            Format::Json | Format::Gradescope => Notation::Json,
            Format::Junit => Notation::Xml,
        };
        self.write(&for_log(text.as_ref(), notation));
    }

    /// The judge's own commands to GitHub's runner. It reads both streams, and stdout may be a document.
    pub fn annotate(&self, commands: &str) {
        let commands = workflow_commands::neutralise_older(commands, Notation::Text);
        match self.format {
            Format::Text => self.write(&commands),
            _ => _ = io::stderr().write_all(commands.as_bytes()),
        }
    }

    /// A reader that has gone away changes nothing, not even the exit code.
    fn write(&self, text: &str) {
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush())
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            let _ = self.output_error.set(error);
        }
    }

    pub fn output_error(&self) -> Option<Failure> {
        self.output_error
            .get()
            .map(|error| format!("cannot write the output: {error}").into())
    }

    /// A line on stderr.
    pub fn note(&self, words: impl AsRef<str>) {
        note(words.as_ref());
    }

    pub fn complain(&self, failure: &Failure) {
        let cause = match failure.downcast_ref::<CourseError>() {
            Some(error) => error.say(&self.locale),
            None => failure.to_string(),
        };
        self.note(format!("{}: {cause}", self.locale.say(&msg!("error"))));
    }

    pub fn refusal(&self, why: &Message) -> Failure {
        self.locale.say(why).into()
    }

    /// Results in a format for machines.
    pub fn render(&self, course: &Course, results: &[SubmissionResult]) -> String {
        match self.format {
            Format::Text | Format::Json => report::json::results(course, results, &self.locale),
            Format::Junit => report::junit::results(results, &self.locale),
            Format::Gradescope => report::gradescope::results(results, &[], &self.locale),
        }
    }

    /// For a command that has no results to give in the other formats.
    pub fn wants_json(&self) -> Result<bool, Failure> {
        match self.format {
            Format::Text | Format::Json => Ok(self.format == Format::Json),
            _ => Err(self.refusal(&msg!("only-text-or-json"))),
        }
    }
}

pub fn note(words: &str) {
    let lines: Vec<String> = words.lines().map(text::escape).collect();
    let _ = writeln!(
        io::stderr(),
        "{}",
        for_log(&lines.join("\n"), Notation::Text)
    );
}
