//! Spreading work over threads, with results in a fixed order. It knows nothing of programs.
//!
//! A task is a chain of stages, and a stage has numbered steps that may run side by side. Their
//! results are taken in by number, and any of them may end the stage early, so what comes out does
//! not depend on timing or on the number of threads. Nothing slow happens under the board's lock.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How far past a slow task the others may get, for each thread.
const TASKS_AHEAD: usize = 32;

/// What is left of a task that ends in a `T`.
pub enum Work<'a, T> {
    Done(T),
    Stage(Arc<dyn Stage<'a, T> + 'a>),
}

impl<'a, T: 'a> Work<'a, T> {
    /// `add` takes each step's result into the `tally`, in order, and may end the stage there.
    /// `then` says what follows.
    pub fn steps<R: Send + 'a, S: Send + 'a>(
        count: usize,
        run: impl Fn(usize) -> R + Send + Sync + 'a,
        tally: S,
        add: impl Fn(&mut S, R) -> ControlFlow<()> + Send + Sync + 'a,
        then: impl FnOnce(S) -> Self + Send + 'a,
    ) -> Self {
        if count == 0 {
            return then(tally);
        }
        let intake = Intake {
            tally,
            then: Box::new(then),
            early: BTreeMap::new(),
            next: Some(0),
        };
        Self::Stage(Arc::new(Steps {
            count,
            run: Box::new(run),
            add: Box::new(add),
            intake: Mutex::new(Some(intake)),
        }))
    }

    /// The steps' results, up to and with the first that `is_last`.
    pub fn until<R: Send + 'a>(
        count: usize,
        run: impl Fn(usize) -> R + Send + Sync + 'a,
        is_last: impl Fn(&R) -> bool + Send + Sync + 'a,
        then: impl FnOnce(Vec<R>) -> Self + Send + 'a,
    ) -> Self {
        let add = move |results: &mut Vec<R>, result| {
            let flow = stop_if(is_last(&result));
            results.push(result);
            flow
        };
        Self::steps(count, run, Vec::new(), add, then)
    }

    /// Slow preparation, such as a build, which gives the rest of the work.
    pub fn after(prepare: impl FnOnce() -> Self + Send + 'a) -> Self {
        Self::until(1, |_| (), |()| false, |_| prepare())
    }
}

pub fn stop_if(condition: bool) -> ControlFlow<()> {
    match condition {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

/// `Steps`, without the types of its results.
pub trait Stage<'a, T>: Send + Sync {
    fn count(&self) -> usize;
    /// Breaks once no further step is needed.
    fn run(&self, step: usize) -> ControlFlow<()>;
    /// Called once, when no step runs any more.
    fn finish(&self) -> Work<'a, T>;
}

type Add<'a, R, S> = dyn Fn(&mut S, R) -> ControlFlow<()> + Send + Sync + 'a;

struct Steps<'a, R, S, T> {
    count: usize,
    run: Box<dyn Fn(usize) -> R + Send + Sync + 'a>,
    add: Box<Add<'a, R, S>>,
    intake: Mutex<Option<Intake<'a, R, S, T>>>,
}

struct Intake<'a, R, S, T> {
    tally: S,
    then: Box<dyn FnOnce(S) -> Work<'a, T> + Send + 'a>,
    /// Results that came before their turn.
    early: BTreeMap<usize, R>,
    /// None once the stage has been ended.
    next: Option<usize>,
}

impl<'a, R: Send, S: Send, T> Stage<'a, T> for Steps<'a, R, S, T> {
    fn count(&self) -> usize {
        self.count
    }

    fn run(&self, step: usize) -> ControlFlow<()> {
        let result = (self.run)(step);
        let mut intake = lock(&self.intake);
        let intake = intake.as_mut().expect("a stage finishes after its steps");
        intake.early.insert(step, result);
        while let Some((step, result)) = intake.next.and_then(|at| intake.early.remove_entry(&at)) {
            let flow = (self.add)(&mut intake.tally, result);
            intake.next = flow.is_continue().then_some(step + 1);
        }
        stop_if(intake.next.is_none())
    }

    fn finish(&self) -> Work<'a, T> {
        let intake = lock(&self.intake).take().expect("a stage finishes once");
        (intake.then)(intake.tally)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug, Clone, Copy)]
pub struct Scheduler {
    pub threads: usize,
}

impl Scheduler {
    /// Takes tasks only as it has room for them. `on_done` gets their results in order, on the
    /// caller's thread, and may call the rest off.
    pub fn run<'a, T: Send>(
        self,
        tasks: impl Iterator<Item = Work<'a, T>> + Send,
        mut on_done: impl FnMut(T) -> ControlFlow<()>,
    ) {
        let shared = Shared {
            tasks: Mutex::new(tasks.fuse()),
            most_active: TASKS_AHEAD * self.threads,
            board: Mutex::new(Board {
                first: 0,
                active: VecDeque::new(),
                has_more_tasks: true,
                stopped: false,
            }),
            has_work: Condvar::new(),
            has_result: Condvar::new(),
        };
        thread::scope(|scope| {
            let _stop = StopOnDrop(&shared);
            for _ in 0..self.threads {
                scope.spawn(|| shared.work());
            }
            while shared
                .next_result()
                .is_some_and(|result| on_done(result).is_continue())
            {}
        });
    }

    /// The tasks' results, in order.
    pub fn collect<'a, T: Send>(self, tasks: impl Iterator<Item = Work<'a, T>> + Send) -> Vec<T> {
        let mut results = Vec::new();
        self.run(tasks, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        results
    }

    pub fn complete<T: Send>(self, task: Work<'_, T>) -> T {
        let result = self.collect([task].into_iter()).pop();
        result.expect("only a panic loses a task, and that has been passed on")
    }

    /// Applies `work` to each item, and keeps the order.
    pub fn map<I: Sync, R: Send>(self, items: &[I], work: impl Fn(&I) -> R + Sync) -> Vec<R> {
        self.complete(Work::until(
            items.len(),
            |at| work(&items[at]),
            |_| false,
            Work::Done,
        ))
    }
}

