//! Prepared guns, and aiming them.

use std::cell::RefCell;
use std::collections::VecDeque;

use lobshot_api::Place;
use lobshot_api::aim::{AimRequest, Aimer, Situation};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::answer::Answer;
use crate::keywords::{self, Keywords, bad_input};
use crate::results::typed;
use crate::{batch, game, known};

/// How many guns `aim` keeps on each thread. Preparing one takes longer than most solves.
const KEPT_GUNS: usize = 16;

thread_local! {
    static RECENT: RefCell<VecDeque<(Keywords, Aimer)>> = RefCell::default();
}

/// The keywords that change from shot to shot.
#[derive(Default)]
struct Question {
    situation: Situation,
    target: Option<Place>,
}

impl Question {
    fn read(options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut question = Self::default();
        keywords::given(options, |key, value| match question.take(key, value)? {
            true => Ok(()),
            false => keywords::expect(key, &[known::SHOT]),
        })?;
        Ok(question)
    }

    /// False if the keyword is not one of [`known::SHOT`].
    fn take(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (situation, vector) = (&mut self.situation, || {
            keywords::place(key, value).map(|place| Some(place.point))
        });
        match key {
            "origin" => situation.from = Some(keywords::place(key, value)?),
            "target" => self.target = Some(keywords::place(key, value)?),
            "player" => situation.player = Some(keywords::place(key, value)?),
            "airborne" => situation.airborne = keywords::value(key, value)?,
            "shooter_velocity" => situation.shooter_velocity = vector()?,
            "delay" => situation.delay = keywords::value(key, value)?,
            "target_velocity" => situation.motion.target_velocity = vector()?,
            "target_acceleration" => situation.motion.target_acceleration = vector()?,
            "waypoints" => situation.motion.waypoints = keywords::value(key, value)?,
            "target_speed" => situation.motion.target_speed = keywords::value(key, value)?,
            "route_end" => situation.motion.route_end = keywords::value(key, value)?,
            "target_flies" => situation.motion.target_flies = keywords::value(key, value)?,
            "arc" => situation.arc = keywords::value(key, value)?,
            "seed" => situation.seed = keywords::value(key, value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn place(&self, gun: &Aimer) -> PyResult<Aimer> {
        let Situation { from, player, .. } = &self.situation;
        game::expect_one_shooter(from.is_some(), player.is_some())?;
        gun.in_situation(&self.situation).map_err(bad_input)
    }

    fn answer(&self, gun: &Aimer) -> PyResult<Answer> {
        let target = self
            .target
            .as_ref()
            .ok_or_else(|| PyTypeError::new_err("the keyword `target` is missing"))?;
        let aimer = self.place(gun)?;
        let arcs = aimer.aim_at(target).map_err(bad_input)?;
        Ok(Answer::new(aimer, arcs))
    }
}

fn prepare(mut given: Keywords) -> PyResult<Aimer> {
    let game = game::take(&mut given)?;
    let world = game::take_world(&mut given)?;
    let mut request: AimRequest = keywords::request(&given)?;
    request.launcher.world = world;
    request.launcher.game = game;
    Aimer::unplaced(request).map_err(bad_input)
}

/// The compiled part of `lobshot.Gun`.
#[pyclass(frozen, subclass, module = "lobshot._native")]
pub struct Gun(pub Aimer);

#[pymethods]
impl Gun {
    #[new]
    #[pyo3(signature = (game, **options))]
    fn new(game: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut given = keywords::read(options, &[known::GUN, known::GAME])?;
        given.insert("game".to_owned(), keywords::plain("game", game)?);
        game::open_file(&mut given)?;
        prepare(given).map(Self)
    }

    /// Finds the shots from `origin` (or a Minecraft `player`) that hit `target`.
    #[pyo3(signature = (**options))]
    fn aim(&self, options: Option<&Bound<'_, PyDict>>) -> PyResult<Answer> {
        Question::read(options)?.answer(&self.0)
    }

    /// What is assumed about the game.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        typed(py, "Game", &self.0.game())
    }

    #[pyo3(signature = (rows, axes, moving, /, **options))]
    fn _aim_rows<'py>(
        &self,
        py: Python<'py>,
        rows: &[u8],
        axes: usize,
        moving: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<(Bound<'py, PyByteArray>, Vec<&'static str>)> {
        let question = Question::read(options)?;
        if question.target.is_some() || self.0.scatters() {
            return Err(bad_input(
                "a batch takes no `target`, `aim_error` or `speed_error`",
            ));
        }
        let answers = batch::aim(py, &question.place(&self.0)?, rows, axes, moving)?;
        Ok((answers, batch::reasons()))
    }
}

/// Finds the shots in `game` from `origin` (or a Minecraft `player`) that hit `target`.
///
/// Fix one of `speed`, `angle`, `time`, `apex`, `lateral_speed` and `least_speed`. A target that
/// cannot be hit gives an answer without shots, whose `refused` says why. Bad input is a ValueError.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn aim(options: Option<&Bound<'_, PyDict>>) -> PyResult<Answer> {
    let (mut question, mut given) = (Question::default(), Keywords::new());
    keywords::given(options, |key, value| {
        if !question.take(key, value)? {
            keywords::expect(key, &[&["game"], known::GAME, known::GUN, known::SHOT])?;
            given.insert(key.to_owned(), keywords::plain(key, value)?);
        }
        Ok(())
    })?;
    game::open_file(&mut given)?;
    // A kept gun would keep the land as it was then.
    if given.contains_key("world") {
        return question.answer(&prepare(given)?);
    }
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, gun)) = recent.iter().find(|(settings, _)| *settings == given) {
            return question.answer(gun);
        }
        let gun = prepare(given.clone())?;
        recent.truncate(KEPT_GUNS - 1);
        recent.push_front((given, gun));
        question.answer(&recent[0].1)
    })
}
