//! A whole class: what has to be graded, and by how many at once.

use std::{
    collections::{BTreeMap, VecDeque},
    panic,
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use lifebench_engine::{Boundary, Rule};
use lifebench_harness::{
    environment::{self, Machine, sha256},
    files::Lock,
    pages::Pages,
};
use lifebench_programs::{Error, Launcher, Listener, Profile, Result, Stop, command::quote};

use crate::{
    download::Download,
    folder::{GradesFolder, Publisher},
    gathering::Gathering,
    grading::Grader,
    machine_lock::MachineLock,
    marks::Marks,
    notice::Notice,
    overview::{Concern, Overview},
    platforms::{Sorted, Work},
    preparation::Assignment,
    record::{Grade, Recipe},
    roster::{GradeColumn, Roster},
    submissions::{self, GRADEBOOK_FILE, INDEX_FILE, Submission},
};

pub struct Class<'a> {
    /// A folder, or a platform's zip.
    pub submissions: &'a Path,
    pub profile: Profile,
    /// What students call the profile's file. Empty if there is none.
    pub profile_name: String,
    pub out: &'a Path,
    pub roster: Option<&'a Path>,
    pub grade_column: Option<&'a str>,
    pub marks: Option<&'a Path>,
    /// The submissions to grade now, or none for all.
    pub only: &'a [String],
    /// Whether to grade those too that have not changed.
    pub again: bool,
    pub jobs: usize,
    pub launcher: Launcher,
    pub publisher: &'a dyn Publisher,
    pub listener: &'a dyn Listener<Notice>,
    pub stop: Stop,
}

#[derive(Default)]
struct Tally {
    graded: usize,
    unchanged: usize,
    /// Those whose work is no longer in the download.
    gone: usize,
    /// lifebench's own errors, by the submission's name.
    failures: BTreeMap<String, String>,
}

/// What the threads that grade have in common.
struct Shift<'a> {
    grader: &'a Grader<'a>,
    folder: &'a GradesFolder<'a>,
    marks: &'a Marks,
}

/// The submissions that are left, each with whether it has been put off already.
struct Queue<'a>(Mutex<VecDeque<(&'a Submission, bool)>>);

impl<'a> Queue<'a> {
    fn of(wanted: &[&'a Submission]) -> Self {
        Self(Mutex::new(wanted.iter().map(|&submission| (submission, false)).collect()))
    }

    /// One that another process is grading is put off, so that the jobs of a cluster share out the class.
    fn next(&self, folder: &GradesFolder<'_>) -> Result<Option<(&'a Submission, Lock)>> {
        let left = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let Some((submission, was_put_off)) = left().pop_front() else { return Ok(None) };
            if was_put_off {
                return Ok(Some((submission, folder.lock(submission)?)));
            }
            match folder.try_lock(submission)? {
                Some(lock) => return Ok(Some((submission, lock))),
                None => left().push_back((submission, true)),
            }
        }
    }
}

