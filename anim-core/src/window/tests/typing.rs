use super::*;
use crate::window::Size;
use crate::window::viewer::Request;

fn editor() -> Animation {
    animation! {
        canvas { size: (200, 100), fps: 50 }
        let typed = String::new();
        let turned = 0;
        let escapes = 0;
        on keyboard types letter { typed.push(letter); }
        on pressed(Key::Escape) { escapes += 1; }
        every frame { turned += mouse.wheel; }
        wait until escapes == 2;
    }
}

impl Rig {
    fn strike(&mut self, key: Key, letter: char) -> &mut Self {
        self.down(key).send(Event::Typed(letter, Some(key))).up(key)
    }

    fn typed(&self) -> String {
        self.run().get("typed").unwrap()
    }
}

#[test]
fn typing_and_the_wheel_are_recorded_only_for_a_program_that_listens() {
    let recorded = |animation| {
        let mut rig = Rig::new(&animation);
        rig.point(5.0, 5.0).pass(20).strike(Key::E, 'é').send(Event::Scroll(2.0)).pass(20);
        rig.viewer.controls.timeline().recording().to_string()
    };
    let header = "seed 0\nfps 50\n1 mouse 5 5";
    assert_eq!(recorded(game()), format!("anim-input 1\n{header}\n2 tap E\n"));
    let all = format!("anim-input 2\n{header}\n2 type \"é\"\n2 tap E\n2 wheel -2\n");
    assert_eq!(recorded(editor()), all);
}

#[test]
fn a_held_key_types_again_and_again() {
    let (mut rig, repeat) = (Rig::new(&editor()), Event::Typed('a', Some(Key::A)));
    rig.down(Key::A).send(repeat).pass(20).down(Key::A).send(repeat).up(Key::A);
    assert_eq!(rig.send(Event::Typed('<', None)).pass(20).typed(), "aa<");
}

#[test]
fn the_key_that_starts_the_typing_is_not_typed() {
    let mut rig = Rig::new(&animation! {
        canvas { fps: 50 }
        let typed = String::new();
        repeat {
            wait until pressed(Key::Space);
            { on keyboard types letter { typed.push(letter); } wait 100ms; }
        }
    });
    for letter in ['a', 'b'] {
        rig.strike(Key::Space, ' ').pass(20).strike(Key::A, letter).pass(200);
    }
    assert_eq!(rig.typed(), "ab");
}

#[test]
fn the_inspector_keeps_its_keys_and_the_wheel_over_its_panel() {
    let mut rig = Rig::new(&editor());
    rig.viewer.window = Size::new(1000, 600);
    rig.pass(20).tap(Key::F1).strike(Key::O, 'o').strike(Key::K, 'k');
    rig.point(900.0, 100.0).send(Event::Scroll(5.0)).point(100.0, 200.0).send(Event::Scroll(-1.0));
    assert_eq!((rig.pass(40).typed(), rig.number("turned")), ("k".to_owned(), 1.0));
}

#[test]
fn escape_goes_to_a_program_that_watches_it_until_that_has_ended() {
    let mut rig = Rig::new(&editor());
    for count in [1.0, 2.0] {
        assert_eq!(rig.viewer.handle(Event::Down(Key::Escape.into())), None);
        assert_eq!(rig.up(Key::Escape).pass(20).number("escapes"), count);
    }
    assert_eq!(rig.viewer.handle(Event::Down(Key::Escape.into())), Some(Request::Close));
}
