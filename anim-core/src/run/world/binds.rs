//! `bind`: a property that is worked out again whenever it is read after something has changed.

use smallvec::{SmallVec, smallvec};

use super::{Mask, Site, World};
use crate::program::{Expr, Root, Slot};
use crate::scene::{NodeId, Prop, Value};
use crate::{Error, Result};

/// Binds that read binds nest on the stack. Deeper chains are worked out from their far end.
const MAX_DEPTH: u32 = 48;

#[derive(Clone)]
pub(crate) struct Bind {
    prop: Prop,
    /// Less than the whole of `prop` once one half of a vector is taken over.
    pub drives: Mask,
    value: Expr<Value>,
    pub site: Site,
    holds_for_revision: u64,
    is_being_followed: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct BindAt {
    shape: NodeId,
    index: usize,
}

#[derive(Clone, Default)]
pub(super) struct Following {
    depth: u32,
    /// The bind at which the chain got too deep. Values are unreliable until it has been followed.
    postponed: Option<BindAt>,
}

impl World {
    pub fn bind(&mut self, slot: Slot, value: Expr<Value>) -> Result<()> {
        let (id, prop) = match &slot.root {
            Root::Property(shape, prop) if slot.path.is_empty() && *prop != Prop::Parent => {
                (self.scene.resolve(shape)?, *prop)
            }
            _ => {
                return Err(Error::program(format!(
                    "`{}` cannot be bound: `bind` takes a whole property of a shape, other than `parent`",
                    slot.name()
                )));
            }
        };
        let mask = Mask::of(prop);
        self.sync(id)?;
        self.take_over(id, mask);
        let site = Site { scope: self.variables.hold(self.site.scope), ..self.site.clone() };
        let drive = &mut self.drives[id.index()];
        drive.bound = drive.bound | mask;
        let binds = &mut drive.rare().binds;
        binds.reserve_exact(1);
        binds.push(Bind {
            prop,
            drives: mask,
            value,
            site,
            holds_for_revision: 0,
            is_being_followed: false,
        });
        if mask.meets(Mask::GEOMETRY) {
            self.contacts.crowds.note_change_of(&self.scene, id);
        }
        self.note_change();
        self.follow_binds(id, mask)?;
        self.after_change(id, mask, true);
        Ok(())
    }

    /// Equal for as long as nothing changes. `None` while a chain of binds is only half worked out.
    pub fn settled_revision(&self) -> Option<u64> {
        self.following.postponed.is_none().then_some(self.revision)
    }

    pub(super) fn refuse_in_bind(&self, what: &str) -> Result<()> {
        if self.following.depth > 0 {
            return Err(Error::program(format!(
                "a `bind` is worked out again and again, so it cannot {what}; use a `let` before it"
            )));
        }
        Ok(())
    }

    /// The binds of a removed shape lie still until it is added again.
    #[inline]
    pub(super) fn follow_binds(&mut self, id: NodeId, wanted: Mask) -> Result<()> {
        if self.drives[id.index()].bound.meets(wanted) && self.scene[id].on_canvas {
            self.follow_each(id, wanted)
        } else {
            Ok(())
        }
    }

    fn follow_each(&mut self, shape: NodeId, wanted: Mask) -> Result<()> {
        self.sync(shape)?;
        for index in 0..self.drives[shape.index()].rare().binds.len() {
            let at = BindAt { shape, index };
            if !self.bind_at(at).drives.meets(wanted) {
                continue;
            }
            if self.following.depth > 0 { self.follow(at)? } else { self.follow_from_far_end(at)? }
        }
        Ok(())
    }

    fn follow_from_far_end(&mut self, first: BindAt) -> Result<()> {
        let mut unfinished: SmallVec<[BindAt; 2]> = smallvec![first];
        while let Some(&at) = unfinished.last() {
            self.follow(at)?;
            match self.following.postponed.take() {
                None => drop(unfinished.pop()),
                Some(deeper) if unfinished.contains(&deeper) => {
                    return Err(cycle(self.bind_at(deeper)));
                }
                Some(deeper) => unfinished.push(deeper),
            }
        }
        Ok(())
    }

    fn follow(&mut self, at: BindAt) -> Result<()> {
        let revision = self.revision;
        if self.bind_at(at).holds_for_revision == revision || self.following.postponed.is_some() {
            return Ok(());
        }
        if self.bind_at(at).is_being_followed {
            return Err(cycle(self.bind_at(at)));
        }
        if self.following.depth >= MAX_DEPTH {
            self.following.postponed = Some(at);
            return Ok(());
        }
        let bind = self.bind_at(at);
        bind.is_being_followed = true;
        let (expr, site) = (bind.value.clone(), bind.site.clone());
        let outer_site = std::mem::replace(&mut self.site, site);
        self.following.depth += 1;
        let value = self.eval(&expr);
        self.following.depth -= 1;
        self.bind_at(at).is_being_followed = false;
        if self.following.postponed.is_none() {
            self.bind_at(at).holds_for_revision = revision;
            self.write_bound(at, value)?;
        }
        self.site = outer_site;
        Ok(())
    }

    fn write_bound(&mut self, at: BindAt, value: Value) -> Result<()> {
        let &mut Bind { prop, drives, .. } = self.bind_at(at);
        match (value, prop.axes()) {
            (Value::Vector(vector), Some([x, y])) => {
                for (axis, number) in
                    [(x, vector.x), (y, vector.y)].into_iter().filter(|(axis, _)| drives.has(*axis))
                {
                    self.scene[at.shape].set_number(axis, number)?;
                }
            }
            (Value::Number(number), _) => self.scene[at.shape].set_number(prop, number)?,
            // An equal text or path keeps the layout that the renderer has cached.
            (
                value @ (Value::Text(_)
                | Value::Points(_)
                | Value::Source(_)
                | Value::Font(_)
                | Value::Numbers(_)),
                _,
            ) if self.scene.get(at.shape, prop).is_ok_and(|old| old == value) => {}
            (value, _) => self.scene.set(at.shape, prop, value)?,
        }
        if let Some(pos) = self.drives[at.shape.index()].pin_at(self.now) {
            self.scene[at.shape].pos = pos;
        }
        Ok(())
    }

    fn bind_at(&mut self, at: BindAt) -> &mut Bind {
        &mut self.drives[at.shape.index()].rare().binds[at.index]
    }
}

fn cycle(bind: &Bind) -> Error {
    Error::program(format!("this `bind` makes `{}` depend on itself", bind.prop.name()))
        .at(bind.site.location)
}
