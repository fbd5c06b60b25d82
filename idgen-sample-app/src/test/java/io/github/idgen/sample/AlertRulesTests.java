package io.github.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.testing.Machine;
import io.github.idgen.testing.Manual;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertRulesTests {

    private final Manual operations = Manual.page("docs/operations.md");

    @TempDir
    Path folder;

    @Test
    void promtoolAcceptsTheRulesAndTheyFireInAnOutage() throws Exception {
        Path promtool = Machine.programs("promtool").stream()
                .findFirst()
                .orElseThrow(() -> Machine.missing("No promtool to check the alerts. Install the package prometheus."));
        Files.writeString(
                folder.resolve("rules.yml"),
                operations.section("Alerts").blocks("yaml").get(0));
        Path test = Files.writeString(folder.resolve("test.yml"), """
                rule_files: [rules.yml]
                tests:
                  - interval: 15s
                    input_series:
                      - { series: 'idgen_reserve_seconds_count{generator="a",outcome="failure"}', values: 0+15x40 }
                      - { series: 'idgen_runway_seconds{generator="a"}', values: 400-15x26 }
                    alert_rule_test:
                      - { eval_time: 4m, alertname: IdsAboutToRunDry, exp_alerts: [] }
                      - eval_time: 6m
                        alertname: IdsAboutToRunDry
                        exp_alerts: [{ exp_labels: { generator: a, severity: critical } }]
                """);

        Process run = new ProcessBuilder(promtool.toString(), "test", "rules", test.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(run.getInputStream().readAllBytes())).contains("SUCCESS");
        assertThat(run.waitFor()).isZero();
    }

    @Test
    void everyMeterOfThePageIsInARealScrape() {
        try (Instance sample = new Instance(folder)) {
            String scrape = sample.get("/actuator/prometheus").body();

            assertThat(operations.section("Alerts").find("(idgen_\\w+)"))
                    .isNotEmpty()
                    .allSatisfy(series -> assertThat(scrape).contains("\n" + series + "{generator="));
            assertThat(operations.section("Meters").find("\n\\| `(idgen[.\\w]+)`"))
                    .hasSize(9)
                    .allSatisfy(meter -> assertThat(scrape).contains("\n" + meter.replace('.', '_')));
        }
    }
}
