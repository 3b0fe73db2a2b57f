//! A user's program: search the collisions of two gliders, and animate the best.

use std::collections::BTreeSet;

use lifecore::{Animation, Classic, Result, Symmetry};

#[test]
fn the_longest_collision_of_two_gliders_is_animated() -> Result<()> {
    let glider = Classic::Glider.pattern();
    let (mut best, mut longest, mut lone_objects) = (glider.clone(), 0, BTreeSet::new());

    // From the right at a right angle, and head on.
    for (turn, y) in [(Symmetry::FlipX, 0), (Symmetry::Rotate180, 16)] {
        for phase in 0..4 {
            let other = glider.after(phase)?.transformed(turn)?;
            for lane in -8..=10 {
                let mut collision = glider.clone();
                collision.paste(&other, 16, y + lane)?;
                let ash = collision.settle(2000)?;
                if let [object] = ash.objects() {
                    lone_objects.extend(Classic::from_apgcode(&object.apgcode()));
                }
                let lifespan = ash.lifespan().expect("two gliders settle");
                if lifespan > longest {
                    (best, longest) = (collision, lifespan);
                }
            }
        }
    }

    use Classic::{Beehive, Blinker, Block, Boat, Eater, Glider, Loaf, Pond};
    let known = [Block, Beehive, Loaf, Boat, Pond, Eater, Blinker, Glider];
    assert_eq!(lone_objects, known.into());
    // The "two-glider mess", which lasts 530 generations from the gliders' first touch.
    assert!((530..570).contains(&longest), "{longest}");
    assert_eq!(best.settle(2000)?.count("xq4_153"), 4);

    let film = Animation::new(&best, 28).step(20).to_gif()?;
    let frames = gif::Decoder::new(&film[..]).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 28);
    Ok(())
}
