//! `BaseExceptionGroup` and `ExceptionGroup`.

use super::{Detail, Exception};
use crate::error::classes::{self, native::BaseExceptionGroup as GROUP};
use crate::error::packed;
use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::types::type_object::TYPE;

const MESSAGE: Detail = Detail(0);
const MEMBERS: Detail = Detail(1);

/// `ExceptionGroup`. It has two bases, which no type in ROM can have, so it is made when it is first needed.
pub fn exception_group<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if !vm[Root::ExceptionGroup].is_set() {
        let (name, namespace) = (vm.new_str("ExceptionGroup")?, vm.new_dict()?);
        namespace.insert(names::__module__.any(), vm.new_str("builtins")?.any(), vm)?;
        let bases = vm.new_tuple(&[BaseExceptionGroup.any(), classes::Exception.any()])?;
        let class = TYPE.handle().call(&[name.any(), bases.any(), namespace.any()], vm)?;
        vm[Root::ExceptionGroup].set(class);
    }
    Ok(vm.root(vm[Root::ExceptionGroup].get()))
}

impl Exception {
    /// The exceptions in a group. `None` for any other exception.
    pub fn members(&self) -> Option<Value<'_, Tuple>> {
        let is_group = WHOLE_LANGUAGE && self.value().class().is_subtype_of(GROUP.value());
        if is_group { self.detail(MEMBERS)?.cast() } else { None }
    }
}

/// Decides whether an exception, which may be a group, is wanted whole.
pub type Matcher<'m> = &'m dyn Fn(Handle<Exception>, &mut Vm) -> Result<bool>;

impl Handle<'_, Exception> {
    /// The part that matches and, if `wants_rest`, the part that does not. An empty part is `None`.
    pub fn split<'s>(self, matches: Matcher, wants_rest: bool, vm: &mut Vm<'s>) -> Result<[Handle<'s>; 2]> {
        let whole = vm.root(self.get(vm).any());
        if matches(self, vm)? {
            return Ok([whole, Handle::NONE]);
        }
        let Some(members) = self.view(vm).members().map(|members| vm.root(members)) else {
            return Ok([Handle::NONE, if wants_rest { whole } else { Handle::NONE }]);
        };
        vm.check_stack(" in exceptiongroup_split_recursive")?;
        let lists = [vm.new_list(&[])?, vm.new_list(&[])?];
        let distribute = |member: Handle, vm: &mut Vm| {
            let Some(member) = member.cast::<Exception>() else { return Ok(()) };
            let [matching, rest] = member.split(matches, wants_rest, vm)?;
            if !matching.is_none() {
                lists[0].push(matching, vm)?;
            }
            if rest.is_none() { Ok(()) } else { lists[1].push(rest, vm) }
        };
        members.for_each(distribute, vm)?;
        Ok([self.subset(lists[0], vm)?, self.subset(lists[1], vm)?])
    }

    /// A group like this one, with the same origin and notes, that has only `members`.
    fn subset<'s>(self, members: Handle<List>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if members.view(vm).is_empty() {
            return Ok(Handle::NONE);
        }
        let derived = self.call_named("derive", &[members.any()], vm)?;
        let Some(subset) = derived.get(vm).view_as::<Exception>().filter(|derived| derived.members().is_some()) else {
            return raise!(vm, TypeError, "derive must return an instance of BaseExceptionGroup");
        };
        let original = self.view(vm);
        subset.traceback.copy_from(&original.traceback);
        subset.context.copy_from(&original.context);
        subset.cause.copy_from(&original.cause);
        subset.suppresses_context.set(true);
        if let Some(notes) = self.find_attribute(names::__notes__, vm)?.filter(|notes| is_sequence(*notes, vm)) {
            derived.set_attribute(names::__notes__, notes.to_list(vm)?.any(), vm)?;
        }
        Ok(derived)
    }
}

