package io.github.idgen.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.idgen.IdGenerationException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Issues the numbers that a {@link RangeSource} reserves, each once.
 *
 * <p>A call is one atomic add on a {@link Cursor}. When that runs out, the caller joins a line and calls {@link
 * #update}, as does every other event: it serves the line from the source, begins a reservation if one is due, and sets
 * the alarm. All state but the cursors changes there, under one lock that is never held during I/O.
 */
public final class Engine {

    /** The first reservation also loads drivers and creates tables, which no caller's timeout allows for. */
    private static final long START_TIMEOUT = SECONDS.toNanos(30);

    private enum Phase {
        /** The first reservation is under way. If it fails, so does the application's start. */
        STARTING,
        RUNNING,
        /** Replaced by another engine: serves late callers, but keeps no reserve. */
        RETIRED,
        STOPPED
    }

    private final Lanes lanes;
    /** The lane, if there is only one. Saves the fast path a look-up. */
    private final @Nullable Lane onlyLane;

    private final RangeSource source;
    private final Order order;
    private final long timeoutNanos;
    private final Monitor monitor;
    private final Scheduler scheduler;
    private final Executor executor;

    private final Lock lock = new ReentrantLock();
    private final Attempts attempts = new Attempts();
    private final Demand demand;
    private final Alarm alarm;
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private boolean outageReported;
    private volatile Phase phase = Phase.RUNNING;
    private volatile long lastServedAt;

    public Engine(RangeSource source, Order order, Duration timeout, Monitor monitor, Scheduler scheduler) {
        this.lanes = new Lanes(order.lanes());
        this.onlyLane = order.lanes() == 1 ? lanes.mine() : null;
        this.source = source;
        this.order = order;
        this.timeoutNanos = timeout.toNanos();
        this.monitor = monitor;
        this.scheduler = scheduler;
        this.executor = scheduler.executorFor(source.store());
        this.lastServedAt = scheduler.nanoTime();
        this.demand = new Demand(lastServedAt);
        this.alarm = new Alarm(scheduler, this::prefetch);
        monitor.watch(this);
    }

    public long next() {
        Lane lane = lane();
        long id = lane.cursor().next();
        return id != Cursor.NONE ? id : awaitOne(lane);
    }

    /** As {@link #next}, but skips to {@code floor + spread} if it is below {@code floor}. The source must skip too. */
    public long nextFrom(long floor, IntSupplier spread) {
        Lane lane = lane();
        long id = lane.cursor().nextFrom(floor, spread);
        return id != Cursor.NONE ? id : awaitOne(lane);
    }

    /** Fills {@code ids} from index {@code from} on, in ascending order. */
    public void fill(long[] ids, int from) {
        Lane lane = lane();
        int filled = lane.cursor().fill(ids, from);
        if (filled < ids.length) {
            awaitRest(new Waiter(lane, ids, filled));
        }
    }

    /** Begins the first reservation, as part of the application's start. */
    public void start() {
        update(() -> phase = Phase.STARTING);
    }

    /** Waits for the reservation that {@link #start} began, and throws if it failed. */
    public void awaitStart() {
        long beganAt = scheduler.nanoTime();
        try {
            if (firstAttempt.await(patience(), NANOSECONDS) && phase != Phase.STARTING) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw refusal(scheduler.nanoTime() - beganAt);
    }

    /** Begins a reservation if one is due. */
    public void prefetch() {
        update(() -> {});
    }

    /** Gives up the reserve and stops all background work, but still serves a caller that comes late. */
    public void retire() {
        end(Phase.RETIRED);
    }

    /** Fails all calls, waiting ones too. */
    public void stop() {
        end(Phase.STOPPED);
    }

    private void end(Phase last) {
        update(() -> phase = phase == Phase.STOPPED ? phase : last);
        monitor.forget(this);
    }

    public boolean isRetired() {
        return phase == Phase.RETIRED;
    }

    public Monitor monitor() {
        return monitor;
    }

    public Status status() {
        return locked(() -> {
            long now = scheduler.nanoTime();
            count(now);
            Status.Supply supply = source.supply(lanes.remaining());
            String trouble = attempts.trouble(now, timeoutNanos);
            boolean canIssue = phase != Phase.STOPPED && (supply.buffered() > 0 || trouble == null);
            return new Status(source.store(), canIssue, trouble, demand.perSecond(), supply);
        });
    }

    /** Brings the monitor's count of issued IDs up to date. */
    void countIssued() {
        locked(() -> count(scheduler.nanoTime()));
    }

    private long count(long now) {
        long added = demand.update(lanes.issued(), now);
        monitor.addIssued(added);
        return added;
    }

    private Lane lane() {
        return onlyLane != null ? onlyLane : lanes.mine();
    }

    private long awaitOne(Lane lane) {
        long[] id = new long[1];
        awaitRest(new Waiter(lane, id, 0));
        return id[0];
    }

    private void awaitRest(Waiter waiter) {
        boolean mustWait = update(() -> {
            waiter.reservationsBefore = attempts.begun();
            lanes.join(waiter);
        });
        if (mustWait) {
            monitor.addWait();
        }
        await(waiter);
    }

    /** The timeout counts from the last progress of the line, so that a long line at a healthy store is no error. */
    private void await(Waiter waiter) {
        long arrivedAt = scheduler.nanoTime();
        while (waiter.outcome == Waiter.Outcome.PENDING) {
            long now = scheduler.nanoTime();
            long left = patience() - Math.min(now - arrivedAt, now - lastServedAt);
            if (left > 0 && !Thread.currentThread().isInterrupted()) {
                scheduler.park(left);
            } else {
                update(() -> lanes.leave(waiter));
            }
        }
        if (waiter.outcome == Waiter.Outcome.REFUSED) {
            throw refusal(scheduler.nanoTime() - arrivedAt);
        }
    }

    private long patience() {
        return phase == Phase.STARTING ? Math.max(timeoutNanos, START_TIMEOUT) : timeoutNanos;
    }

    /** Returns whether callers were left waiting, as the last in line then is. */
    private boolean update(Runnable change) {
        List<Runnable> afterwards = new ArrayList<>();
        boolean waiting;
        lock.lock();
        try {
            change.run();
            long now = scheduler.nanoTime();
            serve(now, afterwards);
            waiting = lanes.awaited() > 0;
            count(now);
            reportOutage(afterwards);
            if (phase != Phase.STOPPED && (phase != Phase.RETIRED || waiting)) {
                reserveIfDue(now, afterwards);
            } else {
                alarm.cancel();
            }
        } finally {
            lock.unlock();
        }
        afterwards.forEach(Runnable::run);
        return waiting;
    }

    private <T> T locked(Supplier<T> read) {
        lock.lock();
        try {
            return read.get();
        } finally {
            lock.unlock();
        }
    }

    private void serve(long now, List<Runnable> afterwards) {
        // In global order, only a reservation that began after a caller arrived is sure to be above all earlier IDs.
        long latest = order == Order.GLOBAL ? attempts.begun() : Long.MAX_VALUE;
        if (phase != Phase.STOPPED && lanes.serve(source, latest, afterwards)) {
            lastServedAt = now;
        }
        if (order == Order.GLOBAL) {
            while (source.take(Long.MAX_VALUE) != null) {
                // What is left over would be stale for the next caller.
            }
        }
        if (phase == Phase.RETIRED || phase == Phase.STOPPED) {
            lanes.clear();
        }
        if (isHopeless()) {
            lanes.refuseAll(afterwards);
        }
    }

    /** Whether waiting would only put off the error. */
    private boolean isHopeless() {
        return phase == Phase.STOPPED
                || attempts.failedForGood()
                || (phase == Phase.STARTING && attempts.failure() != null);
    }

    private void reportOutage(List<Runnable> afterwards) {
        boolean running = phase == Phase.RUNNING;
        Throwable failure = running ? attempts.failure() : null;
        if (outageReported != (failure != null)) {
            outageReported = failure != null;
            afterwards.add(
                    failure != null
                            ? () -> monitor.outageBegan(source.store(), failure)
                            : () -> monitor.outageEnded(source.store(), running));
        }
    }

    private void reserveIfDue(long now, List<Runnable> afterwards) {
        if (attempts.nanosUntilNext(now) == 0) {
            RangeSource.Reservation reservation = source.due(demand, lanes.awaited());
            if (reservation != null) {
                attempts.begin(now);
                afterwards.add(0, () -> launch(reservation));
            }
        }
        long pause = attempts.nanosUntilNext(now);
        alarm.ringWithin(Math.min(pause > 0 ? pause : RangeSource.NEVER, source.nanosUntilChange(lanes.awaited())));
    }

    private void launch(RangeSource.Reservation reservation) {
        try {
            executor.execute(() -> reserve(reservation));
        } catch (Throwable noThread) {
            endAttempt(noThread);
        }
    }

    private void reserve(RangeSource.Reservation reservation) {
        long beganAt = scheduler.nanoTime();
        try {
            Runnable addResult = reservation.make();
            monitor.succeededReservations().add(scheduler.nanoTime() - beganAt);
            // Wakes the line before the next attempt can begin, so that those who come straight back share that one.
            update(() -> {
                attempts.succeed();
                addResult.run();
                phase = phase == Phase.STARTING ? Phase.RUNNING : phase;
            });
        } catch (Throwable failure) { // Errors too: an attempt that never ended would stop all later ones.
            monitor.failedReservations().add(scheduler.nanoTime() - beganAt);
            endAttempt(failure);
            return;
        }
        endAttempt(null);
    }

    private void endAttempt(@Nullable Throwable failure) {
        update(() -> attempts.end(failure, scheduler.nanoTime()));
        firstAttempt.countDown();
    }

    private IdGenerationException refusal(long waitedNanos) {
        if (phase == Phase.STOPPED) {
            return new IdGenerationException(monitor + " is closed: its application context has shut down.");
        }
        return locked(() -> attempts.explain(monitor, source.store(), waitedNanos));
    }
}
