//! What happens when a program ends, or fails to catch an exception.

use super::Stop;
use crate::prelude::*;
use crate::types::exception::Exception as ExceptionObject;

/// See [`Runtime::finish`](super::Runtime::finish).
pub(crate) fn finish(vm: &mut Vm) -> Result<()> {
    if vm.scope(call_exit_functions).is_err() {
        vm.scope(report_pending);
    }
    vm.notes.is_finalizing = true;
    vm.make_finalizers_due();
    // After one Ctrl-C the other files are still closed. A second gives them up.
    for _ in 0..2 {
        if vm.run_due_watchers().is_err() {
            vm.scope(report_pending);
        }
    }
    let output = vm.standard_output();
    let Some(output) = vm.catching(RuntimeError, output)? else { return Ok(()) };
    let is_open = output.stream().is_none() && output.0.find_named("closed", vm)? != Some(Handle::TRUE);
    if is_open && output.flush(vm).is_err() { vm.catch(AttributeError) } else { Ok(()) }
}

fn call_exit_functions(vm: &mut Vm) -> Result<()> {
    let Some(name) = vm.find_interned(b"atexit").map(|name| vm.root(name)) else { return Ok(()) };
    let Some(module) = vm.modules().find_item(name.any(), vm)? else { return Ok(()) };
    module.find_named("_run_exitfuncs", vm)?.map_or(Ok(()), |run| run.call(&[], vm).map(drop))
}

/// Prints the pending exception, through `sys.excepthook` if the program has set one.
pub(crate) fn report_pending(vm: &mut Vm) -> Stop {
    let exception = vm.take_exception();
    let stop = if exception.is_instance_of(SystemExit, vm) {
        exit_status(exception, vm).map_or(Stop::Failed, Stop::Exit)
    } else {
        let _nowhere_left_to_say_so = print_uncaught(exception, vm);
        if exception.is_instance_of(KeyboardInterrupt, vm) { Stop::Interrupted } else { Stop::Failed }
    };
    vm.clear_pending();
    stop
}

fn exit_status(exception: Handle<ExceptionObject>, vm: &mut Vm) -> Result<i32> {
    let Some(code) = exception.find_named("code", vm)?.and_then(Handle::unless_none) else { return Ok(0) };
    if code.is_instance_of(crate::types::int::INT.handle(), vm) {
        return Ok(code.to_isize_saturating(vm)? as i32);
    }
    let output = vm.standard_error();
    output.write_str(code.str(vm)?, vm)?;
    output.write(b"\n", vm).map(|()| 1)
}

fn print_uncaught(exception: Handle<ExceptionObject>, vm: &mut Vm) -> Result<()> {
    // Unless a program has named the hook it is the built-in one, and the heap may be too full to fetch that.
    let name = vm.find_interned(b"excepthook").map(|name| vm.root(name));
    if let Some(hook) = name.and_then(|name| vm.sys().own(name, vm)) {
        let traceback = vm.load(&exception.view(vm).traceback);
        if hook.call(&[exception.class(vm).any(), exception.any(), traceback], vm).is_ok() {
            return Ok(());
        }
        let (failure, output) = (vm.take_exception(), vm.standard_error());
        output.write(b"Error in sys.excepthook:\n", vm)?;
        output.report(failure.any(), vm)?;
        output.write(b"\nOriginal exception was:\n", vm)?;
    }
    vm.standard_error().report(exception.any(), vm)
}
