package io.github.idgen.actuate;

import io.github.idgen.engine.ManagedGenerator;
import io.github.idgen.engine.Monitor;
import io.github.idgen.engine.Status;

/** A generator that operators can see. */
public record Watched(String name, String type, ManagedGenerator generator) {

    Status status() {
        return generator.engine().status();
    }

    Monitor monitor() {
        return generator.engine().monitor();
    }
}
