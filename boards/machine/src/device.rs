//! What the peripherals have in common: settings that are numbers, which keywords change a few at a time.
//!
//! Each kind lists its [`Parameter`]s, and one function reads the arguments of all their constructors and `init`
//! methods. The settings of a numbered unit are shared by every object for that unit.

use anthill_core::error::Argument;
use anthill_core::platform::Errno;
use anthill_core::prelude::*;
use anthill_core::types::buffer::BufferMut;

use crate::board::{Bus, MOST_UNITS, board};
use crate::pin::pin_number;
use crate::registry::Slot;

/// A parameter's value while it has none, as when a line has no pin.
pub const UNSET: i32 = -1;
pub const LARGEST: i32 = i32::MAX;
pub type Values = [i32; 16];
/// The place of a bus's number, which is its first parameter.
pub const UNIT: usize = 0;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    /// Any object, which is 1 if it is true.
    Truth,
    Pin,
}

pub struct Parameter {
    pub name: &'static str,
    sort: Sort,
    /// `None` means `UNSET` if that is allowed, and otherwise leaves the setting alone.
    least: i8,
    most: i32,
    default: i32,
}

impl Parameter {
    pub const fn number(name: &'static str, least: i8, most: i32, default: i32) -> Parameter {
        Parameter { name, sort: Sort::Number, least, most, default }
    }

    pub const fn truth(name: &'static str) -> Parameter {
        Parameter { sort: Sort::Truth, ..Parameter::pin(name) }
    }

    pub const fn pin(name: &'static str) -> Parameter {
        Parameter { name, sort: Sort::Pin, least: 0, most: LARGEST, default: UNSET }
    }

    pub const fn optional_pin(name: &'static str) -> Parameter {
        Parameter { least: UNSET as i8, ..Parameter::pin(name) }
    }

    fn read(&self, given: Handle, vm: &mut Vm) -> Result<Option<i32>> {
        if given.is_none() || given.as_small() == Some(-1) && self.sort == Sort::Number {
            return Ok((self.least < 0).then_some(UNSET));
        }
        Ok(Some(match self.sort {
            Sort::Truth => given.is_true(vm)?.into(),
            Sort::Pin => pin_number(given, vm)?.into(),
            Sort::Number => in_range(self.name, given, self.least.max(0).into(), self.most, vm)?,
        }))
    }
}

/// The int `given`, with a `ValueError` that names it unless it is within the bounds.
#[inline(never)]
pub fn in_range(name: &str, given: Handle, least: i32, most: i32, vm: &mut Vm) -> Result<i32> {
    match given.as_small().map_or_else(|| given.to_i64(vm), |small| Ok(small as i64))?.try_into() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => raise!(vm, ValueError, "{} must be from {} to {}, not {}", name, least, most, given),
    }
}

/// The parameters of one kind of peripheral, in the order of its settings.
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// How many can be given by position.
    pub positional: usize,
    /// The pins are the last parameters, in the order of the bus's lines.
    pub lines: usize,
}

/// Which parameters a call gave, as a bit for each.
pub type Given = u32;

impl Signature {
    /// Where a parameter's setting is. After them all comes `actual`: the rate that the hardware has come closest with.
    pub const fn place(&self, name: &str) -> usize {
        let mut place = 0;
        while place < self.parameters.len() && !self.parameters[place].name.eq_ignore_ascii_case(name) {
            place += 1;
        }
        assert!(place < self.parameters.len() || name.eq_ignore_ascii_case("actual"));
        place
    }

    pub const fn places<const N: usize>(&self, names: [&str; N]) -> [u8; N] {
        let (mut places, mut index) = ([0; N], 0);
        while index < N {
            places[index] = self.place(names[index]) as u8;
            index += 1;
        }
        places
    }

    pub fn defaults(&self) -> Values {
        let mut values = [0; _];
        values.iter_mut().zip(self.parameters).for_each(|(value, parameter)| *value = parameter.default);
        values
    }

    pub const fn first_pin(&self) -> usize {
        self.parameters.len() - self.lines
    }

