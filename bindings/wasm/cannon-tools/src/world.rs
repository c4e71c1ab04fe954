//! A Minecraft world whose files JavaScript hands in. js/world.ts is its other side.

use std::sync::Arc;

use lobshot_api::cannon::{
    self, CannonFlyRequest, CannonRequest, MapRequest, Survey, TraceRequest,
};
use lobshot_api::world::{GroundRequest, HandedFiles, ProfileRequest, Save, is_region_file};
use lobshot_api::{Error, Result};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Reply, reply, respond};

/// Whether a world needs the file at `path`.
#[wasm_bindgen]
pub fn world_needs(path: &str) -> bool {
    is_region_file(path)
}

/// An open world. After each question, ask for the files that it `wanted`.
#[wasm_bindgen]
pub struct World {
    save: Save,
    files: Arc<HandedFiles>,
    survey: Option<Survey>,
}

#[wasm_bindgen]
impl World {
    /// The folder called `name`, which has files at these `paths` within it.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, paths: Vec<String>) -> Result<Self, String> {
        let refuse = |error| reply(Err::<(), _>(error)).unwrap_or_else(|failure| failure);
        let (save, files) = HandedFiles::open(name, paths).map_err(refuse)?;
        let survey = None;
        Ok(Self {
            save,
            files,
            survey,
        })
    }

    /// Answers the ids of its dimensions.
    pub fn dimensions(&self) -> Reply {
        reply(Ok(self.save.dimensions()))
    }

    /// The files that the last question missed.
    pub fn wanted(&self) -> Vec<String> {
        self.files.wanted()
    }

    /// Takes a file's bytes.
    pub fn hand_in(&self, path: &str, bytes: Vec<u8>) -> Reply {
        reply(self.files.hand_in(path, bytes))
    }

    /// Answers a `CannonRequest`.
    pub fn cannon(&self, request: &str) -> Reply {
        respond(request, |request: &CannonRequest| {
            let mut request = request.clone();
            request.world = Some(self.save.clone());
            cannon::aim(&request)
        })
    }

    /// Answers a `CannonFlyRequest`.
    pub fn cannon_fly(&self, request: &str) -> Reply {
        respond(request, |request: &CannonFlyRequest| {
            let mut request = request.clone();
            request.world = Some(self.save.clone());
            cannon::fly(&request)
        })
    }

    /// Answers a `TraceRequest`.
    pub fn trace(&self, request: &str) -> Reply {
        respond(request, |request: &TraceRequest| {
            let mut request = request.clone();
            request.world = Some(self.save.clone());
            cannon::trace(&request)
        })
    }

    /// Answers a `GroundRequest`.
    pub fn ground(&self, request: &str) -> Reply {
        respond(request, |request: &GroundRequest| self.save.ground(request))
    }

    /// Answers a `ProfileRequest`.
    pub fn profile(&self, request: &str) -> Reply {
        respond(request, |request: &ProfileRequest| {
            self.save.profile(request)
        })
    }

    /// Starts on a `MapRequest`, and answers the map without its rows.
    pub fn start_map(&mut self, request: &str) -> Reply {
        respond(request, |request: &MapRequest| {
            let survey = request.survey(&self.save)?;
            Ok(self.survey.insert(survey).finish(Vec::new()))
        })
    }

    /// Answers one row of that map.
    pub fn map_row(&self, row: u32) -> Reply {
        reply(self.survey().map(|survey| survey.row(row)))
    }

    /// Answers the map that has these rows.
    pub fn finish_map(&self, rows: &str) -> Reply {
        respond(rows, |rows: &Vec<_>| {
            Ok(self.survey()?.finish(rows.clone()))
        })
    }

    fn survey(&self) -> Result<&Survey> {
        self.survey
            .as_ref()
            .ok_or_else(|| Error::new("no map was started"))
    }
}
