//! What `check` finds.

use lifebench_judge::Doubt;
use lifebench_judge::check::{
    Beyond, Bug, Demand, Direction, EdgeFlaw, Evidence, Failure, Note, Picture, RuleErrors,
    Setting, Summary, TestMessage,
};

use super::common::in_words;
use crate::{Language, Words, figures, say};

pub(crate) fn summary_in_words(summary: &mut Summary, language: Language) {
    for message in summary.tests.iter_mut().flat_map(|test| &mut test.message) {
        in_words(message, language);
    }
    for finding in &mut summary.findings {
        in_words(&mut finding.evidence, language);
    }
    for note in &mut summary.notes {
        in_words(note, language);
    }
    for demand in &mut summary.demands {
        in_words(demand, language);
    }
}

impl Words for Setting {
    fn words(&self, language: Language) -> String {
        let Self { size, generations, threads, is_poisoned } = self;
        say!(language, "setting", size, generations, threads, is_poisoned)
    }
}

impl Words for Failure {
    fn words(&self, language: Language) -> String {
        format!("{}: {}", self.setting.words(language), self.fault.words(language))
    }
}

impl Words for TestMessage {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Failed(failure) => failure.words(language),
            Self::FailedWithSeed { failure: Failure { setting, fault }, seed } => {
                say!(language, "test-failed-with-seed", setting, seed = seed.to_string(), fault)
            }
            Self::BuildFailed(fault) => fault.words(language),
            Self::RowsInAnotherOrder => say!(language, "test-rows-in-another-order"),
            Self::ShowsNothing => say!(language, "test-shows-nothing"),
            Self::NotDetected => say!(language, "test-not-detected"),
            Self::OnlyAnothersFault => say!(language, "test-only-anothers-fault"),
            Self::EarlierRunWasEnded { threads } => say!(language, "test-skipped", threads),
            Self::WouldTakeTooLong { setting, seconds } => {
                let time = figures::seconds(*seconds, 2, language);
                say!(language, "test-too-long", setting, time)
            }
        }
    }
}

impl Words for Note {
    fn words(&self, language: Language) -> String {
        match self {
            Self::TooSlowFor { tests } => {
                say!(language, "note-slow", tests = language.all_of(tests))
            }
            Self::IgnoresThreads { seen, fewest, most } => {
                say!(language, "note-ignores-threads", threads = seen, fewest, most)
            }
            Self::EveryBoardEmpty => Doubt::EmptyBoards.words(language),
            Self::NotUnderstood(doubt) => doubt.words(language),
            Self::NeverFinished { groups, threads } if threads.is_empty() => {
                say!(language, "note-groups-never-finished", groups = language.any_of(groups))
            }
            Self::NeverFinished { threads, .. } => {
                say!(language, "note-threads-never-finished", counts = language.any_of(threads))
            }
            Self::Stalled { stalls, runs, is_fault } => {
                say!(language, "note-stalled", stalls, runs, is_fault)
            }
            Self::ExitStatus(status) => say!(language, "note-exit-status", status),
            Self::FailsAfterTheRightBoard => say!(language, "note-fails-after-the-right-board"),
            Self::VariesOnOneThread(setting) => {
                say!(language, "note-varies-on-one-thread", setting)
            }
            Self::RefusesOblongBoards => say!(language, "note-refuses-oblong-boards"),
            Self::RefusesUnevenBands => say!(language, "note-refuses-uneven-bands"),
            Self::OnlyUnevenBandsFail => say!(language, "note-only-uneven-bands-fail"),
            Self::NoKnownBug { is_right_on_one_thread } => {
                say!(language, "note-no-known-bug", is_right_on_one_thread)
            }
            Self::DiagnosisRanOutOfTime { seconds } => {
                let time = figures::seconds(*seconds, 2, language);
                say!(language, "note-diagnosis-out-of-time", time)
            }
            Self::CasesSeen {
                generations,
                starts,
                unseen_when_live,
                unseen_when_dead,
                is_weak,
            } => {
                let seen = say!(language, "note-generations-seen", generations, starts);
                format!(
                    "{seen} {}",
                    unseen_cases(unseen_when_live, unseen_when_dead, *is_weak, language)
                )
            }
            Self::StartTooWeak => say!(language, "note-start-too-weak"),
            Self::OnlyCounts => say!(language, "note-only-counts"),
            Self::NotTested(Failure { setting, fault }) => {
                say!(language, "note-not-tested", setting, fault)
            }
            Self::WrongInSomeRuns { wrong, runs } => {
                say!(language, "note-wrong-in-some-runs", wrong, runs)
            }
        }
    }
}

