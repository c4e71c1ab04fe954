//! Fires the solver's answers through step loops that share no code with it.

mod arrivals;
mod batch;
mod cases;
mod edges;
mod every_root;
mod forces;
mod hard_cases;
mod known;
mod naive;
mod obstacles;
mod presets;
mod refusals;
mod requests;
mod routes;
mod scene;
mod shapes;
mod steady;
mod stepper;
mod terrain;
mod tracking;
