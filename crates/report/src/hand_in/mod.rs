//! The short report that a student hands in: one program, and the assignment's own table.

mod method;
mod table;

use std::path::Path;

use lifebench_harness::{files::Named, findings};

use crate::{
    Language,
    chart::{self, Measure},
    document::{Block, Document},
    figures,
    findings::Writer,
    headings, joined_text, lost_time,
    plan::{EntrantId, OWN_NAME, Plan},
    ranking::ENGINE,
    render, say, side_by_side,
    store::Status,
    study::{Row, Study},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Html,
    Markdown,
    Latex,
    Csv,
}

impl Form {
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let forms = [
            ("html", Self::Html),
            ("htm", Self::Html),
            ("md", Self::Markdown),
            ("tex", Self::Latex),
            ("csv", Self::Csv),
        ];
        forms.into_iter().find(|(known, _)| *known == extension).map(|(_, form)| form)
    }
}

pub struct HandIn<'a> {
    /// The program in each study that has it. There is at least one.
    pub programs: Vec<(&'a Study, EntrantId)>,
    pub language: Language,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The student's own text, with a blank line between its paragraphs.
    pub notes: String,
}

impl HandIn<'_> {
    /// The program of this name. Without one, the only contestant, or else the first entrant.
    pub fn entrant_named(plan: &Plan, name: Option<&str>) -> Option<EntrantId> {
        match name {
            None if plan.contestants.len() == 1 => plan.entrants().last(),
            None => plan.entrants().next(),
            Some(OWN_NAME) if !plan.alone => Some(ENGINE),
            Some(name) => plan.entrants().find(|&id| plan.name(id) == name),
        }
    }

    /// The report, named `name`, after any charts that it needs beside it.
    pub fn files(&self, name: &str, form: Form) -> Vec<Named> {
        let document = self.document(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let (mut files, text) = match form {
            Form::Html => (Vec::new(), render::html::render(&document)),
            Form::Latex => (Vec::new(), render::latex::render(&document)),
            Form::Markdown => (document.chart_files(), render::markdown::render_marked(&document)),
            Form::Csv => (Vec::new(), table::csv(&self.parts(), &self.paragraphs())),
        };
        files.push((name.to_owned(), text.into_bytes()));
        files
    }

    fn parts(&self) -> Vec<Part<'_>> {
        self.programs
            .iter()
            .map(|&(study, id)| Part { study, id, language: self.language })
            .collect()
    }

    fn paragraphs(&self) -> Vec<String> {
        let lines: Vec<&str> = self.notes.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| lines.join(" ")).collect()
    }

    fn document(&self, stem: &str) -> Document {
        let language = self.language;
        let mut document = Document::new(language);
        document.heading(1, self.title.clone().unwrap_or_else(|| say!(language, "hand-in-title")));
        document.blocks.extend(self.author.clone().map(Block::Byline));
        if let [part] = self.parts()[..] {
            part.write_results(&mut document, stem);
            self.write_notes(&mut document);
            method::write(&mut document, part);
            return document;
        }
        side_by_side::write_overview(&mut document, &self.programs);
        self.write_notes(&mut document);
        for (number, part) in (1..).zip(self.parts()) {
            let mut section = Document::new(language);
            part.write_results(&mut section, stem);
            method::write(&mut section, part);
            document.section(headings::folders(part.study), section, number);
        }
        document
    }

    fn write_notes(&self, document: &mut Document) {
        let paragraphs = self.paragraphs();
        if !paragraphs.is_empty() {
            document.heading(2, say!(self.language, "hand-in-notes"));
            document.blocks.extend(paragraphs.into_iter().map(Block::Paragraph));
        }
    }
}

/// The program in one study.
#[derive(Clone, Copy)]
struct Part<'a> {
    study: &'a Study,
    id: EntrantId,
    language: Language,
}

impl<'a> Part<'a> {
    fn rows(self) -> std::slice::Iter<'a, Row> {
        self.study.rows_of(self.id)
    }

    /// The charts' files are named after the report's `stem`.
    fn write_results(self, document: &mut Document, stem: &str) {
        let Self { study, id, language } = self;
        self.write_opening(document);
        table::write(document, self);
        if self.rows().any(Row::is_scaled) {
            document.heading(2, say!(language, "charts-heading"));
            for (kind, measure) in
                [("speedup", Measure::Speedup), ("efficiency", Measure::Efficiency)]
            {
                let chart = chart::scaling(study, id, measure, language);
                document.chart(&format!("{stem}-{kind}.svg"), chart);
            }
            let has_bar = |row: &Row| {
                row.is_scaled() && row.speedup.is_some_and(|each| each.interval.is_some())
            };
            if self.rows().any(has_bar) {
                let are_all = self.rows().filter(|row| row.is_scaled()).all(has_bar);
                document.paragraph(say!(language, "hand-in-chart-key", are_all));
            }
        }
        let writer = Writer::new(study, id, language);
        let findings: Vec<String> =
            findings::all(study, id).iter().map(|each| writer.finding(each)).collect();
        if !findings.is_empty() {
            document.heading(2, say!(language, "hand-in-findings"));
            document.blocks.push(Block::List(findings));
        }
        lost_time::write(document, study, id, &format!("{stem}-losses.svg"));
    }

    fn write_opening(self, document: &mut Document) {
        let (record, language) = (&self.study.record, self.language);
        let machine = &record.machine;
        let memory = figures::memory(machine.memory_bytes, language);
        let (cpu, cores, os) = (&machine.cpu, machine.usable_cores, &machine.os);
        let (program, date) = (record.plan.name(self.id), headings::dates(self.study, language));
        let mut sentences = vec![
            say!(language, "hand-in-about", program, date),
            say!(language, "hand-in-machine", cpu, cores, memory, os),
        ];
        if machine.is_virtual == Some(true) {
            sentences.push(say!(language, "hand-in-virtual"));
        }
        document.sentences(sentences);
        document.sentences(joined_text::sentences(self.study, self.rows(), language));
        if record.ending.is_none() {
            let lacks_times = self.rows().any(|row| row.status() == Status::Skipped);
            document.paragraph(say!(language, "hand-in-unfinished", lacks_times));
        }
        if record.was_loaded() {
            document.paragraph(say!(language, "hand-in-loaded"));
        }
    }
}
