//! A running interpreter, as Rust code inside a scope sees it.

use core::any::Any;
use core::marker::PhantomData;

use anthill_compiler::{Mode, Options};

use super::convert::make;
use super::{Arguments, Error, ErrorKind, FromPython, IntoPython, Kept, Object, Result};
use crate::error::Result as Outcome;
use crate::import::Origin;
use crate::interpreter::main_module;
use crate::prelude::{Handle, NameError, Root, SystemError, Vm, raise};

/// The interpreter, for the length of the scope `'s`. The [`Object`]s that it gives out last as long.
///
/// [`Interpreter::scope`](crate::Interpreter::scope) makes one, and a function of a [`module`](macro@crate::module)
/// gets one by taking a `&mut Python`.
///
/// ```
/// # use anthill_core::{Interpreter, Object, Printer};
/// # let (mut memory, mut console) = ([core::mem::MaybeUninit::uninit(); 200_000], Printer::new(|_| ()));
/// # let mut python = Interpreter::builder(&mut memory, &mut console).build()?;
/// let total = python.scope(|py| {
///     let readings: Object = py.eval("[20, 22]")?;
///     readings.call_method::<()>("append", (27,), py)?;
///     py.call::<i32>("sum", (readings,))
/// })?;
/// assert_eq!(total, 69);
/// # Ok::<(), anthill_core::Error>(())
/// ```
// No two of these ever have the same `'s`, so safe code cannot swap them.
#[repr(transparent)]
pub struct Python<'s> {
    pub(super) vm: Vm<'s>,
    stays_on_its_thread: PhantomData<*mut ()>,
}

/// Marks the interpreter as unusable if a panic unwinds through it, leaving its frames half done.
struct Sentinel<'v, 's>(&'v mut Vm<'s>);

impl Drop for Sentinel<'_, '_> {
    fn drop(&mut self) {
        self.0.notes.embedding.has_panicked = true;
    }
}

#[inline(always)]
pub(super) fn check_intact(vm: &Vm) {
    // Without unwinding, nothing comes after a panic.
    let has_panicked = cfg!(panic = "unwind") && vm.notes.embedding.has_panicked;
    assert!(!has_panicked, "the interpreter was used after a panic went through it");
}

/// Every way from the embedder's code into the interpreter leads through here.
#[inline(always)]
pub(super) fn guarded<'s, R>(vm: &mut Vm<'s>, body: impl FnOnce(&mut Vm<'s>) -> R) -> R {
    check_intact(vm);
    let sentinel = Sentinel(vm);
    let result = body(sentinel.0);
    core::mem::forget(sentinel);
    check_intact(vm);
    result
}