fn is_sequence(object: Handle, vm: &Vm) -> bool {
    vm.special(object.get(vm), names::__getitem__).is_some() && !object.is::<Dict>()
}

fn split_by<'s>(
    this: Handle<Exception>,
    condition: Handle,
    wants_rest: bool,
    vm: &mut Vm<'s>,
) -> Result<[Handle<'s>; 2]> {
    let is_predicate = condition.is_callable(vm) && !condition.is::<Type>();
    if !is_predicate && condition.catches(this.any(), vm).is_err() {
        let text =
            packed!("expected an exception type, a tuple of exception types, or a callable (other than a class)");
        return raise!(vm, TypeError, text);
    }
    let matches = |member: Handle<Exception>, vm: &mut Vm| match is_predicate {
        true => condition.call(&[member.any()], vm)?.is_true(vm),
        false => condition.catches(member.any(), vm),
    };
    this.split(&matches, wants_rest, vm)
}

/// The class of a new group: `ExceptionGroup` is for, and only for, members that are all instances of `Exception`.
fn class_for<'h, 's: 'h>(class: Handle<'h, Type>, members: Handle<Tuple>, vm: &mut Vm<'s>) -> Result<Handle<'h, Type>> {
    let first_outside = |ancestor: Handle<Type>| {
        members.view(vm).items().iter().position(|member| !member.get().class().is_subtype_of(ancestor.get(vm)))
    };
    if members.view(vm).is_empty() {
        return raise!(vm, ValueError, "second argument (exceptions) must be a non-empty sequence");
    }
    if let Some(position) = first_outside(BaseException) {
        return raise!(vm, ValueError, "Item {} of second argument (exceptions) is not an exception", position);
    }
    match first_outside(classes::Exception) {
        None if class == BaseExceptionGroup => Ok(exception_group(vm)?.cast().unwrap_or(class)),
        Some(_) if class == vm[Root::ExceptionGroup].get() => {
            raise!(vm, TypeError, "Cannot nest BaseExceptions in an ExceptionGroup")
        }
        Some(_) if class.is_subtype_of(classes::Exception, vm) => {
            raise!(vm, TypeError, "Cannot nest BaseExceptions in '{n}'", class)
        }
        _ => Ok(class),
    }
}

struct Groups;

#[methods(GROUP)]
impl Groups {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Exception>> {
        let args = args.positional();
        let (Some(message), Some(members), 2) = (args.get(0), args.get(1), args.len()) else {
            return raise!(
                vm,
                TypeError,
                "BaseExceptionGroup.__new__() takes exactly 2 arguments ({} given)",
                args.len()
            );
        };
        if !message.is::<Str>() {
            return raise!(vm, TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not {t}", message);
        }
        if !is_sequence(members, vm) {
            return raise!(vm, TypeError, "second argument (exceptions) must be a sequence");
        }
        let members = members.to_tuple(vm)?;
        let group = Exception::create(class_for(class, members, vm)?, args, vm)?;
        group.set_details(&[Some(message), Some(members.any())], vm).map(|()| group)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let count = this.view(vm).members().map_or(0, |members| members.view().len());
        message!(vm, "{} ({} sub-exception{s})", this.get_detail(MESSAGE, vm), count)
    }

    #[getter]
    #[name("message exceptions")]
    fn part<'s>(this: Handle<Exception>, #[which] place: usize, vm: &mut Vm<'s>) -> Handle<'s> {
        this.get_detail(Detail(place), vm)
    }

    fn derive<'s>(this: Handle<Exception>, members: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        BaseExceptionGroup.call(&[this.get_detail(MESSAGE, vm), members], vm)
    }

    fn split<'s>(this: Handle<Exception>, condition: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let parts = split_by(this, condition, true, vm)?;
        vm.new_tuple(&parts)
    }

    fn subgroup<'s>(this: Handle<Exception>, condition: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Ok(split_by(this, condition, false, vm)?[0])
    }
}
