package io.github.idgen.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.idgen.CounterStore;
import io.github.idgen.IdsExhaustedException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every store must do. Each test takes new keys, so all tests of a class can share one server. */
public abstract class CounterStoreContract {

    private static final AtomicInteger KEYS = new AtomicInteger(1000);

    /** Returns a new client of the one store under test, as another process would have. The subclass closes it. */
    protected abstract CounterStore open();

    /** Returns a key that was never used. It is a number, which suits every store. */
    protected String newKey() {
        return String.valueOf(KEYS.incrementAndGet());
    }

    /** Returns the largest number that a counter can give out. */
    protected long largest() {
        return Long.MAX_VALUE;
    }

    @Test
    void countsFromZero() {
        CounterStore store = open();
        String key = newKey();
        assertThat(store.reserve(key, 0, 10)).isEqualTo(10);
        assertThat(store.reserve(key, 0, 1)).isEqualTo(11);
    }

    @Test
    void floorLiftsACounterAndNeverLowersIt() {
        CounterStore store = open();
        String key = newKey();
        assertThat(store.reserve(key, 100, 10)).isEqualTo(110);
        assertThat(store.reserve(key, 50, 10)).isEqualTo(120);
        assertThat(store.reserve(key, 120, 10)).isEqualTo(130);
        assertThat(store.reserve(key, 500, 1)).isEqualTo(501);
    }

    @Test
    void eachKeyHasItsOwnCounter() {
        CounterStore store = open();
        store.reserve(newKey(), 0, 10);
        assertThat(store.reserve(newKey(), 0, 3)).isEqualTo(3);
    }

    @Test
    void anotherClientCountsOn() {
        String key = newKey();
        open().reserve(key, 0, 10);
        assertThat(open().reserve(key, 0, 10)).isEqualTo(20);
    }

    @Test
    void isExactWhereDoublesAreNot() {
        CounterStore store = open();
        String key = newKey();
        long limit = 1L << 53;
        assertThat(store.reserve(key, limit, 1)).isEqualTo(limit + 1);
        assertThat(store.reserve(key, limit, 1)).isEqualTo(limit + 2);
        assertThat(store.reserve(key, limit + 3, 1)).isEqualTo(limit + 4);
    }

    @Test
    void overflowLeavesTheRestToBeTaken() {
        CounterStore store = open();
        String key = newKey();
        assertThat(store.reserve(key, largest() - 10, 4)).isEqualTo(largest() - 6);
        assertThatExceptionOfType(IdsExhaustedException.class).isThrownBy(() -> store.reserve(key, 0, 7));
        assertThat(store.reserve(key, 0, 6)).isEqualTo(largest());
        assertThatExceptionOfType(IdsExhaustedException.class).isThrownBy(() -> store.reserve(key, 0, 1));
    }

    @Test
    void floorWithNoRoomAboveItIsAnOverflow() {
        CounterStore store = open();
        assertThatExceptionOfType(IdsExhaustedException.class)
                .isThrownBy(() -> store.reserve(newKey(), Long.MAX_VALUE, 1));
    }

    @Test
    void clientsThatRaceForANewKeyNeverOverlap() throws Exception {
        String key = newKey();
        List<Callable<List<Long>>> clients = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            CounterStore store = open();
            store.reserve(newKey(), 0, 1);
            clients.add(() ->
                    Stream.generate(() -> store.reserve(key, 0, 5)).limit(10).toList());
        }
        assertThat(race(clients).stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.rangeClosed(1, 80).mapToObj(n -> n * 5).toList());
    }

    /** Starts the tasks at the same moment, each on its own thread, and returns their results in order. */
    public static <T> List<T> race(List<Callable<T>> tasks) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CyclicBarrier start = new CyclicBarrier(tasks.size());
            List<Future<T>> running = new ArrayList<>();
            for (Callable<T> task : tasks) {
                running.add(threads.submit(() -> {
                    start.await();
                    return task.call();
                }));
            }
            List<T> results = new ArrayList<>();
            for (Future<T> result : running) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
