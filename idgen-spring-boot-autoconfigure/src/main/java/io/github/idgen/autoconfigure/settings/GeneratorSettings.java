package io.github.idgen.autoconfigure.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.idgen.IdFormat;
import io.github.idgen.counter.Periods;
import io.github.idgen.counter.Reset;
import io.github.idgen.counter.Steps;
import io.github.idgen.counter.Stride;
import io.github.idgen.text.IdFormats;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One generator's settings, with the defaults that depend on other settings.
 *
 * @param prefix that of its keys, with no final dot
 * @param given the keys that were set, without the prefix
 */
public record GeneratorSettings(String name, String prefix, GeneratorProperties properties, Set<String> given) {

    public String type() {
        return Values.spelling(properties.type());
    }

    public String key() {
        return requireNonNullElse(properties.key(), name);
    }

    public String segmentTable() {
        return requireNonNullElse(
                properties.segment().tableName(), properties.segment().table().defaultTableName());
    }

    public String ticketTable() {
        String fromKey = "t_ticket_" + key().toLowerCase(Locale.ROOT).replace('-', '_');
        return requireNonNullElse(properties.ticket().tableName(), fromKey);
    }

    /** Returns the share of an offset, which may be the stride itself, as MySQL's may. */
    public Stride stride(int offset) {
        return new Stride(properties.stride(), offset % properties.stride());
    }

    /** Returns the steps, in which a default gives way to a value that was set. */
    public Steps steps() {
        int step = properties.step();
        int maxStep = properties.maxStep();
        return given.contains("max-step")
                ? Steps.between(Math.min(step, maxStep), maxStep)
                : Steps.between(step, Math.max(step, maxStep));
    }

    /** Returns the calendar, if IDs are serial numbers. */
    public @Nullable Periods periods() {
        return properties.reset() == Reset.NEVER
                ? null
                : new Periods(properties.reset(), requireNonNull(properties.zone()), properties.digits());
    }

    /** Returns the longest key that this generator, or one of its tenants, may have. */
    public int maxKeyLength() {
        int longest = properties.segment().table().longestKey();
        return properties.reset() == Reset.NEVER ? longest : longest - Periods.KEY_SUFFIX_LENGTH;
    }

    public IdFormat format() {
        Reset reset = properties.reset();
        return IdFormats.of(
                properties.format(),
                properties.secret(),
                reset == Reset.NEVER ? null : new IdFormats.Serial(reset.digits(), properties.digits()));
    }
}
