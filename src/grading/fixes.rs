//! The search for each failing submission's fix, and what it found. It changes no mark.

use super::error::Result;
use super::judging;
use super::marks::Mark;
use super::reruns::Reruns;
use super::scheme::{Scheme, SubmissionId};
use super::store::{Store, Table};
use crate::course::Exercise;
use crate::engine::{Engine, Fault};
use crate::locate;
use crate::model::{Located, SearchEnd};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

#[derive(Serialize, Deserialize)]
struct Search {
    /// Of the cases that the fix passes, and so of the judge that searched too.
    cases_digest: String,
    /// How long it was allowed.
    time: Duration,
    located: Located,
}

pub struct SearchRequest<'a> {
    /// In the scheme's order.
    pub exercises: &'a [Arc<Exercise>],
    pub engine: &'a Engine,
    /// For each program.
    pub time: Duration,
    /// Whether what an earlier search found is trusted.
    pub reuse: bool,
}

/// Counts of distinct programs.
#[derive(Default)]
pub struct Searches {
    pub failing: usize,
    /// In this run.
    pub searched: usize,
    pub fixed: usize,
    pub out_of_time: usize,
    /// Each ended one search, which the next run tries again.
    pub faults: Vec<Fault>,
}

fn stored(store: &Store, scheme: &Scheme, id: &SubmissionId) -> Result<Option<Search>> {
    let search: Option<Search> = store.get_if_readable(Table::Searches, &scheme.key(id))?;
    Ok(search.filter(|one| one.cases_digest == scheme.exercises[id.exercise].cases_digest))
}

pub fn add_to(mark: &mut Mark, scheme: &Scheme, store: &Store) -> Result<()> {
    for at in 0..mark.exercises.len() {
        if let Some(attempt) = mark.counted_attempt(at)
            && mark.exercises[at].has_failed()
        {
            let search = stored(store, scheme, &attempt.submission)?;
            mark.exercises[at].located = search.map(|one| one.located);
        }
    }
    Ok(())
}

/// Each search is stored as soon as it ends, so that a kill loses only one. `progress` is told how
/// many there will be, and gives what to call after each.
pub fn search<OnSearch: Fn()>(
    store: &Store,
    scheme: &Scheme,
    programs: &Reruns,
    request: &SearchRequest,
    progress: impl FnOnce(usize) -> OnSearch,
) -> Result<Searches> {
    let (mut searches, mut due) = (Searches::default(), Vec::new());
    let is_final =
        |old: &Search| old.located.end != SearchEnd::OutOfTime || old.time >= request.time;
    for (id, files) in programs {
        match stored(store, scheme, id)?.filter(|old| request.reuse && is_final(old)) {
            Some(old) => searches.count(&old.located),
            None => due.push((id, files)),
        }
    }
    (searches.failing, searches.searched) = (programs.len(), due.len());
    let on_search = progress(due.len());
    for (id, files) in due {
        let (exercise, key) = (&request.exercises[id.exercise], scheme.key(id));
        let _span = tracing::debug_span!("search", ?key).entered();
        let (engine, time) = (request.engine, request.time);
        let findings = judging::stored_findings(store, &key)?;
        let submission = files.submission(store, exercise)?.unwrap_or_default();
        match locate::search(engine, exercise, &submission, &findings, time, &|| ()) {
            Ok(located) => {
                searches.count(&located);
                let search = Search {
                    cases_digest: scheme.exercises[id.exercise].cases_digest.clone(),
                    time,
                    located,
                };
                store.put(Table::Searches, &key, &search)?;
            }
            Err(fault) => searches.faults.push(fault),
        }
        on_search();
    }
    Ok(searches)
}

impl Searches {
    fn count(&mut self, located: &Located) {
        self.fixed += usize::from(located.fix().is_some());
        self.out_of_time += usize::from(located.end == SearchEnd::OutOfTime);
    }
}
