import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnknownFieldSet;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Flies a rocket against the real `lobshot missile serve` on grpc-java, the mod's own stack.
 *
 * <p>It shares nothing with lobshot. It has its own tick, and writes its messages by field number
 * rather than from lobshot's .proto, so that a wrong number there shows.
 */
public final class ModStandIn {
    private static final int PATIENCE_SECONDS = 60;
    /** The NN in the rocket's name m/NN/. */
    private static final int SERVER_NUMBER = 10;
    /** Held here, because a logger that nobody holds forgets its settings. */
    private static final Logger FRAMES = Logger.getLogger("io.grpc.netty.NettyClientHandler");

    private ModStandIn() {}

    /** With the path of the lobshot binary it runs the whole proof. With nothing it is the mod. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 0) {
            String address = readSettings().get(SERVER_NUMBER);
            require(address != null, "the rocket's number is listed, or it is an ordinary firework");
            System.out.printf(Locale.ROOT, "%.1f", visit(address));
            return;
        }
        ProcessBuilder command = new ProcessBuilder(arguments[0], "missile", "serve", "--server", "3," + SERVER_NUMBER);
        command.environment().put("PORT", "0");
        Process server = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try (BufferedReader log = server.inputReader()) {
            List<String> exports = log.lines()
                    .dropWhile(line -> !line.startsWith("  export "))
                    .takeWhile(line -> line.startsWith("  export "))
                    .toList();
            for (String left : exports) {
                Process mod = startMod(exports.stream().filter(line -> !line.equals(left)).toList());
                require(errors(mod).contains("is not set") && mod.waitFor() != 0, "the mod fails without" + left);
            }
            Process mod = startMod(exports);
            String errors = errors(mod);
            require(mod.waitFor() == 0, "the mod flies its rocket with the printed variables, but: " + errors);
            String burst = "rocket 77 burst " + mod.inputReader().readLine() + " blocks from its target";

            server.toHandle().destroy();
            require(server.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS), "the server stops on SIGTERM");
            require(server.exitValue() == 0, "the server stops cleanly");
            String rest = String.join("\n", log.lines().toList());
            for (String said : List.of("the mod has connected", burst)) {
                require(rest.contains(said), "the log says: " + said);
            }
            System.out.println("grpc-java: started by the printed variables; health check and keepalive answered; " + burst);
        } finally {
            server.destroyForcibly();
        }
    }

    /** Starts the mod from a shell into which the server's lines were pasted, as a player would. */
    private static Process startMod(List<String> exports) throws IOException {
        String script = String.join("\n", exports) + "\nexec java -cp \"$0\" ModStandIn";
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script, System.getProperty("java.class.path"));
        shell.environment().keySet().removeIf(name -> name.startsWith("MC_MISSILE_"));
        return shell.start();
    }

    private static String errors(Process process) {
        return String.join("\n", process.errorReader().lines().toList());
    }

    /**
     * Gives the address of each guidance server by its number. Like the mod at start-up, it throws
     * on a variable that is missing and on a number with a space, and takes only "true" as true.
     */
    private static Map<Integer, String> readSettings() {
        Map<Integer, String> addresses = new HashMap<>();
        for (String word : variable("MC_MISSILE_GUIDANCE_CONNECTION_IDS").split(",")) {
            int number = Integer.parseInt(word);
            int port = Integer.parseInt(variable("MC_MISSILE_GUIDANCE_PORT"));
            boolean isLocal = "true".equals(System.getenv("MC_MISSILE_LOCALHOST_GUIDANCE_CONTROL"));
            String host = isLocal ? "127.0.0.1" : variable("MC_MISSILE_GUIDANCE_CONTROL_ADDRESS_PREFIX") + number;
            addresses.put(number, host + ":" + port);
        }
        return addresses;
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), name + " is not set");
    }

    /** Gives the distance of the burst from the target, in blocks. */
    private static double visit(String address) throws Exception {
        CountDownLatch keptAlive = watchForKeepalive();
        // The mod allows a ping 250 ms. A test machine may stall for longer, so this allows more.
        ManagedChannel channel = NettyChannelBuilder.forTarget(address)
                .usePlaintext()
                .keepAliveTime(500, TimeUnit.MILLISECONDS)
                .keepAliveTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .build();
        try {
            ByteString health = ClientCalls.blockingUnaryCall(
                    channel, method(MethodType.UNARY, "HealthCheck"), CallOptions.DEFAULT, ByteString.EMPTY);
            require(health.isEmpty(), "the health check has an empty answer");
            return fly(new Link(channel), keptAlive);
        } finally {
            channel.shutdownNow();
        }
    }

    private static double fly(Link link, CountDownLatch keptAlive) throws Exception {
        Rocket rocket = new Rocket();
        while (true) {
            UnknownFieldSet reply = link.ask(rocket.state(false));
            require(integer(reply, 1) == rocket.tick + 1, "replies count up from 1");
            require(integer(reply, 6) == 0, "the rocket is not disarmed");
            if (rocket.tick == 0) {
                UnknownFieldSet hardware = UnknownFieldSet.parseFrom(bytes(reply, 2));
                require(integer(hardware, 1) == 1 && integer(hardware, 5) == 1, "TNT and a seeker are chosen");
                require(bytes(hardware, 9).toStringUtf8().equals("pig"), "the seeker looks for a pig");
            }
            if (rocket.tick == 10) {
                // grpc-java pings only after ten quiet seconds, whatever it is asked for.
                require(keptAlive.await(PATIENCE_SECONDS, TimeUnit.SECONDS), "a keepalive ping is answered");
            }
            if (integer(reply, 5) == 1 || rocket.position[1] + rocket.velocity[1] < Rocket.GROUND) {
                break;
            }
            rocket.step(real(reply, 3), real(reply, 4));
            require(rocket.tick < 200, "the rocket arrives");
        }
        link.close(rocket.state(true));
        require(rocket.miss() <= 2.5, "the burst is within 2.5 blocks, not " + rocket.miss());
        return rocket.miss();
    }

    private static CountDownLatch watchForKeepalive() {
        CountDownLatch answered = new CountDownLatch(1);
        FRAMES.setLevel(Level.FINE);
        FRAMES.setFilter(entry -> {
            // 1234 marks the pings with which grpc-java measures bandwidth.
            String frame = String.valueOf(entry.getMessage());
            if (frame.contains("INBOUND PING: ack=true") && !frame.endsWith("bytes=1234")) {
                answered.countDown();
            }
            return false;
        });
        return answered;
    }

    private static final class Rocket {
        static final double GROUND = 64;
        private static final double[] GRAVITY = {0, -0.2, 0};
        private static final double[] TARGET_VELOCITY = {0.2, 0, -0.15};

        final double[] position = {10, GROUND + 1.62, -20};
        final double[] velocity = {0, 0, 0};
        int tick;
        private final double[] target = {-50, GROUND, 60};
        private final Random random = new Random(1);
        private float pitch = 5;
        private float yaw = -35;

        void step(double pitchTurn, double yawTurn) {
            tick++;
            double noise = tick > 1 ? 8 : 0;
            pitch += (float) (pitchTurn + noise * random.nextGaussian());
            yaw += (float) (yawTurn + noise * random.nextGaussian());
            double thrust = tick < 60 ? 0.4 * (1 + 0.01 * random.nextGaussian()) : 0;
            double up = Math.toRadians(pitch);
            double around = Math.toRadians(yaw);
            double[] nose = {Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)};
            for (int axis = 0; axis < 3; axis++) {
                velocity[axis] = 0.95 * (velocity[axis] + thrust * nose[axis] + GRAVITY[axis]);
                position[axis] += velocity[axis];
                target[axis] += TARGET_VELOCITY[axis];
            }
        }

        double miss() {
            return Math.hypot(Math.hypot(position[0] - target[0], position[1] - target[1]), position[2] - target[2]);
        }

        ByteString state(boolean destroyed) throws IOException {
            ByteString missile = message(out -> {
                out.writeString(1, "entity?ent=pig");
                out.writeInt32(2, 77);
                out.writeInt32(3, SERVER_NUMBER);
                out.writeInt32(4, 1176);
            });
            return message(out -> {
                out.writeBytes(3, missile);
                out.writeInt32(4, tick);
                out.writeBool(21, destroyed);
                if (!destroyed) {
                    writeReadings(out);
                }
            });
        }

        private void writeReadings(CodedOutputStream out) throws IOException {
            for (int axis = 0; axis < 3; axis++) {
                out.writeDouble(5 + axis, position[axis]);
                out.writeDouble(8 + axis, velocity[axis]);
            }
            out.writeDouble(11, pitch);
            out.writeDouble(12, yaw);
            if (tick > 0) {
                out.writeDouble(13, target[0]);
                out.writeDouble(15, target[1]);
                out.writeDouble(16, target[2]);
                out.writeBool(20, true);
                out.writeBool(22, true);
            }
        }
    }

    /** One rocket's stream. */
    private static final class Link implements StreamObserver<ByteString> {
        private final BlockingQueue<ByteString> replies = new LinkedBlockingQueue<>();
        private final CompletableFuture<Void> closed = new CompletableFuture<>();
        private final StreamObserver<ByteString> states;

        Link(ManagedChannel channel) {
            states = ClientCalls.asyncBidiStreamingCall(
                    channel.newCall(method(MethodType.BIDI_STREAMING, "GetGuidance"), CallOptions.DEFAULT), this);
        }

        UnknownFieldSet ask(ByteString state) throws Exception {
            states.onNext(state);
            ByteString reply = replies.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            require(reply != null, "each state is answered; the stream is " + closed);
            return UnknownFieldSet.parseFrom(reply);
        }

        void close(ByteString lastState) throws Exception {
            states.onNext(lastState);
            states.onCompleted();
            closed.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        }

        @Override
        public void onNext(ByteString reply) {
            replies.add(reply);
        }

        @Override
        public void onError(Throwable error) {
            closed.completeExceptionally(error);
        }

        @Override
        public void onCompleted() {
            closed.complete(null);
        }
    }

    private static final class Bytes implements MethodDescriptor.Marshaller<ByteString> {
        @Override
        public InputStream stream(ByteString message) {
            return message.newInput();
        }

        @Override
        public ByteString parse(InputStream stream) {
            try {
                return ByteString.readFrom(stream);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    private interface Fields {
        void write(CodedOutputStream out) throws IOException;
    }

    private static MethodDescriptor<ByteString, ByteString> method(MethodType type, String name) {
        return MethodDescriptor.newBuilder(new Bytes(), new Bytes())
                .setType(type)
                .setFullMethodName("mcmissile.guidance.Guidance/" + name)
                .build();
    }

    private static ByteString message(Fields fields) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        fields.write(out);
        out.flush();
        return bytes.toByteString();
    }

    private static long integer(UnknownFieldSet message, int field) {
        return first(message.getField(field).getVarintList(), 0L);
    }

    private static double real(UnknownFieldSet message, int field) {
        return Double.longBitsToDouble(first(message.getField(field).getFixed64List(), 0L));
    }

    private static ByteString bytes(UnknownFieldSet message, int field) {
        return first(message.getField(field).getLengthDelimitedList(), ByteString.EMPTY);
    }

    private static <T> T first(List<T> values, T absent) {
        return values.isEmpty() ? absent : values.get(0);
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError("expected: " + what);
        }
    }
}
