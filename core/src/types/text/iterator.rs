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
        Alphabet::Bytes if text.0.is::<Bytes>() => &BYTES_ITERATOR,
        Alphabet::Bytes => &BYTEARRAY_ITERATOR,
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
        let (text, offset) = (Text(vm.root(this.view(vm).text.get())), this.view(vm).offset.get());
        let next = text.item_at(offset, vm)?;
        match next {
            Some((_, length)) => this.view(vm).offset.set(offset + length),
            None => this.view(vm).text.clear(),
        }
        Ok(next.map(|(item, _)| item))
    }

    fn __length_hint__(this: Handle<TextIterator>, vm: &mut Vm) -> Result<usize> {
        let (text, offset) = (Text(vm.root(this.view(vm).text.get())), this.view(vm).offset.get());
        Ok(text.len(vm)?.saturating_sub(text.index_at(offset, vm)?))
    }
}
