//! Gathers the stored grades and the teacher's marks into the class's files.

use std::collections::BTreeMap;

use lifebench_programs::Result;

use crate::{
    facts::Reason,
    folder::GradesFolder,
    grading::Grader,
    marks::Marks,
    overview::{self, Concern, Overview},
    record::{Grade, GradeStatus, Mark},
    roster::{EarlierCell, GradeColumn, Roster},
    submissions::{self, ROSTER_FILE, Submission},
};

pub(crate) struct Gathering<'a> {
    pub(crate) folder: &'a GradesFolder<'a>,
    pub(crate) grader: &'a Grader<'a>,
    pub(crate) all: &'a [Submission],
    pub(crate) roster: Option<(Roster, GradeColumn)>,
    pub(crate) strays: Vec<String>,
    /// lifebench's own errors in this run, by the submission's name.
    pub(crate) failures: BTreeMap<String, String>,
}

impl Gathering<'_> {
    pub(crate) fn write(self) -> Result<Overview> {
        let _held = self.folder.lock_the_class()?;
        // Another grader may have been given marks since this one began.
        let marks = Marks::load(self.folder.path, self.all)?;
        let mut overview = Overview::default();
        let students = self.roster.as_ref().map_or(0, |(roster, _)| roster.students.len());
        let mut for_roster = vec![None; students];
        for submission in self.all {
            let mark = marks.of(submission);
            let grade = self.grade_of(submission, mark)?;
            overview.concerns.extend(self.concerns_about(submission, grade.as_ref(), mark));
            let Some(grade) = grade else { continue };
            for &student in &submission.students {
                for_roster[student] = mark_to_hand_back(&grade);
            }
            overview.grades.push(grade);
        }
        overview
            .concerns
            .extend(self.strays.iter().cloned().map(|file| Concern::NoSubmission { file }));
        let unclaimed = marks.unclaimed(self.all).into_iter();
        overview.concerns.extend(unclaimed.map(|key| Concern::MarkUnclaimed { key }));
        for (folder, grade) in submissions::unowned_grades(self.all, self.folder.path) {
            if grade.is_of_a_work() {
                overview.concerns.push(Concern::GradeUnclaimed { folder });
            }
        }
        overview.concerns.extend(overview::patterns_in(&overview.grades));

        let mut filled = None;
        match &self.roster {
            Some((roster, GradeColumn::At(column))) => {
                let sheet = roster.filled(*column, &for_roster);
                overview.filled_column = Some(roster.describe(*column));
                overview.concerns.extend(
                    sheet
                        .earlier_cells
                        .into_iter()
                        .filter_map(|cell| self.concern_about_cell(cell)),
                );
                filled = Some((ROSTER_FILE.to_owned(), sheet.bytes));
            }
            Some((_, GradeColumn::Unclear(headings))) => {
                overview
                    .concerns
                    .insert(0, Concern::GradeColumnUnclear { headings: headings.clone() });
            }
            None => {}
        }
        if filled.is_none() && self.folder.path.join(ROSTER_FILE).exists() {
            overview.concerns.push(Concern::RosterNotRenewed);
        }
        self.folder.store_class(&overview, filled)?;
        Ok(overview)
    }

    /// Its stored grade with the teacher's mark. The student's pages are written again if that is new.
    fn grade_of(&self, submission: &Submission, mark: Option<&Mark>) -> Result<Option<Grade>> {
        let has_score = mark.is_some_and(|mark| mark.score.is_some());
        // The work has come since, and could not be graded or was not asked for.
        let is_no_longer_missing =
            |grade: &Grade| grade.status == GradeStatus::Missing && submission.work.is_some();
        let needs_storing = |stored: &Option<Grade>| match stored {
            Some(grade) => grade.teacher.as_ref() != mark || is_no_longer_missing(grade),
            None => has_score,
        };
        // A grade that cannot be read has ended the run if it was asked for, and is else listed as not graded.
        let Ok(mut stored) = self.folder.load(submission) else { return Ok(None) };
        if needs_storing(&stored) {
            let _held = self.folder.lock(submission)?;
            let earlier = self.folder.load(submission)?;
            let has_an_earlier_one = earlier.is_some();
            let earlier = earlier.filter(|grade| !is_no_longer_missing(grade));
            // With no fingerprint, the next run still tries to grade it.
            let ungraded = || self.grader.unrun(self.grader.blank(submission), Reason::NotGraded);
            let grade = submission.label(earlier.unwrap_or_else(ungraded), mark);
            self.folder.store(&grade, has_an_earlier_one)?;
            stored = Some(grade);
        }
        Ok(stored.map(|grade| Grade {
            is_stale: !grade.fingerprint.is_empty()
                && grade.fingerprint != self.folder.fingerprint(submission),
            ..submission.label(grade, mark)
        }))
    }

    fn concern_about_cell(&self, earlier: EarlierCell) -> Option<Concern> {
        let EarlierCell { student, cell, is_kept } = earlier;
        let submission =
            self.all.iter().find(|each| each.students.contains(&student))?.name.clone();
        Some(Concern::RosterHadAGrade { submission, cell, is_kept })
    }

    fn concerns_about(
        &self,
        each: &Submission,
        grade: Option<&Grade>,
        mark: Option<&Mark>,
    ) -> Vec<Concern> {
        let submission = || each.name.clone();
        let has_score = mark.is_some_and(|mark| mark.score.is_some());
        let failure = self.failures.get(&each.name).cloned();
        let mut concerns = Vec::new();
        if (failure.is_some() || grade.is_none()) && !has_score {
            concerns.push(Concern::NotGraded { submission: submission(), failure });
        }
        if self.roster.is_some() && each.students.is_empty() {
            concerns.push(Concern::NotOnRoster { submission: submission() });
        }
        if grade.is_some_and(|grade| each.has_lost_the_work_of(grade)) {
            concerns.push(Concern::WorkIsGone { submission: submission() });
            return concerns;
        }
        if grade.is_some_and(|grade| grade.is_stale) && !has_score {
            concerns.push(Concern::Stale { submission: submission() });
        }
        if mark.is_some_and(|mark| mark.files != each.fingerprint) {
            concerns.push(Concern::ChangedSinceMark { submission: submission() });
        }
        concerns
    }
}

/// The points, and the most points. Whether absence is a 0 is for the teacher to say.
fn mark_to_hand_back(grade: &Grade) -> Option<(f64, f64)> {
    let is_current = !grade.is_stale && grade.status != GradeStatus::Missing;
    let score = grade.teachers_score().or(grade.mark().filter(|_| is_current))?;
    Some((score, grade.max_score()))
}
