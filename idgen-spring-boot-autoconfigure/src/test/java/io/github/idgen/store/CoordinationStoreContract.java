package io.github.idgen.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.CoordinationStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a store that processes agree through must do as well. */
public abstract class CoordinationStoreContract extends CounterStoreContract {

    @Override
    protected abstract CoordinationStore open();

    @Test
    void readsWhatWasReserved() {
        CoordinationStore store = open();
        String key = ownKey();
        assertThat(store.read(key)).isZero();
        store.reserve(key, 40, 2);
        assertThat(store.read(key)).isEqualTo(42);
        open().reserve(key, 0, 1);
        assertThat(store.read(key)).isEqualTo(43);
    }

    @Test
    void missingKeyHoldsZero() {
        CoordinationStore store = open();
        String key = ownKey();
        assertThat(store.compareAndSet(key, 1, 2)).isFalse();
        assertThat(store.read(key)).isZero();
        assertThat(store.compareAndSet(key, 0, 2)).isTrue();
        assertThat(store.reserve(key, 0, 1)).isEqualTo(3);
    }

    @Test
    void setsOnlyOverTheExpectedValue() {
        CoordinationStore store = open();
        String key = ownKey();
        store.reserve(key, 0, Long.MAX_VALUE - 1);
        assertThat(store.compareAndSet(key, 0, 7)).isFalse();
        assertThat(store.compareAndSet(key, Long.MAX_VALUE - 2, 7)).isFalse();
        assertThat(store.compareAndSet(key, Long.MAX_VALUE - 1, Long.MAX_VALUE)).isTrue();
        assertThat(store.compareAndSet(key, Long.MAX_VALUE, Long.MAX_VALUE)).isTrue();
        assertThat(open().read(key)).isEqualTo(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 5})
    void oneOfManyClientsWinsACompareAndSet(long before) throws Exception {
        String key = ownKey();
        if (before > 0) {
            open().reserve(key, 0, before);
        }
        List<Callable<Boolean>> clients = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            CoordinationStore store = open();
            store.read(key);
            long mine = 100 + i;
            clients.add(() -> store.compareAndSet(key, before, mine));
        }
        List<Boolean> won = race(clients);
        assertThat(won).containsOnlyOnce(true);
        assertThat(open().read(key)).isEqualTo(100 + won.indexOf(true));
    }

    private String ownKey() {
        return CoordinationStore.RESERVED_PREFIX + "test." + newKey();
    }
}
