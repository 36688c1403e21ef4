//! Spreading work over threads, with results in a fixed order.

use super::{Candidate, Engine, Event, Task};
use crate::model::{Findings, Judgement};
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How far past a slow task the others may get, for each job.
const TASKS_AHEAD: usize = 32;
/// Past this many failures of one submission, only verdicts and messages are kept.
const FAILURES_WITH_EVIDENCE: usize = 200;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

struct Active<'a> {
    /// Dropped, with its sources, once its last case is judged.
    candidate: Option<Arc<Candidate<'a>>>,
    cases: Vec<usize>,
    built: bool,
    started: usize,
    /// Judgements that came before their turn.
    early: BTreeMap<usize, Vec<Judgement>>,
    judged: Vec<Vec<Judgement>>,
    failures: usize,
    findings: Option<Findings>,
}

impl Active<'_> {
    fn has_work(&self) -> bool {
        self.built && self.started < self.cases.len()
    }

    fn take_in(&mut self, at: usize, judgements: Vec<Judgement>) {
        self.early.insert(at, judgements);
        while let Some(mut judgements) = self.early.remove(&self.judged.len()) {
            self.failures += usize::from(!judgements.iter().any(Judgement::passed));
            if self.failures > FAILURES_WITH_EVIDENCE {
                judgements
                    .iter_mut()
                    .for_each(|judgement| judgement.evidence = Vec::new());
            }
            self.judged.push(judgements);
        }
    }

    fn finish_if_done(&mut self) -> bool {
        let Some(candidate) = self
            .candidate
            .take_if(|_| self.judged.len() == self.cases.len())
        else {
            return false;
        };
        let names = self
            .cases
            .iter()
            .map(|&at| candidate.exercise.cases[at].name.clone());
        self.findings = Some(Findings {
            build: candidate.notes(),
            cases: names.zip(self.judged.drain(..)).collect(),
        });
        true
    }
}

struct Board<'a, I> {
    waiting: Option<I>,
    /// The number of the task at the front.
    first: usize,
    active: VecDeque<Active<'a>>,
    cases_done: usize,
    stopped: bool,
}

struct Shared<'a, I> {
    board: Mutex<Board<'a, I>>,
    work: Condvar,
    results: Condvar,
}

impl<'a, I> Shared<'a, I> {
    fn lock(&self) -> MutexGuard<'_, Board<'a, I>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Stops the other threads when its own ends in a panic, so that the judge fails and does not hang.
struct StopOnPanic<'s, 'a, I>(&'s Shared<'a, I>);

impl<I> Drop for StopOnPanic<'_, '_, I> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().stopped = true;
            self.0.work.notify_all();
        }
    }
}

impl Engine {
    /// Takes tasks only as it has room for them. `on_event` runs on the caller's thread.
    pub fn judge(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        mut on_event: impl FnMut(Event) -> ControlFlow<()>,
    ) {
        let board = Board {
            waiting: Some(tasks),
            first: 0,
            active: VecDeque::new(),
            cases_done: 0,
            stopped: false,
        };
        let shared = Shared {
            board: Mutex::new(board),
            work: Condvar::new(),
            results: Condvar::new(),
        };
        thread::scope(|scope| {
            let _stop = StopOnPanic(&shared);
            for _ in 0..self.jobs {
                scope.spawn(|| self.work(&shared));
            }
            let mut board = shared.lock();
            while !board.stopped && (board.waiting.is_some() || !board.active.is_empty()) {
                if board
                    .active
                    .front()
                    .is_none_or(|task| task.findings.is_none())
                {
                    board = shared
                        .results
                        .wait_timeout(board, PROGRESS_INTERVAL)
                        .unwrap_or_else(PoisonError::into_inner)
                        .0;
                }
                let mut events: Vec<Event> = (0..std::mem::take(&mut board.cases_done))
                    .map(|_| Event::CaseDone)
                    .collect();
                while let Some(findings) = board
                    .active
                    .front_mut()
                    .and_then(|task| task.findings.take())
                {
                    events.push(Event::Finished {
                        task: board.first,
                        findings,
                    });
                    board.active.pop_front();
                    board.first += 1;
                    shared.work.notify_all();
                }
                drop(board);
                let flow = events.into_iter().try_for_each(&mut on_event);
                board = shared.lock();
                board.stopped |= flow.is_break();
            }
            board.stopped = true;
            shared.work.notify_all();
        });
    }

