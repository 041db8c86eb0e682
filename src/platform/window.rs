//! The event loop: input to the game, frames to the screen, at the screen's own rate.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use glam::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::devices::Devices;
use super::keys::{mouse_button, press_of};
use super::pointer::Pointer;
use super::present::Screen;
use super::{HEADLESS_HINT, WindowOptions, folders};
use crate::audio::{Audio, Hearing};
use crate::raster::Frame;
use crate::ui::app::{App, Launch};
use crate::ui::input::{Button, Input, Press};

/// With no frame for this long, the window is taken to be hidden.
const HIDDEN_AFTER: Duration = Duration::from_millis(250);
/// Of a touchpad's scrolling, for one notch of a wheel.
const NOTCH_PIXELS: f32 = 50.0;

struct Game {
    app: App,
    options: WindowOptions,
    /// The screen comes first, so that it is dropped before its window.
    display: Option<(Screen, Arc<Window>)>,
    frame: Frame,
    audio: Option<Audio>,
    devices: Devices,
    fullscreen: bool,
    scrolled: f32,
    pointer: Pointer,
    last_frame: Instant,
    next_frame: Instant,
    /// For a frame that has not come yet.
    asked_at: Option<Instant>,
    title: String,
    fault: Option<anyhow::Error>,
}

fn warn(line: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "fachoda: {line}");
}

pub fn play(launch: Launch, options: WindowOptions) -> Result<()> {
    check_display()?;
    let events = EventLoop::new().map_err(|_| anyhow!("no display answers; {HEADLESS_HINT}"))?;
    let (folders, proxy, mut asked) = (folders()?, events.create_proxy(), false);
    // Ctrl-C, a kill or a closed terminal saves the game first. Asked again, it goes at once.
    let on_signal =
        move || if std::mem::replace(&mut asked, true) { std::process::exit(130) } else { _ = proxy.send_event(()) };
    ctrlc::set_handler(on_signal).unwrap_or_else(|error| warn(&format!("Ctrl-C will not save the game: {error}")));
    let sound =
        (!options.silent).then(|| Audio::open(Some(&folders.data.join("sounds"))).map_err(|reason| warn(&reason)).ok());
    let ((audio, refusals), mut app) = (sound.flatten().unzip(), App::new(folders, launch));
    refusals.into_iter().flatten().for_each(|it| app.notices.complain(it));
    let mut game = Game {
        app,
        options,
        display: None,
        frame: Frame::new(1, 1),
        audio,
        devices: Devices::start(),
        fullscreen: false,
        scrolled: 0.0,
        pointer: Pointer::default(),
        last_frame: Instant::now(),
        next_frame: Instant::now(),
        asked_at: None,
        title: String::new(),
        fault: None,
    };
    let ran = events.run_app(&mut game).context("the display closed");
    // Whatever ended it, the game is saved.
    game.app.quit();
    game.app.notices.complaints.iter().for_each(|it| warn(it));
    game.fault.map_or(ran, Err)
}

