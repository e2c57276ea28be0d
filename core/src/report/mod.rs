//! Prints exceptions as CPython does: chains, groups and tracebacks.
//!
//! The heap may be full, so the frames and the class's name are printed without allocating, and
//! whatever else cannot be had (a source line, a suggestion) is left out.

#![forbid(unsafe_code)]

mod group;
mod page;
mod suggestion;
mod summary;
mod unraisable;

use group::Enclosing;
use page::Page;
pub(crate) use unraisable::report_unraisable;

use crate::console::Output;
use crate::features::{HAS_OS, WHOLE_LANGUAGE};
use crate::platform::Stream;
use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::traceback::Traceback;

const MOST_REPEATS: usize = 3;

pub struct Report<'h> {
    page: Page<'h>,
    pub follows_chains: bool,
    /// How many frames to show: the first if it is positive, and the last if negative.
    pub limit: Option<isize>,
    /// Whether the last thing printed was the rule that closes a group.
    has_closed_group: bool,
}

/// `None` in place of any failure.
fn attempt<T>(result: Result<Option<T>>, vm: &mut Vm) -> Option<T> {
    result.unwrap_or_else(|_| {
        vm.clear_pending();
        None
    })
}

/// An attribute, unless it is `None` or cannot be had.
fn attribute<'s>(object: Handle, name: &str, vm: &mut Vm<'s>) -> Option<Handle<'s>> {
    attempt(object.find_named(name, vm), vm)?.unless_none()
}

fn traceback_of<'s>(exception: Handle, vm: &Vm<'s>) -> Option<Handle<'s, Traceback>> {
    vm.root_field(&exception.get(vm).view_as::<ExceptionObject>()?.traceback)
}

/// The exception that is printed before this one.
#[inline(never)]
fn predecessor(exception: &ExceptionObject) -> Option<&ExceptionObject> {
    exception.cause.view().or(exception.context.view().filter(|_| !exception.suppresses_context.get()))
}

fn chain_from(last: &ExceptionObject) -> impl Iterator<Item = &ExceptionObject> {
    core::iter::successors(Some(last), |exception| predecessor(exception))
}

/// How many exceptions the chain has before it ends, meets an enclosing group or runs in a circle.
#[inline(never)]
fn chain_length(last: &ExceptionObject, enclosing: Option<&Enclosing>) -> usize {
    // The marker jumps ahead at each power of two, so it is met again after one whole lap of any circle.
    let (mut marker, mut marked_at) = (last, 0);
    for (index, exception) in chain_from(last).enumerate().skip(1) {
        if WHOLE_LANGUAGE && enclosing.is_some_and(|groups| groups.includes(exception)) {
            return index;
        }
        if core::ptr::eq(exception, marker) {
            let lap = index - marked_at;
            let pairs = chain_from(last).zip(chain_from(last).skip(lap));
            return lap + pairs.take_while(|&(behind, ahead)| !core::ptr::eq(behind, ahead)).count();
        }
        if index.is_power_of_two() {
            (marker, marked_at) = (exception, index);
        }
    }
    chain_from(last).count()
}

impl Output<'_> {
    /// Prints an exception with all that led to it.
    #[inline(never)]
    pub fn report(self, exception: Handle, vm: &mut Vm) -> Result<()> {
        Report::to(self, vm).exception(exception, vm)
    }
}

impl<'h> Report<'h> {
    pub fn plain(output: Output<'h>, vm: &mut Vm) -> Self {
        let limit = attribute(vm.sys(), "tracebacklimit", vm).and_then(Handle::as_small).map(|limit| -limit.max(0));
        Report { page: Page::new(output), follows_chains: true, limit, has_closed_group: false }
    }

    /// A report that is in colour if it goes to a console that wants that.
    pub fn to(output: Output<'h>, vm: &mut Vm) -> Self {
        let mut report = Report::plain(output, vm);
        report.page.is_coloured = HAS_OS && output.stream() == Some(Stream::Error) && vm.platform().colours_errors();
        report
    }

    pub fn exception(&mut self, exception: Handle, vm: &mut Vm) -> Result<()> {
        self.exception_with(exception, traceback_of(exception, vm), vm)
    }

    pub fn exception_with(&mut self, last: Handle, traceback: Option<Handle<Traceback>>, vm: &mut Vm) -> Result<()> {
        self.chain(last, traceback, None, vm)
    }

