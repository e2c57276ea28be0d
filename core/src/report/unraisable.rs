//! Exceptions that have nobody to go to, such as one from a finalizer.

use super::Report;
use crate::prelude::*;

impl Vm<'_> {
    /// Prints the pending exception, and drops it. `culprit` is what was being called.
    #[cold]
    pub fn report_unraisable(&mut self, culprit: Handle) {
        let _nowhere_to_report_it = self.scope(|vm| {
            let (exception, output) = (vm.take_exception(), vm.standard_error());
            let heading = message!(vm, "Exception ignored in: {r}\n", culprit)
                .or_else(|_| vm.new_message(packed!("Exception ignored in: <object repr() failed>\n"), &[]))?;
            output.write_str(heading, vm)?;
            Report { follows_chains: false, ..Report::to(output, vm) }.exception(exception.any(), vm)
        });
        self.clear_pending();
    }
}
