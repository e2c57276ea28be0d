//! `isinstance` and `issubclass`.

use super::cache::{Answer, Question, topic};
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::types::type_object::TYPE;
use crate::types::union::Union;

impl Handle<'_> {
    /// `isinstance(self, classes)`
    #[inline]
    pub fn is_instance(self, classes: Handle, vm: &mut Vm) -> Result<bool> {
        match known_verdict(self.get(vm).class(), classes.get(vm), vm) {
            Some(verdict) => Ok(verdict),
            None => belongs(self, classes, false, vm),
        }
    }

    /// `issubclass(self, classes)`
    pub fn is_subclass(self, classes: Handle, vm: &mut Vm) -> Result<bool> {
        belongs(self, classes, true, vm)
    }

    /// `type.__instancecheck__(class, self)`, which believes an object's `__class__`.
    pub fn is_instance_by_default(self, class: Handle, vm: &mut Vm) -> Result<bool> {
        let real = class.cast::<Type>();
        match real {
            Some(class) => {
                let verdict = self.is_instance_of(class, vm);
                if verdict || !may_claim_another_class(self.get(vm), vm) {
                    if class.get(vm).class() == TYPE.value() {
                        let answer = Answer { action: verdict.into(), target: 0 };
                        vm.cache.remember(
                            Question::Store,
                            self.get(vm).class().word(),
                            topic::membership_of(class.get(vm).any()),
                            answer,
                        );
                    }
                    return Ok(verdict);
                }
            }
            None => {
                check_is_class(class, packed!("isinstance() arg 2 must be a type, a tuple of types, or a union"), vm)?
            }
        }
        match (self.find_attribute(names::__class__, vm)?, real) {
            (None, _) => Ok(false),
            (Some(claimed), Some(class)) => Ok(claimed.cast::<Type>().is_some_and(|own| own.is_subtype_of(class, vm))),
            (Some(claimed), None) => derives_through_bases(claimed, class, vm),
        }
    }

    /// `type.__subclasscheck__(class, self)`, for which anything with `__bases__` is a class.
    pub fn is_subclass_by_default(self, class: Handle, vm: &mut Vm) -> Result<bool> {
        if let (Some(derived), Some(class)) = (self.cast::<Type>(), class.cast()) {
            return Ok(derived.is_subtype_of(class, vm));
        }
        check_is_class(self, packed!("issubclass() arg 1 must be a class"), vm)?;
        check_is_class(class, packed!("issubclass() arg 2 must be a class, a tuple of classes, or a union"), vm)?;
        derives_through_bases(self, class, vm)
    }
}

/// What `isinstance` has said before of an instance of `own`, given a class or a flat tuple of them.
#[inline(never)]
fn known_verdict(own: Value<Type>, classes: Value, vm: &Vm) -> Option<bool> {
    if own == classes {
        return Some(true);
    }
    let remembered = |class: Value| {
        Some(
            vm.cache
                .find(Question::Store, own.word(), topic::membership_of(class))
                .filter(|_| class.is_object())?
                .action
                != 0,
        )
    };
    let Some(classes) = classes.view_exact::<Tuple>() else { return remembered(classes) };
    for class in classes.items() {
        if own == class.get() || remembered(class.get())? {
            return Some(true);
        }
    }
    Some(false)
}

/// False if `object.__class__` is sure to be `type(object)`.
fn may_claim_another_class(object: Value, vm: &Vm) -> bool {
    use super::attribute::{default_viewpoint, is_inherited_from_object};
    default_viewpoint(object, names::__getattribute__, vm).is_none()
        || !is_inherited_from_object(object.class(), names::__class__, vm)
}

#[inline(never)]
fn belongs(subject: Handle, classes: Handle, as_class: bool, vm: &mut Vm) -> Result<bool> {
    vm.scope(|vm| {
        if classes.get(vm).class() != TYPE.value() {
            vm.check_stack(if as_class { " in __subclasscheck__" } else { " in __instancecheck__" })?;
            let union = classes.get(vm).view_as::<Union>().filter(|_| WHOLE_LANGUAGE);
            let members = union.map_or(classes.get(vm), |union| union.members.get());
            if let Some(members) = members.cast::<Tuple>().map(|members| vm.root(members)) {
                let test = if as_class { Handle::is_subclass } else { Handle::is_instance };
                return members.any_member(&mut |class, vm| test(subject, class, vm), vm);
            }
            let hook = if as_class { names::__subclasscheck__ } else { names::__instancecheck__ };
            if let Some(verdict) = classes.call_special(hook, &[subject], vm)? {
                return verdict.is_true(vm);
            }
        } else if as_class && subject == classes {
            return Ok(true);
        }
        if as_class { subject.is_subclass_by_default(classes, vm) } else { subject.is_instance_by_default(classes, vm) }
    })
}

fn bases_of<'s>(class: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
    Ok(class.find_attribute(names::__bases__, vm)?.and_then(Handle::cast))
}

fn check_is_class(class: Handle, complaint: Packed, vm: &mut Vm) -> Result<()> {
    let is_class = class.is::<Type>() || bases_of(class, vm)?.is_some();
    if is_class { Ok(()) } else { raise!(vm, TypeError, complaint) }
}

fn derives_through_bases(derived: Handle, class: Handle, vm: &mut Vm) -> Result<bool> {
    if derived == class {
        return Ok(true);
    }
    vm.check_stack(" in __issubclass__")?;
    match bases_of(derived, vm)? {
        Some(bases) => bases.any_member(&mut |base, vm| derives_through_bases(base, class, vm), vm),
        None => Ok(false),
    }
}
