//! Frame objects. A running frame is a run of slots on the VM's stack, so this is only a way to find one.
//!
//! It does not keep a call's variables alive: once the call has ended, only its code and line are left.

mod variables;

use variables::collect_variables;
pub use variables::current_locals;

use crate::prelude::*;
use crate::types::code::Code;
use crate::types::function::Function;
use crate::types::generator::Generator;
use crate::types::module::Module;

#[object(FRAME)]
pub struct FrameObject {
    /// Where it was last seen.
    offset: Raw<u32>,
    function: Field<Function>,
    code: Field<Code>,
    /// The `Frame::token` of the call. A traceback's frame has none.
    token: Field,
}

pub static FRAME: NativeType = NativeType::new::<FrameObject>(&FRAME, "frame").methods(&[&FRAME_METHODS]);

impl FrameObject {
    /// The frame that is `distance` calls out from the running one.
    pub fn of_running<'s>(distance: usize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, FrameObject>>> {
        let Some(token) = vm.frames().nth(distance).map(|frame| vm.root(frame.token().get())) else { return Ok(None) };
        if let Some(known) = token.cast() {
            return Ok(Some(known));
        }
        let made = vm.allocate::<FrameObject>()?;
        Ok(vm.frames().nth(distance).map(|frame| {
            if token.is_none() {
                frame.token().set(made);
            }
            let this = made.view(vm);
            this.offset.set(frame.offset());
            this.function.set(frame.function().value());
            this.code.set(frame.code().value());
            this.token.copy_from(frame.token());
            made
        }))
    }

    pub fn fill(&self, function: &Field<Function>, code: &Field<Code>, offset: u32) {
        self.function.copy_from(function);
        self.code.copy_from(code);
        self.offset.set(offset);
    }

    pub fn follow(&self, generator: &Generator) {
        self.fill(&generator.function, &generator.code, 0);
        self.token.set(generator.value());
    }

    pub fn origin(&self) -> (&Field<Function>, &Field<Code>) {
        (&self.function, &self.code)
    }

    /// How many calls out from the running frame it is, if it is on the stack.
    fn distance(&self, vm: &Vm) -> Option<usize> {
        let token = self.token.find()?;
        vm.frames().position(|frame| frame.token().get() == token)
    }

    fn generator(&self) -> Option<&Generator> {
        self.token.get().view_as()
    }

    fn current_offset(&self, vm: &Vm) -> u32 {
        match (self.distance(vm).and_then(|distance| vm.frames().nth(distance)), self.generator()) {
            (Some(frame), _) => frame.offset(),
            (None, Some(generator)) => generator.stopped_at.get(),
            (None, None) => self.offset.get(),
        }
    }
}

#[methods(FRAME)]
impl FrameObject {
    #[getter]
    fn f_back<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, FrameObject>>> {
        this.view(vm).distance(vm).map_or(Ok(None), |distance| FrameObject::of_running(distance + 1, vm))
    }

    #[getter]
    fn f_code<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.view(vm).code.get())
    }

    #[getter]
    fn f_globals<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Option<Handle<'s, Dict>> {
        vm.root_field(&this.view(vm).function.view()?.globals)
    }

    #[getter]
    fn f_builtins<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        match this.view(vm).function.view().and_then(|function| vm.root_field(&function.builtins)) {
            Some(module) if module.is::<Module>() => Ok(module.attribute_dict(vm)?.map(Handle::any)),
            mapping => Ok(mapping),
        }
    }

    #[getter]
    fn f_locals<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let frame = this.view(vm);
        if let Some(distance) = frame.distance(vm) {
            return current_locals(distance, vm);
        }
        let (Some(function), Some(code), Some(generator)) =
            (frame.function.find(), frame.code.find(), frame.generator())
        else {
            return Ok(vm.new_dict()?.any());
        };
        let (offset, generator) = (generator.stopped_at.get(), vm.root(generator.value()));
        collect_variables(vm.root(function), vm.root(code), offset, &|vm| generator.view(vm).items(), vm)
    }

    #[getter]
    fn f_lasti(this: Handle<FrameObject>, vm: &mut Vm) -> usize {
        this.view(vm).current_offset(vm) as usize
    }

    #[getter]
    fn f_lineno(this: Handle<FrameObject>, vm: &mut Vm) -> usize {
        let frame = this.view(vm);
        frame.code.view().map_or(0, |code| code.record().line_at(frame.current_offset(vm)) as usize)
    }

    fn clear(this: Handle<FrameObject>, vm: &mut Vm) -> Result<()> {
        let generator = this.view(vm).generator();
        if this.view(vm).distance(vm).is_some() || generator.is_some_and(Generator::is_running) {
            return raise!(vm, RuntimeError, "cannot clear an executing frame");
        }
        if generator.is_some_and(Generator::is_suspended) {
            return raise!(vm, RuntimeError, "cannot clear a suspended frame");
        }
        generator.inspect(|generator| generator.finish());
        Ok(())
    }

    fn __repr__<'s>(this: Handle<FrameObject>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let Some(code) = vm.root_field(&this.view(vm).code) else { return Ok(names::EMPTY) };
        let (file, line) = (vm.root(code.view(vm).filename.get()), FrameObject::f_lineno(this, vm));
        message!(vm, "<frame at {p}, file {r}, line {}, code {}>", this, file, line, code.name(vm)?)
    }
}
