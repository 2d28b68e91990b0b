//! Reading and writing properties by name.

use std::sync::Arc;

use super::{Contour, Geometry, Node, NodeId, Prop, Scene, Value};
use crate::{Error, Result};

impl Scene {
    pub(crate) fn get(&self, id: NodeId, prop: Prop) -> Result<Value> {
        let node = &self[id];
        Ok(match (prop, &node.geometry) {
            (Prop::Pos, _) => node.pos.into(),
            (Prop::X, _) => node.pos.x.into(),
            (Prop::Y, _) => node.pos.y.into(),
            (Prop::Rotation, _) => node.rotation.into(),
            (Prop::Velocity, _) => node.velocity.into(),
            (Prop::VelocityX, _) => node.velocity.x.into(),
            (Prop::VelocityY, _) => node.velocity.y.into(),
            (Prop::Acceleration, _) => node.acceleration.into(),
            (Prop::AccelerationX, _) => node.acceleration.x.into(),
            (Prop::AccelerationY, _) => node.acceleration.y.into(),
            (Prop::Zoom, Geometry::Camera) => node.scale.into(),
            (_, Geometry::Camera) => return Err(node.lacks(prop)),
            (Prop::Scale, _) => node.scale.into(),
            (Prop::Opacity, _) => node.opacity.into(),
            (Prop::Visible, _) => node.visible.into(),
            (Prop::Z, _) => node.z.into(),
            (Prop::Parent, _) => node.parent.map(|parent| self.passing_handle(parent)).into(),
            (Prop::Fixed, _) => node.fixed.into(),
            (Prop::Anchor, _) => node.anchor.into(),
            (Prop::Fill, _) => node.fill.clone().into(),
            (Prop::Stroke, _) => node.stroke.clone().into(),
            (Prop::StrokeWidth, _) => node.stroke_width.into(),
            (Prop::Dash, _) => node.dash.as_deref().cloned().unwrap_or_default().into(),
            (Prop::Draw, _) => node.draw.into(),
            (Prop::Restitution, _) => node.restitution.into(),
            (Prop::Mass, _) => node.mass.into(),
            (Prop::Value, _) => node.value.into(),
            (Prop::OnCanvas, _) => node.on_canvas.into(),
            (Prop::Left, _) => self.bounds(id).min.x.into(),
            (Prop::Right, _) => self.bounds(id).max.x.into(),
            (Prop::Top, _) => self.bounds(id).min.y.into(),
            (Prop::Bottom, _) => self.bounds(id).max.y.into(),
            (Prop::MorphProgress, _) => {
                node.morph.as_ref().map_or(0.0, |morph| morph.progress).into()
            }
            (_, geometry) => own_property(geometry, prop).ok_or_else(|| node.lacks(prop))?,
        })
    }

    pub(crate) fn set(&mut self, id: NodeId, prop: Prop, value: Value) -> Result<()> {
        let node = &mut self[id];
        match (prop, value) {
            (_, Value::Number(number)) => node.set_number(prop, number)?,
            (_, Value::Vector(vector)) if !vector.is_finite() => {
                return Err(not_finite(prop, vector));
            }
            (Prop::Sheet, value) => set_own_property(node, prop, value)?,
            (_, Value::Vector(vector)) => {
                let [x, y] = prop.axes().ok_or_else(|| node.lacks(prop))?;
                if node.number_mut(x).is_none() {
                    return Err(node.cannot_set(prop));
                }
                node.set_number(x, vector.x)?;
                node.set_number(y, vector.y)?;
            }
            _ if id == NodeId::CAMERA => return Err(node.lacks(prop)),
            (Prop::Visible, Value::Bool(visible)) => node.visible = visible,
            (Prop::Fixed, Value::Bool(fixed)) => node.fixed = fixed,
            (Prop::Anchor, Value::Anchor(anchor)) => node.anchor = anchor,
            (Prop::Fill, Value::Paint(paint)) => node.fill = paint,
            (Prop::Stroke, Value::Paint(paint)) => node.stroke = paint,
            (Prop::Dash, Value::Numbers(lengths)) => {
                if let Some(bad) =
                    lengths.iter().find(|length| !length.is_finite() || **length < 0.0)
                {
                    return Err(Error::program(format!(
                        "`dash` takes lengths of 0 or more, but one is {bad}"
                    )));
                }
                node.dash = lengths.iter().any(|&length| length > 0.0).then(|| Arc::new(lengths));
            }
            (Prop::Parent, Value::Parent(parent)) => {
                let parent = parent.map(|parent| self.resolve(&parent)).transpose()?;
                self.set_parent(id, parent)?;
            }
            (_, value) => set_own_property(node, prop, value)?,
        }
        Ok(())
    }
}

