package io.github.idgen.actuate;

import java.util.List;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;

/** {@link IdGenHealthIndicator} for Spring Boot 3, whose health types are in another package. */
public final class Boot3IdGenHealthIndicator implements HealthIndicator {

    private final List<Watched> generators;

    public Boot3IdGenHealthIndicator(List<Watched> generators) {
        this.generators = generators;
    }

    @Override
    public Health health() {
        Report report = Report.of(generators);
        return (report.up() ? Health.up() : Health.down())
                .withDetails(report.generators())
                .build();
    }
}
