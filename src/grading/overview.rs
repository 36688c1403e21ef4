//! The class at a glance, gathered a mark at a time: who failed alike, and what needs a person.

use super::class::Class;
use super::copies::{Group, Programs, fingerprints};
use super::marks::{ExerciseMark, Mark};
use super::sources::{FileRole, ShownFile};
use crate::model::{
    CaseResult, DiagnosisKind, Evidence, Fix, Flag, Judgement, Message, Topic, Verdict, msg,
};
use crate::score::ratio;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// A case is suspect when this share of the programs that build fail it, and they are enough.
const NEARLY_ALL: f64 = 0.8;
const ENOUGH_PROGRAMS: usize = 3;

/// Students are indexes into the class's list, and into `rows`.
pub struct Overview {
    pub rows: Vec<Row>,
    /// The final totals, from the lowest.
    totals: Vec<f64>,
    out_of: f64,
    /// For each exercise.
    pub pass_counts: Vec<PassCounts>,
    /// The largest group first.
    pub failures: Vec<Failure>,
    /// Those that are open first, and then by topic.
    pub notices: Vec<Notice>,
    /// For each exercise.
    pub near_misses: Vec<NearMisses>,
}

/// Those who lose points that a search for a fix found within reach, and whom nobody has mended.
#[derive(Clone, Default)]
pub struct NearMisses {
    pub one_edit_away: Vec<usize>,
    pub pass_without_flags: Vec<usize>,
}

pub struct Row {
    pub exercises: Vec<Outcome>,
    pub total: Option<f64>,
    pub is_provisional: bool,
    has_fault: bool,
}

pub struct Outcome {
    pub points: Option<f64>,
    pub verdict: Verdict,
}

#[derive(Clone)]
pub struct PassCounts {
    /// The programs that built.
    pub built: usize,
    /// For each case, the students whose program built and failed it.
    pub failing: Vec<Vec<usize>>,
}

/// Students whose first failing case failed in the same way.
pub struct Failure {
    pub exercise: usize,
    pub case: usize,
    pub students: Vec<usize>,
}

pub struct Notice {
    pub flag: Flag,
    pub students: Vec<usize>,
    /// Whether there is still something for a person to do.
    pub is_open: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    Diagnosis(DiagnosisKind),
    Message(Message),
    CompilerSaid(String),
    VerdictAlone,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StudentFlag {
    flag: Flag,
    is_open: bool,
}

impl StudentFlag {
    fn new(flag: &Flag, mark: &Mark) -> Self {
        use Topic::*;
        let is_open = match flag.topic {
            Fault | Held | Unscored | HardCase | FailsAll | DoesNotBuild | Identical => true,
            MissingLibrary | Roster | Gradebook => true,
            // These hold the mark wherever they may have cost points.
            Unread | Unmatched | NoProgram | Chosen => mark.is_held(),
            Excused | Late | Attempts | Absent | Overridden => false,
        };
        let flag = flag.clone();
        Self { flag, is_open }
    }
}

pub struct OverviewBuilder<'a> {
    class: &'a Class,
    rows: Vec<Row>,
    pass_counts: Vec<PassCounts>,
    failures: BTreeMap<(usize, usize, Verdict, Symptom), Vec<usize>>,
    notices: BTreeMap<StudentFlag, Vec<usize>>,
    programs: Vec<Programs>,
    alike: Vec<Notice>,
    near_misses: Vec<NearMisses>,
}

impl<'a> OverviewBuilder<'a> {
    pub fn new(class: &'a Class) -> Self {
        let counts = class.scheme.exercises.iter().map(|exercise| PassCounts {
            built: 0,
            failing: vec![Vec::new(); exercise.empty_result.cases.len()],
        });
        Self {
            class,
            rows: Vec::new(),
            pass_counts: counts.collect(),
            failures: BTreeMap::new(),
            notices: BTreeMap::new(),
            near_misses: vec![NearMisses::default(); class.scheme.exercises.len()],
            programs: vec![Programs::default(); class.scheme.exercises.len()],
            alike: Vec::new(),
        }
    }

    /// `sources` has the files of each exercise.
    pub fn add(&mut self, mark: &Mark, sources: &[Vec<ShownFile>]) {
        let student = self.rows.len();
        let outcomes = mark.exercises.iter().map(|own| Outcome {
            points: own.points,
            verdict: own.result.verdict,
        });
        self.rows.push(Row {
            exercises: outcomes.collect(),
            total: mark.total,
            is_provisional: mark.is_provisional(),
            has_fault: mark.has_fault(),
        });
        for flag in &mark.student.flags {
            self.notices
                .entry(StudentFlag::new(flag, mark))
                .or_default()
                .push(student);
        }
        for (at, (exercise, files)) in mark.exercises.iter().zip(sources).enumerate() {
            let is_compared = |file: &&ShownFile| file.is_program && file.role != FileRole::Late;
            let texts = files.iter().filter(is_compared).map(|file| &file.text);
            self.programs[at].add(student, fingerprints(texts), exercise.result.score);
            self.add_result(student, at, exercise);
        }
    }

