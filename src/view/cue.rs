//! The sounds that the display and the menus ask for, beyond the events of a battle.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Radio,
    Cash,
    Cost,
    Applause,
    HitConfirmed,
    /// These two are music.
    Victory,
    Defeat,
    MenuMove,
    MenuChoose,
    /// Two discs of the menu collided, with a strength from 0 to 1.
    MenuKnock(f32),
}
