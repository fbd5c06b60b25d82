package io.github.idgen.autoconfigure;

import io.github.idgen.CounterStore;
import io.github.idgen.counter.Counter;
import io.github.idgen.counter.Counter.Terms;
import io.github.idgen.engine.Monitor;
import java.util.function.Function;

/**
 * One store of a generator's counters: its own, and those of its tenants and periods.
 *
 * @param agreement asks the store about a key before its first use
 */
record Place(CounterStore store, Function<String, Terms> agreement) {

    Counter counter(String key, Monitor monitor) {
        return new Counter(store, key, agreement, monitor);
    }

    @Override
    public String toString() {
        return store.toString();
    }
}
