//! `bytes`. The methods that it shares with `str` are in `text`.

pub mod binary;

use crate::heap::RomBytes;
use crate::prelude::*;
use crate::text::Sink;
use crate::types::bytearray::BYTEARRAY;
use crate::types::memoryview::MEMORYVIEW;
use crate::types::sequence::{has_index, is_exact};
use crate::types::text::encoding::Encoding;
use crate::types::text::facts::{Facts, IN_ROM};
use crate::types::text::{BYTES_TABLES, Text};

/// It has the layout of a str, so that a builder can end as either.
#[object(BYTES, text)]
pub struct Bytes {
    pub(crate) facts: Facts,
}

pub static BYTES: NativeType =
    NativeType::new::<Bytes>(&BYTES, "bytes").subclassable().sequence_operators().methods(BYTES_TABLES);

/// A bytes for a static, such as a code image.
pub const fn rom_bytes<const N: usize>(bytes: [u8; N]) -> RomBytes<N, Bytes> {
    RomBytes::new(&BYTES, IN_ROM, bytes)
}

#[inline(always)]
pub fn empty_bytes() -> Value<'static, Bytes> {
    static EMPTY: RomBytes<0, Bytes> = rom_bytes([]);
    EMPTY.value()
}

impl<'s> Vm<'s> {
    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Handle<'s, Bytes>> {
        self.build(&mut move |_, out| out.put(bytes))
    }
}

impl Bytes {
    /// The first `length` bytes of storage, or all if there are fewer.
    #[inline(always)]
    pub fn filled(&self, length: usize) -> &[u8] {
        let bytes = self.own_bytes();
        if length <= bytes.len() { &bytes[..length] } else { bytes }
    }
}

/// The byte that an int means. A MicroPython module that is `storing` it gets the low bits of any other.
#[inline(always)]
pub fn to_byte(given: Handle, storing: bool, vm: &mut Vm) -> Result<u8> {
    convert_to_byte(given, storing, false, vm)
}

#[outlined]
fn convert_to_byte(given: Handle, storing: bool, is_one_of_many: bool, vm: &mut Vm) -> Result<u8> {
    if let Some(byte @ 0..256) = given.as_small() {
        return Ok(byte as u8);
    }
    vm.scope(|vm| {
        let number = given.index(vm)?;
        match u8::try_from(number.to_isize_saturating(vm)?) {
            Ok(byte) => Ok(byte),
            Err(_) if storing && vm.in_micropython_module() => {
                Ok(number.binary(BinaryOp::And, vm.root(Value::wrapping_small(0xFF)), vm)?.to_isize(vm)? as u8)
            }
            Err(_) if is_one_of_many => raise!(vm, ValueError, "bytes must be in range(0, 256)"),
            Err(_) => raise!(vm, ValueError, "byte must be in range(0, 256)"),
        }
    })
}

/// A new bytes with the ints that `items` yields, for a bytes or for a bytearray.
pub fn collect_bytes<'s>(items: Handle, for_array: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    // A list or a tuple of plain bytes needs no iterator.
    let mut is_plain = false;
    if let Some(count) = items.get(vm).exact_sequence_items().map(<[Field]>::len) {
        let mut write = |vm: &Vm, out: &mut Sink| {
            let (mut seen, places) = (0, out.reserve(count).unwrap_or(&mut []));
            for (place, item) in places.iter_mut().zip(items.get(vm).exact_sequence_items().unwrap_or(&[])) {
                let number = item.get().as_small().unwrap_or(-1);
                (*place, seen) = (number as u8, seen | number);
            }
            is_plain = seen >> 8 == 0;
        };
        let bytes = vm.build(&mut write)?;
        if is_plain {
            return Ok(bytes);
        }
    }
    let out = Builder::new(vm)?;
    let mut add = |item: Handle, vm: &mut Vm| out.push(&[convert_to_byte(item, for_array, !for_array, vm)?], vm);
    items.for_each(&mut add, vm)?;
    out.finish_bytes(vm)
}

/// What `bytes(source, ...)` or `bytearray(source, ...)` holds. For a bytearray it is always a new object.
pub fn construct<'s>(
    source: Option<Handle>,
    encoding: Encoding,
    for_array: bool,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Bytes>> {
    let text = source.and_then(Handle::cast::<Str>);
    match (text, encoding) {
        (Some(text), Encoding { name: Some(_), .. }) => return encoding.encode(text, vm),
        (None, Encoding { name: Some(_), .. }) => return raise!(vm, TypeError, "encoding without a string argument"),
        (None, Encoding { errors: Some(_), .. }) => return raise!(vm, TypeError, "errors without a string argument"),
        _ => {}
    }
    let Some(source) = source else { return vm.allocate_with_tail(0) };
    // The commonest sources have no special methods to ask for.
    if is_exact(source, vm) {
        return collect_bytes(source, for_array, vm);
    } else if source.is_exactly(&MEMORYVIEW) || source.is_exactly(&BYTEARRAY) {
        return copy_contents(source, for_array, vm);
    }
    if !for_array && let Some(bytes) = source.dunder_bytes(vm)? {
        return Ok(bytes);
    }
    if has_index(source, vm) {
        let count = source.to_isize(vm);
        match vm.catching(TypeError, count)? {
            Some(..0) => return raise!(vm, ValueError, "negative count"),
            Some(count) => return vm.allocate_with_tail(count as usize),
            None => {}
        }
    }
    if text.is_some() {
        return raise!(vm, TypeError, "string argument without an encoding");
    }
    copy_contents(source, for_array, vm)
}

/// A new bytes with what a buffer holds or an iterable yields. To this, a number is no length.
pub fn copy_contents<'s>(source: Handle, for_array: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    match source.find_flattened(vm)? {
        Some(buffer) => buffer.copy(vm),
        None if source.is_iterable(vm) && !source.is_str() => collect_bytes(source, for_array, vm),
        None if for_array => raise!(vm, TypeError, "cannot convert '{t}' object to bytearray", source),
        None => raise!(vm, TypeError, "cannot convert '{t}' object to bytes", source),
    }
}

impl Handle<'_> {
    /// The result of `__bytes__`, if the object has that.
    pub fn dunder_bytes<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Bytes>>> {
        match self.call_special(names::__bytes__, &[], vm)? {
            Some(other) if !other.is::<Bytes>() => {
                raise!(vm, TypeError, "__bytes__ returned non-bytes (type {t})", other)
            }
            found => Ok(found.and_then(Handle::cast)),
        }
    }
}

struct Methods;

#[methods(BYTES)]
impl Methods {
    fn __new__<'s>(
        class: Handle<Type>,
        #[keyword] source: Option<Handle>,
        #[keyword] encoding: Option<Handle<Str>>,
        #[keyword] errors: Option<Handle<Str>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let bytes = construct(source, Encoding { name: encoding, errors }, false, vm)?;
        Ok(Text(bytes.any()).as_instance_of(class, vm)?.cast().unwrap_or(bytes))
    }

    fn __bytes__<'s>(this: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.whole(vm)
    }

    fn __hash__(this: Handle<Bytes>, vm: &Vm) -> usize {
        this.view(vm).hash(vm)
    }
}
