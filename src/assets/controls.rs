//! Everything that a key or a button can be bound to. Missions name these in their texts.

macro_rules! controls {
    ($($variant:ident $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Control {
            $($variant),*
        }

        impl Control {
            /// In the order of the menu.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// In settings and texts. Where the original game has the control, it is that game's name.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

controls! {
    Shoot "shoot", AltWeapon "alt_weapon", DropBomb "drop_bomb", NextTarget "next_target",
    NoseUp "nose_up", NoseDown "nose_down", RollLeft "roll_left", RollRight "roll_right",
    RudderLeft "rudder_left", RudderRight "rudder_right", CentreStick "center_stick",
    ThrottleMore "throttle_more", ThrottleLess "throttle_less", Gear "gears", Flaps "flaps", Brakes "brakes",
    Autopilot "autopilot", FlySortie "fly_sortie", GoHome "navpoint_to_base", FastTime "acceleration",
    Buy "buy", SelfDestruct "suicide",
    SwapView "view_swap", ViewInside "view_internal", ViewOutside "view_external", ViewStill "view_still",
    ViewSelf "view_self", ViewNext "view_next", ViewPrevious "view_previous", ZoomIn "zoom_in", ZoomOut "zoom_out",
    Map "view_map", Flag "flag_map",
    LookRaise "look_raise", LookLower "look_lower", LookLeft "look_left", LookRight "look_right",
    LookAhead "look_ahead", LookBack "look_back", LookUp "look_up", LookAtLeft "look_at_left",
    LookAtRight "look_at_right", LookPanel "look_panel",
    Scores "scores", Help "help", Pause "pause", Menu "quit", Yes "yes", No "no",
    Save "save", Screenshot "screenshot", FullScreen "full_screen", FrameTimes "frame_times",
    CheatUp "cheat_up", CheatGunMe "cheat_gunme",
}
