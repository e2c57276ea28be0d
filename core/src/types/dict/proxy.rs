//! `mappingproxy`: a mapping that can only be read.

use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::operators::{nth_comparison, nth_operation};

#[object(MAPPING_PROXY)]
pub struct MappingProxy {
    mapping: Field,
}

pub static MAPPING_PROXY: NativeType =
    NativeType::new::<MappingProxy>(&MAPPING_PROXY, "mappingproxy").matches_mapping().methods(&[
        &MAPPING_PROXY_METHODS,
        &rare::MAPPING_PROXY_METHODS,
        when(WHOLE_LANGUAGE, &crate::types::sequence::generic::MAPPING_PROXY_METHODS),
    ]);

impl MappingProxy {
    pub fn create<'s>(mapping: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let proxy = vm.allocate::<MappingProxy>()?;
        proxy.view(vm).mapping.set(mapping);
        Ok(proxy.any())
    }
}

/// The mapping behind a proxy. Anything else stands for itself.
#[inline(never)]
fn behind<'s>(object: Handle, vm: &Vm<'s>) -> Handle<'s> {
    vm.root(object.get(vm).view_as::<MappingProxy>().map_or(object.get(vm), |proxy| proxy.mapping.get()))
}

/// The same, to be shown to another operand. A proxy's dict may be a class's namespace, which the caches point into.
fn as_operand<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let mapping = behind(object, vm);
    match mapping.cast::<Dict>() {
        Some(dict) if mapping != object && dict.is_exactly(Dict::native()) => Ok(dict.copy(vm)?.any()),
        _ => Ok(mapping),
    }
}

#[methods(MAPPING_PROXY)]
impl MappingProxy {
    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "mappingproxy({r})", behind(this, vm))
    }

    fn __str__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        behind(this, vm).str(vm)
    }

    fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
        vm.check_stack(" while hashing")?;
        behind(this, vm).hash(vm)
    }

    fn __len__(this: Handle, vm: &mut Vm) -> Result<usize> {
        behind(this, vm).len(vm)
    }

    fn __getitem__<'s>(this: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        behind(this, vm).get_item(key, vm)
    }

    fn __contains__(this: Handle, key: Handle, vm: &mut Vm) -> Result<bool> {
        behind(this, vm).contains(key, vm)
    }

    fn __iter__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        behind(this, vm).iter(vm)
    }

    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        as_operand(this, vm)?.compare(nth_comparison(which), other, vm)
    }

    fn get<'s>(this: Handle, key: Handle, default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        behind(this, vm).call_method(names::get, &[key, default.unwrap_or(Handle::NONE)], vm)
    }

    #[name("__reversed__ keys values items copy")]
    fn forward<'s>(this: Handle, #[own_name] name: &[u8], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        behind(this, vm).call_method(vm.intern_text(name)?, &[], vm)
    }
}

/// What a program that only reads the `__dict__` of a class does without.
mod rare {
    use super::*;

    #[methods(MAPPING_PROXY)]
    impl MappingProxy {
        fn __new__<'s>(_class: Handle<Type>, #[keyword] mapping: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if vm.special(mapping.get(vm), names::__getitem__).is_none() || mapping.get(vm).sequence_items().is_some() {
                return raise!(vm, TypeError, "mappingproxy() argument must be a mapping, not {t}", mapping);
            }
            MappingProxy::create(mapping, vm)
        }

        #[name("__or__ __ror__")]
        fn union<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let (left, op, right) = nth_operation(which, this, other);
            as_operand(left, vm)?.binary(op, as_operand(right, vm)?, vm)
        }

        fn __ior__(this: Handle, _other: Handle, vm: &mut Vm) -> Result<()> {
            raise!(vm, TypeError, "'|=' is not supported by {t}; use '|' instead", this)
        }
    }
}
