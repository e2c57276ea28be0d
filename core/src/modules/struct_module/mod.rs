//! `struct`

mod codec;
mod format;

use format::{Format, format_for};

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

fn unpack<'s>(format: Handle<Format>, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let length = buffer.len(vm);
    if length != format.size(vm) && !(length > format.size(vm) && vm.in_micropython_module()) {
        return raise!(vm, error(), "unpack requires a buffer of {} bytes", format.size(vm));
    }
    format.unpack(buffer, 0, vm)
}

fn unpack_from<'s>(
    format: Handle<Format>,
    buffer: Buffer,
    offset: isize,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Tuple>> {
    format.unpack(buffer, locate(format.size(vm), offset, buffer.len(vm), "unpack", vm)?, vm)
}

fn pack_into(format: Handle<Format>, arguments: Handles, vm: &mut Vm) -> Result<()> {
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
    let start = locate(format.size(vm), offset, buffer.len(vm), "pack", vm)?;
    buffer.write(start..start + format.size(vm), packed.into(), 0, vm);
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

fn iter_unpack<'s>(format: Handle<Format>, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
    if format.size(vm) == 0 {
        return raise!(vm, error(), "cannot iteratively unpack with a struct of length 0");
    } else if buffer.buffer(vm)?.len(vm) % format.size(vm) != 0 {
        return raise!(vm, error(), "iterative unpacking requires a buffer of a multiple of {} bytes", format.size(vm));
    }
    let unpacker = vm.allocate::<Unpacker>()?;
    unpacker.view(vm).format.set(format);
    unpacker.view(vm).buffer.set(buffer);
    Ok(unpacker)
}

struct Functions;

#[functions(STRUCT)]
impl Functions {
    fn calcsize(format: Handle, vm: &mut Vm) -> Result<usize> {
        Ok(format_for(format, vm)?.size(vm))
    }

    fn pack<'s>(format: Handle, values: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        format_for(format, vm)?.pack(values, "pack", vm)
    }

    fn pack_into(format: Handle, arguments: Handles, vm: &mut Vm) -> Result<()> {
        pack_into(format_for(format, vm)?, arguments, vm)
    }

    fn unpack<'s>(format: Handle, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        unpack(format_for(format, vm)?, buffer, vm)
    }

    fn unpack_from<'s>(
        format: Handle,
        #[keyword] buffer: Buffer,
        #[keyword]
        #[default(0)]
        offset: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        unpack_from(format_for(format, vm)?, buffer, offset, vm)
    }

    fn iter_unpack<'s>(format: Handle, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
        iter_unpack(format_for(format, vm)?, buffer, vm)
    }
}

#[object(COMPILED)]
struct Compiled {
    format: Field<Format>,
    text: Field<Str>,
}

static COMPILED: NativeType =
    NativeType::new::<Compiled>(&COMPILED, "_struct.Struct").subclassable().methods(&[&COMPILED_METHODS]);

fn format_of<'s>(this: Handle<Compiled>, vm: &mut Vm<'s>) -> Result<Handle<'s, Format>> {
    vm.root_field(&this.view(vm).format)
        .map_or_else(|| raise!(vm, RuntimeError, "Struct object is not initialized"), Ok)
}

#[methods(COMPILED)]
impl Compiled {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Compiled>> {
        vm.instantiate(class, 0)
    }

    fn __init__(this: Handle<Compiled>, #[keyword] format: Handle, vm: &mut Vm) -> Result<()> {
        let compiled = format_for(format, vm)?;
        // A format that compiles is ASCII.
        let text = vm.build::<Str>(&mut |vm, out| out.put(Buffer(format).bytes(vm)))?;
        text.view(vm).seal();
        this.view(vm).text.set(text);
        this.view(vm).format.set(compiled);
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
        vm.root(this.view(vm).text.get())
    }

    #[getter]
    fn size(this: Handle<Compiled>, vm: &mut Vm) -> isize {
        this.view(vm).format.view().map_or(-1, |format| format.size.get() as isize)
    }

    fn pack<'s>(this: Handle<Compiled>, values: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        format_of(this, vm)?.pack(values, "pack", vm)
    }

    fn pack_into(this: Handle<Compiled>, arguments: Handles, vm: &mut Vm) -> Result<()> {
        pack_into(format_of(this, vm)?, arguments, vm)
    }

    fn unpack<'s>(this: Handle<Compiled>, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        unpack(format_of(this, vm)?, buffer, vm)
    }

    fn unpack_from<'s>(
        this: Handle<Compiled>,
        #[keyword] buffer: Buffer,
        #[keyword]
        #[default(0)]
        offset: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        unpack_from(format_of(this, vm)?, buffer, offset, vm)
    }

    fn iter_unpack<'s>(this: Handle<Compiled>, buffer: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Unpacker>> {
        iter_unpack(format_of(this, vm)?, buffer, vm)
    }
}

#[object(UNPACKER)]
struct Unpacker {
    offset: Raw<usize>,
    format: Field<Format>,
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

    fn __length_hint__(this: Handle<Unpacker>, vm: &mut Vm) -> usize {
        let size = this.view(vm).format.view().map_or(1, |format| format.size.get());
        let length = this.view(vm).buffer.get().contents().map_or(0, <[u8]>::len);
        length.saturating_sub(this.view(vm).offset.get()) / size.max(1)
    }

    fn __next__<'s>(this: Handle<Unpacker>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let Some(format) = vm.root_field(&this.view(vm).format) else { return Ok(None) };
        let (buffer, offset) = (Buffer(vm.root(this.view(vm).buffer.get())), this.view(vm).offset.get());
        if offset + format.size(vm) > buffer.len(vm) {
            this.view(vm).buffer.clear();
            return Ok(None);
        }
        this.view(vm).offset.set(offset + format.size(vm));
        format.unpack(buffer, offset, vm).map(Some)
    }
}
