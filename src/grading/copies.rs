//! Who handed in the same sources as someone else, under whatever names.

use crate::digest::Digest;
use crate::text;
use std::collections::{BTreeMap, BTreeSet, HashMap};

type Fingerprints = BTreeSet<String>;

/// A digest of each file that is not blank, the same whatever its line ends.
pub fn fingerprints(files: impl Iterator<Item = impl AsRef<[u8]>>) -> Fingerprints {
    let contents = files.map(|bytes| text::as_unix(bytes.as_ref().to_vec()));
    let contents = contents.filter(|content| !content.trim_ascii().is_empty());
    let print = |content: Vec<u8>| Digest::default().add(content.trim_ascii_end()).finish();
    contents.map(print).collect()
}

/// The programs for one exercise.
#[derive(Default, Clone)]
pub struct Programs(BTreeMap<Fingerprints, Program>);

#[derive(Clone)]
struct Program {
    score: Option<f64>,
    students: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Group {
    pub students: Vec<usize>,
    /// Whether some of them have more files than the ones that all share.
    pub has_extra: bool,
}

impl Programs {
    pub fn add(&mut self, student: usize, prints: Fingerprints, score: Option<f64>) {
        if !prints.is_empty() {
            let students = Vec::new();
            let program = self.0.entry(prints).or_insert(Program { score, students });
            program.students.push(student);
        }
    }

    /// A group for each program. One that earns points also gets those who hold all of it and earn
    /// the same; with another score, what they share is rather the code that all were given.
    pub fn groups(&self) -> Vec<Group> {
        let mut holders: HashMap<&String, Vec<_>> = HashMap::new();
        for (prints, program) in &self.0 {
            for print in prints {
                holders.entry(print).or_default().push((prints, program));
            }
        }
        let group = |(prints, own): (&Fingerprints, &Program)| {
            let holders = prints.iter().map(|print| &holders[print]);
            let rarest = holders.min_by_key(|all| all.len());
            let mut students = own.students.clone();
            for (theirs, other) in rarest.into_iter().flatten() {
                let earns_the_same = own.score > Some(0.0) && other.score == own.score;
                if earns_the_same && theirs.len() > prints.len() && prints.is_subset(theirs) {
                    students.extend(&other.students);
                }
            }
            students.sort_unstable();
            let has_extra = students.len() > own.students.len();
            Group {
                students,
                has_extra,
            }
        };
        self.0.iter().map(group).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_starter_code_makes_no_copy() {
        let mut programs = Programs::default();
        let class = [
            ("start", 1.0),
            ("start a", 3.0),
            ("start b", 3.0),
            ("start a x y", 3.0),
            ("x", 0.0),
            ("x y", 0.0),
        ];
        for (student, (files, score)) in class.into_iter().enumerate() {
            programs.add(student, fingerprints(files.split(' ')), Some(score));
        }
        let mut groups = programs.groups();
        groups.retain(|group| group.students.len() > 1);
        let groups = Vec::from_iter(groups.iter().map(|one| (&*one.students, one.has_extra)));
        assert_eq!(groups, [(&[1, 3][..], true)]);
    }
}
