//! An expression as the Rust that computes it.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::locals::Locals;
use super::names::looked_up;
use super::{context, leaf, operator, pattern, temporary};
use crate::ast::{Expr, ExprKind, Field, FormatArgument, NewShape, Origin, Setting};
use crate::types::Type;

/// Compiles the expressions of one closure.
#[derive(Default)]
pub struct Compiler {
    /// How many runs of fields, indices and calls so far may change a variable.
    pub changing_chains: usize,
    /// The Rust values that the closure uses, which are cloned before it.
    pub captures: Vec<Capture>,
    /// The type that the next `collect`, `sum` or `parse` is to give, if the story says.
    pub wanted: Option<TokenStream>,
    /// The next call is a statement, so it is made for what it changes.
    pub is_effect: bool,
    /// The story's variables that the closure uses.
    pub variables: Vec<Ident>,
    /// In the compiled form of a loop.
    pub locals: Option<Locals>,
    /// Its expressions are those of earlier closures, in another form.
    pub repeats_others: bool,
    /// It calls a macro of the user's, which may `return` from the closure.
    pub may_return: bool,
    /// How many names of its own it has made.
    pub temporaries: usize,
}

pub struct Capture {
    pub name: Ident,
    pub value: TokenStream,
    /// It is a value in an `Rc`, and not the copy of a function.
    pub is_shared: bool,
}

/// Makes an error about the generated tokens underline all of the user's expression.
pub fn covering(expr: &Expr, tokens: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    if let [_, .., last] = tokens.as_mut_slice() {
        last.set_span(expr.last_span());
    }
    tokens.into_iter().collect()
}

