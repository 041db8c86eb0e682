//! Everything that a key or a button can be bound to. Missions name these in their texts.

use strum::{IntoStaticStr, VariantArray};

/// In settings and texts, each has the name that it has in the original game, if it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Shoot,
    AltWeapon,
    DropBomb,
    NextTarget,
    Orders,
    Chat,
    NoseUp,
    NoseDown,
    RollLeft,
    RollRight,
    RudderLeft,
    RudderRight,
    #[strum(serialize = "center_stick")]
    CentreStick,
    ThrottleMore,
    ThrottleLess,
    #[strum(serialize = "gears")]
    Gear,
    Flaps,
    Brakes,
    Autopilot,
    FlySortie,
    #[strum(serialize = "navpoint_to_base")]
    GoHome,
    #[strum(serialize = "acceleration")]
    FastTime,
    Skip,
    Buy,
    #[strum(serialize = "suicide")]
    SelfDestruct,
    #[strum(serialize = "view_swap")]
    SwapView,
    #[strum(serialize = "view_internal")]
    ViewInside,
    #[strum(serialize = "view_external")]
    ViewOutside,
    ViewStill,
    ViewSelf,
    ViewNext,
    ViewPrevious,
    ZoomIn,
    ZoomOut,
    #[strum(serialize = "view_map")]
    Map,
    #[strum(serialize = "flag_map")]
    Flag,
    LookRaise,
    LookLower,
    LookLeft,
    LookRight,
    LookAhead,
    LookBack,
    LookUp,
    LookAtLeft,
    LookAtRight,
    LookPanel,
    Scores,
    Help,
    Pause,
    #[strum(serialize = "quit")]
    Menu,
    Yes,
    No,
    Save,
    Screenshot,
    FullScreen,
    FrameTimes,
    CheatUp,
    #[strum(serialize = "cheat_gunme")]
    CheatGunMe,
}

impl Control {
    /// They are in the order of the menu.
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}