fn unseen_cases(when_live: &[u8], when_dead: &[u8], is_weak: bool, language: Language) -> String {
    let live =
        neighbours(when_live, language).map(|neighbours| say!(language, "case-live", neighbours));
    let dead =
        neighbours(when_dead, language).map(|neighbours| say!(language, "case-dead", neighbours));
    if live.is_none() && dead.is_none() {
        return say!(language, "note-all-cases-seen");
    }
    let cases = [live, dead].into_iter().flatten().collect::<Vec<_>>().join("; ");
    say!(
        language,
        "note-cases-unseen",
        seen = 18 - when_live.len() - when_dead.len(),
        cases,
        is_weak
    )
}

impl Words for Doubt {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NoBoard => say!(language, "doubt-no-board"),
            Self::EmptyBoards => say!(language, "doubt-empty-boards"),
            Self::UnchangedBoards => say!(language, "doubt-unchanged-boards"),
            Self::UnrelatedBoards => say!(language, "doubt-unrelated-boards"),
            Self::SwappedSymbols => say!(language, "doubt-swapped-symbols"),
            Self::SameForAnyGenerations => say!(language, "doubt-same-for-any-generations"),
            Self::Misread => say!(language, "doubt-misread"),
            Self::NotAfterItsCount => say!(language, "doubt-not-after-its-count"),
            Self::CountNotShown => say!(language, "doubt-count-not-shown"),
            Self::CountVaries => say!(language, "doubt-count-varies"),
            Self::NoBirths => say!(language, "doubt-no-births"),
            Self::FramesStand => say!(language, "doubt-frames-stand"),
            Self::FramesUnrelated => say!(language, "doubt-frames-unrelated"),
        }
    }
}

impl Words for Demand {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Sizes(sizes) => say!(language, "demand-sizes", sizes = language.all_of(sizes)),
            Self::Generations(generations) => say!(language, "demand-generations", generations),
            Self::SquareBoards => say!(language, "demand-square-boards"),
            Self::Threads(counts) => {
                say!(language, "demand-threads", counts = language.all_of(counts))
            }
            Self::ThreadsDivideRows => say!(language, "demand-threads-divide-rows"),
            Self::NoThreadCount => say!(language, "demand-no-thread-count"),
            Self::Torus => say!(language, "demand-torus"),
            Self::CountsTheStart => say!(language, "demand-counts-the-start"),
            Self::NoLastNewline => say!(language, "demand-no-last-newline"),
            Self::ItsOwnStart => say!(language, "demand-its-own-start"),
            Self::SmallBoards => say!(language, "demand-small-boards"),
            Self::NoEdges => say!(language, "demand-no-edges"),
            Self::EitherEdges => say!(language, "demand-either-edges"),
            Self::NotTheFirstGeneration => say!(language, "demand-not-the-first-generation"),
        }
    }
}

/// The bug in a few words.
impl Words for Bug {
    fn words(&self, language: Language) -> String {
        explanation(*self, language).0
    }
}

/// Where to look for a bug.
pub(crate) fn advice_on(bug: Bug, language: Language) -> String {
    explanation(bug, language).1
}

fn explanation(bug: Bug, l: Language) -> (String, String) {
    match bug {
        Bug::WrappedEdges => (say!(l, "bug-wrapped-edges"), say!(l, "advice-wrapped-edges")),
        Bug::JoinedRows => (say!(l, "bug-joined-rows"), say!(l, "advice-joined-rows")),
        Bug::FrozenRing => (say!(l, "bug-frozen-ring"), say!(l, "advice-frozen-ring")),
        Bug::WipedRing => (say!(l, "bug-wiped-ring"), say!(l, "advice-wiped-ring")),
        Bug::ExtraGeneration => {
            (say!(l, "bug-extra-generation"), say!(l, "advice-extra-generation"))
        }
        Bug::MissingGeneration => {
            (say!(l, "bug-missing-generation"), say!(l, "advice-missing-generation"))
        }
        Bug::InPlace => (say!(l, "bug-in-place"), say!(l, "advice-in-place")),
        Bug::Transposed => (say!(l, "bug-transposed"), say!(l, "advice-transposed")),
        Bug::LeftoverRows => (say!(l, "bug-leftover-rows"), say!(l, "advice-leftover-rows")),
        Bug::Seams => (say!(l, "bug-seams"), say!(l, "advice-seams")),
        Bug::Race => (say!(l, "bug-race"), say!(l, "advice-race")),
        Bug::WrongRule => (say!(l, "bug-wrong-rule"), say!(l, "advice-wrong-rule")),
        Bug::WrongNeighbours => {
            (say!(l, "bug-wrong-neighbours"), say!(l, "advice-wrong-neighbours"))
        }
        Bug::EdgeCells => (say!(l, "bug-edge-cells"), say!(l, "advice-edge-cells")),
        Bug::UnwrittenCells => (say!(l, "bug-unwritten-cells"), say!(l, "advice-unwritten-cells")),
        Bug::UninitialisedMemory => {
            (say!(l, "bug-uninitialised-memory"), say!(l, "advice-uninitialised-memory"))
        }
        Bug::LargeBoards => (say!(l, "bug-large-boards"), say!(l, "advice-large-boards")),
        Bug::Deadlock => (say!(l, "bug-deadlock"), say!(l, "advice-deadlock")),
    }
}

