//! The event loop: input to the game, and frames to the screen at the screen's own rate while there is anything new.
//!
//! The loop sleeps when the picture cannot change, as on a menu or in a hidden window. `pacing` decides when, and any
//! input wakes it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use glam::{Vec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::clipboard::Clipboard;
use super::desktop::{self, Desktop};
use super::devices::Devices;
use super::keys::Buttons;
use super::pacing::Pacing;
use super::pointer::Pointer;
use super::present::Screen;
use crate::audio::built_in_sounds;

use super::{HEADLESS_HINT, WindowOptions, folders, shutdown, warn};
use crate::app::{App, Launch, Sound};
use crate::input::Input;
use crate::raster::Frame;

const ASK_DESKTOP_EVERY: Duration = Duration::from_millis(500);
/// The desktop does not see pads and sticks, so in the menus each touch of one keeps the screen awake this long.
const DEVICE_KEEPS_AWAKE: Duration = Duration::from_secs(5);

struct Game {
    /// It is never borrowed across a call to the window, as a lost display saves it from inside one.
    app: Rc<RefCell<App>>,
    options: WindowOptions,
    desktop: Option<Box<dyn Desktop>>,
    screen: Option<Screen>,
    size: PhysicalSize<u32>,
    frame: Frame,
    sound: Sound,
    devices: Devices,
    clipboard: Clipboard,
    buttons: Buttons,
    pointer: Pointer,
    pacing: Pacing,
    focused: bool,
    occluded: bool,
    put_away: bool,
    /// The window is hidden by either of those, or by having no size.
    hidden: bool,
    ask_desktop_at: Instant,
    awake_until: Instant,
    fullscreen: bool,
    title: String,
    fault: Option<anyhow::Error>,
    saved: Option<Result<()>>,
}

pub fn play(launch: Launch, options: WindowOptions) -> Result<()> {
    #[cfg(target_os = "linux")]
    check_display()?;
    let events = EventLoop::new().map_err(|_| anyhow!("no display answers; {HEADLESS_HINT}"))?;
    let folders = folders()?;
    if let Err(error) = shutdown::catch_signals() {
        warn(&format!("Ctrl-C will not save the game: {error}"));
    }
    let (config, own_sounds) = (folders.config.clone(), folders.data.join("sounds"));
    let mut app = App::new(folders, super::clock(), launch);
    let sound =
        if options.silent { Sound::default() } else { Sound::open(&built_in_sounds(), Some(&own_sounds), &mut app) };
    let devices = Devices::start(&config, &mut app);
    let (app, now) = (Rc::new(RefCell::new(app)), Instant::now());
    #[cfg(target_os = "linux")]
    shutdown::catch_lost_display(&app);
    let mut game = Game {
        app,
        options,
        desktop: None,
        screen: None,
        size: PhysicalSize::new(1, 1),
        frame: Frame::new(1, 1),
        sound,
        devices,
        buttons: Buttons::default(),
        clipboard: Clipboard::default(),
        pointer: Pointer::default(),
        pacing: Pacing::new(now),
        focused: true,
        occluded: false,
        put_away: false,
        hidden: false,
        ask_desktop_at: now,
        awake_until: now,
        fullscreen: false,
        title: String::new(),
        fault: None,
        saved: None,
    };
    let ran = shutdown::catch_panic(|| events.run_app(&mut game).context("the display was lost"));
    let saved = game.saved.take().unwrap_or_else(|| shutdown::save(&game.app));
    let ran = game.fault.take().map_or(ran, Err);
    if let (Err(error), Err(_)) = (&ran, &saved) {
        warn(&format!("{error:#}"));
    }
    saved.and(ran)
}

