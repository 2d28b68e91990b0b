use anim_core::prelude::*;

fn rest() -> Command {
    script! { wait 1s; }
}

fn main() {
    let _story = animation! {
        let x = play rest();
        //           ^^^^^^ this gives nothing back
        wait x;
    };
}