impl Words for Evidence {
    fn words(&self, language: Language) -> String {
        match self {
            Self::GivesNextGeneration => say!(language, "evidence-next-generation"),
            Self::StepsWhenAskedForNone => say!(language, "evidence-one-step-for-none"),
            Self::GivesGenerationBefore => say!(language, "evidence-generation-before"),
            Self::StaysAtFirstGeneration => say!(language, "evidence-first-generation"),
            Self::StepsOnceForTwo => say!(language, "evidence-one-step-for-two"),
            Self::SeesNewStates => say!(language, "evidence-new-states"),
            Self::ResultsAreMirrored => say!(language, "evidence-mirrored"),
            Self::OnlyOblongBoardsFail(failure) => say!(language, "evidence-oblong", failure),
            Self::OnlyLargeBoardsFail(failure) => say!(language, "evidence-large", failure),
            Self::NothingSurvives => say!(language, "evidence-nothing-survives"),
            Self::KeepsOlderState { when_live, when_dead } => {
                older_state(when_live, when_dead, language)
            }
            Self::Miscounts(cells) => language
                .all_of(cells.iter().map(|&(place, times)| miscount(place, times, language))),
            Self::BreaksRule(errors) => errors.words(language),
            Self::NoCountDecides => say!(language, "evidence-no-count-decides"),
            Self::AtEdges { flaw, is_only_later: false } => flaw.words(language),
            Self::AtEdges { flaw, is_only_later: true } => {
                say!(language, "evidence-only-later", flaw)
            }
            Self::HiddenRing { is_frozen } => say!(language, "evidence-hidden-ring", is_frozen),
            Self::JunkAroundTheSecondBuffer => say!(language, "evidence-second-buffer"),
            Self::WrongOnlyNearEdges => say!(language, "evidence-near-edges"),
            Self::HangsAfterOneFrame(failure) => {
                say!(language, "evidence-one-frame", fault = failure.fault)
            }
            Self::ChangesWithNewMemory(setting) => say!(language, "evidence-new-memory", setting),
            Self::ResultsVary(setting) => say!(language, "evidence-varies", setting),
            Self::ResultsVaryOnOwnThreads { setting, threads } => {
                say!(language, "evidence-varies-on-own-threads", setting, threads)
            }
            Self::Hangs(Failure { setting, fault }) => {
                say!(language, "evidence-hangs", setting, fault)
            }
            Self::UnevenBoardBreaks(failure) => say!(language, "evidence-uneven-board", failure),
            Self::LeftoversAreWrong { setting, lines, are_columns: false } => {
                say!(language, "evidence-leftover-rows", setting, rows = lines)
            }
            Self::LeftoversAreWrong { setting, lines, are_columns: true } => {
                say!(language, "evidence-leftover-columns", setting, columns = lines)
            }
            Self::ChangesOnlyAtSeams(setting) => say!(language, "evidence-seams", setting),
        }
    }
}

/// `2 or 3 neighbours`, or `None` for no counts.
fn neighbours(counts: &[u8], language: Language) -> Option<String> {
    let (list, most) = (language.any_of(counts), counts.last()?);
    Some(say!(language, "neighbours", list, is_one = *most == 1 && counts.len() == 1))
}

fn older_state(when_live: &[u8], when_dead: &[u8], language: Language) -> String {
    match (neighbours(when_live, language), neighbours(when_dead, language)) {
        (Some(live), Some(dead)) => say!(language, "evidence-both-keep-older-state", live, dead),
        (Some(live), None) => say!(language, "evidence-live-keeps-older-state", live),
        (None, dead) => {
            say!(language, "evidence-dead-keeps-older-state", dead = dead.unwrap_or_default())
        }
    }
}

fn miscount(place: Direction, times: u8, language: Language) -> String {
    let place = match place {
        Direction::Centre => return say!(language, "evidence-counts-itself"),
        Direction::UpperLeft => say!(language, "neighbour-upper-left"),
        Direction::Upper => say!(language, "neighbour-upper"),
        Direction::UpperRight => say!(language, "neighbour-upper-right"),
        Direction::Left => say!(language, "neighbour-left"),
        Direction::Right => say!(language, "neighbour-right"),
        Direction::LowerLeft => say!(language, "neighbour-lower-left"),
        Direction::Lower => say!(language, "neighbour-lower"),
        Direction::LowerRight => say!(language, "neighbour-lower-right"),
    };
    say!(language, "evidence-miscounted", place, times)
}

