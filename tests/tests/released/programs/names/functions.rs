//! Functions, types and a macro with the names of later words.

use anim_core::prelude::*;

macro_rules! functions {
    ($($name:ident $number:literal)*) => {
        $(fn $name(log: &mut Vec<f64>) -> f64 { log.push($number); $number / 2.0 })*
    };
}

functions! {
    scene 1.0 cue 2.0 unbind 3.0 simulate 4.0 paused 5.0 clicks 6.0 types 7.0 keyboard 8.0
    against 9.0 shuffled 10.0 pick 11.0 log2 12.0 log10 13.0 asin 14.0 acos 15.0 sign 16.0
    remap 17.0 axis 18.0 svg 19.0 view 20.0 math 21.0 code 22.0 axes 23.0 brace 24.0 sector 25.0
    joint 26.0 sound 27.0 raycast 28.0 tone 29.0 noise 30.0 fade_in 31.0 fade_out 32.0 grow 33.0
    pulse 34.0 flash 35.0 shake 36.0 follow 37.0 trail 38.0
}

macro_rules! properties {
    ($($name:ident)*) => { $(#[derive(Clone)] struct $name { size: f64 })* };
}

properties! { Script Matrix Cap Join FillRule ColorSpace Outline Pixels Source Joint Sound View Axes Part }

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout { Row, Grid(u8) }

#[derive(Clone, Copy, Debug)]
enum Blend { Add }

mod effects {
    pub fn write(times: u8) -> u8 { times * 2 }
}

fn play(times: u8) -> u8 {
    times + 1
}

pub fn story() -> Animation {
    animation! {
        let world: Vec<f64> = [];
        scene(&mut world); cue(&mut world); unbind(&mut world); simulate(&mut world);
        paused(&mut world); clicks(&mut world); types(&mut world); keyboard(&mut world);
        against(&mut world); shuffled(&mut world); pick(&mut world); log2(&mut world);
        log10(&mut world); asin(&mut world); acos(&mut world); sign(&mut world); remap(&mut world);
        axis(&mut world); svg(&mut world); view(&mut world); math(&mut world); code(&mut world);
        axes(&mut world); brace(&mut world); sector(&mut world); joint(&mut world);
        sound(&mut world); raycast(&mut world); tone(&mut world); noise(&mut world);
        fade_in(&mut world); fade_out(&mut world); grow(&mut world); pulse(&mut world);
        flash(&mut world); shake(&mut world); follow(&mut world); trail(&mut world);
        let results = [pick(&mut world), axis(&mut world), sign(&mut world), -tone(&mut world), view(&mut world)];
        let played = play(2) + effects::write(4);
        let sizes = [
            Script { size: 0 }.size, Matrix { size: 1 }.size, Cap { size: 2 }.size,
            Join { size: 3 }.size, FillRule { size: 4 }.size, ColorSpace { size: 5 }.size,
            Outline { size: 7 }.size, Pixels { size: 8 }.size, Source { size: 9 }.size,
            Joint { size: 11 }.size, Sound { size: 12 }.size, View { size: 13 }.size,
            Axes { size: 14 }.size, Part { size: 15 }.size,
        ];
        let layout = Layout::Grid(3);
        let columns = match layout { Layout::Row => 1, Layout::Grid(n) => n };
        let shown = format!("{layout:?} {:?}", Blend::Add);
    }
}
