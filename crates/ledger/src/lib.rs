//! Records, the ownership rule and booster draws.
