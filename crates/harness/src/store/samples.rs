//! `samples.csv`: a line per timed run.

use std::{
    collections::{HashMap, HashSet},
    fs::{File, OpenOptions},
    io::Write,
    path::{Path, PathBuf},
    str::FromStr,
};

use csv::StringRecord;

use super::{
    KEY_COLUMNS, SAMPLES_FILE, csv_line, key_fields,
    spreadsheet::{decode, delimiter_of, restored, split},
};
use crate::{
    Result,
    files::{self, cannot_write},
    plan::{Configuration, Key, Plan},
};

/// The status comes last, so that a line which ends in one is whole even without its line end.
const VALUE_COLUMNS: [&str; 8] = [
    "round",
    "seconds",
    "loop_seconds",
    "cpu_seconds",
    "peak_bytes",
    "machine_speed",
    "reason",
    "status",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) configuration: Configuration,
    /// Samples of one workload and round were taken close together.
    pub(crate) round: u32,
    pub(crate) outcome: Outcome,
}

pub(crate) type Outcome = std::result::Result<Timing, Failure>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timing {
    pub(crate) seconds: f64,
    /// This and the next two are known only for a whole process.
    pub(crate) loop_seconds: Option<f64>,
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) peak_bytes: Option<u64>,
    /// The control loop's rate just after the run, in billions of instructions a second.
    pub(crate) machine_speed: Option<f64>,
}

/// Each kind holds its reason, as one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    Wrong(String),
    Failed(String),
    Timeout(String),
}

impl Failure {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Failed(_) => "failed",
            Self::Timeout(_) => "timeout",
        }
    }

    pub(crate) fn reason(&self) -> &str {
        let (Self::Wrong(reason) | Self::Failed(reason) | Self::Timeout(reason)) = self;
        reason
    }
}

/// The file, open for appending.
pub(crate) struct SampleLog {
    file: File,
    path: PathBuf,
}

impl SampleLog {
    /// Writes the `earlier` samples afresh, which mends a torn line or a spreadsheet's dialect.
    pub(crate) fn start(folder: &Path, plan: &Plan, earlier: &[Sample]) -> Result<Self> {
        files::save_together(folder, &[(SAMPLES_FILE.to_owned(), to_csv(plan, earlier))])?;
        let path = folder.join(SAMPLES_FILE);
        let file = OpenOptions::new().append(true).open(&path);
        Ok(Self { file: file.map_err(|cause| cannot_write(&path, cause))?, path })
    }

    pub(crate) fn append(&mut self, plan: &Plan, sample: &Sample) -> Result<()> {
        self.file.write_all(&line_of(plan, sample)).map_err(|cause| cannot_write(&self.path, cause))
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_all().map_err(|cause| cannot_write(&self.path, cause))
    }
}

fn to_csv(plan: &Plan, samples: &[Sample]) -> Vec<u8> {
    let mut text = csv_line(KEY_COLUMNS.iter().chain(&VALUE_COLUMNS));
    text.extend(samples.iter().flat_map(|sample| line_of(plan, sample)));
    text
}

fn line_of(plan: &Plan, sample: &Sample) -> Vec<u8> {
    let timing = sample.outcome.as_ref().ok();
    let seconds =
        |pick: fn(&Timing) -> Option<f64>| timing.and_then(pick).map(|s| format!("{s:.9}"));
    let values = [
        Some(sample.round.to_string()),
        seconds(|timing| Some(timing.seconds)),
        seconds(|timing| timing.loop_seconds),
        seconds(|timing| timing.cpu_seconds),
        timing.and_then(|timing| timing.peak_bytes).map(|bytes| bytes.to_string()),
        timing.and_then(|timing| timing.machine_speed).map(|speed| format!("{speed:.4}")),
        sample.outcome.as_ref().err().map(|failure| failure.reason().to_owned()),
        Some(sample.outcome.as_ref().map_or_else(Failure::status, |_| "ok").to_owned()),
    ];
    let key = key_fields(&plan.key(sample.configuration));
    csv_line(key.into_iter().chain(values.map(Option::unwrap_or_default)))
}

/// The whole samples, and the number of a torn last line that was dropped.
pub(super) fn parse(bytes: &[u8], plan: &Plan) -> Result<(Vec<Sample>, Option<usize>), String> {
    let text = decode(bytes);
    let is_blank = |line: &str| line.trim_matches([',', ';', '\t', ' ', '"', '\x1A']).is_empty();
    let mut lines = (1..).zip(text.split('\n')).filter(|(_, line)| !is_blank(line));
    // A title or Excel's `sep=;` may come first.
    let (header_number, header) = lines
        .find(|(_, line)| line.to_lowercase().contains(KEY_COLUMNS[0]))
        .ok_or("no line of column names, which starts with `contestant`")?;
    let delimiter = delimiter_of(header);
    let names: Vec<String> = split(header, delimiter).iter().map(str::to_lowercase).collect();
    let mut columns = HashMap::new();
    for name in KEY_COLUMNS.into_iter().chain(VALUE_COLUMNS) {
        let index = names.iter().position(|found| found == name);
        columns.insert(name, index.ok_or(format!("line {header_number}: no `{name}` column"))?);
    }
    let planned = plan.configurations().into_iter().map(|each| (plan.key(each), each)).collect();
    let mut reader = Reader { columns, width: names.len(), planned, decimal_mark: None };

    let unended_line = text.split('\n').count();
    let (mut samples, mut seen) = (Vec::new(), HashSet::new());
    for (number, line) in lines {
        match reader.sample(&split(line, delimiter)) {
            Ok(sample) if seen.insert((sample.configuration, sample.round)) => samples.push(sample),
            Ok(sample) => {
                return Err(format!("line {number}: a second sample for round {}", sample.round));
            }
            Err(_) if number == unended_line => return Ok((samples, Some(number))),
            Err(cause) => return Err(format!("line {number}: {cause}")),
        }
    }
    Ok((samples, None))
}

