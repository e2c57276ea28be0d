//! `_traceback`: the interpreter's own printer, for the `traceback` module.

use crate::console::Output;
use crate::prelude::*;
use crate::report::Report;

pub static TRACEBACK: NativeModule = NativeModule::new("_traceback").functions(&[&TRACEBACK_FUNCTIONS]);

struct Tracebacks;

#[functions(TRACEBACK)]
impl Tracebacks {
    fn write_exception(
        file: Handle,
        exception: Handle,
        traceback: Handle,
        limit: Handle,
        chain: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let mut report = Report::plain(Output(file), vm);
        report.follows_chains = chain;
        if let Some(limit) = limit.unless_none() {
            report.limit = Some(limit.to_isize_saturating(vm)?);
        }
        report.exception_with(exception, traceback.cast(), vm)
    }

    fn write_summary(file: Handle, exception: Handle, vm: &mut Vm) -> Result<()> {
        Report::plain(Output(file), vm).summary(exception, None, vm)
    }

    fn source_line<'s>(path: Handle<Str>, line: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let line = vm.source_line(path, line.try_into().unwrap_or(0));
        Ok(vm.catching(OSError, line)?.flatten().unwrap_or(names::EMPTY))
    }
}
