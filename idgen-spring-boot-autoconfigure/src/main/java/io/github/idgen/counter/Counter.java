package io.github.idgen.counter;

import io.github.idgen.CounterStore;
import io.github.idgen.IdsExhaustedException;
import io.github.idgen.engine.Monitor;
import io.github.idgen.engine.Range;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One counter in one store. It holds ID values, also under a stride, so that writers with any stride can share it. */
public final class Counter implements Reserver {

    /**
     * What a store and the settings agree on for one key.
     *
     * @param step the first step, if the store has a say in it
     */
    public record Terms(Stride stride, OptionalInt step) {}

    private final CounterStore store;
    private final String key;
    private final Function<String, Terms> agreement;
    private final Monitor monitor;
    private final AtomicLong reserved = new AtomicLong();
    private volatile @Nullable Terms terms;

    /** @param agreement asks the store about a key, and throws if it does not suit the settings */
    public Counter(CounterStore store, String key, Function<String, Terms> agreement, Monitor monitor) {
        this.store = store;
        this.key = key;
        this.agreement = agreement;
        this.monitor = monitor;
    }

    @Override
    public void check() {
        terms();
    }

    @Override
    public OptionalInt step() {
        return terms().step;
    }

    private Terms terms() {
        Terms known = terms;
        if (known == null) {
            known = agreement.apply(key);
            terms = known;
        }
        return known;
    }

    @Override
    public List<Range> reserve(long after, long count) {
        long numbers = count * terms().stride.size();
        while (true) {
            try {
                Range range = reserveNumbers(after, numbers);
                if (range != null) {
                    return List.of(range);
                }
            } catch (IdsExhaustedException full) {
                if (numbers == 1) {
                    throw full;
                }
                numbers /= 2; // The last IDs are good too.
            }
        }
    }

    private @Nullable Range reserveNumbers(long after, long numbers) {
        long known = reserved.get();
        // One below what we know the counter to have reached: a counter that went back is lifted, and yet shows it.
        long floor = after > known ? after : Math.max(0, known - 1);
        long last = store.reserve(key, floor, numbers);
        long before = last - numbers;
        if (last <= 0 || before < floor) {
            throw new IllegalStateException(store + " broke the contract of CounterStore: it answered " + last
                    + " for the floor " + floor + " and the count " + numbers + ".");
        }
        if (before < known) {
            monitor.counterWentBack(store, key, known);
        }
        reserved.accumulateAndGet(last, Math::max);
        return terms().stride.within(Math.max(before, known), last);
    }
}
