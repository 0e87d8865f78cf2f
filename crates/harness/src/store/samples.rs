//! `samples.csv`: a line per timed run.

use std::collections::{HashMap, HashSet};

use csv::StringRecord;
use lifebench_engine::{Kernel, Rule, Synchronisation};
use lifebench_programs::text::decode;
use serde::{Deserialize, Serialize};

use super::sample::{Failure, Sample, Status, Timing};
use crate::{
    as_text,
    plan::{Configuration, Edges, Key, Plan},
    spreadsheet::{self, Decimal, Optional, Text, delimiter_of, is_blank, split},
    units,
};

/// Those of [`Line`], for a file with no line yet. Earlier releases wrote none from `rule` on, or no `fault`.
const COLUMNS: &str = "contestant,kernel,boundary,rows,columns,generations,threads,round,seconds,loop_seconds,cpu_seconds,peak_bytes,machine_speed,reason,status,rule,sync,fault";

/// The last column is JSON, so a line that is cut short never reads as a whole one.
#[derive(Serialize, Deserialize)]
struct Line {
    contestant: Text,
    kernel: Optional<Kernel>,
    #[serde(with = "as_text")]
    boundary: Edges,
    rows: usize,
    columns: usize,
    generations: u64,
    threads: usize,
    round: u32,
    seconds: Decimal,
    loop_seconds: Decimal,
    cpu_seconds: Decimal,
    peak_bytes: Option<u64>,
    machine_speed: Decimal,
    reason: Text,
    status: Status,
    #[serde(default, with = "as_text")]
    rule: Rule,
    #[serde(default = "unstated")]
    sync: Optional<Synchronisation>,
    /// `null` rather than empty, so that a line with a field too many or too few is noticed.
    #[serde(default)]
    fault: Text,
}

fn unstated() -> Optional<Synchronisation> {
    Optional(Some(Synchronisation::Ghost))
}

pub(super) fn to_csv(plan: &Plan, samples: &[Sample], has_header: bool) -> Vec<u8> {
    let time = |seconds: Option<f64>| Decimal::new(seconds, Timing::SECONDS_DECIMALS);
    let lines = samples.iter().map(|sample| {
        let Key { contestant, kernel, boundary, rows, columns, generations, threads, rule, sync } =
            plan.key(sample.configuration);
        let timing = sample.outcome.as_ref().ok();
        let failure = sample.outcome.as_ref().err();
        let fault = failure.and_then(|failure| failure.fault.as_ref());
        let speed = timing.and_then(|timing| timing.machine_speed);
        Line {
            contestant: Text(contestant),
            kernel,
            boundary,
            rows,
            columns,
            generations,
            threads,
            round: sample.round,
            seconds: time(timing.map(|timing| timing.seconds)),
            loop_seconds: time(timing.and_then(|timing| timing.loop_seconds)),
            cpu_seconds: time(timing.and_then(|timing| timing.cpu_seconds)),
            peak_bytes: timing.and_then(|timing| timing.peak_bytes),
            machine_speed: Decimal::new(speed, Timing::SPEED_DECIMALS),
            reason: Text(failure.map(|failure| failure.reason.clone()).unwrap_or_default()),
            status: failure.map_or(Status::Ok, |failure| failure.status),
            rule,
            sync,
            fault: Text(serde_json::json!(fault).to_string()),
        }
    });
    let header = if has_header { format!("{COLUMNS}\n") } else { String::new() };
    [header.into_bytes(), spreadsheet::to_csv(lines, false)].concat()
}

/// The numbered lines from the column names on. A title or Excel's `sep=;` may come before those.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.split('\n')).filter(|(_, line)| !is_blank(line));
    lines.skip_while(|(_, line)| !line.to_lowercase().contains("contestant"))
}

/// The lines of samples, or `None` if this is some other file.
pub(super) fn rows_in(bytes: &[u8]) -> Option<usize> {
    let text = decode(bytes);
    let mut lines = lines_of(&text);
    lines
        .next()
        .filter(|(_, header)| header.to_lowercase().contains("machine_speed"))
        .map(|_| lines.count())
}

