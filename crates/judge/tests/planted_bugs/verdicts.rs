//! Which tests a check runs, and what each of them and the whole check then say.

use std::sync::{Arc, Mutex};

use lifebench_judge::check::{self, Bug, Note, Remark, Status, Summary, Verdict};
use lifebench_programs::{
    Cause, Driver, Observation, Profile, Question, Silent, Stall, Statement::Fact, Stop, Task,
    profile::Shapes,
};

use crate::{pretend::*, support::*};

/// Each test that did not pass, as `name:Status`.
fn not_passed(summary: &Summary) -> String {
    let others = summary.tests.iter().filter(|test| test.status != Status::Pass);
    others.map(|test| format!("{}:{:?}", test.name, test.status)).collect::<Vec<_>>().join(" ")
}

/// Each run as `SIZE for GENERATIONS on THREADS`.
fn runs_of(
    profile: Profile,
    observe: impl Fn(&Question<'_>) -> Observation + Send + Sync + 'static,
) -> (Summary, Vec<String>) {
    let runs = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&runs);
    let summary = summary_of_runs(profile, move |question: &Question<'_>| {
        let task = question.task;
        let poison = if task.poison.is_some() { "poisoned " } else { "" };
        let counted = if task.counts_threads { "counted " } else { "" };
        let (size, generations, threads) = (task.board.size(), task.generations, task.threads);
        log.lock().unwrap().push(format!("{poison}{counted}{size} for {generations} on {threads}"));
        observe(question)
    });
    let runs = runs.lock().unwrap().clone();
    (summary, runs)
}

#[test]
fn a_right_program_passes_every_test() {
    for summary in
        [summary(profile(&[1, 2, 3, 4]), right), summary(on_torus(), looking(LIFE, Grid::on_torus))]
    {
        assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Pass, &[][..]));
        assert_eq!(summary.count(Status::Pass), summary.tests.len());
        assert_eq!((summary.remarks, summary.notes), (vec![], vec![]));
    }
}

#[test]
fn a_program_for_any_board_gets_the_whole_battery() {
    let any = Profile { shapes: Shapes::Any, threads: vec![1, 3], ..on_any_size() };
    let (summary, runs) = runs_of(any, |question| {
        let mut observation = observe_engine(question);
        observation.usage.seconds = observation.usage.seconds.min(1.0);
        observation
    });
    let tests: Vec<String> =
        summary.tests.iter().map(|test| format!("{}:{}", test.group, test.name)).collect();
    let expected = "rule:rule edges:edges generations:two-generations generations:odd-generations \
        generations:many-generations threads:3-threads threads:3-threads-uneven \
        threads:3-threads-repeated boards:oblong-boards boards:large-board boards:course-boards \
        memory:poisoned-heap generations:still-life";
    assert_eq!(tests.join(" "), expected);

    let on_three: Vec<&str> = runs.iter().filter_map(|run| run.strip_suffix(" on 3")).collect();
    let divided = ["48x48 for 1", "48x48 for 2", "48x48 for 5"];
    let undivided = ["47x47 for 1", "23x23 for 3"];
    let repeated = ["counted 216x216 for 4"; 3];
    let others = ["36x72 for 3", "1002x1002 for 2", "3000x3000 for 2", "poisoned 48x48 for 2"];
    assert_eq!(
        on_three,
        [&divided[..], &["24x24 for 1"; 30], &undivided, &repeated, &others].concat()
    );
}

#[test]
fn a_program_with_demands_is_given_only_what_it_takes() {
    let demanding = Profile { threads_divide_rows: true, ..profile(&[1, 2]) };
    let (_, runs) = runs_of(demanding, observe_engine);
    let has = |size: &str, threads: &str| {
        runs.iter().any(|run| run.contains(size) && run.ends_with(threads))
    };
    assert_eq!([has("23x23", "1"), has("24x24", "1"), has("24x24", "2")], [true; 3]);
    assert!(!has("23x23", "2") && !has("48x48", "1"), "{runs:?}");
}

