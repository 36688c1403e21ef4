//! The class at a glance, gathered a mark at a time: who failed alike, and what needs a person.

use super::copies::{Group, Programs, fingerprints};
use super::marks::{Mark, PartMark};
use super::plan::{Class, Flag, Topic};
use super::roster::team_key;
use super::sources::{FileRole, ShownFile};
use crate::model::{CaseResult, DiagnosisKind, Evidence, Judgement, Message, Verdict, msg};
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// A case is suspect when this share of the programs that build fail it, and they are enough.
const NEARLY_ALL: f64 = 0.8;
const ENOUGH_PROGRAMS: usize = 3;

/// Students are indexes into the class's list, and into `rows`.
pub struct Overview {
    pub rows: Vec<Row>,
    pub exercises: Vec<Tally>,
    /// The largest group first.
    pub failures: Vec<Failure>,
    /// By topic.
    pub notices: Vec<Notice>,
}

pub struct Row {
    pub parts: Vec<(Option<f64>, Verdict)>,
    pub total: Option<f64>,
    pub is_provisional: bool,
    has_fault: bool,
}

#[derive(Clone)]
pub struct Tally {
    /// The programs that built.
    pub built: usize,
    /// How many of them passed each case.
    pub passed: Vec<usize>,
}

/// Students whose first failing case failed in the same way.
pub struct Failure {
    pub part: usize,
    pub case: usize,
    pub students: Vec<usize>,
}

pub struct Notice {
    pub flag: Flag,
    pub students: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Symptom {
    Diagnosis(DiagnosisKind),
    Message(Message),
    CompilerSaid(String),
    VerdictAlone,
}

pub struct Gatherer<'a> {
    class: &'a Class,
    rows: Vec<Row>,
    exercises: Vec<Tally>,
    failures: BTreeMap<(usize, usize, Verdict, Symptom), Vec<usize>>,
    notices: BTreeMap<Flag, Vec<usize>>,
    programs: Vec<Programs>,
}

impl<'a> Gatherer<'a> {
    pub fn new(class: &'a Class) -> Self {
        let tallies = class.scheme.parts.iter().map(|part| Tally {
            built: 0,
            passed: vec![0; part.absent.cases.len()],
        });
        Self {
            class,
            rows: Vec::new(),
            exercises: tallies.collect(),
            failures: BTreeMap::new(),
            notices: BTreeMap::new(),
            programs: vec![Programs::default(); class.scheme.parts.len()],
        }
    }

    /// `sources` has the files of each part.
    pub fn add(&mut self, mark: &Mark, sources: &[Vec<ShownFile>]) {
        let student = self.rows.len();
        self.rows.push(Row {
            parts: mark
                .parts
                .iter()
                .map(|part| (part.points, part.result.verdict))
                .collect(),
            total: mark.total,
            is_provisional: mark.is_provisional(),
            has_fault: mark.has_fault(),
        });
        for flag in &mark.student.flags {
            self.notices.entry(flag.clone()).or_default().push(student);
        }
        for (at, (part, files)) in mark.parts.iter().zip(sources).enumerate() {
            let program = files
                .iter()
                .filter(|file| file.is_program && file.role != FileRole::Late);
            self.programs[at].add(
                student,
                fingerprints(program.map(|file| &file.text)),
                part.result.score,
            );
            self.add_part(student, at, part);
        }
    }

    fn add_part(&mut self, student: usize, at: usize, part: &PartMark) {
        let (cases, tally) = (&part.result.cases, &mut self.exercises[at]);
        // A program that lacks a library says nothing about the cases.
        let lacks_library = |case: &CaseResult| case.judgement.missing_library.is_some();
        if part.was_built() && !cases.iter().any(lacks_library) {
            tally.built += 1;
            for (passed, case) in tally.passed.iter_mut().zip(cases) {
                *passed += usize::from(case.judgement.passed());
            }
        }
        let is_students_own =
            !matches!(part.result.verdict, Verdict::Missing | Verdict::JudgeError);
        let first = cases.iter().position(|case| !case.judgement.passed());
        if let Some(case) = first.filter(|_| is_students_own) {
            let judgement = &cases[case].judgement;
            let key = (at, case, judgement.verdict, symptom(judgement));
            self.failures.entry(key).or_default().push(student);
        }
    }

