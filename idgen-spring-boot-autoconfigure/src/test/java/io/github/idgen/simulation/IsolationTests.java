package io.github.idgen.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.github.idgen.CounterStore;
import io.github.idgen.IdFormat;
import io.github.idgen.IdGenerator;
import io.github.idgen.IdStoreUnavailableException;
import io.github.idgen.SnowflakeLayout;
import io.github.idgen.counter.AnyServer;
import io.github.idgen.counter.Bounds;
import io.github.idgen.counter.Counter;
import io.github.idgen.counter.CounterSource;
import io.github.idgen.counter.Stride;
import io.github.idgen.counter.Tenants;
import io.github.idgen.engine.Engine;
import io.github.idgen.engine.ManagedGenerator;
import io.github.idgen.engine.Order;
import io.github.idgen.engine.Range;
import io.github.idgen.engine.Scheduler;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What one caller, thread or server suffers must not spread to the others. */
class IsolationTests {

    private final World world = new World();
    private final Node node = world.node();
    private final MemoryStore store = new MemoryStore();

    @Test
    void tenantIdsRiseWhenTheTenantIsEvictedDuringACall() {
        Runnable[] afterLookUp = {() -> {}};
        Tenants tenants = new Tenants(
                "key",
                50,
                key -> new ManagedGenerator(IdFormat.DECIMAL) {
                    private final Engine engine = node.engine(store, key, Bounds.from(1), Node.STEPS, Order.PROCESS);

                    @Override
                    public Engine engine() {
                        return engine;
                    }

                    @Override
                    public long nextId() {
                        Runnable once = afterLookUp[0];
                        afterLookUp[0] = () -> {};
                        once.run();
                        return engine.next();
                    }
                },
                IdFormat.DECIMAL,
                node);
        IdGenerator ids = tenants.get("a");
        afterLookUp[0] = () -> {
            world.pass(Duration.ofHours(2)); // Stands in for an eviction by size.
            ids.nextId();
        };
        long first = ids.nextId();
        assertThat(ids.nextId()).isGreaterThan(first);
    }

    @Test
    void recoversAfterAThreadCouldNotBeStarted() {
        AtomicBoolean failOnce = new AtomicBoolean(true);
        Scheduler scheduler = new Scheduler() {
            @Override
            public long nanoTime() {
                return node.nanoTime();
            }

            @Override
            public Future<?> schedule(Runnable task, long delayNanos) {
                return node.schedule(task, delayNanos);
            }

            @Override
            public Executor executorFor(String name) {
                return task -> {
                    if (failOnce.getAndSet(false)) {
                        throw new OutOfMemoryError("unable to create native thread");
                    }
                    node.executorFor(name).execute(task);
                };
            }

            @Override
            public void park(long nanos) {
                node.park(nanos);
            }
        };
        CounterSource source = new CounterSource("store", counter(store), Bounds.from(1), Node.STEPS, Order.PROCESS);
        Engine engine = new Engine(source, Order.PROCESS, Node.TIMEOUT, node.monitor, scheduler);
        catchThrowable(engine::next);
        world.pass(Duration.ofHours(1));
        assertThat(engine.next()).isPositive();
    }

    @Test
    void oneFailureOfTheGoodServerDoesNotWaitForTheHangingOne() {
        AtomicBoolean failOnce = new AtomicBoolean(true);
        CounterStore good = (key, floor, count) -> {
            if (failOnce.getAndSet(false)) {
                throw new IllegalStateException("connection reset");
            }
            return store.reserve(key, floor, count);
        };
        AnyServer any = new AnyServer(
                List.of(
                        new AnyServer.Server("good", counter(good), Runnable::run),
                        new AnyServer.Server("hanging", counter(store), task -> {})),
                Duration.ofMillis(100),
                new HashSet<>());
        assertThat(assertTimeoutPreemptively(Duration.ofSeconds(30), () -> any.reserve(0, 10)))
                .containsExactly(new Range(1, 10, 1));
    }

    @Test
    void healthIsDownWhenOnlyAnIdleLaneHasIds() throws InterruptedException {
        ManagedGenerator ids = node.counter(store, Node.STEPS, Order.THREAD);
        Thread other = new Thread(ids::nextId);
        while ((other.getId() - Thread.currentThread().getId()) % Order.THREAD.lanes() == 0) {
            other = new Thread(ids::nextId);
        }
        other.start();
        other.join();
        store.down(true);
        assertThatThrownBy(() -> ids.nextIds(5000)).isInstanceOf(IdStoreUnavailableException.class);
        world.pass(Duration.ofMinutes(10));
        assertThatThrownBy(ids::nextId).isInstanceOf(IdStoreUnavailableException.class);
        assertThat(ids.engine().status().canIssue()).isFalse();
    }

    @Test
    void aCallBehindALargeBatchKeepsItsTimeout() {
        ManagedGenerator ids = node.snowflake(store, SnowflakeLayout.JS_SAFE, 7, true);
        Duration[] waited = {Duration.ZERO};
        node.schedule(() -> waited[0] = world.time(ids::nextId), 100_000_000);
        ids.nextIds(3_000_000);
        assertThat(waited[0]).isPositive().isLessThan(Duration.ofMillis(100));
    }

    private Counter counter(CounterStore in) {
        return new Counter(in, "key", any -> new Counter.Terms(Stride.NONE, OptionalInt.empty()), node.monitor);
    }
}
