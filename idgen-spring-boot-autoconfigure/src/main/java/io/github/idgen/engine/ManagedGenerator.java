package io.github.idgen.engine;

import io.github.idgen.IdFormat;
import io.github.idgen.IdGenerator;

/** A generator as the starter sees it: one that stands on an {@link Engine}, to be started, watched and stopped. */
public abstract class ManagedGenerator implements IdGenerator {

    private final IdFormat format;

    protected ManagedGenerator(IdFormat format) {
        this.format = format;
    }

    /** Returns the engine that serves calls now. */
    public abstract Engine engine();

    /** See {@link Engine#retire}. */
    public void retire() {
        engine().retire();
    }

    /** See {@link Engine#stop}. */
    public void stop() {
        engine().stop();
    }

    @Override
    public final IdFormat format() {
        return format;
    }

    @Override
    public final String toString() {
        return engine().monitor().toString();
    }
}