    pub fn finish(self) -> Overview {
        let Class {
            scheme,
            students,
            flags,
            ..
        } = self.class;
        let general = |flag: Flag| Notice {
            flag,
            students: Vec::new(),
        };
        let mut notices: Vec<Notice> = flags.iter().cloned().map(general).collect();
        notices.extend(
            self.notices
                .into_iter()
                .map(|(flag, students)| Notice { flag, students }),
        );
        for (part, tally) in scheme.parts.iter().zip(&self.exercises) {
            let cases = part.absent.cases.iter().zip(&tally.passed);
            let hard = cases
                .filter(|(_, passed)| tally.is_hard(**passed))
                .map(|(case, passed)| hard_case(case, *passed, tally.built));
            notices.extend(
                hard.map(|message| general(Topic::HardCase.flag(message).about(&part.exercise))),
            );
        }
        for (part, programs) in scheme.parts.iter().zip(&self.programs) {
            let author = |at: &usize| students[*at].team.as_deref().map(team_key).ok_or(*at);
            for Group {
                students,
                has_extra,
            } in programs.groups()
            {
                if students.iter().map(author).collect::<BTreeSet<_>>().len() > 1 {
                    let message = match has_extra {
                        true => msg!("class-identical-but-extra"),
                        false => msg!("class-identical"),
                    };
                    let flag = Topic::Identical.flag(message).about(&part.exercise);
                    notices.push(Notice { flag, students });
                }
            }
        }
        notices.sort_by_key(|notice| (notice.flag.topic, notice.students.first().copied()));
        let failures = self
            .failures
            .into_iter()
            .map(|((part, case, ..), students)| Failure {
                part,
                case,
                students,
            });
        let mut failures: Vec<Failure> = failures.collect();
        failures.sort_by_key(|failure| std::cmp::Reverse(failure.students.len()));
        Overview {
            rows: self.rows,
            exercises: self.exercises,
            failures,
            notices,
        }
    }
}

impl Tally {
    pub fn is_hard(&self, passed: usize) -> bool {
        self.built >= ENOUGH_PROGRAMS
            && (self.built - passed) as f64 >= NEARLY_ALL * self.built as f64
    }
}

impl Notice {
    /// How many students some notices are about, plus the notices that are about none.
    pub fn count(notices: &[Self]) -> usize {
        let students: BTreeSet<_> = notices.iter().flat_map(|notice| &notice.students).collect();
        students.len()
            + notices
                .iter()
                .filter(|notice| notice.students.is_empty())
                .count()
    }
}

impl Overview {
    /// The notices of each topic that has any.
    pub fn topics(&self) -> impl Iterator<Item = &[Notice]> {
        self.notices.chunk_by(|a, b| a.flag.topic == b.flag.topic)
    }

    /// The totals that there are, from the lowest.
    pub fn totals(&self) -> Vec<f64> {
        let mut totals: Vec<f64> = self.rows.iter().filter_map(|row| row.total).collect();
        totals.sort_by(f64::total_cmp);
        totals
    }

    /// How many students a fault of the judge left without a mark.
    pub fn unmarked(&self) -> usize {
        self.rows.iter().filter(|row| row.has_fault).count()
    }
}

fn hard_case(case: &CaseResult, passed: usize, built: usize) -> Message {
    msg!(
        "class-hard-case",
        case = case.name,
        failed = built - passed,
        built = built
    )
}

/// What two students must share for one explanation to serve both.
fn symptom(judgement: &Judgement) -> Symptom {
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
