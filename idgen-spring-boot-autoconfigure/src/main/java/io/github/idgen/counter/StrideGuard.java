package io.github.idgen.counter;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.engine.RecordedSetting;

/**
 * Keeps a store to the share of the numbers that it began with. Any other share could hold IDs that a sister store has
 * issued, and no store can see its sisters. Having no stride is not recorded, so the usual case writes nothing.
 */
public final class StrideGuard {

    private final RecordedSetting record;
    private final Stride stride;
    private final long startAt;

    public StrideGuard(CoordinationStore store, String key, Stride stride, long startAt) {
        this.record = new RecordedSetting(store, "stride", key);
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

    private void refuseIfRecorded(long recorded) {
        if (recorded != 0) {
            Stride earlier = new Stride((int) (recorded >>> 32), (int) recorded);
            throw new IdGenConfigurationException(
                    "stride",
                    "This generator has " + stride + ", but " + record + " says " + earlier
                            + ". Its IDs could overlap with those of another server.",
                    "Set " + earlier + " again. To renumber, give every server a new key, and a start-at above all"
                            + " IDs issued so far.");
        }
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
