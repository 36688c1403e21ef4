//! A class judged in shares, each into a store of its own, and the shares joined again.

use super::class::Class;
use super::error::{GradingError, Result};
use super::saved_class;
use super::scheme::SubmissionId;
use super::store::{Store, Table};
use super::uploads;
use crate::digest::Digest;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

const RECORD: &str = "shard";
const CLASS: &str = "class";
pub const INPUTS: &str = "inputs";
const COUNT_LIMIT: usize = 100_000;
const VERSION: &str = crate::digest::JUDGE;

/// `number` counts from 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    number: usize,
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct Record {
    shard: Shard,
    /// `None` until every submission of the share is stored.
    origin: Option<Origin>,
}

/// What the shards of one run have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Origin {
    version: String,
    course: String,
    class: String,
    count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?)));
        match numbers {
            Some((number, count @ ..=COUNT_LIMIT)) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "write I/N, with I from 1 to N and N at most {COUNT_LIMIT}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl Shard {
    pub fn share(self, class: &Class) -> Vec<&SubmissionId> {
        deal(class, self.count).swap_remove(self.number - 1)
    }

    /// One shard keeps the uploads' files for all.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    pub fn finish(self, store: &Store, class: &Class) -> Result<()> {
        let origin = Some(Origin {
            version: VERSION.into(),
            course: Digest::default().add_value(&class.scheme).finish(),
            class: Digest::default().add_value(class).finish(),
            count: self.count,
        });
        store.atomically(|| {
            store.put(Table::Meta, CLASS, class)?;
            self.record(store, origin)
        })
    }

    fn record(self, store: &Store, origin: Option<Origin>) -> Result<()> {
        let shard = self;
        store.put(Table::Meta, RECORD, &Record { shard, origin })
    }
}

/// Marks the store as an unfinished shard, or as none.
pub fn begin(store: &Store, shard: Option<Shard>) -> Result<()> {
    match shard {
        Some(shard) => shard.record(store, None),
        None => store.remove(Table::Meta, RECORD),
    }
}

/// Deals the submissions like cards, an exercise after another. Those with the same sources go together.
fn deal(class: &Class, count: usize) -> Vec<Vec<&SubmissionId>> {
    let mut alike: BTreeMap<_, BTreeSet<&SubmissionId>> = BTreeMap::new();
    for attempt in class.candidates() {
        let id = &attempt.submission;
        let sources = attempt.source_digest.as_ref().unwrap_or(&id.digest);
        alike.entry((id.exercise, sources)).or_default().insert(id);
    }
    let mut shares = vec![Vec::new(); count];
    for (at, ids) in alike.into_values().enumerate() {
        shares[at % count].extend(ids);
    }
    shares
}

/// A complete set of finished shards, in order. There is at least one.
pub struct Shards {
    folders: Vec<PathBuf>,
    origin: Option<Origin>,
}

impl Shards {
    /// The error names every shard that is missing, unfinished, repeated or foreign.
    pub fn check(folders: &[PathBuf]) -> Result<Self> {
        let (mut records, mut problems) = (Vec::new(), Vec::new());
        for folder in folders {
            match open(folder) {
                Ok(Some((_, record))) => records.push((folder, record)),
                Ok(None) => problems.push(format!(
                    "{} is not a shard: no `judge grade --shard` has written to it",
                    folder.display()
                )),
                Err(error) => problems.push(error.to_string()),
            }
        }
        // The most frequent, and of those the first.
        let origins = records.iter().filter_map(|(_, one)| one.origin.as_ref());
        let mut votes = BTreeMap::<_, usize>::new();
        for origin in origins.clone() {
            *votes.entry(origin).or_default() += 1;
        }
        let common = origins.rev().max_by_key(|origin| votes[origin]);
        let count = common
            .map(|origin| origin.count)
            .or(records.first().map(|(_, record)| record.shard.count));
        let mut found = BTreeMap::new();
        for (folder, Record { shard, origin }) in &records {
            let named = format!("shard {shard} in {}", folder.display());
            let objection = match origin.as_ref().zip(common) {
                Some((own, common)) => own.objection(common),
                None => Some("is unfinished; run its command again".into()),
            };
            problems.extend(objection.iter().map(|why| format!("{named} {why}")));
            if Some(shard.count) == count
                && (objection.is_none() || origin.is_none())
                && let Some(first) = found.insert(shard.number, *folder)
            {
                problems.push(format!(
                    "{named} is repeated: {} holds it too",
                    first.display()
                ));
            }
        }
        let count = count.unwrap_or(usize::from(folders.is_empty()));
        let missing = (1..=count).filter(|number| !found.contains_key(number));
        problems.extend(missing.map(|number| format!("shard {number}/{count} is missing")));
        if !problems.is_empty() {
            return Err(GradingError::BadShards(problems));
        }
        Ok(Self {
            folders: found.into_values().cloned().collect(),
            origin: common.cloned(),
        })
    }

