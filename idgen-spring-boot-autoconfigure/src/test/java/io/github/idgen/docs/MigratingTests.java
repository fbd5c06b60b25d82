package io.github.idgen.docs;

import static org.assertj.core.api.Assertions.assertThat;

import cn.hutool.core.lang.Snowflake;
import io.github.idgen.IdGenerator;
import io.github.idgen.autoconfigure.Apps;
import io.github.idgen.testing.Manual;
import io.github.idgen.testing.SqlServer;
import io.github.idgen.testing.TestDatabase;
import io.github.idgen.testing.TestRedis;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.PropertySource;

/** Starts an application with each YAML block of docs/migrating.md, where an older generator has been at work. */
class MigratingTests {

    private final TestDatabase database = SqlServer.MARIADB.newDatabase();
    private ApplicationContextRunner app = Apps.on(database);

    /** Hutool stands in for all three, which differ only in their epochs. */
    @ParameterizedTest
    @CsvSource({"From Hutool, 1288834974657", "From a hand-written, 1420041600000", "From CosId, 1577203200000"})
    void snowflakeIdsFollowTheOldOnesAndDecodeAlike(String section, long epoch) throws IOException {
        Snowflake old = new Snowflake(new Date(epoch), 1, 1, false);
        long last = old.nextId();

        long first = firstId(section, 0);

        assertThat(first).isGreaterThan(last);
        assertThat(old.getGenerateDateTime(first) - old.getGenerateDateTime(last))
                .isLessThan(Duration.ofHours(1).toMillis());
    }

    @Test
    void leaf() throws IOException {
        database.execute(
                "CREATE TABLE leaf_alloc (biz_tag VARCHAR(128) PRIMARY KEY, max_id BIGINT, step INT,"
                        + " description VARCHAR(256), update_time TIMESTAMP)",
                "INSERT INTO leaf_alloc (biz_tag, max_id, step) VALUES ('order', 6001, 2000)");

        assertThat(firstId("From Leaf's segments", 0)).isEqualTo(6001);
    }

    @Test
    void tinyid() throws IOException {
        database.execute(
                "CREATE TABLE tiny_id_info (id BIGINT PRIMARY KEY, biz_type VARCHAR(63), begin_id BIGINT,"
                        + " max_id BIGINT, step INT, delta INT, remainder INT, create_time TIMESTAMP NULL,"
                        + " update_time TIMESTAMP NULL, version BIGINT)",
                "INSERT INTO tiny_id_info VALUES (1, 'order', 1, 6000, 2000, 2, 0, NULL, NULL, 3)");

        assertThat(firstId("From Tinyid", 0)).isEqualTo(6002);
    }

    @Test
    void uidGenerator() throws IOException {
        long secondsUsed = Duration.between(
                        Instant.parse("2022-01-01T00:00:00+08:00"), Instant.parse("2027-04-01T00:00:00Z"))
                .toSeconds();

        assertThat(firstId("From UidGenerator", 0)).isGreaterThan(uid((1 << 28) - 1));
        assertThat(firstId("From UidGenerator", 1)).isGreaterThan(uid(secondsUsed));
    }

    /** Returns the last ID of a second, for a worker ID of a million. */
    private static long uid(long second) {
        return second << 35 | 1_000_000L << 13 | 8191;
    }

    @Test
    void redisIncr() throws IOException {
        try (TestRedis redis = TestRedis.start()) {
            redis.call("INCRBY", "order:id", 6000);
            app = app.withConfiguration(AutoConfigurations.of(DataRedisAutoConfiguration.class))
                    .withPropertyValues(redis.properties());

            assertThat(firstId("From Redis INCR", 0)).isEqualTo(6001);
        }
    }

    @ParameterizedTest
    @CsvSource({"From CosId, 1", "From an auto-increment, 0", "Another store, 0"})
    void aNewCounterBeginsAboveTheOldOne(String section, int block) throws IOException {
        assertThat(firstId(section, block)).isGreaterThan(5_000_000);
    }

    private long firstId(String section, int block) throws IOException {
        PropertySource<?> settings = ManualTests.load(
                Manual.page("docs/migrating.md").section(section).blocks("yaml").get(block));
        AtomicLong id = new AtomicLong();
        app.withInitializer(
                        context -> context.getEnvironment().getPropertySources().addFirst(settings))
                .run(context -> id.set(context.getBean(IdGenerator.class).nextId()));
        return id.get();
    }
}
