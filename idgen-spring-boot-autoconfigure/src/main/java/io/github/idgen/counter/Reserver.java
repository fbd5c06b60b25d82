package io.github.idgen.counter;

import io.github.idgen.engine.Range;
import java.util.List;

/** Where counted IDs come from: a counter, one of several servers, or a ticket table. Called by one thread at a time. */
@FunctionalInterface
public interface Reserver {

    /**
     * Durably reserves at least one ID and at most {@code count}.
     *
     * @param after every ID must be above this: the last that this generator reserved, or {@code start-at - 1}
     * @return the IDs, ascending
     */
    List<Range> reserve(long after, long count);
}
