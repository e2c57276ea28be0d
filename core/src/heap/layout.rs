//! How an object is laid out, and the shape that says so.
//!
//! ```text
//!   | shape | tail length, if any | raw fields | tail of bytes, if any | values, with any tail of values |
//! ```
//!
//! The one-word header points at a [`Shape`], which gives the object's class and size. A built-in
//! type is the shape of its own instances. Values come last, so the collector traces any object as
//! one run of words, and a subclass adds its slots and attributes by making that run longer.

use core::slice;

use super::{Field, Static, Value, WORD};
use crate::object::{NativeType, Type};

/// The kind of a value about which nothing is known.
pub enum Any {}

/// A set of values that a handle can be narrowed to.
///
/// # Safety
/// If `Self` is a [`Layout`], `matches` must admit only objects that have it.
pub unsafe trait Kind: Sized + 'static {
    /// The built-in type that defines the kind, and names it in errors.
    const NATIVE: *const NativeType;

    #[inline(always)]
    fn native() -> &'static NativeType {
        // SAFETY: it points at a static.
        unsafe { &*Self::NATIVE }
    }

    #[inline(always)]
    fn matches(value: Value<'_>) -> bool {
        matches!(value.header(), Some(shape) if shape.layout == Self::NATIVE)
    }
}

/// A struct that describes an object. `#[object]` implements it.
///
/// # Safety
/// The struct must be laid out as this module says, and be valid when all but its header is zero.
pub unsafe trait Layout: Kind {
    const VALUES: u16;
    const TAIL: Tail;

    /// The object that this is a view of.
    #[inline(always)]
    fn value(&self) -> Value<'_, Self> {
        // SAFETY: views are only ever made of objects.
        unsafe { Value::from_word(self as *const Self as usize) }
    }
}

/// # Safety
/// The layout must have no tail.
pub unsafe trait Fixed: Layout {}

/// # Safety
/// The layout must have a tail of values.
pub unsafe trait WithValues: Layout {
    #[inline(always)]
    fn items(&self) -> &[Field] {
        // SAFETY: the tail follows the struct.
        unsafe { slice::from_raw_parts(tail_of(self) as *const Field, tail_length(self.value().word())) }
    }
}

/// # Safety
/// The layout must have a tail of bytes.
pub unsafe trait WithBytes: Layout {
    /// Whether this is a str or a bytes, which may be a prefix of another object and have no tail of its own.
    const IS_TEXT: bool = false;

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        let holder = super::prefix::holder_of(self);
        // SAFETY: the tail follows the struct, and changing it takes `&mut Vm`.
        unsafe { slice::from_raw_parts(past::<Self>(holder) as *const u8, tail_length(self.value().word())) }
    }

    /// The tail as 32-bit words. This is for the interpreter's own storage, and not for a program's text.
    #[inline(always)]
    fn limbs(&self) -> &[u32] {
        debug_assert!(super::prefix::holder_of(self) == self.value().word());
        // SAFETY: as above, and a tail is word-aligned.
        unsafe { slice::from_raw_parts(tail_of(self) as *const u32, tail_length(self.value().word()) / 4) }
    }
}

/// The address after a `T` at `object`, which may be zero. The optimiser can tell that the result is not,
/// and so drops the test that comes with every `Option` of a reference into a tail.
#[inline(always)]
pub(super) fn past<T: Layout>(object: usize) -> usize {
    // SAFETY: no object lies at the very end of the address space.
    unsafe { object.unchecked_add(size_of::<T>()) }
}

#[inline(always)]
pub(super) fn tail_of<T: Layout>(object: &T) -> usize {
    past::<T>(object.value().word())
}

/// # Safety
/// `object` must be the address of an object with a tail.
#[inline(always)]
pub(super) unsafe fn tail_length(object: usize) -> usize {
    // SAFETY: the length follows the header.
    unsafe { *(object as *const usize).add(1) }
}

