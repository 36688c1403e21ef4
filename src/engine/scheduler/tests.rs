use super::*;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

const TWO: Scheduler = Scheduler { threads: 2 };

#[test]
fn results_come_in_order_whichever_step_ends_first() {
    // The first step cannot end until the third has started, which is after the second has ended.
    let meeting = Barrier::new(2);
    let squares = TWO.map(&[0, 1, 2, 3], |&n| {
        if n % 2 == 0 {
            meeting.wait();
        }
        n * n
    });
    assert_eq!(squares, [0, 1, 4, 9]);
}

#[test]
fn an_early_stop_gives_the_same_results_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        let endless = Work::until(usize::MAX, |n| n, |&n| n % 10 == 3, Work::Done);
        assert_eq!(Scheduler { threads }.complete(endless), [0, 1, 2, 3]);
    }
}

#[test]
fn one_thread_runs_no_step_after_the_last_that_is_needed() {
    let runs = AtomicUsize::new(0);
    let work = Work::until(100, |_| runs.fetch_add(1, SeqCst), |&n| n == 4, Work::Done);
    Scheduler { threads: 1 }.complete(work);
    assert_eq!(runs.into_inner(), 5);
}

#[test]
fn each_stage_sees_all_of_the_one_before_and_tasks_keep_their_order() {
    let task = |size: usize| {
        let double = |seen: Vec<usize>| {
            Work::until(seen.len(), move |at| 2 * seen[at], |_| false, Work::Done)
        };
        Work::after(move || Work::until(size, |n| n, |_| false, double))
    };
    let results = Scheduler { threads: 4 }.collect((0..200).map(|n| task(n % 5)));
    let expected = (0..200).map(|n| Vec::from_iter((0..n % 5).map(|step| 2 * step)));
    assert_eq!(results, Vec::from_iter(expected));
}

#[test]
fn tasks_are_taken_only_as_there_is_room_and_can_be_called_off() {
    let taken = AtomicUsize::new(0);
    let tasks = std::iter::repeat_with(|| Work::Done(taken.fetch_add(1, SeqCst)));
    TWO.run(tasks, |n| stop_if(n == 10));
    assert!(taken.into_inner() <= 11 + 2 * TASKS_AHEAD + 2);
}

#[test]
fn making_a_task_holds_no_other_task_up() {
    // The second task is not made until the first has got to its last step.
    let meeting = Barrier::new(2);
    let step = |n| n == 2 && meeting.wait().is_leader();
    let tasks = (0..2).map(|task| match task {
        0 => Work::until(3, step, |_| false, |_| Work::Done(0)),
        _ => Work::Done(usize::from(meeting.wait().is_leader()).max(1)),
    });
    assert_eq!(TWO.collect(tasks), [0, 1]);
}

#[test]
#[should_panic]
fn a_panic_in_a_step_ends_the_run() {
    TWO.map(&[0, 1, 2], |&n| assert_ne!(n, 1));
}
