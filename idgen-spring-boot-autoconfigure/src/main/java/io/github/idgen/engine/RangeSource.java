package io.github.idgen.engine;

import org.jspecify.annotations.Nullable;

/**
 * What a range means: the IDs that are reserved but not yet in a cursor, and the rule for reserving more. The engine
 * calls these methods under its lock, so they do no I/O and need no locking of their own.
 */
public interface RangeSource {

    /** What {@link #nanosUntilChange} returns when only use changes anything. */
    long NEVER = Long.MAX_VALUE;

    /** The most IDs that {@link #take} may return. Leaves a cursor room for callers that run past its end. */
    long MAX_RANGE = 1 << 30;

    /** Names the store in messages. Sources with the same name share their background threads. */
    String store();

    /**
     * Removes and returns the next IDs, all above those it returned before, or null if there are none for now. The
     * engine asks what is {@link #due} only when a range runs out, so a range should be a small part of the reserve.
     *
     * @param wanted how many the first caller in line lacks; the range may have more or fewer
     */
    @Nullable
    Range take(long wanted);

    /**
     * Returns the reservation to make now, if any. Not called while another is under way.
     *
     * @param awaited how many IDs callers are waiting for
     */
    @Nullable
    Reservation due(Demand demand, long awaited);

    /** Returns in how long the passing of time alone may change the answer of {@link #take} or {@link #due}. */
    default long nanosUntilChange(long awaited) {
        return NEVER;
    }

    /** Returns what is reserved, given how many of the IDs that were taken are not issued yet. */
    Status.Supply supply(long inCursors);

    /** One visit to the store. */
    @FunctionalInterface
    interface Reservation {

        /** Runs on a background thread, outside the lock. Returns the step that adds the result, under the lock. */
        Runnable make();
    }
}
