package io.github.idgen.engine;

import org.jspecify.annotations.Nullable;

/**
 * A generator at one moment, read from memory.
 *
 * @param canIssue whether the next call can be expected to succeed
 * @param lastError why the store is failing, or null while it is not
 * @param perSecond IDs issued per second over the last few minutes
 */
public record Status(
        String store, boolean canIssue, @Nullable String lastError, double perSecond, Supply supply) {

    /** Returns how long the reserve lasts at the present rate: infinite if there is a reserve and no use. */
    public double runwaySeconds() {
        return supply.buffered == 0 ? 0 : supply.buffered / perSecond;
    }

    /**
     * What is reserved.
     *
     * @param buffered IDs that can be issued without the store
     * @param step IDs in the latest reservation
     * @param capacityUsed from 0 to 1: of the long range, a period's digits or a layout's years
     * @param worker present for Snowflake IDs
     */
    public record Supply(
            long buffered,
            long step,
            double capacityUsed,
            @Nullable Worker worker) {}

    /**
     * The worker ID in use.
     *
     * @param origin where the worker ID came from, as a phrase
     * @param driftMillis how far the next timestamp is ahead of the clock; negative if it is behind
     */
    public record Worker(int id, String origin, long driftMillis) {}
}
