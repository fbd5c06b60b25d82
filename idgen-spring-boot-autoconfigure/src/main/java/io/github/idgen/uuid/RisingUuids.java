package io.github.idgen.uuid;

import static java.util.Objects.requireNonNull;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Version 7 UUIDs that rise, whatever the clock does.
 *
 * <p>The library follows the clock backwards, and a second lock around it would cost time. So it makes only the first
 * UUID of each millisecond, and the others count on from that. A tick is replaced only by a later one, so a call that
 * begins after another has returned sees the same tick with a higher count, or a later tick.
 */
final class RisingUuids {

    /** The highest random bit of the low half. Clearing it leaves room for 2^61 UUIDs in one tick. */
    private static final long HEADROOM = 1L << 61;

    private final TimeBasedEpochGenerator library = Generators.timeBasedEpochGenerator();
    private final AtomicReference<Tick> latest = new AtomicReference<>(tickAt(0));

    UUID next(long nowMillis) {
        Tick tick = requireNonNull(latest.get());
        if (tick.millis() < nowMillis) {
            tick = latest.accumulateAndGet(tickAt(nowMillis), Tick::orLater);
        }
        return new UUID(tick.high(), tick.low().getAndIncrement());
    }

    private Tick tickAt(long millis) {
        UUID first = library.construct(millis);
        return new Tick(
                millis, first.getMostSignificantBits(), new AtomicLong(first.getLeastSignificantBits() & ~HEADROOM));
    }

    private record Tick(long millis, long high, AtomicLong low) {

        Tick orLater(Tick other) {
            return other.millis > millis ? other : this;
        }
    }
}
