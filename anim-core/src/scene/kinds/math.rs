use std::sync::Arc;

use crate::Result;
#[cfg(feature = "math")]
use crate::scene::Prop;
use crate::scene::lettering::{Content, Grammar, Lettering, TextStyle, Typeset};
#[cfg(feature = "math")]
use crate::scene::lettering::{Formula, doubt_about};

/// The properties of a `math`.
pub(crate) type Math = Lettering<Tex>;

/// It is laid out as soon as it is given, so that a slip is an error of that command.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tex {
    #[cfg(feature = "math")]
    formula: Option<Arc<Formula>>,
}

#[cfg(feature = "math")]
impl Content for Tex {
    fn read(&mut self, tex: &Arc<str>, style: &TextStyle) -> Result<()> {
        self.formula = Some(Arc::new(Formula::new(tex, &style.fonts.faces)?));
        Ok(())
    }

    fn typeset(&self, _: &Arc<str>, style: &TextStyle) -> Typeset {
        let formula = self.formula.as_ref();
        formula.map_or_else(
            || Typeset::empty(Grammar::Formula),
            |it| it.typeset(style.font_size.max(0.0)),
        )
    }

    fn doubt(&self, prop: Prop, tex: &str) -> Option<String> {
        (prop == Prop::Tex).then(|| doubt_about(tex)).flatten()
    }
}

#[cfg(not(feature = "math"))]
impl Content for Tex {
    fn read(&mut self, _: &Arc<str>, _: &TextStyle) -> Result<()> {
        Err(crate::Error::needs_feature("a formula", "math"))
    }

    fn typeset(&self, _: &Arc<str>, _: &TextStyle) -> Typeset {
        Typeset::empty(Grammar::Formula)
    }
}
