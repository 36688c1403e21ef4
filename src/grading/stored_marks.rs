//! The marks that were last published: replacing them, and finding one again.

use super::changes::{self, Change};
use super::class::Class;
use super::error::{GradingError, Result};
use super::marks::Mark;
use super::scheme::{Scheme, SchemeExercise};
use super::store::{Store, Table};
use crate::names::words;
use crate::platform::id_key;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

const INDEX: &str = "marked";

/// What the stored marks were made with, and whose they are.
#[derive(Serialize, Deserialize)]
pub struct Index {
    pub scheme: Scheme,
    pub students: Vec<IndexEntry>,
    /// `None` if release 0.1 wrote the marks.
    #[serde(default)]
    pub published: Option<PublishedFrom>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PublishedFrom {
    /// That of the saved class.
    pub stamp: String,
    /// A digest of the decisions.
    pub decisions: String,
}

#[derive(Serialize, Deserialize)]
pub struct IndexEntry {
    pub id: String,
    name: String,
    aliases: Vec<String>,
}

/// Stores each student's mark, removes the others, and tells what moved.
pub fn replace_all(
    store: &Store,
    class: &Class,
    published: PublishedFrom,
    mut mark_of: impl FnMut(usize) -> Result<Mark>,
) -> Result<Vec<Change>> {
    let mut earlier_ids = BTreeSet::from_iter(store.keys(Table::Marks)?);
    let is_first_run = earlier_ids.is_empty();
    let (mut changes, mut students) = (Vec::new(), Vec::new());
    for (at, student) in class.students.iter().enumerate() {
        let mark = mark_of(at)?;
        let is_new = !earlier_ids.remove(&student.id) && !is_first_run;
        changes.extend(match store.replace(Table::Marks, &student.id, &mark)? {
            Some(old) => changes::between(&old, &mark),
            None => is_new.then(|| Change::Joined(student.label(), mark.total)),
        });
        students.push(IndexEntry {
            id: student.id.clone(),
            name: student.name.clone(),
            aliases: student.aliases.clone(),
        });
    }
    for id in &earlier_ids {
        let old: Option<Mark> = store.get_if_readable(Table::Marks, id)?;
        changes.extend(old.map(|old| Change::Left(old.student.label(), old.total)));
        store.remove(Table::Marks, id)?;
    }
    let index = Index {
        scheme: class.scheme.clone(),
        students,
        published: Some(published),
    };
    store.put(Table::Meta, INDEX, &index)?;
    Ok(changes)
}

pub fn index(store: &Store) -> Result<Option<Index>> {
    store.get_if_readable(Table::Meta, INDEX)
}

pub fn published(store: &Store) -> Result<PublishedFrom> {
    Ok(index(store)?
        .and_then(|index| index.published)
        .unwrap_or_default())
}

/// Says that the marks of release 0.1 are those of this saved class.
pub fn set_stamp(store: &Store, stamp: &str) -> Result<()> {
    let mut index: Index = store.require(Table::Meta, INDEX)?;
    index.published.get_or_insert_default().stamp = stamp.into();
    store.put(Table::Meta, INDEX, &index)
}

/// Whether the stored marks share no exercise with this scheme.
pub fn are_for_other_exercises(store: &Store, scheme: &Scheme) -> Result<bool> {
    let is_shared = |old: &SchemeExercise| scheme.place_of(&old.name).is_some();
    Ok(index(store)?.is_some_and(|index| !index.scheme.exercises.iter().any(is_shared)))
}

pub fn find(store: &Store, folder: &Path, who: &str) -> Result<(Scheme, Mark)> {
    let Some(Index {
        scheme, students, ..
    }) = store.get(Table::Meta, INDEX)?
    else {
        return Err(GradingError::NoMarks(folder.into()));
    };
    let (key, asked) = (id_key(who), words(who));
    let has_words = |student: &IndexEntry| {
        let own = words(&student.name);
        !asked.is_empty() && asked.iter().all(|word| own.contains(word))
    };
    let tests: [&dyn Fn(&IndexEntry) -> bool; 4] = [
        &|student| id_key(&student.id) == key,
        &|student| student.name == who || student.aliases.iter().any(|alias| id_key(alias) == key),
        &|student| has_words(student) && words(&student.name).len() == asked.len(),
        &has_words,
    ];
    let passing = |test: &dyn Fn(&IndexEntry) -> bool| {
        Vec::from_iter(students.iter().filter(|one| test(one)))
    };
    let found = tests.into_iter().map(passing).find(|all| !all.is_empty());
    let asked = text::snippet(who);
    match found.as_deref() {
        Some([only]) => Ok((scheme, store.require(Table::Marks, &only.id)?)),
        Some(several) => {
            let label = |one: &&IndexEntry| text::escape(format!("{} ({})", one.name, one.id));
            let students = several.iter().take(10).map(label).collect();
            Err(GradingError::SeveralStudents { asked, students })
        }
        None => {
            let known = students.iter().flat_map(|one| [&*one.name, &one.id]);
            let nearest = text::nearest(who, known).map(text::escape);
            let advice = nearest.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
            Err(GradingError::NoSuchStudent {
                folder: folder.into(),
                asked,
                advice,
            })
        }
    }
}
