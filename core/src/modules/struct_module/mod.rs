//! `struct`

mod codec;
mod format;

use codec::Format;

use crate::error::classes::native;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::exception::Exception as ExceptionObject;

pub static STRUCT: NativeModule =
    NativeModule::new("struct").functions(&[&STRUCT_FUNCTIONS]).types(&[&[&ERROR, &COMPILED]]);

static ERROR: NativeType =
    NativeType::new::<ExceptionObject>(&ERROR, "struct.error").base(&native::Exception).with_dict().subclassable();

#[inline(always)]
fn error() -> Handle<'static, Type> {
    ERROR.handle()
}

fn unpack<'s>(format: &Format, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let length = buffer.len(vm);
    if length != format.size && !(length > format.size && vm.in_micropython_module()) {
        return raise!(vm, error(), "unpack requires a buffer of {} bytes", format.size);
    }
    format.unpack(buffer, 0, vm)
}

fn unpack_from<'s>(format: &Format, buffer: Buffer, offset: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    format.unpack(buffer, locate(format.size, offset, buffer.len(vm), "unpack", vm)?, vm)
}

fn pack_into(format: &Format, arguments: Handles, vm: &mut Vm) -> Result<()> {
    let (Some(buffer), Some(offset)) = (arguments.get(0), arguments.get(1)) else {
        return raise!(
            vm,
            error(),
            "pack_into expected {} argument",
            if arguments.is_empty() { "buffer" } else { "offset" }
        );
    };
    let buffer = buffer.buffer_mut(vm)?;
    let offset = offset.to_index(vm)?;
    // Packing comes first, since it may run Python that resizes the buffer.
    let packed = format.pack(arguments.skip(2), "pack_into", vm)?;
    let start = locate(format.size, offset, buffer.len(vm), "pack", vm)?;
    buffer.write(start..start + format.size, packed.into(), 0, vm);
    Ok(())
}

/// Where `size` bytes at `offset` start, in a buffer of `length`. The `action` is "pack" or "unpack".
fn locate(size: usize, offset: isize, length: usize, action: &str, vm: &mut Vm) -> Result<usize> {
    let start = if offset < 0 { length.wrapping_add_signed(offset) } else { offset as usize };
    let (function, lack) =
        if action.len() == "pack".len() { ("into", "no space") } else { ("from", "not enough data") };
    if start <= length && size <= length - start {
        Ok(start)
    } else if offset >= 0 {
        let template = "{}_{} requires a buffer of at least {} bytes for {}ing {} bytes at offset {} \
                        (actual buffer size is {})";
        raise!(
            vm,
            error(),
            template,
            action,
            function,
            vm.new_unsigned((start + size) as u64)?,
            action,
            size,
            offset,
            length
        )
    } else if size > offset.unsigned_abs() {
        raise!(vm, error(), "{} to {} {} bytes at offset {}", lack, action, size, offset)
    } else {
        raise!(vm, error(), "offset {} out of range for {}-byte buffer", offset, length)
    }
}

fn iter_unpack<'s>(format: &Format, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
    if format.size == 0 {
        return raise!(vm, error(), "cannot iteratively unpack with a struct of length 0");
    } else if buffer.buffer(vm)?.len(vm) % format.size != 0 {
        return raise!(vm, error(), "iterative unpacking requires a buffer of a multiple of {} bytes", format.size);
    }
    let unpacker = vm.allocate::<Unpacker>()?;
    unpacker.view(vm).format.set(format.text.object());
    unpacker.view(vm).buffer.set(buffer);
    Ok(unpacker)
}

struct Functions;

#[functions(STRUCT)]
impl Functions {
    fn calcsize(format: Format) -> usize {
        format.size
    }

    fn pack<'s>(format: Format, values: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        format.pack(values, "pack", vm)
    }

    fn pack_into(format: Format, arguments: Handles, vm: &mut Vm) -> Result<()> {
        pack_into(&format, arguments, vm)
    }

    fn unpack<'s>(format: Format, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        unpack(&format, buffer, vm)
    }

    fn unpack_from<'s>(
        format: Format,
        #[keyword] buffer: Buffer,
        #[keyword]
        #[default(0)]
        offset: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        unpack_from(&format, buffer, offset, vm)
    }

    fn iter_unpack<'s>(format: Format, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
        iter_unpack(&format, buffer, vm)
    }
}

