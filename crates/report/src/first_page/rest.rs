//! The command that measures what a sweep has left out.

use crate::{
    document::{Block, Document},
    say,
    store::Status,
    study::{Row, Study},
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    for (place, source) in study.sources.iter().enumerate() {
        let is_left = |row: &&Row| row.source == place && row.status() == Status::Skipped;
        let left: Vec<&Row> = study.rows.iter().filter(is_left).collect();
        if left.is_empty() && source.ending.is_some() {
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
