package io.github.idgen.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.idgen.CoordinationStore;
import java.util.Locale;
import java.util.UUID;
import java.util.function.LongConsumer;

/** A setting that a store remembers, as a positive long, because changing it could repeat IDs. */
public final class RecordedSetting {

    private final CoordinationStore store;
    private final String key;

    /** @param kind six letters, so that the store's key has 49 characters however long the generator's is */
    public RecordedSetting(CoordinationStore store, String kind, String generatorKey) {
        // In lower case, since some databases take keys that differ only in case for the same counter.
        byte[] name = generatorKey.toLowerCase(Locale.ROOT).getBytes(UTF_8);
        this.store = store;
        this.key = CoordinationStore.RESERVED_PREFIX + kind + "." + UUID.nameUUIDFromBytes(name);
    }

    /** Returns the recorded value, or 0. */
    public long read() {
        return store.read(key);
    }

    /**
     * Records a value.
     *
     * @param checkChange is given the value to be replaced, 0 if there is none, and throws to refuse
     */
    public void record(long value, LongConsumer checkChange) {
        for (long recorded = read(); recorded != value; recorded = read()) {
            checkChange.accept(recorded);
            if (store.compareAndSet(key, recorded, value)) {
                return;
            }
        }
    }

    @Override
    public String toString() {
        return "the record '" + key + "' in " + store;
    }
}
