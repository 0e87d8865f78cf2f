//! Holds what a program showed of its own board against the rule.

use lifebench_engine::{Board, Boundary};

use super::{counts::Populations, discovery::likeness, series::Series};
use crate::{
    driver::Driver,
    error::Result,
    fault::{Cause, Fault},
    outcome::{Outcome, Shown},
    profile::{Profile, Start, Verification},
    reference::Game,
    stop::Stop,
    task::Task,
    verify,
};

/// By the engine's fastest kernel. No two runs need share a start, so no result can be used twice,
/// and the plain kernel would take about as long as the program.
pub fn evolved(game: Game, start: &Board, generations: u64, stop: Stop) -> Result<Board> {
    let mut board = start.clone();
    game.engine().threads(1).evolve_observed(&mut board, generations, |_| stop.flow())?;
    Ok(board)
}

/// A board that the program is known to have had, outside the run that is being judged.
#[derive(Clone, PartialEq)]
pub struct KnownStart {
    pub board: Board,
    pub generation: u64,
}

/// `None` if the run itself must show it. A repeatable start costs a run of one generation.
pub fn known_start(
    driver: &Driver,
    task: Task<'_>,
    stop: Stop,
) -> Result<Result<Option<KnownStart>, Fault>> {
    let known = match &driver.profile.start {
        None | Some(Start::Printed) => None,
        Some(Start::Pattern(pattern)) => {
            Some(KnownStart { board: pattern.on(task.board.size())?, generation: 0 })
        }
        Some(Start::Repeatable) => {
            // Not 0, which some programs take for no end.
            let first = Task { generations: 1, counts_threads: false, ..task };
            match driver.run(first, stop)?.map(|answer| answer.shown) {
                Ok(Shown::Series(series)) => (series.boards().next_back())
                    .map(|board| KnownStart { board: board.clone(), generation: 1 }),
                Ok(_) => None,
                Err(fault) => return Ok(Err(fault)),
            }
        }
    };
    Ok(Ok(known))
}

/// A board that a program had, and what it had made of it some generations later.
#[derive(Clone, Debug)]
pub struct Span {
    pub before: Board,
    pub after: Board,
    pub expected: Board,
    pub generations: u64,
    pub boundary: Boundary,
    /// The place of `after` among the frames that were read, from 1.
    pub frame: usize,
}

impl Span {
    pub fn is_right(&self) -> bool {
        self.after == self.expected
    }

    /// Whether the program may have begun a new game here.
    fn is_unrelated(&self) -> bool {
        const RELATED: f64 = 0.3;
        self.after.population() > 0 && likeness(&self.after, &self.expected) < RELATED
    }

    pub fn mismatch(&self, profile: &Profile, is_headless: bool) -> Option<Cause> {
        match verify::same(&self.after, &self.expected).err()? {
            Cause::WrongCells { wrong, cells, first } if profile.verify == Verification::Frames => {
                let frame = if is_headless { None } else { Some(self.frame) };
                Some(Cause::WrongFrame { frame, wrong, cells, first })
            }
            cause => Some(cause),
        }
    }
}

/// What a span is judged by.
#[derive(Clone, Copy)]
struct Referee<'a> {
    profile: &'a Profile,
    game: Game,
    stop: Stop,
}

impl Referee<'_> {
    fn span(self, before: &Board, after: &Board, generations: u64, frame: usize) -> Result<Span> {
        let mut expected = evolved(self.game, before, generations, self.stop)?;
        if self.profile.output.window.is_some() {
            // What lies outside the window reaches in by a cell in each generation.
            let (size, reach) = (after.size(), generations as usize);
            let is_inside = |place: usize, length: usize| place >= reach && place + reach < length;
            expected = Board::from_fn(size, |row, column| {
                let is_known = is_inside(row, size.rows()) && is_inside(column, size.columns());
                if is_known { &expected } else { after }.get(row, column)
            })?;
        }
        Ok(Span {
            before: before.clone(),
            after: after.clone(),
            expected,
            generations,
            boundary: self.game.boundary,
            frame,
        })
    }

    fn between_frames(self, frames: &[Option<Board>]) -> Result<Vec<Span>> {
        let every = self.profile.output.every.unwrap_or(1);
        let mut spans = Vec::new();
        for (index, pair) in frames.windows(2).enumerate() {
            let [Some(before), Some(after)] = pair else { continue };
            // A frame may be shown twice. Only a board that then stands for good has stopped.
            let mut later = frames[index + 2..].iter().flatten();
            let is_shown_again = before == after
                && (later.any(|frame| frame != after) || index + 2 == frames.len() && index > 0);
            // So may an empty board, before the start is put on it.
            let is_before_the_start = index == 0 && before.population() == 0;
            if !is_shown_again && !is_before_the_start {
                let mut span = self.span(before, after, every, index + 2)?;
                // The start and the end are often shown too, wherever they fall between the others.
                let is_at_an_end = index == 0 || index + 2 == frames.len();
                for fewer in (1..every).filter(|_| is_at_an_end) {
                    if !span.is_right() {
                        span = Some(self.span(before, after, fewer, index + 2)?)
                            .filter(Span::is_right)
                            .unwrap_or(span);
                    }
                }
                spans.push(span);
            }
        }
        // Some programs play several games, such as one for each thread count.
        let right = spans.iter().filter(|span| span.is_right()).count();
        if spans.iter().all(|span| span.is_right() || span.is_unrelated())
            && right >= 3 * (spans.len() - right)
        {
            spans.retain(Span::is_right);
        }
        Ok(spans)
    }
}

