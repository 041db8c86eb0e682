mod battles;
mod flight;
mod land;
mod pilots;
mod war;
