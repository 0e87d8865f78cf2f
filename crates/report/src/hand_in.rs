//! The short report that a student hands in: one program, and the assignment's own table.

use std::path::Path;

use lifebench_engine::Boundary;
use lifebench_harness::{files::Named, findings, shown::sample_counts};
use lifebench_programs::profile::Verification;

use crate::{
    Language,
    chart::{self, Measure},
    document::{Block, Document, Table},
    figures::{self, Unit},
    findings::Writer,
    findings::own_verification,
    headings::OVERSUBSCRIBED,
    plan::{EntrantId, Plan},
    ranking::{BASELINE, Clock},
    render, say,
    stats::Estimate,
    store::Status,
    study::{Row, Study},
    units,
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
    pub study: &'a Study,
    pub entrant: EntrantId,
    pub language: Language,
    pub title: Option<String>,
    pub author: Option<String>,
}

impl HandIn<'_> {
    /// The program of this name. Without one, the only contestant, or else lifebench.
    pub fn entrant_named(plan: &Plan, name: Option<&str>) -> Result<EntrantId, String> {
        match name {
            None if plan.contestants.len() == 1 => Ok(EntrantId(plan.entrants().len() - 1)),
            None | Some(crate::plan::OWN_NAME) => Ok(BASELINE),
            Some(name) => plan.entrants().find(|&id| plan.name(id) == name).ok_or_else(|| {
                format!(
                    "no program is named `{name}`; the sweep has {}",
                    units::listed(plan.entrants().map(|id| plan.name(id)))
                )
            }),
        }
    }

    /// The report, named `name`, after any charts that it needs beside it.
    pub fn files(&self, name: &str, form: Form) -> Vec<Named> {
        let document = self.document(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let (mut files, text) = match form {
            Form::Html => (Vec::new(), render::html::render(&document)),
            Form::Latex => (Vec::new(), render::latex::render(&document)),
            Form::Markdown => (document.chart_files(), render::markdown::render_marked(&document)),
            Form::Csv => (Vec::new(), self.csv()),
        };
        files.push((name.to_owned(), text.into_bytes()));
        files
    }

    fn rows(&self) -> std::slice::Iter<'_, Row> {
        self.study.rows_of(self.entrant)
    }

    fn unit(&self) -> Unit {
        Unit::for_rows(self.rows())
    }

    /// The time and its uncertainty in the table's unit, to the same decimal place.
    fn time_cells(&self, time: Estimate) -> [String; 2] {
        let unit = self.unit();
        let text = unit.number(time);
        let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let steps = 10_f64.powi(decimals as i32);
        let rounded_up = |reach: f64| (reach / unit.seconds() * steps).ceil().max(1.0) / steps;
        let reach = time.reach().map(|reach| format!("±{:.decimals$}", rounded_up(reach)));
        [text, reach.unwrap_or_default()].map(|cell| self.language.number(cell))
    }

    fn threads_cell(&self, row: &Row) -> String {
        match row.configuration.threads {
            1 => say!(self.language, "sequential"),
            threads => threads.to_string(),
        }
    }

    fn headings(&self) -> [String; 4] {
        let language = self.language;
        [
            say!(language, "hand-in-size"),
            say!(language, "hand-in-generations"),
            say!(language, "column-threads"),
            match self.study.plan().verification(self.entrant) {
                Verification::None => {
                    say!(language, "hand-in-time-unverified", unit = self.unit().symbol())
                }
                _ => say!(language, "hand-in-time", unit = self.unit().symbol()),
            },
        ]
    }

    fn csv(&self) -> String {
        /// More than a time is ever known to, so that a sheet's own arithmetic loses nothing.
        const DIGITS: usize = 6;

        let delimiter = say!(self.language, "csv-delimiter").as_bytes()[0];
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let mut write =
            |line: [String; 4]| writer.write_record(line).expect("memory takes every write");
        write(self.headings());
        let unit = self.unit();
        for row in self.rows() {
            let time = row.time.map(|time| units::significant(time.value / unit.seconds(), DIGITS));
            let size = format!("{}x{}", row.workload.size.rows(), row.workload.size.columns());
            let time = self.language.number(time.unwrap_or_default());
            write([size, row.workload.generations.to_string(), self.threads_cell(row), time]);
        }
        let bytes = writer.into_inner().expect("memory takes every write");
        let text = String::from_utf8_lossy(&bytes);
        // The mark lets Excel see UTF-8, which the Portuguese headings need.
        if text.is_ascii() { text.into_owned() } else { format!("\u{FEFF}{text}") }
    }

    fn document(&self, stem: &str) -> Document {
        let (study, id, language) = (self.study, self.entrant, self.language);
        let mut document = Document::new(language);
        self.write_opening(&mut document);
        self.write_table(&mut document);
        if self.rows().any(Row::is_scaled) {
            document.heading(2, say!(language, "charts-heading"));
            for (kind, measure) in
                [("speedup", Measure::Speedup), ("efficiency", Measure::Efficiency)]
            {
                document.chart(
                    &format!("{stem}-{kind}.svg"),
                    chart::scaling(study, id, measure, language),
                );
            }
            if self.rows().any(|row| {
                row.is_scaled() && row.speedup.is_some_and(|each| each.interval.is_some())
            }) {
                document.paragraph(say!(language, "hand-in-chart-key"));
            }
        }
        let writer = Writer::new(study, id, language);
        let findings = findings::all(study, id).iter().map(|each| writer.finding(each)).collect();
        document.heading(2, say!(language, "hand-in-findings"));
        document.blocks.push(Block::List(findings));
        document.heading(2, say!(language, "hand-in-method"));
        document.sentences(self.method());
        document
    }

    fn write_opening(&self, document: &mut Document) {
        let (record, language) = (&self.study.record, self.language);
        document.heading(1, self.title.clone().unwrap_or_else(|| say!(language, "hand-in-title")));
        document.blocks.extend(self.author.clone().map(Block::Byline));

        let mut parts = record.date.split('-');
        let [year, month, day] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let date = say!(language, "date", year, month, day);
        let machine = &record.machine;
        let memory = language.number(units::memory(machine.memory_bytes));
        let (cpu, cores, os) = (&machine.cpu, machine.usable_cores, &machine.os);
        let mut sentences = vec![
            say!(language, "hand-in-about", program = record.plan.name(self.entrant), date),
            say!(language, "hand-in-machine", cpu, cores, memory, os),
        ];
        if machine.is_virtual == Some(true) {
            sentences.push(say!(language, "hand-in-virtual"));
        }
        document.sentences(sentences);
        if record.ending.is_none() {
            document.paragraph(say!(language, "hand-in-unfinished"));
        }
        if record.was_loaded() {
            document.paragraph(say!(language, "hand-in-loaded"));
        }
    }

    fn write_table(&self, document: &mut Document) {
        let language = self.language;
        let mut key = vec![say!(language, "hand-in-key", is_weak = self.study.plan().weak)];
        if self.rows().any(|row| row.time.is_some_and(|time| time.interval.is_none())) {
            key.push(say!(language, "hand-in-key-few-samples"));
        }
        if self.rows().any(|row| row.is_oversubscribed) {
            key.push(say!(language, "hand-in-key-crowded"));
        }
        document.heading(2, say!(language, "times"));
        document.sentences(key);

        let [size, others @ ..] = self.headings();
        let uncertainty = say!(language, "hand-in-uncertainty", unit = self.unit().symbol());
        let mut table = Table::of_words([size])
            .and_numbers(others)
            .and_numbers([uncertainty, say!(language, "speedup")]);
        for row in self.rows() {
            let mut threads = self.threads_cell(row);
            if row.is_oversubscribed {
                threads += &format!(" {OVERSUBSCRIBED}");
            }
            let [time, uncertainty] = match row.time {
                Some(time) => self.time_cells(time),
                None => [self.why_untimed(row), String::new()],
            };
            let speedup = self.study.shown_speedup(row).map(figures::ratio).unwrap_or_default();
            let (size, generations) =
                (units::board(row.workload.size), row.workload.generations.to_string());
            table.row([size, generations, threads, time, uncertainty, language.number(speedup)]);
        }
        document.table(table);
    }

    fn why_untimed(&self, row: &Row) -> String {
        match row.status() {
            Status::Wrong => say!(self.language, "hand-in-wrong"),
            Status::Failed => say!(self.language, "hand-in-failed"),
            Status::Timeout => say!(self.language, "hand-in-timeout"),
            Status::Ok | Status::Skipped => say!(self.language, "hand-in-not-run"),
        }
    }

    fn method(&self) -> Vec<String> {
        let (plan, language) = (self.study.plan(), self.language);
        let Some((fewest, most)) = sample_counts(self.rows()) else {
            return vec![say!(language, "hand-in-no-times")];
        };
        let game = plan.game_of(self.entrant);
        let is_torus = game.boundary == Boundary::Torus;
        let game = say!(language, "hand-in-game", rule = game.rule, is_torus);
        let mut sentences = match plan.verification(self.entrant) {
            Verification::Exact if !plan.has_own_board(self.entrant) => {
                vec![say!(language, "hand-in-verified"), game]
            }
            Verification::Cropped => vec![say!(language, "hand-in-verified-cropped"), game],
            Verification::Unbounded => vec![say!(language, "hand-in-unverified")],
            kind => {
                let stated = plan.contestant(self.entrant).and_then(|own| own.profile.boundary);
                let game = Some(game).filter(|_| kind.checks_something() && stated.is_some());
                own_verification(plan, self.entrant, language).into_iter().chain(game).collect()
            }
        };
        if fewest == most {
            sentences.push(say!(language, "hand-in-runs-each", runs = most));
        } else {
            sentences.push(say!(language, "hand-in-runs-from-to", fewest, most));
        }
        sentences.push(say!(
            language,
            "hand-in-clock",
            is_process = self.study.clock() == Clock::Process
        ));
        sentences.push(say!(language, "hand-in-tool", version = self.study.record.build.version));
        sentences
    }
}
