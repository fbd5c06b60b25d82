package io.github.idgen.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.idgen.CounterStore;
import io.github.idgen.IdGenerationException;
import io.github.idgen.IdGenerator;
import io.github.idgen.IdGeneratorRegistry;
import io.github.idgen.Logged;
import io.github.idgen.SnowflakeLayout;
import io.github.idgen.testing.SqlServer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class GeneratorBeansTests {

    @RegisterExtension
    final Logged logged = new Logged();

    private final ApplicationContextRunner shop = Apps.on(SqlServer.H2.newDatabase())
            .withPropertyValues(
                    "idgen.generators.invoice.type=segment",
                    "idgen.generators.invoice.start-at=10000",
                    "idgen.generators.order-no.type=segment");

    record Service(IdGenerator ids, @Qualifier("invoice") IdGenerator invoices, IdGeneratorRegistry registry) {}

    @Test
    void aBareApplicationGetsSnowflakeIds() {
        Apps.bare()
                .withClassLoader(new FilteredClassLoader(
                        "org.springframework.jdbc", "org.springframework.data", "com.zaxxer", "io.micrometer"))
                .run(context -> {
                    Instant before = Instant.now().minusMillis(1);
                    long id = context.getBean(IdGenerator.class).nextId();

                    assertThat(SnowflakeLayout.TWITTER.decode(id).time()).isAfter(before);
                    assertThat(context).doesNotHaveBean(DataSource.class).doesNotHaveBean(SqlSessionFactory.class);
                });
    }

    @Test
    void generatorsAreFoundByQualifierBeanNameAndRegistry() {
        shop.withBean(Service.class).run(context -> {
            Service service = context.getBean(Service.class);

            assertThat(service.registry.names()).containsExactlyInAnyOrder("default", "invoice", "order-no");
            assertThat(service.ids).isSameAs(service.registry.get("default"));
            assertThat(service.invoices).isSameAs(service.registry.get("invoice"));
            assertThat(service.invoices.nextIds(3)).containsExactly(10000, 10001, 10002);
            assertThat(context.getBean("orderNoIdGenerator", IdGenerator.class).nextString())
                    .isEqualTo("1");
        });
    }

    @Test
    void countersInMemoryAreWarnedOf() {
        shop.run(context -> assertThat(logged.lines()).anyMatch(line -> line.matches("WARNING .* is in memory.*")));
    }

    @Test
    void anUnknownNameIsRefusedWithTheKnownOnes() {
        shop.run(context -> assertThatIllegalArgumentException()
                .isThrownBy(() -> context.getBean(IdGeneratorRegistry.class).get("invoices"))
                .withMessageContainingAll("'invoices'", "order-no"));
    }

    @Test
    void theApplicationsOwnBeanReplacesTheDefaultGenerator() {
        IdGenerator own = () -> 42;
        shop.withBean("own", IdGenerator.class, () -> own)
                .withBean(Service.class)
                .run(context -> {
                    Service service = context.getBean(Service.class);

                    assertThat(service.ids).isSameAs(own).isSameAs(service.registry.get("default"));
                    assertThat(service.invoices.nextId()).isEqualTo(10000);
                });
    }

    @Test
    void theApplicationsOwnBeanReplacesANamedGenerator() {
        IdGenerator own = () -> 42;
        shop.withBean("invoiceIdGenerator", IdGenerator.class, () -> own).run(context -> {
            assertThat(context.getBean(IdGeneratorRegistry.class).get("invoice"))
                    .isSameAs(own);
            assertThat(context.getBean(IdGenerator.class)).isNotSameAs(own);
        });
    }

    @Test
    void theStarterCanBeTurnedOff() {
        shop.withPropertyValues("idgen.enabled=false")
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(IdGenerator.class)
                        .doesNotHaveBean(IdGeneratorRegistry.class));
    }

    @Test
    void aStoreOfTheApplicationsOwnKeepsTheCounter() {
        AtomicLong value = new AtomicLong(76);
        CounterStore store = (key, floor, count) -> value.updateAndGet(old -> Math.max(old, floor) + count);

        Apps.bare()
                .withBean("mine", CounterStore.class, () -> store)
                .withPropertyValues("idgen.type=segment", "idgen.store-bean=mine")
                .run(context ->
                        assertThat(context.getBean(IdGenerator.class).nextId()).isEqualTo(77));
    }

    static final List<Long> LAST_WORDS = new ArrayList<>();

    record Leaving(@Qualifier("invoice") IdGenerator ids) implements DisposableBean {
        @Override
        public void destroy() {
            LAST_WORDS.add(ids.nextIds(5000)[4999]);
        }
    }

    @Test
    void aGeneratorWorksUntilItsUsersAreDestroyedAndNoLonger() {
        List<IdGenerator> kept = new ArrayList<>();

        shop.withBean(Leaving.class).run(context -> kept.add(context.getBean(Leaving.class).ids));

        assertThat(LAST_WORDS).containsExactly(14_999L);
        assertThatThrownBy(kept.get(0)::nextId)
                .isInstanceOf(IdGenerationException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void aBatchOutOfRangeIsRefused() {
        shop.run(context -> {
            IdGenerator ids = context.getBean(IdGenerator.class);

            assertThat(ids.nextIds(0)).isEmpty();
            assertThatIllegalArgumentException().isThrownBy(() -> ids.nextIds(-1));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ids.nextIds(10_000_001))
                    .withMessageContaining("10000000");
        });
    }
}
