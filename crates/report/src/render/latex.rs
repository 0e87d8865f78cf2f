//! LaTeX for pdfLaTeX: a whole document, or the timing tables alone.

use lifebench_programs::text::printable;

use crate::{
    details::timing,
    document::{Align, Block, Document, Table},
    folder::MARK,
    study::Study,
};

const PREAMBLE: &str = r"\documentclass[a4paper]{article}
\usepackage[utf8]{inputenc}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=22mm]{geometry}
\usepackage{longtable}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
% No word is hyphenated, so the text is right in any language without its patterns.
\hyphenpenalty=10000
\raggedright
\begin{document}
";

pub(crate) fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(1, text) => format!("{{\\centering\\LARGE {}\\par}}\n", escape(text)),
        Block::Heading(_, text) => format!("\\section*{{{}}}\n", escape(text)),
        Block::Byline(text) => format!("{{\\centering\\large {}\\par}}\n", escape(text)),
        Block::Paragraph(text) | Block::Warning(text) | Block::Command(text) | Block::Listing(text) => escape(text) + "\n",
        Block::NextPage { text, file } => escape(&format!("{text}: {file}")) + "\n",
        Block::List(items) | Block::Lines(items) => {
            format!("\\begin{{itemize}}\n{}\\end{{itemize}}\n", items.iter().map(|item| format!("  \\item {}\n", escape(item))).collect::<String>())
        }
        Block::Table(table) => {
            let lines = lines(table, escape);
            format!("{{\\small\n\\begin{{longtable}}{{{}}}\n    \\hline\n{}    \\hline\n    \\endhead\n    \\hline\n    \\endfoot\n{}\\end{{longtable}}}}\n", columns(table), lines[0], lines[1..].concat())
        }
        Block::Chart { chart, .. } => format!("\\resizebox{{\\linewidth}}{{!}}{{%\n{}}}\n", chart.to_tikz()),
    });
    format!("% {MARK}\n{PREAMBLE}\n{}\n\\end{{document}}\n", blocks.collect::<Vec<_>>().join("\n"))
}

/// Each speedup goes under its time, so that five thread counts fit an article's narrow page.
pub(crate) fn timing_tables(study: &Study) -> String {
    let stacked = |cell: &str| match cell.split_once(" (") {
        Some((time, speedup)) => format!(
            "\\begin{{tabular}}[t]{{@{{}}r@{{}}}}{} \\\\ ({}\\end{{tabular}}",
            escape(time),
            escape(speedup)
        ),
        None => escape(cell),
    };
    let mut text = String::new();
    for entrant in study.plan().entrants() {
        for (title, table) in timing::tables(study, entrant) {
            let lines = lines(&table, stacked);
            let caption = format!(
                "{}, {title}. {}",
                study.plan().label(entrant),
                timing::key(study).join(" ")
            );
            text += &format!(
                "\\begin{{table}}[htbp]\n  \\centering\\scriptsize\\setlength{{\\tabcolsep}}{{2pt}}\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{}}}\n    \\hline\n{}    \\hline\n{}    \\hline\n  \\end{{tabular}}\n\\end{{table}}\n\n",
                escape(&caption),
                columns(&table),
                lines[0],
                lines[1..].concat()
            );
        }
    }
    text
}

fn columns(table: &Table) -> String {
    table.aligns.iter().map(|align| if *align == Align::Left { 'l' } else { 'r' }).collect()
}

fn lines(table: &Table, spell: impl Fn(&str) -> String) -> Vec<String> {
    table.padded(spell).iter().map(|cells| format!("    {} \\\\\n", cells.join(" & "))).collect()
}

pub(crate) fn escape(text: &str) -> String {
    let spell = |character: char| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        // Braces keep these from joining a neighbour, or from starting an option.
        '[' | ']' | '-' | '`' | '\'' => format!("{{{character}}}"),
        '×' => "$\\times$".to_owned(),
        '÷' => "$\\div$".to_owned(),
        '±' => "$\\pm$".to_owned(),
        'µ' => "$\\mu$".to_owned(),
        '†' => "$^\\dagger$".to_owned(),
        '–' | '—' | '‘' | '’' | '“' | '”' | '…' | '€' => character.to_string(),
        // pdfLaTeX stops at a letter that it has no font for.
        _ if character > '\u{17E}' || "ĦħĸĿŀŉŦŧ".contains(character) => {
            format!("{{[}}U+{:04X}{{]}}", u32::from(character))
        }
        _ => character.to_string(),
    };
    printable(text).chars().map(spell).collect()
}
