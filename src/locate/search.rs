//! The order of the search: always the likeliest thing next, whether a first edit or one after a step.
//!
//! Nothing here reads the clock except to stop, so a search that ends in time repeats exactly.

use super::confirm::{Finding, confirm};
use super::draft::{Draft, FilePatch, fixed_texts};
use super::probes::{self, Probe};
use super::round::{Progress, Round, plain_patches};
use super::subject::{Stop, Subject};
use super::survey::Survey;
use super::{hints, mend};
use crate::language::fixes::{Hints, Syntax};
use crate::model::{Fix, FixKind, LineEdit};
use std::collections::HashSet;
use std::sync::Arc;

const MOST_EDITS: usize = 3;
/// Whatever is less likely than this is not tried.
const MOST_COST: u32 = 130;
/// From each slice of patches.
const MOST_STEPS: usize = 4;
/// What a step costs beyond half its patch: for being one, and at most for what it leaves wrong.
const STEP_COST: u32 = 10;
const LEFT_WRONG_COST: f64 = 45.0;
/// How many patches that need a build of their own a draft gets.
const MOST_APART: usize = 12;
/// Where each patch must be built and judged as usual.
const MOST_TRIED_PLAINLY: usize = 200;

/// A draft that may lead to a fix.
struct Lead {
    draft: Draft,
    cost: u32,
    state: State,
}

enum State {
    New,
    /// Its last patch has not run yet. With the cost and the distances of the draft before that.
    Untested {
        base_cost: u32,
        base: Vec<f64>,
        patch_cost: u32,
    },
    Open(Box<Round>),
}

impl Lead {
    fn next_cost(&self) -> Option<u32> {
        match &self.state {
            State::Open(round) => round.next_cost().map(|it| self.cost + it),
            _ => Some(self.cost),
        }
    }
}

/// Nothing if the patch breaks a probe, or brings no gain.
fn step_cost(patch_cost: u32, before: &[f64], after: &[f64]) -> Option<u32> {
    let pairs = || before.iter().zip(after);
    let left: f64 = pairs().map(|it| it.1).sum::<f64>() / pairs().map(|it| it.0).sum::<f64>();
    let breaks = pairs().any(|(&was, &is)| was == 0.0 && is > 0.0);
    (left < 0.98 && !breaks).then(|| patch_cost / 2 + STEP_COST + (LEFT_WRONG_COST * left) as u32)
}

/// What such a build adds to a patch's cost. The slower the compiler, the later it comes.
fn apart_cost(syntax: Syntax) -> u32 {
    if syntax == Syntax::C { 10 } else { 40 }
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    hints: Hints,
    probes: Vec<Probe>,
    /// The cases that have had a probe of their own.
    probed: HashSet<usize>,
    fill: Option<&'static str>,
    leads: Vec<Lead>,
    /// The texts of every lead so far.
    known: HashSet<Arc<Vec<String>>>,
}

pub fn run(subject: &Subject<'_>) -> Result<Option<Fix>, Stop> {
    let probes = probes::choose(subject);
    let mut search = Search {
        subject,
        hints: hints::of(subject),
        probed: probes
            .iter()
            .filter(|it| it.cases.len() == 1)
            .map(|it| it.cases[0])
            .collect(),
        probes,
        fill: subject.syntax.is_c_family().then_some("pattern"),
        leads: Vec::new(),
        known: HashSet::new(),
    };
    for (rank, draft) in (0..).zip(mend::drafts(subject)?) {
        // Most programs that did not build need nothing more.
        if !draft.is_untouched() && rank == 0 && !subject.syntax.is_c_family() {
            let fix = draft.fix(subject, &[]);
            if confirm(subject, &fix)? == Finding::Holds {
                return Ok(Some(fix));
            }
        }
        search.add(draft, 4 * rank, State::New);
    }
    while let Some(lead) = search.take_likeliest() {
        subject.check_time()?;
        if let Some(draft) = search.follow(lead)? {
            return Ok(Some(search.without_needless_lines(&draft)));
        }
    }
    subject.check_time().map(|()| None)
}

