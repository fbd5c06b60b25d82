package io.github.idgen.counter;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.engine.RecordedSetting;
import java.util.function.LongConsumer;

/**
 * Keeps a store to the share of the numbers that it began with. Any other share could hold IDs that a sister store has
 * issued, and no store can see its sisters. Having no stride is not recorded, so the usual case writes nothing.
 */
public final class StrideGuard {

    private final RecordedSetting record;
    private final String key;
    private final Stride stride;
    private final long startAt;

    public StrideGuard(CoordinationStore store, String key, Stride stride, long startAt) {
        this.record = new RecordedSetting(store, "stride", key);
        this.key = key;
        this.stride = stride;
        this.startAt = startAt;
    }

    /**
     * Records the stride, or refuses it.
     *
     * @param used where the counter stood before this call. A process with a stride writes the record before it counts,
     *     so use that has no record now was made with no stride
     */
    public void check(long used) {
        if (stride.equals(Stride.NONE)) {
            refuseIfRecorded(record.read());
        } else {
            record.record((long) stride.size() << 32 | stride.offset(), recorded -> {
                refuseIfRecorded(recorded);
                refuseIfUsed(used);
            });
        }
    }

    /**
     * The same for a store that a database backs. Servers with different offsets may share that database, so it records
     * only the size of the stride, and use after that is no use without one.
     */
    public void checkWith(CoordinationStore database, long used) {
        RecordedSetting size = new RecordedSetting(database, "shared", key);
        LongConsumer refuseOtherSize = recorded -> {
            if (recorded != 0 && recorded != stride.size()) {
                throw mismatch(size, "stride " + recorded);
            }
        };
        long recorded = size.read();
        refuseOtherSize.accept(recorded);
        check(recorded == 0 ? used : 0);
        if (!stride.equals(Stride.NONE)) {
            size.record(stride.size(), refuseOtherSize);
        }
    }

    private void refuseIfRecorded(long recorded) {
        if (recorded != 0) {
            throw mismatch(record, new Stride((int) (recorded >>> 32), (int) recorded).toString());
        }
    }

    private IdGenConfigurationException mismatch(RecordedSetting source, String earlier) {
        return new IdGenConfigurationException(
                "stride",
                "This generator has " + stride + ", but " + source + " says " + earlier
                        + ". Its IDs could overlap with those of another server.",
                "Set " + earlier + " again. To renumber, give every server a new key, and a start-at above all"
                        + " IDs issued so far.");
    }

    private void refuseIfUsed(long used) {
        if (used >= startAt) {
            throw new IdGenConfigurationException(
                    "start-at",
                    "The counter has reached " + used + " with no stride on record, so the other servers could repeat"
                            + " its IDs.",
                    "Set start-at, for every server, above all IDs that any of them has issued or will issue before"
                            + " the stride is in use everywhere.");
        }
    }
}
