//! Names, fields and indices: read where they lie, or made into a `Place` to be changed.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::context;
use super::names::looked_up;
use super::value::{Capture, Compiler, covering, entering, owned};
use crate::ast::{Certain, Expr, ExprKind, Member, Origin, Role};
use crate::vocabulary::{BARE_NAMES, LATER_BARE_NAMES, MOUSE};

/// What a run of fields, indices and calls needs before it is evaluated.
///
/// While a call changes a variable, nothing else can read it. So the arguments go first, and the
/// whole run is one statement, which gives the variable back at its end.
#[derive(Default)]
pub struct Prelude {
    pub lets: Vec<TokenStream>,
    pub may_change_a_variable: bool,
}

/// Rust tokens for a value that is not yet the language's.
pub enum Raw {
    /// It lies somewhere, and must be copied to be used.
    Place(TokenStream),
    Temporary(TokenStream),
}

pub fn is_constant_name(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}

pub fn variable_named(expr: &Expr) -> Option<&Ident> {
    match &*expr.without_parens().kind {
        ExprKind::Name(name, Origin::Variable { .. }) => Some(name),
        _ => None,
    }
}

fn is_named_part(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Field(base, _) => is_named_part(base),
        kind => matches!(kind, ExprKind::Name(_, Origin::Variable { .. })),
    }
}

fn is_bare_name(name: &Ident) -> bool {
    BARE_NAMES.iter().any(|bare| name == bare)
}

fn is_later_bare_name(name: &Ident) -> bool {
    LATER_BARE_NAMES.iter().any(|bare| name == bare)
}

