package io.github.idgen.engine;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.github.idgen.IdGenConfigurationException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * One generator's running totals and its log. The engines of all its tenants and periods report here, so that they add
 * no meters and an outage is logged once.
 */
public final class Monitor {

    private static final System.Logger LOG = System.getLogger(Monitor.class.getName());

    private final String generator;
    private final String prefix;
    private final Set<Engine> engines = ConcurrentHashMap.newKeySet();
    private final AtomicInteger failingEngines = new AtomicInteger();
    private final LongAdder issued = new LongAdder();
    private final LongAdder waits = new LongAdder();
    private final LongAdder regressions = new LongAdder();
    private final Timing succeeded = new Timing();
    private final Timing failed = new Timing();

    /** @param prefix that of the generator's properties */
    public Monitor(String generator, String prefix) {
        this.generator = generator;
        this.prefix = prefix;
    }

    /** Returns the exact number of IDs that callers got. The fast path counts nothing: this reads the cursors. */
    public long issued() {
        engines.forEach(Engine::countIssued);
        return issued.sum();
    }

    /** Returns how many calls had to wait. */
    public long waits() {
        return waits.sum();
    }

    /** Returns how often the store was seen to have lost data. */
    public long regressions() {
        return regressions.sum();
    }

    public Timing succeededReservations() {
        return succeeded;
    }

    public Timing failedReservations() {
        return failed;
    }

    /** Reports a store that must be durable and went back. */
    public void counterWentBack(Object store, String key, long reserved) {
        regressions.increment();
        LOG.log(
                ERROR,
                this + ": " + store + " has lost data. The counter '" + key + "' stood below " + reserved
                        + ", which this process had reserved, and is now lifted above it. Other processes may have"
                        + " issued IDs twice in between: check them, and raise start-at above the highest ID in use.");
    }

    /** Reports a loss that the store is built to survive. */
    public void lossSurvived(Object store) {
        regressions.increment();
        LOG.log(WARNING, this + ": " + store + " restarted, failed over or lost a key. IDs go on after a gap.");
    }

    /** Returns the problems with this generator's prefix on their keys. */
    IdGenConfigurationException inFull(IdGenConfigurationException misconfigured) {
        return new IdGenConfigurationException(misconfigured.problems().stream()
                .map(problem -> problem.under(prefix))
                .toList());
    }

    void watch(Engine engine) {
        engines.add(engine);
    }

    void forget(Engine engine) {
        engines.remove(engine);
    }

    void addIssued(long count) {
        issued.add(count);
    }

    void addWait() {
        waits.increment();
    }

    void outageBegan(String store, Throwable failure) {
        if (failingEngines.getAndIncrement() == 0) {
            LOG.log(
                    WARNING,
                    this + " cannot reserve IDs in " + store + " and will keep trying: " + Failures.describe(failure));
        }
    }

    /** @param recovered false if the engine just stopped trying */
    void outageEnded(String store, boolean recovered) {
        if (failingEngines.decrementAndGet() == 0 && recovered) {
            LOG.log(INFO, this + " reserves IDs in " + store + " again.");
        }
    }

    @Override
    public String toString() {
        return "ID generator '" + generator + "'";
    }

    /** How many reservations ended one way, and how long they took in all. */
    public static final class Timing {

        private final LongAdder count = new LongAdder();
        private final LongAdder nanos = new LongAdder();

        void add(long elapsedNanos) {
            count.increment();
            nanos.add(elapsedNanos);
        }

        public long count() {
            return count.sum();
        }

        public long totalNanos() {
            return nanos.sum();
        }
    }
}
