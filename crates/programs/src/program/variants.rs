//! A program's builds with other values for its constants.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use super::{home::Home, runs::Program};
use crate::{
    constants,
    error::Result,
    fault::Fault,
    process::{self, Launcher},
    runner::Question,
    stop::Stop,
};

type Variant = Arc<Result<Program, Fault>>;

pub(super) struct Variants {
    /// The files as they were before any build.
    sources: Home,
    /// By the constants' names and values.
    built: Mutex<HashMap<Vec<(String, String)>, Variant>>,
}

impl Variants {
    pub(super) fn of(sources: Home) -> Self {
        Self { sources, built: Mutex::default() }
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.sources.path()
    }

    /// Builds it at the first request, before that run's clock starts.
    pub(super) fn get(
        &self,
        question: &Question<'_>,
        launcher: &Launcher,
        stop: Stop,
    ) -> Result<Variant> {
        let profile = question.profile;
        let mut values = profile.constants.clone();
        values.values_mut().for_each(|value| *value = question.task.fill(value, profile.game()));
        let key: Vec<(String, String)> = values.clone().into_iter().collect();
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(variant) = built.get(&key) {
            return Ok(variant.clone());
        }
        // The course's table has 72 builds, and each keeps its folders open.
        process::allow_many_open_files();
        let home = Home::copy_of(&self.folder())?;
        constants::replace(&home.path(), &values)?;
        let variant = Arc::new(Program::new(home, launcher).built(profile, stop)?);
        built.insert(key, variant.clone());
        Ok(variant)
    }
}
