package io.github.idgen.engine;

/** Among which calls IDs rise. */
public enum Order {
    /** Strictly rising in this JVM. */
    PROCESS,

    /** Rising in each thread. Threads do not contend, so this scales with cores. */
    THREAD,

    /** Strictly rising across all processes. Nothing is reserved ahead, so every call waits for the store. */
    GLOBAL;

    /** Returns how many cursors serve callers: a power of two, with enough to spare that busy threads seldom meet. */
    public int lanes() {
        return this == THREAD ? Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8 : 1;
    }
}
