//! Where a program's board ends within its frames, and what lies beyond its edges.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{
    Profile, Result, Task,
    own_board::{KnownStart, Series, cut_to},
    profile::{Start, Verification},
    verify,
};

use super::{
    FIRST_GENERATIONS,
    look::{Draft, Look},
};
use crate::detect::{guess::ROWS, prober::Prober};

/// At the top, the bottom, the left and the right.
type Margins = [usize; 4];
const RING: Margins = [1; 4];
const GENERATIONS: u64 = 40;

/// How many lines at each side are one and the same symbol in every frame, up to two.
fn unchanging_lines(frames: &[&Board]) -> Margins {
    let size = frames[0].size();
    let (rows, columns) = (size.rows(), size.columns());
    std::array::from_fn(|side| {
        let cell = |depth: usize, along: usize| match side {
            0 => (depth, along),
            1 => (rows - 1 - depth, along),
            2 => (along, depth),
            _ => (along, columns - 1 - depth),
        };
        // Its ends may belong to the lines across it.
        let length = if side < 2 { columns } else { rows };
        let is_uniform = |&depth: &usize| {
            let line = (1..length - 1).map(|along| cell(depth, along));
            let mut states = frames
                .iter()
                .flat_map(|frame| line.clone().map(|(row, column)| frame.get(row, column)));
            let first = states.next();
            states.all(|state| Some(state) == first)
        };
        (0..2).take_while(is_uniform).count()
    })
}

/// The margins that the frames may have, the narrowest first.
fn candidates(draft: &Draft, frames: &[&Board]) -> Vec<Margins> {
    let (most, shown) = (unchanging_lines(frames), frames[0].size());
    let mut all: Vec<Margins> =
        (0..81).map(|code| [1, 3, 9, 27].map(|place| code / place % 3)).collect();
    all.retain(|margins| margins.iter().zip(most).all(|(&lines, most)| lines <= most));
    let surplus = (
        shown.rows().saturating_sub(draft.size.rows()),
        shown.columns().saturating_sub(draft.size.columns()),
    );
    // On a random board, an empty line is no chance. Beside a pattern it may be one that is never computed.
    let is_random = 12 * frames[0].population() > shown.cells();
    if surplus != (0, 0) {
        all.push(RING);
        all.retain(|[top, bottom, left, right]| (top + bottom, left + right) == surplus);
    } else if draft.profile.sets(ROWS) || !is_random {
        all.retain(|&margins| margins == [0; 4] || margins == RING);
    }
    all.sort_by_key(|margins| margins.iter().sum::<usize>());
    all
}

/// What the edges are judged on.
struct Sample {
    series: Series,
    generations: u64,
    known: Option<KnownStart>,
}

impl Sample {
    /// The wrong cells that an edge may have caused.
    fn wrong_cells(
        &self,
        prober: &Prober<'_>,
        draft: &Draft,
        margins: Margins,
        boundary: Boundary,
    ) -> Result<usize> {
        let cut = |frame: &Option<Board>| cut_to(frame.as_ref()?, margins);
        let series =
            Series { frames: self.series.frames.iter().map(cut).collect(), ..Series::default() };
        let Some(any) = series.boards().next() else { return Ok(usize::MAX) };
        let known = match &draft.profile.start {
            Some(Start::Pattern(pattern)) => {
                pattern.on(any.size()).ok().map(|board| KnownStart { board, generation: 0 })
            }
            _ => self.known.as_ref().and_then(|known| {
                Some(KnownStart { board: cut_to(&known.board, margins)?, generation: 1 })
            }),
        };
        let profile = Profile { boundary: Some(boundary), ..draft.profile.clone() };
        let task = Task::new(any, self.generations, draft.threads);
        let mut wrong = 0;
        for span in series.spans(&profile, task, known.as_ref(), prober.stop)? {
            let size = span.after.size();
            let is_on_ring = |(row, column): &(usize, usize)| {
                [0, size.rows() - 1].contains(row) || [0, size.columns() - 1].contains(column)
            };
            let cells = verify::differences(&span.after, &span.expected);
            wrong += cells.filter(|cell| span.generations > 1 || is_on_ring(cell)).count();
        }
        Ok(wrong)
    }
}

fn sample(prober: &Prober<'_>, draft: &Draft, first: &Look) -> Result<Option<Sample>> {
    const MOST_FRAMES: usize = 200;
    let series_of = |look: &Look| look.seen.as_ref().map(|seen| seen.series.clone());
    // A program that sleeps would show no more in a longer run.
    let is_slow =
        first.observation.usage.seconds > 1.5 && draft.profile.verify == Verification::Frames;
    let (mut series, mut generations) =
        (series_of(first), draft.profile.generations.unwrap_or(FIRST_GENERATIONS));
    if draft.profile.sets_generations() && !is_slow {
        generations = GENERATIONS.max(4 * draft.profile.output.every.unwrap_or(1));
        series = series_of(&draft.look(prober, generations)?);
    }
    let Some(mut series) = series else { return Ok(None) };
    series.frames.truncate(MOST_FRAMES);
    let mut known = None;
    if draft.profile.start == Some(Start::Repeatable) {
        let board = draft.look(prober, 1)?.frames().last().copied().cloned();
        known = board.map(|board| KnownStart { board, generation: 1 });
    }
    Ok(Some(Sample { series, generations, known }))
}

/// Leaves the boundary unstated unless one kind of edge fits far better than the other.
pub(super) fn settle_with_the_edges(
    prober: &Prober<'_>,
    draft: &mut Draft,
    first: &Look,
) -> Result<()> {
    let Some(sample) =
        sample(prober, draft, first)?.filter(|_| draft.profile.output.window.is_none())
    else {
        return Ok(());
    };
    let frames: Vec<&Board> = sample.series.boards().collect();
    let mut readings = Vec::new();
    for margins in candidates(draft, &frames) {
        let wrong = |boundary| sample.wrong_cells(prober, draft, margins, boundary);
        readings.push((margins, wrong(Boundary::Dead)?, wrong(Boundary::Torus)?));
    }
    let Some((margins, if_dead, if_torus)) =
        readings.into_iter().min_by_key(|&(_, dead, torus)| dead.min(torus))
    else {
        return Ok(());
    };
    if if_dead < if_torus.div_ceil(2) {
        draft.profile.boundary = Some(Boundary::Dead);
    } else if if_torus < if_dead.div_ceil(2) {
        draft.profile.boundary = Some(Boundary::Torus);
    }
    if margins != [0; 4] {
        draft.profile.output.margins = Some(margins);
        if !draft.profile.sets(ROWS) {
            let inner: Option<Size> = cut_to(frames[0], margins).map(|board| board.size());
            draft.size = inner.unwrap_or(draft.size);
            draft.profile.sizes = vec![draft.size];
        }
    }
    Ok(())
}