#[test]
fn the_long_runs_of_a_quick_program_grow_until_its_threads_have_time_to_race() {
    let generations_at = |start_up: f64, seconds_per_generation: f64| {
        let most = Arc::new(Mutex::new(0));
        let seen = Arc::clone(&most);
        summary_of_runs(profile(&[1, 2]), move |question: &Question<'_>| {
            let task = question.task;
            if task.counts_threads {
                *seen.lock().unwrap() = task.generations;
            }
            let mut observation = observe_engine(question);
            observation.usage.seconds = start_up + seconds_per_generation * task.generations as f64;
            observation
        });
        *most.lock().unwrap()
    };
    // The work should last 0.06 s, and is aimed a fifth beyond that.
    assert_eq!(generations_at(0.001, 0.1), 4);
    assert_eq!(generations_at(0.001, 0.004), 24);
    assert_eq!(generations_at(0.001, 0.0001), 723);
    // Beside a long start-up, it should last a quarter of that.
    assert_eq!(generations_at(0.8, 0.0001), 2048);
    assert_eq!(generations_at(0.001, 0.0), 4000);
    assert_eq!(generations_at(2.0, 0.0), 4);
}

/// A program that always ends like this.
fn ending(cause: Cause) -> impl Fn(&Question<'_>) -> Observation {
    move |_| Observation { bad_ending: Some(cause.clone()), ..Observation::default() }
}

#[test]
fn a_program_that_never_gives_a_board_is_an_error_and_has_no_bug() {
    let (summary, runs) = runs_of(profile(&[1, 2, 3]), ending(Cause::ExitStatus(3)));
    assert_eq!(
        (summary.verdict, not_passed(&summary)),
        (Verdict::Error, "first-board:Error".into())
    );
    assert_eq!(summary.bugs, []);
    assert_eq!(runs, ["23x23 for 1 on 1", "24x24 for 1 on 2", "24x24 for 1 on 3"]);
}

#[test]
fn a_hopeless_program_costs_few_runs() {
    assert_eq!(
        runs_of(profile(&[1, 2, 3, 4]), ending(HANG)).1,
        ["23x23 for 1 on 1", "24x24 for 1 on 4"]
    );
    let flood = ending(Cause::TooMuchOutput { most_bytes: 1 });
    assert_eq!(runs_of(profile(&[1, 2, 3, 4]), flood).1, ["23x23 for 1 on 1"]);
}

#[test]
fn a_fault_at_the_edges_leaves_the_rule_its_points() {
    let summary = summary(profile(&[1]), looking(LIFE, Grid::on_torus));
    assert_eq!(
        ["rule", "edges"].map(|test| status_of(&summary, test)),
        [Status::Pass, Status::Fail]
    );

    // One wrong cell just inside the ring is the rule's, on whichever side it lies.
    for (row, column) in [(1, 9), (9, 1), (-2, 9), (9, -2)] {
        let summary = summary_of_flip(row, column);
        assert_eq!(status_of(&summary, "rule"), Status::Fail, "{row}, {column}");
    }
}

/// A place that is negative counts from the far side.
fn summary_of_flip(row: isize, column: isize) -> Summary {
    summary(profile(&[1]), move |job: Job| {
        let place = (row.rem_euclid(job.grid.rows), column.rem_euclid(job.grid.columns));
        evolve(job, |grid, r, c| LIFE.next(grid, r, c) != ((r, c) == place))
    })
}

#[test]
fn a_hang_on_one_thread_count_is_waited_for_once_and_the_other_tests_go_on() {
    for (hanging, expected) in [
        (1, "1-thread:Fail 1-thread-repeated:Skipped course-boards:Slow"),
        (
            3,
            "3-threads:Fail 3-threads-uneven:Skipped 3-threads-repeated:Skipped course-boards:Slow",
        ),
    ] {
        let any = Profile { threads: vec![1, 3, 4], ..on_any_size() };
        let summary = summary_of_runs(any, move |question: &Question<'_>| {
            let hangs = question.task.threads == hanging;
            if hangs { ending(HANG)(question) } else { observe_engine(question) }
        });
        assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, &[Bug::Deadlock][..]));
        assert_eq!(not_passed(&summary), expected);
    }
}

#[test]
fn one_hang_on_the_fewest_threads_skips_no_other_test() {
    let program = |job: Job| if job.generations == 5 { Err(HANG) } else { right(job) };
    assert_eq!(not_passed(&summary(profile(&[1]), program)), "odd-generations:Fail");
}

