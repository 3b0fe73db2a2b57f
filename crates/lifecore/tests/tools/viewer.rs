//! A user's program: a viewer that steps, paints, zooms and undoes.

use lifecore::{Classic, Result, State, Universe, View, Zoom};

#[test]
fn undoing_brings_back_every_frame() -> Result<()> {
    let gun = Classic::GosperGun.pattern();
    let (x, y) = gun.bounds().unwrap().centre();
    let (mut universe, mut zoom) = (Universe::new(&gun), Zoom::pixels_per_cell(8));
    let (mut frame, mut history) = (vec![0; 96 * 64], Vec::new());

    for tick in 0..200 {
        let view = View::centred(&x, &y, 96, 64, zoom)?;
        universe.draw_argb(&view, &mut frame)?;
        history.push((universe.pattern(), view.clone(), frame.clone()));

        universe.advance(7)?;
        let (x, y) = view.cells_at(tick % 96, tick % 64).centre();
        let is_dead = universe.get(&x, &y) == State::DEAD;
        universe.set(&x, &y, is_dead)?;
        assert_eq!(universe.get(x, y), State::from(is_dead));
        if tick % 30 == 29 {
            zoom = zoom.wider();
        }
    }

    while let Some((snapshot, view, shown)) = history.pop() {
        universe.restore(&snapshot);
        universe.draw_argb(&view, &mut frame)?;
        assert!(frame == shown && universe.generation() == 7 * history.len() as u64);
    }
    universe.advance(300)?;
    assert_eq!(universe.population(), 36 + 10 * 5);
    Ok(())
}