    fn add_result(&mut self, student: usize, at: usize, exercise: &ExerciseMark) {
        let (cases, counts) = (&exercise.result.cases, &mut self.pass_counts[at]);
        // A program that lacks a library says nothing about the cases.
        let lacks_library = |case: &CaseResult| case.judgement.missing_library.is_some();
        if exercise.was_built() && !cases.iter().any(lacks_library) {
            counts.built += 1;
            for (failing, case) in counts.failing.iter_mut().zip(cases) {
                failing.extend((!case.judgement.passed()).then_some(student));
            }
        }
        if let Some(located) = exercise
            .located
            .as_ref()
            .filter(|_| exercise.counting_mend().is_none())
        {
            let near = &mut self.near_misses[at];
            near.one_edit_away.extend(
                located
                    .fix()
                    .is_some_and(Fix::is_one_edit)
                    .then_some(student),
            );
            let passes = located
                .strict_flags
                .as_ref()
                .is_some_and(|it| it.passes_without);
            near.pass_without_flags.extend(passes.then_some(student));
        }
        let is_students_own = !matches!(
            exercise.result.verdict,
            Verdict::Missing | Verdict::JudgeError
        );
        let first = cases.iter().position(|case| !case.judgement.passed());
        if let Some(case) = first.filter(|_| is_students_own) {
            let judgement = &cases[case].judgement;
            let key = (at, case, judgement.verdict, symptom(judgement));
            self.failures.entry(key).or_default().push(student);
        }
    }

    /// Students whose programs are the same but for names, comments and layout.
    pub fn add_alike(&mut self, exercise: usize, students: &[usize]) {
        let name = &self.class.scheme.exercises[exercise].name;
        self.alike.push(Notice {
            flag: Topic::Identical.flag(msg!("class-alike")).about(name),
            students: students.to_vec(),
            is_open: true,
        });
    }

    pub fn finish(self) -> Overview {
        let (class, mut notices) = (self.class, self.alike);
        for (StudentFlag { flag, is_open }, students) in self.notices {
            notices.push(Notice {
                flag,
                students,
                is_open,
            });
        }
        let is_open = true;
        let mut add = |flag, students| {
            notices.push(Notice {
                flag,
                students,
                is_open,
            })
        };
        for flag in &class.flags {
            add(flag.clone(), Vec::new());
        }
        for (at, exercise) in class.scheme.exercises.iter().enumerate() {
            let counts = &self.pass_counts[at];
            let cases = exercise.empty_result.cases.iter().zip(&counts.failing);
            for (CaseResult { name, .. }, failing) in cases.filter(|(_, all)| counts.is_hard(all)) {
                let (failed, all) = (failing.len(), counts.built);
                let said = msg!("class-hard-case", case = name, failed = failed, built = all);
                add(Topic::HardCase.flag(said).about(&exercise.name), Vec::new());
            }
            for Group {
                students,
                has_extra,
            } in self.programs[at].groups()
            {
                let authors = students.iter().map(|at| class.students[*at].author());
                if BTreeSet::from_iter(authors).len() > 1 {
                    let said = match has_extra {
                        true => msg!("class-identical-but-extra"),
                        false => msg!("class-identical"),
                    };
                    add(Topic::Identical.flag(said).about(&exercise.name), students);
                }
            }
        }
        notices.sort_by_key(|notice| {
            (
                !notice.is_open,
                notice.flag.topic,
                notice.students.first().copied(),
            )
        });
        let failure = |((exercise, case, _, _), students)| Failure {
            exercise,
            case,
            students,
        };
        let mut failures = Vec::from_iter(self.failures.into_iter().map(failure));
        failures.sort_by_key(|failure| std::cmp::Reverse(failure.students.len()));
        let settled = self.rows.iter().filter(|row| !row.is_provisional);
        let mut totals = Vec::from_iter(settled.filter_map(|row| row.total));
        totals.sort_by(f64::total_cmp);
        Overview {
            rows: self.rows,
            totals,
            out_of: class.scheme.out_of(),
            pass_counts: self.pass_counts,
            failures,
            notices,
            near_misses: self.near_misses,
        }
    }
}

