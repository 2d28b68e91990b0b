use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Canvas, Export, Expr, ImageSource, Kind, Shape, Var, prop};

use crate::assert_warns;

#[test]
fn each_way_to_set_an_ignored_property_warns_once_for_its_line() {
    let top = line!();
    let story = animation! {
        let all = group { stroke_width: 3, dash: [4] };
        let board = grid {};
        for i in 0..3 { board.fill = RED; }
        tween all.stroke_width to 5 over 100ms;
        bind board.fill = hsl(time, 1, 0.5);
        for shape in [circle {}, line {}] { shape.anchor = Anchor::Top; }
        wait 100ms;
    };
    let expected = [
        (2, "`stroke_width` does nothing on a group"),
        (2, "`dash` does nothing on a group"),
        (4, "`fill` does nothing on a grid"),
        (5, "`stroke_width` does nothing on a group"),
        (6, "`fill` does nothing on a grid"),
        (7, "`anchor` does nothing on a line"),
    ];
    assert_warns(top, &story, &expected);
}

/// The picture is the judge of what a kind ignores.
#[test]
fn a_property_of_looks_warns_just_where_it_changes_no_pixel() {
    let corners = || vec![Vec2::new(-9.0, 0.0), Vec2::new(9.0, -9.0), Vec2::new(9.0, 9.0)];
    let picture = include_bytes!("../released/programs/files/walk.png");
    let shapes = [
        Shape::new(Kind::Circle),
        Shape::new(Kind::Ellipse),
        Shape::new(Kind::Rect),
        Shape::new(Kind::Text).with(prop::TEXT, "A".to_owned()),
        Shape::new(Kind::Image)
            .with(prop::SOURCE, ImageSource::from_bytes(&picture[..]))
            .with(prop::WIDTH, 20),
        Shape::new(Kind::Grid).with(prop::CELLS, Cells::from_art("#.")),
        Shape::new(Kind::Line).with(prop::TO, (20, 9)),
        Shape::new(Kind::Polygon).with(prop::POINTS, corners()),
        Shape::new(Kind::Path).with(prop::POINTS, corners()),
        Shape::new(Kind::Group),
    ];
    let changes: [fn(Shape) -> Shape; 9] = [
        |shape| shape.with(prop::ANCHOR, Anchor::TopLeft),
        |shape| shape.with(prop::FILL, RED),
        |shape| shape.with(prop::STROKE, RED),
        |shape| shape.with(prop::STROKE_WIDTH, 5),
        |shape| shape.with(prop::DASH, vec![3.0]),
        |shape| shape.with(prop::DRAW, 0.5),
        |shape| shape.with(prop::OPACITY, 0.5),
        |shape| shape.with(prop::ROTATION, 1).with(prop::X, 25),
        |shape| shape.with(prop::SCALE, 1.5),
    ];
    let run = |shape: Shape| {
        let (name, is_group) = (Var::new("shape"), shape.kind() == Kind::Group);
        let member = Shape::new(Kind::Rect)
            .with(prop::PARENT, Expr::new("group", move |cx| Some(cx.get(name))));
        let commands = [Command::add_as(name, shape)].into_iter();
        let commands = commands.chain(is_group.then(|| Command::add(member)));
        TestRun::new(&Animation::new(Canvas::new().size((60, 60)), commands))
    };
    for shape in shapes {
        for (index, change) in changes.iter().enumerate() {
            // A line shows its fill only when it has no stroke.
            let stroke = if (shape.kind(), index) == (Kind::Line, 1) { TRANSPARENT } else { BLUE };
            let plain = shape.clone().with(prop::POS, (30, 30)).with(prop::STROKE, stroke);
            let (before, after) = (run(plain.clone()), run(change(plain)));
            assert_eq!(before.warnings(), []);
            let is_ignored = before.draw() == after.draw();
            assert_eq!(after.warnings().len(), usize::from(is_ignored), "{} {index}", shape.kind());
        }
    }
}

#[test]
fn clones_share_their_warnings_and_another_run_starts_afresh() {
    let story = animation! {
        let all = group {};
        wait 100ms;
        all.dash = [2];
    };
    let start = TestRun::new(&story);
    assert_eq!(start.warnings(), []);
    for _ in 0..2 {
        assert_eq!(start.clone().run_to_end().warnings().len(), 1);
    }
    assert_eq!(TestRun::new(&story).warnings(), []);

    let folder = tempfile::tempdir().unwrap();
    let exported = Export::new(&story).save(folder.path().join("run.jsonl")).unwrap();
    assert_eq!(exported.warnings(), start.warnings());
}

#[test]
fn a_one_way_obstacle_of_rigid_bodies_warns() {
    let top = line!();
    let story = animation! {
        let (things, ledges) = (group {}, group { one_way: true });
        add rect { parent: ledges };
        simulate things against edge for 100ms;
        simulate things against ledges for 100ms;
    };
    assert_warns(top, &story, &[(5, "`one_way` does nothing to rigid bodies")]);
}
