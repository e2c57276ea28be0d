//! `micropython`. The compiler deals with `const` and the decorators where it sees them.

use crate::modules::builtins::BUILTINS;
use crate::prelude::*;

pub static MICROPYTHON: NativeModule = NativeModule::new("micropython")
    .functions(&[&BUILTINS_FUNCTIONS, &MICROPYTHON_FUNCTIONS])
    .constants(&[("RingIO", Constant::Borrowed(&"_ring_io").when(cfg!(feature = "ring-io")))]);

/// Programs use `const` with no import.
struct Always;

#[functions(BUILTINS)]
impl Always {
    fn r#const(value: Handle) -> Handle {
        value
    }
}

struct MicroPython;

#[functions(MICROPYTHON)]
impl MicroPython {
    fn native(function: Handle) -> Handle {
        function
    }

    /// Code that was compiled as plain Python would give other results.
    fn viper(_function: Handle, vm: &mut Vm) -> Result<()> {
        raise!(vm, TypeError, "viper must be written as the decorator @micropython.viper")
    }

    fn schedule(function: Handle, argument: Handle, vm: &mut Vm) -> Result<()> {
        vm.schedule(function, argument)
    }

    /// An exception can always be raised, so there is nothing to set aside.
    fn alloc_emergency_exception_buf(_size: isize) {}

    /// `None` is what `schedule(kbd_intr, None)` passes, to interrupt the program.
    fn kbd_intr(key: Handle, vm: &mut Vm) -> Result<()> {
        if key.is_none() {
            return Err(vm.raise_class(KeyboardInterrupt));
        }
        let key = key.to_isize(vm)?;
        vm.platform().set_interrupt_key(key.try_into().ok());
        Ok(())
    }

    fn opt_level(level: Option<isize>, vm: &mut Vm) -> Option<usize> {
        let Some(level) = level else { return Some(vm.notes.optimization.into()) };
        vm.notes.optimization = level.try_into().unwrap_or(u8::from(level > 0));
        None
    }

    /// These only count, because allocating is safe everywhere.
    #[name("heap_lock heap_locked heap_unlock")]
    fn heap_lock(#[which] which: usize, vm: &mut Vm) -> Option<usize> {
        vm.notes.heap_locks = vm.notes.heap_locks.saturating_add_signed(1 - which as i8);
        (which != 0).then_some(vm.notes.heap_locks.into())
    }

    fn stack_use(vm: &mut Vm) -> usize {
        vm.arena.end - vm.arena.stack_pointer.get()
    }

    /// Interned names are ordinary objects in the heap, so there is only the one report.
    #[name("mem_info qstr_info")]
    fn mem_info(_verbose: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let (stack, used, free) = (MicroPython::stack_use(vm), vm.used_bytes(), vm.free_bytes());
        let text = message!(vm, "stack: {}\nGC: total: {}, used: {}, free: {}\n", stack, used + free, used, free)?;
        vm.standard_output()?.write_str(text, vm)
    }
}
