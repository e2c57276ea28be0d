//! Prints an exception group, with each member in a frame of its own.

use super::{Report, attribute, plural, traceback_of};
use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::traceback::Traceback;

const MOST_MEMBERS: usize = 15;
const DEEPEST_GROUP: usize = 10;

/// The groups whose members are being printed. A member's chain often leads back to one of them.
pub(super) struct Enclosing<'a> {
    pub group: Handle<'a>,
    pub outer: Option<&'a Enclosing<'a>>,
}

impl Enclosing<'_> {
    pub fn includes(&self, exception: &ExceptionObject) -> bool {
        core::iter::successors(Some(self), |link| link.outer).any(|link| link.group == exception.value())
    }
}

pub(super) fn members_of<'s>(exception: Handle, vm: &mut Vm<'s>) -> Option<Handle<'s, Tuple>> {
    if exception.is_instance_of(BaseExceptionGroup, vm) { attribute(exception, "exceptions", vm)?.cast() } else { None }
}

impl Report<'_> {
    #[inline(never)]
    pub(super) fn group(
        &mut self,
        this: Enclosing,
        members: Handle<Tuple>,
        traceback: Option<Handle<Traceback>>,
        vm: &mut Vm,
    ) -> Result<()> {
        let outer_depth = self.page.depth;
        if outer_depth > DEEPEST_GROUP {
            return self.page.say(packed!("... (max_group_depth is %)\n"), &[DEEPEST_GROUP.into()], vm);
        }
        self.page.depth = outer_depth.max(1);
        if traceback.is_some() && self.limit != Some(0) {
            self.page.mark = if outer_depth == 0 { b"+ " } else { b"| " };
            self.page.write(packed!("Exception Group "), vm)?;
        }
        self.traceback_and_summary(this.group, traceback, vm)?;
        self.members(members, &this, vm)?;
        self.page.depth = outer_depth;
        Ok(())
    }

    fn members(&mut self, members: Handle<Tuple>, enclosing: &Enclosing, vm: &mut Vm) -> Result<()> {
        const DASHES: &str = "----------------";
        vm.check_stack("")?;
        vm.poll()?;
        let count = members.view(vm).len();
        self.page.depth += 1;
        for index in 0..count.min(MOST_MEMBERS + 1) {
            // The first rule branches off the margin of the group itself.
            self.page.depth -= usize::from(index == 0);
            self.page.mark = if index == 0 { b"+-+" } else { b"+" };
            let title = if index < MOST_MEMBERS { (index + 1).into() } else { "...".into() };
            self.page.say(packed!("% % %\n"), &[DASHES.into(), title, DASHES.into()], vm)?;
            self.page.depth += usize::from(index == 0);
            if index < MOST_MEMBERS {
                vm.scope(|vm| {
                    let member = vm.root(members.view(vm).items()[index].get());
                    self.chain(member, traceback_of(member, vm), Some(enclosing), vm)
                })?;
            } else {
                self.has_closed_group = false;
                self.page.say(
                    packed!("and % more exception%\n"),
                    &[(count - index).into(), plural(count - index)],
                    vm,
                )?;
            }
        }
        if !core::mem::replace(&mut self.has_closed_group, true) {
            self.page.mark = b"+";
            self.page.say(packed!("%%----\n"), &[DASHES.into(), DASHES.into()], vm)?;
        }
        Ok(())
    }
}
