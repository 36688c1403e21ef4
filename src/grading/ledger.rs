//! Marking a whole class from its stored results, and finding a mark again later.

use super::changes::{self, Change};
use super::earlier::{self, Earlier};
use super::error::{Result, refuse};
use super::marks::{self, Mark};
use super::overrides::Entries;
use super::people::id_key;
use super::plan::{Class, Part, Scheme, Work};
use super::sheet::words;
use super::store::{Store, Table};
use super::{libraries, overrides};
use crate::model::{Message, SubmissionResult, Verdict};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

const INDEX: &str = "marked";

/// What the stored marks were made with, and whose they are.
#[derive(Serialize, Deserialize)]
struct Index {
    scheme: Scheme,
    students: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    id: String,
    name: String,
    aliases: Vec<String>,
}

/// What marking needs besides the class and its results.
pub struct Background {
    /// In the class's order.
    entries: Vec<Entries>,
    /// By student id.
    earlier: HashMap<String, Earlier>,
}

impl Store {
    /// Completes the class with what the last run, the results and the instructor's sheet say of it.
    pub fn complete(&self, class: &mut Class, folder: &Path) -> Result<Background> {
        let earlier = earlier::restore(&mut class.students, &class.scheme, self)?;
        libraries::hold_where_many_lack_one(class, self)?;
        let entries = overrides::apply(folder, class, self)?;
        Ok(Background { entries, earlier })
    }

    /// Marks each student in turn, so that only one's evidence is in memory at a time.
    pub fn mark_all(
        &self,
        class: &Class,
        background: &Background,
        mut each: impl FnMut(&Mark) -> Result<()>,
    ) -> Result<Vec<Change>> {
        let earlier: HashSet<String> = self.keys(Table::Marks)?.into_iter().collect();
        let result_of = |work: &Work| self.require(Table::Results, &class.scheme.key(work));
        let mut changes = Vec::new();
        for (student, entries) in class.students.iter().zip(&background.entries) {
            let before = background.earlier.get(&student.id);
            let mark = marks::mark(student, &class.scheme, entries, before, result_of)?;
            changes.extend(match self.replace(Table::Marks, &student.id, &mark)? {
                Some(Some(old)) => changes::between(&old, &mark, &class.scheme),
                Some(None) if !earlier.is_empty() => Some(Change {
                    name: student.label(),
                    before: None,
                    after: Some(mark.total),
                    reasons: vec![],
                }),
                _ => None,
            });
            each(&mark)?;
        }
        let present: HashSet<&String> = class.students.iter().map(|student| &student.id).collect();
        for id in self
            .keys(Table::Marks)?
            .iter()
            .filter(|id| !present.contains(id))
        {
            changes.extend(self.recall(Table::Marks, id)?.map(|old: Mark| Change {
                name: old.student.label(),
                before: Some(old.total),
                after: None,
                reasons: vec![],
            }));
            self.remove(Table::Marks, id)?;
        }
        let students = class.students.iter().map(|student| Listing {
            id: student.id.clone(),
            name: student.name.clone(),
            aliases: student.aliases.clone(),
        });
        self.put(
            Table::Meta,
            INDEX,
            &Index {
                scheme: class.scheme.clone(),
                students: students.collect(),
            },
        )?;
        Ok(changes)
    }

    /// Whether the marks that were last written share no exercise with this scheme.
    pub(super) fn holds_other_exercises(&self, scheme: &Scheme) -> Result<bool> {
        let is_shared = |old: &Part| scheme.parts.iter().any(|new| new.exercise == old.exercise);
        let index: Option<Index> = self.recall(Table::Meta, INDEX)?;
        Ok(index.is_some_and(|index| !index.scheme.parts.iter().any(is_shared)))
    }

    /// The distinct causes of the judge's faults on these works.
    pub fn faults(&self, class: &Class, works: &[&Work]) -> Result<BTreeSet<Message>> {
        let mut causes = BTreeSet::new();
        for work in works {
            let result: SubmissionResult = self.require(Table::Results, &class.scheme.key(work))?;
            let faulty = result
                .cases
                .into_iter()
                .filter(|case| case.judgement.verdict == Verdict::JudgeError);
            causes.extend(faulty.filter_map(|case| case.judgement.message));
        }
        Ok(causes)
    }

    pub fn mark(&self, id: &str) -> Result<Mark> {
        self.require(Table::Marks, id)
    }

    /// The marks that were last written, but for those that cannot be read.
    pub fn each_mark(&self, mut each: impl FnMut(Mark) -> Result<()>) -> Result<()> {
        for id in self.keys(Table::Marks)? {
            self.recall(Table::Marks, &id)?.map_or(Ok(()), &mut each)?;
        }
        Ok(())
    }
}

/// The mark that was last written to a folder for a student, named by id or by any words of their name.
pub fn look_up(folder: &Path, who: &str) -> Result<(Scheme, Mark)> {
    let store = Store::consult(folder)?;
    let index: Option<Index> = store
        .as_ref()
        .map_or(Ok(None), |store| store.get(Table::Meta, INDEX))?;
    let Some((store, Index { scheme, students })) = store.zip(index) else {
        refuse!(
            "{} holds no marks: no `judge grade` or `judge merge` has finished there",
            folder.display()
        );
    };
    let (key, asked) = (id_key(who), words(who));
    let has_words = |student: &Listing| {
        let own = words(&student.name);
        !asked.is_empty() && asked.iter().all(|word| own.contains(word))
    };
    let tests: [&dyn Fn(&Listing) -> bool; 4] = [
        &|student| id_key(&student.id) == key,
        &|student| student.name == who || student.aliases.iter().any(|alias| id_key(alias) == key),
        &|student| has_words(student) && words(&student.name).len() == asked.len(),
        &has_words,
    ];
    let mut rounds = tests
        .iter()
        .map(|test| Vec::from_iter(students.iter().filter(|student| test(student))));
    let shown = text::snippet(who);
    match rounds.find(|found| !found.is_empty()).as_deref() {
        Some([only]) => Ok((scheme, store.mark(&only.id)?)),
        Some(several) => {
            let names = several
                .iter()
                .take(10)
                .map(|one| text::escape(format!("{} ({})", one.name, one.id)));
            refuse!(
                "`{shown}` could be {}; give the id",
                Vec::from_iter(names).join(" or ")
            )
        }
        None => {
            let known = students
                .iter()
                .flat_map(|student| [student.name.as_str(), &student.id]);
            let advice = text::nearest(who, known)
                .map(|near| format!("; did you mean `{}`?", text::escape(near)));
            refuse!(
                "no student in {} is `{shown}`{}",
                folder.display(),
                advice.unwrap_or_default()
            )
        }
    }
}
