//! Charts in panels, as SVG or TikZ. An opaque white card keeps them legible on dark pages.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use unicode_width::UnicodeWidthStr;

use lifebench_programs::text::printable;

use super::{axis::Axis, tikz::Tikz};
use crate::{Language, mark::MARK, stats::Estimate};

pub(crate) type Line = Vec<(f64, Estimate)>;

/// Okabe and Ito's palette for colour-blind readers, without its yellow, which is faint on white.
pub(super) const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x00, 0x00, 0x00),
];
pub(super) const MOST_SERIES: usize = COLOURS.len();
pub(super) const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub(super) const GUIDE: RGBColor = RGBColor(0x77, 0x77, 0x77);
pub(super) const GRID: RGBColor = RGBColor(0xE6, 0xE6, 0xE6);

const WIDTH: i32 = 960;
const PANELS_PER_ROW: usize = 3;
const PANEL_HEIGHT: i32 = 300;
const TITLE_HEIGHT: i32 = 42;
const LEGEND_ROW_HEIGHT: i32 = 22;
pub(super) const MARGIN: i32 = 10;
pub(super) const X_LABELS_HEIGHT: i32 = 42;
const Y_LABELS_WIDTH: i32 = 72;
/// No font is at hand to measure, so this is a generous width for the labels' size.
const CHARACTER_WIDTH: f64 = 7.4;
pub(super) const LABEL_SIZE: i32 = 15;
const SAMPLE_WIDTH: i32 = 26;
const LEGEND_GAP: i32 = 12;
const FROM_LEFT: Pos = Pos { h_pos: HPos::Left, v_pos: VPos::Center };

pub(super) type Area<B> = DrawingArea<B, Shift>;
pub(super) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    /// The name of each panel's first line, second line and so on. The legend leaves out an empty name.
    pub(crate) series: Vec<String>,
    pub(crate) panels: Vec<Panel>,
    pub(crate) marks: Marks,
    /// A dashed line to compare with, and its name.
    pub(crate) ideal: Option<(String, Vec<(f64, f64)>)>,
    /// Where the x axis runs out of cores, and its name.
    pub(crate) cores: Option<(String, usize)>,
    /// Of the values that are written beside its bars.
    pub(crate) language: Language,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    Lines,
    /// This and the next need an axis of categories.
    Dots,
    Bars,
    /// Bars that lie on their side, with the categories on the y axis.
    Rows,
    /// Likewise, but the series are shares of one bar, and stand end to end.
    Stacks,
}

pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Series(usize),
    /// Grey, with this dash length.
    Guide(i32),
}

const IDEAL: Stroke = Stroke::Guide(7);
const CORES: Stroke = Stroke::Guide(2);

/// Its place is in pixels, from the top left corner of the legend.
struct LegendEntry {
    left: i32,
    top: i32,
    stroke: Stroke,
    name: String,
}

fn text_width(text: &str) -> i32 {
    // Capitals are the widest letters.
    let capitals = text.chars().filter(|letter| letter.is_uppercase()).count();
    ((text.width() as f64 + 0.5 * capitals as f64) * CHARACTER_WIDTH) as i32
}

pub(super) fn shortened(name: &str) -> String {
    const LONGEST: usize = 32;
    let name = printable(name);
    if name.chars().count() <= LONGEST {
        name
    } else {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    }
}