impl PassCounts {
    pub fn is_hard(&self, failing: &[usize]) -> bool {
        self.built >= ENOUGH_PROGRAMS && failing.len() as f64 >= NEARLY_ALL * self.built as f64
    }
}

impl Notice {
    /// How many students some notices are about, plus the notices that are about none.
    pub fn count(notices: &[Self]) -> usize {
        let students: BTreeSet<_> = notices.iter().flat_map(|notice| &notice.students).collect();
        let general = notices.iter().filter(|notice| notice.students.is_empty());
        students.len() + general.count()
    }
}

impl Overview {
    /// The notices of each topic that has any.
    pub fn topics(&self) -> impl Iterator<Item = &[Notice]> {
        self.notices
            .chunk_by(|a, b| a.flag.topic == b.flag.topic && a.is_open == b.is_open)
    }

    pub fn open_topics(&self) -> impl Iterator<Item = &[Notice]> {
        self.topics().filter(|notices| notices[0].is_open)
    }

    pub fn settled_topics(&self) -> impl Iterator<Item = &[Notice]> {
        self.topics().filter(|notices| !notices[0].is_open)
    }

    pub fn mean(&self) -> Option<f64> {
        mean(&self.totals)
    }

    pub fn median(&self) -> Option<f64> {
        let count = self.totals.len();
        mean(self.totals.get(count.saturating_sub(1) / 2..=count / 2)?)
    }

    pub fn full_marks(&self) -> usize {
        let is_full = |total: &&f64| **total >= self.out_of - 1e-9;
        self.totals.iter().filter(is_full).count()
    }

    /// The totals that are not final yet, which the mean and the median leave out.
    pub fn provisional_totals(&self) -> Vec<f64> {
        let waiting = self.rows.iter().filter(|row| row.is_provisional);
        waiting.filter_map(|row| row.total).collect()
    }

    pub fn final_totals(&self) -> &[f64] {
        &self.totals
    }

    /// How many of these totals lie in each of `N` equal ranges. One on an edge is in the upper range.
    pub fn histogram<const N: usize>(&self, totals: &[f64]) -> [usize; N] {
        let mut counts = [0; N];
        for total in totals {
            counts[((ratio(*total, self.out_of) * N as f64 + 1e-9) as usize).min(N - 1)] += 1;
        }
        counts
    }

    /// How many students a fault of the judge left without a mark.
    pub fn unmarked(&self) -> usize {
        self.rows.iter().filter(|row| row.has_fault).count()
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// What two students must share for one explanation to serve both.
pub(super) fn symptom(judgement: &Judgement) -> Symptom {
    let is_limit = matches!(
        judgement.verdict,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
    );
    match (
        &judgement.diagnosis,
        compiler_error(judgement),
        &judgement.message,
    ) {
        (Some(diagnosis), ..) => Symptom::Diagnosis(diagnosis.kind),
        (_, Some(error), _) => Symptom::CompilerSaid(error),
        (_, _, Some(message)) if !is_limit => Symptom::Message(message.clone()),
        _ => Symptom::VerdictAlone,
    }
}

/// A compiler's first complaint, without the place, which differs from student to student.
pub fn compiler_error(judgement: &Judgement) -> Option<String> {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(?:error(?:\[\w+\])?: |undefined reference to ).*")
            .expect("the pattern is valid")
    });
    judgement
        .evidence
        .iter()
        .find_map(|evidence| match evidence {
            Evidence::Text { text, .. } if judgement.verdict == Verdict::CompileError => {
                Some(ERROR.find(text)?.as_str().to_owned())
            }
            _ => None,
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::marks::tests::class_of;

    fn overview(totals: &[f64]) -> Overview {
        let mut overview = OverviewBuilder::new(&class_of(vec![])).finish();
        overview.totals = totals.into();
        overview
    }

    #[test]
    fn the_middle_of_few_totals() {
        let middle = |totals: &[f64]| overview(totals).mean().zip(overview(totals).median());
        assert_eq!((overview(&[]).mean(), overview(&[]).median()), (None, None));
        assert_eq!(middle(&[1.0, 2.0, 6.0]), Some((3.0, 2.0)));
        assert_eq!(middle(&[1.0, 2.0, 4.0, 9.0]), Some((4.0, 3.0)));
    }

    #[test]
    fn a_mark_on_an_edge_goes_into_the_upper_bin() {
        let counts = overview(&[]).histogram(&[0.0, 17.5, 18.0, 27.0, 30.0]);
        assert_eq!(counts, [1, 0, 0, 0, 0, 1, 1, 0, 0, 2]);
    }
}
