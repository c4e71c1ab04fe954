//! The server, over real gRPC on loopback.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lobshot_missile::range::{Range, Scenario};
use lobshot_missile::recording::Recording;
use lobshot_missile::{Ending, Law};
use lobshot_missile_server::proto::{
    ControlInput, HealthRequest, HealthResponse, Missile, MissileState,
};
use lobshot_missile_server::{Limits, Pace, RemoteFlight, Server, fly_remotely};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Status, Streaming};
use tonic_prost::ProstCodec;

const SERVICE: &str = "/mcmissile.guidance.Guidance";

struct Running {
    address: SocketAddr,
    client: Grpc<Channel>,
    log: Arc<Mutex<String>>,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<std::io::Result<()>>,
}

impl Running {
    async fn start(change: impl FnOnce(Server) -> Server) -> Self {
        let log = Arc::new(Mutex::new(String::new()));
        let lines = log.clone();
        let server = Server::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let server = change(server).log(move |line| *lines.lock().unwrap() += &format!("{line}\n"));
        let address = server.address().unwrap();
        let (stop, stopped) = oneshot::channel();
        let serving = tokio::spawn(server.serve(async { drop(stopped.await) }));
        let endpoint = Endpoint::from_shared(format!("http://{address}")).unwrap();
        let client = Grpc::new(endpoint.connect().await.unwrap());
        Self {
            address,
            client,
            log,
            stop,
            serving,
        }
    }

    async fn with_limits(change: impl FnOnce(&mut Limits)) -> Self {
        let mut limits = Limits::default();
        change(&mut limits);
        Self::start(|server| server.limits(limits)).await
    }

    async fn open(&mut self) -> Rocket {
        let (states, outgoing) = mpsc::unbounded_channel();
        let request = Request::new(UnboundedReceiverStream::new(outgoing));
        let path = format!("{SERVICE}/GetGuidance").parse().unwrap();
        self.client.ready().await.unwrap();
        let opened = self
            .client
            .streaming(request, path, ProstCodec::new())
            .await;
        Rocket {
            states,
            replies: opened.unwrap().into_inner(),
        }
    }

    async fn call(&mut self, method: &str) -> Result<HealthResponse, Status> {
        let path = format!("{SERVICE}/{method}").parse().unwrap();
        self.client.ready().await.unwrap();
        let answer = self
            .client
            .unary(Request::new(HealthRequest {}), path, ProstCodec::new());
        Ok(answer.await?.into_inner())
    }

    async fn fly(&self, range: &Range, flights: u64) -> Vec<RemoteFlight> {
        let (address, range) = (self.address.to_string(), range.clone());
        let pace = Pace {
            tick: Duration::ZERO,
            reply_wait: Duration::from_secs(60),
            at_once: 20,
        };
        let flying = tokio::task::spawn_blocking(move || {
            let mut landed = Vec::new();
            fly_remotely(&address, &range, 1, flights, pace, |flight| {
                landed.push(flight)
            })
            .unwrap();
            landed
        });
        flying.await.unwrap()
    }

    async fn await_line(&self, text: &str) {
        let logged = async {
            while !self.log.lock().unwrap().contains(text) {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), logged)
            .await
            .expect(text);
    }

    /// Gives the whole log.
    async fn stop(self) -> String {
        drop(self.client);
        self.stop.send(()).unwrap();
        self.serving.await.unwrap().unwrap();
        self.log.lock().unwrap().clone()
    }
}

struct Rocket {
    states: mpsc::UnboundedSender<MissileState>,
    replies: Streaming<ControlInput>,
}

impl Rocket {
    async fn ask(&mut self, state: MissileState) -> ControlInput {
        let _ = self.states.send(state);
        self.replies.message().await.unwrap().unwrap()
    }

    /// The rocket is told to disarm, and its stream then ends.
    async fn assert_dropped(mut self) {
        assert!(self.replies.message().await.unwrap().unwrap().disarm);
        assert_eq!(self.replies.message().await.unwrap(), None);
    }
}

fn state(name: &str, time: i32) -> MissileState {
    let missile = Missile {
        name: name.into(),
        id: 5,
        connection_id: 0,
        budget: 744,
    };
    MissileState {
        missile: Some(missile),
        time,
        ..MissileState::default()
    }
}

#[track_caller]
fn assert_logged(log: &str, text: &str) {
    assert!(log.contains(text), "no {text:?} in:\n{log}");
}