    /// A thread stays with its own task, then builds the next, and only then helps another:
    /// so no core waits for a compiler, and a sandbox keeps the program that it has mounted.
    fn work<'a>(&'a self, shared: &Shared<'a, impl Iterator<Item = Task>>) {
        let _stop = StopOnPanic(shared);
        let mut own: Option<usize> = None;
        let mut board = shared.lock();
        while !board.stopped {
            let first = board.first;
            let has_work = |number: &usize| {
                number
                    .checked_sub(first)
                    .and_then(|at| board.active.get(at))
                    .is_some_and(Active::has_work)
            };
            let may_start = board.waiting.is_some() && board.active.len() < TASKS_AHEAD * self.jobs;
            own = own.filter(has_work).or_else(|| {
                (first..first + board.active.len())
                    .filter(|_| !may_start)
                    .find(has_work)
            });
            if let Some(number) = own {
                let task = &mut board.active[number - first];
                let (at, case, candidate) = (
                    task.started,
                    task.cases[task.started],
                    task.candidate.clone(),
                );
                task.started += 1;
                drop(board);
                let judgements = candidate
                    .map(|candidate| candidate.judge(&candidate.exercise.cases[case]))
                    .unwrap_or_default();
                board = shared.lock();
                board.cases_done += 1;
                let place = number - board.first;
                board.active[place].take_in(at, judgements);
                if board.active[place].finish_if_done() {
                    shared.results.notify_one();
                }
            } else if !may_start {
                board = shared
                    .work
                    .wait(board)
                    .unwrap_or_else(PoisonError::into_inner);
            } else if let Some(task) = board.waiting.as_mut().and_then(Iterator::next) {
                let number = first + board.active.len();
                let candidate = Arc::new(self.candidate(task.exercise, task.submission));
                let first_case = task.cases.first().copied();
                board.active.push_back(Active {
                    candidate: Some(Arc::clone(&candidate)),
                    cases: task.cases,
                    built: false,
                    started: 0,
                    early: BTreeMap::new(),
                    judged: Vec::new(),
                    failures: 0,
                    findings: None,
                });
                drop(board);
                if let Some(case) = first_case {
                    // A failure comes back with each case.
                    let _ = candidate.build_for(&candidate.exercise.cases[case]);
                }
                board = shared.lock();
                let place = number - board.first;
                board.active[place].built = true;
                board.active[place].finish_if_done();
                own = Some(number);
                shared.work.notify_all();
            } else {
                board.waiting = None;
                shared.results.notify_one();
            }
        }
    }

    /// All findings at once, for the few tasks of a `check` or a `verify`.
    pub fn findings(&self, tasks: Vec<Task>, mut case_done: impl FnMut()) -> Vec<Findings> {
        let mut all = Vec::new();
        self.judge(tasks.into_iter(), |event| {
            match event {
                Event::CaseDone => case_done(),
                Event::Finished { findings, .. } => all.push(findings),
            }
            ControlFlow::Continue(())
        });
        all
    }

    /// Applies `work` to each item on all jobs, and keeps the order.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let take = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            numbers
                .map_while(|at| Some((at, work(items.get(at)?))))
                .collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            let others: Vec<_> = (1..self.jobs.min(items.len()))
                .map(|_| scope.spawn(take))
                .collect();
            let mut done = take();
            for other in others {
                done.extend(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            done
        });
        done.sort_by_key(|(at, _)| *at);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
