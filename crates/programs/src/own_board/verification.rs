//! Whether a run that made its own board was right, and did all its work.

use super::{
    counts::Populations,
    series::Series,
    spans::{Span, evolved},
    start::{KnownStart, known_start},
};
use crate::{
    driver::Driver,
    error::Result,
    fault::{Cause, Fault},
    outcome::{Outcome, Shown},
    profile::{Profile, Verification},
    reference::Game,
    stop::Stop,
    task::Task,
};

impl Series {
    /// The last generation that its counts show, or else what is wrong with them.
    pub fn verify_counts(
        &self,
        profile: &Profile,
        generations: u64,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Result<u64, Cause>> {
        let printed = self.frames.first().and_then(Option::as_ref).filter(|_| !self.is_headless());
        let Some(start) = known.map(|known| &known.board).or(printed) else {
            return Ok(Err(Cause::TooFewFrames));
        };
        let mut readings = Vec::new();
        for game in profile.games() {
            let mut populations = Populations::new(game, start.clone(), stop);
            readings.push(populations.compare(&self.counts, generations, self.is_headless())?);
        }
        let furthest = readings
            .into_iter()
            .max_by_key(|each| each.err().map_or(usize::MAX, |wrong| wrong.right));
        Ok(furthest.expect("there is a game").map_err(|wrong| Cause::WrongCount {
            generation: wrong.generation,
            actual: wrong.actual,
            expected: wrong.expected,
        }))
    }

    /// `counted` is the last generation that its counts show.
    pub fn too_few_counts(&self, counted: u64, asked: u64) -> Option<Cause> {
        let labels: Vec<u64> = self.counts.iter().filter_map(|count| count.label).collect();
        let interval = labels.windows(2).map(|pair| pair[1].abs_diff(pair[0])).max().unwrap_or(1);
        // A program that counts every tenth generation need not count its last.
        let may_lack = interval.min(asked / 10).max(1);
        (counted + may_lack < asked).then_some(Cause::StoppedEarly { shown: counted, asked })
    }

    /// For a run that has ended by itself, and whose `spans` are right.
    pub fn too_few_frames(
        &self,
        profile: &Profile,
        spans: &[Span],
        asked: u64,
        stop: Stop,
    ) -> Result<Option<Cause>> {
        /// Frames differ in their bytes, so their number is known only roughly from that.
        const LEAST_SHARE: f64 = 0.8;
        let Some(last) = spans.last().filter(|_| profile.verify == Verification::Frames) else {
            return Ok(None);
        };
        // A program may stop once its board only blinks.
        let game = Game { boundary: last.boundary, ..profile.game() };
        if evolved(game, &last.after, 2, stop)? == last.after {
            return Ok(None);
        }
        let every = profile.output.every.unwrap_or(1);
        let unread = self.frames.windows(2).filter(|pair| pair.contains(&None)).count() as u64;
        let verified: u64 = spans.iter().map(|span| span.generations).sum();
        let mut shown = verified + unread * every;
        // It need not show its start.
        let mut is_short = shown + every < asked;
        if self.is_headless() {
            // What was read also holds the first whole frame, and a part of the one before.
            shown = ((shown + 2 * every) as f64 / (1.0 - self.unread_share)) as u64;
            is_short = (shown as f64) < LEAST_SHARE * asked as f64;
        }
        Ok(is_short.then_some(Cause::StoppedEarly { shown, asked }))
    }

    fn objection(
        &self,
        profile: &Profile,
        task: Task<'_>,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Option<Cause>> {
        let asked = task.generations;
        if profile.verify == Verification::Population {
            return Ok(match self.verify_counts(profile, asked, known, stop)? {
                Ok(counted) => self.too_few_counts(counted, asked),
                Err(cause) => Some(cause),
            });
        }
        let spans = self.spans(profile, task, known, stop)?;
        if spans.is_empty() {
            return Ok(Some(Cause::TooFewFrames));
        }
        match spans.iter().find_map(|span| span.mismatch(profile, self.is_headless())) {
            None => self.too_few_frames(profile, &spans, asked, stop),
            mismatch => Ok(mismatch),
        }
    }
}

/// One whole run, whose output is held against its own start.
pub fn run_and_verify(driver: &Driver, task: Task<'_>, stop: Stop) -> Result<Outcome> {
    let known = match known_start(driver, task, stop)? {
        Ok(known) => known,
        Err(fault) => return Ok(Err(fault)),
    };
    let outcome = driver.run(task, stop)?;
    let Ok(answer) = &outcome else { return Ok(outcome) };
    let Shown::Series(series) = &answer.shown else { return Ok(outcome) };
    let Some(mut cause) = series.objection(&driver.profile, task, known.as_ref(), stop)? else {
        return Ok(outcome);
    };
    if known_start(driver, task, stop)?.is_ok_and(|again| again != known) {
        cause = Cause::StartVaries;
    }
    Ok(Err(Fault { last_words: answer.last_words.clone(), ..cause.into() }))
}