    fn chain(
        &mut self,
        last: Handle,
        traceback: Option<Handle<Traceback>>,
        enclosing: Option<&Enclosing>,
        vm: &mut Vm,
    ) -> Result<()> {
        let chained = last.cast::<ExceptionObject>().filter(|_| self.follows_chains);
        let length = chained.map_or(0, |last| chain_length(last.view(vm), enclosing));
        let chain = vm.root_many(length, |slots, vm| {
            let mut next = chained.map(|last| last.view(vm));
            for slot in slots {
                slot.set_or_clear(next.map(Layout::value));
                next = next.and_then(predecessor);
            }
        });
        let chain = attempt(chain.map(Some), vm).unwrap_or(Handles::EMPTY);
        for index in (1..chain.len()).rev() {
            let (Some(later), Some(earlier)) = (chain.get(index - 1), chain.get(index)) else { break };
            vm.scope(|vm| self.one(earlier, traceback_of(earlier, vm), enclosing, vm))?;
            let link =
                packed!(if later.get(vm).view_as::<ExceptionObject>().is_some_and(|later| later.cause.is_set()) {
                    "\nThe above exception was the direct cause of the following exception:\n\n"
                } else {
                    "\nDuring handling of the above exception, another exception occurred:\n\n"
                });
            self.page.write(link, vm)?;
        }
        self.one(last, traceback, enclosing, vm)
    }

    fn one(
        &mut self,
        exception: Handle,
        traceback: Option<Handle<Traceback>>,
        outer: Option<&Enclosing>,
        vm: &mut Vm,
    ) -> Result<()> {
        self.has_closed_group = false;
        if WHOLE_LANGUAGE && let Some(members) = group::members_of(exception, vm) {
            return self.group(Enclosing { group: exception, outer }, members, traceback, vm);
        }
        self.traceback_and_summary(exception, traceback, vm)
    }

    #[inline(never)]
    fn traceback_and_summary(
        &mut self,
        exception: Handle,
        traceback: Option<Handle<Traceback>>,
        vm: &mut Vm,
    ) -> Result<()> {
        if let Some(traceback) = traceback.filter(|_| self.limit != Some(0)) {
            self.page.write(packed!("Traceback (most recent call last):\n"), vm)?;
            self.frames(traceback, vm)?;
        }
        vm.scope(|vm| self.summary(exception, traceback, vm))
    }

    #[inline(never)]
    fn frames(&mut self, first: Handle<Traceback>, vm: &mut Vm) -> Result<()> {
        let count = core::iter::successors(Some(first.view(vm)), |entry| entry.next.view()).count();
        let shown = match self.limit {
            Some(limit @ ..0) => count.saturating_sub(limit.unsigned_abs())..count,
            limit => 0..limit.map_or(count, |limit| count.min(limit as usize)),
        };
        let (entry, mut repeats) = (vm.local(first.get(vm)), 0usize);
        for index in 0..shown.end {
            if index >= shown.start {
                if repeats < MOST_REPEATS {
                    vm.scope(|vm| self.frame(entry.handle(vm), vm))?;
                }
                repeats += 1;
                let here = entry.get(vm).view();
                let is_same = |next: &Traceback| next.code.get() == here.code.get() && next.line() == here.line();
                let ends_run = index + 1 == shown.end || !here.next.view().is_some_and(is_same);
                if ends_run && let hidden @ 1.. = core::mem::take(&mut repeats).saturating_sub(MOST_REPEATS) {
                    self.page.say(
                        packed!("  [Previous line repeated % more time%]\n"),
                        &[hidden.into(), plural(hidden)],
                        vm,
                    )?;
                }
            }
            let Some(next) = entry.get(vm).view().next.find() else { break };
            entry.set(next);
        }
        Ok(())
    }

    #[inline(never)]
    fn frame(&mut self, entry: Handle<Traceback>, vm: &mut Vm) -> Result<()> {
        let Some(code) = vm.root_field(&entry.view(vm).code) else { return Ok(()) };
        let (file, line) = (vm.root_field(&code.view(vm).filename).unwrap_or(names::EMPTY), entry.view(vm).line());
        self.page.say(packed!("  File {\"%\"}, line {%}, in {"), &[file.into(), line.into()], vm)?;
        self.page.found(&|vm| code.view(vm).record().name(), vm)?;
        self.page.write(packed!("}\n"), vm)?;
        if WHOLE_LANGUAGE
            && let Some(text) =
                attempt(vm.source_line(file, line), vm).filter(|text| !text.bytes(vm).trim_ascii().is_empty())
        {
            self.page.write(packed!("    "), vm)?;
            self.page.found(&|vm| text.bytes(vm).trim_ascii(), vm)?;
            self.page.write(packed!("\n"), vm)?;
        }
        Ok(())
    }
}

fn plural(count: usize) -> crate::error::Argument<'static> {
    if count == 1 { "" } else { "s" }.into()
}
