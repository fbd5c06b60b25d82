package io.github.idgen.uuid;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import io.github.idgen.UuidGenerator;
import java.util.UUID;

/** The UUIDs of this process. All instances share one sequence, so that it rises across application contexts too. */
public final class ProcessUuids implements UuidGenerator {

    @Override
    public UUID v7() {
        return Shared.V7.next(System.currentTimeMillis());
    }

    @Override
    public UUID v4() {
        return Shared.V4.generate();
    }

    /** A class of its own, so that the library and its SecureRandom load on first use and not at start-up. */
    private static final class Shared {
        static final RisingUuids V7 = new RisingUuids();
        static final NoArgGenerator V4 = Generators.randomBasedGenerator();
    }
}
