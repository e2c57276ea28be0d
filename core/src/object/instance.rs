//! An object's own attributes: inline under its shape, or in a dict.
//!
//! An instance starts with room for the attributes that its class is known to set. If it outgrows
//! that, loses any attribute but its newest or is asked for its `__dict__`, its attributes move to a real
//! dict for good. A PC spends the code to keep them inline after most other deletions too.

use super::Class;
use crate::features::SPEED_OVER_SIZE;
use crate::heap::{ClassShape, Extension, Storage};
use crate::prelude::*;
use crate::types::module::Module;

/// Attribute names that differ at one point, beyond which instances are taken to be used as dicts.
const MOST_CHILDREN: usize = 8;
/// A class whose instances outgrow their room makes later ones larger, up to this.
const MOST_LEARNED: usize = 32;
/// How many shapes deletions may add to a class. They could otherwise go on to make every order of its attributes.
const MOST_REORDERED: u8 = 100;

impl ClassShape {
    /// The inline attributes, last first.
    fn names(&self) -> impl Iterator<Item = Value<'_, Str>> {
        core::iter::successors(Some(self), |shape| shape.parent.view()).map_while(|shape| shape.name.find())
    }

    #[inline(never)]
    fn count(&self) -> usize {
        self.names().count()
    }

    fn children(&self) -> impl Iterator<Item = &ClassShape> {
        core::iter::successors(self.first_child.view(), |child| child.sibling.view())
    }

    pub(crate) fn child_with(&self, name: Value<Str>) -> Option<&ClassShape> {
        self.children().find(|child| child.name.get() == name)
    }

    /// The word that holds the attribute that was added last.
    pub(crate) fn last_word(&self) -> usize {
        usize::from(self.shape.attributes_at) + self.count() - 1
    }
}

impl<'v> Value<'v> {
    /// The dict that holds the object's attributes, if it has come to have one.
    #[inline]
    pub fn existing_dict(self) -> Option<&'v Dict> {
        let shape = self.header().filter(|shape| shape.storage == Storage::Dict)?;
        self.slot(shape.attributes_at.into())?.get().view_as()
    }

    /// Where the object holds its own attribute with this interned name.
    pub fn own_attribute(self, name: Value<Str>, vm: &'v Vm) -> Option<&'v Field> {
        if self.header()?.storage != Storage::Inline {
            return self.existing_dict()?.find_name(name, vm);
        }
        let shape = self.class_shape()?;
        let added_since = shape.names().position(|own| own == name)?;
        self.slot(shape.last_word() - added_since)
    }
}