/// `owner`, which stands for `base`, and then its field or its property.
fn field(owner: TokenStream, base: &Expr, member: &TokenTree, role: Role) -> TokenStream {
    let at = member.span();
    if role == Role::Field || base.certain == Certain::Vector {
        return quote_spanned!(at=> #owner.#member);
    }
    let (cx, name) = (context(at), looked_up(member, at));
    quote_spanned!(at=> (&#owner).__of().__field(#cx, #name).#member)
}

/// Two functions, from a shared and from a mutable reference to `base`, to one to its field.
fn field_accessors(base: &Expr, member: &TokenTree) -> TokenStream {
    let at = member.span();
    match (base.certain, member.to_string().as_str()) {
        (Certain::Vector, "x") => quote_spanned!(at=> __anim::parts::x, __anim::parts::x_mut),
        (Certain::Vector, "y") => quote_spanned!(at=> __anim::parts::y, __anim::parts::y_mut),
        _ => quote_spanned!(at=> |__it| &(*__it).#member, |__it| &mut (*__it).#member),
    }
}

fn item_accessors(base: &Expr, index: &Expr) -> TokenStream {
    let at = index.span();
    if (base.certain, index.certain) == (Certain::List, Certain::Number) {
        return quote_spanned!(at=> __anim::parts::item, __anim::parts::item_mut);
    }
    quote_spanned!(at=> |__it, __at| &(*__it)[__at], |__it, __at| &mut (*__it)[__at])
}

impl Compiler {
    /// `finish` turns the Rust value into one that may leave the statement.
    pub fn chain(
        &mut self,
        expr: &Expr,
        finish: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let at = expr.span();
        // Its type is still open, and rustc would settle it by whatever `finish` tries first.
        if matches!(&*expr.kind, ExprKind::Name(name, Origin::Rust) if name == "None") {
            return expr.tokens.clone();
        }
        let mut prelude = Prelude::default();
        let value = match self.raw(expr, &mut prelude) {
            Raw::Place(place) => quote_spanned!(at=> (&#place).__copied()),
            Raw::Temporary(value) => value,
        };
        if !prelude.may_change_a_variable {
            return covering(expr, finish(value));
        }
        self.changing_chains += 1;
        let (lets, value) = (prelude.lets, covering(expr, finish(owned(value, at))));
        quote_spanned!(at=> ({ #(#lets)* let __result = #value; __result }))
    }

    /// A copy of a variable, or of a part of one, that needs no converting because its type is certain.
    pub fn plain_copy(&mut self, expr: &Expr) -> Option<TokenStream> {
        if matches!(expr.certain, Certain::Nothing | Certain::List) || !is_named_part(expr) {
            return None;
        }
        let place = self.base(expr, &mut Prelude::default());
        Some(covering(expr, quote_spanned!(expr.span()=> #place.clone())))
    }

    pub fn reference(&mut self, expr: &Expr) -> TokenStream {
        let is_place = matches!(*expr.root().kind, ExprKind::Name(..) | ExprKind::Path);
        let target =
            if is_place { self.base(expr, &mut Prelude::default()) } else { self.operand(expr) };
        quote_spanned!(expr.span()=> &#target)
    }

    /// What a field, an index or a method is taken of.
    pub fn base(&mut self, expr: &Expr, prelude: &mut Prelude) -> TokenStream {
        match self.raw(expr, prelude) {
            Raw::Place(place) => place,
            Raw::Temporary(value)
                if matches!(*expr.kind, ExprKind::Name(..) | ExprKind::Path)
                    && !self.is_given(expr) =>
            {
                value
            }
            Raw::Temporary(value) => entering(value, expr.span()),
        }
    }

    /// What a field is taken of. Of the given `mouse` and `canvas`, only that field is worked out.
    fn base_of_field(&mut self, base: &Expr, field: &str, prelude: &mut Prelude) -> TokenStream {
        let is_named =
            |given| matches!(&*base.kind, ExprKind::Name(name, Origin::Rust) if name == given);
        if is_named("canvas") && field == "background" {
            let (cx, canvas) = (context(base.span()), self.base(base, prelude));
            return quote_spanned!(base.span()=> __anim::with_background(#cx, #canvas));
        }
        let is_mouse = is_named("mouse");
        let Some((_, variant)) = MOUSE.iter().find(|(name, _)| is_mouse && *name == field) else {
            return self.base(base, prelude);
        };
        let (Raw::Place(mouse) | Raw::Temporary(mouse)) = self.raw(base, prelude);
        let (at, variant) = (base.span(), Ident::new(variant, base.span()));
        entering(
            quote_spanned!(at=> #mouse.__entering().__for_field(__anim::MouseField::#variant)),
            at,
        )
    }

    fn is_given(&self, expr: &Expr) -> bool {
        matches!(&*expr.kind, ExprKind::Name(name, Origin::Rust) if is_bare_name(name))
    }

    pub fn raw(&mut self, expr: &Expr, prelude: &mut Prelude) -> Raw {
        let at = expr.span();
        let cx = context(at);
        match &*expr.kind {
            ExprKind::Name(name, Origin::Variable { .. }) => {
                let pointer = self.read(name, at);
                Raw::Place(quote_spanned!(at=> (*#pointer)))
            }
            ExprKind::Name(name, Origin::Local) => Raw::Place(quote!(#name)),
            ExprKind::Name(name, Origin::Rust) if !is_constant_name(name) => {
                let captured = self.capture(name);
                if is_bare_name(name) {
                    Raw::Temporary(
                        quote_spanned!(at=> (&*#captured).__copied().__bare().__called()),
                    )
                } else if is_later_bare_name(name) {
                    Raw::Place(quote_spanned!(at=> (*(&#captured).__of().__given(#cx))))
                } else {
                    Raw::Place(quote_spanned!(at=> (*#captured)))
                }
            }
            ExprKind::Name(..) | ExprKind::Path => Raw::Temporary(expr.tokens.clone()),
            ExprKind::Paren(inner) => self.raw(inner, prelude),
            ExprKind::Deref(inner) => {
                let inner = match self.raw(inner, prelude) {
                    Raw::Place(tokens) | Raw::Temporary(tokens) => tokens,
                };
                Raw::Place(quote_spanned!(at=> (*#inner)))
            }
            ExprKind::Field(base, Member { token: member, role }) => {
                if let ExprKind::Field(owner, Member { token: vector, role: outer }) = &*base.kind
                    && *outer == Role::Property
                    && let Some(half) =
                        ["x", "y"].iter().position(|axis| member.to_string() == *axis)
                {
                    let owner = self.base_of_field(owner, &vector.to_string(), prelude);
                    let name = looked_up(vector, vector.span());
                    let half = quote_spanned!(at=> (&#owner).__of().__half_of_field(#cx, #name, #half).#vector);
                    return Raw::Place(field(half, base, member, *role));
                }
                let owner = self.base_of_field(base, &member.to_string(), prelude);
                Raw::Place(field(owner, base, member, *role))
            }
            ExprKind::Index(base, index) => {
                let (plain_base, changes_before) = (self.base(base, prelude), self.changing_chains);
                let index_tokens = self.index(index);
                let is_unchanged = self.changing_chains == changes_before;
                let (at, index) = (index.span(), self.hoisted(index_tokens, index.span(), prelude));
                // `__indexed` reads the list after the index, which must not have changed it.
                let list = variable_named(base).filter(|_| is_unchanged);
                Raw::Place(match list.and_then(|list| self.hosted(list)) {
                    Some(list) => {
                        quote_spanned!(at=> (*match &mut #list.__beside(#index).__indexed(#cx) {
                            (__list, __index) => &(**__list)[__anim::take(__index)]
                        }))
                    }
                    None => quote_spanned!(at=> #plain_base[#index]),
                })
            }
            ExprKind::Call(function, arguments) => {
                self.note(|locals| locals.makes_a_call = true);
                Raw::Temporary(self.call(function, arguments, prelude))
            }
            ExprKind::Method { .. } => {
                self.note(|locals| locals.makes_a_call = true);
                Raw::Temporary(self.method(expr, prelude))
            }
            _ => Raw::Temporary(self.operand(expr)),
        }
    }

    pub fn index(&mut self, index: &Expr) -> TokenStream {
        let value = if matches!(*index.kind, ExprKind::Range { from: None, to: None, .. }) {
            return index.tokens.clone();
        } else {
            self.value(index)
        };
        if index.certain == Certain::Number {
            return covering(index, quote_spanned!(index.span()=> __anim::index(#value)));
        }
        covering(index, quote_spanned!(index.span()=> (#value).__entering().__index()))
    }

    /// Evaluates a value before the chain, if the chain may change a variable.
    pub fn hoisted(&mut self, value: TokenStream, at: Span, prelude: &mut Prelude) -> TokenStream {
        if !prelude.may_change_a_variable {
            return value;
        }
        let name = self.temporary(at);
        prelude.lets.push(quote_spanned!(at=> let mut #name = #value;));
        quote!(#name)
    }

    /// Clones a Rust local as the animation is built, and gives the name of its `Rc`.
    fn capture(&mut self, name: &Ident) -> Ident {
        let at = name.span();
        let (captured, copy) =
            (self.temporary(at), owned(quote_spanned!(at=> (&#name).__copied()), at));
        let value = quote_spanned!(at=> #copy.__shared());
        self.captures.push(Capture { name: captured.clone(), value, is_shared: true });
        captured
    }

    /// The place whose field is wanted. To change a shape's property is not to change its variable.
    fn owner(&mut self, base: &Expr) -> TokenStream {
        if self.locals.is_none() || base.certain != Certain::Shape {
            return self.place(base);
        }
        let shape = self.value(base);
        quote_spanned!(base.span()=> __anim::stretch::at(&mut #shape))
    }

    /// A `Place`.
    pub fn place(&mut self, expr: &Expr) -> TokenStream {
        let at = expr.span();
        let cx = context(at);
        match &*expr.kind {
            ExprKind::Name(name, Origin::Variable { .. }) => self.variable_place(name, at),
            ExprKind::Name(name, Origin::Rust)
                if !is_constant_name(name) && !is_bare_name(name) =>
            {
                let (captured, text) = (self.capture(name), name.to_string());
                let kept = if is_later_bare_name(name) {
                    quote_spanned!(at=> (&#captured).__of().__given_to_keep(#cx))
                } else {
                    quote_spanned!(at=> ::core::clone::Clone::clone(&#captured))
                };
                quote_spanned!(at=> __anim::foreign(#text, #kept))
            }
            ExprKind::Paren(inner) => self.place(inner),
            ExprKind::Mistake(_) => self.value(expr),
            ExprKind::Field(base, Member { token: member, role }) => {
                let accessors = field_accessors(base, member);
                let (owner, at, text) = (self.owner(base), member.span(), member.to_string());
                // Of a copy of `canvas`, this is still the canvas's, which only a `Place` can tell.
                let is_of_a_variable = variable_named(base.root()).is_some();
                self.note(|locals| {
                    locals.is_impossible |= is_of_a_variable && text == "background"
                });
                let owner = self.on_place("via", owner, None, at);
                if *role == Role::Field || base.certain == Certain::Vector {
                    return quote_spanned!(at=> #owner.__part(#text, #accessors));
                }
                let name = looked_up(member, at);
                if base.certain == Certain::Shape {
                    return quote_spanned!(at=> #owner.__property(#cx, #name));
                }
                quote_spanned!(at=> #owner.__field(#cx, #name, #text, #accessors))
            }
            ExprKind::Index(base, index) => {
                let accessors = item_accessors(base, index);
                let (base, at, index) = (self.place(base), index.span(), self.index(index));
                let base = self.on_place("via", base, None, at);
                quote_spanned!(at=> #base.__item(#index, #accessors))
            }
            _ => {
                let (value, text) = (self.kept(expr), expr.tokens.to_string());
                quote_spanned!(at=> __anim::foreign(#text, ::std::rc::Rc::new(#value)))
            }
        }
    }
}
