//! The iterators over a str, a bytes and a bytearray.

use super::Text;
use crate::prelude::*;
use crate::text::Alphabet;

#[object(STR_ITERATOR)]
pub struct TextIterator {
    /// In bytes.
    offset: Raw<usize>,
    /// Unset once the end has been reached.
    text: Field,
}

macro_rules! iterator_types {
    ($($class:ident $name:literal $methods:ident,)*) => {$(
        static $class: NativeType = NativeType::new::<TextIterator>(&$class, $name).methods(&[&$methods]);
    )*};
}

iterator_types! {
    STR_ITERATOR "str_iterator" STR_ITERATOR_METHODS,
    ASCII_ITERATOR "str_ascii_iterator" ASCII_ITERATOR_METHODS,
    BYTES_ITERATOR "bytes_iterator" BYTES_ITERATOR_METHODS,
    BYTEARRAY_ITERATOR "bytearray_iterator" BYTEARRAY_ITERATOR_METHODS,
}

pub fn create<'s>(text: Text, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let class = match text.alphabet(vm) {
        Alphabet::Ascii => &ASCII_ITERATOR,
        Alphabet::Unicode => &STR_ITERATOR,
        Alphabet::Bytes if text.is_array() => &BYTEARRAY_ITERATOR,
        Alphabet::Bytes => &BYTES_ITERATOR,
    };
    let iterator = vm.instantiate::<TextIterator>(class.handle(), 0)?;
    iterator.view(vm).text.set(text.0);
    Ok(iterator.any())
}

#[methods(STR_ITERATOR, ASCII_ITERATOR, BYTES_ITERATOR, BYTEARRAY_ITERATOR)]
impl TextIterator {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<TextIterator>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        let (text, mut offset) = (Text(vm.root(this.view(vm).text.get())), this.view(vm).offset.get());
        let next = text.item_at(&mut offset, vm)?;
        this.view(vm).offset.set(offset);
        if next.is_none() {
            this.view(vm).text.clear();
        }
        Ok(next)
    }

    fn __length_hint__(this: Handle<TextIterator>, vm: &mut Vm) -> usize {
        let (text, offset) = (Text(vm.root(this.view(vm).text.get())), this.view(vm).offset.get());
        text.len(vm).saturating_sub(text.index_at(offset, vm))
    }
}
