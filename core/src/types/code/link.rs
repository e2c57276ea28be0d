//! Turning what an image holds into objects. The image may move at each allocation, so text is
//! found once to measure it and again to copy it.

use anthill_compiler::image::{CodeFlags, CodeView, Constant, ConstantsAt, Image};
use anthill_compiler::unpack::Extent;

use super::Code;
use super::deferred::is_large;
use super::packed::is_packed;
use crate::prelude::*;
use crate::types::set::FROZENSET;
use crate::types::singletons::ELLIPSIS;

type Finder<'f> = &'f dyn for<'a> Fn(Image<'a>) -> &'a [u8];

fn copy_bytes<'s>(image: Handle<Bytes>, find: Finder, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
    let copy = vm.allocate_with_tail::<Bytes>(find(Image::new(image.bytes(vm))).len())?;
    let (to, [from]) = copy.bytes_mut_with([image], vm);
    to.copy_from_slice(find(Image::new(from)));
    Ok(copy)
}

fn copy_str<'s>(image: Handle<Bytes>, find: Finder, intern: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let text = find(Image::new(image.bytes(vm)));
    if let Some(known) = (intern || text.len() <= 1).then(|| vm.find_interned(text)).flatten() {
        return Ok(vm.root(known));
    }
    let bytes = copy_bytes(image, find, vm)?;
    let text: Handle<Str> = bytes.recast(vm);
    text.view(vm).seal();
    if intern { vm.add_interned(text) } else { Ok(text) }
}

fn text_of<'a>(constant: Option<Constant<'a>>) -> &'a [u8] {
    match constant {
        Some(
            Constant::Name(text) | Constant::Str(text) | Constant::Bytes(text) | Constant::BigInt { digits: text, .. },
        ) => text,
        _ => &[],
    }
}

struct Linker<'h> {
    image: Handle<'h, Bytes>,
    filename: Handle<'h, Str>,
    /// Whether code that is defined once is left as its offset.
    defers: bool,
}

impl Linker<'_> {
    /// Makes each constant from `at` on, and has `store` put it away under its number.
    fn load_all(&self, mut at: ConstantsAt, store: &dyn Fn(usize, Value, &Vm), vm: &mut Vm) -> Result<()> {
        let mut number = 0;
        while vm
            .scope(|vm| self.load(&mut at, vm).map(|made| made.map(|made| store(number, made.get(vm), vm))))?
            .is_some()
        {
            number += 1;
        }
        Ok(())
    }

    fn load<'s>(&self, at: &mut ConstantsAt, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let here = *at;
        let find: Finder = &move |image| text_of(image.constants_at(here).next());
        let mut constants = Image::new(self.image.bytes(vm)).constants_at(here);
        let Some(constant) = constants.next() else { return Ok(None) };
        *at = constants.position();
        Ok(Some(match constant {
            Constant::None => Handle::NONE,
            Constant::Bool(truth) => Handle::bool(truth),
            Constant::Ellipsis => ELLIPSIS.handle(),
            Constant::Int(number) => vm.new_int(number)?,
            Constant::Float(number) => vm.new_float(number)?,
            Constant::Imaginary(number) => vm.new_imaginary(number)?,
            Constant::Name(_) => copy_str(self.image, find, true, vm)?.any(),
            Constant::Str(_) => copy_str(self.image, find, false, vm)?.any(),
            Constant::Bytes(_) => copy_bytes(self.image, find, vm)?.any(),
            Constant::BigInt { radix, .. } => {
                let digits = copy_bytes(self.image, find, vm)?;
                vm.new_int_from_digits(digits, radix)?
            }
            Constant::Tuple(items) => self.load_tuple(items.position(), items.len(), vm)?,
            Constant::FrozenSet(items) => {
                let items = self.load_tuple(items.position(), items.len(), vm)?;
                // CPython makes such a constant twice, the second time from the first, and that shows in its order.
                let first = FROZENSET.handle().call(&[items], vm)?;
                FROZENSET.handle().call(&[first.iter(vm)?], vm)?
            }
            Constant::Code(offset)
                if self.defers && Image::new(self.image.bytes(vm)).code(offset).is_defined_once() =>
            {
                vm.root(Value::wrapping_small(offset as isize))
            }
            Constant::Code(offset) => Code::create(self.image, offset, self.filename, vm)?.any(),
        }))
    }

    fn load_tuple<'s>(&self, items: ConstantsAt, length: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let tuple = vm.new_unfilled_tuple(length)?;
        self.load_all(items, &|number, item, vm| tuple.view(vm).items()[number].set(item), vm)?;
        Ok(tuple.any())
    }
}

