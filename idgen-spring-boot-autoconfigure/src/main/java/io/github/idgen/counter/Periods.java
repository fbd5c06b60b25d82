package io.github.idgen.counter;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The calendar of a serial generator. An ID is its period's number followed by {@code digits} digits of serial. */
public record Periods(Reset reset, ZoneId zone, int digits) {

    /** The most characters that a period adds to a counter's key. */
    public static final int KEY_SUFFIX_LENGTH = 9;

    /**
     * One day, month or year.
     *
     * @param base the ID before the first
     * @param end the first Unix millisecond of the next period
     */
    public record Period(long number, long base, long capacity, long end) {

        public String key(String generatorKey) {
            return generatorKey + "@" + number;
        }

        public Bounds bounds(long startAt) {
            return new Bounds(
                    base,
                    startAt,
                    base + capacity,
                    "All " + capacity + " serial numbers of the period " + number
                            + " are taken. Raise digits, or wait for the next period.");
        }
    }

    public Period at(long millis) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone);
        long number = reset.numberOf(day);
        long end = reset.firstDayAfter(day).atStartOfDay(zone).toInstant().toEpochMilli();
        return new Period(number, number * span(), span() - 1, end);
    }

    /** Returns a step so small that the two in reserve at a restart are under 0.1% of a period. */
    public long largestStep() {
        return Math.max(1, (span() - 1) / 2000);
    }

    /** Returns steps with which one process's burst cannot take what is left of a period from the others. */
    public Steps limit(Steps steps) {
        return steps.within(largestStep(), 10 * largestStep());
    }

    /** Returns the difference between the IDs of two periods in a row. */
    public long span() {
        return (long) Math.pow(10, digits);
    }
}
