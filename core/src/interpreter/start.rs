//! What an interpreter makes before it runs anything.

use core::mem::MaybeUninit;

use crate::heap::Settings;
use crate::import::{compile_expression, import};
use crate::modules::LIBRARY;
use crate::modules::builtins::{BUILTINS, LEN};
use crate::outer::Outer;
use crate::platform::Platform;
use crate::prelude::*;
use crate::report::report_unraisable;
use crate::types::exception::Exception as ExceptionObject;

static OUTER: Outer =
    Outer { builtins: &BUILTINS, len: LEN, library: LIBRARY, import, compile_expression, report_unraisable };

impl<'s> Vm<'s> {
    /// An interpreter in `memory`, with its builtins and an empty `sys.modules`. `None` if that is too small.
    pub fn start(
        memory: &'s mut [MaybeUninit<u8>],
        platform: &'s mut dyn Platform,
        settings: Settings,
    ) -> Option<&'s mut Vm<'s>> {
        let vm = Vm::new(memory, platform, settings, &OUTER)?;
        if vm.scope(make_roots).is_err() {
            // SAFETY: nobody has seen it.
            #[allow(unsafe_code)]
            unsafe {
                vm.release()
            };
            return None;
        }
        Some(vm)
    }
}

fn make_roots(vm: &mut Vm) -> Result<()> {
    let spare = ExceptionObject::create(MemoryError, Handles::EMPTY, vm)?;
    let (builtins, modules) = (BUILTINS.instantiate(vm)?, vm.new_dict()?);
    vm[Root::SpareMemoryError].set(spare);
    vm[Root::Builtins].set(builtins);
    vm[Root::Modules].set(modules);
    Ok(())
}
