//! A whole class: what has to be graded, by how many at once, and the files that come of it.

use std::{
    fs, panic,
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use lifebench_harness::{
    environment::{self, Machine, sha256},
    files::{Access, Lock, Named},
    pages::Pages,
};
use lifebench_programs::{Error, Launcher, Listener, Profile, Result, Stop};

use crate::{
    grading::Grader,
    machine_lock::MachineLock,
    notice::Notice,
    record::Grade,
    submissions::{self, GRADEBOOK_FILE, INDEX_FILE, Submission},
};

const LOCK_FOLDER: &str = ".lifebench-locks";

/// Turns grades into files. The caller supplies it, since sentences are not this crate's business.
pub trait Publisher: Sync {
    fn student_files(&self, grade: &Grade) -> Vec<Named>;

    fn class_files(&self, grades: &[Grade]) -> Vec<Named>;

    /// The same grade with an English sentence for each statement.
    fn in_words(&self, grade: &Grade) -> Grade;

    /// Whether this content says that lifebench wrote it.
    fn is_marked(&self, content: &[u8]) -> bool;

    /// Whether a student's folder holds pages in another language than those that it writes.
    fn has_other_language(&self, folder: &Path) -> bool;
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
    pub listener: &'a dyn Listener<Notice>,
    pub stop: Stop,
}

#[derive(Default)]
struct Counts {
    graded: usize,
    unchanged: usize,
}

impl Class<'_> {
    /// Grades what has changed, writes the class's files, and returns every grade that there is.
    pub fn grade(&self) -> Result<Vec<Grade>> {
        let all = submissions::find_all(self.submissions, self.out, &self.roster, self.listener)?;
        let wanted = self.wanted(&all)?;
        let is_marked = |content: &[u8]| self.publisher.is_marked(content);
        for name in [GRADEBOOK_FILE, INDEX_FILE] {
            Pages::in_folder(self.out).refuse_foreign(name, is_marked)?;
        }
        let locks = self.out.join(LOCK_FOLDER);
        fs::create_dir_all(&locks)
            .map_err(|cause| Error::cannot("write to the folder", self.out.display(), cause))?;
        let host = environment::host_name();
        let grader = Grader {
            profile: &self.profile,
            profile_name: &self.profile_name,
            launcher: &self.launcher,
            machine: Machine::detect(),
            machine_lock: MachineLock::new(locks.join(format!("host-{}", &sha256(&host)[..16]))),
            host,
            stop: self.stop,
        };
        self.grade_all(&grader, &wanted)?;

        let _gathering = Lock::wait_for(&locks.join("class"), Access::Alone, self.stop)?;
        let stored = |each: &Submission| Grade::load(&self.out.join(&each.folder_name)).ok()?;
        let grades: Vec<Grade> = all.iter().filter_map(stored).collect();
        let files = self.publisher.class_files(&grades);
        self.listener.tell(Notice::Kept(Pages::in_folder(self.out).replace(
            &files,
            &[],
            is_marked,
        )?));
        Ok(grades)
    }

    fn wanted<'a>(&self, all: &'a [Submission]) -> Result<Vec<&'a Submission>> {
        for name in self.only {
            if !all.iter().any(|each| each.answers_to(name)) {
                let cause = format!("there is no submission named `{name}`");
                return Err(Error::in_file(self.submissions, cause));
            }
        }
        let is_named = |each: &Submission| self.only.iter().any(|name| each.answers_to(name));
        Ok(all.iter().filter(|each| self.only.is_empty() || is_named(each)).collect())
    }

    fn grade_all(&self, grader: &Grader<'_>, wanted: &[&Submission]) -> Result<()> {
        let next = AtomicUsize::new(0);
        let has_failed = AtomicBool::new(false);
        let counts = Mutex::new(Counts::default());
        let started = Instant::now();
        let work = || -> Result<()> {
            while !has_failed.load(Relaxed)
                && let Some(submission) = wanted.get(next.fetch_add(1, Relaxed))
            {
                let graded = self.grade_if_changed(grader, submission);
                let graded = graded.inspect_err(|_| has_failed.store(true, Relaxed))?;
                let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(grade) = graded else {
                    counts.unchanged += 1;
                    continue;
                };
                counts.graded += 1;
                let seconds_each = started.elapsed().as_secs_f64() / counts.graded as f64;
                self.tell_of(grade, counts.graded + counts.unchanged, wanted.len(), seconds_each);
            }
            Ok(())
        };
        thread::scope(|scope| {
            // Where a thread cannot start, the others do its share.
            let helpers: Vec<_> = (1..self.jobs.min(wanted.len()))
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            let mut outcome = work();
            for helper in helpers {
                outcome =
                    outcome.and(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            outcome
        })?;
        let submissions = counts.into_inner().unwrap_or_else(PoisonError::into_inner).unchanged;
        if submissions > 0 {
            self.listener.tell(Notice::Unchanged { submissions });
        }
        Ok(())
    }

    fn tell_of(&self, grade: Grade, done: usize, all: usize, seconds_each: f64) {
        let (score, max_score) = (grade.score(), grade.max_score());
        let Grade { submission, status, .. } = grade;
        self.listener.tell(Notice::Graded { submission, status, score, max_score });
        let seconds_left = seconds_each * (all - done) as f64;
        self.listener.progress(&|| Notice::Progress { done, all, seconds_left });
    }

    /// `None` if the stored grade still holds.
    fn grade_if_changed(
        &self,
        grader: &Grader<'_>,
        submission: &Submission,
    ) -> Result<Option<Grade>> {
        let lock_file = self.out.join(LOCK_FOLDER).join(&sha256(&submission.folder_name)[..32]);
        let _held = Lock::wait_for(&lock_file, Access::Alone, self.stop)?;
        let release = env!("CARGO_PKG_VERSION");
        let profile = serde_json::to_string(&self.profile).expect("a profile has only string keys");
        let fingerprint =
            sha256(format!("{release} {profile} {}", submission.fingerprint(self.stop)?));

        let folder = self.out.join(&submission.folder_name);
        let stored = Grade::load(&folder)?;
        if let Some(grade) = &stored
            && grade.fingerprint == fingerprint
        {
            let mut pages = self.publisher.student_files(grade);
            if !self.publisher.has_other_language(&folder) {
                pages.retain(|(name, _)| !folder.join(name).exists());
            }
            if !pages.is_empty() {
                let kept = Pages::in_folder(&folder).replace(&pages, &[], |_| true)?;
                self.listener.tell(Notice::Kept(kept));
            }
            return Ok(None);
        }

        let grade = Grade { fingerprint, ..grader.grade(submission)? };
        let mut files = self.publisher.student_files(&grade);
        let pages = Pages::in_folder(&folder);
        if stored.is_none() {
            for (name, _) in &files {
                pages.refuse_foreign(name, |content| self.publisher.is_marked(content))?;
            }
        }
        fs::create_dir_all(&folder).map_err(|cause| Error::cannot_write(&folder, cause))?;
        // Last, so that a stored grade always has its pages.
        files.push(grade.to_file(&self.publisher.in_words(&grade)));
        self.listener.tell(Notice::Kept(pages.replace(&files, &[], |_| true)?));
        Ok(Some(grade))
    }
}
