//! The game as a WebAssembly module. It only carries messages between `page/` and [`fachoda::browser`].
#![cfg(target_family = "wasm")]

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use fachoda::browser::{self, Clock, Tab, Window};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn ms_since_loading() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn ms_since_1970() -> f64;
}

struct PageClock {
    started_ms: f64,
}

impl Clock for PageClock {
    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((ms_since_loading() - self.started_ms) / 1000.0)
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis(ms_since_1970() as u64)
    }
}

fn clock() -> Arc<dyn Clock> {
    Arc::new(PageClock { started_ms: ms_since_loading() })
}

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub struct Game(Tab);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(start: JsValue) -> Result<Self, JsError> {
        Ok(Self(Tab::open(from_value(start)?, clock())))
    }

    pub fn tell(&mut self, event: JsValue) -> Result<(), JsError> {
        self.0.tell(from_value(event)?);
        Ok(())
    }

    /// The picture is a view of the module's memory, and is good only until the next call.
    pub fn step(&mut self, width: u32, height: u32, density: f32) -> Result<Option<ImageData>, JsValue> {
        let picture = self.0.step(Some(Window { width, height, density }));
        picture.map(|(width, bytes)| ImageData::new_with_u8_clamped_array(Clamped(bytes), width)).transpose()
    }

    #[wasm_bindgen(js_name = stepUnseen)]
    pub fn step_unseen(&mut self) {
        self.0.step(None);
    }

    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.0.take_requests())?)
    }
}

#[wasm_bindgen]
pub fn soak(flags: JsValue, seconds: f64) -> Result<String, JsError> {
    browser::soak(&from_value::<Vec<_>>(flags)?, seconds).map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen]
pub fn bench(flags: JsValue, width: u32, height: u32, frames: u32) -> Result<String, JsError> {
    browser::bench(&from_value::<Vec<_>>(flags)?, [width, height], frames, clock())
        .map_err(|error| JsError::new(&error.to_string()))
}
