//! What changes on a large or an oblong board.

use lifebench_programs::FaultKind;

use super::{
    function::{Function, Step},
    record::Diagnosis,
};
use crate::check::{
    battery::{Tested, Topic, is_any_wrong, trials_of},
    case::Trial,
    findings::Evidence,
    summary::Note,
};

/// How the search for other bugs ended.
#[derive(Clone, Copy)]
pub(super) enum Search<'a> {
    /// With the program's function, if it has one.
    Finished(Option<&'a Function>),
    CutShort,
}

/// What the program did on the small square boards.
struct Usual<'a> {
    base_threads: usize,
    search: Search<'a>,
    gives_boards: bool,
    is_right: bool,
    is_right_in_long_and_threaded_runs: bool,
}

impl Usual<'_> {
    /// Whether a wrong trial shows something that the small boards did not.
    fn is_new(&self, trial: &Trial, diagnosis: &Diagnosis) -> bool {
        let has_hung = trial.fault() == Some(FaultKind::Hung);
        // A search that was cut short has not ruled out another bug.
        let (is_first_fault, function) = match self.search {
            Search::Finished(function) => (self.is_right && !diagnosis.has_any(), function),
            Search::CutShort => (false, None),
        };
        // With threads, only a program that has shown no other fault can blame the board.
        if trial.case.threads != self.base_threads {
            return is_first_fault && self.is_right_in_long_and_threaded_runs && !has_hung;
        }
        let Some(step) = Step::of(trial) else {
            return self.gives_boards && !(has_hung && self.base_threads > 1);
        };
        let is_another_function = trial.case.generations == 1
            && function.is_some_and(|function| !function.explains(&step));
        is_another_function || is_first_fault
    }
}

pub(super) fn diagnose(
    base_threads: usize,
    results: &[Tested],
    search: Search<'_>,
    diagnosis: &mut Diagnosis,
) {
    let small = trials_of(results, &[Topic::Ring]);
    let others = [Topic::EvenBands, Topic::UnevenBands, Topic::Repeats, Topic::Generations];
    let usual = Usual {
        base_threads,
        search,
        gives_boards: small.iter().all(|trial| trial.board().is_some()),
        is_right: !is_any_wrong(results, &[Topic::Ring]),
        is_right_in_long_and_threaded_runs: !is_any_wrong(results, &others),
    };
    // A program of fixed sizes ran its small tests on one of them.
    let usual_size = small.first().map(|trial| trial.case.board.size());
    for topic in [Topic::Large, Topic::Oblong] {
        let is_telling = |trial: &&Trial| {
            trial.is_wrong()
                && Some(trial.case.board.size()) != usual_size
                && usual.is_new(trial, diagnosis)
        };
        let first = trials_of(results, &[topic]).into_iter().find(is_telling);
        match first.and_then(Trial::failure) {
            None => {}
            Some(failure) if topic == Topic::Large => {
                diagnosis.add(Evidence::OnlyLargeBoardsFail(failure));
            }
            Some(failure) if failure.fault.kind() == FaultKind::Refused => {
                diagnosis.notes.push(Note::RefusesOblongBoards);
            }
            Some(failure) => diagnosis.add(Evidence::OnlyOblongBoardsFail(failure)),
        }
    }
}
