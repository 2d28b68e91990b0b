//! The present values of variables, for one who must change nothing. A frame brings only those of
//! the top block up to date.

use super::Stage;
use crate::Result;
use crate::program::{Stored, fault};
use crate::run::variables::{Scope, Variables};

pub(in crate::run) struct Onlooker<'a> {
    stage: &'a Stage,
    variables: Variables,
    /// A bind can read anything, so the first one takes a copy of it all.
    copy: Option<Stage>,
}

impl<'a> Onlooker<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, variables: stage.variables.clone(), copy: None }
    }

    /// A bind that the program is not reading now may well fail.
    pub fn read(&mut self, variable: Scope) -> Result<Stored> {
        let now = self.stage.now();
        if !self.variables.is_bound(variable) {
            return self.variables.read(variable, now);
        }
        let mut copy = self.copy.take().unwrap_or_else(|| self.stage.clone());
        let evaluate = |copy: &mut Stage| copy.present().evaluate_variable(variable, &[]);
        fault::catch(&mut copy, evaluate, |copy| copy.site.location)?;
        self.copy.insert(copy).variables.read(variable, now)
    }
}
