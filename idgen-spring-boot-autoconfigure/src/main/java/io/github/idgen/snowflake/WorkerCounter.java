package io.github.idgen.snowflake;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdsExhaustedException;
import io.github.idgen.SnowflakeLayout;
import io.github.idgen.engine.Monitor;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/**
 * A worker ID's counter in the store: the last Unix millisecond that any process has reserved for it. Used by one
 * background thread at a time.
 *
 * <p>Whoever finds the counter ahead of the clock takes only a small window. With full ones, every restart and every
 * process that shares the worker ID would push timestamps further into the future.
 */
final class WorkerCounter {

    /** How far beyond the clock a renewal reaches. */
    static final long AHEAD_MILLIS = 6000;

    static final long SMALL_WINDOW_MILLIS = 50;

    /** A window that ends sooner is topped up at once, since it would soon need renewing anyway. */
    private static final long ENOUGH_MILLIS = 4500;

    /** A counter this recent counts as in use: its holder may be about to extend it, or have a slower clock. */
    private static final long GRACE_MILLIS = 2000;

    private static final int MAX_CANDIDATES = 1024;
    private static final int MAX_RACES = 16;

    /** So many equal counters are not in use: the store has lifted them all, as Redis does after a loss. */
    private static final int MAX_TIES = 8;

    private record Candidate(int id, long counter) {}

    /** The Unix milliseconds from {@code start} up to, but not including, {@code end}. */
    record Window(long start, long end) {}

    private final CoordinationStore store;
    private final SnowflakeLayout layout;
    private final Positions positions;
    private final Clock clock;
    private final Monitor monitor;

    private volatile WorkerChoice worker;

    /** The last millisecond that we reserved, or 0 before the first. */
    private long last;

    /** Whether nobody else had reserved ahead of the clock when we last looked. */
    private boolean alone;

    WorkerCounter(CoordinationStore store, SnowflakeLayout layout, WorkerChoice worker, Clock clock, Monitor monitor) {
        this.store = store;
        this.layout = layout;
        this.positions = new Positions(layout);
        this.worker = worker;
        this.clock = clock;
        this.monitor = monitor;
    }

    /** Returns the worker ID, which is final once a window has been reserved. */
    WorkerChoice worker() {
        return worker;
    }

    /** Reserves at least {@code millis}, and enough to reach some seconds beyond the clock. */
    List<Window> reserve(long millis) {
        long now = clock.millis();
        if (now >= layout.end().toEpochMilli()) {
            throw exhausted();
        }
        List<Window> windows = new ArrayList<>(2);
        long from = nextFree(now);
        long wanted = Math.max(millis, alone ? now + AHEAD_MILLIS - from : 0);
        alone = false; // A call that fails may have moved the counter all the same.
        Window first = last == 0 && !worker.fixed() ? claim(now) : reserve(worker.id(), now, wanted);
        alone = first.start <= from;
        windows.add(keep(first));
        if (first.end < now + ENOUGH_MILLIS) {
            windows.add(keep(reserve(worker.id(), now, now + AHEAD_MILLIS - first.end)));
        }
        return windows;
    }

    /** Takes the first worker ID that nobody uses, from our own number on, or else shares the least used. */
    private Window claim(long now) {
        WorkerChoice preferred = worker;
        for (int races = 0; ; races++) {
            Candidate best = leastUsed(preferred.id(), now);
            Window window = reserve(best.id, now, SMALL_WINDOW_MILLIS);
            boolean won = window.start <= Math.max(best.counter + 1, nextFree(now));
            if (won || races == MAX_RACES) {
                String origin = best.id == preferred.id()
                        ? preferred.origin()
                        : "the store, as " + preferred.id() + " from " + preferred.origin() + " was in use";
                worker = new WorkerChoice(best.id, origin, true);
                return window;
            }
        }
    }

    private Candidate leastUsed(int preferred, long now) {
        Candidate best = new Candidate(preferred, Long.MAX_VALUE);
        int candidates = Math.min(layout.maxWorker() + 1, MAX_CANDIDATES);
        for (int i = 0, ties = 0; i < candidates && best.counter >= now - GRACE_MILLIS && ties < MAX_TIES; i++) {
            int id = (preferred + i) & layout.maxWorker();
            long counter = store.read(keyOf(id));
            ties += counter == best.counter ? 1 : 0;
            best = counter < best.counter ? new Candidate(id, counter) : best;
        }
        return best;
    }

    private Window reserve(int workerId, long now, long millis) {
        long from = nextFree(now);
        long count = positions.tickFrom(from + millis) - from;
        // Not above last - 1: a counter that went back is lifted, and yet shows it.
        long floor = from > last + 1 ? from - 1 : last - 1;
        long end = store.reserve(keyOf(workerId), floor, count) + 1;
        if (end - count <= last) {
            monitor.counterWentBack(store, keyOf(workerId), last);
        }
        return new Window(Math.max(end - count, from), end);
    }

    private Window keep(Window window) {
        last = window.end - 1;
        long end = Math.min(window.end, layout.end().toEpochMilli());
        if (window.start >= end) {
            throw exhausted();
        }
        return new Window(window.start, end);
    }

    /** Returns where a window would begin if nobody else used the counter. */
    private long nextFree(long now) {
        return Math.max(positions.millisOf(positions.at(now)), last + 1);
    }

    private IdsExhaustedException exhausted() {
        return new IdsExhaustedException("The layout (" + layout + ") ends at " + layout.end()
                + ", and the clock or the counter '" + keyOf(worker.id()) + "' has passed that. Check the clock.");
    }

    private static String keyOf(int workerId) {
        return CoordinationStore.RESERVED_PREFIX + "worker." + workerId;
    }
}
