package io.github.idgen.counter;

import io.github.idgen.engine.Range;
import java.util.List;
import java.util.OptionalInt;

/** Where counted IDs come from: a counter, one of several servers, or a ticket table. */
@FunctionalInterface
public interface Reserver {

    /**
     * Durably reserves at least one ID and at most {@code count}.
     *
     * @param after every ID must be above this: the last that this generator reserved, or {@code start-at - 1}
     * @return the IDs, ascending
     */
    List<Range> reserve(long after, long count);

    /** Checks, without using up an ID, that the store is there and suits the settings. Runs before the first reservation. */
    default void check() {}

    /** Returns the first step that the store itself asks for, as {@link #check} found it. */
    default OptionalInt step() {
        return OptionalInt.empty();
    }
}
