//! Drawing a named bar per row: a ranking with its values beside it, or stacks of shares.

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::draw::{
    Area, COLOURS, Chart, Drawn, GRID, GUIDE, INK, LABEL_SIZE, MARGIN, Marks, X_LABELS_HEIGHT, font,
};
use crate::figures;

const ROW_HEIGHT: i32 = 32;
const BAR_HEIGHT: i32 = 20;
/// Room for the longest name that is not shortened, and for the value after the longest bar.
const NAMES_WIDTH: i32 = 250;
const VALUE_WIDTH: i32 = 60;

impl Chart {
    pub(super) fn rows_height(&self) -> i32 {
        let rows = self.y.range.end - self.y.range.start;
        rows as i32 * ROW_HEIGHT + X_LABELS_HEIGHT + 2 * MARGIN
    }

    /// Each point of the one panel is a place on the y axis, and its value along the x axis.
    pub(super) fn draw_rows<B: DrawingBackend>(&self, area: &Area<B>, root: &Area<B>) -> Drawn<B> {
        let mut plot = ChartBuilder::on(area)
            .margin(MARGIN)
            .margin_right(VALUE_WIDTH)
            .x_label_area_size(X_LABELS_HEIGHT)
            .y_label_area_size(NAMES_WIDTH)
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        plot.configure_mesh()
            .x_desc(&self.x.title)
            .label_style(font(LABEL_SIZE))
            .axis_style(GUIDE)
            .bold_line_style(GRID)
            .disable_y_mesh()
            .draw()?;
        let at = |value: f64, place: f64| plot.backend_coord(&(value, place));
        if self.marks == Marks::Stacks {
            self.draw_stacks(root, &at)
        } else {
            self.draw_bars(root, &at)
        }
    }

    /// `at` gives the pixel of a value in a row.
    fn draw_stacks<B: DrawingBackend>(
        &self,
        root: &Area<B>,
        at: &dyn Fn(f64, f64) -> (i32, i32),
    ) -> Drawn<B> {
        /// A narrower part has no room for its figure.
        const LEAST_LABELLED_WIDTH: i32 = 36;

        let mut filled = vec![0.0; (self.y.range.end - self.y.range.start) as usize];
        for (series, line) in self.panels[0].lines.iter().enumerate() {
            // The first colour is the only dark one.
            let ink = if series == 0 { &WHITE } else { &INK };
            let style = font(LABEL_SIZE).color(ink).pos(Pos::new(HPos::Center, VPos::Center));
            for &(place, share) in line {
                let (left, y) = at(filled[place as usize], place);
                filled[place as usize] += share.value;
                let (right, _) = at(filled[place as usize], place);
                let corners = [(left, y - BAR_HEIGHT / 2), (right, y + BAR_HEIGHT / 2)];
                root.draw(&Rectangle::new(corners, self.bar_colour(series).filled()))?;
                if right - left >= LEAST_LABELLED_WIDTH {
                    root.draw_text(
                        &figures::percent(share.value),
                        &style,
                        ((left + right) / 2, y),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn draw_bars<B: DrawingBackend>(
        &self,
        root: &Area<B>,
        at: &dyn Fn(f64, f64) -> (i32, i32),
    ) -> Drawn<B> {
        let value_style = font(LABEL_SIZE).pos(Pos::new(HPos::Left, VPos::Center));
        for (series, line) in self.panels[0].lines.iter().enumerate() {
            for &(place, estimate) in line {
                let at = |value: f64| at(value, place);
                let (left, y) = at(0.0);
                let (right, _) = at(estimate.value);
                let corners = [(left, y - BAR_HEIGHT / 2), (right + 1, y + BAR_HEIGHT / 2)];
                root.draw(&Rectangle::new(corners, COLOURS[series].filled()))?;
                let (low, high) = estimate.interval.unwrap_or((estimate.value, estimate.value));
                root.draw(&PathElement::new([at(low), at(high)], INK))?;
                let value = figures::factor(estimate.value, self.language);
                root.draw_text(&value, &value_style, (at(high).0 + MARGIN / 2, y))?;
            }
        }
        Ok(())
    }
}