impl Handle<'_, Code> {
    /// An interned str of some text in the code's record.
    pub fn text<'s>(self, find: &dyn for<'a> Fn(CodeView<'a>) -> &'a [u8], vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        vm.escape(|vm| {
            let (image, offset) = (self.image(vm)?, self.view(vm).record().offset());
            copy_str(image, &|image| find(image.code(offset)), true, vm)
        })
    }

    /// What `CodeView::annotations` gives.
    pub fn annotations<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Tuple>>> {
        let Some(parts) = self.heading(vm)?.annotations() else { return Ok(None) };
        let (position, length) = (parts.position(), parts.len());
        let linker = Linker { image: self.image(vm)?, filename: names::EMPTY, defers: false };
        linker.load_tuple(position, length, vm).map(Handle::cast)
    }

    /// A copy of the code's instructions.
    pub fn instructions<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.link(vm)?;
        let (image, offset) = (self.image(vm)?, self.view(vm).record().offset());
        copy_bytes(image, &|image| image.code(offset).instructions(), vm)
    }

    /// Makes the constants and the table of globals, unless that has been done.
    pub fn link(self, vm: &mut Vm) -> Result<()> {
        let (false, Some(filename)) = (self.view(vm).is_linked(), vm.root_field(&self.view(vm).filename)) else {
            return Ok(());
        };
        self.unpack(Extent::Whole, vm)?;
        let (image, code) = (self.image(vm)?, self.view(vm));
        let record = code.record();
        // A generator's registers are copied in threes.
        let is_suspended =
            code.flags().intersects(CodeFlags::GENERATOR | CodeFlags::COROUTINE | CodeFlags::ASYNC_GENERATOR);
        let registers = record.register_count() as u16;
        code.registers.set(if is_suspended { registers.max(1).next_multiple_of(3) } else { registers });
        code.entry.set((record.instructions().as_ptr() as usize - code.image.word()) as u32);
        let defers = is_large(image, vm) && !is_packed(code.record.get());
        let linker = Linker { image, filename, defers };
        let (constants, global_names) = (record.constants().position(), record.global_names());
        let (global_count, global_names) = (global_names.len(), global_names.position());
        linker.load_all(constants, &|number, constant, vm| self.view(vm).items()[number].set(constant), vm)?;
        if global_count > 0 {
            let globals = vm.allocate_with_tail::<Array>(2 * global_count)?;
            linker.load_all(global_names, &|number, name, vm| globals.view(vm).items()[2 * number].set(name), vm)?;
            self.view(vm).globals.set(globals);
        }
        let code = self.view(vm);
        code.is_linked.set(true);
        if code.keyword_only.get() == 0 && !code.flags().intersects(CodeFlags::VAR_POSITIONAL | CodeFlags::VAR_KEYWORDS)
        {
            code.arity.set(code.positional.get());
        }
        Ok(())
    }

    /// Links the code with nothing deferred, for a program that looks at its constants.
    pub fn link_fully(self, vm: &mut Vm) -> Result<()> {
        self.link(vm)?;
        let (image, mut at) = (self.image(vm)?, self.view(vm).record().constants().position());
        for index in 0..self.view(vm).items().len() {
            let mut constants = Image::new(image.bytes(vm)).constants_at(at);
            let is_code = matches!(constants.next(), Some(Constant::Code(_)));
            at = constants.position();
            if is_code && self.view(vm).items()[index].get().as_small().is_some() {
                vm.scope(|vm| {
                    let offset = vm.load(&self.view(vm).items()[index]);
                    self.make_deferred(offset, vm).map(|code| self.view(vm).items()[index].set(code))
                })?;
            }
        }
        Ok(())
    }

    /// The names of the positional and keyword-only parameters.
    pub fn parameter_names<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        if let Some(names) = vm.root_field(&self.view(vm).parameters) {
            return Ok(names);
        }
        let count = usize::from(self.view(vm).positional.get()) + usize::from(self.view(vm).keyword_only.get());
        let names = vm.new_unfilled_tuple(count)?;
        for number in 0..count {
            vm.scope(|vm| {
                let name =
                    self.text(&|record| record.variables().nth(number).map_or(&[], |variable| variable.name), vm)?;
                names.view(vm).items()[number].set(name);
                Ok(())
            })?;
        }
        self.view(vm).parameters.set(names);
        Ok(names)
    }
}
