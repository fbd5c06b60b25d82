package io.github.idgen;

import org.jspecify.annotations.Nullable;

/** The reserved IDs are used up and the store gave no more in time. The generator recovers by itself. */
public final class IdStoreUnavailableException extends IdGenerationException {

    private static final long serialVersionUID = 1L;

    public IdStoreUnavailableException(String message) {
        super(message);
    }

    public IdStoreUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
