//! Finds the lines that count a program's live cells, and the start that they follow from.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{
    Result,
    own_board::Populations,
    profile::{MOST_BUILT_IN_GENERATIONS, Start, Verification},
    reference::Game,
};

use super::{
    count_lines::{self, CountLine},
    hints,
    look::{Draft, Look},
};
use crate::detect::{
    guess::{GENERATIONS, ROWS},
    prober::Prober,
};

/// What Brazilian courses ask for.
const COURSE_SIDE: u64 = 2048;
const COURSE_GENERATIONS: u64 = 2000;
/// As `check` runs it. By then its start has crossed the edges, so that the counts show the size.
const TESTED_SIDE: u64 = 128;
const TESTED_GENERATIONS: u64 = 1000;
/// No edge has been reached by then.
const EARLY_GENERATIONS: u64 = 30;
/// So many right counts are no chance.
const FEWEST_RIGHT: usize = 5;

/// A start that the program may have, and a run to hold against it.
struct Trial<'a> {
    prober: &'a Prober<'a>,
    draft: &'a Draft,
    start: Start,
}

impl Trial<'_> {
    fn board(&self, look: &Look, size: Size) -> Option<Board> {
        match &self.start {
            Start::Pattern(pattern) => pattern.on(size).ok(),
            _ => look.frames().first().filter(|frame| frame.size() == size).copied().cloned(),
        }
    }

    /// How many counts are right before the first that is wrong.
    fn right_counts(
        &self,
        start: &Board,
        line: &CountLine,
        generations: u64,
        boundary: Boundary,
    ) -> Result<usize> {
        let game = Game { boundary, ..self.draft.profile.game() };
        let compared = Populations::new(game, start.clone(), self.prober.stop).compare(
            &line.counts,
            generations,
            false,
        )?;
        Ok(match compared {
            Ok(0) => 0,
            Ok(_) => line.counts.len(),
            Err(wrong) => wrong.right,
        })
    }

    /// With dead edges, and on a torus. `None` if the run has no such line.
    fn right_in(
        &self,
        look: &Look,
        size: Size,
        pattern: &str,
        generations: u64,
    ) -> Result<Option<([usize; 2], usize)>> {
        let line = count_lines::find(&look.text).into_iter().find(|line| line.pattern == pattern);
        let (Some(line), Some(start)) = (line, self.board(look, size)) else { return Ok(None) };
        let right = |boundary| self.right_counts(&start, &line, generations, boundary);
        Ok(Some(([right(Boundary::Dead)?, right(Boundary::Torus)?], line.counts.len())))
    }

    /// Whether the start is known even if no count bears it out.
    fn is_certain(&self, lines: &[CountLine]) -> bool {
        let request = self.prober.request;
        let shows_ten = lines.iter().any(|line| line.counts[0].live == 10);
        let follows_the_handout = shows_ten && hints::has_the_brazilian_handout(request);
        // A lone count shows nothing if we must guess its generation.
        let has_generations =
            self.draft.profile.sets_generations() || lines.iter().any(|line| line.counts.len() > 1);
        (request.start.is_some() && has_generations)
            || (self.start != Start::Printed && follows_the_handout)
    }

    /// The generations of a run that was not told them.
    fn own_generations(line: &CountLine, look: &Look) -> u64 {
        match line.counts[..] {
            _ if look.was_ended() => MOST_BUILT_IN_GENERATIONS,
            [_] => line
                .beside_it
                .iter()
                .copied()
                .find(|count| (10..=MOST_BUILT_IN_GENERATIONS).contains(count))
                .unwrap_or(COURSE_GENERATIONS),
            // It may number them from 0 or from 1, and a round number was most likely meant.
            [.., last] => {
                let shown = last.label.unwrap_or(line.counts.len() as u64).max(2);
                [shown, shown + 1, shown - 1]
                    .into_iter()
                    .find(|count| count % 5 == 0)
                    .unwrap_or(shown)
            }
            [] => 1,
        }
    }

    /// The pattern of the line that counts, with the generations of this run.
    fn find_the_line(&self, look: &Look) -> Result<Option<(CountLine, u64)>> {
        let Some(start) = self.board(look, self.draft.size) else { return Ok(None) };
        let lines = count_lines::find(&look.text);
        let is_certain = self.is_certain(&lines) && self.draft.is_named;
        let mut best: Option<((usize, usize), CountLine, u64)> = None;
        for line in lines {
            let is_told = self.draft.profile.sets_generations();
            let generations =
                if is_told { EARLY_GENERATIONS } else { Self::own_generations(&line, look) };
            // One number of many would take long to refute, on the course's large board.
            if line.counts.len() == 1 && !line.looks_like_a_count && !is_told {
                continue;
            }
            let mut right = 0;
            for boundary in [Boundary::Torus, Boundary::Dead] {
                right = right.max(self.right_counts(&start, &line, generations, boundary)?);
            }
            // One right number may be chance, unless its words or the sources speak for it.
            let is_expected =
                line.looks_like_a_count || hints::has_the_brazilian_handout(self.prober.request);
            let is_borne_out = right >= FEWEST_RIGHT || (right == line.counts.len() && is_expected);
            let merit = (right, line.counts.len());
            let is_better = best.as_ref().is_none_or(|(known, ..)| merit >= *known);
            if is_better && (is_borne_out || is_certain && line.looks_like_a_count) {
                best = Some((merit, line, generations));
            }
        }
        Ok(best.map(|(_, line, generations)| (line, generations)))
    }
}

