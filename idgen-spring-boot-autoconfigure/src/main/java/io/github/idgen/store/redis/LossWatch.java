package io.github.idgen.store.redis;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.idgen.store.redis.Script.Reply;
import java.util.Map;

/** Reports losses. Safety does not rest on it: the scripts deal with a loss whether or not a process sees it. */
final class LossWatch {

    private final Runnable onLoss;

    /** Bounded, because tenants and periods bring ever more keys. */
    private final Map<String, String> lives = Caffeine.newBuilder()
            .maximumSize(10_000)
            .executor(Runnable::run)
            .<String, String>build()
            .asMap();

    LossWatch(Runnable onLoss) {
        this.onLoss = onLoss;
    }

    /** Takes a reply that begins {@code STATUS LIFE CHANGED}. */
    void observe(String key, Reply reply) {
        String life = reply.word(1);
        String before = lives.put(key, life);
        if (Boolean.parseBoolean(reply.word(2)) || (before != null && !before.equals(life))) {
            onLoss.run();
        }
    }
}
