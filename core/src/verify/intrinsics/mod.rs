//! Rules.

use super::{CallSite, Context};
use crate::diagnostic::{Findings, Topic};
use crate::ir::GlobalId;

pub(crate) static TOPICS: &[&Topic] = &[];

pub(super) struct Checker<'a> {
    cx: &'a Context<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self { cx }
    }

    pub fn declaration(&mut self, _id: GlobalId, _out: &mut Findings) {}

    pub fn call(&mut self, _callee: GlobalId, _call: &CallSite<'_>, _out: &mut Findings) {}

    pub fn finish(&mut self, _out: &mut Findings) {}
}
