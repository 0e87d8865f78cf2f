//! `grade`: copies, builds, checks and times each submission of a class.

mod judge;
mod record;
mod roster;
mod score;
mod submission;
mod timing;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use lifebench_programs::{Caller, Event, Launcher, Profile, Progress};
pub use record::{Evidence, Grade, GradeStatus, Score, Times, TimesOn};
pub use roster::read_roster;
use submission::Submission;

use crate::{
    Error, Result,
    environment::{self, Machine},
    files::{self, Lock, Named},
    units,
};

pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const INDEX_FILE: &str = "index.html";
const LOCK_FOLDER: &str = ".lifebench-locks";

/// Turns grades into files. The caller supplies it, since pages are not this crate's business.
pub trait Publisher: Sync {
    fn student_files(&self, grade: &Grade) -> Vec<Named>;

    fn class_files(&self, grades: &[Grade]) -> Vec<Named>;

    /// Whether lifebench wrote this content.
    fn is_ours(&self, content: &[u8]) -> bool;
}

pub struct Class<'a> {
    pub submissions: &'a Path,
    pub profile: Profile,
    /// What students call the profile's file.
    pub profile_name: String,
    pub out: &'a Path,
    pub roster: Vec<String>,
    /// The submissions to grade now, or none for all.
    pub only: &'a [String],
    pub jobs: usize,
    pub launcher: Launcher,
    pub publisher: &'a dyn Publisher,
}

/// Checks share the machine, and a timing has it alone.
struct Turns {
    among_threads: RwLock<()>,
    /// For other graders on this host that write to the same folder.
    file: PathBuf,
}

impl Turns {
    fn shared<T>(&self, caller: Caller<'_>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _held = (
            self.among_threads.read().unwrap_or_else(PoisonError::into_inner),
            Lock::wait_for(&self.file, true, caller)?,
        );
        work()
    }

    fn alone<T>(&self, caller: Caller<'_>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _held = (
            self.among_threads.write().unwrap_or_else(PoisonError::into_inner),
            Lock::wait_for(&self.file, false, caller)?,
        );
        work()
    }
}

struct Grader<'a> {
    class: &'a Class<'a>,
    machine: Machine,
    host: String,
    turns: Turns,
}

impl Class<'_> {
    /// Grades what has changed, writes the class's files, and returns every grade that there is.
    pub fn grade(&self, caller: Caller<'_>) -> Result<Vec<Grade>> {
        let all = submission::find_all(self.submissions, self.out, &self.roster, caller)?;
        if let Some(name) =
            self.only.iter().find(|name| !all.iter().any(|each| each.answers_to(name)))
        {
            return Err(Error::in_file(
                self.submissions,
                format_args!("there is no submission named `{name}`"),
            ));
        }
        for name in [GRADEBOOK_FILE, INDEX_FILE] {
            files::refuse_foreign(&self.out.join(name), |content| self.publisher.is_ours(content))?;
        }
        let locks = self.out.join(LOCK_FOLDER);
        fs::create_dir_all(&locks)
            .map_err(|cause| Error::cannot("write to the folder", self.out.display(), cause))?;
        let host = environment::host_name();
        let turns = Turns {
            among_threads: RwLock::default(),
            file: locks.join(format!("host-{}", &environment::sha256(&host)[..16])),
        };
        let grader = Grader { class: self, machine: Machine::detect(), host, turns };
        let wanted: Vec<&Submission> = all
            .iter()
            .filter(|each| {
                self.only.is_empty() || self.only.iter().any(|name| each.answers_to(name))
            })
            .collect();
        grader.grade_all(&wanted, caller)?;

        let _gathering = Lock::wait_for(&locks.join("class"), false, caller)?;
        let grades: Vec<Grade> = all
            .iter()
            .filter_map(|each| Grade::load(&self.out.join(&each.folder_name)).ok().flatten())
            .collect();
        files::save_together(self.out, &self.publisher.class_files(&grades))?;
        Ok(grades)
    }
}

impl Grader<'_> {
    fn grade_all(&self, wanted: &[&Submission], caller: Caller<'_>) -> Result<()> {
        let (next, has_failed, started) =
            (AtomicUsize::new(0), AtomicBool::new(false), Instant::now());
        // The submissions that are done, and how many of them took work.
        let counts = Mutex::new((0_usize, 0_usize));
        let work = || -> Result<()> {
            while let Some(submission) =
                wanted.get(next.fetch_add(1, Relaxed)).filter(|_| !has_failed.load(Relaxed))
            {
                let graded = self
                    .grade_if_changed(submission, caller)
                    .inspect_err(|_| has_failed.store(true, Relaxed))?;
                let (done, worked) = &mut *counts.lock().unwrap_or_else(PoisonError::into_inner);
                (*done, *worked) = (*done + 1, *worked + usize::from(graded.is_some()));
                if let Some(grade) = graded {
                    caller.sink.tell(Event::News(format!(
                        "{}: {}, {} of {}",
                        grade.submission,
                        grade.status,
                        grade.score(),
                        grade.max_score()
                    )));
                    let seconds_left = Some(
                        started.elapsed().as_secs_f64() / *worked as f64
                            * (wanted.len() - *done) as f64,
                    );
                    caller.sink.progress(&|| Progress {
                        task: format!("{done} of {} graded", wanted.len()),
                        seconds_left,
                    });
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            // Where a thread cannot start, the others do its share.
            let helpers: Vec<_> = (1..self.class.jobs.min(wanted.len()))
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            let own = work();
            helpers
                .into_iter()
                .map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .fold(own, Result::and)
        })?;
        let (done, worked) = counts.into_inner().unwrap_or_else(PoisonError::into_inner);
        if done > worked {
            caller.note(format!(
                "{} had not changed, and kept the earlier result",
                units::count(done - worked, "submission")
            ));
        }
        Ok(())
    }

    /// `None` if the stored grade still holds.
    fn grade_if_changed(
        &self,
        submission: &Submission,
        caller: Caller<'_>,
    ) -> Result<Option<Grade>> {
        let (class, folder) = (self.class, self.class.out.join(&submission.folder_name));
        let _held = Lock::wait_for(
            &class.out.join(LOCK_FOLDER).join(&environment::sha256(&submission.folder_name)[..32]),
            false,
            caller,
        )?;
        let profile =
            serde_json::to_string(&class.profile).expect("a profile has only string keys");
        let fingerprint = environment::sha256(format!(
            "{} {profile} {}",
            env!("CARGO_PKG_VERSION"),
            submission.fingerprint(caller)?
        ));
        let stored = Grade::load(&folder)?;
        let (is_known, current) =
            (stored.is_some(), stored.filter(|grade| grade.fingerprint == fingerprint));
        let (is_new, grade) = match current {
            Some(grade) => (false, grade),
            None => (true, Grade { fingerprint, ..self.judge(submission, caller.silenced())? }),
        };
        let mut files = class.publisher.student_files(&grade);
        if is_new || files.iter().any(|(name, _)| !folder.join(name).exists()) {
            for (name, content) in files.iter().filter(|_| !is_known) {
                files::refuse_foreign(&folder.join(name), |old| {
                    old == content || class.publisher.is_ours(old)
                })?;
            }
            fs::create_dir_all(&folder).map_err(|cause| Error::cannot_write(&folder, cause))?;
            // Last, so that a stored grade always has its pages.
            files.push(grade.to_file());
            files::save_together(&folder, &files)?;
        }
        Ok(is_new.then_some(grade))
    }
}
