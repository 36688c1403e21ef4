//! Running the submission on drawn inputs, once on each.

use super::error::HuntError;
use super::report::Counterexample;
use super::source::{Drawn, InputSource};
use crate::diagnose;
use crate::engine::{Candidate, CaseOutcome, Failure};
use crate::memo::Memo;
use crate::model::{Judgement, Verdict, msg};
use crate::text;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Probe<'a> {
    pub source: InputSource<'a>,
    pub candidate: Candidate<'a>,
    known: Memo<blake3::Hash, Result<Vec<Verdict>, HuntError>>,
    tried: AtomicUsize,
}

impl<'a> Probe<'a> {
    pub fn new(source: InputSource<'a>, candidate: Candidate<'a>) -> Self {
        Self {
            source,
            candidate,
            known: Memo::default(),
            tried: AtomicUsize::new(0),
        }
    }

    pub fn tried(&self) -> usize {
        self.tried.load(Relaxed)
    }

    /// What is wrong with a submission that cannot run at all.
    pub fn build(&self) -> Result<Option<Judgement>, HuntError> {
        let blank = &self.source.blank;
        match self.candidate.build_for(blank) {
            Ok(_) => Ok(None),
            Err(Failure::Student(failure)) => {
                let outcome = CaseOutcome::without_run(&blank.name, *failure);
                Ok(Some(
                    diagnose::case(&self.candidate, blank, outcome).under(0),
                ))
            }
            Err(fault) => Err(HuntError::unbuilt(msg!("hunt-cannot-build"), fault)),
        }
    }

    /// One for each reading.
    pub fn verdicts(&self, drawn: &Drawn) -> Result<Vec<Verdict>, HuntError> {
        self.known.get(drawn.hash(), || {
            Ok(self
                .judgements(drawn)?
                .iter()
                .map(|judgement| judgement.verdict)
                .collect())
        })
    }

    /// One for each reading, with no diagnosis.
    pub fn judgements(&self, drawn: &Drawn) -> Result<Vec<Judgement>, HuntError> {
        self.tried.fetch_add(1, Relaxed);
        let cases = self.source.cases(drawn)?;
        let mut judgements: Vec<Judgement> = Vec::new();
        for case in &cases {
            let mut earlier = cases.iter().zip(&judgements);
            let same = earlier.find(|(other, _)| {
                (&other.stdout, &other.settings) == (&case.stdout, &case.settings)
            });
            judgements.push(match same {
                Some((_, judgement)) => judgement.clone(),
                None => judgement(drawn, self.candidate.judge(case))?,
            });
        }
        Ok(judgements)
    }

    /// Runs an input that failed with `verdict` once more, and this time says why.
    pub fn confirm(
        &self,
        drawn: Drawn,
        reading: usize,
        verdict: Verdict,
    ) -> Result<Counterexample, HuntError> {
        let cases = self.source.cases(&drawn)?;
        self.source.check_fair(&drawn, &cases[reading], reading)?;
        let (candidate, case) = (&self.candidate, &cases[reading]);
        let outcome = diagnose::case(candidate, case, candidate.judge(case));
        let mut judgement = judgement(&drawn, outcome)?;
        if judgement.passed() {
            judgement = Judgement::failed(verdict, msg!("hunt-unsteady"));
        }
        Ok(Counterexample {
            drawn,
            cases,
            reading,
            judgement,
            fully_shrunk: true,
        })
    }
}

fn judgement(drawn: &Drawn, outcome: CaseOutcome) -> Result<Judgement, HuntError> {
    let judgement = outcome.under(0);
    if judgement.verdict != Verdict::JudgeError {
        return Ok(judgement);
    }
    let input = text::snippet(&*drawn.text());
    Err(HuntError::because(
        msg!("hunt-cannot-judge", input = input),
        judgement,
    ))
}
