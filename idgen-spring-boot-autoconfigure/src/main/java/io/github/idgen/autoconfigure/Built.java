package io.github.idgen.autoconfigure;

import io.github.idgen.autoconfigure.settings.GeneratorSettings;
import io.github.idgen.counter.Tenants;
import io.github.idgen.engine.ManagedGenerator;
import java.util.function.Supplier;

/**
 * A generator that is ready to start.
 *
 * @param choice what was chosen and why, for the log
 * @param tenants makes its counters per tenant, or throws {@link IllegalArgumentException} if it can have none
 */
record Built(GeneratorSettings settings, ManagedGenerator generator, String choice, Supplier<Tenants> tenants) {

    /** A generator that can have no tenants. */
    Built(GeneratorSettings settings, ManagedGenerator generator, String choice) {
        this(settings, generator, choice, () -> {
            throw new IllegalArgumentException(generator + " cannot have a counter per tenant. That needs the type"
                    + " redis, or segment on a table whose rows have names.");
        });
    }
}
