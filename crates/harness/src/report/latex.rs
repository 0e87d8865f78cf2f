//! The timing tables as LaTeX that needs no package.

use super::{document::Align, timing};
use crate::study::Study;

pub(super) fn render(study: &Study) -> String {
    let mut text = String::new();
    for program in study.plan().programs() {
        for (title, table) in timing::tables(study, program) {
            let columns: String = table
                .aligns
                .iter()
                .map(|align| if *align == Align::Left { 'l' } else { 'r' })
                .collect();
            let lines: Vec<String> = table
                .padded(escape)
                .iter()
                .map(|cells| format!("    {} \\\\\n", cells.join(" & ")))
                .collect();
            let caption = format!(
                "{}, {title}. {}",
                study.plan().label(program),
                timing::key(study).join(" ")
            );
            text += &format!(
                "\\begin{{table}}[htbp]\n  \\centering\\scriptsize\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{columns}}}\n    \\hline\n{}    \\hline\n{}    \\hline\n  \\end{{tabular}}\n\\end{{table}}\n\n",
                escape(&caption),
                lines[0],
                lines[1..].concat()
            );
        }
    }
    text
}

fn escape(text: &str) -> String {
    let spell = |character: char| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '×' => "$\\times$".to_owned(),
        '±' => "$\\pm$".to_owned(),
        'µ' => "$\\mu$".to_owned(),
        '†' => "$^\\dagger$".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}
