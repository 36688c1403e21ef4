//! Running the submission on drawn inputs, once on each.

use super::source::Source;
use super::{Counterexample, Drawn, Fault};
use crate::course::Case;
use crate::engine::{Candidate, Engine};
use crate::memo::Memo;
use crate::model::{Judgement, Verdict, msg};
use crate::text;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Probe<'a> {
    pub source: Source<'a>,
    pub candidate: Candidate<'a>,
    known: Memo<blake3::Hash, Result<Vec<Verdict>, Fault>>,
    tried: AtomicUsize,
}

impl<'a> Probe<'a> {
    pub fn new(source: Source<'a>, candidate: Candidate<'a>) -> Self {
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
    pub fn build(&self, engine: &Engine) -> Result<Option<Judgement>, Fault> {
        match self.candidate.build_for(&self.source.blank) {
            Err(failure) if failure.verdict == Verdict::JudgeError => Err(Fault::unbuilt(
                msg!("hunt-cannot-build"),
                engine,
                &self.candidate,
                *failure,
            )),
            built => Ok(built.err().map(|failure| *failure)),
        }
    }

    /// One for each reading.
    pub fn verdicts(&self, drawn: &Drawn) -> Result<Vec<Verdict>, Fault> {
        self.known.get(drawn.hash(), || {
            Ok(self
                .judgements(drawn)?
                .iter()
                .map(|judgement| judgement.verdict)
                .collect())
        })
    }

    /// One for each reading, with no diagnosis.
    pub fn judgements(&self, drawn: &Drawn) -> Result<Vec<Judgement>, Fault> {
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
                None => self.judge(drawn, case, false)?,
            });
        }
        Ok(judgements)
    }

    fn judge(&self, drawn: &Drawn, case: &Case, explains: bool) -> Result<Judgement, Fault> {
        let judgement = self.candidate.judge_with(case, explains).swap_remove(0);
        if judgement.verdict != Verdict::JudgeError {
            return Ok(judgement);
        }
        let input = text::snippet(&*drawn.text());
        Err(Fault::because(
            msg!("hunt-cannot-judge", input = input),
            judgement,
        ))
    }

    /// Runs an input that failed with `verdict` once more, and this time says why.
    pub fn confirm(
        &self,
        drawn: Drawn,
        reading: usize,
        verdict: Verdict,
    ) -> Result<Counterexample, Fault> {
        let cases = self.source.cases(&drawn)?;
        self.source.check_fair(&drawn, &cases[reading], reading)?;
        let mut judgement = self.judge(&drawn, &cases[reading], true)?;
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
