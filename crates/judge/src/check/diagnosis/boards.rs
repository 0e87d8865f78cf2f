//! What changes on a large or an oblong board.

use lifebench_programs::FaultKind;

use super::{function::Function, record::Diagnosis};
use crate::check::{
    battery::{Tested, Topic, is_any_wrong, trials_of},
    case::Trial,
    examiner::{Examiner, Halt},
    findings::Evidence,
    summary::Note,
};

/// What the program did on the small square boards.
struct Usual<'a> {
    base_threads: usize,
    function: Option<&'a Function>,
    gives_boards: bool,
    /// No test of one generation has failed, and no other bug is known.
    is_right: bool,
    is_right_in_long_and_threaded_runs: bool,
}

impl Usual<'_> {
    /// Whether a trial shows a fault that the small boards did not.
    fn is_new(&self, trial: &Trial) -> bool {
        let has_hung = trial.fault() == Some(FaultKind::Hung);
        if !trial.is_wrong() || (has_hung && trial.case.threads > 1) {
            return false;
        }
        // Otherwise only a program that has shown no other fault can blame the board.
        if trial.case.threads != self.base_threads || trial.case.generations > 1 {
            return self.is_right && self.is_right_in_long_and_threaded_runs;
        }
        let Some(step) = trial.step() else { return self.gives_boards };
        self.is_right || self.function.is_some_and(|function| !function.explains(&step))
    }
}

/// `function` is what the program computes in one generation.
pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    function: Option<&Function>,
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let small = trials_of(results, &[Topic::Ring]);
    let others = [Topic::EvenBands, Topic::UnevenBands, Topic::Repeats, Topic::Generations];
    let usual = Usual {
        base_threads: examiner.base_threads,
        function,
        gives_boards: small.iter().all(|trial| trial.board().is_some()),
        is_right: !is_any_wrong(results, &[Topic::Ring]) && !diagnosis.has_any(),
        is_right_in_long_and_threaded_runs: !is_any_wrong(results, &others),
    };
    // A program of fixed sizes ran its small tests on one of them, and may take smaller ones.
    let usual_cells = small.first().map_or(0, |trial| trial.case.board.size().cells());
    for topic in [Topic::Large, Topic::Oblong] {
        let is_telling = |trial: &&Trial| {
            let cells = trial.case.board.size().cells();
            usual.is_new(trial)
                && (cells > usual_cells || (topic == Topic::Oblong && cells < usual_cells))
        };
        let Some(trial) = trials_of(results, &[topic]).into_iter().find(is_telling) else {
            continue;
        };
        examiner.halt_if_late()?;
        let new = examiner.on_a_new_board(&trial.case)?;
        let Some(failure) = trial.failure() else { continue };
        if !usual.is_new(&examiner.run(new)?) {
            continue;
        }
        match topic {
            Topic::Large => diagnosis.add(Evidence::OnlyLargeBoardsFail(failure)),
            _ if failure.fault.kind() == FaultKind::Refused => {
                diagnosis.notes.push(Note::RefusesOblongBoards)
            }
            _ => diagnosis.add(Evidence::OnlyOblongBoardsFail(failure)),
        }
    }
    Ok(())
}
