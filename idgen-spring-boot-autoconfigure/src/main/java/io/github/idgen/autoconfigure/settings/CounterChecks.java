package io.github.idgen.autoconfigure.settings;

import io.github.idgen.autoconfigure.settings.GeneratorProperties.Backing;
import io.github.idgen.autoconfigure.settings.GeneratorProperties.Kind;
import io.github.idgen.autoconfigure.settings.GeneratorProperties.Server;
import io.github.idgen.counter.Periods;
import io.github.idgen.counter.Reset;
import io.github.idgen.engine.Order;
import io.github.idgen.store.jdbc.SegmentTable;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** The rules for segment, Redis and ticket generators. */
final class CounterChecks extends Checks {

    private static final int MAX_STEP = 1_000_000_000;
    private static final int MAX_STRIDE = 1024;
    private static final int MAX_PLAIN_REDIS_KEY = 512;

    /** Any number of 18 digits fits a long. */
    private static final int MAX_ID_DIGITS = 18;

    CounterChecks(GeneratorSettings settings, Problems problems, Instant now) {
        super(settings, problems, now);
    }

    /** Returns the lowest ID that the generator can issue, as far as that is known. */
    long run() {
        checkSteps();
        if (properties.type() == Kind.TICKET) {
            checkTableName("ticket.table-name", settings.ticketTable());
            return properties.startAt();
        }
        checkKey();
        checkTableName("segment.table-name", settings.segmentTable());
        if (properties.storeBean() != null) {
            forbid("beside store-bean", "Remove one of them.", "segment", "servers");
        }
        if (inRange("stride", properties.stride(), 1, MAX_STRIDE)) {
            checkOffsets();
        }
        return Math.max(properties.startAt(), checkPeriods());
    }

    private void checkSteps() {
        if (properties.order() == Order.GLOBAL) {
            forbid("with order: global, which reserves nothing ahead", "Remove it.", "step", "max-step");
        }
        boolean sound = inRange("step", properties.step(), 1, MAX_STEP);
        if (inRange("max-step", properties.maxStep(), 1, MAX_STEP)
                && sound
                && isGiven("step")
                && isGiven("max-step")
                && properties.maxStep() < properties.step()) {
            refuse("max-step", "It is below step.", "Use " + properties.step() + " or more.");
        }
    }

    private void checkKey() {
        String key = settings.key();
        int longest = properties.redis().backing() == Backing.NONE ? MAX_PLAIN_REDIS_KEY : settings.maxKeyLength();
        SegmentTable table = properties.segment().table();
        if (table.hasIntKey() && !key.matches("0|[1-9]\\d{0,8}")) {
            refuse(
                    "key",
                    "The rows of " + table.defaultTableName() + " go by the number in their type column, and '" + key
                            + "' is none.",
                    "Set the key to that number, as in key: 1.");
        } else if (key.length() > longest) {
            refuse("key", "It has " + key.length() + " characters.", "Use at most " + longest + ".");
        }
    }

    private void checkTableName(String key, String name) {
        if (!SegmentTable.isTableName(name)) {
            refuse(
                    key,
                    "'" + name + "' is not a plain table name.",
                    "Use letters, digits and _, with a schema and a dot before them if needed.");
        }
    }

    private void checkOffsets() {
        int stride = properties.stride();
        if (!properties.servers().isEmpty()) {
            checkServers(stride);
        } else if (stride == 1 && properties.offset() != 0) {
            refuse(
                    "stride",
                    "There is an offset but no stride.",
                    "Set it to the most servers that you will ever have.");
        } else if (stride > 1 && !isGiven("offset")) {
            refuse(
                    "offset",
                    "There is a stride but no offset.",
                    "Give each server its own, from 0 to " + (stride - 1) + ".");
        } else {
            // The stride itself is the same as 0, as with MySQL's auto_increment_offset.
            inRange("offset", properties.offset(), 0, stride);
        }
    }

    private void checkServers(int stride) {
        forbid("beside servers, which each have their own", "Remove it.", "offset");
        if (properties.order() == Order.GLOBAL) {
            refuse("order", "Independent servers cannot keep a global order.", "Use one server, or another order.");
        }
        if (stride < Math.max(2, properties.servers().size())) {
            refuse(
                    "stride",
                    "A stride of " + stride + " has no room for these servers.",
                    "Set it to the most servers that you will ever have, such as 16.");
            return;
        }
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < properties.servers().size(); i++) {
            Server server = properties.servers().get(i);
            String key = "servers[" + i + "].";
            if (server.url() == null || !seen.add(server.url())) {
                refuse(key + "url", "It is missing, or the same as another server's.", "Give each server its own.");
            }
            if (server.offset() == null
                    || (inRange(key + "offset", server.offset(), 0, stride) && !seen.add(server.offset() % stride))) {
                refuse(
                        key + "offset",
                        "It is missing, or gives the same IDs as another server's.",
                        "Give each server its own, from 0 to " + (stride - 1) + ".");
            }
            if (properties.type() == Kind.REDIS) {
                forbid("for Redis", "Write redis://user:password@host:port.", key + "username", key + "password");
            }
        }
    }

    private long checkPeriods() {
        Reset reset = properties.reset();
        if (reset == Reset.NEVER) {
            if (isSound("reset")) {
                forbid("without reset", "Remove it, or set reset to daily, monthly or yearly.", "digits", "zone");
            }
            return 1;
        }
        if (properties.segment().table().hasIntKey()) {
            refuse("reset", "Each period needs a row with a name, and this table has none.", "Use t_sequence.");
        }
        if (properties.zone() == null) {
            refuse(
                    "zone",
                    "Periods need a time zone, and hosts may differ in theirs.",
                    "Set one, such as Asia/Shanghai.");
        }
        Periods periods = inRange("digits", properties.digits(), 1, MAX_ID_DIGITS - reset.digits()) && isSound("zone")
                ? settings.periods()
                : null;
        if (periods == null) {
            return 1;
        }
        checkAgainst(periods);
        return periods.at(now.toEpochMilli()).base() + 1;
    }

    private void checkAgainst(Periods periods) {
        for (String key : new String[] {"step", "max-step"}) {
            int step = key.equals("step") ? properties.step() : properties.maxStep();
            if (isGiven(key) && step > periods.largestStep()) {
                refuse(
                        key,
                        "With " + periods.digits() + " digits, restarts would use up a period at " + step + " a time.",
                        "Use at most " + periods.largestStep() + ", or raise digits.");
            }
        }
        long firstId = periods.at(now.toEpochMilli()).base() + 1;
        if (properties.startAt() > 1
                && Long.toString(properties.startAt()).length()
                        != Long.toString(firstId).length()) {
            refuse(
                    "start-at",
                    "It is compared with whole IDs, period included, such as " + firstId + ".",
                    "Write it in that form. It lifts that one period.");
        }
    }
}