/// Turns a Rust value into the language's: any number into `f64`, and two of them into a vector.
pub fn entering(value: TokenStream, at: Span) -> TokenStream {
    let cx = context(at);
    quote_spanned!(at=> (#value).__entering().__value(#cx))
}

pub fn owned(value: TokenStream, at: Span) -> TokenStream {
    quote_spanned!(at=> (#value).__keeping().__owned())
}

impl Compiler {
    pub fn after(temporaries: usize) -> Self {
        Self { temporaries, ..Self::default() }
    }

    /// The `Var` of one of the story's variables. An expression must get each from here, or
    /// better by [`read`](Self::read).
    pub fn variable(&mut self, name: &Ident) -> Ident {
        self.variables.push(name.clone());
        name.clone()
    }

    pub fn temporary(&mut self, at: Span) -> Ident {
        self.temporaries += 1;
        temporary(&format!("t{}", self.temporaries), at)
    }

    /// A value that can be stored: it borrows nothing.
    pub fn kept(&mut self, expr: &Expr) -> TokenStream {
        if let Some(copy) = self.plain_copy(expr) {
            return copy;
        }
        let at = expr.span();
        match &*expr.kind {
            ExprKind::Text(_) => quote_spanned!(at=> ::std::string::String::from(#expr)),
            ExprKind::Paren(inner) => self.kept(inner),
            ExprKind::Name(_, Origin::Variable { .. }) => self.value(expr),
            ExprKind::Name(..)
            | ExprKind::Path
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_)
            | ExprKind::Call(..)
            | ExprKind::Method { .. } => self.chain(expr, |value| entering(owned(value, at), at)),
            ExprKind::Reference { value, .. } => self.kept(value),
            _ => self.value(expr),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> TokenStream {
        if let Some(copy) = self.plain_copy(expr) {
            return copy;
        }
        let at = expr.span();
        let cx = context(at);
        let tokens = match &*expr.kind {
            ExprKind::Number { value, .. } => {
                let mut literal = Literal::f64_suffixed(*value);
                literal.set_span(at);
                literal.into_token_stream()
            }
            ExprKind::Text(_) | ExprKind::Bool => expr.tokens.clone(),
            ExprKind::Literal => entering(expr.tokens.clone(), at),
            ExprKind::Mistake(mistake) => return quote!((#mistake)),
            ExprKind::Paren(inner) => return self.value(inner),
            ExprKind::Unary(sign, inner) => operator::unary(self, sign, inner),
            ExprKind::Binary(left, sign, right) => {
                return operator::binary(self, left, sign, right);
            }
            ExprKind::MixedComparison(left, sign, right) => {
                operator::comparison(self, left, sign, right)
            }
            ExprKind::Steps { from, to, is_inclusive, step } => {
                let from = self.value(from);
                let to = to
                    .as_ref()
                    .map_or_else(|| quote!(::core::primitive::f64::INFINITY), |to| self.value(to));
                let step = self.value(step);
                quote_spanned!(at=> __anim::steps({ #from }, { #to }, #is_inclusive, { #step }))
            }
            ExprKind::Reference { value, .. } => self.reference(value),
            ExprKind::Cast(..) => entering(self.cast(expr), at),
            ExprKind::Range { from, to, is_inclusive } => {
                self.range(at, from.as_ref(), to.as_ref(), *is_inclusive)
            }
            ExprKind::Tuple(items) => {
                let items: Vec<_> = items.iter().map(|item| self.kept(item)).collect();
                if leaf::is_constant(expr) {
                    quote_spanned!(at=> __anim::types::Vec2::new(#(#items),*))
                } else {
                    entering(quote_spanned!(at=> (#(#items,)*)), at)
                }
            }
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.kept(item));
                quote_spanned!(at=> __anim::list([#(#items),*]))
            }
            ExprKind::RepeatedList(item, count) => {
                let (item, count) = (self.kept(item), self.value(count));
                quote_spanned!(at=> __anim::repeated(#item, { #count }))
            }
            ExprKind::Struct { path, fields, rest } => {
                let fields: Vec<_> = fields
                    .iter()
                    .map(|Field { name, value }| {
                        (
                            name,
                            leaf::converted_to(
                                quote_spanned!(value.span()=> _),
                                self.stored(value),
                                value,
                            ),
                        )
                    })
                    .collect();
                let (names, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
                let rest = rest.as_ref().map(|rest| self.untouched(rest)).into_iter();
                quote_spanned!(at=> (#path { #(#names: #values,)* #(..#rest)* }))
            }
            ExprKind::Shape(new) => {
                self.note(|locals| locals.adds_a_shape = true);
                let shape = shape(new, |setting, name| {
                    let value = leaf::set_to(self, setting, name);
                    quote_spanned!(at=> #name.now(#value))
                });
                quote_spanned!(at=> __anim::Context::add(#cx, &#shape))
            }
            ExprKind::Match(value, arms) => pattern::match_value(self, at, value, arms),
            ExprKind::Block(lets, value) => {
                let lets: Vec<_> =
                    lets.iter().map(|local| pattern::local_let(self, local)).collect();
                let value = self.kept(value);
                if lets.is_empty() {
                    return value;
                } else {
                    quote_spanned!(at=> ({ #(#lets)* let __last = #value; __last }))
                }
            }
            ExprKind::Closure { .. } => self.closure(expr, |result| result),
            ExprKind::Format { name, arguments } => {
                let arguments: Vec<_> =
                    arguments.iter().map(|argument| self.format_argument(argument)).collect();
                quote_spanned!(at=> #name!(#(#arguments),*))
            }
            ExprKind::Macro(variables) => {
                self.may_return = true;
                self.note(|locals| locals.makes_a_call = true);
                let originals = variables.iter().map(|name| self.read(name, name.span()));
                entering(
                    quote_spanned!(at=> { #(let #variables = ::core::clone::Clone::clone(&*#originals);)* #expr }),
                    at,
                )
            }
            ExprKind::Touches(a, b) => {
                let (a, b) = (
                    leaf::converted(self, a, &Type::Targets),
                    leaf::converted(self, b, &Type::Targets),
                );
                quote_spanned!(at=> __anim::Context::touches(#cx, &#a, &#b))
            }
            _ => return self.chain(expr, |value| entering(value, at)),
        };
        covering(expr, tokens)
    }

    /// A value that is safe to put beside an operator.
    pub fn operand(&mut self, expr: &Expr) -> TokenStream {
        let value = self.value(expr);
        match *expr.without_parens().kind {
            ExprKind::Binary(..)
            | ExprKind::Unary(..)
            | ExprKind::Reference { .. }
            | ExprKind::Closure { .. }
            | ExprKind::Block(..) => quote_spanned!(expr.span()=> (#value)),
            _ => value,
        }
    }

    /// A value for a place whose type is known, where text may be wanted as `&str`.
    pub fn stored(&mut self, expr: &Expr) -> TokenStream {
        match &*expr.kind {
            ExprKind::Text(_) => expr.tokens.clone(),
            _ => self.kept(expr),
        }
    }

    /// A value with Rust's own type, which rustc may have to infer from where it goes.
    pub fn untouched(&mut self, expr: &Expr) -> TokenStream {
        match &*expr.kind {
            ExprKind::Call(..) | ExprKind::Method { .. } => self.chain(expr, |value| value),
            _ => self.kept(expr),
        }
    }

    pub fn cast(&mut self, expr: &Expr) -> TokenStream {
        let ExprKind::Cast(value, target) = &*expr.kind else { return self.value(expr) };
        let value = self.operand(value);
        quote_spanned!(expr.span()=> (#value as #target))
    }

    fn range(
        &mut self,
        at: Span,
        from: Option<&Expr>,
        to: Option<&Expr>,
        is_inclusive: bool,
    ) -> TokenStream {
        let [from, to] = [from, to].map(|end| end.map(|end| self.value(end)));
        let from = from.unwrap_or_else(|| quote!(0f64));
        match to {
            Some(to) if is_inclusive => {
                quote_spanned!(at=> (__anim::whole({ #from })..__anim::whole({ #to }).saturating_add(1)))
            }
            Some(to) => quote_spanned!(at=> (__anim::whole({ #from })..__anim::whole({ #to }))),
            None => quote_spanned!(at=> (__anim::whole({ #from })..)),
        }
    }

    fn format_argument(
        &mut self,
        FormatArgument { name, is_count, value }: &FormatArgument,
    ) -> TokenStream {
        let at = value.span();
        let tokens = match &*value.kind {
            _ if *is_count => self.index(value),
            ExprKind::Cast(..) => self.cast(value),
            _ => self.value(value),
        };
        let name = name.iter();
        quote_spanned!(at=> #(#name =)* #tokens)
    }
}

/// A `Shape`, with each property's `Expr` made by `value_of` from what its name stands for.
pub fn shape(
    NewShape { variant, settings }: &NewShape,
    mut value_of: impl FnMut(&Setting, &Ident) -> TokenStream,
) -> TokenStream {
    let settings = settings.iter().map(|setting| {
        let name = looked_up(&setting.name, setting.name.span());
        let value = value_of(setting, &name);
        quote_spanned!(setting.name.span()=> .__with(#name, #value))
    });
    quote_spanned!(variant.span()=> __anim::Shape::new(__anim::Kind::#variant) #(#settings)*)
}
