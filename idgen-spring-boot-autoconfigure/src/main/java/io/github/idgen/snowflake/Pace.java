package io.github.idgen.snowflake;

/**
 * Where timestamps would stand if load had not pushed them ahead: the line that {@code max-drift} is measured from. It
 * runs on elapsed time, so a clock that is set back, or a window that begins in the future, makes nobody wait.
 */
final class Pace {

    /** Above every timestamp until the first leap, so that the first window, wherever it begins, is not load. */
    private long millis = Long.MAX_VALUE;

    private long updatedAtNanos;

    Pace(long nowNanos) {
        updatedAtNanos = nowNanos;
    }

    /** @param reached the timestamp that IDs have reached: idle time earns no credit beyond it */
    long update(long nowMillis, long nowNanos, long reached) {
        long elapsed = (nowNanos - updatedAtNanos) / 1_000_000;
        updatedAtNanos += elapsed * 1_000_000;
        millis = Math.max(nowMillis, Math.min(millis + elapsed, reached));
        return millis;
    }

    /** Timestamps leap from one window to the next, and that is not load. */
    void leap(long from, long to) {
        millis = to - Math.max(0, from - millis);
    }
}