    /// Copies every submission into the store, and gives the class that they belong to.
    pub fn merge_into(&self, store: &Store) -> Result<Class> {
        let class: Class = self.reopen(&self.folders[0])?.require(Table::Meta, CLASS)?;
        let copy = |folder, ids: Vec<&SubmissionId>, tables: &[Table]| {
            let shard = self.reopen(folder)?;
            store.atomically(|| {
                for key in ids.iter().map(|id| class.scheme.key(id)) {
                    for table in tables {
                        store.copy_from(&shard, *table, &key)?;
                    }
                }
                Ok(())
            })
        };
        let late = Vec::from_iter(class.too_late());
        copy(&self.folders[0], late, &[Table::Sources])?;
        let first = self.reopen(&self.folders[0])?;
        store.atomically(|| uploads::copy_all(&class, &first, store))?;
        drop(first);
        for (folder, ids) in self.folders.iter().zip(deal(&class, self.folders.len())) {
            copy(
                folder,
                ids,
                &[Table::Findings, Table::Results, Table::Sources],
            )?;
        }
        Ok(class)
    }

    /// Where the first shard found the course and the download.
    pub fn inputs(&self) -> Result<saved_class::Origin> {
        let first = self.reopen(&self.folders[0])?;
        Ok(first.get(Table::Meta, INPUTS)?.unwrap_or_default())
    }

    /// A requeued task may have begun again since the check, on another course.
    fn reopen(&self, folder: &Path) -> Result<Store> {
        match open(folder)? {
            Some((store, record)) if record.origin == self.origin => Ok(store),
            _ => Err(GradingError::ShardChanged(folder.into())),
        }
    }
}

impl Origin {
    fn objection(&self, common: &Self) -> Option<String> {
        let cause = if self.version != VERSION {
            format!(
                "it was made by judge {}, and this is {VERSION}",
                self.version
            )
        } else if self.course != common.course {
            "it was judged on another course, other exercises or other settings than the rest"
                .into()
        } else if self.class != common.class {
            "it is of another class than the rest: the download, roster or gradebook differs".into()
        } else if self.count != common.count {
            format!("the rest are shares of {}", common.count)
        } else {
            return None;
        };
        Some(format!("is foreign: {cause}"))
    }
}