#[test]
fn a_second_hang_on_the_fewest_threads_is_the_last_run_that_is_waited_for() {
    let program = |job: Job| if job.generations > 1 { Err(HANG) } else { right(job) };
    let (summary, runs) = runs_of(profile(&[2]), move |question| observe(&program, question));
    let mut hanging: Vec<&String> = runs.iter().filter(|run| !run.contains(" for 1 ")).collect();
    hanging.dedup();
    assert_eq!(hanging, ["24x24 for 2 on 2", "24x24 for 3 on 2"]);
    assert_eq!(status_of(&summary, "2-threads"), Status::Skipped);
}

#[test]
fn the_fewest_threads_that_work_get_all_the_tests_of_threads() {
    let program = |job: Job| {
        if job.threads == 1 || job.generations == 5 { Err(Cause::Killed) } else { right(job) }
    };
    assert_eq!(status_of(&summary(profile(&[1, 2]), program), "2-threads"), Status::Fail);
}

/// A right program that takes this long for each generation, and is ended when its time is up.
fn slow(seconds_per_generation: f64) -> impl Fn(&Question<'_>) -> Observation {
    move |question| {
        let mut observation = observe(&right, question);
        observation.usage.seconds = seconds_per_generation * question.task.generations as f64;
        if observation.usage.seconds > question.seconds {
            let stall = Stall::Working;
            observation.bad_ending = Some(Cause::OutOfTime { seconds: question.seconds, stall });
        }
        observation
    }
}

#[test]
fn a_slow_program_passes_with_a_remark_on_the_tests_that_it_had_no_time_for() {
    for (pace, tests) in [
        (1.0, vec!["many-generations"]),
        (
            8.0,
            vec!["odd-generations", "many-generations", "board-23x23", "board-24x24", "still-life"],
        ),
    ] {
        let summary = summary_of_runs(profile(&[1]), slow(pace));
        assert_eq!((summary.verdict, &summary.remarks[..]), (Verdict::Pass, &[Remark::Slow][..]));
        let tests: Vec<String> = tests.into_iter().map(String::from).collect();
        assert_eq!(summary.count(Status::Slow), tests.len());
        assert_eq!(summary.notes, [Fact(Note::TooSlowFor { tests })]);
    }
}

#[test]
fn a_slow_program_is_not_run_for_longer_once_it_has_passed_the_limit() {
    // Three generations are the first to pass the limit of 20 s.
    let program = slow(8.0);
    let summary = summary_of_runs(profile(&[1]), move |question: &Question<'_>| {
        assert!(question.task.generations <= 3, "{}", question.task.generations);
        program(question)
    });
    assert_eq!(status_of(&summary, "many-generations"), Status::Slow);
}

#[test]
fn every_run_is_counted_and_the_first_board_is_not_run_again() {
    let boards = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&boards);
    let runner = move |question: &Question<'_>| {
        let task = question.task;
        log.lock().unwrap().push((task.board.clone(), task.generations, task.poison));
        observe_engine(question)
    };
    let driver = Driver::new(profile(&[1]), runner, 20.0);
    let checked = check::check(&driver, Stop::NEVER, &Silent).unwrap();
    let boards = boards.lock().unwrap();
    assert_eq!(checked.runs, boards.len());
    // The first board is also the first case of the test of the rule.
    assert_eq!(boards.iter().filter(|&run| *run == boards[0]).count(), 1);
}

#[test]
fn threads_are_called_ignored_only_if_their_count_never_changes() {
    let notes = |threads: &[usize], seen: fn(usize) -> Option<usize>| {
        let summary = summary_of_runs(profile(threads), move |question: &Question<'_>| {
            let mut observation = observe(&right, question);
            observation.usage.threads_seen = seen(question.task.threads);
            observation
        });
        assert_eq!(summary.verdict, Verdict::Pass);
        (summary.remarks, summary.notes)
    };
    let ignored = Note::IgnoresThreads { seen: 5, fewest: 1, most: 4 };
    assert_eq!(notes(&[1, 2, 4], |_| Some(5)), (vec![Remark::IgnoresThreads], vec![Fact(ignored)]));

    let none = (vec![], vec![]);
    assert_eq!(notes(&[1, 4], Some), none);
    assert_eq!(notes(&[1, 4], |_| None), none);
    assert_eq!(notes(&[4], |_| Some(5)), none);
}