#[cfg(target_os = "linux")]
fn check_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    anyhow::ensure!(wayland || is_set("DISPLAY"), "there is no display to open a window on; {HEADLESS_HINT}");
    // winit panics without these.
    anyhow::ensure!(
        xkbcommon_dl::xkbcommon_option().is_some() && (wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        "a window needs libxkbcommon and libxkbcommon-x11 (scripts/play installs them); {HEADLESS_HINT}"
    );
    Ok(())
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(io::Cursor::new(super::ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

impl Game {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size: Size =
            self.options.size.map_or(LogicalSize::new(1280, 720).into(), |size| PhysicalSize::<u32>::from(size).into());
        let presenter = self.app.borrow().settings.presenter;
        self.fullscreen = self.app.borrow().settings.fullscreen;
        let attributes = Window::default_attributes()
            .with_title("Fachoda")
            .with_inner_size(size)
            .with_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_window_icon(icon());
        // By this name the desktop finds the game's entry.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "fachoda", "fachoda");
        #[cfg(windows)]
        let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon());
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        (self.size, self.desktop) = (window.inner_size(), desktop::connect(&window));
        self.screen = Some(Screen::new(window, presenter)?);
        self.pacing = Pacing::new(Instant::now());
        Ok(())
    }

    /// Returns whether it may change the picture.
    fn input(&mut self, input: Input) -> bool {
        let mut app = self.app.borrow_mut();
        let counts = !app.ignores(&input) && self.pacing.note_input(&input, Instant::now());
        app.input(input);
        counts
    }

    fn ask_desktop(&mut self, now: Instant) {
        self.ask_desktop_at = now + ASK_DESKTOP_EVERY;
        let Some(desktop) = &mut self.desktop else { return };
        let in_flight = self.app.borrow().is_in_flight();
        desktop.keep_awake(!self.hidden && (in_flight || now < self.awake_until));
        self.put_away = desktop.is_put_away();
        if let Some(legends) = desktop.legends()
            && legends != self.app.borrow().settings.legends
        {
            self.input(Input::Legends(legends));
        }
    }

    /// A window that cannot be seen counts as one that has lost the focus.
    fn update_visibility(&mut self, now: Instant) {
        if now >= self.ask_desktop_at {
            self.ask_desktop(now);
        }
        let hidden = self.occluded || self.put_away || self.size.width == 0 || self.size.height == 0;
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            self.input(if self.focused && !hidden { Input::FocusGained } else { Input::FocusLost });
        }
    }

    /// Reads the mouse and the devices, and moves the game on.
    fn step(&mut self, now: Instant, seconds: f32) {
        let motion = self.screen.as_ref().map_or(Vec2::ZERO, |it| self.pointer.take_motion(&it.window, self.size));
        if motion != Vec2::ZERO {
            self.input(Input::Motion(motion));
        }
        for input in self.devices.poll() {
            if self.input(input) && self.focused {
                self.awake_until = now + DEVICE_KEEPS_AWAKE;
            }
        }
        let mut app = self.app.borrow_mut();
        self.clipboard.serve(&mut app);
        app.advance(seconds);
        if !app.is_still() || app.is_steered() || !app.notices.complaints.is_empty() {
            self.pacing.wake(now);
        }
    }

    fn paint(&mut self, now: Instant) -> Result<()> {
        let Some(screen) = &self.screen else { return Ok(()) };
        let millihertz = screen.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        let refresh = Duration::from_secs(1000) / millihertz.filter(|&it| it >= 20_000).unwrap_or(60_000);
        let seconds = self.pacing.begin_frame(now, refresh, screen.keeps_time());
        self.step(now, seconds);
        if self.frame.size().to_array() != [self.size.width, self.size.height].map(|side| side.min(Frame::MAX_SIDE)) {
            self.frame = Frame::new(self.size.width, self.size.height);
        }
        self.app.borrow_mut().draw(&mut self.frame);

        if let Some(screen) = &mut self.screen {
            screen.show(&self.frame, self.size)?;
        }
        if self.sound.play(&mut self.app.borrow_mut()) {
            self.pacing.wake(now);
        }
        self.app.borrow_mut().note_output(refresh);
        self.update_window();
        Ok(())
    }

    /// A step with no picture. Whatever cannot be seen waits, a spectator's battle and the menu's backdrop too.
    fn rest(&mut self, now: Instant, unseen: bool) {
        let seconds = self.pacing.begin_rest(now);
        self.step(now, if unseen { 0.0 } else { seconds });
        if self.sound.rest(&mut self.app.borrow_mut(), seconds) {
            self.pacing.wake(now);
        }
        self.update_window();
    }

    fn update_window(&mut self) {
        let mut app = self.app.borrow_mut();
        let complaints = std::mem::take(&mut app.notices.complaints);
        let (title, fullscreen, wants_mouse) =
            (app.title(), app.settings.fullscreen, app.wants_mouse() && !self.hidden);
        drop(app);
        for complaint in complaints {
            warn(&complaint);
        }
        let Some(Screen { window, .. }) = &self.screen else { return };
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if wants_mouse != self.pointer.is_held() {
            self.pointer.hold(window, self.size, wants_mouse);
        }
    }
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.fault = self.open(events).err();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let now = Instant::now();
        for input in self.buttons.translate(&event) {
            self.input(input);
        }
        match event {
            WindowEvent::CloseRequested => _ = self.input(Input::Close),
            WindowEvent::DroppedFile(path) => {
                self.app.borrow_mut().open_dropped(&path);
                self.pacing.wake(now);
            }
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() && self.fault.is_none() => {
                self.pacing.frame_came(now);
                self.update_visibility(now);
                if !self.hidden {
                    self.fault = self.paint(now).err();
                }
            }
            WindowEvent::Resized(size) => {
                (self.size, self.ask_desktop_at) = (size, now);
                self.pacing.wake(now);
            }
            WindowEvent::Occluded(occluded) => (self.occluded, self.ask_desktop_at) = (occluded, now),
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = vec2(position.x as f32, position.y as f32);
                self.pointer.cursor_moved(pixel);
                self.input(Input::Pointer(pixel));
            }
            WindowEvent::Focused(focused) => {
                (self.focused, self.ask_desktop_at) = (focused, now);
                // A grab fails while the window is not yet on the screen: try again.
                if focused && self.app.borrow().wants_mouse() {
                    self.pointer.forget_hold();
                }
                self.input(if focused && !self.hidden { Input::FocusGained } else { Input::FocusLost });
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event {
            self.pointer.report(vec2(right as f32, down as f32));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.app.borrow().quitting || self.fault.is_some() || shutdown::is_requested() || events.exiting() {
            return events.exit();
        }
        let now = Instant::now();
        if now >= self.pacing.next_step {
            self.update_visibility(now);
            let unseen = self.hidden || self.pacing.is_overdue(now);
            if unseen || self.pacing.is_resting(now) {
                self.rest(now, unseen);
            } else if let Some(screen) = &self.screen {
                screen.window.request_redraw();
                return events.set_control_flow(ControlFlow::WaitUntil(self.pacing.ask_for_frame(now)));
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.pacing.next_step));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let saved = shutdown::save(&self.app);
        // After Cmd-Q, macOS ends the process as soon as this returns, and always with success.
        if cfg!(target_os = "macos")
            && let Err(error) = &saved
        {
            warn(&format!("{error:#}"));
            std::process::exit(1);
        }
        (self.saved, self.desktop, self.screen) = (Some(saved), None, None);
    }
}
