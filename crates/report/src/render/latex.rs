//! A whole document for pdfLaTeX.

use super::latex_text::escape;
use crate::{
    document::{Align, Block, Document, Table},
    mark::MARK,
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
    let blocks: Vec<String> = document.blocks.iter().map(block).collect();
    format!("% {MARK}\n{PREAMBLE}\n{}\n\\end{{document}}\n", blocks.join("\n"))
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(1, text) => format!("{{\\centering\\LARGE {}\\par}}\n", escape(text)),
        Block::Heading(3.., text) => format!("\\subsection*{{{}}}\n", escape(text)),
        Block::Heading(_, text) => format!("\\section*{{{}}}\n", escape(text)),
        Block::Byline(text) => format!("{{\\centering\\large {}\\par}}\n", escape(text)),
        Block::Paragraph(text) | Block::Warning(text) => escape(text) + "\n",
        Block::Command(text) | Block::Listing(text) => text
            .lines()
            .map(|line| format!("{{\\small\\ttfamily {}\\par}}\n", escape(line)))
            .collect(),
        Block::NextPage { text, file } => escape(&format!("{text}: {file}")) + "\n",
        Block::List(items) | Block::Lines(items) => {
            let items: String =
                items.iter().map(|item| format!("  \\item {}\n", escape(item))).collect();
            format!("\\begin{{itemize}}\n{items}\\end{{itemize}}\n")
        }
        Block::Table(table) => {
            let lines = lines(table, escape);
            let start = format!("{{\\small\n\\begin{{longtable}}{{{}}}\n", columns(table));
            let head = format!("    \\hline\n{}    \\hline\n    \\endhead\n", lines[0]);
            let foot = "    \\hline\n    \\endfoot\n";
            format!("{start}{head}{foot}{}\\end{{longtable}}}}\n", lines[1..].concat())
        }
        Block::Chart { chart, .. } => {
            format!("\\resizebox{{\\linewidth}}{{!}}{{%\n{}}}\n", chart.to_tikz())
        }
    }
}

pub(crate) fn columns(table: &Table) -> String {
    table.aligns.iter().map(|align| if *align == Align::Left { 'l' } else { 'r' }).collect()
}

pub(crate) fn lines(table: &Table, spell: impl Fn(&str) -> String) -> Vec<String> {
    table.padded(spell).iter().map(|cells| format!("    {} \\\\\n", cells.join(" & "))).collect()
}