impl Handle<'_> {
    /// The object's own attribute with this interned name.
    #[inline(never)]
    pub fn own<'s>(self, name: Handle<Str>, vm: &Vm<'s>) -> Option<Handle<'s>> {
        Some(vm.load(self.get(vm).own_attribute(name.get(vm), vm)?))
    }

    pub fn can_have_attributes(self, vm: &Vm) -> bool {
        self.get(vm).shape().storage != Storage::None
    }

    /// `self.__dict__`, if the object can have one.
    #[outlined]
    pub fn attribute_dict<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Dict>>> {
        if let Some(module) = self.cast::<Module>() {
            module.complete(vm)?;
        }
        self.dict_in_use(vm)
    }

    /// The same, but a built-in module's may lack members that have not been used.
    #[outlined]
    pub(crate) fn dict_in_use<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Dict>>> {
        match self.get(vm).existing_dict() {
            Some(dict) => Ok(Some(vm.root(dict.value()))),
            None => self.move_attributes_to_dict(vm),
        }
    }

    #[inline(never)]
    fn move_attributes_to_dict<'s>(self, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Dict>>> {
        if !self.can_have_attributes(vm) {
            return Ok(None);
        }
        let count = self.get(vm).class_shape().map_or(0, ClassShape::count);
        let dict = Dict::with_capacity(count, vm)?;
        for added_since in (0..count).rev() {
            vm.scope(|vm| {
                let object = self.get(vm);
                let name = object.class_shape().and_then(|shape| shape.names().nth(added_since));
                match name.and_then(|name| Some((name, object.own_attribute(name, vm)?))) {
                    Some((name, value)) => dict.insert(vm.root(name.any()), vm.root(value.get()), vm),
                    None => Ok(()),
                }
            })?;
        }
        self.replace_attribute_dict(Some(dict), vm)?;
        Ok(Some(dict))
    }

    /// `self.__dict__ = dict`, or `del self.__dict__`, for an object that can have one.
    pub fn replace_attribute_dict(self, dict: Option<Handle<Dict>>, vm: &mut Vm) -> Result<()> {
        self.become_dict_instance_of(self.class(vm), vm)?;
        let object = self.get(vm);
        let shape = object.shape();
        if let Some(slot) = object.slot(shape.attributes_at.into()).filter(|_| shape.storage == Storage::Dict) {
            slot.set_or_clear(dict);
        }
        Ok(())
    }

    /// Gives the object the shape of an instance of `class` whose attributes are in a dict. Most classes never need it.
    pub(crate) fn become_dict_instance_of(self, class: Handle<Type>, vm: &mut Vm) -> Result<()> {
        if let Some(written) = class.cast::<Class>().filter(|written| !written.view(vm).dict_shape.is_set()) {
            let extension = Extension { attributes: Some(0), ..class.get(vm).extension() };
            let shape = vm.new_shape(class, extension)?;
            written.view(vm).dict_shape.set(shape);
        }
        let class = class.get(vm);
        self.get(vm).reshape(class.as_class().map_or(class.any(), |written| written.dict_shape.get()), vm);
        Ok(())
    }

    /// Sets the object's own attribute with this interned name. False if it can have none.
    pub fn set_own_attribute(self, name: Handle<Str>, value: Handle, vm: &mut Vm) -> Result<bool> {
        vm.scope(|vm| {
            if let Some(shape) = self.get(vm).class_shape().filter(|shape| shape.shape.storage == Storage::Inline) {
                if let Some(slot) = self.get(vm).own_attribute(name.get(vm), vm) {
                    slot.set(value);
                    return Ok(true);
                }
                if let Some(shape) = shape_with(vm.root(shape.value()), name, vm)? {
                    self.get(vm).reshape(shape.get(vm).any(), vm);
                    self.get(vm).slot(shape.view(vm).last_word()).inspect(|slot| slot.set(value));
                    return Ok(true);
                }
            }
            let Some(dict) = self.dict_in_use(vm)? else { return Ok(false) };
            dict.insert(name.any(), value, vm)?;
            learn_size(self, dict.view(vm).len(), vm)?;
            Ok(true)
        })
    }

    /// Sets it, or deletes it if there is no value. False if that cannot be done.
    pub fn assign_own_attribute(self, name: Handle<Str>, value: Option<Handle>, vm: &mut Vm) -> Result<bool> {
        match value {
            Some(value) => self.set_own_attribute(name, value, vm),
            None => self.delete_own_attribute(name, vm),
        }
    }

    /// False if the object has no such attribute of its own.
    #[outlined]
    pub fn delete_own_attribute(self, name: Handle<Str>, vm: &mut Vm) -> Result<bool> {
        if (self.get(vm).existing_dict().is_none() || self.is::<Module>())
            && delete_inline_or_make_dict(self, name, vm)?
        {
            return Ok(true);
        }
        let Some(dict) = self.get(vm).existing_dict() else { return Ok(false) };
        let Some(entry) = dict.entry_named(name.get(vm), vm) else { return Ok(false) };
        dict.remove_at(dict.position_of(entry), vm);
        // An attribute that comes back then has the place that plans expect.
        dict.trim();
        Ok(true)
    }
}

/// True if it has deleted the attribute. Otherwise all that the object has are in its dict.
#[cfg_attr(target_pointer_width = "64", inline(never))]
fn delete_inline_or_make_dict(object: Handle, name: Handle<Str>, vm: &mut Vm) -> Result<bool> {
    let value = object.get(vm);
    if let Some(shape) = value.class_shape().filter(|shape| shape.name.find() == Some(name.get(vm))) {
        value.slot(shape.last_word()).inspect(|slot| slot.clear());
        return Ok(value.reshape(shape.parent.get(), vm));
    }
    vm.scope(|vm| {
        if SPEED_OVER_SIZE && close_gap(object, name, vm)? {
            return Ok(true);
        }
        object.attribute_dict(vm).map(|_| false)
    })
}