fn own_property(geometry: &Geometry, prop: Prop) -> Option<Value> {
    let size = || match geometry {
        Geometry::Ellipse { size } | Geometry::Rect { size, .. } => Some(*size),
        Geometry::Text(text) => Some(text.size()),
        Geometry::Image(sprite) => Some(sprite.size()),
        Geometry::Grid(grid) => Some(grid.size()),
        _ => None,
    };
    Some(match (prop, geometry) {
        (Prop::Size, _) => size()?.into(),
        (Prop::Width, _) => size()?.x.into(),
        (Prop::Height, _) => size()?.y.into(),
        (Prop::Radius, Geometry::Circle { radius }) => (*radius).into(),
        (Prop::Corner, Geometry::Rect { corner, .. }) => (*corner).into(),
        (Prop::Text, Geometry::Text(text)) => text.text().to_owned().into(),
        (Prop::FontSize, Geometry::Text(text)) => text.font_size().into(),
        (Prop::Font, Geometry::Text(text)) => text.font().clone().into(),
        (Prop::Align, Geometry::Text(text)) => text.align().into(),
        (Prop::Wrap, Geometry::Text(text)) => text.wrap().into(),
        (Prop::Source, Geometry::Image(sprite)) => sprite.source()?.clone().into(),
        (Prop::Sheet, Geometry::Image(sprite)) => sprite.sheet().into(),
        (Prop::Frame, Geometry::Image(sprite)) => sprite.frame.into(),
        (Prop::Smooth, Geometry::Image(sprite)) => sprite.smooth.into(),
        (Prop::Cells, Geometry::Grid(grid)) => grid.cells.clone().into(),
        (Prop::CellSize, Geometry::Grid(grid)) => grid.cell_size.into(),
        (Prop::Gap, Geometry::Grid(grid)) => grid.gap.into(),
        (Prop::Palette, Geometry::Grid(grid)) => grid.palette.clone().into(),
        (Prop::From, Geometry::Line { from, .. }) => (*from).into(),
        (Prop::FromX, Geometry::Line { from, .. }) => from.x.into(),
        (Prop::FromY, Geometry::Line { from, .. }) => from.y.into(),
        (Prop::To, Geometry::Line { to, .. }) => (*to).into(),
        (Prop::ToX, Geometry::Line { to, .. }) => to.x.into(),
        (Prop::ToY, Geometry::Line { to, .. }) => to.y.into(),
        (Prop::Arrow, Geometry::Line { arrow, .. } | Geometry::Path { arrow, .. }) => {
            (*arrow).into()
        }
        (Prop::Points, Geometry::Polygon(contour) | Geometry::Path { contour, .. }) => {
            contour.points().to_vec().into()
        }
        (Prop::Svg, Geometry::Path { contour, .. }) => contour.svg().into(),
        _ => return None,
    })
}

fn set_own_property(node: &mut Node, prop: Prop, value: Value) -> Result<()> {
    if let Value::Points(points) = &value
        && let Some(bad) = points.iter().find(|point| !point.is_finite())
    {
        return Err(not_finite(prop, bad));
    }
    match (prop, &mut node.geometry, value) {
        (Prop::Text, Geometry::Text(text), Value::Text(words)) => text.set_text(words),
        (Prop::Font, Geometry::Text(text), Value::Font(font)) => text.set_font(font)?,
        (Prop::Align, Geometry::Text(text), Value::Align(align)) => text.set_align(align),
        (Prop::Source, Geometry::Image(sprite), Value::Source(source)) => {
            sprite.set_source(source)?
        }
        (Prop::Sheet, Geometry::Image(sprite), Value::Vector(sheet)) => sprite.set_sheet(sheet)?,
        (Prop::Smooth, Geometry::Image(sprite), Value::Bool(smooth)) => sprite.smooth = smooth,
        (Prop::Cells, Geometry::Grid(grid), Value::Cells(cells)) => grid.cells = cells,
        (Prop::Palette, Geometry::Grid(grid), Value::Colors(palette)) => grid.palette = palette,
        (
            Prop::Arrow,
            Geometry::Line { arrow, .. } | Geometry::Path { arrow, .. },
            Value::Arrow(heads),
        ) => *arrow = heads,
        (Prop::Points, Geometry::Polygon(contour), Value::Points(points)) => {
            *contour = Arc::new(Contour::through(points, true))
        }
        (Prop::Points, Geometry::Path { contour, .. }, Value::Points(points)) => {
            *contour = Arc::new(Contour::through(points, false))
        }
        (Prop::Svg, Geometry::Path { contour, .. }, Value::Text(data)) => {
            *contour = Arc::new(Contour::from_svg(&data)?)
        }
        _ => return Err(node.cannot_set(prop)),
    }
    Ok(())
}

