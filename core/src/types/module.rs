//! Modules.

use crate::prelude::*;
use crate::text::words;
use crate::types::function::evaluate_annotations;

#[object(MODULE)]
pub struct Module {
    pub native: Raw<Option<&'static NativeModule>>,
    /// Whether `native` may have members that the dict lacks so far.
    pub is_incomplete: Raw<bool>,
    pub is_frozen: Raw<bool>,
    pub dict: Field<Dict>,
}

pub static MODULE: NativeType = NativeType::new::<Module>(&MODULE, "module")
    .weakly_referable()
    .with_dict()
    .subclassable()
    .methods(&[&MODULE_METHODS]);

impl Module {
    pub fn create<'s>(name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Module>> {
        let module = vm.allocate::<Module>()?;
        module.set_own_attribute(names::__name__, name.any(), vm)?;
        module.set_own_attribute(names::__doc__, Handle::NONE, vm)?;
        Ok(module)
    }
}

impl Handle<'_, Module> {
    pub fn name<'s>(self, vm: &Vm<'s>) -> Option<Handle<'s, Str>> {
        self.own(names::__name__, vm)?.cast()
    }

    /// Brings a built-in module's member into its dict, if it has one with this interned name.
    pub fn fetch_member(self, name: Handle<Str>, vm: &mut Vm) -> Result<()> {
        let Some(native) = self.view(vm).native.get().filter(|_| self.view(vm).is_incomplete.get()) else {
            return Ok(());
        };
        if self.get(vm).any().own_attribute(name.get(vm), vm).is_some() {
            return Ok(());
        }
        vm.scope(|vm| match native.member(name, vm)? {
            Some(member) => self.set_own_attribute(name, member, vm).map(drop),
            None => Ok(()),
        })
    }

    /// Brings in all of them.
    pub fn complete(self, vm: &mut Vm) -> Result<()> {
        if let Some(native) = self.view(vm).native.get().filter(|_| self.view(vm).is_incomplete.get()) {
            native.each_name(&mut |name| vm.scope(|vm| self.fetch_member(vm.intern_text(name)?, vm)))?;
            self.view(vm).is_incomplete.set(false);
        }
        Ok(())
    }
}

#[methods(MODULE)]
impl Module {
    fn __repr__<'s>(this: Handle<Module>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let name = this.name(vm).unwrap_or(vm.root(Str::ascii(b'?')));
        let file = this.own(names::__file__, vm);
        let template = packed!(match this.view(vm) {
            _ if file.is_some() => "<module {r} from {r}>",
            module if module.native.get().is_some() => "<module {r} (built-in)>",
            module if module.is_frozen.get() => "<module {r} (frozen)>",
            _ => "<module {r}>",
        });
        message!(vm, template, name, file.unwrap_or(Handle::NONE))
    }

    fn __dir__<'s>(this: Handle<Module>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(dict) = this.get_attribute(names::__dict__, vm)?.cast::<Dict>() else {
            return raise!(vm, TypeError, "<module>.__dict__ is not a dictionary");
        };
        match dict.named(names::__dir__, vm) {
            Some(hook) => hook.call(&[], vm),
            None => Ok(dict.to_list(vm)?.any()),
        }
    }

    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Module>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle, #[keyword] name: Handle<Str>, #[keyword] doc: Option<Handle>, vm: &mut Vm) -> Result<()> {
        this.set_own_attribute(names::__name__, name.any(), vm)?;
        this.set_own_attribute(names::__doc__, doc.unwrap_or(Handle::NONE), vm)?;
        for blank in words("__package__ __loader__ __spec__") {
            this.set_own_attribute(vm.intern_text(blank)?, Handle::NONE, vm)?;
        }
        Ok(())
    }

    #[getter]
    fn __annotations__<'s>(this: Handle<Module>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if let Some(annotations) = this.own(names::__annotations__, vm) {
            return Ok(annotations);
        }
        let annotations = evaluate_annotations(this.own(names::__annotate__, vm), vm)?;
        this.set_own_attribute(names::__annotations__, annotations, vm).map(|_| annotations)
    }

    #[setter]
    fn set___annotations__(this: Handle, annotations: Option<Handle>, vm: &mut Vm) -> Result<()> {
        let was_pending = this.delete_own_attribute(names::__annotate__, vm)?;
        let is_done = this.assign_own_attribute(names::__annotations__, annotations, vm)? || was_pending;
        if is_done { Ok(()) } else { Err(vm.raise_with(AttributeError, names::__annotations__.any())) }
    }
}