impl Search<'_> {
    fn add(&mut self, draft: Draft, cost: u32, state: State) {
        if self.known.insert(Arc::clone(&draft.texts)) {
            self.leads.push(Lead { draft, cost, state });
        }
    }

    fn take_likeliest(&mut self) -> Option<Lead> {
        self.leads
            .retain(|it| it.next_cost().is_some_and(|cost| cost <= MOST_COST));
        let at = (0..self.leads.len()).min_by_key(|&at| self.leads[at].next_cost())?;
        Some(self.leads.remove(at))
    }

    /// Goes a little further with a lead. Gives a draft that is a true fix, if it meets one.
    fn follow(
        &mut self,
        Lead {
            draft,
            mut cost,
            state,
        }: Lead,
    ) -> Result<Option<Draft>, Stop> {
        if let State::Open(round) = state {
            return self.try_slice(draft, cost, round);
        }
        let survey = match draft.is_untouched() {
            true => self.first_survey(&draft)?,
            false => self.survey(&draft.texts)?,
        };
        let Some(mut survey) = survey else {
            return match state {
                State::New if draft.edit_count() == 0 => self.try_plainly(&draft, |_| true),
                _ => Ok(None),
            };
        };
        if survey.passes() && draft.is_untouched() {
            // It fails only when it is built as usual, so what is in its memory decides.
            return self.try_plainly(&draft, |kind| {
                matches!(kind, FixKind::Initialiser | FixKind::Size | FixKind::Return)
            });
        }
        if survey.passes() && self.holds(&draft)? {
            return Ok(Some(draft));
        }
        survey.catch_up(self.subject, &self.probes)?;
        if let State::Untested {
            base_cost,
            base,
            patch_cost,
        } = state
        {
            (self.subject.on_edit)();
            let Some(step) = step_cost(patch_cost, &base, &survey.distances()) else {
                return Ok(None);
            };
            cost = base_cost + step;
        }
        if !survey.passes() && draft.edit_count() < MOST_EDITS {
            self.open(draft, cost, survey);
        }
        Ok(None)
    }

    fn survey(&self, texts: &Arc<Vec<String>>) -> Result<Option<Survey>, Stop> {
        Survey::new(self.subject, texts, self.fill, &self.probes)
    }

    /// Settles what uninitialised variables are filled with, and drops the probes that would mislead.
    fn first_survey(&mut self, draft: &Draft) -> Result<Option<Survey>, Stop> {
        let subject = self.subject;
        let mut survey = self.survey(&draft.texts)?;
        if self.fill.is_some()
            && !survey
                .as_ref()
                .is_some_and(|it| it.is_faithful(subject, &self.probes))
        {
            // The usual build may find zeros there by luck; or the compiler is too old to fill them.
            let fill = survey.as_ref().map(|_| "zero");
            let other = Survey::new(subject, &draft.texts, fill, &self.probes)?;
            if survey.as_ref().is_none_or(Survey::passes)
                || other
                    .as_ref()
                    .is_some_and(|it| it.is_faithful(subject, &self.probes))
            {
                (survey, self.fill) = (other, fill);
            }
        }
        if let Some(survey) = survey.as_mut() {
            for at in (1..self.probes.len()).rev() {
                let sighting = &survey.sightings[at];
                let is_unset_read = self.fill == Some("pattern") && sighting.result.has_ended_well;
                if sighting.distance > 0.0
                    && !subject.has_failed(self.probes[at].cases[0])
                    && !is_unset_read
                {
                    self.probes.remove(at);
                    survey.sightings.remove(at);
                }
            }
        }
        Ok(survey)
    }

    fn open(&mut self, draft: Draft, cost: u32, survey: Survey) {
        let mut round = Round::new(self.subject, survey, &self.probes, &self.hints);
        for patch in std::mem::take(&mut round.apart)
            .into_iter()
            .take(MOST_APART >> draft.edit_count())
        {
            let patch_cost = patch.patch.cost;
            let state = State::Untested {
                base_cost: cost,
                base: round.survey.distances(),
                patch_cost,
            };
            self.add(
                draft.with(&patch),
                cost + patch_cost + apart_cost(self.subject.syntax),
                state,
            );
        }
        self.leads.push(Lead {
            draft,
            cost,
            state: State::Open(Box::new(round)),
        });
    }

    fn try_slice(
        &mut self,
        draft: Draft,
        cost: u32,
        mut round: Box<Round>,
    ) -> Result<Option<Draft>, Stop> {
        let mut progress = round.try_slice(self.subject, &self.probes)?;
        while let Some(at) = progress.iter().position(Progress::passes) {
            let (fixed, probes) = (draft.with(&progress[at].patch), self.probes.len());
            if self.holds(&fixed)? {
                return Ok(Some(fixed));
            }
            if self.probes.len() == probes {
                progress.remove(at);
            }
            round.follow_up(self.subject, &self.probes, &mut progress)?;
        }
        let before = round.survey.distances();
        let with_cost =
            |it: Progress| Some((step_cost(it.patch.patch.cost, &before, &it.distances)?, it));
        let mut steps = Vec::from_iter(progress.into_iter().filter_map(with_cost));
        steps.sort_by_key(|it| it.0);
        // Steps that have the same effect lead to the same place.
        let mut effects = HashSet::new();
        steps.retain(|it| effects.insert(format!("{:?}", it.1.distances)));
        for (step, it) in steps
            .into_iter()
            .take(MOST_STEPS)
            .filter(|_| draft.edit_count() + 1 < MOST_EDITS)
        {
            tracing::debug!(edits = ?it.patch.patch.edits, distances = ?it.distances, cost = cost + step, "a step");
            self.add(draft.with(&it.patch), cost + step, State::New);
        }
        self.leads.push(Lead {
            draft,
            cost,
            state: State::Open(round),
        });
        Ok(None)
    }

    /// A case that shows it false becomes a probe.
    fn holds(&mut self, draft: &Draft) -> Result<bool, Stop> {
        let finding = confirm(self.subject, &draft.fix(self.subject, &[]))?;
        if let Finding::FailsCase(case) = finding
            && self.probed.insert(case)
        {
            self.probes.push(Probe::new(self.subject, vec![case]));
        }
        Ok(finding == Finding::Holds)
    }

    /// For a program whose versions cannot be told apart in one build.
    fn try_plainly(
        &mut self,
        draft: &Draft,
        is_wanted: fn(FixKind) -> bool,
    ) -> Result<Option<Draft>, Stop> {
        tracing::debug!("each edit gets a build of its own");
        let patches = plain_patches(self.subject, &draft.texts, &self.hints, |_, _| true);
        let wanted = patches
            .iter()
            .filter(|it: &&FilePatch| is_wanted(it.patch.kind))
            .take(MOST_TRIED_PLAINLY);
        for fixed in [draft.clone()]
            .into_iter()
            .chain(wanted.map(|patch| draft.with(patch)))
        {
            (self.subject.on_edit)();
            if self.holds(&fixed)? {
                return Ok(Some(fixed));
            }
        }
        Ok(None)
    }

    /// An early step, or one place of a repeated slip, may turn out not to matter.
    fn without_needless_lines(&self, draft: &Draft) -> Fix {
        use FixKind::{Braces, StatementMoved, Swap, Type};
        let (subject, mut parts) = (self.subject, Vec::<Vec<LineEdit>>::new());
        let slips = draft.slips(subject);
        for (at, slip) in slips.iter().enumerate().filter(|it| !it.1.is_for_compiler) {
            let is_whole = slip.lines.len() == 1
                || matches!(slip.slip.kind, Braces | StatementMoved | Swap | Type);
            match is_whole {
                true => parts.extend((at + 1 < slips.len()).then(|| slip.lines.clone())),
                false => parts.extend(slip.lines.iter().map(|line| vec![line.clone()])),
            }
        }
        let is_true = |fix: &Fix| -> Result<bool, Stop> {
            let survey = fixed_texts(subject, fix)
                .map(|texts| self.survey(&Arc::new(texts)))
                .transpose()?;
            Ok(survey.flatten().is_some_and(|it| it.passes())
                && confirm(subject, fix)? == Finding::Holds)
        };
        let mut undone = Vec::new();
        for part in parts {
            let fewer = [undone.clone(), part].concat();
            // A fix that is found stands, even if the time runs out now.
            if is_true(&draft.fix(subject, &fewer)).unwrap_or(false) {
                undone = fewer;
            }
        }
        draft.fix(subject, &undone)
    }
}
