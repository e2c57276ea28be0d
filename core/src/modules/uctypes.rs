//! `_uctypes`: the part of `lib/uctypes.py` that touches memory, or must be quick.
//!
//! The descriptor of a scalar is an int of 31 bits, as in MicroPython, because programs put it together themselves.
//!
//! ```text
//!   | type: 4 |                  offset: 27                 |
//!   | type: 4 | length: 5 | position: 5 |     offset: 17    |      a bit field
//! ```

use core::ops::Range;

use crate::features::HAS_OS;
use crate::heap::{Weak, raw};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::memoryview::MemoryView;
use crate::types::scalar::Scalar;

pub static UCTYPES: NativeModule = NativeModule::new("_uctypes")
    .types(&[&[&MEMORY]])
    .functions(&[&UCTYPES_FUNCTIONS])
    .constants(&[("HAS_ADDRESSES", Constant::int(!HAS_OS as isize))]);

pub static MEMORY: NativeType = NativeType::new::<Memory>(&MEMORY, "_uctypes.Memory")
    .flag(TypeFlags::LENDS_BUFFER)
    .subclassable()
    .methods(&[&MEMORY_METHODS]);

/// The `struct` code for each type. Among the ints, the odd types are signed.
const CODES: &[u8; 16] = b"BbHhIiQqBbHhIifd";
const BIT_FIELDS: Range<usize> = 8..14;
const BIG_ENDIAN: isize = 1;

/// Memory with a descriptor: part of a buffer, or else whatever is at an address.
#[object(MEMORY)]
pub struct Memory {
    address: Raw<usize>,
    layout: Raw<isize>,
    descriptor: Field,
    /// A memoryview, or `None`.
    buffer: Field,
}

/// Reads or writes the bits of a scalar.
#[inline(never)]
fn exchange(this: Handle<Memory>, scalar: Scalar, offset: usize, new: Option<u64>, vm: &mut Vm) -> Result<u64> {
    let (buffer, mut bytes) = (vm.load(&this.view(vm).buffer), [0; 8]);
    if buffer.is_none() && !HAS_OS {
        scalar.store(new.unwrap_or(0), &mut bytes, 0);
        raw::exchange(
            this.view(vm).address.get().wrapping_add(offset),
            &mut bytes[..scalar.size().min(8)],
            new.is_some(),
        );
        return Ok(scalar.bits(&bytes, 0));
    }
    if buffer.is_none() {
        return raise!(vm, ValueError, "the address is not in a buffer that addressof() has been given");
    }
    if offset.saturating_add(scalar.size()) > buffer.buffer(vm)?.len(vm) {
        return raise!(vm, IndexError, "the field is outside the buffer");
    }
    if let Some(bits) = new {
        scalar.store(bits, buffer.buffer_mut(vm)?.bytes_mut(vm), offset);
    }
    Ok(scalar.bits(Buffer(buffer).bytes(vm), offset))
}

/// Gets or sets the scalar that `descriptor` describes.
#[inline(never)]
fn access<'s>(this: Handle<Memory>, descriptor: u32, value: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (number, is_big_endian) = (descriptor as usize >> 27 & 15, this.view(vm).layout.get() == BIG_ENDIAN);
    let scalar = Scalar::standard(CODES[number], is_big_endian).unwrap_or(Scalar::byte(b'c'));
    let new = match value {
        Some(value) if number >= BIT_FIELDS.end => scalar.encode(value, true, vm)?,
        Some(value) => Some(value.to_wrapped_u64(vm)?),
        None => None,
    };
    if !BIT_FIELDS.contains(&number) {
        let bits = exchange(this, scalar, descriptor as usize & 0x7ff_ffff, new, vm)?;
        let sign = if number < BIT_FIELDS.start { (number as u64 & 1) << (8 * scalar.size() - 1) } else { 0 };
        return if new.is_some() { Ok(Handle::NONE) } else { scalar.decode_any((bits ^ sign).wrapping_sub(sign), vm) };
    }
    let (offset, position, length) = (descriptor as usize & 0x1_ffff, descriptor >> 17 & 31, descriptor >> 22 & 31);
    let (old, mask) = (exchange(this, scalar, offset, None, vm)? as u32, (1u32 << length) - 1);
    if let Some(new) = new {
        let merged = old & !(mask << position) | (new as u32 & mask) << position;
        exchange(this, scalar, offset, Some(merged.into()), vm)?;
    }
    let (field, sign) = (old >> position & mask, if number % 2 == 1 { mask ^ mask >> 1 } else { 0 });
    vm.new_int(i64::from(field ^ sign) - i64::from(sign))
}

