//! `array`

mod items;
mod rare;

pub use items::TypedArray;

use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
use crate::types::sequence::{generic, has_index, repetitions};
use crate::types::sequence_iterator::{Cursor, SEQUENCE_ITERATOR, Walk};
use crate::types::slice::{Slice, Span, resolve_index};

const CODES: &str = if WHOLE_LANGUAGE { "bBuwhHiIlLqQfd" } else { "bBhHiIlLqQfd" };

pub static ARRAY_MODULE: NativeModule = NativeModule::new("array").types(&[&[&ARRAY]]).constants(&[
    ("ArrayType", Constant::class(&ARRAY)),
    ("typecodes", Constant::Made(|vm| vm.new_str(CODES).map(Handle::any))),
]);

pub static ARRAY: NativeType = NativeType::new::<TypedArray>(&ARRAY, "array.array")
    .matches_sequence()
    .subclassable()
    .unhashable()
    .sequence_operators()
    .methods(&[
        &ARRAY_METHODS,
        when(WHOLE_LANGUAGE, &rare::ARRAY_METHODS),
        when(WHOLE_LANGUAGE, &generic::ARRAY_METHODS),
    ]);

type This<'a> = Handle<'a, TypedArray>;

static FORWARD: Walk = Walk { class: &SEQUENCE_ITERATOR, next, remaining };

fn next<'s>(cursor: Handle<Cursor>, array: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let position = cursor.view(vm).position.get();
    cursor.view(vm).position.set(position + 1);
    array.cast().filter(|array: &This| position < array.count(vm)).map(|array| array.item(position, vm)).transpose()
}

fn remaining<'s>(cursor: Handle<Cursor>, array: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let count = array.len(vm)?.saturating_sub(cursor.view(vm).position.get());
    vm.new_int(count as i64)
}

/// The position that a subscript means. `action` is "array" or "array assignment", for the error.
fn position_of(this: This, index: Handle, action: &str, vm: &mut Vm) -> Result<usize> {
    if !has_index(index, vm) {
        return raise!(vm, TypeError, "array indices must be integers");
    }
    match resolve_index(index.to_index(vm)?, this.count(vm)) {
        Some(position) => Ok(position),
        None => raise!(vm, IndexError, "{} index out of range", action),
    }
}

fn append_each(this: This, iterable: Handle, vm: &mut Vm) -> Result<()> {
    iterable.for_each(|item, vm| this.insert(usize::MAX, item, vm), vm)
}

fn require_like(this: This, other: This, vm: &mut Vm) -> Result<()> {
    if this.is_like(other, vm) { Ok(()) } else { raise!(vm, TypeError, "bad argument type for built-in operation") }
}

fn delete_span(this: This, span: Span, vm: &mut Vm) -> Result<()> {
    let (step, Some(first)) = (span.step.unsigned_abs(), span.positions().min()) else { return Ok(()) };
    // Each run of survivors moves down over the gaps so far.
    for gaps in (0..span.count - 1).filter(|_| step > 1) {
        let run = first + gaps * step + 1;
        this.copy_in(run - gaps - 1..run - gaps + step - 2, this, run, vm);
    }
    let end = first + (span.count - 1) * step + 1;
    this.splice(end - span.count..end, 0, vm)
}

fn assign_span(this: This, slice: Handle<Slice>, value: Handle, vm: &mut Vm) -> Result<()> {
    let span = slice.bounds(vm)?.within(this.count(vm));
    let Some(mut source) = value.cast::<TypedArray>() else {
        return raise!(vm, TypeError, "can only assign array (not \"{t}\") to array slice", value);
    };
    require_like(this, source, vm)?;
    if source == this {
        source = TypedArray::__copy__(this, vm)?;
    }
    let count = source.count(vm);
    if span.step == 1 {
        this.splice(span.start..span.start + span.count, count, vm)?;
        this.copy_in(span.start..span.start + count, source, 0, vm);
    } else if !WHOLE_LANGUAGE {
        return vm.left_out("assigning to an array's slice with a step");
    } else if count == 0 {
        delete_span(this, span, vm)?;
    } else if count == span.count {
        span.positions().enumerate().for_each(|(from, to)| this.store(to, source.load(from, vm), vm));
    } else {
        let template = packed!("attempt to assign array of size {} to extended slice of size {}");
        return raise!(vm, ValueError, template, count, span.count);
    }
    Ok(())
}

