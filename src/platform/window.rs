//! The event loop: input to the game, frames to the screen, at the screen's own rate.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use glam::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use super::keys::{Button, action_of, action_of_letter, held_by};
use super::present::Screen;
use super::{HEADLESS_HINT, WindowOptions};
use crate::raster::Frame;
use crate::ui::gameplay::{Action, Gameplay, Options};

/// The pointer jumps when it is caught, and that is not the player steering.
const GRAB_SETTLES: Duration = Duration::from_millis(150);

struct Game {
    gameplay: Gameplay,
    options: WindowOptions,
    /// The screen comes first, so that it is dropped before its window.
    display: Option<(Screen, Arc<Window>)>,
    frame: Frame,
    down: Vec<Button>,
    /// Pressed since the last frame, so that a quick tap is never lost between two.
    tapped: Vec<Button>,
    grabbed_at: Option<Instant>,
    last_frame: Instant,
    next_frame: Instant,
    title: String,
    fault: Option<anyhow::Error>,
}

pub fn play(game: Options, options: WindowOptions) -> Result<()> {
    check_display()?;
    let events = EventLoop::new().map_err(|_| anyhow!("no display answers; {HEADLESS_HINT}"))?;
    let mut game = Game {
        gameplay: Gameplay::new(game),
        options,
        display: None,
        frame: Frame::new(1, 1),
        down: Vec::new(),
        tapped: Vec::new(),
        grabbed_at: None,
        last_frame: Instant::now(),
        next_frame: Instant::now(),
        title: String::new(),
        fault: None,
    };
    events.run_app(&mut game).context("the display closed")?;
    game.fault.map_or(Ok(()), Err)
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
        let fullscreen = self.options.fullscreen.then_some(Fullscreen::Borderless(None));
        let attributes =
            Window::default_attributes().with_title("Fachoda").with_inner_size(size).with_fullscreen(fullscreen);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        self.display = Some((Screen::new(&window, self.options.presenter)?, window));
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
        self.tapped.extend(&self.down);
        self.gameplay
            .advance((now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32(), &held_by(&self.tapped));
        self.tapped.clear();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        if [self.frame.width(), self.frame.height()] != [size.width, size.height].map(|side| side.min(Frame::MAX_SIDE))
        {
            self.frame = Frame::new(size.width, size.height);
        }
        self.gameplay.draw(&mut self.frame);
        window.pre_present_notify();
        screen.show(&self.frame, size)?;
        let title = self.gameplay.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if self.gameplay.wants_mouse() != self.grabbed_at.is_some() {
            self.grabbed_at = self.gameplay.wants_mouse().then_some(now);
            hold_pointer(window, self.gameplay.wants_mouse());
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if event.repeat && !matches!(key, KeyCode::F7 | KeyCode::F8) {
            return;
        }
        if let Some(action) = event
            .logical_key
            .to_text()
            .and_then(|letter| action_of_letter(letter, key))
            .filter(|_| event.state.is_pressed())
        {
            self.gameplay.act(action);
        }
        if let Some((_, window)) = self.display.as_ref().filter(|_| key == KeyCode::F11 && event.state.is_pressed()) {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
        self.button(Button::Key(key), event.state.is_pressed());
    }

    fn button(&mut self, button: Button, pressed: bool) {
        self.down.retain(|&it| it != button);
        if pressed {
            self.down.push(button);
            self.tapped.push(button);
            action_of(button).into_iter().for_each(|action| self.gameplay.act(action));
        }
    }
}

fn hold_pointer(window: &Window, held: bool) {
    // X11 cannot lock the pointer and macOS cannot confine it. With neither, it just roams.
    let modes: &[_] = if held { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
    let _ = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok());
    window.set_cursor_visible(!held);
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            self.fault = self.open(events).err();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.gameplay.quitting = true,
            WindowEvent::RedrawRequested if !events.exiting() && self.fault.is_none() => {
                self.fault = self.redraw().err()
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } => self.button(Button::Mouse(button), state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.gameplay.act(Action::Zoom(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 60.0,
            })),
            WindowEvent::Focused(false) => {
                self.down.clear();
                // X11 also says this of a window that has only just opened.
                self.gameplay.paused |= self.gameplay.player.is_some()
                    && self.gameplay.battle.seconds() > 0.5
                    && !self.gameplay.shows_result();
            }
            // A grab fails while the window is not yet on the screen: try again.
            WindowEvent::Focused(true) => self.grabbed_at = self.grabbed_at.filter(|_| !self.gameplay.wants_mouse()),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.grabbed_at.is_some_and(|it| it.elapsed() > GRAB_SETTLES)
        {
            self.gameplay.move_mouse(vec2(right as f32, down as f32));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.gameplay.quitting || self.fault.is_some() {
            events.exit();
        } else if Instant::now() < self.next_frame {
            events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
        } else if let Some((_, window)) = &self.display {
            events.set_control_flow(ControlFlow::Wait);
            window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
