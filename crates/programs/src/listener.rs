//! How long work tells what happens on the way. Each crate has its own `Notice`, which holds facts.

/// It is called only between timed runs.
pub trait Listener<Notice>: Sync {
    fn tell(&self, notice: Notice);

    /// Calls `notice` only if it will show it.
    fn progress(&self, notice: &dyn Fn() -> Notice);
}

pub struct Silent;

impl<Notice> Listener<Notice> for Silent {
    fn tell(&self, _: Notice) {}

    fn progress(&self, _: &dyn Fn() -> Notice) {}
}
