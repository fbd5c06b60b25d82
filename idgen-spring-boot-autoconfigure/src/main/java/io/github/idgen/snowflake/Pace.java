package io.github.idgen.snowflake;

/**
 * Where timestamps would stand if load had not pushed them ahead: the line that {@code max-drift} is measured from. It
 * runs on elapsed time, so a clock that is set back, or a window that begins in the future, makes nobody wait.
 */
final class Pace {

    private long millis;
    private long updatedAtNanos;

    Pace(long nowNanos) {
        updatedAtNanos = nowNanos;
    }

    /**
     * Returns the line's present timestamp.
     *
     * @param reached the timestamp that IDs have reached: idle time earns no credit beyond it
     * @param next the timestamp at which they go on: a leap to the next window is not load
     */
    long update(long nowMillis, long nowNanos, long reached, long next) {
        long elapsed = (nowNanos - updatedAtNanos) / 1_000_000;
        updatedAtNanos += elapsed * 1_000_000;
        long borrowed = Math.max(0, reached - Math.max(nowMillis, millis + elapsed));
        millis = Math.max(nowMillis, next - borrowed);
        return millis;
    }
}