fn open(folder: &Path) -> Result<Option<(Store, Record)>> {
    let Some(store) = Store::open_to_read(folder)? else {
        return Ok(None);
    };
    Ok(store
        .get(Table::Meta, RECORD)?
        .map(|record| (store, record)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::class::Student;
    use crate::grading::marks::tests::{self as made_up, attempt};
    use proptest::prelude::*;

    fn class() -> Class {
        class_of(0..20)
    }

    /// Submission `n` has the same sources as submission `n + 10`, under other file names.
    fn class_of(ids: impl IntoIterator<Item = usize>) -> Class {
        let student = |n: usize| {
            let mut student = Student::default();
            student.attempts.push(attempt(&n.to_string(), 0.0));
            student.attempts[0].source_digest = Some((n % 10).to_string());
            student
        };
        made_up::class_of(ids.into_iter().map(student).collect())
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_submission_is_in_one_share_whatever_the_order_of_the_class(
            ids in prop::collection::vec(0..40usize, 0..60), count in 1..12usize,
        ) {
            let (class, reversed) = (class_of(ids.clone()), class_of(ids.into_iter().rev()));
            let shares = deal(&class, count);
            prop_assert_eq!(&shares, &deal(&reversed, count));
            let mut dealt = shares.concat();
            dealt.sort();
            prop_assert_eq!(dealt, Vec::from_iter(class.submissions()));
            let sources = |ids: &[&SubmissionId]| {
                BTreeSet::from_iter(ids.iter().map(|id| id.digest.chars().last())).len()
            };
            let sizes = Vec::from_iter(shares.iter().map(|share| sources(share)));
            prop_assert_eq!(sizes.iter().sum::<usize>(), sources(&shares.concat()));
            prop_assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1);
        }
    }

    proptest! {
        // Each case writes a database a shard.
        #![proptest_config(ProptestConfig { cases: 16, ..crate::seeded() })]

        #[test]
        fn a_merge_in_any_order_holds_each_submission_as_its_shard_stored_it(
            ids in prop::collection::vec(0..40usize, 0..30),
            numbers in (1..5usize).prop_flat_map(|count| Just(Vec::from_iter(1..=count)).prop_shuffle()),
        ) {
            let (class, root) = (class_of(ids), tempfile::tempdir().unwrap());
            let tables = [Table::Findings, Table::Results, Table::Sources];
            let folders = Vec::from_iter(numbers.iter().map(|number| root.path().join(number.to_string())));
            for (&number, folder) in numbers.iter().zip(&folders) {
                let (shard, store) = (Shard { number, count: numbers.len() }, Store::open_to_write(folder).unwrap());
                for id in class.submissions() {
                    // What an earlier deal left in a shard must not be taken.
                    let value = if shard.share(&class).contains(&id) { &id.digest } else { "stale" };
                    for table in tables {
                        store.put(table, &class.scheme.key(id), &value).unwrap();
                    }
                }
                shard.finish(&store, &class).unwrap();
            }
            prop_assert!(folders.len() == 1 || Shards::check(&folders[1..]).is_err());
            let out = Store::open_to_write(&root.path().join("out")).unwrap();
            let merged = Shards::check(&folders).unwrap().merge_into(&out).unwrap();
            prop_assert_eq!(&merged.students, &class.students);
            for (id, table) in class.submissions().into_iter().flat_map(|id| tables.map(|table| (id, table))) {
                prop_assert_eq!(&out.require::<String>(table, &class.scheme.key(id)).unwrap(), &id.digest);
            }
        }
    }

    #[test]
    fn shares_are_even_and_keep_like_submissions_together() {
        let class = class();
        let shares = deal(&class, 3);
        assert_eq!(shares.iter().map(Vec::len).collect::<Vec<_>>(), [8, 6, 6]);
        let digests: Vec<&str> = shares[1].iter().map(|id| id.digest.as_str()).collect();
        assert_eq!(digests, ["1", "11", "14", "4", "17", "7"]);
    }

    #[test]
    fn a_shard_of_another_version_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let (store, shard) = (
            Store::open_to_write(folder.path()).unwrap(),
            "1/1".parse::<Shard>().unwrap(),
        );
        shard.finish(&store, &class()).unwrap();
        let mut record: Record = store.require(Table::Meta, RECORD).unwrap();
        record.origin.as_mut().unwrap().version = "0.0.1".into();
        store.put(Table::Meta, RECORD, &record).unwrap();
        drop(store);
        let error = Shards::check(&[folder.path().into()]).err().unwrap();
        assert!(
            error
                .to_string()
                .contains("is foreign: it was made by judge 0.0.1")
        );
    }

    #[test]
    fn a_shard_that_begins_again_after_the_check_is_not_merged() {
        let [folder, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let shard = "1/1".parse::<Shard>().unwrap();
        let claim = || Store::open_to_write(folder.path()).unwrap();
        shard.finish(&claim(), &class()).unwrap();
        let shards = Shards::check(&[folder.path().into()]).unwrap();
        begin(&claim(), Some(shard)).unwrap();
        let merged = shards.merge_into(&Store::open_to_write(out.path()).unwrap());
        assert!(
            merged
                .unwrap_err()
                .to_string()
                .ends_with("changed during the merge")
        );
    }
}
