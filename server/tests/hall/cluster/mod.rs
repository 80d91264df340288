//! One hall on several nodes, each a real process, over a real PostgreSQL and NATS.

mod contests;
mod faults;
mod handover;
mod one_hall;
mod setting_up;
mod under_play;