#[methods(MEMORY)]
impl Memory {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Memory>> {
        vm.instantiate::<Memory>(class, 0)
    }

    fn __init__(
        this: Handle<Memory>,
        address: Handle,
        descriptor: Handle,
        layout: isize,
        buffer: Handle,
        vm: &mut Vm,
    ) -> Result<()> {
        let address = address.to_wrapped_u64(vm)? as usize;
        let this = this.view(vm);
        this.address.set(address);
        this.layout.set(layout);
        this.descriptor.set(descriptor);
        this.buffer.set_or_clear(buffer.is::<MemoryView>().then_some(buffer));
        Ok(())
    }

    /// The address, descriptor and layout. It has a dunder name to stay clear of the fields.
    fn __parts__<'s>(this: Handle<Memory>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (address, layout) = (this.view(vm).address.get(), this.view(vm).layout.get());
        let parts = [vm.new_unsigned(address as u64)?, vm.load(&this.view(vm).descriptor), vm.new_int(layout as i64)?];
        vm.new_tuple(&parts)
    }

    fn __scalar__<'s>(
        this: Handle<Memory>,
        descriptor: isize,
        value: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        access(this, descriptor as u32, value, vm)
    }

    #[name("__getattr__ __setattr__")]
    fn field<'s>(this: Handle<Memory>, name: Handle, value: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let fields = vm.load(&this.view(vm).descriptor);
        let Some(descriptor) = (if fields.is::<Dict>() { fields.find_item(name, vm)? } else { None }) else {
            return raise!(vm, AttributeError, "the struct has no field {r}", name);
        };
        match (descriptor.as_small(), value) {
            (Some(descriptor), _) => access(this, descriptor as u32, value, vm),
            (None, None) => vm.import_member("uctypes", "_member")?.call(&[this.any(), descriptor], vm),
            (None, Some(_)) => raise!(vm, TypeError, "only a scalar field can be assigned"),
        }
    }
}

struct Uctypes;

#[functions(UCTYPES)]
impl Uctypes {
    /// The object that holds a buffer's bytes, and where in it they start.
    fn owner<'s>(buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (part, mut owner) = (buffer.buffer_or_str(vm)?.bytes(vm).as_ptr(), buffer.get(vm));
        owner = owner.exported().unwrap_or(owner);
        owner = owner.view_exact::<MemoryView>().map_or(owner, |view| view.base.get());
        let offset = part as usize - Buffer(vm.root(owner)).bytes(vm).as_ptr() as usize;
        let parts = [vm.root(owner), vm.new_int(offset as i64)?];
        vm.new_tuple(&parts)
    }

    fn pin<'s>(buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let address = buffer.buffer_or_str(vm)?.pinned_address(vm)?;
        vm.new_unsigned(address as u64)
    }

    /// A weak reference, which Python does not allow to a buffer.
    fn watch<'s>(target: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Weak>> {
        let weak = vm.allocate::<Weak>()?;
        vm.watch(weak, target);
        Ok(weak)
    }

    fn copy_from<'s>(address: Handle, size: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let address = address.to_wrapped_u64(vm)? as usize;
        let copy = vm.allocate_with_tail::<Bytes>(size.max(0) as usize)?;
        raw::exchange(address, copy.bytes_mut(vm), false);
        Ok(copy)
    }
}
