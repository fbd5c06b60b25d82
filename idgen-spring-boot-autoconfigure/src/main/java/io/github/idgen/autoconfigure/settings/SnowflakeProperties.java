package io.github.idgen.autoconfigure.settings;

import io.github.idgen.SnowflakeLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of a Snowflake generator.
 *
 * @param store Where worker IDs and reserved time are kept.
 * @param workerId Worker ID. It has all the worker bits, or the lower 5 beside a datacenter ID. By default, from the IP address.
 * @param datacenterId Upper 5 of 10 worker bits. Needs a worker ID beside it.
 * @param network CIDR block or interface name that picks the address for the worker ID.
 * @param layout Bit widths to begin from.
 * @param epoch Start of time: a date in UTC, a date and time with an offset, or Unix milliseconds.
 * @param tick Unit of the time bits.
 * @param timeBits Number of time bits. By default, the layout's.
 * @param workerBits Number of worker ID bits. By default, the layout's.
 * @param sequenceBits Number of sequence bits. By default, the layout's.
 * @param maxDrift How far load alone may push timestamps ahead of the clock.
 */
public record SnowflakeProperties(
        @DefaultValue("auto") Store store,
        @Nullable Integer workerId,
        @Nullable Integer datacenterId,
        @Nullable String network,
        @DefaultValue("twitter") Layout layout,
        @DefaultValue("2010-11-04T01:42:54.657Z") Instant epoch,
        @DefaultValue("ms") Tick tick,
        @Nullable Integer timeBits,
        @Nullable Integer workerBits,
        @Nullable Integer sequenceBits,
        @DefaultValue("5s") Duration maxDrift) {

    static final int HALF_BITS = 5;

    /** Returns the layout, or throws {@link IllegalArgumentException} if these settings make none. */
    public SnowflakeLayout toLayout() {
        SnowflakeLayout base = layout == Layout.JS_SAFE ? SnowflakeLayout.JS_SAFE : SnowflakeLayout.TWITTER;
        return new SnowflakeLayout(
                epoch,
                tick == Tick.S ? Duration.ofSeconds(1) : Duration.ofMillis(1),
                Objects.requireNonNullElse(timeBits, base.timeBits()),
                Objects.requireNonNullElse(workerBits, base.workerBits()),
                Objects.requireNonNullElse(sequenceBits, base.sequenceBits()));
    }

    /** Returns all the worker bits as one number, if they are set. */
    public @Nullable Integer explicitWorker() {
        if (workerId == null || datacenterId == null) {
            return workerId;
        }
        return datacenterId << HALF_BITS | workerId;
    }

    /** Where worker IDs and reserved time are kept. */
    public enum Store {
        /** The database if there is one that is not embedded, else a file. */
        AUTO,

        /** The table t_sequence. */
        JDBC,

        /** The application's Redis. */
        REDIS,

        /** A file on this host, which coordinates no other host. */
        FILE
    }

    /** The named bit widths. */
    public enum Layout {
        /** 41, 10 and 12 bits, as in Hutool, MyBatis-Plus and Leaf. */
        TWITTER,

        /** 41, 5 and 7 bits, which a JavaScript number holds exactly. */
        JS_SAFE
    }

    /** The unit of the time bits. */
    public enum Tick {
        MS,
        S
    }
}