pub(super) fn font(size: i32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

impl Chart {
    pub(crate) fn new(
        title: &str,
        x: Axis,
        y: Axis,
        series: Vec<String>,
        panels: Vec<Panel>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            x,
            y,
            series,
            panels,
            marks: Marks::Lines,
            ideal: None,
            cores: None,
            language: Language::english(),
        }
    }

    pub(crate) fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, self.size()).into_drawing_area())
            .expect("memory takes every write");
        svg.replacen('>', &format!(">\n<!-- {MARK} -->"), 1)
    }

    pub(crate) fn to_tikz(&self) -> String {
        let mut commands = String::new();
        self.draw(Tikz { commands: &mut commands, size: self.size() }.into_drawing_area())
            .expect("memory takes every write");
        format!(
            "\\begin{{tikzpicture}}[x=1pt,y=-1pt,inner sep=0pt,font=\\sffamily]\n{commands}\\end{{tikzpicture}}"
        )
    }

    fn header_height(&self) -> i32 {
        TITLE_HEIGHT + self.legend().last().map_or(0, |entry| entry.top + LEGEND_ROW_HEIGHT)
    }

    fn size(&self) -> (u32, u32) {
        let body = match self.marks {
            Marks::Rows | Marks::Stacks => self.rows_height(),
            _ => self.panels.len().div_ceil(PANELS_PER_ROW) as i32 * PANEL_HEIGHT,
        };
        (WIDTH as u32, (self.header_height() + body) as u32)
    }

    fn draw<B: DrawingBackend>(&self, root: Area<B>) -> Drawn<B> {
        root.fill(&WHITE)?;
        root.draw_text(&self.title, &font(22).pos(FROM_LEFT), (2 * MARGIN, TITLE_HEIGHT / 2))?;
        for entry in self.legend() {
            self.draw_legend_entry(&root, &entry)?;
        }
        let rows = self.panels.len().div_ceil(PANELS_PER_ROW);
        let columns = self.panels.len().min(PANELS_PER_ROW);
        let (_, body) = root.split_vertically(self.header_height());
        for (panel, area) in self.panels.iter().zip(body.split_evenly((rows, columns))) {
            self.draw_panel(panel, &area, &root)?;
        }
        root.present()
    }

    /// Black would outweigh the rest of a stack, and hide its figure.
    pub(super) fn bar_colour(&self, series: usize) -> RGBColor {
        const GREY: RGBColor = RGBColor(0xC8, 0xC8, 0xC8);

        if self.marks == Marks::Stacks && COLOURS[series] == BLACK { GREY } else { COLOURS[series] }
    }

    fn shown_cores(&self) -> Option<&(String, usize)> {
        self.cores.as_ref().filter(|(_, cores)| self.x.range.contains(&(*cores as f64)))
    }

    /// The entries flow into rows.
    fn legend(&self) -> Vec<LegendEntry> {
        let mut names = Vec::new();
        for (index, name) in self.series.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            names.push((Stroke::Series(index), shortened(name)));
        }
        if let Some((name, _)) = &self.ideal {
            names.push((IDEAL, name.clone()));
        }
        if let Some((name, _)) = self.shown_cores() {
            names.push((CORES, name.clone()));
        }

        let mut entries = Vec::new();
        let mut left = 2 * MARGIN;
        let mut top = 0;
        for (stroke, name) in names {
            let width = SAMPLE_WIDTH + LEGEND_GAP + text_width(&name);
            if left + width > WIDTH {
                left = 2 * MARGIN;
                top += LEGEND_ROW_HEIGHT;
            }
            entries.push(LegendEntry { left, top, stroke, name });
            left += width;
        }
        entries
    }

    /// A sample of the marks, and their name.
    fn draw_legend_entry<B: DrawingBackend>(
        &self,
        root: &Area<B>,
        entry: &LegendEntry,
    ) -> Drawn<B> {
        let (left, right) = (entry.left, entry.left + SAMPLE_WIDTH);
        let y = TITLE_HEIGHT + entry.top + LEGEND_ROW_HEIGHT / 2;
        match (entry.stroke, self.marks) {
            (Stroke::Series(index), Marks::Bars | Marks::Rows | Marks::Stacks) => {
                let corners = [(left + 6, y - 6), (right, y + 6)];
                root.draw(&Rectangle::new(corners, self.bar_colour(index).filled()))?;
            }
            (Stroke::Series(index), Marks::Dots) => {
                root.draw(&Circle::new((right - 6, y), 4, COLOURS[index].filled()))?;
            }
            (stroke, _) => {
                draw_path(root, stroke, &[(left, y), (right, y)])?;
                draw_marker(root, stroke, (left + SAMPLE_WIDTH / 2, y))?;
            }
        }
        root.draw_text(&entry.name, &font(LABEL_SIZE).pos(FROM_LEFT), (right + 5, y))
    }

    fn draw_panel<B: DrawingBackend>(
        &self,
        panel: &Panel,
        area: &Area<B>,
        root: &Area<B>,
    ) -> Drawn<B> {
        if matches!(self.marks, Marks::Rows | Marks::Stacks) {
            return self.draw_rows(area, root);
        }
        let plot_width = area.dim_in_pixel().0 as i32 - Y_LABELS_WIDTH - 2 * MARGIN;
        let x_axis = self.x.thinned(f64::from(plot_width) / CHARACTER_WIDTH);
        let mut plot = ChartBuilder::on(area)
            .caption(&panel.title, font(17))
            .margin(MARGIN)
            .x_label_area_size(X_LABELS_HEIGHT)
            .y_label_area_size(Y_LABELS_WIDTH)
            .build_cartesian_2d(x_axis, self.y.clone())?;
        plot.configure_mesh()
            .x_desc(&self.x.title)
            .y_desc(&self.y.title)
            .label_style(font(LABEL_SIZE))
            .axis_style(GUIDE)
            .bold_line_style(GRID)
            .draw()?;
        let at = |x: f64, y: f64| plot.backend_coord(&(x, y));

        let has_one_category = self.x.range.end < 1.0;
        let category_width =
            if has_one_category { plot_width } else { (at(1.0, 0.0).0 - at(0.0, 0.0).0).max(1) };
        let pitch = self.pitch(category_width, panel.lines.len());
        for (index, line) in panel.lines.iter().enumerate() {
            let shift = (2 * index as i32 + 1 - panel.lines.len() as i32) * pitch / 2;
            let shifted = |x: f64, y: f64| (at(x, y).0 + shift, at(x, y).1);
            self.draw_series(root, index, line, pitch, &shifted)?;
        }
        self.draw_guides(root, &at)
    }

    /// The series stand side by side, so that the whiskers, dots or bars of one place stay apart.
    fn pitch(&self, category_width: i32, series: usize) -> i32 {
        const BETWEEN_WHISKERS: i32 = 2;
        const WIDEST_BAR: i32 = 70;
        /// The rest parts the categories.
        const FILLED_PERCENT: i32 = 70;

        if self.marks == Marks::Lines {
            return BETWEEN_WHISKERS;
        }
        (category_width * FILLED_PERCENT / 100 / series as i32).clamp(1, WIDEST_BAR)
    }

    /// `at` gives the pixel of a value, and `pitch` is the width that the series has at each place.
    fn draw_series<B: DrawingBackend>(
        &self,
        root: &Area<B>,
        index: usize,
        line: &[(f64, Estimate)],
        pitch: i32,
        at: &dyn Fn(f64, f64) -> (i32, i32),
    ) -> Drawn<B> {
        let colour = COLOURS[index];
        let points: Vec<(i32, i32)> =
            line.iter().map(|(x, estimate)| at(*x, estimate.value)).collect();
        if self.marks == Marks::Lines {
            draw_path(root, Stroke::Series(index), &points)?;
        }
        for (&(x, estimate), point) in line.iter().zip(points) {
            match self.marks {
                Marks::Lines => draw_marker(root, Stroke::Series(index), point)?,
                Marks::Dots => root.draw(&Circle::new(point, 2, colour.mix(0.5).filled()))?,
                Marks::Bars | Marks::Rows | Marks::Stacks => {
                    let top_left = (point.0 - pitch / 2 + 1, point.1);
                    let bottom_right = (point.0 + pitch / 2 - 1, at(x, 0.0).1);
                    root.draw(&Rectangle::new([top_left, bottom_right], colour.filled()))?;
                }
            }
            if let Some((low, high)) = estimate.interval {
                let whisker_colour = if self.marks == Marks::Bars { INK } else { colour };
                root.draw(&PathElement::new([at(x, low), at(x, high)], whisker_colour))?;
            }
        }
        Ok(())
    }

    /// The ideal line, if it fits the chart, and the mark at the number of cores.
    fn draw_guides<B: DrawingBackend>(
        &self,
        root: &Area<B>,
        at: &dyn Fn(f64, f64) -> (i32, i32),
    ) -> Drawn<B> {
        let (bottom, top) = (self.y.range.start, self.y.range.end);
        if let Some((_, ideal)) = &self.ideal
            && ideal.iter().all(|&(_, y)| y <= top)
        {
            let mut points: Vec<(i32, i32)> = ideal.iter().map(|&(x, y)| at(x, y)).collect();
            points.dedup();
            draw_path(root, IDEAL, &points)?;
        }
        if let Some(&(_, cores)) = self.shown_cores() {
            draw_path(root, CORES, &[at(cores as f64, bottom), at(cores as f64, top)])?;
        }
        Ok(())
    }
}

