//! A Wayland compositor, over winit's own connection, as only that one may name the window.
#![allow(unsafe_code, reason = "the bindings to winit's Wayland objects and to libxkbcommon")]

use std::ffi::CStr;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, WlSeat};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;
use xkbcommon_dl::{xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format};

use super::{Desktop, XKB_OFFSET, printed};
use crate::input::Legends;

pub struct Wayland {
    queue: EventQueue<Keyboard>,
    keyboard: Keyboard,
    surface: WlSurface,
    inhibitors: Option<ZwpIdleInhibitManagerV1>,
    inhibitor: Option<ZwpIdleInhibitorV1>,
    /// It keeps the connection and the surface alive, so it is dropped last.
    _window: Arc<Window>,
}

#[derive(Default)]
struct Keyboard {
    bound: bool,
    /// One for each layout that the user can switch between.
    layouts: Vec<Legends>,
    group: usize,
}

impl Wayland {
    pub fn connect(window: &Arc<Window>) -> Option<Self> {
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(handle)) =
            (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw())
        else {
            return None;
        };
        // SAFETY: both pointers are the window's, which is kept for as long as anything made from them.
        let (backend, surface) = unsafe {
            let surface = ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast());
            (Backend::from_foreign_display(display.display.as_ptr().cast()), surface.ok()?)
        };
        let connection = Connection::from_backend(backend);
        let surface = WlSurface::from_id(&connection, surface).ok()?;
        let (globals, mut queue) = registry_queue_init(&connection).ok()?;
        let inhibitors = globals.bind(&queue.handle(), 1..=1, ()).ok();
        let mut keyboard = Keyboard::default();
        if globals.bind::<WlSeat, _, _>(&queue.handle(), 1..=1, ()).is_ok() {
            // The first brings the keyboard, and the second its keymap.
            for _ in 0..2 {
                queue.roundtrip(&mut keyboard).ok()?;
            }
        }
        Some(Self { queue, keyboard, surface, inhibitors, inhibitor: None, _window: Arc::clone(window) })
    }
}

impl Desktop for Wayland {
    fn legends(&mut self) -> Option<Legends> {
        self.queue.dispatch_pending(&mut self.keyboard).ok()?;
        self.keyboard.layouts.get(self.keyboard.group).cloned()
    }

    fn keep_awake(&mut self, awake: bool) {
        if awake && self.inhibitor.is_none() {
            self.inhibitor =
                self.inhibitors.as_ref().map(|it| it.create_inhibitor(&self.surface, &self.queue.handle(), ()));
        } else if !awake && let Some(inhibitor) = self.inhibitor.take() {
            inhibitor.destroy();
        }
    }

    /// Wayland does not say. It stops asking for frames instead.
    fn is_put_away(&self) -> bool {
        false
    }
}

fn layouts_of(keymap: &CStr) -> Vec<Legends> {
    let Some(xkb) = xkbcommon_dl::xkbcommon_option() else { return Vec::new() };
    // SAFETY: the text ends in a zero. Each object is checked for null and outlives its uses, and the keysyms, which
    // belong to the keymap, are read only if there is one.
    unsafe {
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS);
        if context.is_null() {
            return Vec::new();
        }
        let keymap = (xkb.xkb_keymap_new_from_string)(
            context,
            keymap.as_ptr(),
            xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
            xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        let mut layouts = Vec::new();
        if !keymap.is_null() {
            for layout in 0..(xkb.xkb_keymap_num_layouts)(keymap) {
                layouts.push(Legends::read(|code| {
                    let mut keysyms = std::ptr::null();
                    let count =
                        (xkb.xkb_keymap_key_get_syms_by_level)(keymap, code + XKB_OFFSET, layout, 0, &raw mut keysyms);
                    if count > 0 { printed(*keysyms) } else { None }
                }));
            }
            (xkb.xkb_keymap_unref)(keymap);
        }
        (xkb.xkb_context_unref)(context);
        layouts
    }
}

impl Dispatch<WlSeat, ()> for Keyboard {
    fn event(this: &mut Self, seat: &WlSeat, event: wl_seat::Event, _: &(), _: &Connection, queue: &QueueHandle<Self>) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(capabilities) } = event {
            let present = capabilities.contains(wl_seat::Capability::Keyboard);
            if present && !this.bound {
                seat.get_keyboard(queue, ());
            }
            this.bound = present;
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keyboard {
    fn event(
        this: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_keyboard::Event::Keymap { fd, size, .. } => {
                // Other clients share the file's position, so it is read without moving that.
                let mut text = vec![0; size as usize + 1];
                if File::from(fd).read_exact_at(&mut text[..size as usize], 0).is_ok() {
                    this.layouts = CStr::from_bytes_until_nul(&text).map(layouts_of).unwrap_or_default();
                }
            }
            wl_keyboard::Event::Modifiers { group, .. } => this.group = group as usize,
            _ => {}
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Keyboard {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Keyboard: ZwpIdleInhibitManagerV1);
delegate_noop!(Keyboard: ZwpIdleInhibitorV1);
