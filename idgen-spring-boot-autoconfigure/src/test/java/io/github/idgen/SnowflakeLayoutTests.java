package io.github.idgen;

import static io.github.idgen.SnowflakeLayout.JS_SAFE;
import static io.github.idgen.SnowflakeLayout.TWITTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnowflakeLayoutTests {

    @Test
    void decodesTheFields() {
        long id = 1000L << 22 | 545 << 12 | 7;

        assertThat(TWITTER.decode(id))
                .isEqualTo(new SnowflakeLayout.Parts(TWITTER.epoch().plusSeconds(1), 545, 7));
    }

    @Test
    void everyIdLiesInTheRangeOfItsOwnTickAndNoOther() {
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            Duration tick = random.nextBoolean() ? Duration.ofMillis(1) : Duration.ofSeconds(1);
            SnowflakeLayout layout =
                    new SnowflakeLayout(TWITTER.epoch(), tick, 30, random.nextInt(0, 17), random.nextInt(1, 17));
            long id = random.nextLong(layout.lastIdAt(layout.epoch()) + 1, layout.firstIdAt(Instant.MAX));
            Instant time = layout.decode(id).time();

            assertThat(id).isBetween(layout.firstIdAt(time), layout.lastIdAt(time));
            assertThat(layout.lastIdAt(time.minusMillis(1))).isEqualTo(layout.firstIdAt(time) - 1);
        }
    }

    @Test
    void timesOutsideTheLayoutCountAsItsEnds() {
        assertThat(TWITTER.firstIdAt(Instant.MIN)).isZero();
        assertThat(TWITTER.lastIdAt(Instant.MAX)).isEqualTo(Long.MAX_VALUE);
        assertThat(JS_SAFE.lastIdAt(Instant.MAX)).isEqualTo((1L << 53) - 1);
    }

    @Test
    void refusesWhatIsNoIdAndNoLayout() {
        assertThatIllegalArgumentException().isThrownBy(() -> TWITTER.decode(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> JS_SAFE.decode(1L << 53));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SnowflakeLayout(TWITTER.epoch(), TWITTER.tick(), 42, 10, 12))
                .withMessageContaining("64");
    }
}
