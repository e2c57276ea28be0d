//! Exceptions that have nobody to go to, such as one from a finalizer.

use super::Report;
use crate::prelude::*;

/// See [`Vm::report_unraisable`].
pub(crate) fn report_unraisable(culprit: Handle, vm: &mut Vm) {
    let _nowhere_to_report_it = vm.scope(|vm| {
        let (exception, output) = (vm.take_exception(), vm.standard_error());
        let heading = message!(vm, "Exception ignored in: {r}\n", culprit)
            .or_else(|_| vm.new_message(packed!("Exception ignored in: <object repr() failed>\n"), &[]))?;
        output.write_str(heading, vm)?;
        Report { follows_chains: false, ..Report::to(output, vm) }.exception(exception.any(), vm)
    });
    vm.clear_pending();
}
