use std::rc::Rc;

use super::Stored;

/// What a loop has left to do.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    Numbers { next: f64, end: f64 },
    List { all: Rc<[Stored]>, next: usize },
}

impl Items {
    pub fn numbers(next: f64, end: f64) -> Self {
        if !next.is_finite() || end.is_nan() {
            Self::refuse_to_count(next, end);
        }
        Self::Numbers { next, end }
    }

    #[cold]
    pub fn refuse_to_count(next: f64, end: f64) -> ! {
        super::fault::raise(crate::Error::program(format!(
            "a loop cannot count from {next} to {end}"
        )))
    }

    pub fn is_done(&self) -> bool {
        match self {
            Self::Numbers { next, end } => next >= end,
            Self::List { all, next } => *next >= all.len(),
        }
    }
}

impl Iterator for Items {
    type Item = Stored;

    fn next(&mut self) -> Option<Stored> {
        (!self.is_done()).then(|| match self {
            Self::Numbers { next, .. } => Rc::new(std::mem::replace(next, *next + 1.0)) as Stored,
            Self::List { all, next } => all[std::mem::replace(next, *next + 1)].clone(),
        })
    }
}