#[test]
fn threads_that_come_and_go_are_not_called_ignored() {
    // The first count agrees with that on one thread, and the others do not.
    let counts = Mutex::new([5, 6, 7].into_iter());
    let summary = summary_of_runs(profile(&[1, 4]), move |question: &Question<'_>| {
        let mut observation = observe_engine(question);
        if question.task.counts_threads {
            observation.usage.threads_seen = Some(counts.lock().unwrap().next().unwrap_or(5));
        }
        observation
    });
    assert_eq!((summary.verdict, summary.remarks), (Verdict::Pass, vec![]));
}

#[test]
fn a_refusal_is_noted_and_is_no_bug() {
    let refuses = |is_refused: fn(&Job) -> bool| {
        move |job: Job| if is_refused(&job) { Err(Cause::ExitStatus(1)) } else { right(job) }
    };
    // Three threads divide no board of the second.
    let only_50 = Profile { sizes: vec!["50".parse().unwrap()], ..profile(&[1, 3]) };
    for profile in [profile(&[1, 2]), only_50] {
        let uneven = summary(profile, refuses(|job| job.grid.rows % job.threads != 0));
        let note = Fact(Note::RefusesUnevenBands);
        assert_eq!((&uneven.bugs[..], &uneven.notes[0]), (&[][..], &note));
    }

    let oblong = summary(with_oblong(), refuses(|job| job.grid.rows != job.grid.columns));
    assert_eq!((&oblong.bugs[..], &oblong.notes[0]), (&[][..], &Fact(Note::RefusesOblongBoards)));
}

#[test]
fn a_fault_without_a_name_still_fails_and_says_whether_one_thread_is_right() {
    for (spoilt_threads, is_right_on_one_thread) in [(2, true), (1, false)] {
        let summary = summary(profile(&[1, 2]), move |job: Job| {
            let is_spoilt = job.threads == spoilt_threads && job.generations == 5;
            if is_spoilt { Err(Cause::ExitStatus(1)) } else { right(job) }
        });
        assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, &[][..]));
        assert_eq!(summary.notes, [Fact(Note::NoKnownBug { is_right_on_one_thread })]);
    }
}

/// Of a program that is too slow for large boards, and yet is done with the largest at once.
fn summary_of_slow(on_the_largest: fn(&Question<'_>) -> Observation) -> Summary {
    summary_of_runs(on_any_size(), move |question: &Question<'_>| {
        match question.task.board.size().cells() {
            8_000_000.. => on_the_largest(question),
            100_000.. => {
                let seconds = question.seconds;
                ending(Cause::OutOfTime { seconds, stall: Stall::Working })(question)
            }
            cells => {
                let mut observation = observe_engine(question);
                observation.usage.seconds = 1e-4 * cells as f64;
                observation
            }
        }
    })
}

#[test]
fn a_program_that_is_too_slow_for_the_largest_board_still_fails_if_it_crashes_there() {
    let summary = summary_of_slow(|question| ending(Cause::Crashed("SIGSEGV".into()))(question));
    assert_eq!(not_passed(&summary), "large-board:Slow course-boards:Fail");
    assert_eq!(summary.bugs, [Bug::LargeBoards]);
}

#[test]
fn a_program_that_is_too_slow_for_the_largest_board_still_fails_if_it_skips_the_work_there() {
    let summary = summary_of_slow(|question| {
        observe_engine(&Question { task: Task { generations: 0, ..question.task }, ..*question })
    });
    assert_eq!(not_passed(&summary), "large-board:Slow course-boards:Fail");
}

#[test]
fn a_fault_without_a_name_says_so_if_only_uneven_bands_show_it() {
    let summary = summary(profile(&[1, 2]), |job: Job| {
        let is_uneven = job.grid.rows % job.threads != 0;
        evolve(job, |grid, r, c| LIFE.next(grid, r, c) != (is_uneven && (r, c) == (5, 5)))
    });
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, &[][..]));
    assert_eq!(summary.notes, [Fact(Note::OnlyUnevenBandsFail)]);
}

#[test]
fn a_bug_of_the_threads_does_not_fail_a_large_board_that_is_right_on_one_thread() {
    let summary = summary(with_larger_board(&[1, 2]), blind_at_seams);
    assert_eq!(summary.bugs, [Bug::Seams]);
    assert_eq!(status_of(&summary, "board-36x36"), Status::Pass, "{}", not_passed(&summary));
}
