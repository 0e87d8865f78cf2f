//! One convention, tried with the still lifes.

use lifebench_engine::Board;
use lifebench_programs::{
    Cause, FaultKind, LastWords, Observation, Profile, Question, Result, Task,
};

use super::{prober::Prober, probes, queue::Candidate, sighting};

/// Even, so that a program which prints the wrong buffer or skips a write is still right.
const GENERATIONS: u64 = 2;
/// A run this short may be repeated freely.
const CHEAP_SECONDS: f64 = 0.1;
/// Thousands of tries are kept, so each keeps only the start of its output.
const KEPT_BYTES: usize = 1 << 16;
const KEPT_STDERR_BYTES: usize = 1 << 14;

/// How far a try got, the worst first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Response {
    NotStarted,
    OutOfTime,
    Failed,
    NoBoard,
    OtherBoard,
    /// Like the probe by this much, and spoilt as a bug would spoil it.
    Spoilt(f64),
    Probe,
}

pub(super) struct Try {
    pub(super) candidate: Candidate,
    pub(super) generations: u64,
    pub(super) response: Response,
    pub(super) seconds: f64,
    pub(super) bad_ending: Option<Cause>,
    pub(super) last_words: Option<LastWords>,
    pub(super) came_back: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

/// What the tries of one batch have in common.
pub(super) struct Batch<'a> {
    pub(super) prober: &'a Prober<'a>,
    pub(super) probe: &'a Board,
    pub(super) other_names: &'a [String],
    pub(super) seconds: f64,
    /// The likeliest conventions are worth further runs, even of a slow program.
    pub(super) is_early: bool,
}

impl Batch<'_> {
    pub(super) fn try_one(&self, candidate: &Candidate) -> Result<Try> {
        let mut best = self.run(candidate, GENERATIONS)?;
        let is_promising = match best.response {
            Response::Spoilt(_) => true,
            Response::OtherBoard => self.is_early || best.seconds < CHEAP_SECONDS,
            _ => false,
        };
        if !is_promising {
            return Ok(best);
        }
        // A wrong rule spoils still lifes, but has no chance to in no generations at all.
        for generations in [0, 1] {
            let other = self.run(candidate, generations)?;
            if other.response > best.response {
                best = other;
            }
            let is_hopeless =
                best.response == Response::OtherBoard && best.seconds >= CHEAP_SECONDS;
            if best.response == Response::Probe || is_hopeless {
                break;
            }
        }
        Ok(best)
    }

    fn run(&self, candidate: &Candidate, generations: u64) -> Result<Try> {
        let mut candidate = candidate.clone();
        let profile = Profile { input: candidate.input.clone(), ..self.prober.bare_profile() };
        let task = Task::new(self.probe, generations, candidate.threads);
        let question = Question::new(&profile, task, self.seconds);
        let observation =
            self.prober.ask(Question { other_input_names: self.other_names, ..question })?;
        // In the working folder, any name that the program makes of its input's can be written down.
        if observation.written.has_unnameable && candidate.input.file.is_none() {
            candidate.input.file = Some(format!("board.{}", candidate.input.extension()));
            return self.run(&candidate, generations);
        }

        let places = sighting::places(&observation, &profile);
        let came_back = places.first().map_or(&observation.stdout[..], |place| place.content);
        let start_of = |bytes: &[u8], most: usize| bytes[..bytes.len().min(most)].to_vec();
        Ok(Try {
            candidate,
            generations,
            response: self.response_of(&observation, &profile, generations),
            seconds: observation.usage.seconds,
            bad_ending: observation.bad_ending.clone(),
            last_words: observation.last_words_on_stderr(),
            came_back: start_of(came_back, KEPT_BYTES),
            stderr: start_of(&observation.stderr, KEPT_STDERR_BYTES),
        })
    }

    fn response_of(
        &self,
        observation: &Observation,
        profile: &Profile,
        generations: u64,
    ) -> Response {
        match observation.bad_ending.as_ref().map(Cause::kind) {
            Some(FaultKind::NotStarted) => return Response::NotStarted,
            Some(FaultKind::Hung | FaultKind::Slow) => return Response::OutOfTime,
            Some(_) => return Response::Failed,
            None => {}
        }
        let mut best = Response::NoBoard;
        for sighting in sighting::sightings(observation, self.probe.size(), profile) {
            for board in probes::with_its_transpose(&sighting.board) {
                let response = if board == *self.probe {
                    Response::Probe
                } else if probes::is_near(&board, self.probe, generations) {
                    Response::Spoilt(probes::likeness(&board, self.probe))
                } else {
                    Response::OtherBoard
                };
                if response > best {
                    best = response;
                }
            }
        }
        best
    }
}
