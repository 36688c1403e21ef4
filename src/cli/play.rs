//! `judge play`

use super::{Context, Outcome, Status};
use crate::course::{Case, Exercise};
use crate::engine::{self, Candidate, Engine};
use crate::model::{OracleSettings, Verdict, msg};
use crate::oracle::{self, Ruling, Then};
use crate::report::BOLD;
use crate::{sandbox, text};
use std::io::{self, BufRead};
use std::sync::Arc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(3600);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The exercise's name, as `judge list` gives it
    exercise: String,
    /// Play against this case's oracle [default: a new game, or the first case]
    #[arg(long, value_name = "NAME", conflicts_with = "reference")]
    case: Option<String>,
    /// Run the reference, even where there is an oracle to play against
    #[arg(long)]
    reference: bool,
    /// The reference's arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let course = context.course()?;
    let exercise = course.exercise(&args.exercise)?;
    let engine = context.engine(&course, Vec::new())?;
    let chosen = super::check::chosen_cases(&exercise, args.case.as_slice(), context)?;
    let mut cases = chosen.into_iter().map(|at| &exercise.cases[at]);
    match cases.find(|case| case.settings.oracle.is_some() && !case.settings.hidden) {
        Some(case) if args.case.is_some() => against_oracle(&engine, &exercise, case, context),
        None if args.case.is_some() => Err(context.refusal(&msg!("play-needs-oracle"))),
        Some(case) if !args.reference => {
            against_oracle(&engine, &exercise, &new_game(case), context)
        }
        _ => reference(&engine, &exercise, &args.arguments, context),
    }
}

/// The case with a game that nobody knows yet, if its oracle can think one up.
fn new_game(case: &Case) -> Case {
    let mut case = case.clone();
    if let Some(OracleSettings::Builtin { name, options }) =
        &mut Arc::make_mut(&mut case.settings).oracle
        && let Some(games) = oracle::games(name, options)
    {
        *options = games.numbered(fastrand::usize(..games.count()));
    }
    case
}

fn against_oracle(engine: &Engine, exercise: &Exercise, case: &Case, context: &Context) -> Outcome {
    let answer = case
        .stdout
        .first()
        .map(|content| case.read(content))
        .transpose()?
        .unwrap_or_default();
    let mut oracle = engine::oracle(
        engine,
        exercise,
        case,
        &case.input()?,
        &answer,
        false,
        PATIENCE,
    )?
    .ok_or("this case has no oracle")?;
    context.note(context.locale.say(&msg!("play-oracle")));
    let page = context.text_options().page();
    let (mut typed, mut lines) = (Vec::new(), io::stdin().lock());
    loop {
        let mut reply = oracle.hear(&typed);
        if reply.then == Then::Listen {
            let more = oracle.program_waits();
            (reply.say, reply.then) = ([reply.say, more.say].concat(), more.then);
        }
        text::lines(&reply.say)
            .for_each(|line| context.print(page.paint(BOLD, text::escape(line)) + "\n"));
        typed.clear();
        if reply.then == Then::Stop
            || (reply.then == Then::EndInput && !oracle.takes_turns())
            || lines.read_until(b'\n', &mut typed)? == 0
        {
            break;
        }
    }
    let (Ruling::During(judgement) | Ruling::AtEnd(judgement)) = oracle.ruling();
    let why = judgement
        .message
        .as_ref()
        .map_or(String::new(), |message| format!(": {}", page.say(message)));
    context.print(format!(
        "{} {}{why}\n",
        page.mark(judgement.passed()),
        page.say(&msg!("verdict", verdict = judgement.verdict))
    ));
    Ok(match judgement.verdict {
        Verdict::Accepted => Status::Fine,
        Verdict::JudgeError => Status::Fault,
        _ => Status::FellShort,
    })
}

fn reference(
    engine: &Engine,
    exercise: &Arc<Exercise>,
    arguments: &[String],
    context: &Context,
) -> Outcome {
    let path = exercise
        .reference(0)
        .ok_or_else(|| context.refusal(&msg!("no-reference", exercise = exercise.name)))?;
    let candidate = Candidate::of_reference(engine, exercise, context.submission(&[path])?)?;
    let whole = exercise
        .cases
        .iter()
        .find(|case| !case.is_call() && !case.is_test());
    let whole = whole.ok_or_else(|| context.refusal(&msg!("play-no-program")))?;
    let program = candidate.build_for(whole).map_err(|failure| {
        let cause = failure
            .judgement()
            .message
            .map(|message| context.locale.say(&message));
        context.refusal(&msg!("play-unbuilt", cause = cause.unwrap_or_default()))
    })?;
    let mut command = program.by_hand(arguments)?;
    let ended = sandbox::with_utf8_terminal(|| command.status())?;
    if !ended.success() && arguments.is_empty() && !whole.settings.args.is_empty() {
        let advice = msg!("play-needs-arguments", exercise = exercise.name);
        context.note(context.locale.say(&advice));
    }
    Ok(if ended.success() {
        Status::Fine
    } else {
        Status::FellShort
    })
}