fn draw_path<B: DrawingBackend>(root: &Area<B>, stroke: Stroke, points: &[(i32, i32)]) -> Drawn<B> {
    match stroke {
        Stroke::Series(index) => {
            root.draw(&PathElement::new(points, COLOURS[index].stroke_width(2)))
        }
        Stroke::Guide(dash) => root.draw(&plotters::element::DashedPathElement::new(
            points.iter().copied(),
            dash,
            3,
            GUIDE,
        )),
    }
}

/// Shapes tell the series apart in grey print too.
fn draw_marker<B: DrawingBackend>(root: &Area<B>, stroke: Stroke, (x, y): (i32, i32)) -> Drawn<B> {
    let Stroke::Series(index) = stroke else { return Ok(()) };
    let style = COLOURS[index].filled();
    let corners: &[(i32, i32)] = match index {
        0 => return root.draw(&Circle::new((x, y), 4, style)),
        1 => &[(-3, -3), (4, -3), (4, 4), (-3, 4)],
        2 => &[(0, -5), (5, 4), (-5, 4)],
        3 => &[(0, -5), (5, 0), (0, 5), (-5, 0)],
        4 => &[(0, 5), (5, -4), (-5, -4)],
        5 => &[(5, 0), (-4, 5), (-4, -5)],
        _ => &[(-5, 0), (4, 5), (4, -5)],
    };
    root.draw(&Polygon::new(
        corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>(),
        style,
    ))
}
