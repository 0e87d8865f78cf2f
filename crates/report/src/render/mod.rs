//! A document in each form. Each renderer escapes all text, so no name can become markup.

pub(crate) mod html;
pub(crate) mod latex;
pub(crate) mod latex_text;
pub(crate) mod markdown;