impl Class<'_> {
    /// Grades what has changed, and writes the class's files.
    pub fn grade(&self) -> Result<Overview> {
        let download = Download::open(self.submissions)?;
        let Sorted { works, strays } = submissions::handed_in(&download, self.out)?;
        let roster = self.roster.map(|path| self.read_roster(path, &works)).transpose()?;
        let listed = roster.as_ref().map(|(roster, _)| roster);
        let all = submissions::everybody(&download, works, listed, self.out, self.stop)?;
        let wanted = self.wanted(&all)?;
        for name in [GRADEBOOK_FILE, INDEX_FILE] {
            Pages::in_folder(self.out).refuse_foreign(name, |old| self.publisher.is_marked(old))?;
        }
        let folder = GradesFolder {
            path: self.out,
            assignment: serde_json::to_string(&self.profile).expect("it has only string keys"),
            publisher: self.publisher,
            listener: self.listener,
            stop: self.stop,
        };
        self.refuse_forgotten_settings(&folder, &wanted)?;
        folder.create()?;
        let marks = self.remembered_marks(&folder, &all)?;
        let host = environment::host_name();
        let grader = Grader {
            download: &download,
            assignment: Assignment::new(self.profile.clone(), &self.launcher, self.stop),
            profile_name: &self.profile_name,
            machine: Machine::detect(),
            machine_lock: MachineLock::new(
                folder.lock_file(&format!("host-{}", &sha256(&host)[..16])),
            ),
            host,
        };
        let failures =
            self.grade_all(&Shift { grader: &grader, folder: &folder, marks: &marks }, &wanted)?;
        Gathering { folder: &folder, grader: &grader, all: &all, roster, strays, failures }.write()
    }

    fn read_roster(&self, path: &Path, works: &[Work]) -> Result<(Roster, GradeColumn)> {
        let roster = Roster::read(path, works)?;
        let column = roster.grade_column(self.grade_column)?;
        let (students, heading) = (roster.students.len(), roster.key_heading());
        let with_work = roster.students.iter().filter(|each| each.work.is_some()).count();
        self.listener.tell(Notice::RosterRead { students, with_work, heading });
        if let GradeColumn::Unclear(headings) = &column {
            let concern = Concern::GradeColumnUnclear { headings: headings.clone() };
            self.listener.tell(Notice::Concern(concern));
        }
        Ok((roster, column))
    }

    /// A flag that is only forgotten would have the class graded by other rules, or outside its sandbox.
    fn refuse_forgotten_settings(
        &self,
        folder: &GradesFolder<'_>,
        wanted: &[&Submission],
    ) -> Result<()> {
        if self.again {
            return Ok(());
        }
        for submission in wanted {
            let Some(grade) = folder.load(submission)? else { continue };
            let setting = match grade.recipe {
                _ if self.profile_name.is_empty() && !grade.profile_name.is_empty() => {
                    format!("`--profile {}`", quote(&grade.profile_name))
                }
                Some(Recipe { boundary, .. })
                    if self.profile.boundary.is_none() && boundary != Boundary::Dead =>
                {
                    format!("`--boundary {boundary}`, or that key in a profile")
                }
                Some(Recipe { rule, .. })
                    if self.profile.rule.is_none() && rule != Rule::CONWAY =>
                {
                    format!("`--rule {rule}`, or that key in a profile")
                }
                _ => continue,
            };
            let cause = format!(
                "it was graded with {setting}; give that again, or add --again to grade without it"
            );
            return Err(Error::in_file(self.out, cause));
        }
        Ok(())
    }

    /// New ones are stored before anything is graded, so that no interruption loses them.
    fn remembered_marks(&self, folder: &GradesFolder<'_>, all: &[Submission]) -> Result<Marks> {
        let _held = folder.lock_the_class()?;
        let mut marks = Marks::load(self.out, all)?;
        if let Some(path) = self.marks {
            marks.add_file(path, all, self.profile.points.clone().unwrap_or_default().total())?;
            marks.save(self.out)?;
        }
        Ok(marks)
    }

    fn wanted<'a>(&self, all: &'a [Submission]) -> Result<Vec<&'a Submission>> {
        let mut places = Vec::new();
        for name in self.only {
            let called = submissions::called(name, all);
            if called.is_empty() {
                let cause = format!("there is no submission named `{name}`");
                return Err(Error::in_file(self.submissions, cause));
            }
            places.extend(called);
        }
        let is_wanted = |place: &usize| self.only.is_empty() || places.contains(place);
        Ok((0..all.len()).filter(is_wanted).map(|place| &all[place]).collect())
    }

    /// Returns the failures that cost only their own submission.
    fn grade_all(
        &self,
        shift: &Shift<'_>,
        wanted: &[&Submission],
    ) -> Result<BTreeMap<String, String>> {
        let queue = Queue::of(wanted);
        let has_failed = AtomicBool::new(false);
        let tally = Mutex::new(Tally::default());
        let started = Instant::now();
        let work = || -> Result<()> {
            while !has_failed.load(Relaxed)
                && let Some((submission, _held)) = queue.next(shift.folder)?
            {
                let graded = self.grade_if_changed(shift, submission);
                let graded = graded.inspect_err(|_| has_failed.store(true, Relaxed))?;
                let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
                self.count(&mut tally, submission, graded);
                let done = tally.graded + tally.unchanged + tally.gone + tally.failures.len();
                if tally.graded > 0 {
                    let seconds_each = started.elapsed().as_secs_f64() / tally.graded as f64;
                    let (all, seconds_left) =
                        (wanted.len(), seconds_each * (wanted.len() - done) as f64);
                    self.listener.progress(&|| Notice::Progress { done, all, seconds_left });
                }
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
        let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        if tally.unchanged > 0 {
            self.listener.tell(Notice::Unchanged { submissions: tally.unchanged });
        }
        Ok(tally.failures)
    }

    fn count(&self, tally: &mut Tally, submission: &Submission, graded: Graded) {
        let submission = submission.name.clone();
        match graded {
            Graded::Unchanged => tally.unchanged += 1,
            Graded::WorkIsGone => tally.gone += 1,
            Graded::Anew(grade) => {
                tally.graded += 1;
                let (status, score, max_score) = (grade.status, grade.mark(), grade.max_score());
                self.listener.tell(Notice::Graded { submission, status, score, max_score });
            }
            Graded::Failed(failure) => {
                tally.failures.insert(submission.clone(), failure.clone());
                self.listener.tell(Notice::Failed { submission, failure });
            }
        }
    }

    /// The caller holds the submission's lock.
    fn grade_if_changed(&self, shift: &Shift<'_>, submission: &Submission) -> Result<Graded> {
        let Shift { grader, folder, marks } = shift;
        let stored = folder.load(submission)?;
        let fingerprint = folder.fingerprint(submission);
        if let Some(grade) = &stored
            && (grade.fingerprint == fingerprint || submission.has_lost_the_work_of(grade))
            && !self.again
        {
            folder.renew_pages(grade)?;
            let is_gone = submission.has_lost_the_work_of(grade);
            return Ok(if is_gone { Graded::WorkIsGone } else { Graded::Unchanged });
        }
        // This failure would be every submission's, so it ends the run.
        grader.assignment.prove_the_machine()?;
        let grade = match grader.grade(submission) {
            Ok(grade) => grade,
            // Such as a missing compiler, which the others may not need.
            Err(failure @ (Error::Failed(_) | Error::Io { .. })) => {
                return Ok(Graded::Failed(failure.to_string()));
            }
            Err(other) => return Err(other),
        };
        let grade = submission.label(Grade { fingerprint, ..grade }, marks.of(submission));
        folder.store(&grade, stored.is_some())?;
        Ok(Graded::Anew(Box::new(grade)))
    }
}

enum Graded {
    Unchanged,
    WorkIsGone,
    Anew(Box<Grade>),
    /// With lifebench's own error.
    Failed(String),
}
