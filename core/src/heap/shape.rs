//! The shapes of classes written in Python.
//!
//! Instances that were given the same attributes in the same order share a shape, and hold only the
//! values. Adding an attribute moves an instance to a child of its shape. So a shape says exactly
//! which attributes an instance has, which is what lets a cache entry stand for a whole lookup.

use super::{Field, Fixed, Handle, Kind, Layout, Shape, Static, Storage, Tail, Value, Vm, WORD};
use crate::error::Result;
use crate::object::{NativeType, Type};
use crate::types::str::Str;

#[repr(C)]
pub struct ClassShape {
    pub shape: Shape,
    /// The shape before the last attribute was added, and that attribute's name.
    pub parent: Field<ClassShape>,
    pub name: Field<Str>,
    pub first_child: Field<ClassShape>,
    pub sibling: Field<ClassShape>,
}

static CLASS_SHAPE: NativeType = NativeType::new::<ClassShape>(&CLASS_SHAPE, "shape");

// SAFETY: the default test admits only objects whose shape names this layout.
unsafe impl Kind for ClassShape {
    const NATIVE: *const NativeType = &raw const CLASS_SHAPE;
}

// SAFETY: a shape is raw words, all valid as zero, and its class; the four fields follow that.
unsafe impl Layout for ClassShape {
    const VALUES: u16 = 5;
    const TAIL: Tail = Tail::None;
}

// SAFETY: it has no tail.
unsafe impl Fixed for ClassShape {}

/// What a class adds to the struct of the built-in type that it derives from.
#[derive(Clone, Copy)]
pub struct Extension {
    pub layout: &'static NativeType,
    /// Words for the `__slots__` of the class and its bases. They follow the struct.
    pub slots: u16,
    /// Whether the class gives instances attributes of their own, and how many fit without a dict.
    pub attributes: Option<u16>,
}

impl Shape {
    pub fn extension(&self) -> Extension {
        let native = self.layout().shape();
        let adds_attributes = self.storage != Storage::None && native.storage == Storage::None;
        let slots_end = if adds_attributes { self.attributes_at } else { self.words };
        let inline = if self.storage == Storage::Inline { self.words - self.attributes_at } else { 0 };
        Extension {
            layout: self.layout(),
            slots: slots_end - native.words,
            attributes: adds_attributes.then_some(inline),
        }
    }
}

impl<'v> Value<'v> {
    /// The shape that a built-in type or a `ClassShape` is.
    #[inline(always)]
    pub(crate) fn as_shape(self) -> &'v Shape {
        debug_assert!(self.is::<ClassShape>() || self.cast::<Type>().is_some_and(|class| class.as_native().is_some()));
        // SAFETY: both start with one.
        unsafe { &*(self.word() as *const Shape) }
    }

    /// The `ClassShape` of an instance of a class written in Python.
    pub fn class_shape(self) -> Option<&'v ClassShape> {
        // SAFETY: a shape is an object.
        unsafe { Value::<super::Any>::from_word(self.header()?.address()) }.view_exact()
    }
}

impl<'s> Vm<'s> {
    /// A shape with no attributes yet. `slots` must leave the object under 30,000 words.
    pub fn new_shape(&mut self, class: Handle<Type>, extension: Extension) -> Result<Handle<'s, ClassShape>> {
        let made = self.allocate::<ClassShape>()?;
        let native = extension.layout.shape();
        let (mut added, mut storage, mut attributes_at) = (extension.slots, native.storage, native.attributes_at);
        if let (Some(inline), Storage::None) = (extension.attributes, storage) {
            let is_inline = inline > 0 && native.tail == Tail::None;
            storage = if is_inline { Storage::Inline } else { Storage::Dict };
            attributes_at = native.words + added;
            added += if is_inline { inline } else { 1 };
        }
        // SAFETY: the shape is new, so nothing else views it, and the collector traces its class.
        unsafe {
            let shape = &mut *(made.get(self).word() as *mut Shape);
            (shape.layout, shape.tail) = (native.layout, native.tail);
            (shape.words, shape.values) = (native.words + added, native.values + added);
            (shape.storage, shape.attributes_at) = (storage, attributes_at);
            shape.class = Static::from_object(class.get(self).word() as *const usize);
        }
        Ok(made)
    }
}

impl<T> Value<'_, T> {
    /// Gives an object in the arena another shape of the same layout, and no larger. False if it is not one.
    pub fn reshape(self, shape: Value<'_>, vm: &Vm) -> bool {
        let (Some(old), new) = (self.header(), shape.as_shape()) else { return false };
        let fits = new.layout == old.layout && new.words <= old.words && vm.arena.contains(self.word());
        if fits {
            // SAFETY: the struct stays the same, and words that are cut off are simply dead space.
            unsafe { (self.word() as *mut usize).write(new.address()) };
        }
        fits
    }
}

const _: () = assert!(size_of::<Shape>() - core::mem::offset_of!(Shape, class) == WORD);