#[cold]
fn not_finite(prop: Prop, value: impl std::fmt::Display) -> Error {
    Error::program(format!("`{}` would be {value}, but it must be finite", prop.name()))
}

impl Node {
    #[inline]
    pub fn set_number(&mut self, prop: Prop, number: f64) -> Result<()> {
        if !number.is_finite() {
            return Err(not_finite(prop, number));
        }
        match (prop, &mut self.geometry) {
            (Prop::FontSize, Geometry::Text(text)) => text.set_font_size(number),
            (Prop::Wrap, Geometry::Text(text)) => text.set_wrap(number),
            _ => match self.number_mut(prop) {
                Some(field) => *field = number,
                None => return Err(self.cannot_set(prop)),
            },
        }
        Ok(())
    }

    #[inline]
    fn number_mut(&mut self, prop: Prop) -> Option<&mut f64> {
        Some(match (prop, &mut self.geometry) {
            (Prop::X, _) => &mut self.pos.x,
            (Prop::Y, _) => &mut self.pos.y,
            (Prop::Rotation, _) => &mut self.rotation,
            (Prop::VelocityX, _) => &mut self.velocity.x,
            (Prop::VelocityY, _) => &mut self.velocity.y,
            (Prop::AccelerationX, _) => &mut self.acceleration.x,
            (Prop::AccelerationY, _) => &mut self.acceleration.y,
            (Prop::Zoom, Geometry::Camera) => &mut self.scale,
            (_, Geometry::Camera) => return None,
            (Prop::Scale, _) => &mut self.scale,
            (Prop::Opacity, _) => &mut self.opacity,
            (Prop::Z, _) => &mut self.z,
            (Prop::StrokeWidth, _) => &mut self.stroke_width,
            (Prop::Draw, _) => &mut self.draw,
            (Prop::Restitution, _) => &mut self.restitution,
            (Prop::Mass, _) => &mut self.mass,
            (Prop::Value, _) => &mut self.value,
            (Prop::MorphProgress, _) => &mut self.morph.as_mut()?.progress,
            (Prop::Radius, Geometry::Circle { radius }) => radius,
            (Prop::Width, Geometry::Ellipse { size } | Geometry::Rect { size, .. }) => &mut size.x,
            (Prop::Height, Geometry::Ellipse { size } | Geometry::Rect { size, .. }) => &mut size.y,
            (Prop::Width, Geometry::Image(sprite)) => sprite.width.get_or_insert(0.0),
            (Prop::Height, Geometry::Image(sprite)) => sprite.height.get_or_insert(0.0),
            (Prop::Frame, Geometry::Image(sprite)) => &mut sprite.frame,
            (Prop::Corner, Geometry::Rect { corner, .. }) => corner,
            (Prop::CellSize, Geometry::Grid(grid)) => &mut grid.cell_size,
            (Prop::Gap, Geometry::Grid(grid)) => &mut grid.gap,
            (Prop::FromX, Geometry::Line { from, .. }) => &mut from.x,
            (Prop::FromY, Geometry::Line { from, .. }) => &mut from.y,
            (Prop::ToX, Geometry::Line { to, .. }) => &mut to.x,
            (Prop::ToY, Geometry::Line { to, .. }) => &mut to.y,
            _ => return None,
        })
    }

    #[cold]
    fn lacks(&self, prop: Prop) -> Error {
        Error::program(format!("{} has no `{}`", self.geometry.describe(), prop.name()))
    }

    #[cold]
    fn cannot_set(&self, prop: Prop) -> Error {
        let derived =
            matches!(prop, Prop::Left | Prop::Right | Prop::Top | Prop::Bottom | Prop::OnCanvas);
        if derived || own_property(&self.geometry, prop).is_some() {
            return Error::program(format!(
                "the `{}` of {} can only be read",
                prop.name(),
                self.geometry.describe()
            ));
        }
        self.lacks(prop)
    }
}
