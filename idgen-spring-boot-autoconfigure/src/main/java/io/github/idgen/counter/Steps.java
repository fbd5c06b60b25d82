package io.github.idgen.counter;

/**
 * How many IDs to reserve, and when. Reserving begins when the reserve falls below twice the recent demand, and fills it
 * to three times that: six to nine minutes under steady use. Recent demand is never more than was issued, so a restart
 * skips at most two steps and three times what the process issued.
 *
 * @param first the smallest reservation
 * @param largest the largest one, unless waiting callers need more
 * @param mostAhead no reservation is made ahead of use while the reserve is this large
 */
public record Steps(long first, long largest, long mostAhead) {

    /** Nothing ahead, and exactly what the waiting callers need. */
    public static final Steps ON_DEMAND = new Steps(1, 1, 0);

    /** A range in a cursor is at most this share of the low-water mark, so that the mark is noticed in time. */
    private static final int SLICES = 16;

    /** Equal values fix the step, and the reserve then stays within two of them. */
    public static Steps between(long first, long largest) {
        return new Steps(first, largest, first == largest ? first : Long.MAX_VALUE);
    }

    /** Returns these steps with another first one, as far as the largest allows. */
    Steps from(long step) {
        return new Steps(Math.min(step, largest), largest, mostAhead);
    }

    /** Returns these steps within lower limits. */
    public Steps within(long largestStep, long largestReserve) {
        return new Steps(
                Math.min(first, largestStep), Math.min(largest, largestStep), Math.min(mostAhead, largestReserve));
    }

    long lowWater(long recent) {
        return Math.min(mostAhead, Math.max((first + 1) / 2, 2 * recent));
    }

    /** Covers all waiting callers in one trip, in whole steps, however small the step is. */
    long next(long recent, long inReserve, long awaited) {
        long step = Math.max(first, Math.min(largest, 3 * recent - inReserve));
        return awaited <= step ? step : (awaited + first - 1) / first * first;
    }

    long slice(long recent, int lanes) {
        return mostAhead == 0 ? 1 : Math.max(SLICES, lowWater(recent) / SLICES / lanes);
    }
}