impl<'s> Python<'s> {
    #[inline]
    #[allow(unsafe_code)]
    pub(super) fn of<'v>(vm: &'v mut Vm<'s>) -> &'v mut Python<'s> {
        // SAFETY: the two differ only in a marker.
        unsafe { &mut *(vm as *mut Vm<'s>).cast() }
    }

    /// Makes a `T`, with a Rust error in place of an exception.
    #[inline]
    pub(super) fn attempt<T: FromPython<'s>>(&mut self, body: impl FnOnce(&mut Vm<'s>) -> Outcome<T>) -> Result<T> {
        guarded(&mut self.vm, |vm| make(vm, body).map_err(|_| Error::take(vm)))
    }

    /// The same, for an object that is yet to be converted.
    #[inline]
    pub(super) fn convert<T: FromPython<'s>>(
        &mut self,
        body: impl FnOnce(&mut Vm<'s>) -> Outcome<Handle<'s>>,
    ) -> Result<T> {
        self.attempt(|vm| T::from_python(body(vm)?, vm))
    }

    /// Runs statements in the module `__main__`.
    pub fn run(&mut self, source: &str) -> Result<()> {
        self.convert(|vm| execute(source, Mode::Module, vm))
    }

    /// Evaluates an expression in `__main__`.
    pub fn eval<T: FromPython<'s>>(&mut self, expression: &str) -> Result<T> {
        self.convert(|vm| execute(expression.trim_ascii_start(), Mode::Expression, vm))
    }

    /// Reads a global of `__main__`, or else a builtin.
    pub fn get<T: FromPython<'s>>(&mut self, name: &str) -> Result<T> {
        self.convert(|vm| global(name, vm))
    }

    /// Sets a global of `__main__`.
    pub fn set(&mut self, name: &str, value: impl IntoPython) -> Result<()> {
        self.attempt(|vm| main_module(vm)?.set_named(name, value.into_python(vm)?, vm))
    }

    /// Calls a global of `__main__`, or else a builtin.
    pub fn call<T: FromPython<'s>>(&mut self, name: &str, arguments: impl Arguments) -> Result<T> {
        self.convert(|vm| arguments.pass(global(name, vm)?, vm))
    }

    /// Imports a module by its full name.
    pub fn import(&mut self, name: &str) -> Result<Object<'s>> {
        self.convert(|vm| vm.new_str(name).and_then(|name| vm.import(name)))
    }

    /// Makes an object of a Rust value.
    pub fn object(&mut self, value: impl IntoPython) -> Result<Object<'s>> {
        self.convert(|vm| value.into_python(vm))
    }

    /// The error that raises `exception` if a Rust function returns it next. Its class can be any.
    pub fn error(&mut self, exception: Object) -> Error {
        guarded(&mut self.vm, |vm| {
            let _raised = exception.checked(vm).and_then(|exception| vm.raise_instance::<()>(exception));
            Error::take(vm)
        })
    }

    /// Lets go of an object that was kept.
    pub fn release(&mut self, kept: Kept) -> Result<()> {
        self.attempt(|vm| kept.release(vm))
    }

    /// What was given to [`Builder::state`](crate::Builder::state). It is an error if that is no `T`, or if a
    /// function further up the stack has it as a `#[state]` parameter.
    pub fn state<T: Any>(&mut self) -> Result<&mut T> {
        let state = self.vm.notes.embedding.state.as_deref_mut().and_then(<dyn Any>::downcast_mut);
        state.ok_or_else(|| Error::plain(ErrorKind::RuntimeError, super::NO_STATE))
    }

    /// Fails with `KeyboardInterrupt` if the script has been interrupted. Call it in Rust code that takes long.
    pub fn poll(&mut self) -> Result<()> {
        self.attempt(Vm::poll)
    }

    /// Collects garbage, runs finalizers, and returns how many bytes are free.
    pub fn collect_garbage(&mut self) -> Result<usize> {
        self.attempt(|vm| {
            vm.collect();
            vm.run_due_watchers()?;
            Ok(vm.free_bytes())
        })
    }

    /// Runs `body`, and then lets go of the objects that it got. A loop that gets objects wants one for each turn.
    pub fn scope<T>(&mut self, body: impl for<'i> FnOnce(&mut Python<'i>) -> Result<T>) -> Result<T> {
        guarded(&mut self.vm, |vm| vm.scope(|vm| body(Python::of(vm))))
    }
}

fn execute<'s>(source: &str, mode: Mode, vm: &mut Vm<'s>) -> Outcome<Handle<'s>> {
    let options = Options { mode, decoded: true, ..Options::default() };
    let name = vm.intern_text(b"<string>")?;
    let code = vm.compile(Origin::Memory(source.as_bytes()), name, options)?;
    let globals = main_module(vm)?.attribute_dict(vm)?.ok_or_else(|| vm.raise_class(SystemError))?;
    code.run(globals, globals.any(), vm)
}

fn global<'s>(name: &str, vm: &mut Vm<'s>) -> Outcome<Handle<'s>> {
    let name = vm.intern_text(name.as_bytes())?;
    if let Some(found) = main_module(vm)?.own(name, vm) {
        return Ok(found);
    }
    match vm.load(&vm[Root::Builtins]).find_attribute(name, vm)? {
        Some(found) => Ok(found),
        None => raise!(vm, NameError, "name {r} is not defined", name),
    }
}

impl core::fmt::Debug for Python<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.debug_struct("Python").finish_non_exhaustive()
    }
}
