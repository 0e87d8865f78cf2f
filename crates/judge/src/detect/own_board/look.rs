//! One way to drive the program, and what a run of it shows.

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    Cause, Observation, Profile, Question, Result, Task,
    own_board::{self, Series},
    profile::{Output, Stream, Verification},
};

use crate::detect::{
    guess::{COLUMNS, ROWS},
    prober::Prober,
    sighting,
};

/// Enough for a start under MPI, or a few frames with a sleep after each.
const USUAL_SECONDS: f64 = 3.0;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) profile: Profile,
    /// What the program is told, if it is told a size at all.
    pub(super) size: Size,
    pub(super) threads: usize,
    /// Its arguments or answers are ours, so one that has not the expected effect refutes them all.
    pub(super) is_guessed: bool,
    /// The program's own words say what each of them is.
    pub(super) is_named: bool,
}

pub(super) struct Look {
    pub(super) observation: Observation,
    profile: Profile,
    /// What it printed, on both streams.
    pub(super) text: String,
    pub(super) seen: Option<Seen>,
}

/// Its frames, and how they were read.
pub(super) struct Seen {
    pub(super) output: Output,
    pub(super) size: Size,
    pub(super) series: Series,
}

impl Draft {
    pub(super) fn look(&self, prober: &Prober<'_>, generations: u64) -> Result<Look> {
        self.look_for(prober, generations, USUAL_SECONDS)
    }

    pub(super) fn look_for(
        &self,
        prober: &Prober<'_>,
        generations: u64,
        seconds: f64,
    ) -> Result<Look> {
        let profile = Profile { verify: Verification::Frames, start: None, ..self.profile.clone() };
        let blank = Board::new(self.size)?;
        let task = Task::new(&blank, generations, self.threads);
        let question = Question {
            is_watched: true,
            wants_written_files: true,
            ..Question::new(&profile, task, seconds)
        };
        let observation = prober.ask(question)?;
        let seen = self.frames_in(prober, &observation, &question);
        let text = own_board::shown_text(&observation.stdout)
            + "\n"
            + &own_board::shown_text(&observation.stderr);
        Ok(Look { observation, profile, text, seen })
    }

    /// Wherever it has shown the most.
    fn frames_in(
        &self,
        prober: &Prober<'_>,
        observation: &Observation,
        question: &Question<'_>,
    ) -> Option<Seen> {
        let is_known = self.profile.sets(ROWS) || !prober.request.sizes.is_empty();
        let asked = if is_known { Some(self.size) } else { None };
        // Of a file for each generation, one would pass for the final board.
        let has_many_files = observation.written.files.len() > 3;
        let mut all = Vec::new();
        for place in sighting::places(observation, question) {
            // The addresses in a crash report can pass for a grid.
            let is_a_report =
                place.output.stream == Some(Stream::Stderr) && observation.bad_ending.is_some();
            if has_many_files && place.output.file.is_some() || is_a_report {
                continue;
            }
            let Some(sighting) =
                own_board::sight(&own_board::shown_text(place.content), asked, self.threads)
            else {
                continue;
            };
            let (live, dead) = (Some(sighting.live), Some(sighting.dead));
            let output = Output { live, dead, ..place.output };
            let as_it_is = Output { window: Some(sighting.size), ..output.clone() };
            let profile = Profile { output: as_it_is, ..question.profile.clone() };
            if let Ok(series) =
                Series::read(place.content, 0, &Question { profile: &profile, ..*question })
            {
                all.push(Seen { output, size: sighting.size, series });
            }
        }
        all.into_iter().rev().max_by_key(|seen| seen.series.frames.len())
    }

    pub(super) fn with_size(&self, size: Size) -> Self {
        Self { size, ..self.clone() }
    }

    pub(super) fn has_constant_for(&self, placeholder: &str) -> bool {
        self.profile.constants.values().any(|value| value == placeholder)
    }

    /// Leaves a setting as the sources have it. Says whether the program is then no longer told it.
    pub(super) fn give_up(&mut self, placeholder: &str) -> bool {
        let is_of_it =
            |value: &str| value == placeholder || placeholder == ROWS && value == COLUMNS;
        self.profile.constants.retain(|_, value| !is_of_it(value));
        !self.profile.sets(placeholder)
    }

    pub(super) fn is_told_all(&self) -> bool {
        self.profile.sets(ROWS) && self.profile.sets_generations()
    }
}

impl Look {
    pub(super) fn ending(&self) -> Option<Cause> {
        self.observation.ending(&self.profile)
    }

    /// Whether we ended it, for its time or its output.
    pub(super) fn was_ended(&self) -> bool {
        matches!(self.ending(), Some(Cause::OutOfTime { .. } | Cause::TooMuchOutput { .. }))
    }

    pub(super) fn ran_out_of_time(&self) -> bool {
        matches!(self.ending(), Some(Cause::OutOfTime { .. }))
    }

    pub(super) fn has_ended_well(&self) -> bool {
        self.ending().is_none()
    }

    pub(super) fn frames(&self) -> Vec<&Board> {
        self.seen.iter().flat_map(|seen| seen.series.boards()).collect()
    }
}
