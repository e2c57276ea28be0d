//! The built-in tuples whose items have names.

use crate::features::WHOLE_LANGUAGE;
use crate::prelude::*;
use crate::text::words;
use crate::types::tuple::TUPLE;

macro_rules! records {
    ($($feature:tt $record:ident $methods:ident $name:literal $fields:literal;)*) => {
        $(pub static $record: NativeType = NativeType::new::<Tuple>(&$record, $name).base(&TUPLE).methods(&[&$methods]);)*
        static FIELDS: &[Option<(&NativeType, &str)>] = &[$(if $feature { Some((&$record, $fields)) } else { None }),*];
    };
}

const ALWAYS: bool = true;

records! {
    ALWAYS IMPLEMENTATION IMPLEMENTATION_METHODS "sys.implementation" "name version _machine";
    ALWAYS STRUCT_TIME STRUCT_TIME_METHODS "time.struct_time" "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst";
    ALWAYS VERSION_INFO VERSION_INFO_METHODS "sys.version_info" "major minor micro releaselevel serial";
    WHOLE_LANGUAGE FLOAT_INFO FLOAT_INFO_METHODS "sys.float_info" "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds";
    WHOLE_LANGUAGE HASH_INFO HASH_INFO_METHODS "sys.hash_info" "width modulus inf nan imag";
    WHOLE_LANGUAGE INT_INFO INT_INFO_METHODS "sys.int_info" "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold";
}

/// The name of a record's item.
#[inline(never)]
fn field(class: Handle<Type>, index: usize) -> Option<&'static [u8]> {
    words(FIELDS.iter().find_map(|row| row.filter(|row| row.0.handle() == class))?.1).nth(index)
}

fn fields_of(class: Handle<Type>) -> impl Iterator<Item = &'static [u8]> {
    (0..usize::MAX).map_while(move |index| field(class, index))
}

pub fn new_record<'s>(class: &'static NativeType, items: &[Handle], vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let record = vm.instantiate::<Tuple>(class.handle(), items.len())?;
    record.view(vm).items().iter().zip(items).for_each(|(field, &item)| field.set(item));
    Ok(record.any())
}

struct Record;

#[methods(FLOAT_INFO, HASH_INFO, INT_INFO, IMPLEMENTATION, STRUCT_TIME, VERSION_INFO)]
impl Record {
    fn __new__<'s>(class: Handle<Type>, sequence: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        if !WHOLE_LANGUAGE {
            return vm.left_out("calling this class");
        }
        let (items, wanted) = (sequence.to_tuple(vm)?, fields_of(class).count());
        let given = items.view(vm).len();
        if given != wanted {
            return raise!(vm, TypeError, "{n}() takes a {}-sequence ({}-sequence given)", class, wanted, given);
        }
        let record = vm.instantiate::<Tuple>(class, given)?;
        Field::copy(record.view(vm).items(), items.view(vm).items());
        Ok(record)
    }

    fn __getattr__<'s>(this: Handle<Tuple>, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let index = fields_of(this.class(vm)).position(|field| field == name.bytes(vm));
        match index.and_then(|index| this.view(vm).items().get(index)) {
            Some(item) => Ok(vm.root(item.get())),
            None => Err(crate::object::attribute::no_attribute(this.any(), name, vm)),
        }
    }

    fn __repr__<'s>(this: Handle<Tuple>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let text = Builder::new(vm)?;
        let class = this.class(vm);
        for index in 0..this.view(vm).len() {
            let (name, item) = (field(class, index).unwrap_or_default(), vm.load(&this.view(vm).items()[index]));
            text.push_message(if index == 0 { "{}={r}" } else { ", {}={r}" }, &[name.into(), item.into()], vm)?;
        }
        message!(vm, "{n}({})", class, text.finish_str(vm)?)
    }
}
