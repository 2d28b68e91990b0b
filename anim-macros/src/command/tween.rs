//! `tween place to value over 1s` and `tween shape { … } over 1s`.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::declare::Let;
use super::{Block, Boxed, Command, Expansion, Statement, Syntax, Timing};
use crate::ast::{Expr, ExprKind, Field, Member, Pattern, hidden_name};
use crate::check::{Checker, place};
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("tween", parse)];

struct Tween {
    goals: Vec<Goal>,
    over: Over,
}

struct Goal {
    place: Expr,
    value: Expr,
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let example = "tween ball.x to 100 over 1s;";
    let span = cursor.span();
    let target = clause::head(cursor, &format!("what to change, as in `{example}`"))?;
    let Some(mut braces) = cursor.group(Delimiter::Brace) else {
        cursor.expect_word("to", example)?;
        let goal = Goal { place: target, value: clause::value(cursor, "the value to reach")? };
        return Ok(Box::new(Tween { goals: vec![goal], over: Over::parse(cursor, example)? }));
    };
    // Anything but a plain place is evaluated once, whatever the number of properties.
    let is_plain =
        matches!(*target.kind, ExprKind::Name(..)) || !target.tokens.to_string().contains('(');
    let name = hidden_name("tweened", target.span());
    let base = if is_plain { target.clone() } else { Expr::name(name.clone()) };
    let goal = |Field { name, value }| Goal {
        place: Expr::new(&name, ExprKind::Field(base.clone(), Member::new(name.clone()))),
        value,
    };
    let tween = Tween {
        goals: braces.fields().into_iter().map(goal).collect(),
        over: Over::parse(cursor, "tween ball { x: 100, fill: RED } over 1s;")?,
    };
    if is_plain {
        return Ok(Box::new(tween));
    }
    let declaration = Let::new(Pattern::of_name(name), target);
    Ok(Box::new(Block(vec![Statement::new(span, declaration), Statement::new(span, tween)])))
}

impl Command for Tween {
    fn check(&mut self, checker: &mut Checker) {
        self.goals.iter_mut().for_each(|goal| goal.check(checker));
        self.over.check(checker);
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        let (seconds, ease) =
            (self.over.seconds(), self.over.ease.iter().map(|_| self.over.ease()));
        let empty = quote!(__anim::Tween::over(#seconds) #(.ease(#ease))*);
        let tween = self.goals.iter().fold(empty, |tween, goal| goal.added_to(tween));
        Expansion::Command(call(at, "tween", [tween]))
    }
}

impl Goal {
    fn check(&mut self, checker: &mut Checker) {
        let Self { place, value } = self;
        let wanted = place::written(checker, place);
        let name = place.tokens.to_string().replace(' ', "");
        if wanted.as_ref().is_none_or(Type::is_tweenable) {
            return place::value_for(checker, place, wanted, value);
        }
        let mend = match wanted {
            Some(Type::Shape) => {
                format!("name the property to change, as in `tween {name}.pos to …`")
            }
            _ => format!(
                "only numbers, vectors, colours, matrices and outlines can be tweened; change this at once with `{name} = …;`"
            ),
        };
        checker.refuse(place, mend);
        checker.expression(value);
    }

    fn added_to(&self, tween: TokenStream) -> TokenStream {
        let at = self.place.span();
        let goal = leaf::computed(&self.value, |compiler| {
            let (place, value) = (compiler.place(&self.place), compiler.stored(&self.value));
            let value =
                leaf::converted_to(quote_spanned!(self.value.span()=> _), value, &self.value);
            quote_spanned!(at=> __anim::goal(#place, { #value }, __anim::types::Tweenable::into_goal))
        });
        quote_spanned!(at=> __anim::with_goal(#tween, #goal))
    }
}

/// `over 1s ease Ease::OutBack`
pub struct Over {
    seconds: Expr,
    ease: Option<Expr>,
}

impl Over {
    pub fn parse(cursor: &mut Cursor, example: &str) -> Parsed<Self> {
        cursor.expect_word("over", example)?;
        let seconds = clause::duration(cursor)?;
        let ease = cursor
            .eat_word("ease")
            .then(|| clause::head(cursor, "an easing, such as `Ease::OutBack`"))
            .transpose()?;
        Ok(Self { seconds, ease })
    }

    pub fn check(&mut self, checker: &mut Checker) {
        checker.duration(&mut self.seconds, "`over`");
        if let Some(ease) = &mut self.ease {
            checker.expect(ease, &Type::Ease, "`ease`");
        }
    }

    pub fn seconds(&self) -> TokenStream {
        leaf::number(&self.seconds)
    }

    pub fn ease(&self) -> TokenStream {
        self.ease.as_ref().map_or_else(
            || quote!(<__anim::types::Ease as ::core::default::Default>::default()),
            |ease| leaf::typed(ease, &Type::Ease),
        )
    }
}
