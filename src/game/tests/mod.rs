mod battles;
mod flight;
mod pilots;
