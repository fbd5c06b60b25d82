package io.github.idgen.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.SnowflakeLayout;
import org.junit.jupiter.api.Test;

class FirstWindowTests {

    @Test
    void aFirstWindowFarAheadOfTheClockMakesNobodyWait() {
        long now = 1_798_848_000_000L;
        long windowStart = now + 10_800_000;
        Pace pace = new Pace(0);
        pace.leap(SnowflakeLayout.TWITTER.epoch().toEpochMilli(), windowStart);

        assertThat(pace.update(now, 0, windowStart)).isEqualTo(windowStart);
    }
}