impl Words for RuleErrors {
    fn words(&self, language: Language) -> String {
        let with = |counts: &[u8]| neighbours(counts, language);
        let errors = [
            with(&self.also_born).map(|neighbours| say!(language, "rule-also-born", neighbours)),
            with(&self.not_born).map(|neighbours| say!(language, "rule-not-born", neighbours)),
            with(&self.also_survives)
                .map(|neighbours| say!(language, "rule-also-survives", neighbours)),
            with(&self.dies).map(|neighbours| say!(language, "rule-dies", neighbours)),
        ];
        language.all_of(errors.into_iter().flatten())
    }
}

impl Words for EdgeFlaw {
    fn words(&self, language: Language) -> String {
        let mut parts = Vec::new();
        match self {
            Self::FrozenRing => parts.push(say!(language, "edges-frozen")),
            Self::WipedRing => parts.push(say!(language, "edges-wiped")),
            Self::JoinedRows => parts.push(say!(language, "edges-joined-rows")),
            Self::Wraps { top_to_bottom, left_to_right } => {
                if *top_to_bottom {
                    parts.push(say!(language, "edges-top-to-bottom"));
                }
                if *left_to_right {
                    parts.push(say!(language, "edges-left-to-right"));
                }
            }
            Self::Places { has_dead_edges_on_torus, wrong } => {
                if *has_dead_edges_on_torus {
                    parts.push(say!(language, "edges-dead-on-torus"));
                }
                parts.extend(
                    wrong.iter().map(|&(place, beyond)| wrong_place(place, beyond, language)),
                );
            }
        }
        language.all_of(parts)
    }
}

fn wrong_place(place: Direction, beyond: Option<Beyond>, language: Language) -> String {
    let place = match place {
        Direction::UpperLeft => say!(language, "place-upper-left"),
        Direction::Upper => say!(language, "place-top"),
        Direction::UpperRight => say!(language, "place-upper-right"),
        Direction::Left => say!(language, "place-left"),
        Direction::Centre => say!(language, "place-centre"),
        Direction::Right => say!(language, "place-right"),
        Direction::LowerLeft => say!(language, "place-lower-left"),
        Direction::Lower => say!(language, "place-bottom"),
        Direction::LowerRight => say!(language, "place-lower-right"),
    };
    match beyond {
        Some(Beyond::DeadCells) => say!(language, "beyond-dead-cells", place),
        Some(Beyond::OppositeEdge) => say!(language, "beyond-opposite-edge", place),
        Some(Beyond::NextRow) => say!(language, "beyond-next-row", place),
        Some(Beyond::OwnCopies) => say!(language, "beyond-own-copies", place),
        Some(Beyond::LiveCells) => say!(language, "beyond-live-cells", place),
        Some(Beyond::Frozen) => say!(language, "beyond-frozen", place),
        Some(Beyond::Wiped) => say!(language, "beyond-wiped", place),
        None => say!(language, "beyond-unknown", place),
    }
}

/// The boards side by side.
impl Words for Picture {
    fn words(&self, language: Language) -> String {
        let mut panels = vec![
            (say!(language, "picture-input"), self.input.clone()),
            (say!(language, "picture-expected"), self.expected.clone()),
        ];
        if let Some(actual) = &self.actual {
            let marks = |(actual, expected): (&String, &String)| -> String {
                let cells = actual.chars().zip(expected.chars());
                cells.map(|(a, b)| if a == b { '.' } else { 'X' }).collect()
            };
            let differences = actual.iter().zip(&self.expected).map(marks).collect();
            panels.push((say!(language, "picture-actual"), actual.clone()));
            panels.push((say!(language, "picture-differs"), differences));
        }
        // The last heading may be longer, since nothing follows it.
        let headings = panels[..panels.len().min(3)].iter().map(|(heading, _)| heading);
        let width = headings.chain(&self.input).map(|text| text.chars().count()).max().unwrap_or(0);
        let mut text = String::new();
        for line in 0..=self.input.len() {
            let mut cells = Vec::new();
            for (heading, rows) in &panels {
                let cell = if line == 0 { Some(heading) } else { rows.get(line - 1) };
                cells.push(format!("{:width$}", cell.map_or("", String::as_str)));
            }
            text += cells.join("   ").trim_end();
            text.push('\n');
        }
        if let Some([rows, columns]) = &self.part {
            let (top, left) = (rows.start + 1, columns.start + 1);
            text +=
                &say!(language, "picture-part", top, bottom = rows.end, left, right = columns.end);
            text.push('\n');
        }
        text
    }
}