enum Slot<'a, T> {
    Running(Progress<'a, T>),
    /// A thread is finding out what follows a stage.
    Between,
    Done(T),
}

struct Progress<'a, T> {
    stage: Arc<dyn Stage<'a, T> + 'a>,
    started: usize,
    needed: usize,
    running: usize,
}

impl<'a, T> From<Work<'a, T>> for Slot<'a, T> {
    fn from(work: Work<'a, T>) -> Self {
        match work {
            Work::Done(result) => Self::Done(result),
            Work::Stage(stage) => Self::Running(Progress {
                needed: stage.count(),
                stage,
                started: 0,
                running: 0,
            }),
        }
    }
}

struct Board<'a, T> {
    /// The number of the task at the front.
    first: usize,
    active: VecDeque<Slot<'a, T>>,
    has_more_tasks: bool,
    stopped: bool,
}

impl<'a, T> Board<'a, T> {
    fn progress(&mut self, task: usize) -> Option<&mut Progress<'a, T>> {
        match self.active.get_mut(task.checked_sub(self.first)?)? {
            Slot::Running(progress) => Some(progress),
            _ => None,
        }
    }

    fn has_step(&mut self, task: usize) -> bool {
        self.progress(task).is_some_and(|it| it.started < it.needed)
    }

    fn set(&mut self, task: usize, slot: Slot<'a, T>) {
        self.active[task - self.first] = slot;
    }
}

type Locked<'s, 'a, T> = MutexGuard<'s, Board<'a, T>>;

struct Shared<'a, T, I> {
    /// Apart from the board, since making a task may read a disk.
    tasks: Mutex<I>,
    most_active: usize,
    board: Mutex<Board<'a, T>>,
    has_work: Condvar,
    has_result: Condvar,
}

/// Ends all threads when one of them ends, so that a panic fails the judge and does not hang it.
struct StopOnDrop<'s, 'a, T, I>(&'s Shared<'a, T, I>);

impl<T, I> Drop for StopOnDrop<'_, '_, T, I> {
    fn drop(&mut self) {
        lock(&self.0.board).stopped = true;
        self.0.has_work.notify_all();
        self.0.has_result.notify_all();
    }
}

impl<'a, T, I: Iterator<Item = Work<'a, T>>> Shared<'a, T, I> {
    fn next_result(&self) -> Option<T> {
        let is_waiting = |board: &mut Board<'a, T>| match board.active.front() {
            _ if board.stopped => false,
            Some(slot) => !matches!(slot, Slot::Done(_)),
            None => board.has_more_tasks,
        };
        let board = self.has_result.wait_while(lock(&self.board), is_waiting);
        let mut board = board.unwrap_or_else(PoisonError::into_inner);
        let is_stopped = board.stopped;
        let Slot::Done(result) = board.active.pop_front_if(|_| !is_stopped)? else {
            return None;
        };
        board.first += 1;
        self.has_work.notify_all();
        Some(result)
    }

    /// A thread stays with its own task, then starts the next, and only then helps another:
    /// so no core waits for a compiler, and a sandbox keeps the program that it has mounted.
    fn work(&self) {
        let _stop = StopOnDrop(self);
        let mut own: Option<usize> = None;
        let mut board = lock(&self.board);
        while !board.stopped {
            let may_start = board.has_more_tasks && board.active.len() < self.most_active;
            own = own.filter(|&task| board.has_step(task));
            if own.is_none() && !may_start {
                own = (board.first..board.first + board.active.len())
                    .find(|&task| board.has_step(task));
            }
            board = match own {
                Some(task) => self.run_step(board, task),
                None if may_start => {
                    drop(board);
                    let board = self.start_task();
                    own = (board.first + board.active.len()).checked_sub(1);
                    board
                }
                None => self
                    .has_work
                    .wait(board)
                    .unwrap_or_else(PoisonError::into_inner),
            };
        }
    }

    fn start_task(&self) -> Locked<'_, 'a, T> {
        // Held until the task has its place, so that places follow the order of the tasks.
        let mut tasks = lock(&self.tasks);
        let slot = tasks.next().map(Slot::from);
        let mut board = lock(&self.board);
        board.has_more_tasks = slot.is_some();
        board.active.extend(slot);
        self.announce();
        board
    }

    fn run_step<'s>(&'s self, mut board: Locked<'s, 'a, T>, task: usize) -> Locked<'s, 'a, T> {
        let progress = board.progress(task).expect("the task has a step");
        let (stage, step) = (Arc::clone(&progress.stage), progress.started);
        progress.started += 1;
        progress.running += 1;
        drop(board);
        let flow = stage.run(step);
        let mut board = lock(&self.board);
        let progress = board.progress(task).expect("a stage outlasts its steps");
        progress.running -= 1;
        if flow.is_break() {
            progress.needed = 0;
        }
        if progress.running > 0 || progress.started < progress.needed {
            // The board still has the stage, so this drops none of its data.
            drop(stage);
            return board;
        }
        board.set(task, Slot::Between);
        drop(board);
        let next = Slot::from(stage.finish());
        drop(stage);
        let mut board = lock(&self.board);
        board.set(task, next);
        self.announce();
        board
    }

    fn announce(&self) {
        self.has_work.notify_all();
        self.has_result.notify_one();
    }
}

#[cfg(test)]
mod tests;
