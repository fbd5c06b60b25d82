package io.github.idgen.actuate;

import io.github.idgen.engine.Monitor;
import io.github.idgen.engine.Status;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The meters of each generator. All are read when they are scraped, so issuing an ID updates none. */
public final class IdGenMeters implements MeterBinder {

    private final List<Watched> generators;

    public IdGenMeters(List<Watched> generators) {
        this.generators = generators;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        generators.forEach(generator -> new Binding(generator, registry).bind());
    }

    private record Binding(Watched generator, MeterRegistry registry) {

        private static final String TAG = "generator";

        void bind() {
            counter("idgen.issued", "IDs issued", Monitor::issued);
            counter("idgen.wait", "Calls that had to wait", Monitor::waits);
            counter("idgen.store.regressions", "Times the store was seen to have lost data", Monitor::regressions);
            reservations("success", generator.monitor().succeededReservations());
            reservations("failure", generator.monitor().failedReservations());
            gauge(
                    "idgen.buffered",
                    null,
                    "IDs in reserve",
                    status -> status.supply().buffered());
            gauge("idgen.runway", "seconds", "How long the reserve lasts at the present rate", Status::runwaySeconds);
            gauge(
                    "idgen.step",
                    null,
                    "IDs in the latest reservation",
                    status -> status.supply().step());
            gauge(
                    "idgen.capacity.used",
                    null,
                    "Share of all IDs that is used",
                    status -> status.supply().capacityUsed());
            if (generator.status().supply().worker() != null) {
                gauge("idgen.clock.drift", "seconds", "Lead of timestamps over the clock", Binding::driftSeconds);
            }
        }

        private static double driftSeconds(Status status) {
            Status.Worker worker = status.supply().worker();
            return worker == null ? Double.NaN : worker.driftMillis() / 1000.0;
        }

        private void counter(String name, String description, ToDoubleFunction<Monitor> count) {
            FunctionCounter.builder(name, generator.monitor(), count)
                    .description(description)
                    .tag(TAG, generator.name())
                    .register(registry);
        }

        private void reservations(String outcome, Monitor.Timing timing) {
            FunctionTimer.builder(
                            "idgen.reserve",
                            timing,
                            Monitor.Timing::count,
                            Monitor.Timing::totalNanos,
                            TimeUnit.NANOSECONDS)
                    .description("Reservations in the store")
                    .tags(TAG, generator.name(), "outcome", outcome)
                    .register(registry);
        }

        private void gauge(String name, @Nullable String unit, String description, ToDoubleFunction<Status> value) {
            Gauge.builder(name, generator, watched -> value.applyAsDouble(watched.status()))
                    .baseUnit(unit)
                    .description(description)
                    .tag(TAG, generator.name())
                    .register(registry);
        }
    }
}
