//! Reads a Python signature off a Rust function, and writes the call that fetches its arguments.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, FnArg, ImplItemFn, LitStr, Pat, Type};

/// One of the constants in the core's `object/native/signature.rs`, which describes the format.
pub fn mark(name: &str) -> TokenStream {
    let name = format_ident!("{name}");
    quote!(::anthill_core::object::signature::#name)
}

/// What the first parameter is, when it is not an ordinary argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    None,
    Instance,
    Class,
    /// The class given to `__new__`, whose instances must have the right layout.
    ClassToMake,
}

#[derive(Default)]
pub struct Signature {
    pub required: u8,
    /// How many parameters have a position, and whether `*args` follows them.
    pub positional: u8,
    pub takes_rest: bool,
    /// An expression for each byte of the list of keywords. It is empty if the function takes none.
    pub keywords: Vec<TokenStream>,
    /// One expression for each Rust parameter.
    pub arguments: Vec<TokenStream>,
}

pub fn type_name(ty: &Type) -> Option<String> {
    match ty {
        Type::Path(path) => path.path.segments.last().map(|segment| segment.ident.to_string()),
        Type::Reference(reference) => type_name(&reference.elem),
        _ => None,
    }
}

/// The `T` of `Handle<T>`.
fn kind_of_handle(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ty else { return None };
    let handle = path.path.segments.last().filter(|segment| segment.ident == "Handle")?;
    let syn::PathArguments::AngleBracketed(generics) = &handle.arguments else { return None };
    if let syn::GenericArgument::Type(kind) = generics.args.last()? { Some(kind) } else { None }
}

pub fn take_attribute(attributes: &mut Vec<Attribute>, name: &str) -> Option<Attribute> {
    let at = attributes.iter().position(|attribute| attribute.path().is_ident(name))?;
    Some(attributes.remove(at))
}

/// The text in `#[name("...")]`, which is removed.
pub fn take_name(attributes: &mut Vec<Attribute>) -> syn::Result<Option<String>> {
    take_attribute(attributes, "name").map(|name| Ok(name.parse_args::<LitStr>()?.value())).transpose()
}

pub fn parse(function: &mut ImplItemFn, receiver: Receiver) -> syn::Result<Signature> {
    let mut signature = Signature::default();
    let mut takes_any_keywords = false;
    for input in &mut function.sig.inputs {
        let FnArg::Typed(parameter) = input else {
            return Err(Error::new_spanned(input, "take `this: Handle<T>`, since an object can move"));
        };
        let position = usize::from(signature.positional);
        let kind = type_name(&parameter.ty).unwrap_or_default();
        let argument = match kind.as_str() {
            "Vm" => quote!(vm),
            _ if take_attribute(&mut parameter.attrs, "own_name").is_some() => quote!(call.native.name()),
            _ if take_attribute(&mut parameter.attrs, "which").is_some() => quote!(call.native.which()),
            "Handles" => {
                signature.takes_rest = true;
                quote!(call.args.positional().skip(#position))
            }
            "Args" => {
                (signature.takes_rest, takes_any_keywords) = (true, true);
                if position == 0 { quote!(call.args) } else { quote!(call.rest(#position)) }
            }
            _ if position == 0 && receiver != Receiver::None => {
                (signature.required, signature.positional) = (1, 1);
                match receiver {
                    Receiver::Instance => match kind_of_handle(&parameter.ty) {
                        // SAFETY: the constant is what the call requires.
                        Some(kind) => quote!(unsafe {
                            call.receiver_of::<#kind>(const { ::anthill_core::object::NativeType::all_hold::<#kind>(OWNERS) }, vm)?
                        }),
                        None => quote!(call.receiver(vm)?),
                    },
                    Receiver::Class => quote!(call.receiver_class(vm)?),
                    _ => quote!(call.class_to_make(vm)?),
                }
            }
            _ => ordinary_argument(parameter, kind == "Option", &mut signature)?,
        };
        signature.arguments.push(argument);
    }
    if takes_any_keywords {
        signature.keywords.push(mark("ANY_KEYWORDS"));
    } else if !signature.keywords.is_empty() {
        signature.keywords.push(mark("NO_MORE_KEYWORDS"));
    }
    Ok(signature)
}

fn ordinary_argument(
    parameter: &mut syn::PatType,
    optional: bool,
    signature: &mut Signature,
) -> syn::Result<TokenStream> {
    let attributes = &mut parameter.attrs;
    let default = take_attribute(attributes, "default").map(|default| default.parse_args::<Expr>()).transpose()?;
    let keyword_only = take_attribute(attributes, "keyword_only").is_some();
    let has_keyword = take_attribute(attributes, "keyword").is_some() || keyword_only;
    let renamed = take_name(attributes)?;
    let required = !optional && default.is_none();
    if keyword_only && required || !keyword_only && signature.takes_rest {
        return Err(Error::new_spanned(parameter, "this must be both keyword-only and optional"));
    }

    let position = if keyword_only { mark("KEYWORD_ONLY") } else { signature.positional.to_token_stream() };
    signature.positional += u8::from(!keyword_only);
    signature.required += u8::from(required);
    let found = match &*parameter.pat {
        Pat::Ident(binding) if has_keyword => {
            let name = renamed.unwrap_or_else(|| binding.ident.unraw().to_string().trim_start_matches('_').to_owned());
            let entry = signature.keywords.len();
            signature.keywords.push(position.clone());
            signature.keywords.extend([name.len() as u8].into_iter().chain(name.bytes()).map(|byte| quote!(#byte)));
            let is_none = |default: &Expr| default.to_token_stream().to_string() == quote!(Handle::NONE).to_string();
            if required || default.as_ref().is_some_and(is_none) {
                return Ok(quote!(call.convert(call.named_or_none(#position, #entry, vm), vm)?));
            }
            quote!(call.named(#position, #entry, vm))
        }
        // SAFETY: the signature is checked before an adapter runs.
        _ if required => return Ok(quote!(call.convert(unsafe { call.checked(#position as usize) }, vm)?)),
        _ => quote!(call.optional(#position as usize)),
    };
    Ok(match default {
        Some(default) => quote!(match #found { Some(given) => call.convert(given, vm)?, None => #default }),
        None => quote!(match #found { Some(given) => Some(call.convert(given, vm)?), None => None }),
    })
}