#[cfg(target_os = "linux")]
fn check_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        bail!("there is no display to open a window on; {HEADLESS_HINT}");
    }
    // winit panics without these.
    if xkbcommon_dl::xkbcommon_option().is_none() || (!wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()) {
        bail!("a window needs libxkbcommon and libxkbcommon-x11 (scripts/play installs them); {HEADLESS_HINT}");
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn check_display() -> Result<()> {
    Ok(())
}

impl Game {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size: Size =
            self.options.size.map_or(LogicalSize::new(1280, 720).into(), |size| PhysicalSize::<u32>::from(size).into());
        self.fullscreen = self.app.settings.fullscreen;
        let fullscreen = self.fullscreen.then_some(Fullscreen::Borderless(None));
        let attributes = Window::default_attributes()
            .with_title("Fachoda")
            .with_inner_size(size)
            .with_fullscreen(fullscreen)
            .with_window_icon(icon());
        // By this name the desktop finds the game's entry.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "fachoda", "fachoda");
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        self.display = Some((Screen::new(&window, self.app.settings.presenter)?, window));
        self.last_frame = Instant::now();
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some((screen, window)) = &mut self.display else { return Ok(()) };
        let (now, size) = (Instant::now(), window.inner_size());
        let millihertz =
            window.current_monitor().and_then(|it| it.refresh_rate_millihertz()).filter(|&it| it >= 20_000);
        let period = Duration::from_secs(1000) / millihertz.unwrap_or(60_000);
        // Where the screen keeps time, this only stops a hidden window from spinning.
        self.next_frame = if screen.keeps_time() { now + period / 2 } else { (self.next_frame + period).max(now) };
        self.asked_at = None;
        self.devices.poll().into_iter().for_each(|input| self.app.input(input));
        self.app.advance((now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32());
        let mut drawn = Instant::now();
        if size.width > 0 && size.height > 0 {
            if self.frame.size().to_array() != [size.width, size.height].map(|side| side.min(Frame::MAX_SIDE)) {
                self.frame = Frame::new(size.width, size.height);
            }
            self.app.draw(&mut self.frame);
            drawn = Instant::now();
            window.pre_present_notify();
            screen.show(&self.frame, size)?;
        }
        self.app.listen(|hearing| self.audio.iter_mut().for_each(|audio| audio.hear(hearing)));
        self.app.note_output(drawn);
        self.app.notices.complaints.drain(..).for_each(|it| warn(&it));
        let title = self.app.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.fullscreen, self.app.settings.fullscreen) != self.fullscreen {
            window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.app.wants_mouse() != self.pointer.is_held() {
            self.pointer.hold(window, self.app.wants_mouse());
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        // Text comes first, so that the key which opens a field is not typed into it.
        event
            .text
            .iter()
            .flat_map(|it| it.chars())
            .filter(|_| event.state.is_pressed())
            .for_each(|it| self.app.input(Input::Text(it)));
        if let Some(press) = press_of(key, event.key_without_modifiers().to_text(), event.repeat) {
            self.button(press, event.state.is_pressed());
        }
    }

    fn button(&mut self, press: Press, pressed: bool) {
        self.app.input(if pressed { Input::Press(press) } else { Input::Release(press.button) });
    }

    fn scroll(&mut self, notches: f32) {
        self.scrolled = (self.scrolled + notches).clamp(-10.0, 10.0);
        while self.scrolled.abs() >= 1.0 {
            let button = Button::Named(if self.scrolled > 0.0 { "wheel up" } else { "wheel down" });
            [true, false].into_iter().for_each(|pressed| self.button(Press::of(button.clone()), pressed));
            self.scrolled -= self.scrolled.signum();
        }
    }
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(io::Cursor::new(super::ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            self.fault = self.open(events).err();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.app.input(Input::Close),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() && self.fault.is_none() => {
                self.fault = self.redraw().err()
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } => {
                mouse_button(button).into_iter().for_each(|it| self.button(Press::of(it), state.is_pressed()))
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.app.input(Input::Pointer(vec2(position.x as f32, position.y as f32)))
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH_PIXELS,
            }),
            WindowEvent::Focused(false) => {
                self.app.input(Input::FocusLost);
            }
            // A grab fails while the window is not yet on the screen: try again.
            WindowEvent::Focused(true) => {
                if self.app.wants_mouse() {
                    self.pointer = Pointer::default();
                }
                self.app.input(Input::FocusGained);
            }
            _ => {}
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && let Some(counts) = self.pointer.moved(vec2(right as f32, down as f32))
        {
            self.app.input(Input::Motion(counts));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.app.quitting || self.fault.is_some() {
            events.exit();
        } else if Instant::now() < self.next_frame {
            events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
        } else if let Some((_, window)) = &self.display {
            // Wayland asks a hidden window for no frames, and its sounds would drone on.
            if self.asked_at.get_or_insert_with(Instant::now).elapsed() > HIDDEN_AFTER {
                self.app.listen(|hearing| {
                    self.audio.iter_mut().for_each(|it| it.hear(&Hearing { paused: true, ..*hearing }))
                });
            }
            events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + HIDDEN_AFTER / 5));
            window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
