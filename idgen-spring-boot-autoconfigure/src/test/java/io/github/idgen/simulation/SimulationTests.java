package io.github.idgen.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.CounterStore;
import io.github.idgen.Logged;
import io.github.idgen.counter.Periods;
import io.github.idgen.counter.Reset;
import io.github.idgen.counter.Steps;
import io.github.idgen.engine.Order;
import io.github.idgen.store.redis.RedisServer;
import io.github.idgen.testing.TestRedis;
import java.time.ZoneId;
import java.util.Random;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Add {@code -Dseeds=100000} for a longer run, or {@code -Dseed=N} to repeat one that failed. */
class SimulationTests {

    private static final int SEEDS = Integer.getInteger("seeds", 1000);

    private static final Simulation.Starter COUNTER = (node, store, random) -> {
        int step = 1 + random.nextInt(50);
        Order order = random.nextBoolean() ? Order.PROCESS : Order.THREAD;
        return node.counter(store, Steps.between(step, random.nextBoolean() ? step : 10_000), order);
    };

    private static final Simulation.Starter GLOBAL =
            (node, store, random) -> node.counter(store, Node.STEPS, Order.GLOBAL);

    @RegisterExtension
    final Logged log = new Logged();

    @Test
    void snowflake() {
        runAll(
                SEEDS,
                seed -> inMemory(
                                seed,
                                (node, store, random) -> node.snowflake(
                                        store, Simulation.TIGHT, random.nextInt(2), random.nextBoolean()))
                        .withTimestamps());
    }

    @Test
    void counters() {
        runAll(SEEDS, seed -> inMemory(seed, COUNTER));
    }

    @Test
    void globalOrder() {
        runAll(SEEDS, seed -> inMemory(seed, GLOBAL).inGlobalOrder());
    }

    @Test
    void serialsAroundMidnight() {
        Periods days = new Periods(Reset.DAILY, ZoneId.of("+11:59:30"), 6);
        runAll(SEEDS, seed -> inMemory(seed, (node, store, random) -> node.serial(store, days)));
    }

    /** On a real server, since the scripts are what keeps the promise. */
    @Test
    void redisThatForgets() {
        try (TestRedis redis = TestRedis.start("--enable-debug-command", "yes");
                RedisServer server = RedisServer.at(redis.url())) {
            runAll(SEEDS / 20, seed -> {
                redis.call("FLUSHALL");
                redis.call("SAVE");
                MemoryStore database = new MemoryStore();
                CounterStore counters = server.backedBy(database, () -> {});
                Random random = new Random(seed);
                Simulation simulation = seed % 2 == 0
                        ? new Simulation(seed, counters, database, COUNTER)
                        : new Simulation(seed, counters, database, GLOBAL).inGlobalOrder();
                return simulation.forgetting(() -> forget(redis, random));
            });
        }
    }

    private static void forget(TestRedis redis, Random random) {
        switch (random.nextInt(5)) {
            case 0 -> redis.call("DEL", "key");
            case 1 -> redis.call("DEL", "idgen.block.{key}");
            case 2 -> redis.call("SAVE");
            default -> { // As after a restart or a failover: old data, under a new history.
                redis.call("DEBUG", "RELOAD", "NOSAVE");
                redis.call("DEBUG", "CHANGE-REPL-ID");
            }
        }
    }

    private static Simulation inMemory(long seed, Simulation.Starter starter) {
        MemoryStore store = new MemoryStore();
        return new Simulation(seed, store, store, starter);
    }

    private static void runAll(int seeds, LongFunction<Simulation> simulations) {
        Long only = Long.getLong("seed");
        for (long seed = only == null ? 1 : only; seed <= (only == null ? seeds : only); seed++) {
            try {
                assertThat(simulations.apply(seed).run()).isGreaterThan(900);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("Repeat with -Dseed=" + seed + ": " + failure, failure);
            }
        }
    }
}