#[object(COMPILED)]
struct Compiled {
    size: Raw<usize>,
    count: Raw<usize>,
    text: Field<Str>,
}

static COMPILED: NativeType =
    NativeType::new::<Compiled>(&COMPILED, "_struct.Struct").subclassable().methods(&[&COMPILED_METHODS]);

fn format_of<'s>(this: Handle<Compiled>, vm: &Vm<'s>) -> Format<'s> {
    let compiled = this.view(vm);
    let text = vm.root_field(&compiled.text).unwrap_or(names::EMPTY).into();
    Format { text, size: compiled.size.get(), count: compiled.count.get() }
}

#[methods(COMPILED)]
impl Compiled {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Compiled>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle<Compiled>, #[keyword] format: Format, vm: &mut Vm) -> Result<()> {
        // A format that has passed is ASCII.
        let text = vm.build::<Str>(&mut |vm, out| out.put(format.text.bytes(vm)))?;
        text.view(vm).seal();
        let compiled = this.view(vm);
        compiled.text.set(text);
        compiled.size.set(format.size);
        compiled.count.set(format.count);
        Ok(())
    }

    fn __repr__<'s>(this: Handle<Compiled>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        message!(vm, "{}({r})", this.class(vm).get_attribute(names::__name__, vm)?, Compiled::format(this, vm))
    }

    fn __reduce__(this: Handle<Compiled>, vm: &mut Vm) -> Result<()> {
        raise!(vm, TypeError, "cannot pickle '{t}' object", this)
    }

    #[getter]
    fn format<'s>(this: Handle<Compiled>, vm: &mut Vm<'s>) -> Handle<'s> {
        format_of(this, vm).text.object()
    }

    #[getter]
    fn size(this: Handle<Compiled>, vm: &mut Vm) -> usize {
        this.view(vm).size.get()
    }

    fn pack<'s>(this: Handle<Compiled>, values: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        format_of(this, vm).pack(values, "pack", vm)
    }

    fn pack_into(this: Handle<Compiled>, arguments: Handles, vm: &mut Vm) -> Result<()> {
        pack_into(&format_of(this, vm), arguments, vm)
    }

    fn unpack<'s>(this: Handle<Compiled>, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        unpack(&format_of(this, vm), buffer, vm)
    }

    fn unpack_from<'s>(
        this: Handle<Compiled>,
        #[keyword] buffer: Buffer,
        #[keyword]
        #[default(0)]
        offset: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        unpack_from(&format_of(this, vm), buffer, offset, vm)
    }

    fn iter_unpack<'s>(this: Handle<Compiled>, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
        iter_unpack(&format_of(this, vm), buffer, vm)
    }
}

#[object(UNPACKER)]
struct Unpacker {
    offset: Raw<usize>,
    format: Field,
    /// Unset once the end has been reached.
    buffer: Field,
}

static UNPACKER: NativeType =
    NativeType::new::<Unpacker>(&UNPACKER, "_struct.unpack_iterator").methods(&[&UNPACKER_METHODS]);

#[methods(UNPACKER)]
impl Unpacker {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __length_hint__(this: Handle<Unpacker>, vm: &mut Vm) -> Result<usize> {
        let size = Format::new(vm.root(this.view(vm).format.get()), vm)?.size;
        let length = this.view(vm).buffer.get().contents().map_or(0, <[u8]>::len);
        Ok(length.saturating_sub(this.view(vm).offset.get()) / size.max(1))
    }

    fn __next__<'s>(this: Handle<Unpacker>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let format = Format::new(vm.root(this.view(vm).format.get()), vm)?;
        let (buffer, offset) = (Buffer(vm.root(this.view(vm).buffer.get())), this.view(vm).offset.get());
        if offset + format.size > buffer.len(vm) {
            this.view(vm).buffer.clear();
            return Ok(None);
        }
        this.view(vm).offset.set(offset + format.size);
        format.unpack(buffer, offset, vm).map(Some)
    }
}
