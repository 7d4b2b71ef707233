//! What the app keeps from one state to the next.

use super::{AppEvent, eviction::Eviction};
use crate::{
    input::Devices,
    model::Model,
    save::{SaveNotice, Saves},
    settings::Settings,
    sound::Sounds,
    ui::{Hud, Notice},
};
use fyrox::{core::log::Log, plugin::PluginContext};
use planetwalk_kit::Problem;
use std::sync::mpsc::Sender;

/// What a state may use besides its own data.
pub struct AppContext<'a, 'b, 'c> {
    pub services: &'a mut Services,
    pub engine: &'a mut PluginContext<'b, 'c>,
}

pub struct Services {
    pub model: Model,
    pub devices: Devices,
    pub saves: Saves,
    pub sounds: Sounds,
    pub hud: Hud,
    pub eviction: Eviction,
    events: Sender<AppEvent>,
    applied_settings: Option<Settings>,
}

impl Services {
    pub fn new(model: Model, devices: Devices, saves: Saves, events: Sender<AppEvent>) -> Self {
        let (sounds, hud, eviction, applied_settings) = Default::default();
        Self { model, devices, saves, sounds, hud, eviction, events, applied_settings }
    }

    pub fn send(&self, event: AppEvent) {
        // The program need not be listening.
        let _ = self.events.send(event);
    }

    pub fn report_problems(&self, problems: &[Problem]) {
        problems.iter().for_each(|problem| self.send(AppEvent::Problem(problem.clone())));
    }

    pub fn report_save(&mut self, notice: SaveNotice) {
        Log::warn(notice.to_string());
        if notice.is_for_hud() {
            self.hud.notify(Notice::Save(notice.clone()));
        }
        self.send(AppEvent::Save(notice));
    }

    /// Applies and saves whatever has changed in the model, and reports how earlier saves went.
    pub fn apply_changes(&mut self) {
        let settings = &self.model.settings;
        if self.applied_settings.as_ref() != Some(settings) {
            self.devices.configure(settings);
            self.saves.save_settings(settings);
            self.send(AppEvent::Settings(settings.clone().into()));
            self.applied_settings = Some(settings.clone());
        }
        self.saves.save_progress(&self.model.progress);
        self.saves.save_layout(&self.devices.layout);
        self.saves.update().into_iter().for_each(|notice| self.report_save(notice));
    }
}

/// The window may close between a change and the next tick.
impl Drop for Services {
    fn drop(&mut self) {
        self.apply_changes();
    }
}
