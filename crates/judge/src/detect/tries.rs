//! One guess, tried with the probe.

use lifebench_engine::Board;
use lifebench_programs::{
    Cause, FaultKind, LastWords, Question, Result, Task,
    answer::{self, Shape, last_shape},
    profile::Output,
    text::{self, Excerpt},
};

use super::{
    guess::{Guess, SMALL_NUMBER},
    prober::Prober,
    probes::{Likeness, Probe},
    sighting,
};

const RETURNED_LINES: usize = 12;
/// A usage message or a complaint is no longer.
const LONGEST_MESSAGE_BYTES: usize = 4000;

/// Words by which programs say that a file is not there.
const NO_SUCH_FILE: [&str; 9] = [
    "no such file",
    "filenotfound",
    "not found",
    "not open",
    "t open",
    "to open",
    "opening",
    "abrir",
    "not exist",
];

/// How far a try got, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Response {
    NotStarted,
    OutOfTime,
    Failed,
    NoBoard,
    /// A grid that has nothing to do with the probe, of any size.
    Grid,
    Probe(Likeness),
}

#[derive(Clone)]
pub(super) struct Try {
    pub(super) guess: Guess,
    pub(super) response: Response,
    /// Where the probe came back, with the file's name as it was.
    pub(super) output: Output,
    pub(super) shape: Option<Shape>,
    /// The cells of that shape, if it is of the size that was sent. The rarer symbol is live.
    pub(super) grid: Option<Board>,
    pub(super) seconds: f64,
    pub(super) bad_ending: Option<Cause>,
    pub(super) last_words: Option<LastWords>,
    pub(super) came_back: Excerpt,
    pub(super) has_written_a_file: bool,
    /// The start of what it printed on each stream.
    pub(super) message: String,
}

impl Try {
    /// Whether it ran until its time was up.
    pub(super) fn was_ended(&self) -> bool {
        matches!(self.bad_ending, Some(Cause::OutOfTime { .. }))
    }

    /// Whether its file may be whole only by chance, and it is cheap to try again.
    pub(super) fn may_have_been_cut_short(&self) -> bool {
        const QUICK_SECONDS: f64 = 0.1;

        self.has_written_a_file && self.bad_ending.is_none() && self.seconds < QUICK_SECONDS
    }

    pub(super) fn shows_its_usage(&self) -> bool {
        self.message.to_lowercase().contains("usage")
    }

    pub(super) fn misses_a_file(&self) -> bool {
        let message = self.message.to_lowercase();
        NO_SUCH_FILE.iter().any(|words| message.contains(words))
    }

    /// Whether its guess is worth the runs of a proof.
    pub(super) fn is_promising(&self) -> bool {
        use Likeness::{Evolved, FarLater, Near, Right};

        matches!(self.response, Response::Probe(Near(_) | FarLater | Evolved | Right))
            && !self.took_a_number_for_its_output()
    }

    /// Whether the probe came back in a file that is named as one of the numbers among our arguments.
    pub(super) fn took_a_number_for_its_output(&self) -> bool {
        let is_a_number = |name: &String| name.parse::<u64>().is_ok();
        self.output.file.as_ref().is_some_and(is_a_number) && !self.guess.arguments.is_empty()
    }
}

fn cells_of(content: &[u8], shape: &Shape, guess: &Guess) -> Option<Board> {
    let [dead, live] = shape.symbols[..] else { return None };
    let output = Output { live: Some(live.into()), dead: Some(dead.into()), ..Output::default() };
    answer::find(content, guess.size, &guess.with_output(output).profile()).ok()
}

/// `other_names` are templates for further file names to give the board under.
pub(super) fn run(
    prober: &Prober<'_>,
    guess: &Guess,
    probe: &Probe,
    other_names: &[String],
    seconds: f64,
) -> Result<Try> {
    let profile = guess.profile();
    let task = Task::new(probe.board(), SMALL_NUMBER, guess.threads);
    let names: Vec<String> =
        other_names.iter().map(|name| task.fill(name, profile.game())).collect();
    let question = Question {
        other_input_names: if profile.passes("{input}") { &[] } else { &names },
        wants_written_files: true,
        ..Question::new(&profile, task, seconds)
    };
    let observation = prober.ask(question)?;
    // In the working folder, any name that the program makes of its input's can be written down.
    if observation.written.has_unnameable && profile.input.file.is_none() {
        let mut guess = guess.clone();
        guess.draft.input.file = Some(format!("board.{}", profile.input.extension()));
        return run(prober, &guess, probe, other_names, seconds);
    }

    let places = sighting::places(&observation, &question);
    let sighting = sighting::best(&places, probe, &profile);
    let with_shape = places.iter().find_map(|place| Some((place, last_shape(place.content)?)));
    let bad_ending = observation.ending(&profile);
    let response = match (&sighting, bad_ending.as_ref().map(Cause::kind)) {
        (Some(sighting), _) => Response::Probe(sighting.likeness),
        (None, Some(FaultKind::NotStarted)) => Response::NotStarted,
        (None, Some(FaultKind::Hung | FaultKind::Slow)) => Response::OutOfTime,
        (None, _) if with_shape.is_some() => Response::Grid,
        (None, Some(_)) => Response::Failed,
        (None, None) => Response::NoBoard,
    };
    let output = sighting.map(|sighting| sighting.output).unwrap_or_default();
    let has_probe = |place: &&sighting::Place<'_>| {
        (&place.output.file, place.output.stream) == (&output.file, output.stream)
    };
    let shown = match response {
        Response::Probe(_) => places.iter().find(has_probe),
        _ => with_shape.as_ref().map(|(place, _)| *place).or(places.first()),
    };
    let start =
        |bytes: &[u8]| text::plain(&bytes[..bytes.len().min(LONGEST_MESSAGE_BYTES)]).into_owned();
    Ok(Try {
        guess: guess.clone(),
        response,
        came_back: Excerpt::of(shown.map_or(&[], |place| place.content), RETURNED_LINES),
        has_written_a_file: !observation.written.files.is_empty(),
        output,
        grid: with_shape.as_ref().and_then(|(place, shape)| cells_of(place.content, shape, guess)),
        shape: with_shape.map(|(_, shape)| shape),
        seconds: observation.usage.seconds,
        bad_ending,
        last_words: observation.last_words_on_stderr(),
        message: format!("{}\n{}", start(&observation.stdout), start(&observation.stderr)),
    })
}
