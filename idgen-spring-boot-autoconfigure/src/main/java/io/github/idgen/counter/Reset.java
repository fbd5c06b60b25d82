package io.github.idgen.counter;

import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** How often serial numbers begin again at 1. */
public enum Reset {
    /** No periods: one counter for ever. */
    NEVER(ChronoUnit.FOREVER, 0),

    /** Each day, with periods such as 20270102. */
    DAILY(ChronoUnit.DAYS, 8),

    /** Each month, with periods such as 202701. */
    MONTHLY(ChronoUnit.MONTHS, 6),

    /** Each year, with periods such as 2027. */
    YEARLY(ChronoUnit.YEARS, 4);

    private final ChronoUnit unit;
    private final int digits;

    Reset(ChronoUnit unit, int digits) {
        this.unit = unit;
        this.digits = digits;
    }

    /** Returns how many digits a period's number has. */
    public int digits() {
        return digits;
    }

    /** Returns how long a period's counter must be kept after its last use: far longer than any clock is wrong. */
    public Duration retention() {
        return unit.getDuration().plusDays(90);
    }

    long numberOf(LocalDate day) {
        long date = day.getYear() * 10_000L + day.getMonthValue() * 100L + day.getDayOfMonth();
        return date / (long) Math.pow(10, DAILY.digits - digits);
    }

    LocalDate firstDayAfter(LocalDate day) {
        LocalDate later = day.plus(1, unit);
        return switch (this) {
            case MONTHLY -> later.withDayOfMonth(1);
            case YEARLY -> later.withDayOfYear(1);
            case DAILY, NEVER -> later;
        };
    }
}
