//! The fix that a search found for each failing submission. It changes no mark.

use super::error::Result;
use super::marks::Mark;
use super::scheme::{Scheme, SubmissionId};
use super::store::{Store, Table};
use crate::model::Located;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Search {
    /// Of the cases that the fix passes, and so of the judge that searched too.
    cases_digest: String,
    located: Located,
}

fn stored(store: &Store, scheme: &Scheme, id: &SubmissionId) -> Result<Option<Located>> {
    let search: Option<Search> = store.get_if_readable(Table::Searches, &scheme.key(id))?;
    let today = &scheme.exercises[id.exercise].cases_digest;
    Ok(search
        .filter(|one| one.cases_digest == *today)
        .map(|one| one.located))
}

pub fn add_to(mark: &mut Mark, scheme: &Scheme, store: &Store) -> Result<()> {
    for at in 0..mark.exercises.len() {
        if let Some(attempt) = mark.counted_attempt(at)
            && mark.exercises[at].has_failed()
        {
            mark.exercises[at].located = stored(store, scheme, &attempt.submission)?;
        }
    }
    Ok(())
}
