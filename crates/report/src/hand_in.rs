//! The short report that a student hands in: one program, and the assignment's own table.

use std::{fmt::Display, path::Path};

use lifebench_engine::Boundary;
use lifebench_harness::files::Named;
use lifebench_programs::profile::Verification;

use crate::{
    Language, chart,
    document::{Block, Document, Table},
    figures::{self, OVERSUBSCRIBED, Unit, median_speedup, ordered_speedups},
    plan::{EntrantId, Plan},
    ranking::{BASELINE, Clock},
    render,
    stats::Estimate,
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
            Form::Html => (Vec::new(), render::html::render(&document, &self.language.word("tag"))),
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

    fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        self.language.say(key, values)
    }

    fn unit(&self) -> Unit {
        Unit::for_rows(self.rows())
    }

    /// The time and its uncertainty in the table's unit, to the same decimal place.
    fn time_cells(&self, time: Estimate) -> [String; 2] {
        let (shown, _) = figures::rounded(time);
        let scale = self.unit().seconds;
        let text = self.unit().number(time);
        let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let steps = 10_f64.powi(decimals as i32);
        let reach = figures::reach(time, shown).map(|reach| {
            format!("±{:.decimals$}", (reach / scale * steps).ceil().max(1.0) / steps)
        });
        [text, reach.unwrap_or_default()].map(|cell| self.language.number(cell))
    }

    fn key_cells(&self, row: &Row) -> [String; 3] {
        let threads = if row.configuration.threads == 1 {
            self.language.word("sequential")
        } else {
            row.configuration.threads.to_string()
        };
        [units::board(row.workload.size), row.workload.generations.to_string(), threads]
    }

    fn headings(&self) -> [String; 4] {
        ["size", "generations", "threads", "time"]
            .map(|key| self.say(key, &[("unit", &self.unit().symbol)]))
    }

    /// The mark lets Excel see UTF-8, which the Portuguese headings need.
    fn csv(&self) -> String {
        let delimiter = self.language.word("csv_delimiter");
        let lines = self.rows().map(|row| {
            let [size, generations, threads] = self.key_cells(row);
            let time = row.time.map(|time| {
                self.language.number(units::significant(time.value / self.unit().seconds, 6))
            });
            [size.replace(" × ", "x"), generations, threads, time.unwrap_or_default()]
        });
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter.as_bytes()[0]).from_writer(Vec::new());
        [self.headings()]
            .into_iter()
            .chain(lines)
            .try_for_each(|line| writer.write_record(line))
            .expect("memory takes every write");
        let text = String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write"))
            .into_owned();
        if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }
    }

    fn document(&self, stem: &str) -> Document {
        let (record, word) = (&self.study.record, |key: &str| self.language.word(key));
        let mut document = Document::default();
        document.heading(1, self.title.clone().unwrap_or_else(|| word("title")));
        document.blocks.extend(self.author.clone().map(Block::Byline));
        let (machine, mut date) = (&record.machine, record.date.split('-'));
        let [year, month, day] = [(); 3].map(|()| date.next().unwrap_or_default());
        let date = self.say("date", &[("year", &year), ("month", &month), ("day", &day)]);
        let memory = self.language.number(units::memory(machine.memory_bytes));
        let sentences = [
            self.say("about", &[("program", &record.plan.name(self.entrant)), ("date", &date)]),
            self.say(
                "machine",
                &[
                    ("cpu", &machine.cpu),
                    ("count", &machine.usable_cores),
                    ("memory", &memory),
                    ("os", &machine.os),
                ],
            ),
        ];
        document.paragraph(
            sentences
                .into_iter()
                .chain((machine.is_virtual == Some(true)).then(|| word("virtual")))
                .collect::<Vec<_>>()
                .join(" "),
        );
        let cautions = [(record.ending.is_none(), "unfinished"), (record.was_loaded(), "loaded")];
        cautions
            .into_iter()
            .filter(|(applies, _)| *applies)
            .for_each(|(_, key)| document.paragraph(word(key)));

        self.write_table(&mut document);
        if self.rows().any(Row::is_scaled) {
            document.heading(2, word("charts"));
            for (kind, is_efficiency) in [("speedup", false), ("efficiency", true)] {
                document.chart(
                    &format!("{stem}-{kind}.svg"),
                    chart::scaling(self.study, self.entrant, &self.language, is_efficiency),
                );
            }
            document.paragraph(word("chart_key"));
        }
        document.heading(2, word("findings"));
        document.blocks.push(Block::List(self.findings()));
        document.heading(2, word("method"));
        document.paragraph(self.method().join(" "));
        document
    }

    fn write_table(&self, document: &mut Document) {
        let keys = [
            (true, if self.study.plan().weak { "table_key_weak" } else { "table_key" }),
            (
                self.rows().any(|row| row.time.is_some_and(|time| time.interval.is_none())),
                "table_key_few",
            ),
            (self.rows().any(|row| row.is_oversubscribed), "table_key_crowded"),
        ];
        document.heading(2, self.language.word("times"));
        document.paragraph(
            keys.into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, key)| self.language.word(key))
                .collect::<Vec<_>>()
                .join(" "),
        );
        let [size, others @ ..] = self.headings();
        let mut table = Table::new(
            &[&size],
            others.into_iter().chain([
                self.say("uncertainty", &[("unit", &self.unit().symbol)]),
                self.language.word("speedup"),
            ]),
        );
        for row in self.rows() {
            let [size, generations, threads] = self.key_cells(row);
            let threads =
                if row.is_oversubscribed { format!("{threads} {OVERSUBSCRIBED}") } else { threads };
            let time = row.time.map_or_else(
                || [self.language.word(&format!("status_{}", row.status())), String::new()],
                |time| self.time_cells(time),
            );
            let speedup = figures::speedup(self.study, row)
                .map(|speedup| self.language.number(figures::ratio(speedup)));
            table.row([size, generations, threads].into_iter().chain(time).chain(speedup));
        }
        document.table(table);
    }

    fn findings(&self) -> Vec<String> {
        let (study, id) = (self.study, self.entrant);
        let factor = |speedup: f64| self.language.number(figures::factor(speedup));
        let time = |time: Estimate| format!("{} {}", self.time_cells(time)[0], self.unit().symbol);
        let series = |row: &Row| self.say("series", &[("count", &row.workload.generations)]);
        let mut findings = Vec::new();

        let sequential = self
            .rows()
            .filter(|row| row.configuration.threads == 1)
            .filter_map(|row| Some((row, row.time?)));
        if let Some((row, alone)) = sequential.max_by_key(|(row, _)| row.workload.updates() as u128)
        {
            let (base, size, series, alone) =
                (row.configuration.base, units::board(row.workload.size), series(row), time(alone));
            let best = study
                .best(id, base, study.clock())
                .map(|[best, _]| best)
                .filter(|best| best.is_scaled() && !study.plan().weak);
            match best.and_then(|best| {
                Some((
                    best.configuration.threads,
                    time(best.time?),
                    factor(figures::speedup(study, best)?),
                ))
            }) {
                Some((threads, best, speedup)) => findings.push(self.say(
                    "largest_parallel",
                    &[
                        ("size", &size),
                        ("series", &series),
                        ("time", &alone),
                        ("best", &best),
                        ("threads", &threads),
                        ("speedup", &speedup),
                    ],
                )),
                None => {
                    findings.push(
                        self.say(
                            "largest",
                            &[("size", &size), ("series", &series), ("time", &alone)],
                        ),
                    );
                    findings.extend(
                        (!study.plan().weak && study.group(id, base).any(Row::is_scaled))
                            .then(|| self.language.word("no_gain")),
                    );
                }
            }
        }
        let most = |is_crowded: bool| {
            self.rows()
                .filter(|row| row.is_scaled() && row.is_oversubscribed == is_crowded)
                .map(|row| row.configuration.threads)
                .max()
        };
        for (threads, key) in [(most(false), "typical"), (most(true), "crowded")]
            .into_iter()
            .filter_map(|(threads, key)| Some((threads?, key)))
        {
            let rows = ordered_speedups(study, id, threads);
            let Some(typical) = median_speedup(&rows) else { continue };
            findings.push(self.say(
                key,
                &[
                    ("threads", &threads),
                    ("speedup", &factor(typical)),
                    ("efficiency", &figures::percent(typical / threads as f64)),
                ],
            ));
            if let ([(low, lowest), .., (high, highest)], "typical") = (&rows[..], key) {
                let [low_size, high_size] =
                    [lowest, highest].map(|row| units::board(row.workload.size));
                let ends: [(&str, &dyn Display); 7] = [
                    ("threads", &threads),
                    ("low", &factor(*low)),
                    ("low_size", &low_size),
                    ("low_series", &series(lowest)),
                    ("high", &factor(*high)),
                    ("high_size", &high_size),
                    ("high_series", &series(highest)),
                ];
                findings.push(self.say("range", &ends));
            }
        }
        let scaled = self.rows().filter(|row| row.is_scaled());
        let slower = scaled
            .clone()
            .filter(|row| {
                row.speedup.and_then(|speedup| speedup.interval).is_some_and(|(_, high)| high < 1.0)
            })
            .count();
        findings.extend(
            (slower > 0)
                .then(|| self.say("slower", &[("count", &slower), ("all", &scaled.count())])),
        );
        let untimed = self.rows().filter(|row| row.time.is_none()).count();
        findings
            .extend((untimed > 0).then(|| {
                self.say("failures", &[("count", &untimed), ("all", &self.rows().len())])
            }));
        findings
    }

    fn method(&self) -> Vec<String> {
        let (plan, counts) = (
            self.study.plan(),
            self.rows().map(|row| row.timings.len()).filter(|&count| count > 0),
        );
        let Some((fewest, most)) = counts.clone().min().zip(counts.max()) else {
            return vec![self.language.word("no_times")];
        };
        let (game, verification) = (plan.game_of(self.entrant), plan.verification(self.entrant));
        let sentences = [
            Some(match verification {
                Verification::Exact => "verified",
                Verification::Cropped => "verified_cropped",
                Verification::Unbounded => "unverified",
            }),
            (verification != Verification::Unbounded).then_some(
                if game.boundary == Boundary::Torus { "game_torus" } else { "game_dead" },
            ),
            Some(if fewest == most { "samples_fixed" } else { "samples" }),
            Some(if self.study.clock() == Clock::Process { "clock_process" } else { "clock_loop" }),
            Some("tool"),
        ];
        let values: [(&str, &dyn Display); 5] = [
            ("rule", &game.rule),
            ("fewest", &fewest),
            ("most", &most),
            ("count", &most),
            ("version", &self.study.record.build.version),
        ];
        sentences.into_iter().flatten().map(|key| self.say(key, &values)).collect()
    }
}
