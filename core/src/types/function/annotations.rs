//! Annotations, which are evaluated when they are first asked for.

use super::attributes::{get_extra, must_be};
use super::{FUNCTION, Function, extra};
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::extras::HasExtras;

/// The dict that the `__annotate__` of a function, a class or a module gives, or an empty one.
pub fn evaluate_annotations<'s>(annotate: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let Some(annotate) = annotate.filter(|annotate| annotate.is_callable(vm)) else { return Ok(vm.new_dict()?.any()) };
    let annotations = annotate.call(&[vm.root(Value::wrapping_small(1))], vm)?;
    if !annotations.is::<Dict>() {
        return raise!(vm, TypeError, "__annotate__ returned non-dict of type '{t}'", annotations);
    }
    Ok(annotations)
}

/// Gives a function an `__annotate__` for the annotations that its code holds as text, or `None` if there are none.
pub(super) fn compile_annotations<'s>(
    function: Handle<Function>,
    code: Handle<Code>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s>> {
    let (Some(parts), Some(globals)) = (code.annotations(vm)?, vm.root_field(&function.view(vm).globals)) else {
        return Ok(Handle::NONE);
    };
    // No such text has a name with two underscores, so the parameter hides nothing.
    let (source, mut separators) = (Builder::new(vm)?, [b":(", b"),"]);
    source.push(b"lambda __,/:{", vm)?;
    parts.each_member(
        &mut |part, vm| {
            match part.cast::<Bytes>() {
                Some(text) => source.push_text(text, vm)?,
                None => source.push_repr(part, vm)?,
            }
            separators.reverse();
            source.push(separators[1], vm)
        },
        vm,
    )?;
    source.push(b"}", vm)?;
    let (source, filename) = (source.finish_bytes(vm)?, vm.new_str("<annotations>")?);
    let lambda = (vm.outer.compile_expression)(source, filename, vm.again())?;
    let annotate = lambda.run(globals, globals.any(), vm)?;
    function.set_extra(extra::ANNOTATE, Some(annotate), vm).map(|()| annotate)
}

#[methods(FUNCTION)]
impl Function {
    /// The names are in the order of the constants in `extra`.
    #[getter]
    #[name("__annotate__ __annotations__")]
    fn annotations<'s>(this: Handle<Function>, #[which] index: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if index == extra::ANNOTATIONS && this.view(vm).extra(index).is_none() {
            let annotations = evaluate_annotations(Some(get_extra(this, extra::ANNOTATE, vm)?), vm)?;
            this.set_extra(index, Some(annotations), vm)?;
        }
        get_extra(this, index, vm)
    }

    #[setter]
    #[name("__annotate__")]
    fn set_annotations(
        this: Handle<Function>,
        #[which] index: usize,
        value: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let value = value.and_then(Handle::unless_none);
        if index == extra::ANNOTATIONS {
            if value.is_some_and(|value| !value.is::<Dict>()) {
                return must_be(b"__annotations__", "dict object", vm);
            }
            this.set_extra(extra::ANNOTATE, Some(Handle::NONE), vm)?;
        } else if value.is_some() {
            this.set_extra(extra::ANNOTATIONS, None, vm)?;
        }
        this.set_extra(index, value.or((index == extra::ANNOTATE).then_some(Handle::NONE)), vm)
    }
}
