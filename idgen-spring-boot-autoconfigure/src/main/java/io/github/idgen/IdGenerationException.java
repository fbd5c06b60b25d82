package io.github.idgen;

import org.jspecify.annotations.Nullable;

/** An ID could not be issued. No ID was repeated, and the call may be tried again. */
public class IdGenerationException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public IdGenerationException(String message) {
        super(message);
    }

    public IdGenerationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