/// `mpirun` passes on its ranks' lines in any order. So a run is right if it has just the right rows.
fn has_the_right_rows(spans: &[Span], referee: Referee<'_>) -> Result<Option<Vec<Span>>> {
    let Some(first) = spans.first() else { return Ok(None) };
    let mut right: Vec<Span> = Vec::new();
    for span in spans {
        let before = right.last().map_or(&first.before, |last| &last.after);
        let after = evolved(referee.game, before, span.generations, referee.stop)?;
        right.push(referee.span(before, &after, span.generations, span.frame)?);
    }
    let sorted_rows = |spans: &[Span]| {
        let boards = spans.iter().map(|span| &span.after);
        let mut rows: Vec<Vec<u8>> = boards
            .flat_map(|board| (0..board.size().rows()).map(|row| board.packed_row(row).to_vec()))
            .collect();
        rows.sort();
        rows
    };
    Ok(if sorted_rows(spans) == sorted_rows(&right) { Some(right) } else { None })
}

impl Series {
    /// Each pair of boards of which the second must follow from the first.
    pub fn spans(
        &self,
        profile: &Profile,
        task: Task<'_>,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Vec<Span>> {
        let wrong_cells = |spans: &Vec<Span>| -> usize {
            spans.iter().map(|span| verify::differences(&span.after, &span.expected).count()).sum()
        };
        let mut readings = Vec::new();
        for game in profile.games() {
            readings.push(self.spans_by(Referee { profile, game, stop }, task, known)?);
        }
        Ok(readings.into_iter().min_by_key(wrong_cells).unwrap_or_default())
    }

    fn spans_by(
        &self,
        referee: Referee<'_>,
        task: Task<'_>,
        known: Option<&KnownStart>,
    ) -> Result<Vec<Span>> {
        let profile = referee.profile;
        let spans = match (profile.verify, known, &self.frames[..]) {
            (Verification::Frames, ..) => referee.between_frames(&self.frames)?,
            (Verification::Exact, Some(known), [.., Some(last)])
                if known.board.size() == last.size() =>
            {
                let generations = task.generations.saturating_sub(known.generation);
                vec![referee.span(&known.board, last, generations, self.frames.len())?]
            }
            (Verification::Exact, None, [Some(first), .., Some(last)]) if !self.is_headless => {
                vec![referee.span(first, last, task.generations, self.frames.len())?]
            }
            _ => Vec::new(),
        };
        let may_be_shuffled = task.threads > 1 && profile.runs_under_mpi();
        if may_be_shuffled && !spans.iter().all(Span::is_right) {
            return Ok(has_the_right_rows(&spans, referee)?.unwrap_or(spans));
        }
        Ok(spans)
    }

    /// The last generation that its counts show, or else what is wrong with them.
    pub fn verify_counts(
        &self,
        profile: &Profile,
        generations: u64,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Result<u64, Cause>> {
        let printed = self.frames.first().and_then(Option::as_ref).filter(|_| !self.is_headless);
        let Some(start) = known.map(|known| &known.board).or(printed) else {
            return Ok(Err(Cause::TooFewFrames));
        };
        let mut readings = Vec::new();
        for game in profile.games() {
            let mut populations = Populations::new(game, start.clone(), stop);
            readings.push(populations.compare(&self.counts, generations, self.is_headless)?);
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

    /// For a timed run, which must also be seen to have done all its work.
    fn objection(
        &self,
        profile: &Profile,
        task: Task<'_>,
        known: Option<&KnownStart>,
        stop: Stop,
    ) -> Result<Option<Cause>> {
        let asked = task.generations;
        let if_short = |shown: u64, interval: u64| {
            (shown + interval < asked).then_some(Cause::StoppedEarly { shown, asked })
        };
        if profile.verify == Verification::Population {
            let labels: Vec<u64> = self.counts.iter().filter_map(|count| count.label).collect();
            let interval = labels.windows(2).map(|pair| pair[1].abs_diff(pair[0])).max();
            return Ok(match self.verify_counts(profile, asked, known, stop)? {
                Ok(shown) => if_short(shown, interval.unwrap_or(1)),
                Err(cause) => Some(cause),
            });
        }
        let spans = self.spans(profile, task, known, stop)?;
        let Some(last) = spans.last() else { return Ok(Some(Cause::TooFewFrames)) };
        if let Some(cause) = spans.iter().find_map(|span| span.mismatch(profile, self.is_headless))
        {
            return Ok(Some(cause));
        }
        // A program may stop once its board only blinks.
        let has_settled = evolved(profile.game(), &last.after, 2, stop)? == last.after;
        if profile.verify != Verification::Frames || self.is_headless || has_settled {
            return Ok(None);
        }
        let every = profile.output.every.unwrap_or(1);
        Ok(if_short((self.frames.len() as u64 - 1) * every, every))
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
