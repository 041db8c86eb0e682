//! The display as a person takes it in: its words, its figures, and which way each marker lies in the picture.

use glam::{Vec2, Vec3};

use crate::app::gameplay::Gameplay;
use crate::gui::canvas::{Mark, Shown};
use crate::raster::Frame;

#[derive(Clone, Copy)]
pub struct Marker {
    pub mark: Mark,
    /// The marker's direction from the eye. The horizon shows which way is up, and the landscape keeps the bearing.
    pub towards: Vec3,
    /// The range that its label gives.
    pub range_m: Option<f32>,
    pub is_a_zeppelin: bool,
}

pub struct Screen {
    /// What is said down the middle: the task, the warnings, the advice and the hint. The radio is only chatter.
    pub said: String,
    pub markers: Vec<Marker>,
    pub speed_kmh: f32,
    pub height_m: f32,
    pub has_bombs: bool,
    pub has_rockets: bool,
    /// Where the picture looks, and its up.
    pub ahead: Vec3,
    pub up: Vec3,
}

fn distance_in(label: &str) -> Option<f32> {
    let mut words = label.rsplit(' ');
    let unit = [("m", 1.0), ("km", 1000.0)].into_iter().find(|it| label.ends_with(&format!(" {}", it.0)))?.1;
    Some(unit * words.nth(1)?.parse::<f32>().ok()?)
}

impl Screen {
    /// `frame` is 720 pixels high, so that a unit of the display is a pixel.
    pub fn of(game: &mut Gameplay, frame: &mut Frame) -> Self {
        let mut shown = Vec::new();
        game.draw(frame, None, &mut |canvas| shown = std::mem::take(&mut canvas.shown));
        let camera = game.renderer.shown.as_ref().unwrap().1;
        let (view, size) = (camera.viewpoint(frame.size()), frame.size().as_vec2());
        let direction =
            |at: Vec2| (view.to_camera.transpose() * (at - view.lens.centre).extend(view.lens.focal)).normalize();
        let (ahead, up) = (camera.pose.forward(), camera.pose.up());
        let mut screen = Self {
            said: String::new(),
            markers: Vec::new(),
            speed_kmh: 0.0,
            height_m: 0.0,
            has_bombs: false,
            has_rockets: false,
            ahead,
            up,
        };
        let mut is_labelled = false;
        for item in shown {
            match item {
                Shown::Mark(mark, at) => {
                    screen.markers.push(Marker { mark, towards: direction(at), range_m: None, is_a_zeppelin: false });
                    is_labelled = true;
                }
                Shown::Text(text, at) => {
                    let range_m = distance_in(&text).filter(|_| is_labelled);
                    is_labelled = false;
                    screen.has_rockets |= text.starts_with("ROCKETS") && !text.ends_with(" 0");
                    screen.has_bombs |= text.starts_with("BOMBS") && !text.ends_with(" 0");
                    match (screen.markers.last_mut().filter(|_| range_m.is_some()), text.parse::<f32>()) {
                        (Some(marker), _) => {
                            (marker.range_m, marker.is_a_zeppelin) = (range_m, text.contains("Zeppelin"))
                        }
                        (_, Ok(figure)) if at.y > 0.8 * size.y && at.x < size.x / 2.0 => screen.speed_kmh = figure,
                        (_, Ok(figure)) if at.y > 0.8 * size.y => screen.height_m = figure,
                        _ if at.x == size.x / 2.0 => screen.said += &format!("{text} "),
                        _ => {}
                    }
                }
            }
        }
        screen
    }

    pub fn says(&self, words: &str) -> bool {
        self.said.contains(words)
    }

    pub fn find(&self, wanted: impl Fn(Mark) -> bool) -> Option<Marker> {
        self.markers.iter().copied().find(|it| wanted(it.mark))
    }

    pub fn marker(&self, mark: Mark) -> Option<Marker> {
        self.find(|it| it == mark)
    }
}