pub(super) fn understand(
    prober: &Prober<'_>,
    draft: &Draft,
    first: &Look,
) -> Result<Option<Draft>> {
    let has_numbers = |look: &Look| !count_lines::find(&look.text).is_empty();
    if !has_numbers(first) && !first.ran_out_of_time() {
        return Ok(None);
    }
    let pattern = prober.request.likeliest_start();
    let mut draft = draft.clone();
    let is_told_its_size = draft.profile.sets(ROWS) || !prober.request.sizes.is_empty();
    let own_look = if draft.profile.sets_generations() && !first.ran_out_of_time() {
        Some(draft.look(prober, EARLY_GENERATIONS)?)
    } else if first.ran_out_of_time()
        && !draft.is_guessed
        && first.text.lines().count() < 2 * FEWEST_RIGHT
    {
        Some(draft.look_for(prober, EARLY_GENERATIONS, prober.request.timeout)?)
    } else {
        None
    };
    let look = own_look.as_ref().unwrap_or(first);
    for start in [Start::Pattern(pattern.clone()), Start::Printed] {
        if !is_told_its_size {
            draft.size = match (&start, look.frames().first()) {
                (Start::Printed, Some(frame)) => frame.size(),
                _ if prober.request.start.is_some() => pattern.size(),
                _ => Size::new(COURSE_SIDE, COURSE_SIDE)?,
            };
        }
        let trial = Trial { prober, draft: &draft, start };
        if let Some((line, generations)) = trial.find_the_line(look)? {
            return complete(&trial, look, &line, generations);
        }
    }
    Ok(None)
}

/// Proves the generations and the size, and finds the edges.
fn complete(
    trial: &Trial<'_>,
    look: &Look,
    line: &CountLine,
    generations: u64,
) -> Result<Option<Draft>> {
    let (prober, mut draft) = (trial.prober, trial.draft.clone());
    let last_label =
        line.counts.last().and_then(|count| count.label).unwrap_or(line.counts.len() as u64);
    let has_flooded = look.was_ended() && !look.ran_out_of_time();
    let goes_further = has_flooded || last_label > generations + 1;
    if draft.profile.sets_generations() && line.counts.len() > 1 && goes_further {
        let is_left_to_itself = draft.give_up(GENERATIONS);
        return if is_left_to_itself {
            understand(prober, &draft, &draft.look(prober, 1)?)
        } else {
            Ok(None)
        };
    }
    let is_size_ours = draft.profile.sets(ROWS)
        && !draft.has_constant_for(ROWS)
        && prober.request.sizes.is_empty()
        && prober.request.start.is_none();
    if is_size_ours && draft.size.rows() < TESTED_SIDE as usize {
        draft.size = Size::new(TESTED_SIDE, TESTED_SIDE)?;
    }
    let is_told = draft.profile.sets_generations();
    let generations = if is_told { TESTED_GENERATIONS } else { generations };
    let longer = if is_told { Some(draft.look(prober, generations)?) } else { None };
    let longer = longer.as_ref().unwrap_or(look);
    let ([if_dead, if_torus], all) =
        trial.right_in(longer, draft.size, &line.pattern, generations)?.unwrap_or_default();
    if if_dead.max(if_torus) < all
        && !is_size_borne_out(trial, &mut draft, longer, line, generations)?
    {
        return Ok(None);
    }
    let profile = &mut draft.profile;
    profile.boundary = match if_dead.cmp(&if_torus) {
        std::cmp::Ordering::Greater if if_dead == all => Some(Boundary::Dead),
        std::cmp::Ordering::Less => Some(Boundary::Torus),
        _ => None,
    };
    if let Some(seen) = look.seen.as_ref().filter(|_| trial.start == Start::Printed) {
        profile.output = seen.output.clone();
    }
    (profile.verify, profile.start) = (Verification::Population, Some(trial.start.clone()));
    profile.output.count = Some(line.pattern.clone());
    if !is_told {
        profile.endless = look.was_ended();
        profile.generations = Some(generations).filter(|_| !profile.endless);
    }
    if !profile.sets(ROWS) {
        profile.sizes = vec![draft.size];
    }
    Ok(Some(draft))
}

/// For a run whose counts go wrong: whether that is no matter of a size that we have only assumed.
fn is_size_borne_out(
    trial: &Trial<'_>,
    draft: &mut Draft,
    look: &Look,
    line: &CountLine,
    generations: u64,
) -> Result<bool> {
    let request = trial.prober.request;
    if !draft.profile.sets(ROWS) {
        return Ok(!request.sizes.is_empty()
            || trial.start == Start::Printed
            || request.start.is_some());
    }
    // What we took for its size may be something else, beside the course's own board.
    let course = Size::new(COURSE_SIDE, COURSE_SIDE)?;
    let on_course = trial.right_in(look, course, &line.pattern, generations)?;
    if on_course.is_some_and(|(right, all)| right.contains(&all)) {
        draft.size = course;
        return Ok(draft.give_up(ROWS));
    }
    Ok(draft.is_named)
}
