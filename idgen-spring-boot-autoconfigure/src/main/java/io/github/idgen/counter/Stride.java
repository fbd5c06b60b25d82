package io.github.idgen.counter;

import io.github.idgen.engine.Range;
import org.jspecify.annotations.Nullable;

/** The IDs with {@code id % size == offset}: one server's share of all numbers. */
public record Stride(int size, int offset) {

    /** Every number. */
    public static final Stride NONE = new Stride(1, 0);

    /** Returns this share of the numbers above {@code after} and up to {@code last}, or null if it is empty. */
    @Nullable
    Range within(long after, long last) {
        long gap = Math.floorMod(offset - after - 1, (long) size);
        long room = last - after - 1 - gap;
        return room < 0 ? null : new Range(after + 1 + gap, room / size + 1, size);
    }

    @Override
    public String toString() {
        return "stride " + size + " and offset " + offset;
    }
}
