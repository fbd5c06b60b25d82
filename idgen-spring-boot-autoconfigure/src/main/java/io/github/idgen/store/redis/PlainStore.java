package io.github.idgen.store.redis;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdsExhaustedException;
import io.github.idgen.store.redis.Script.Reply;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Each counter is a plain integer under its key. */
final class PlainStore implements CoordinationStore {

    private static final Log LOG = LogFactory.getLog(PlainStore.class);

    private static final Script RESERVE = new Script("plain-reserve");
    private static final Script READ = new Script("plain-read");
    private static final Script SWAP = new Script("plain-swap");

    private final Link link;
    private final long keepForMillis;

    PlainStore(Link link, long keepForMillis) {
        this.link = link;
        this.keepForMillis = keepForMillis;
    }

    @Override
    public long reserve(String key, long floor, long count) {
        Reply reply = RESERVE.run(link, List.of(key), floor, count, keepForMillis);
        if (reply.status().equals("exhausted")) {
            throw exhausted(link, key, count);
        }
        if (reply.status().equals("created")) {
            LOG.info("Created the counter '" + key + "' in " + link);
        }
        return reply.number(1);
    }

    static IdsExhaustedException exhausted(Link link, String key, long count) {
        return new IdsExhaustedException("The counter '" + key + "' in " + link + " has no room for " + count
                + " more below " + Long.MAX_VALUE + ".");
    }

    @Override
    public long read(String key) {
        return READ.run(link, List.of(key)).number(0);
    }

    @Override
    public boolean compareAndSet(String key, long expected, long value) {
        return SWAP.run(link, List.of(key), expected, value, keepForMillis)
                .status()
                .equals("ok");
    }

    @Override
    public String toString() {
        return link.toString();
    }
}
