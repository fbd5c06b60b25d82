package io.github.idgen.store.redis;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdStoreUnavailableException;
import io.github.idgen.store.redis.Script.Reply;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Snowflake workers' counters, which need no database because the server's clock bounds what a loss can have taken.
 *
 * <p>Two rules make that so, however quickly losses follow each other. No window is granted that ends more than the
 * lead ahead of the clock. After a loss, windows begin the lead ahead of the moment when it was found. So the first
 * window after a loss has to wait for the clock, for as long as the window is wide.
 */
final class WorkerStore implements CoordinationStore {

    private static final String WORKER_PREFIX = RESERVED_PREFIX + "worker.";

    /** One hash for all workers, so that eviction takes all or none. */
    private static final String HASH = RESERVED_PREFIX + "workers";

    private static final Script WORKER = new Script("worker");

    private final Link link;
    private final CoordinationStore settings;
    private final Duration lead;
    private final LossWatch losses;
    private final String random = UUID.randomUUID().toString();

    WorkerStore(Link link, CoordinationStore settings, Duration lead, LossWatch losses) {
        this.link = link;
        this.settings = settings;
        this.lead = lead;
        this.losses = losses;
    }

    @Override
    public long reserve(String key, long floor, long count) {
        return isWorker(key) ? run(key, "reserve", floor, count).number(3) : settings.reserve(key, floor, count);
    }

    @Override
    public long read(String key) {
        return isWorker(key) ? run(key, "read", 0, 0).number(3) : settings.read(key);
    }

    @Override
    public boolean compareAndSet(String key, long expected, long value) {
        return isWorker(key)
                ? run(key, "swap", expected, value).status().equals("ok")
                : settings.compareAndSet(key, expected, value);
    }

    private static boolean isWorker(String key) {
        return key.startsWith(WORKER_PREFIX);
    }

    private Reply run(String key, String operation, long first, long second) {
        var patience = new Patience();
        while (true) {
            Reply reply = WORKER.run(link, List.of(HASH), key, lead.toMillis(), random, operation, first, second);
            losses.observe(HASH, reply);
            if (!reply.status().equals("early")) {
                return reply;
            }
            if (!patience.sleep(reply.number(3))) {
                throw new IdStoreUnavailableException("The next window of " + key + " would end "
                        + (lead.toMillis() + reply.number(3)) + " ms ahead of the clock of " + link + ", and only "
                        + lead.toMillis() + " ms is safe. If this lasts, bring that clock and this host's into step.");
            }
        }
    }

    @Override
    public String toString() {
        return link.toString();
    }
}