struct Reader {
    columns: HashMap<&'static str, usize>,
    width: usize,
    planned: HashMap<Key, Configuration>,
    decimal_mark: Option<char>,
}

impl Reader {
    fn sample(&mut self, fields: &StringRecord) -> Result<Sample, String> {
        let is_overlong = fields.iter().skip(self.width).any(|field| !field.is_empty());
        if is_overlong || self.columns.values().any(|&index| index >= fields.len()) {
            return Err(format!(
                "{}, not {}",
                crate::units::count(fields.len(), "field"),
                self.width
            ));
        }
        let text = |name: &str| restored(&fields[self.columns[name]]);
        let key = Key {
            contestant: text("contestant").to_owned(),
            kernel: text("kernel").to_owned(),
            boundary: text("boundary").to_owned(),
            rows: whole("rows", text("rows"))?,
            columns: whole("columns", text("columns"))?,
            generations: whole("generations", text("generations"))?,
            threads: whole("threads", text("threads"))?,
        };
        let configuration = *self.planned.get(&key).ok_or_else(|| {
            format!(
                "`{}` is not in the plan of run.json",
                key_fields(&key).join(",").escape_debug()
            )
        })?;
        let mark = &mut self.decimal_mark;
        let mut number = |name: &str| decimal(name, text(name), mark);
        let reason = text("reason").to_owned();
        let outcome = match text("status") {
            "ok" => Ok(Timing {
                seconds: number("seconds")?
                    .filter(|&s| s > 0.0)
                    .ok_or("`seconds` is empty or 0; a spreadsheet may have rounded it")?,
                loop_seconds: number("loop_seconds")?,
                cpu_seconds: number("cpu_seconds")?,
                machine_speed: number("machine_speed")?.filter(|&speed| speed > 0.0),
                peak_bytes: match text("peak_bytes") {
                    "" => None,
                    bytes => Some(whole("peak_bytes", bytes)?),
                },
            }),
            "wrong" => Err(Failure::Wrong(reason)),
            "failed" => Err(Failure::Failed(reason)),
            "timeout" => Err(Failure::Timeout(reason)),
            other => return Err(format!("{other:?} is not a status")),
        };
        Ok(Sample { configuration, round: whole("round", text("round"))?, outcome })
    }
}

fn whole<T: FromStr>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{name}` is {text:?}, not a plain whole number"))
}

/// A file has one decimal mark. A second is a thousands separator that a spreadsheet put in.
fn decimal(name: &str, text: &str, decimal_mark: &mut Option<char>) -> Result<Option<f64>, String> {
    const LARGEST: f64 = 1e9;
    if text.is_empty() {
        return Ok(None);
    }
    let mut marks = text.chars().filter(|c| matches!(c, '.' | ','));
    if marks.next().is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark)
        || marks.next().is_some()
    {
        return Err(format!(
            "`{name}` is {text:?}; a spreadsheet seems to have taken decimal points for thousands separators"
        ));
    }
    let value = text.replace(',', ".").parse().ok().filter(|s| (0.0..LARGEST).contains(s));
    value.map(Some).ok_or(format!("`{name}` is {text:?}, not a positive number"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    fn stored() -> (Plan, Vec<Sample>, String) {
        let (record, mut samples) = made_up::race();
        samples.retain(|sample| sample.round == 1);
        let text = String::from_utf8(to_csv(&record.plan, &samples)).unwrap();
        (record.plan, samples, text)
    }

    #[test]
    fn what_a_spreadsheet_saves_reads_the_same() {
        let (plan, samples, text) = stored();
        let european = text.lines().map(|line| {
            let fields = split(line, b',');
            let fields = fields.iter().map(|field| match field.parse::<f64>() {
                Ok(_) => field.replace('.', ","),
                Err(_) => format!("\"{}\"", field.replace('"', "\"\"")),
            });
            fields.collect::<Vec<_>>().join(";") + "\r\n"
        });
        let european = format!("\u{FEFF}sep=;\r\n{};;;\r\n", european.collect::<String>());
        let utf_16: Vec<u8> = european.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), text.trim_end().as_bytes(), european.as_bytes(), &utf_16] {
            assert_eq!(parse(file, &plan), Ok((samples.clone(), None)));
        }
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_exactly_its_whole_samples() {
        let (plan, samples, text) = stored();
        for cut in text.len() - 400..text.len() {
            let whole_lines = text.as_bytes()[..=cut].iter().filter(|&&byte| byte == b'\n').count();
            let (read, _) = parse(&text.as_bytes()[..cut], &plan).unwrap();
            assert_eq!(read, samples[..whole_lines - 1], "cut at {cut}");
        }
    }

    #[test]
    fn damage_is_named_with_its_line() {
        let (plan, _, text) = stored();
        let second_line = text.lines().nth(1).unwrap();
        for (from, to, words) in [
            (",seconds,", ",time,", "line 1: no `seconds` column"),
            (",1,0.", ",1,1.234.", "thousands separators"),
            (",1,0.", ",1,-0.", "line 2: `seconds` is \"-0."),
            (",1,0.", ",1,0,", "line 2: 16 fields, not 15"),
            ("dead,500,", "dead,7,", "not in the plan"),
            (second_line, &format!("{second_line}\n{second_line}"), "line 3: a second sample"),
        ] {
            let error = parse(text.replacen(from, to, 1).as_bytes(), &plan).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }
}