    /// Changes `values` as `args` say. The first `skipped` parameters are not among them.
    pub fn read(&self, values: &mut Values, skipped: usize, args: &Args, vm: &mut Vm) -> Result<Given> {
        let (count, most) = (args.positional().len(), self.positional - skipped);
        if count > most {
            return raise!(
                vm,
                TypeError,
                "{}() takes at most {} positional argument{s} ({} given)",
                self.name,
                most,
                count
            );
        }
        for name in args.keyword_names(vm) {
            let text = name.get().view_as::<Str>().map_or(&[][..], Str::bytes);
            if !self.parameters.iter().skip(skipped + count).any(|parameter| parameter.name.as_bytes() == text) {
                let name = vm.load(name);
                return raise!(vm, TypeError, "{}() got an unexpected keyword argument '{}'", self.name, name);
            }
        }
        let (mut given, mut unread, mut index) = (0, count + args.keyword_values().len(), skipped);
        while let (1.., Some(parameter), Some(value)) = (unread, self.parameters.get(index), values.get_mut(index)) {
            if let Some(argument) = args.find(index - skipped, parameter.name.as_bytes(), vm) {
                unread -= 1;
                if let Some(new) = vm.scope(|vm| parameter.read(argument, vm))? {
                    (*value, given) = (new, given | 1 << index);
                }
            }
            index += 1;
        }
        Ok(given)
    }

    /// The settings of the unit that a constructor's first argument names. Those of a new one are the defaults.
    pub fn unit<'s>(&self, bus: Bus, args: &Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Settings>> {
        let unit = match args.find(0, b"id", vm) {
            Some(id) => id.to_isize(vm)?,
            None => 0,
        };
        if !(0..MOST_UNITS as isize).contains(&unit) {
            return raise!(vm, ValueError, "{}({}) doesn't exist", self.name, unit);
        }
        if let Some(settings) = Slot::unit(bus, unit as u8).find(vm) {
            return Ok(settings);
        }
        let mut values = self.defaults();
        values[UNIT] = unit as i32;
        for (line, pin) in values.iter_mut().skip(self.first_pin()).take(self.lines).enumerate() {
            *pin = board().default_pin(bus, unit as u8, line).into();
        }
        let settings = Settings::new(values, vm)?;
        Slot::unit(bus, unit as u8).store(settings.any(), vm).map(|()| settings)
    }

    /// Refuses a pin that the unit cannot use for its line.
    pub fn check_pins(&self, bus: Bus, values: &Values, vm: &mut Vm) -> Result<()> {
        for (line, (parameter, &pin)) in self.parameters.iter().zip(values).skip(self.first_pin()).enumerate() {
            if pin != UNSET && !board().can_connect(pin as u8, bus, values[UNIT] as u8, line) {
                let name = vm.new_str(parameter.name)?.call_named("upper", &[], vm)?;
                return raise!(
                    vm,
                    ValueError,
                    "bad {} pin: {}({}) cannot have it on GPIO{}",
                    name,
                    self.name,
                    values[UNIT],
                    pin
                );
            }
        }
        Ok(())
    }

    /// Refuses a pin that is needed and was not given.
    pub fn require(&self, index: usize, values: &Values, vm: &mut Vm) -> Result<()> {
        match (self.parameters.get(index), values.get(index)) {
            (Some(parameter), Some(&UNSET)) => {
                raise!(vm, TypeError, "{}() needs the pin '{}'", self.name, parameter.name)
            }
            _ => Ok(()),
        }
    }
}

#[object(SETTINGS)]
pub struct Settings {
    pub values: Raw<Values>,
    /// Whatever else must stay alive while the unit is in use.
    pub storage: Field,
}

static SETTINGS: NativeType = NativeType::new::<Settings>(&SETTINGS, "settings");

impl Settings {
    pub fn new<'s>(values: Values, vm: &mut Vm<'s>) -> Result<Handle<'s, Settings>> {
        let settings = vm.allocate::<Settings>()?;
        settings.view(vm).values.set(values);
        Ok(settings)
    }

    /// Configures each unit of `bus` again, as it was.
    pub fn reapply(bus: Bus, apply: fn(&mut Values), vm: &Vm) {
        for settings in (0..MOST_UNITS as u8).filter_map(|unit| Slot::unit(bus, unit).find::<Settings>(vm)) {
            let mut values = settings.view(vm).values.get();
            apply(&mut values);
            settings.view(vm).values.set(values);
        }
    }
}

