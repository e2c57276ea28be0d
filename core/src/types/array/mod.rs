//! `array.array`

mod items;
mod rare;

pub use items::TypedArray;

use crate::features::{SPEED_OVER_SIZE, WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::text::search::find_byte;
use crate::types::buffer::Buffer;
use crate::types::bytearray::ByteArray;
use crate::types::sequence::{generic, has_index};
use crate::types::sequence_iterator::{Cursor, SEQUENCE_ITERATOR, Walk};
use crate::types::slice::{Slice, resolve_index};
use crate::types::text::Text;

pub const CODES: &str = if WHOLE_LANGUAGE { "bBuwhHiIlLqQfd" } else { "bBhHiIlLqQfd" };

pub static ARRAY: NativeType = NativeType::new::<TypedArray>(&ARRAY, "array.array")
    .matches_sequence()
    .subclassable()
    .unhashable()
    .weakly_referable()
    .sequence_operators()
    .methods(&[
        &ARRAY_METHODS,
        when(WHOLE_LANGUAGE, &rare::ARRAY_METHODS),
        when(WHOLE_LANGUAGE, &generic::ARRAY_METHODS),
    ]);

type This<'a> = Handle<'a, TypedArray>;

/// `object`, if it is an array of no subclass.
#[inline(always)]
pub fn exact_array(object: Handle<'_>) -> Option<This<'_>> {
    object.cast().filter(|_| cfg!(feature = "array") && object.is_exactly(&ARRAY))
}

static FORWARD: Walk = Walk::with_hint(&SEQUENCE_ITERATOR, next, remaining).taking(take_immediate);

fn take_immediate<'v>(cursor: &Cursor, array: Value<'v>) -> Option<Value<'v>> {
    let (array, position) = (array.view_as::<TypedArray>()?, cursor.position.get());
    let float = || Value::immediate_float(array.float_item(position)?);
    cursor.passing(array.small_item(position).or_else(|| if SPEED_OVER_SIZE { float() } else { None }))
}

fn next<'s>(cursor: Handle<Cursor>, array: Handle, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
    let position = cursor.view(vm).position.get();
    cursor.view(vm).position.set(position + 1);
    let array = array.cast::<TypedArray>().filter(|array| position < array.count(vm));
    array.map(|array| array.item(position, vm)).transpose()
}

fn remaining<'s>(cursor: Handle<Cursor>, array: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let count = array.len(vm)?.saturating_sub(cursor.view(vm).position.get());
    vm.new_int(count as i64)
}

/// The position that a subscript means.
#[outlined]
fn position_of(this: This, index: Handle, assigns: bool, vm: &mut Vm) -> Result<usize> {
    let index = match index.as_small() {
        Some(index) => index,
        None if has_index(index, vm) => index.to_index(vm)?,
        None => return raise!(vm, TypeError, "array indices must be integers"),
    };
    match resolve_index(index, this.count(vm)) {
        Some(position) => Ok(position),
        None => raise!(
            vm,
            IndexError,
            if assigns { "array assignment index out of range" } else { "array index out of range" }
        ),
    }
}

fn append_each(this: This, iterable: Handle, vm: &mut Vm) -> Result<()> {
    iterable.for_each(|item, vm| this.insert(usize::MAX, item, vm), vm)
}

/// Raises unless `other` is an array of the same kind, with `complaint` if it is no array.
fn require_like(this: This, other: Handle, complaint: Packed, vm: &mut Vm) -> Result<()> {
    match other.cast() {
        Some(other) if this.is_like(other, vm) => Ok(()),
        Some(_) => raise!(vm, TypeError, "bad argument type for built-in operation"),
        None => raise!(vm, TypeError, complaint, other),
    }
}

#[inline(never)]
fn assign_slice(this: This, slice: Handle<Slice>, value: Handle, vm: &mut Vm) -> Result<()> {
    let span = slice.bounds(vm)?.within(this.count(vm));
    require_like(this, value, packed!("can only assign array (not \"{t}\") to array slice"), vm)?;
    this.storage(vm)?.assign_span(span, this.item_size(vm), Buffer(value), "array", vm)
}

#[inline(never)]
fn look_up<'s>(this: This, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let Some(slice) = key.cast::<Slice>() else { return this.item(position_of(this, key, false, vm)?, vm) };
    let (span, size) = (slice.bounds(vm)?.within(this.count(vm)), this.item_size(vm));
    let picked = this.buffer().gather(span.in_bytes(size), size, vm)?;
    this.alike(vm.new_bytearray(picked)?.any(), vm)
}

impl This<'_> {
    /// `self[key]`
    #[inline(never)]
    pub fn get_item<'s>(self, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let position = key.as_small().unwrap_or(-1) as usize;
        match self.view(vm).small_item(position) {
            Some(number) => Ok(vm.root(number)),
            None if position < self.count(vm) => self.item(position, vm),
            None => look_up(self, key, vm),
        }
    }

    /// `self[key] = value`
    #[inline(never)]
    pub fn set_item(self, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        if let Some(slice) = key.cast::<Slice>() {
            return assign_slice(self, slice, value, vm);
        }
        let (position, bits) = (position_of(self, key, true, vm)?, self.encode(value, vm)?);
        let scalar = self.view(vm).scalar();
        let bytes = vm.place_mut(|vm| self.view(vm).storage.view().map(ByteArray::place));
        if position * scalar.size() >= bytes.len() {
            return raise!(vm, IndexError, "array assignment index out of range");
        }
        scalar.store(bits, bytes, position * scalar.size());
        Ok(())
    }
}

