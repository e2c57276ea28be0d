//! `Signal`: a pin that may be active when low.

use anthill_core::prelude::*;

use crate::pin::{PIN, Pin};

#[object(SIGNAL)]
pub struct Signal {
    is_inverted: Raw<bool>,
    /// Any object with a `value` method.
    pin: Field,
}

pub static SIGNAL: NativeType =
    NativeType::new::<Signal>(&SIGNAL, "machine.Signal").subclassable().methods(&[&SIGNAL_METHODS]);

#[methods(SIGNAL)]
impl Signal {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Signal>> {
        vm.instantiate(class, 0)
    }

    /// Takes a pin, or the arguments to make one with.
    fn __init__(this: Handle<Signal>, args: Args, vm: &mut Vm) -> Result<()> {
        let mut invert = args.find(usize::MAX, b"invert", vm);
        let pin = match args.positional().get(0) {
            Some(pin) if pin.find_named("value", vm)?.is_some() => {
                invert = invert.or(args.positional().get(1));
                pin
            }
            _ => {
                let keywords = args.keywords_as_dict(vm)?;
                if invert.is_some() {
                    keywords.delete_item(vm.new_str("invert")?.any(), vm)?;
                }
                let positional = vm.tuple_of(args.positional())?;
                PIN.handle().call_with(vm.spread(positional.any(), Some(keywords))?, vm)?
            }
        };
        let is_inverted = invert.map_or(Ok(false), |invert| invert.is_true(vm))?;
        this.view(vm).is_inverted.set(is_inverted);
        this.view(vm).pin.set(pin);
        Ok(())
    }

    #[name("value __call__")]
    fn value(this: Handle<Signal>, active: Option<bool>, vm: &mut Vm) -> Result<Option<usize>> {
        let (pin, is_inverted) = (vm.load(&this.view(vm).pin), this.view(vm).is_inverted.get());
        if let Some(pin) = pin.cast().filter(|_| pin.is_exactly(&PIN)) {
            let level = Pin::value(pin, active.map(|active| Handle::bool(active != is_inverted)), vm)?;
            return Ok(level.map(|level| level ^ usize::from(is_inverted)));
        }
        let Some(active) = active else {
            return Ok(Some((pin.call_named("value", &[], vm)?.is_true(vm)? != is_inverted).into()));
        };
        pin.call_named("value", &[vm.new_int((active != is_inverted).into())?], vm).map(|_| None)
    }

    #[name("off on")]
    fn switch(this: Handle<Signal>, #[which] which: usize, vm: &mut Vm) -> Result<()> {
        Signal::value(this, Some(which == 1), vm).map(drop)
    }
}
