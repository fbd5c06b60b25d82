package io.github.idgen;

import java.util.UUID;

/** Makes UUIDs as RFC 9562 defines them. They need no store, and the starter's bean is safe for any number of threads. */
public interface UuidGenerator {

    /**
     * Returns a UUID that begins with the time and is greater than all that this process made before, whatever the
     * clock does. It suits a key, but not a token: UUIDs of one millisecond can be guessed from each other.
     */
    UUID v7();

    /** Returns a UUID of 122 bits from a secure random source. */
    UUID v4();
}
