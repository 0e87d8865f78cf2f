//! Programs that have their number of generations built in.

use lifebench_judge::{
    Doubt,
    check::{Bug, Demand, Note, Summary, Verdict},
    detect::{self, Obstacle},
};
use lifebench_programs::{Cause, Profile, Question, Silent, Statement::Fact, Stop};

use crate::{
    made_up::Student,
    pretend::*,
    support::{profile, profile_of, summary, summary_of_runs},
};

fn running_for(generations: usize) -> Student {
    Student::plain().with_generations_built_in(generations)
}

fn judged(student: Student) -> (Profile, Summary) {
    let request = student.request(&student.command());
    let runner = move |question: &Question<'_>| student.observe(question);
    let profile = profile_of(&request, &runner);
    let sizes = vec!["24".parse().unwrap()];
    (profile.clone(), summary_of_runs(Profile { sizes, ..profile }, runner))
}

#[test]
fn the_count_is_found_and_the_verdict_is_kept_to_it() {
    // The search itself asks for 2.
    for generations in [2, 10, 100] {
        let (profile, summary) = judged(running_for(generations));
        assert_eq!(profile.generations, Some(generations as u64));
        assert_eq!(summary.verdict, Verdict::Pass, "{summary:#?}");
        assert_eq!(summary.demands[0], Fact(Demand::Generations(generations as u64)));
    }
}

#[test]
fn a_count_that_is_one_off_from_a_round_one_may_be_a_bug_and_gets_no_profile() {
    for (count, obstacle) in [
        (1, Obstacle::Unproved(Doubt::SameForAnyGenerations)),
        (9, Obstacle::CountIsOneOff { count: 9, round: 10 }),
        (101, Obstacle::CountIsOneOff { count: 101, round: 100 }),
    ] {
        let student = running_for(count);
        let runner = |question: &Question<'_>| student.observe(question);
        // The same number in its command need not be its generations.
        let request = student.request(&format!("{} {count}", student.command()));
        let found = detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap();
        assert_eq!(found.err().unwrap().obstacle, obstacle);
    }
}

#[test]
fn a_bug_of_the_threads_is_found_under_a_built_in_count() {
    let (_, summary) = judged(Student { evolve: |job| racing(right)(job), ..running_for(10) });
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, &[Bug::Race][..]));
}

#[test]
fn a_count_that_follows_the_size_is_not_built_in() {
    let evolve = |job: Job| right(Job { generations: job.grid.rows as u64, ..job });
    let student = Student { evolve, ..running_for(1) };
    let runner = |question: &Question<'_>| {
        let mut observation = student.observe(question);
        // So that the search's time is up after few tries.
        observation.usage.seconds += 5.0;
        observation
    };
    let request = student.request(&student.command());
    assert!(detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap().is_err());
}

#[test]
fn a_board_that_does_not_fit_the_count_casts_doubt_on_the_profile() {
    type Evolve = fn(Job) -> Ending;

    let programs: [(Evolve, Doubt); 2] = [
        (|job| right(Job { generations: 9, ..job }), Doubt::NotAfterItsCount),
        (|job| right(Job { generations: 10 * job.threads as u64, ..job }), Doubt::CountVaries),
    ];
    for (program, doubt) in programs {
        let summary = summary(Profile { generations: Some(10), ..profile(&[1, 2]) }, program);
        assert_eq!(summary.verdict, Verdict::Error);
        assert_eq!(summary.notes[0], Fact(Note::NotUnderstood(doubt)));
    }
}

#[test]
fn boards_that_have_settled_do_not_show_the_count() {
    let sizes = vec!["12".parse().unwrap()];
    let profile = Profile { generations: Some(400), sizes, ..profile(&[1]) };
    let summary = summary(profile, |job| right(Job { generations: 300, ..job }));
    assert_eq!(summary.verdict, Verdict::Error);
    assert_eq!(summary.notes[0], Fact(Note::NotUnderstood(Doubt::CountNotShown)));
}

#[test]
fn a_crash_but_no_refusal_is_a_fault_though_no_board_shows_the_count() {
    let sizes = vec!["12".parse().unwrap()];
    let profile = Profile { generations: Some(400), sizes, ..profile(&[1, 3]) };
    for (cause, verdict) in
        [(Cause::Crashed("SIGSEGV".into()), Verdict::Fail), (Cause::ExitStatus(1), Verdict::Error)]
    {
        let program = ending(right, cause, |job| job.threads == 3);
        assert_eq!(summary(profile.clone(), program).verdict, verdict);
    }
}

#[test]
fn wrong_boards_are_not_put_down_to_settling() {
    let sizes = vec!["96".parse().unwrap()];
    let profile = Profile { generations: Some(10), sizes, ..profile(&[1]) };
    let summary = summary(profile, looking(LIFE, Grid::on_torus));
    assert_eq!(summary.verdict, Verdict::Error);
    assert_eq!(summary.notes[0], Fact(Note::NotUnderstood(Doubt::NotAfterItsCount)));
}
