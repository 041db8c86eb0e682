mod battles;
mod flight;
mod land;
mod pilots;
mod realism;
mod teams;
mod war;
