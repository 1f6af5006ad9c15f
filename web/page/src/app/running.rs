//! Runs the document in a worker of its own, a slice at a time, so that checking goes on and Stop is immediate.

use std::rc::Rc;

use irlens_service::protocol::run::{Advance, Call, Limits, Look, Motion, Progress, Scene, Start, Status};
use irlens_service::protocol::{Request, Spot};
use wasm_bindgen::JsValue;

use super::{App, Message};
use crate::shim;
use crate::worker::Worker;

/// What the user asks of a run.
pub enum Command {
    Choose(Call),
    Input(String),
    Limit(Limits),
    /// From the start, and with a motion straight on.
    Start(Call, Option<Motion>),
    Move(Motion),
    Pause,
    Stop,
    Look(Look),
}

/// What a run's worker reports.
pub enum News {
    Started(Result<Progress, String>),
    Advanced(Progress),
    Seen(Scene),
    Died(String),
}

#[derive(Clone, Default, PartialEq)]
pub enum Phase {
    #[default]
    Idle,
    Moving,
    /// Paused or ended, and open to steps.
    Resting,
    Stopped,
    Failed(String),
}

#[derive(Clone, Default, PartialEq)]
pub struct Runner {
    pub input: String,
    pub limits: Limits,
    pub phase: Phase,
    pub progress: Option<Rc<Progress>>,
    pub scene: Option<Rc<Scene>>,
    /// The document has changed since the run began, so its places are no longer the editor's.
    pub is_outdated: bool,
    worker: Option<Worker>,
    /// Counts workers, so that news from one that was ended is dropped.
    serial: u32,
    first_motion: Option<Motion>,
    wants_pause: bool,
    object: Option<u64>,
}

impl Runner {
    /// The worker of a run that rests in the text on show, and how far it has come.
    pub fn at_rest(&self) -> Option<(Worker, u64)> {
        let worker = self.worker.clone().filter(|_| self.phase == Phase::Resting && !self.is_outdated)?;
        Some((worker, self.progress.as_ref()?.steps))
    }
}

impl App {
    pub(super) fn command(&mut self, command: Command) {
        match command {
            Command::Choose(call) => self.choose_call(call),
            Command::Input(input) => self.runner.input = input,
            Command::Limit(limits) => self.runner.limits = limits,
            Command::Start(call, motion) if !self.loading => self.start_run(call, motion),
            Command::Move(motion) if self.runner.phase == Phase::Resting => self.advance_run(Some(motion)),
            Command::Start(..) | Command::Move(_) => {}
            Command::Pause => self.runner.wants_pause = true,
            Command::Stop => self.end_run(Phase::Stopped),
            Command::Look(look) => {
                self.runner.object = look.object;
                self.tell_run(look, News::Seen);
            }
        }
    }

    pub(super) fn choose_call(&mut self, call: Call) {
        self.document.call = call;
        self.keep_cover();
    }

    fn start_run(&mut self, call: Call, motion: Option<Motion>) {
        self.end_run(Phase::Moving);
        let serial = self.runner.serial;
        let worker = self.side_worker(move |why| Message::RunNews(serial, News::Died(why)));
        let runner = &mut self.runner;
        (runner.worker, runner.progress, runner.first_motion, runner.object) = (Some(worker), None, motion, None);
        self.tell_run(Start { call, limits: self.runner.limits, input: self.runner.input.clone() }, News::Started);
    }

    fn advance_run(&mut self, motion: Option<Motion>) {
        self.runner.phase = Phase::Moving;
        let breakpoints = shim::from_js(self.editor.breakpoints()).filter(|_| !self.runner.is_outdated);
        self.tell_run(Advance { motion, breakpoints }, News::Advanced);
    }

    fn tell_run<R: Request + 'static>(&self, request: R, news: fn(R::Reply) -> News) {
        let (Some(worker), serial) = (self.runner.worker.clone(), self.runner.serial) else { return };
        self.scope.send_future_batch(async move { Some(Message::RunNews(serial, news(worker.ask(request).await?))) });
    }

    pub(super) fn hear_of_run(&mut self, serial: u32, news: News) {
        match news {
            _ if serial != self.runner.serial => {}
            News::Started(Err(why)) => self.end_run(Phase::Failed(format!("It cannot start: {why}."))),
            News::Died(why) => self.end_run(Phase::Failed(format!("The interpreter stopped: {why}."))),
            News::Started(Ok(progress)) | News::Advanced(progress) => self.progressed(progress),
            News::Seen(scene) if self.runner.phase == Phase::Resting => self.show_scene(Some(scene)),
            News::Seen(_) => {}
        }
    }

    fn progressed(&mut self, progress: Progress) {
        let is_on_its_way = progress.status == Status::Running;
        self.runner.progress = Some(Rc::new(progress));
        let (motion, wants_pause) = (self.runner.first_motion.take(), std::mem::take(&mut self.runner.wants_pause));
        if is_on_its_way && self.runner.scene.is_some() {
            self.show_scene(None);
        }
        if (is_on_its_way || motion.is_some()) && !wants_pause {
            return self.advance_run(motion);
        }
        self.runner.phase = Phase::Resting;
        self.tell_run(Look { frame: 0, object: self.runner.object }, News::Seen);
    }

    fn show_scene(&mut self, scene: Option<Scene>) {
        let drawn = scene.as_ref().filter(|_| !self.runner.is_outdated);
        let current = drawn.and_then(|scene| scene.current.as_ref());
        self.editor.show_scene(shim::to_js(&current), shim::to_js(&drawn.map(|scene| &scene.values)));
        if let Some(current) = current {
            self.focus.spot = Spot::Cursor(current.start);
        }
        self.runner.scene = scene.map(Rc::new);
    }

    fn end_run(&mut self, phase: Phase) {
        if let Some(worker) = self.runner.worker.take() {
            worker.end();
            self.show_scene(None);
        }
        let runner = &mut self.runner;
        (runner.phase, runner.serial, runner.is_outdated, runner.wants_pause) =
            (phase, runner.serial + 1, false, false);
    }

    /// Another document takes the place of the one that ran.
    pub(super) fn forget_run(&mut self) {
        self.end_run(Phase::Idle);
        self.runner.progress = None;
    }

    /// The run goes on, in the text that it began with.
    pub(super) fn outdate_run(&mut self) {
        if self.runner.worker.is_some() && !std::mem::replace(&mut self.runner.is_outdated, true) {
            // An edit is reported from within the editor's update, which allows no other.
            let editor = self.editor.clone();
            wasm_bindgen_futures::spawn_local(async move { editor.show_scene(JsValue::UNDEFINED, JsValue::UNDEFINED) });
        }
    }
}
