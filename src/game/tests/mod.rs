mod battles;
mod flight;
mod pilots;
mod war;