/// The shape with one more inline attribute, if there can be one.
fn shape_with<'s>(
    parent: Handle<ClassShape>,
    name: Handle<Str>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s, ClassShape>>> {
    let shape = parent.view(vm);
    if let Some(child) = shape.child_with(name.get(vm)) {
        return Ok(Some(vm.root(child.value())));
    }
    let extension = shape.shape.extension();
    if shape.count() >= extension.attributes.unwrap_or(0).into() || shape.children().count() >= MOST_CHILDREN {
        return Ok(None);
    }
    let made = vm.new_shape(vm.root(shape.shape.class()), extension)?;
    let child = made.view(vm);
    child.parent.set(parent);
    child.name.set(name);
    child.sibling.copy_from(&parent.view(vm).first_child);
    parent.view(vm).first_child.set(made);
    Ok(Some(made))
}

/// The shape that has the same attributes but `name`, if there is or can be one.
fn shape_without<'s>(
    shape: Handle<ClassShape>,
    name: Handle<Str>,
    vm: &mut Vm<'s>,
) -> Result<Option<Handle<'s, ClassShape>>> {
    vm.escape_option(|vm| {
        let view = shape.view(vm);
        let (Some(last), Some(parent)) = (vm.root_field(&view.name), vm.root_field(&view.parent)) else {
            return Ok(None);
        };
        if last == name {
            return Ok(Some(parent));
        }
        let Some(others) = shape_without(parent, name, vm)? else { return Ok(None) };
        if others.view(vm).child_with(last.get(vm)).is_none() {
            let class = others.view(vm).shape.class().as_class();
            let Some(class) = class.filter(|class| class.reordered.get() < MOST_REORDERED) else { return Ok(None) };
            class.reordered.set(class.reordered.get() + 1);
        }
        shape_with(others, last, vm)
    })
}

/// Deletes an inline attribute by moving the newer ones down. False if it is not there, or no shape is to be had.
fn close_gap(object: Handle, name: Handle<Str>, vm: &mut Vm) -> Result<bool> {
    let Some(old) = object.get(vm).class_shape() else { return Ok(false) };
    let Some(newer) = old.names().position(|own| own == name) else { return Ok(false) };
    let last = old.last_word();
    let Some(new) = shape_without(vm.root(old.value()), name, vm)? else { return Ok(false) };
    let object = object.get(vm);
    for word in last - newer..=last {
        let next = object.slot(word + 1).and_then(Field::find);
        object.slot(word).inspect(|slot| slot.set_or_clear(next));
    }
    Ok(object.reshape(new.get(vm).any(), vm))
}

/// Gives later instances of the object's class room for so many attributes.
#[inline(always)]
fn learn_size(object: Handle, attributes: usize, vm: &mut Vm) -> Result<()> {
    let shape = object.get(vm).class().instance_shape().as_shape();
    let is_outgrown = shape.storage == Storage::Inline && attributes > usize::from(shape.words - shape.attributes_at);
    if is_outgrown && attributes <= MOST_LEARNED {
        let extension = Extension { attributes: Some(attributes as u16), ..shape.extension() };
        let class = object.class(vm);
        let larger = vm.new_shape(class, extension)?;
        class.get(vm).as_class().inspect(|class| class.shape.set(larger));
    }
    Ok(())
}

impl Handle<'_, Class> {
    /// Gives a new class the shape of its instances.
    pub fn set_layout(self, extension: Extension, vm: &mut Vm) -> Result<()> {
        let Some(class) = self.cast::<Type>() else { return Ok(()) };
        let first = vm.new_shape(class, extension)?;
        self.view(vm).shape.set(first);
        if first.view(vm).shape.storage != Storage::Inline {
            self.view(vm).dict_shape.set(first);
        }
        Ok(())
    }
}
