//! The descriptor of one of a class's `__slots__`.

use crate::prelude::*;
use crate::text::is_among;

#[object(MEMBER)]
pub struct Member {
    /// For `Value::slot`.
    pub word: Raw<usize>,
    pub owner: Field<Type>,
    pub name: Field<Str>,
}

pub static MEMBER: NativeType = NativeType::new::<Member>(&MEMBER, "member_descriptor").methods(&[&MEMBER_METHODS]);

/// The member's name and its class.
fn parts<'s>(this: Handle<Member>, vm: &Vm<'s>) -> (Handle<'s>, Handle<'s, Type>) {
    (vm.load(&this.view(vm).name), vm.root_field(&this.view(vm).owner).unwrap_or(MEMBER.handle()))
}

/// Gives what the slot has. Given a `value`, it then sets the slot to that, or unsets it for `Some(None)`.
fn exchange<'s>(
    this: Handle<Member>,
    instance: Handle,
    value: Option<Option<Handle>>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s>>> {
    let (name, owner) = parts(this, vm);
    let Some(slot) = instance.get(vm).slot(this.view(vm).word.get()).filter(|_| instance.is_instance_of(owner, vm))
    else {
        return raise!(
            vm,
            TypeError,
            "descriptor '{}' for '{n}' objects doesn't apply to a '{t}' object",
            name,
            owner,
            instance
        );
    };
    let old = vm.root_field(slot);
    value.inspect(|&value| slot.set_or_clear(value));
    Ok(old)
}

#[methods(MEMBER)]
impl Member {
    fn __get__<'s>(
        this: Handle<Member>,
        instance: Handle,
        owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        if instance.is_none() {
            return instance.owner_for_get(owner, vm).map(|_| vm.root(this.get(vm).any()));
        }
        if let Some(value) = exchange(this, instance, None, vm)? {
            return Ok(value);
        }
        let class = instance.class(vm);
        let module = class.own_entry(names::__module__, vm).and_then(Handle::cast::<Str>);
        let is_main = module.is_some_and(|module| is_among(module.bytes(vm), "__main__"));
        let class = if is_main { class.qualified_name(vm)? } else { class.dotted_name(vm)? };
        raise!(vm, AttributeError, "'{}' object has no attribute '{}'", class, parts(this, vm).0)
    }

    fn __set__(this: Handle<Member>, instance: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        exchange(this, instance, Some(Some(value)), vm).map(drop)
    }

    fn __delete__(this: Handle<Member>, instance: Handle, vm: &mut Vm) -> Result<()> {
        exchange(this, instance, Some(None), vm)?
            .map(drop)
            .ok_or_else(|| vm.raise_with(AttributeError, parts(this, vm).0))
    }

    fn __repr__<'s>(this: Handle<Member>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (name, owner) = parts(this, vm);
        message!(vm, "<member '{}' of '{n}' objects>", name, owner)
    }

    #[member]
    #[name("__name__ __objclass__ __qualname__")]
    fn part<'s>(this: Handle<Member>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (name, owner) = parts(this, vm);
        Ok(match which {
            0 => name,
            1 => owner.any(),
            _ => message!(vm, "{}.{}", owner.qualified_name(vm)?, name)?.any(),
        })
    }
}
