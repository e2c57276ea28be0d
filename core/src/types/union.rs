//! `X | Y`

use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::generic_alias::{GENERIC_ALIAS, GenericAlias, in_python, push_type};
use crate::types::singletons::NONE_TYPE;
use crate::types::type_object::TYPE;

#[object(UNION)]
pub struct Union {
    pub members: Field<Tuple>,
}

pub static UNION: NativeType = NativeType::new::<Union>(&UNION, "types.UnionType")
    .keyed()
    .methods(&[when(WHOLE_LANGUAGE, &UNION_METHODS), when(WHOLE_LANGUAGE, &own::UNION_METHODS)]);

fn members_of<'s>(object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    match object.get(vm).view_as::<Union>().and_then(|union| vm.root_field(&union.members)) {
        Some(members) => Ok(members),
        None => vm.new_tuple(&[object.unless_none().unwrap_or(NONE_TYPE.handle().any())]),
    }
}

/// `left | right`, for anything that stands for a type.
pub fn unite<'s>(left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let members = vm.new_list(&[])?;
    for side in [left, right] {
        members_of(side, vm)?.each_member(
            &mut |member, vm| if members.contains(member, vm)? { Ok(()) } else { members.push(member, vm) },
            vm,
        )?;
    }
    if let [only] = members.view(vm).items() {
        return Ok(vm.root(only.get()));
    }
    let (members, union) = (members.to_tuple(vm)?, vm.allocate::<Union>()?);
    union.view(vm).members.set(members);
    Ok(union.any())
}

#[methods(TYPE, UNION, GENERIC_ALIAS)]
impl Union {
    #[name("__or__ __ror__")]
    fn either<'s>(this: Handle, #[which] which: usize, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !(other.is_none() || other.is::<Type>() || other.is::<Union>() || other.is::<GenericAlias>()) {
            return Ok(Handle::NOT_IMPLEMENTED);
        }
        if !WHOLE_LANGUAGE {
            return vm.left_out("a union of types");
        }
        if which == 0 { unite(this, other, vm) } else { unite(other, this, vm) }
    }
}

mod own {
    use super::*;

    fn as_set<'s>(union: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        crate::types::set::FROZENSET.handle().call(&[members_of(union, vm)?.any()], vm)
    }

    #[methods(UNION)]
    impl Union {
        fn __eq__<'s>(this: Handle, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            if !other.is::<Union>() {
                return Ok(Handle::NOT_IMPLEMENTED);
            }
            as_set(this, vm)?.compare(CompareOp::Equal, as_set(other, vm)?, vm)
        }

        fn __hash__(this: Handle, vm: &mut Vm) -> Result<isize> {
            as_set(this, vm)?.hash(vm)
        }

        fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
            let out = Builder::new(vm)?;
            members_of(this, vm)?.each_member(
                &mut |member, vm| {
                    out.push(if out.is_empty() { b"" } else { b" | " }, vm)?;
                    push_type(&out, if member == NONE_TYPE.value() { Handle::NONE } else { member }, vm)
                },
                vm,
            )?;
            out.finish_str(vm)
        }

        fn __getitem__<'s>(this: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            in_python("_substitute_union", &[this, key], vm)
        }

        #[member]
        #[name("__args__ __parameters__")]
        fn part<'s>(this: Handle, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            let members = members_of(this, vm)?;
            if which == 0 { Ok(members.any()) } else { in_python("_parameters_of", &[members.any()], vm) }
        }
    }
}
