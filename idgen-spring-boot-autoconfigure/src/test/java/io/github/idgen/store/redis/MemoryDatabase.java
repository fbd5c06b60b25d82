package io.github.idgen.store.redis;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdsExhaustedException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A database that lets a test act at the moment between the reserving of a block and its install. */
final class MemoryDatabase implements CoordinationStore {

    final AtomicInteger blocks = new AtomicInteger();

    private final Map<String, Long> rows = new HashMap<>();
    private final AtomicReference<Runnable> afterNextBlock = new AtomicReference<>(() -> {});
    private final long largest;

    MemoryDatabase() {
        this(Long.MAX_VALUE);
    }

    MemoryDatabase(long largest) {
        this.largest = largest;
    }

    void afterNextBlock(Runnable action) {
        afterNextBlock.set(action);
    }

    @Override
    public long reserve(String key, long floor, long count) {
        long value = add(key, floor, count);
        blocks.incrementAndGet();
        afterNextBlock.getAndSet(() -> {}).run();
        return value;
    }

    private synchronized long add(String key, long floor, long count) {
        long from = Math.max(read(key), floor);
        if (count > largest - from) {
            throw new IdsExhaustedException("The row is full.");
        }
        rows.put(key, from + count);
        return from + count;
    }

    @Override
    public synchronized long read(String key) {
        return rows.getOrDefault(key, 0L);
    }

    @Override
    public synchronized boolean compareAndSet(String key, long expected, long value) {
        boolean same = read(key) == expected;
        if (same) {
            rows.put(key, value);
        }
        return same;
    }
}
