package io.github.idgen.autoconfigure.redis;

import static io.github.idgen.autoconfigure.redis.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.autoconfigure.redis.Fleet.App;
import io.github.idgen.autoconfigure.redis.Fleet.Plan;
import io.github.idgen.testing.TestRedis;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties.ClientType;
import org.springframework.boot.health.contributor.Status;

/** No database, and default settings. */
class RedisSnowflakeTests {

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final TestRedis redis = fleet.redis();
    private final Plan plan = fleet.app("idgen.snowflake.store=redis").with(redis.properties());

    @Test
    void applicationsGetWorkerIdsOfTheirOwnInAFewCalls() {
        List<App> apps = Stream.generate(plan::start).limit(3).toList();
        assertThat(apps).extracting(app -> app.number("workerId")).doesNotHaveDuplicates();
        assertThat(redis.call("INFO", "commandstats")).containsPattern("cmdstat_evalsha:calls=\\d\\d?,");
        apps.forEach(app -> app.take(1000));
        assertThat(fleet.duplicates()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void oneWorkerIdSurvivesLossesInQuickSuccession(ClientType client) {
        Plan shared = plan.with(client).with("idgen.snowflake.worker-id=7");
        App running = shared.start();
        redis.call("SAVE");
        List<Runnable> losses = List.of(redis::restart, () -> redis.call("FLUSHALL"), redis::restart);
        for (Runnable loss : losses) {
            running.take(300_000);
            loss.run();
            shared.start().take(300_000);
        }
        running.take(300_000);
        assertThat(fleet.duplicates()).isEmpty();
        assertThat(running.number("dataLosses")).isPositive();
    }

    /** Just after a loss, a window takes as long to come as it is wide. */
    @Test
    void aLossWhileWindowsAreWideFailsNoCaller() {
        // Past its first use, so that the application keeps windows of seconds.
        plan.start().close();
        redis.call("HSET", "idgen.workers", "since", 0);
        App app = plan.with("idgen.snowflake.worker-id=1000").start();
        redis.call("FLUSHALL");

        eventually().until(() -> {
            app.take(100);
            return app.number("driftMillis") > 10_000;
        });

        assertThat(app.number("dataLosses")).isOne();
        assertThat(fleet.duplicates()).isEmpty();
    }

    @Test
    void issuesFromItsWindowWhileRedisIsDown() {
        App app = plan.start();
        redis.kill();
        app.take(50_000);
        assertThat(app.health().getStatus()).isEqualTo(Status.UP);
    }
}
