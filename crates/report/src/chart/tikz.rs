//! A back end for plotters that draws in TikZ, so that a LaTeX report needs no other file.

use std::convert::Infallible;

use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
    text_anchor::{HPos, VPos},
};

use crate::render::latex_text::escape;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// A pixel is a point.
pub(super) struct Tikz<'a> {
    pub(super) commands: &'a mut String,
    pub(super) size: (u32, u32),
}

impl Tikz<'_> {
    fn shape(&mut self, style: &impl BackendStyle, is_filled: bool, path: &str) -> Drawn {
        if style.color().alpha > 0.0 {
            let verb = if is_filled { "fill" } else { "draw" };
            *self.commands += &format!(
                "\\{verb}[{},line width={}pt] {path};\n",
                colour(style.color()),
                style.stroke_width()
            );
        }
        Ok(())
    }
}

fn colour(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> String {
    format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn through(points: impl IntoIterator<Item = BackendCoord>) -> String {
    points.into_iter().map(|(x, y)| format!("({x},{y})")).collect::<Vec<_>>().join("--")
}

impl DrawingBackend for Tikz<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        self.shape(style, is_filled, &format!("{} rectangle {}", through([from]), through([to])))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.shape(style, false, &through(points))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        self.shape(style, is_filled, &format!("{} circle ({radius}pt)", through([centre])))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.shape(style, true, &(through(corners) + "--cycle"))
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        place: BackendCoord,
    ) -> Drawn {
        // plotters gives a line's height, of which the letters take this share.
        const LETTER_SHARE: f64 = 0.8;

        let vertical = match style.anchor().v_pos {
            VPos::Top => "north",
            VPos::Center => "mid",
            VPos::Bottom => "south",
        };
        let horizontal = match style.anchor().h_pos {
            HPos::Left => " west",
            HPos::Center => "",
            HPos::Right => " east",
        };
        let angle = if matches!(style.transform(), FontTransform::Rotate270) { 90 } else { 0 };
        let scale = style.size() * LETTER_SHARE / 10.0;
        *self.commands += &format!(
            "\\node[{},anchor={vertical}{horizontal},rotate={angle},scale={scale:.2}] at {} {{{}}};\n",
            colour(style.color()),
            through([place]),
            escape(text)
        );
        Ok(())
    }
}