#[tokio::test]
async fn flights_over_the_wire_equal_those_on_the_range_and_are_logged_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::start(|server| server.record(folder.path()).unwrap()).await;
    server.call("HealthCheck").await.unwrap();
    let range = Range::new(Scenario::Elytra.setup(Law::Predict)).unwrap();
    for landed in server.fly(&range, 30).await {
        assert_eq!(landed.flight, range.fly(1, landed.number));
    }
    let log = server.stop().await;
    assert_eq!(
        (
            log.matches(" launched ").count(),
            log.matches(" burst ").count()
        ),
        (30, 30)
    );
    // One connection made the health check, and another flew the rockets.
    assert_eq!(
        log.matches("the mod has connected from 127.0.0.1:").count(),
        2
    );
    let miss = range.fly(1, 7).miss.unwrap();
    assert_logged(
        &log,
        &format!("rocket 7 burst {miss:.1} blocks from its target"),
    );

    let files: Vec<_> = folder.path().read_dir().unwrap().collect();
    assert_eq!(files.len(), 30);
    for file in files {
        let recording: Recording = std::fs::read_to_string(file.unwrap().path())
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(
            recording.flight().path,
            range.fly(1, recording.header.id as u64).path
        );
    }
}

#[tokio::test]
async fn bad_rockets_are_disarmed_and_the_others_fly_on() {
    let panics = |name: &str| {
        if name == "faulty" {
            panic!("a player's bug")
        } else {
            None
        }
    };
    let mut server = Running::start(|server| server.programs(panics)).await;
    let mut good = server.open().await;
    assert!(
        good.ask(state("straight", 0))
            .await
            .hardware_config
            .is_some()
    );
    let cases = [
        (state("nonsense", 0), "unknown program \"nonsense\""),
        (state("coord?x=1", 0), "coord needs y="),
        (state("faulty", 0), "its program panicked"),
        (state("straight", -1), "tick -1: its state holds NaN"),
        (
            MissileState {
                vel_y: f64::NAN,
                ..state("straight", 0)
            },
            "tick 0: its state holds NaN",
        ),
        (
            MissileState::default(),
            "a rocket disarmed at tick 0: its state has no `missile`",
        ),
    ];
    for (time, (bad, _)) in (1..).zip(&cases) {
        let mut rocket = server.open().await;
        assert!(rocket.ask(bad.clone()).await.disarm);
        assert!(
            rocket.ask(state("straight", 1)).await.disarm,
            "and it stays so"
        );
        let reply = good.ask(state("straight", time)).await;
        assert_eq!((reply.id, reply.disarm), (time + 1, false));
    }
    drop(good);
    let log = server.stop().await;
    cases.iter().for_each(|(_, line)| assert_logged(&log, line));
}

#[tokio::test]
async fn a_name_reaches_neither_a_path_nor_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("flights");
    let mut server = Running::start(|server| server.record(&inner).unwrap()).await;
    let name = "../x\u{1b}[2J\u{9b}\u{202e}\nrocket 6 burst";
    server.open().await.ask(state(name, 0)).await;
    let log = server.stop().await;
    assert_logged(&log, r#""../x\u{1b}[2J\u{9b}\u{202e}\nrocket 6 burst""#);
    assert!(log.is_ascii() && !log.contains('\u{1b}'));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let file = inner.read_dir().unwrap().next().unwrap().unwrap();
    assert!(file.file_name().to_string_lossy().starts_with("flight-"));
    let recording: Recording = std::fs::read_to_string(file.path())
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        (recording.header.name.as_str(), recording.end.ending),
        (name, Ending::Disarmed)
    );
}

#[tokio::test]
async fn a_short_budget_is_logged_with_the_recipe() {
    let mut server = Running::start(|server| server).await;
    let config = server
        .open()
        .await
        .ask(state("entity?ent=pig", 0))
        .await
        .hardware_config
        .unwrap();
    assert_eq!(
        (
            config.warhead,
            config.seeker,
            config.seeker_entity_name.as_str()
        ),
        (0, 1, "pig")
    );
    assert_logged(
        &server.stop().await,
        "the budget is 744: add a diamond to one star, or craft 1 paper",
    );
}

#[tokio::test]
async fn a_stream_that_is_cut_is_dropped_and_frees_its_room() {
    let mut server = Running::with_limits(|limits| limits.streams = 1).await;
    let mut first = server.open().await;
    first.ask(state("straight", 0)).await;
    server.open().await.assert_dropped().await;

    first.states = mpsc::unbounded_channel().0;
    first.assert_dropped().await;
    assert!(!server.open().await.ask(state("straight", 0)).await.disarm);
    let log = server.stop().await;
    assert_logged(&log, "the limit of 1 in the air at once is reached");
    assert_logged(&log, "rocket 5 dropped: its stream was cut in mid-flight");
}

#[tokio::test]
async fn the_default_limit_of_streams_fits_one_connection() {
    let mut server = Running::start(|server| server).await;
    let mut rockets = Vec::new();
    for _ in 0..1024 {
        rockets.push(server.open().await);
    }
    server.open().await.assert_dropped().await;
    assert!(!rockets[1023].ask(state("straight", 0)).await.disarm);
}

#[tokio::test]
async fn a_silent_stream_is_dropped() {
    let mut server = Running::with_limits(|limits| limits.idle = Duration::from_millis(50)).await;
    server.open().await.assert_dropped().await;
    assert_logged(
        &server.stop().await,
        "a rocket dropped: its stream was silent for 50ms",
    );
}