/// An instance of any of the peripherals' classes.
#[object(DEVICE)]
pub struct Device {
    settings: Field<Settings>,
}

static DEVICE: NativeType = NativeType::new::<Device>(&DEVICE, "device");

impl Device {
    /// A class whose instances are devices.
    pub const fn class(this: &'static NativeType, name: &'static str) -> NativeType {
        NativeType::new::<Device>(this, name).subclassable()
    }

    /// What every `__new__` does. The rest is left to `__init__`, which a subclass may call with other arguments.
    pub fn create<'s>(class: Handle<Type>, vm: &mut Vm<'s>) -> Result<Handle<'s, Device>> {
        vm.instantiate(class, 0)
    }

    #[inline(never)]
    pub fn settings<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, Settings>> {
        vm.root_field(&this.view(vm).settings).ok_or_else(|| uninitialised(this.any(), vm))
    }

    /// Inlined, so that a caller reads only those that it uses.
    #[inline(always)]
    pub fn values(this: Handle<Device>, vm: &mut Vm) -> Result<Values> {
        match Device::settings(this, vm) {
            Ok(settings) => Ok(settings.view(vm).values.get()),
            Err(raised) => Err(raised),
        }
    }

    /// Makes `settings` those of this device, with these values.
    pub fn keep(this: Handle<Device>, settings: Handle<Settings>, values: &Values, vm: &Vm) {
        settings.view(vm).values.set(*values);
        this.view(vm).settings.set(settings);
    }

    /// The same for a device whose settings are its own.
    pub fn keep_new(this: Handle<Device>, values: &Values, vm: &mut Vm) -> Result<()> {
        Settings::new(*values, vm).map(|settings| this.view(vm).settings.set(settings))
    }

    /// Fills a template with the settings at these places.
    pub fn describe<'s>(
        this: Handle<Device>,
        template: Packed,
        places: &[u8],
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Str>> {
        let values = Device::settings(this, vm)?.view(vm).values.get();
        let mut arguments = [Argument::from("None"); 12];
        for (argument, &place) in arguments.iter_mut().zip(places) {
            if let Some(&value @ 0..) = values.get(usize::from(place)) {
                *argument = value.into();
            }
        }
        vm.new_message(template, &arguments)
    }
}

#[cold]
#[inline(never)]
pub fn uninitialised(object: Handle, vm: &mut Vm) -> Raised {
    vm.raise_message(RuntimeError, packed!("super().__init__() was not called for this {t}"), &[object.into()])
}

/// Whether a constructor was given more than what names its piece of hardware. If not, it changes nothing about that.
pub fn has_settings(args: &Args) -> bool {
    args.positional().len() + args.keyword_values().len() > 1
}

/// A new buffer for a read: the bytes object that it will be, as a bytearray.
pub fn new_buffer<'s>(length: Handle, vm: &mut Vm<'s>) -> Result<BufferMut<'s>> {
    zeroed(in_range("nbytes", length, 0, LARGEST, vm)? as usize, vm)
}

pub fn zeroed<'s>(length: usize, vm: &mut Vm<'s>) -> Result<BufferMut<'s>> {
    let storage = vm.allocate_with_tail::<Bytes>(length)?;
    Ok(vm.new_bytearray(storage)?.into())
}

/// Raises Ctrl-C, if that has cut a transfer short.
pub fn conclude(vm: &mut Vm) -> Result<()> {
    if board().is_interrupted() { vm.poll() } else { Ok(()) }
}

/// Raises `OSError(errno, message)`.
pub fn os_error<T>(errno: Errno, message: Handle<Str>, vm: &mut Vm) -> Result<T> {
    let arguments = [vm.new_int(errno.0.into())?, message.any()];
    vm.raise_new(OSError, &arguments)
}