/// The whole samples, and the number of a torn last line that was dropped.
pub(super) fn parse(bytes: &[u8], plan: &Plan) -> Result<(Vec<Sample>, Option<usize>), String> {
    let text = decode(bytes);
    let mut lines = lines_of(&text);
    let (header_number, header) =
        lines.next().ok_or("no line of column names, which starts with `contestant`")?;
    let delimiter = delimiter_of(header);
    let names: StringRecord = split(header, delimiter).iter().map(str::to_lowercase).collect();
    let mut needed = COLUMNS.split(',').take_while(|&name| name != "rule");
    if let Some(name) = needed.find(|name| !names.iter().any(|found| found == *name)) {
        return Err(format!("line {header_number}: no `{name}` column"));
    }
    let planned = plan.configurations().into_iter().map(|each| (plan.key(each), each)).collect();
    let mut reader = Reader { names, planned, decimal_mark: None };

    let unended_line = text.split('\n').count();
    let (mut samples, mut seen) = (Vec::new(), HashSet::new());
    for (number, line) in lines {
        match reader.sample(&split(line, delimiter), number == unended_line) {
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
    names: StringRecord,
    planned: HashMap<Key, Configuration>,
    decimal_mark: Option<char>,
}

impl Reader {
    fn line(&self, fields: &StringRecord) -> Result<Line, String> {
        // A spreadsheet may add empty columns, or drop them from the end of a line.
        let width =
            (0..self.names.len()).rfind(|&index| !self.names[index].is_empty()).unwrap_or(0) + 1;
        if fields.iter().skip(self.names.len()).any(|field| !field.is_empty())
            || fields.len() < width
        {
            return Err(format!("{}, not {width}", units::count(fields.len(), "field")));
        }
        let [names, fields] =
            [&self.names, fields].map(|record| record.iter().take(width).collect::<StringRecord>());
        fields.deserialize(Some(&names)).map_err(|error| match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => {
                match err.field().map(|index| index as usize) {
                    Some(index) => {
                        format!("`{}` is {:?}: {}", &names[index], &fields[index], err.kind())
                    }
                    None => err.kind().to_string(),
                }
            }
            _ => error.to_string(),
        })
    }

    fn sample(&mut self, fields: &StringRecord, may_be_torn: bool) -> Result<Sample, String> {
        let line = self.line(fields)?;
        let Line { kernel, boundary, rows, columns, generations, threads, rule, .. } = line;
        let sync = Optional(kernel.0.and(line.sync.0));
        let key = Key {
            contestant: line.contestant.0,
            kernel,
            boundary,
            rows,
            columns,
            generations,
            threads,
            rule,
            sync,
        };
        let unplanned = || {
            format!(
                "`{}` is not in the plan of run.json",
                fields.iter().take(7).collect::<Vec<_>>().join(",").escape_debug()
            )
        };
        let configuration = *self.planned.get(&key).ok_or_else(unplanned)?;
        let has_faults = self.names.iter().any(|name| name == "fault");
        let is_unstated = line.fault.0.is_empty() && !(has_faults && may_be_torn);
        let fault = serde_json::from_str(if is_unstated { "null" } else { &line.fault.0 });
        let fault = fault.map_err(|cause| format!("`fault` is damaged: {cause}"))?;
        let mark = &mut self.decimal_mark;
        let outcome = match line.status {
            Status::Ok => Ok(Timing {
                seconds: line
                    .seconds
                    .value("seconds", mark)?
                    .filter(|&s| s > 0.0)
                    .ok_or("`seconds` is empty or 0; a spreadsheet may have rounded it")?,
                loop_seconds: line.loop_seconds.value("loop_seconds", mark)?,
                cpu_seconds: line.cpu_seconds.value("cpu_seconds", mark)?,
                machine_speed: line
                    .machine_speed
                    .value("machine_speed", mark)?
                    .filter(|&speed| speed > 0.0),
                peak_bytes: line.peak_bytes,
            }),
            Status::Skipped => return Err("a sample cannot be `skipped`".to_owned()),
            status => Err(Failure { status, fault, reason: line.reason.0 }),
        };
        Ok(Sample { configuration, round: line.round, outcome })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    fn stored() -> (Plan, Vec<Sample>, String) {
        let (record, mut samples) = made_up::race();
        samples.retain(|sample| sample.round == 1);
        let text = String::from_utf8(to_csv(&record.plan, &samples, true)).unwrap();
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
            // A line is whole without its line end, and without the quote that closes its last field.
            let end = if text.as_bytes()[cut..].starts_with(b"\"\n") { cut + 1 } else { cut };
            let whole_lines = text.as_bytes()[..=end].iter().filter(|&&byte| byte == b'\n').count();
            let (read, _) = parse(&text.as_bytes()[..cut], &plan).unwrap();
            assert_eq!(read, samples[..whole_lines - 1], "cut at {cut}");
        }
    }

    #[test]
    fn a_line_pasted_from_an_older_sheet_needs_no_fault() {
        let (plan, samples, text) = stored();
        let (read, _) = parse(text.replace(",null\n", ",\n").as_bytes(), &plan).unwrap();
        assert_eq!(read.len(), samples.len());
    }

    #[test]
    fn damage_is_named_with_its_line() {
        let (plan, _, text) = stored();
        let second_line = text.lines().nth(1).unwrap();
        for (from, to, words) in [
            (",seconds,", ",time,", "line 1: no `seconds` column"),
            (",1,0.", ",1,1.234.", "thousands separators"),
            (",1,0.", ",1,-0.", "line 2: `seconds` is \"-0."),
            (",1,0.", ",1,0,", "line 2: 19 fields, not 18"),
            ("dead,500,", "dead,7,", "not in the plan"),
            (second_line, &format!("{second_line}\n{second_line}"), "line 3: a second sample"),
        ] {
            let error = parse(text.replacen(from, to, 1).as_bytes(), &plan).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }
}