/// The first word of every object. Only the heap can make one, so views cannot be forged.
#[repr(transparent)]
pub struct Header(*const Shape);

// SAFETY: a header in a static points at another static.
unsafe impl Sync for Header {}

impl Header {
    pub(crate) const fn of(native: &'static NativeType) -> Header {
        Header((native as *const NativeType).cast())
    }
}

#[repr(transparent)]
pub struct TailLength(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Tail {
    None,
    Values,
    Bytes,
}

impl Tail {
    #[inline(always)]
    pub(super) const fn words(self, length: usize) -> usize {
        if matches!(self, Tail::Bytes) { length.div_ceil(WORD) } else { length }
    }
}

/// Where an object keeps its own attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Storage {
    None,
    /// In its last words, under the names that its shape lists.
    Inline,
    /// In a dict, made when first needed.
    Dict,
}

/// What all objects with one header have in common. It is an object too, in ROM or in the arena.
#[repr(C)]
pub struct Shape {
    header: Header,
    /// The built-in type whose struct the object starts with.
    pub(crate) layout: *const NativeType,
    /// The object's size, and how many of those words are values, both without any tail.
    pub(crate) words: u16,
    pub(crate) values: u16,
    pub(crate) tail: Tail,
    pub(crate) storage: Storage,
    /// The word that holds the first inline attribute or the dict, not counting any tail.
    pub(crate) attributes_at: u16,
    pub(crate) class: Static<Type>,
}

// SAFETY: a shape in a static is never written, and points only at statics.
unsafe impl Sync for Shape {}

impl Shape {
    pub(crate) const fn of_layout<T: Layout>(header: Header, class: Static<Type>) -> Shape {
        assert!(align_of::<T>() == WORD);
        let words = (size_of::<T>() / WORD) as u16;
        let (layout, values, tail) = (T::NATIVE, T::VALUES, T::TAIL);
        Shape { header, layout, words, values, tail, storage: Storage::None, attributes_at: 0, class }
    }

    #[inline(always)]
    pub fn class(&self) -> Value<'_, Type> {
        self.class.value()
    }

    /// The built-in type whose struct objects of this shape start with.
    pub fn layout(&self) -> &'static NativeType {
        // SAFETY: it points at a static.
        unsafe { &*self.layout }
    }

    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self as *const Shape as usize
    }

    /// The words in the tail of `object`.
    ///
    /// # Safety
    /// `object` must be the address of an object of this shape.
    #[inline(always)]
    pub(super) unsafe fn tail_words(&self, object: usize) -> usize {
        // SAFETY: the shape says that there is a tail.
        if self.tail == Tail::None { 0 } else { self.tail.words(unsafe { tail_length(object) }) }
    }
}

impl<'v, T> Value<'v, T> {
    /// What the last field of the object's struct holds, if that is a value and the object has no tail.
    pub(crate) fn last_field(self) -> Option<Value<'v>> {
        let own = self.header()?.layout().shape();
        if own.values == 0 || own.tail != Tail::None {
            return None;
        }
        // SAFETY: values come last in a struct, and any of them can be read as one of no particular kind.
        unsafe { &*(self.word() as *const Field).add(usize::from(own.words) - 1) }.find()
    }

    /// The value slot at `word`, as a shape counts words, among those that a subclass added or that hold attributes.
    pub fn slot(self, word: usize) -> Option<&'v Field> {
        let shape = self.header()?;
        let in_range = (usize::from(shape.words - shape.values)..usize::from(shape.words)).contains(&word);
        let is_added = word >= usize::from(shape.layout().shape().words) || word == usize::from(shape.attributes_at);
        // SAFETY: the word is a value of the object's, and not one that its struct gives a narrower kind.
        (in_range && is_added)
            .then(|| unsafe { &*(self.word() as *const Field).add(word + shape.tail_words(self.word())) })
    }
}