#[methods(ARRAY)]
impl TypedArray {
    fn __new__<'s>(class: Handle<Type>, code: Handle, source: Option<Handle>, vm: &mut Vm<'s>) -> Result<This<'s>> {
        let array = match code.get(vm).view_as().map(Str::bytes) {
            Some(&[code]) if CODES.bytes().any(|known| known == code) => items::create(class, code, vm)?,
            Some([_]) => {
                return raise!(vm, ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
            }
            _ => return raise!(vm, TypeError, "array() argument 1 must be a unicode character, not {t}", code),
        };
        match source {
            None => {}
            Some(source) if source.is::<Bytes>() || source.is::<ByteArray>() => {
                TypedArray::frombytes(array, Buffer(source), vm)?;
            }
            Some(source) if source.is::<Str>() && !array.view(vm).is_text() => {
                return raise!(vm, TypeError, "cannot use a str to initialize an array with typecode '{}'", code);
            }
            Some(source) => match source.get(vm).exact_sequence_items().map(<[Field]>::len) {
                // A table of known length takes no more room than it needs.
                Some(count) => {
                    array.splice(0..0, count, vm)?;
                    for position in 0..count {
                        let bits =
                            vm.scope(|vm| array.encode(source.get_item(vm.new_int(position as i64)?, vm)?, vm))?;
                        array.store(position, bits, vm);
                    }
                }
                None => append_each(array, source, vm)?,
            },
        }
        Ok(array)
    }

    fn __repr__<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (name, code) =
            (this.class(vm).get_attribute(names::__name__, vm)?, vm.root(Str::ascii(this.view(vm).code.get())));
        if this.count(vm) == 0 {
            return message!(vm, "{}({r})", name, code);
        }
        let items = if this.view(vm).is_text() {
            TypedArray::tounicode(this, vm)?
        } else {
            TypedArray::tolist(this.any(), vm)?.any()
        };
        message!(vm, "{}({r}, {r})", name, code, items)
    }

    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare<'s>(
        this: Handle<TypedArray>,
        #[which] which: usize,
        other: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let op = CompareOp::ALL[which];
        let Some(other) = other.cast::<TypedArray>() else {
            return Ok(Handle::NOT_IMPLEMENTED);
        };
        let (lengths, mut position) = ([this.count(vm), other.count(vm)], 0);
        let differs = &mut |item: Handle, vm: &mut Vm| {
            position += 1;
            item.test(CompareOp::NotEqual, other.item(position - 1, vm)?, vm)
        };
        match this.search(0..lengths[1], differs, vm)? {
            Some(position) => this.item(position, vm)?.compare(op, other.item(position, vm)?, vm),
            None => Ok(Handle::bool(op.holds(lengths[0].cmp(&lengths[1])))),
        }
    }

    fn __len__(this: Handle<TypedArray>, vm: &mut Vm) -> usize {
        this.count(vm)
    }

    fn __iter__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        FORWARD.start(this, 0, vm)
    }

    fn __getitem__<'s>(this: Handle<TypedArray>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(slice) = key.cast::<Slice>() else { return this.item(position_of(this, key, "array", vm)?, vm) };
        let (span, picked) = (slice.bounds(vm)?.within(this.count(vm)), this.blank(vm)?);
        picked.splice(0..0, span.count, vm)?;
        if span.step == 1 {
            picked.copy_in(0..span.count, this, span.start, vm);
        } else {
            span.positions().enumerate().for_each(|(to, from)| picked.store(to, this.load(from, vm), vm));
        }
        Ok(picked.any())
    }

    fn __setitem__(this: Handle<TypedArray>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast::<Slice>() {
            return assign_span(this, slice, value, vm);
        }
        let (position, bits) = (position_of(this, key, "array assignment", vm)?, this.encode(value, vm)?);
        if position >= this.count(vm) {
            return raise!(vm, IndexError, "array assignment index out of range");
        }
        this.store(position, bits, vm);
        Ok(())
    }

    fn __add__<'s>(this: Handle<TypedArray>, other: Handle, vm: &mut Vm<'s>) -> Result<This<'s>> {
        let Some(other) = other.cast() else {
            return raise!(vm, TypeError, "can only append array (not \"{t}\") to array", other);
        };
        require_like(this, other, vm)?;
        let sum = TypedArray::__copy__(this, vm)?;
        sum.append_all(other, vm).map(|()| sum)
    }

    fn __iadd__<'a>(this: Handle<'a, TypedArray>, other: Handle, vm: &mut Vm) -> Result<This<'a>> {
        if !other.is::<TypedArray>() {
            return raise!(vm, TypeError, "can only extend array with array (not \"{t}\")", other);
        }
        TypedArray::extend(this, other, vm).map(|()| this)
    }

    #[name("__mul__ __rmul__")]
    fn __mul__<'s>(this: Handle<TypedArray>, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        TypedArray::__imul__(TypedArray::__copy__(this, vm)?, count, vm)
    }

    fn __imul__<'a>(this: Handle<'a, TypedArray>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        let Some(count) = repetitions(count, vm)? else { return Ok(Handle::NOT_IMPLEMENTED) };
        let mut filled = this.count(vm);
        let total = filled.saturating_mul(count);
        this.splice(filled.min(total)..filled, total.saturating_sub(filled), vm)?;
        while filled < total {
            this.copy_in(filled..total.min(2 * filled), this, 0, vm);
            filled *= 2;
        }
        Ok(this.any())
    }

    fn __copy__<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<This<'s>> {
        let copy = this.blank(vm)?;
        copy.append_all(this, vm).map(|()| copy)
    }

    #[getter]
    fn typecode(this: Handle<TypedArray>, vm: &mut Vm) -> Value<'static, Str> {
        Str::ascii(this.view(vm).code.get())
    }

    #[getter]
    fn itemsize(this: Handle<TypedArray>, vm: &mut Vm) -> usize {
        1 << this.view(vm).shift.get()
    }

    fn append(this: Handle<TypedArray>, value: Handle, vm: &mut Vm) -> Result<()> {
        this.insert(usize::MAX, value, vm)
    }

    fn extend(this: Handle<TypedArray>, iterable: Handle, vm: &mut Vm) -> Result<()> {
        match iterable.cast() {
            Some(other) if this.is_like(other, vm) => this.append_all(other, vm),
            Some(_) => raise!(vm, TypeError, "can only extend with array of same kind"),
            None => append_each(this, iterable, vm),
        }
    }

    fn tobytes<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        this.buffer(vm).to_bytes(vm)
    }

    fn frombytes(this: Handle<TypedArray>, source: Buffer, vm: &mut Vm) -> Result<()> {
        let (length, shift, end) = (source.len(vm), this.view(vm).shift.get(), this.count(vm));
        if length >> shift << shift != length {
            return raise!(vm, ValueError, "bytes length not a multiple of item size");
        }
        this.splice(end..end, length >> shift, vm)?;
        this.buffer(vm).write(end << shift..(end << shift) + length, source, 0, vm);
        Ok(())
    }

    fn tolist<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        FORWARD.start(this, 0, vm)?.to_list(vm)
    }
}