#[tokio::test]
async fn silence_far_from_the_launch_is_put_down_to_the_simulation_distance() {
    for (pos_x, blamed) in [(20.0, false), (177.0, true)] {
        let mut server =
            Running::with_limits(|limits| limits.idle = Duration::from_millis(300)).await;
        let mut rocket = server.open().await;
        rocket.states.send(state("straight", 0)).unwrap();
        rocket
            .ask(MissileState {
                pos_x,
                ..state("straight", 1)
            })
            .await;
        rocket.replies.message().await.unwrap();
        rocket.assert_dropped().await;
        let log = server.stop().await;
        assert_logged(&log, "its stream was silent");
        let blame =
            "blocks from its launch; it probably hangs in the air beyond the simulation distance";
        assert_eq!(log.contains(blame), blamed, "{log}");
    }
}

#[tokio::test]
async fn a_connection_is_kept_while_it_calls_and_dropped_once_it_is_idle() {
    let mut server =
        Running::with_limits(|limits| limits.idle_connection = Duration::from_secs(1)).await;
    for _ in 0..15 {
        server.call("HealthCheck").await.unwrap();
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    let dropped = "which was idle for 1s";
    assert!(!server.log.lock().unwrap().contains(dropped));
    server.await_line(dropped).await;
}

#[tokio::test]
async fn a_huge_message_or_an_endless_stream_is_dropped() {
    let mut server = Running::start(|server| server).await;
    let huge = server.open().await;
    huge.states.send(state(&"s".repeat(4096), 0)).unwrap();
    huge.assert_dropped().await;

    let mut endless = server.open().await;
    for time in 0..400 {
        assert!(!endless.ask(state("straight", time)).await.disarm);
    }
    endless.assert_dropped().await;
    let log = server.stop().await;
    assert_logged(&log, "a message is over the limit of 4096 bytes");
    assert_logged(&log, "it has sent the limit of 400 states");
}

#[tokio::test]
async fn an_unknown_method_is_refused_and_the_connection_serves_on() {
    let mut server = Running::start(|server| server).await;
    assert_eq!(
        server.call("Launch").await.unwrap_err().code(),
        Code::Unimplemented
    );
    server.call("HealthCheck").await.unwrap();
}

/// Sends each of `frames` as it is, on a stream that may hold `window` bytes of unread replies.
/// Gives the log, once it holds `awaited`.
async fn log_after(
    frames: impl IntoIterator<Item = Vec<u8>>,
    window: u32,
    awaited: &str,
) -> String {
    let server = Running::with_limits(|limits| limits.idle = Duration::from_millis(500)).await;
    let socket = tokio::net::TcpStream::connect(server.address)
        .await
        .unwrap();
    let handshake = h2::client::Builder::new()
        .initial_window_size(window)
        .handshake(socket);
    let (mut calls, connection) = handshake.await.unwrap();
    let connection = tokio::spawn(connection);
    let request = http::Request::post(format!("http://{}{SERVICE}/GetGuidance", server.address));
    let (_replies, mut states) = calls
        .send_request(request.body(()).unwrap(), false)
        .unwrap();
    for frame in frames {
        states.send_data(bytes::Bytes::from(frame), false).unwrap();
    }
    states.send_data(bytes::Bytes::new(), true).unwrap();
    server.await_line(awaited).await;
    connection.abort();
    server.stop().await
}

#[tokio::test]
async fn messages_are_read_however_they_are_cut_into_frames_and_bad_ones_are_named() {
    let framed = |name, time| {
        let message = prost::Message::encode_to_vec(&state(name, time));
        [vec![0, 0, 0, 0, message.len() as u8], message].concat()
    };
    let flight = [
        framed("straight", 0),
        framed("straight", 1),
        framed("straight", -7),
    ]
    .concat();
    for size in [1, 7, 40, 1000] {
        let frames = flight.chunks(size).map(<[u8]>::to_vec);
        assert_logged(
            &log_after(frames, 1000, "disarmed").await,
            "rocket 5 disarmed at tick -7",
        );
    }
    for (bytes, window, cause) in [
        (vec![1, 0, 0, 0, 0], 1000, "a message is compressed"),
        (vec![0, 0, 0, 0, 9, 1], 1000, "a message is cut short"),
        (vec![0, 0, 0, 0, 1, 0xff], 1000, "failed to decode"),
        (
            vec![0, 0xff, 0xff, 0xff, 0xff],
            1000,
            "a message is over the limit",
        ),
        (flight, 1, "its replies were not read for 500ms"),
    ] {
        assert_logged(
            &log_after([bytes], window, " dropped: ").await,
            &format!("dropped: {cause}"),
        );
    }
}

#[tokio::test]
async fn stopping_disarms_and_records_what_is_in_the_air() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::start(|server| server.record(folder.path()).unwrap()).await;
    let mut rocket = server.open().await;
    rocket.ask(state("straight", 0)).await;
    let (log, ()) = tokio::join!(server.stop(), rocket.assert_dropped());
    assert!(
        log.ends_with("rocket 5 dropped: the server is stopping\nstopped\n"),
        "{log}"
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
