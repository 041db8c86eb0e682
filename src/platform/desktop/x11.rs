//! An X server, over a connection of our own.

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xkb::{self, ConnectionExt as _, MapPart};
use x11rb::protocol::xproto::{ConnectionExt as _, MapState, ScreenSaver};
use x11rb::rust_connection::RustConnection;

use super::{Desktop, XKB_OFFSET, printed};
use crate::input::Legends;

pub struct X11 {
    connection: RustConnection,
    window: Arc<Window>,
    id: u32,
}

/// Gives nothing on Wayland.
pub fn window_id(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        _ => None,
    }
}

impl X11 {
    pub fn connect(window: &Arc<Window>) -> Option<Self> {
        let (id, (connection, _)) = (window_id(window)?, x11rb::connect(None).ok()?);
        connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        Some(Self { connection, window: Arc::clone(window), id })
    }

    fn read_layout(&self) -> Result<Legends> {
        // The server tells every client of a new layout, asked or not, and unread events would pile up.
        while self.connection.poll_for_event()?.is_some() {}
        let keyboard = xkb::ID::USE_CORE_KBD.into();
        let state = self.connection.xkb_get_state(keyboard)?;
        let request = xkb::GetMapRequest { device_spec: keyboard, full: MapPart::KEY_SYMS, ..Default::default() };
        let map = x11rb::connection::RequestConnection::send_trait_request_with_reply(&self.connection, request)?;
        let (group, map) = (usize::from(u8::from(state.reply()?.group)), map.reply()?);
        let keys = map.map.syms_rtrn.context("no keysyms")?;
        Ok(Legends::read(|code| {
            let key = keys.get((code + XKB_OFFSET).checked_sub(map.first_key_sym.into())? as usize)?;
            // A key may have fewer groups than the keyboard has layouts.
            let group = group.checked_rem(usize::from(key.group_info & 0xf))?;
            printed(*key.syms.get(group * usize::from(key.width))?)
        }))
    }
}

impl Desktop for X11 {
    fn legends(&mut self) -> Option<Legends> {
        self.read_layout().ok()
    }

    fn keep_awake(&mut self, awake: bool) {
        if awake && self.connection.force_screen_saver(ScreenSaver::RESET).is_ok() {
            let _ = self.connection.flush();
        }
    }

    fn is_put_away(&self) -> bool {
        let attributes = self.connection.get_window_attributes(self.id).ok().and_then(|it| it.reply().ok());
        // A compositor may keep a minimised window mapped, for its thumbnail.
        attributes.is_some_and(|it| it.map_state != MapState::VIEWABLE || self.window.is_minimized() == Some(true))
    }
}
