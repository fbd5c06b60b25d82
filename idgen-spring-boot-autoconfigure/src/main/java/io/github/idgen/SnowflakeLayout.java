package io.github.idgen;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * How the bits of a Snowflake ID are divided: from the top, the time, the worker ID and a sequence number. Decodes an
 * ID, and gives the IDs of a time span for a range query on a key column.
 *
 * <p>A timestamp follows the clock closely, but can be seconds early after a burst or a restart, and late while the
 * store is down. Leave a margin where that matters.
 *
 * @param epoch the instant of tick 0, in whole milliseconds and not before 1970
 * @param tick one millisecond or one second
 */
public record SnowflakeLayout(Instant epoch, Duration tick, int timeBits, int workerBits, int sequenceBits) {

    /** The most bits for the worker ID, and for the sequence number. */
    public static final int MAX_FIELD_BITS = 24;

    /** The most bits for the time. */
    public static final int MAX_TIME_BITS = 50;

    /** 41, 10 and 12 bits, in milliseconds since 2010-11-04T01:42:54.657Z, as in Hutool, MyBatis-Plus and Leaf. */
    public static final SnowflakeLayout TWITTER =
            new SnowflakeLayout(Instant.ofEpochMilli(1288834974657L), Duration.ofMillis(1), 41, 10, 12);

    /** 41, 5 and 7 bits, with the same epoch: 53 in all, so that a JavaScript number holds every ID exactly. */
    public static final SnowflakeLayout JS_SAFE = new SnowflakeLayout(TWITTER.epoch, TWITTER.tick, 41, 5, 7);

    /** @throws IllegalArgumentException if the parts do not make a layout */
    public SnowflakeLayout {
        require(
                !epoch.isBefore(Instant.EPOCH) && epoch.equals(epoch.truncatedTo(ChronoUnit.MILLIS)),
                "The epoch must be in whole milliseconds and not before 1970, but is " + epoch + ".");
        require(
                tick.equals(Duration.ofMillis(1)) || tick.equals(Duration.ofSeconds(1)),
                "The tick must be 1ms or 1s, but is " + tick + ".");
        requireBits("time", timeBits, 1, MAX_TIME_BITS);
        requireBits("worker ID", workerBits, 0, MAX_FIELD_BITS);
        requireBits("sequence", sequenceBits, 1, MAX_FIELD_BITS);
        int bits = timeBits + workerBits + sequenceBits;
        require(bits < Long.SIZE, "A positive long has 63 bits, but the layout has " + bits + ".");
    }

    /** Returns this layout with another epoch. */
    public SnowflakeLayout withEpoch(Instant epoch) {
        return new SnowflakeLayout(epoch, tick, timeBits, workerBits, sequenceBits);
    }

    /**
     * Takes an ID apart.
     *
     * @throws IllegalArgumentException if the ID is negative or has more bits than this layout
     */
    public Parts decode(long id) {
        if (id < 0 || id > maxId()) {
            throw new IllegalArgumentException(id + " is not an ID of this layout, which has 0 to " + maxId() + ".");
        }
        return new Parts(
                timeOf(id >>> (workerBits + sequenceBits)),
                (int) (id >>> sequenceBits) & maxWorker(),
                (int) id & ((1 << sequenceBits) - 1));
    }

    /**
     * Returns the lowest ID of the tick that holds {@code time}. The IDs of a span are those with
     * {@code id >= firstIdAt(from) && id <= lastIdAt(to)}. A time outside the layout's years counts as its nearest tick.
     */
    public long firstIdAt(Instant time) {
        if (time.isBefore(epoch)) {
            return 0;
        }
        long ticks = time.isBefore(end())
                ? (time.toEpochMilli() - epoch.toEpochMilli()) / tick.toMillis()
                : (1L << timeBits) - 1;
        return ticks << (workerBits + sequenceBits);
    }

    /** Returns the highest ID of the tick that holds {@code time}. */
    public long lastIdAt(Instant time) {
        return firstIdAt(time) | ((1L << (workerBits + sequenceBits)) - 1);
    }

    /** Returns the instant at which the time bits run out. */
    public Instant end() {
        return timeOf(1L << timeBits);
    }

    /** Returns the highest worker ID. */
    public int maxWorker() {
        return (1 << workerBits) - 1;
    }

    private long maxId() {
        return (1L << (timeBits + workerBits + sequenceBits)) - 1;
    }

    private Instant timeOf(long ticks) {
        return epoch.plusMillis(ticks * tick.toMillis());
    }

    @Override
    public String toString() {
        return timeBits + "/" + workerBits + "/" + sequenceBits + " bits in " + (tick.toMillis() == 1 ? "ms" : "s")
                + " since " + epoch;
    }

    private static void requireBits(String field, int bits, int min, int max) {
        require(
                bits >= min && bits <= max,
                "The " + field + " must have " + min + " to " + max + " bits, but has " + bits + ".");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    /**
     * What an ID holds.
     *
     * @param worker all the worker bits as one number
     */
    public record Parts(Instant time, int worker, int sequence) {

        /** Returns the upper half of ten worker bits, for those who split them into a datacenter and a worker. */
        public int datacenter() {
            return worker >>> 5;
        }

        /** Returns the lower half of ten worker bits. */
        public int workerInDatacenter() {
            return worker & 0b11111;
        }
    }
}
