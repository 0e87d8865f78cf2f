//! The command that measures what a sweep has left out.

use lifebench_programs::FaultKind;

use crate::{
    document::{Block, Document},
    say,
    store::Status,
    study::{Row, Study},
    units,
};

/// A longer time limit would let it finish, as it would not a run that hangs.
fn was_too_slow(row: &Row) -> bool {
    let fault = row.failure.as_ref().and_then(|failure| failure.fault.as_ref());
    row.status() == Status::Timeout && fault.is_some_and(|fault| fault.kind() == FaultKind::Slow)
}

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    let subject = study.plan().subject();
    for place in 0..study.sources.len() {
        let is_in_the_table = |row: &&Row| subject.is_none_or(|id| id == row.configuration.entrant);
        let rows = study.rows.iter().filter(is_in_the_table).filter(|row| row.source == place);
        let left: Vec<&Row> =
            rows.filter(|row| row.status() == Status::Skipped || was_too_slow(row)).collect();
        let lacks_samples = study.record.ending.is_none() && study.sources[place].ending.is_none();
        if left.is_empty() && !lacks_samples {
            continue;
        }
        // Only the build that began a sweep can go on with it, so that of an earlier release has no command.
        let Some(command) = study.command_for_the_rest(place) else { continue };
        let seconds: Option<f64> = left.iter().map(|row| row.estimated_seconds).sum();
        document.paragraph(match seconds.filter(|_| !left.is_empty()) {
            Some(seconds) => {
                let time = units::rough_duration(seconds, language);
                say!(language, "to-measure-the-rest-in", configurations = left.len(), time)
            }
            None => say!(language, "to-measure-the-rest"),
        });
        document.blocks.push(Block::Command(command));
    }
}
