//! Profiles for pretend programs, and what a check says of them.

use lifebench_engine::Boundary;
use lifebench_judge::{
    check::{self, Bug, Evidence, Status, Summary, Verdict},
    detect::{self, Request},
};
use lifebench_programs::{
    Driver, Profile, Question, Runner, Silent, Statement, Stop, profile::Shapes,
};

use crate::pretend::{Job, Program, observe};

/// Small boards only, which keeps a check to milliseconds.
pub fn profile(threads: &[usize]) -> Profile {
    let sizes = ["23", "24"].map(|side| side.parse().unwrap()).to_vec();
    Profile {
        sizes,
        threads: threads.to_vec(),
        ..Profile::of_command("life {generations} {threads}")
    }
}

pub fn on_any_size() -> Profile {
    Profile { sizes: Vec::new(), ..profile(&[1]) }
}

pub fn on_torus() -> Profile {
    Profile { boundary: Some(Boundary::Torus), ..profile(&[1]) }
}

pub fn with_oblong() -> Profile {
    let sizes = ["24", "20x40"].map(|size| size.parse().unwrap()).to_vec();
    Profile { sizes, shapes: Shapes::Any, ..profile(&[1]) }
}

/// The size of the small tests, and one that is larger.
pub fn with_larger_board(threads: &[usize]) -> Profile {
    let sizes = ["24", "36"].map(|side| side.parse().unwrap()).to_vec();
    Profile { sizes, ..profile(threads) }
}

pub fn is_larger(job: &Job) -> bool {
    job.grid.rows > 24
}

pub fn summary_of_runs(profile: Profile, runner: impl Runner + Send + 'static) -> Summary {
    check::check(&Driver::new(profile, runner, 20.0), Stop::NEVER, &Silent).unwrap().summary
}

pub fn summary(profile: Profile, program: impl Program) -> Summary {
    summary_of_runs(profile, move |question: &Question<'_>| observe(&program, question))
}

/// The evidence of the first, once it is known that just these bugs are named.
#[track_caller]
pub fn named(profile: Profile, program: impl Program, bugs: &[Bug]) -> Evidence {
    let summary = summary(profile, program);
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, bugs), "{summary:#?}");
    let Statement::Fact(evidence) = summary.findings[0].evidence.clone() else { panic!() };
    evidence
}

pub fn status_of(summary: &Summary, test: &str) -> Status {
    summary.tests.iter().find(|each| each.name == test).expect(test).status
}

pub fn request(command: &str) -> Request {
    Request { command: command.to_owned(), timeout: 20.0, ..Request::default() }
}

#[track_caller]
pub fn profile_of(request: &Request, runner: &dyn Runner) -> Profile {
    let found = detect::detect(request, runner, Stop::NEVER, &Silent).unwrap();
    found.expect("a convention fits").profile
}
