//! How a method reaches its receiver.

use std::collections::HashMap;
use std::rc::Rc;

use anim_core::prelude::*;
use tests::finished;

#[derive(Clone, Debug, PartialEq)]
struct Tile(u8);

#[derive(Clone)]
struct Board {
    tiles: Vec<Tile>,
}

impl Board {
    fn get(&self) -> &Tile {
        &self.tiles[0]
    }

    fn at(&self) -> &Tile {
        &self.tiles[0]
    }

    fn turned(&mut self) -> &Tile {
        self.tiles.rotate_left(1);
        &self.tiles[0]
    }

    fn emptied(mut self) -> Self {
        self.tiles.clear();
        self
    }
}

fn board() -> Board {
    Board { tiles: vec![Tile(1), Tile(2), Tile(3)] }
}

fn lent(tile: &Tile) -> u8 {
    tile.0
}

fn given(tile: Tile) -> u8 {
    tile.0
}

#[test]
fn an_own_method_reads_changes_or_gets_a_copy_by_its_signature() {
    let run = finished(&animation! {
        let (own, boards) = (board(), [board()]);
        let turns = given(own.turned()) * 10 + given(own.turned());
        let left = own.emptied().tiles.len() + boards[0].emptied().tiles.len();
        boards[0].turned();
        let firsts = given(own.at()) * 10 + given(boards[0].at());
    });
    assert_eq!(["turns", "left", "firsts"].map(|name| run.number(name)), [23.0, 0.0, 32.0]);
}

#[test]
fn lists_text_and_vectors_are_changed_or_copied_likewise() {
    let run = finished(&animation! {
        let (v, n) = ((3, 4), 4);
        let xs = [1, 2];
        let word = "ab";
        let sizes = xs.into_boxed_slice().len() + word.into_bytes().len();
        let last = xs.pop().unwrap() + xs.len();
        word.push('c');
        let numbers = v.normalize().x + n.recip();
    });
    assert_eq!(["sizes", "last", "numbers"].map(|name| run.number(name)), [4.0, 3.0, 0.85]);
    assert_eq!(run.get::<String>("word"), "abc");
}

#[test]
fn the_names_of_rusts_own_methods_keep_their_treatment() {
    let counts = HashMap::from([("a".to_owned(), 16_u32)]);
    let shared = Rc::new(board());
    let run = finished(&animation! {
        let (own, key) = (board(), "a");
        let xs = [1, 2, 4];
        let tile = lent(own.get());
        let root = counts[&key].sqrt();
        let tiles = shared.tiles.iter().count();
        let gaps = xs.iter().zip(xs.iter().skip(1)).map(|(a, b)| b - a).sum();
    });
    let numbers = ["tile", "root", "tiles", "gaps"].map(|name| run.number(name));
    assert_eq!(numbers, [1.0, 4.0, 3.0, 3.0]);
}

#[test]
fn a_call_does_not_copy_its_list() {
    struct Counted(Rc<std::cell::Cell<u32>>);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            self.0.set(self.0.get() + 1);
            Self(self.0.clone())
        }
    }
    const ITEMS: u32 = 200;
    let item = Counted(Rc::default());
    finished(&animation! {
        let known = [item];
        let annotated: Vec<Counted> = [item];
        repeat ITEMS {
            known.push(known.last().unwrap());
            known.swap(0, known.len() - 1);
            annotated.push(annotated.first().unwrap());
            annotated.swap(0, annotated.iter().count() - 1);
        }
    });
    assert!(item.0.get() < 10 * ITEMS, "{} copies", item.0.get());
}
