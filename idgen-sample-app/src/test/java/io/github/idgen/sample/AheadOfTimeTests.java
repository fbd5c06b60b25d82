package io.github.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aot.AotDetector;
import org.springframework.core.SpringProperties;

/** Needs the classes that the Maven build generates. Without them, the start fails. */
class AheadOfTimeTests {

    @Test
    void theWorkerIdAndTheRangesAreFoundAtRunTime(@TempDir Path data) {
        SpringProperties.setFlag(AotDetector.AOT_ENABLED);
        try (Instance sample =
                new Instance(data, "idgen.snowflake.worker-id=77", "idgen.generators.order.start-at=500")) {
            assertThat(sample.state("default").get("workerId").asInt()).isEqualTo(77);
            assertThat(sample.ids("order", 1)).containsExactly("500");
            assertThat(sample.follow(sample.shorten("https://example.com/"))).isEqualTo("https://example.com/");
        } finally {
            SpringProperties.setProperty(AotDetector.AOT_ENABLED, null);
        }
    }
}
