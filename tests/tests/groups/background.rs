use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{failure, finished};

#[test]
fn the_background_is_assigned_tweened_and_bound() {
    let mut run = TestRun::new(&animation! {
        canvas { background: BLACK }
        let first = canvas.background;
        canvas.background = RED;
        let dot = circle { pos: canvas.center };
        meanwhile tween canvas.background to BLUE over 1s ease Ease::Linear;
        wait 255ms;
        let between = canvas.background;
        wait 1s;
        bind canvas.background = if time * 320 < canvas.size.x { LIME } else { GOLD };
        wait 1s;
        unbind canvas.background;
        tween canvas { background: WHITE } over 1s;
    });
    let mut renderer = Renderer::new();
    for (time, color) in [
        (0.0, RED),
        (0.5, lerp(RED, BLUE, 0.5)),
        (1.0, BLUE),
        (1.9, LIME),
        (2.0, GOLD),
        (4.0, WHITE),
    ] {
        assert_eq!(renderer.draw(run.run_to(time).scene()).pixel(0, 0), color, "at {time}");
    }
    assert_eq!([run.get::<Color>("first"), run.get("between")], [BLACK, lerp(RED, BLUE, 0.255)]);
    assert_eq!(run.shape("dot").property(prop::FILL), WHITE);
}

#[test]
fn a_shape_can_follow_the_background_and_an_own_field_keeps_its_meaning() {
    #[derive(Clone)]
    struct Theme {
        background: u8,
    }
    let run = finished(&animation! {
        let (mask, theme) = (rect {}, Theme { background: 1 });
        theme.background += 1;
        bind mask.fill = canvas.background.with_alpha(0.5);
        tween canvas.background to NAVY over 1s;
    });
    assert_eq!(run.shape("mask").property(prop::FILL), NAVY.with_alpha(0.5));
    assert_eq!(run.get::<Theme>("theme").background, 2);
}

#[test]
fn the_rest_of_the_canvas_stays_as_it_is() {
    assert!(
        failure(&animation! { canvas.size = (1, 1); }).to_string().contains("cannot be changed")
    );
    let cycle = failure(&animation! { bind canvas.background = canvas.background; });
    assert!(cycle.to_string().contains("makes `background` depend on itself"));
}

mod with_own_properties {
    use super::*;

    properties! { background: f64 = 1.0, tint: Color = RED, collides: f64 = 0.0 }

    #[test]
    fn they_and_the_canvas_keep_apart() {
        let run = finished(&animation! {
            let card = rect { background: 2, collides: 0 };
            bind canvas.background = card.tint;
            tween card { tint: BLUE, background: 3 } over 1s;
            let (own, of_canvas, touching) = (card.background, canvas.background, card touches edge);
        });
        assert_eq!(
            (run.number("own"), run.get("of_canvas"), run.get("touching")),
            (3.0, BLUE, true)
        );
    }
}