#[methods(ARRAY)]
impl TypedArray {
    fn __new__<'s>(class: Handle<Type>, code: Handle, source: Option<Handle>, vm: &mut Vm<'s>) -> Result<This<'s>> {
        let storage = vm.allocate::<ByteArray>()?;
        let array = match code.get(vm).view_as().map(Str::bytes) {
            Some(&[code]) if find_byte(CODES.as_bytes(), code).is_some() => items::create(class, code, storage, vm)?,
            Some([_]) => {
                return raise!(vm, ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
            }
            _ => return raise!(vm, TypeError, "array() argument 1 must be a unicode character, not {t}", code),
        };
        let is_alike = |source: Handle, vm: &Vm| source.cast().is_some_and(|source| array.is_like(source, vm));
        match source {
            None => {}
            Some(source) if source.is_binary() || is_alike(source, vm) => {
                TypedArray::frombytes(array, Buffer(source), vm)?;
            }
            Some(source) if source.is_str() && !array.view(vm).is_text() => {
                return raise!(vm, TypeError, "cannot use a str to initialize an array with typecode '{}'", code);
            }
            Some(source) => {
                // A table of known length takes no more room than it needs.
                let count = source.get(vm).exact_sequence_items().map_or(0, <[Field]>::len);
                storage.set_length(count * array.item_size(vm), vm)?;
                storage.view(vm).length.set(0);
                append_each(array, source, vm)?;
            }
        }
        Ok(array)
    }

    fn __repr__<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (name, code) =
            (this.class(vm).get_attribute(names::__name__, vm)?, vm.root(Str::ascii(this.view(vm).code.get())));
        let template = packed!(if this.count(vm) == 0 { "{}({r})" } else { "{}({r}, {r})" });
        let items = if this.view(vm).is_text() {
            TypedArray::tounicode(this, vm)?
        } else {
            TypedArray::tolist(this, vm)?.any()
        };
        message!(vm, template, name, code, items)
    }

    #[name("__lt__ __le__ __eq__ __ne__ __gt__ __ge__")]
    fn compare<'s>(
        this: Handle<TypedArray>,
        #[which] which: usize,
        other: Handle,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        match (other.cast(), CompareOp::ALL.get(which)) {
            (Some(other), Some(&op)) => this.compare_items(op, other, vm),
            _ => Ok(Handle::NOT_IMPLEMENTED),
        }
    }

    fn __len__(this: Handle<TypedArray>, vm: &mut Vm) -> usize {
        this.count(vm)
    }

    fn __iter__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        FORWARD.start(this, 0, vm)
    }

    fn __getitem__<'s>(this: Handle<TypedArray>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.get_item(key, vm)
    }

    fn __setitem__(this: Handle<TypedArray>, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        this.set_item(key, value, vm)
    }

    fn __add__<'s>(this: Handle<TypedArray>, other: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        require_like(this, other, packed!("can only append array (not \"{t}\") to array"), vm)?;
        this.alike(Text(this.storage(vm)?.any()).add(Buffer(other), vm)?, vm)
    }

    fn __iadd__<'a>(this: Handle<'a, TypedArray>, other: Handle, vm: &mut Vm) -> Result<This<'a>> {
        if !other.is::<TypedArray>() {
            return raise!(vm, TypeError, "can only extend array with array (not \"{t}\")", other);
        }
        TypedArray::extend(this, other, vm).map(|()| this)
    }

    #[name("__mul__ __rmul__")]
    fn __mul__<'s>(this: Handle<TypedArray>, count: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.alike(Text(this.storage(vm)?.any()).repeat(count, vm)?, vm)
    }

    fn __imul__<'a>(this: Handle<'a, TypedArray>, count: Handle, vm: &mut Vm) -> Result<Handle<'a>> {
        Ok(if this.storage(vm)?.repeat_in_place(count, vm)? { this.any() } else { Handle::NOT_IMPLEMENTED })
    }

    #[name("__copy__ __deepcopy__")]
    fn copy<'s>(this: Handle<TypedArray>, _memo: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.alike(Text(this.storage(vm)?.any()).whole(vm)?, vm)
    }

    #[getter]
    fn typecode(this: Handle<TypedArray>, vm: &mut Vm) -> Value<'static, Str> {
        Str::ascii(this.view(vm).code.get())
    }

    #[getter]
    fn itemsize(this: Handle<TypedArray>, vm: &mut Vm) -> usize {
        this.item_size(vm)
    }

    fn append(this: Handle<TypedArray>, value: Handle, vm: &mut Vm) -> Result<()> {
        this.insert(usize::MAX, value, vm)
    }

    fn extend(this: Handle<TypedArray>, iterable: Handle, vm: &mut Vm) -> Result<()> {
        match iterable.cast() {
            Some(other) if this.is_like(other, vm) => TypedArray::frombytes(this, *other.buffer(), vm),
            Some(_) => raise!(vm, TypeError, "can only extend with array of same kind"),
            None => append_each(this, iterable, vm),
        }
    }

    fn tobytes<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        this.buffer().copy(vm)
    }

    fn frombytes(this: Handle<TypedArray>, source: Buffer, vm: &mut Vm) -> Result<()> {
        if source.len(vm) & (this.item_size(vm) - 1) != 0 {
            return raise!(vm, ValueError, "bytes length not a multiple of item size");
        }
        this.storage(vm)?.append_all(source, vm)
    }

    fn tolist<'s>(this: Handle<TypedArray>, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        if this.view(vm).is_text() {
            return FORWARD.start(this.any(), 0, vm)?.to_list(vm);
        }
        this.view(vm).scalar().read_all(*this.buffer(), vm)
    }
}
