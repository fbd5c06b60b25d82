package io.github.idgen.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.awaitility.Awaitility.await;

import io.github.idgen.IdGenerator;
import io.github.idgen.IdGeneratorRegistry;
import io.github.idgen.testing.SqlServer;
import io.github.idgen.testing.TcpProxy;
import io.github.idgen.testing.TestDatabase;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class LifecycleTests {

    private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
    private final TestDatabase database = SqlServer.MARIADB.newDatabase();

    /** Each has a class loader of its own, as after a DevTools restart. */
    @Test
    void aHundredRestartsLeaveNoThreadConnectionOrObject() {
        try (TcpProxy proxy = new TcpProxy(database.port())) {
            ApplicationContextRunner app =
                    Apps.on(database.through(proxy)).withPropertyValues("idgen.generators.order.type=segment");
            List<Reference<Object>> leftOver = new ArrayList<>();
            List<Long> ids = new ArrayList<>();
            for (int restart = 0; restart < 100; restart++) {
                app.withClassLoader(new URLClassLoader(new URL[0], getClass().getClassLoader()))
                        .run(context -> {
                            IdGeneratorRegistry registry = context.getBean(IdGeneratorRegistry.class);
                            for (IdGenerator generator : List.of(registry.get("default"), registry.get("order"))) {
                                ids.add(generator.nextId());
                                leftOver.add(new WeakReference<>(generator));
                            }
                        });
            }

            assertThat(ids).doesNotHaveDuplicates();
            await().untilAsserted(() -> assertThat(newThreads()).isEmpty());
            await().until(() -> proxy.connections() == 0);
            await().untilAsserted(() -> {
                System.gc();
                assertThat(leftOver).allMatch(reference -> reference.refersTo(null));
            });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closesWhileTheStoreIsDownAndAFetchIsUnderWay(boolean hangs) {
        try (TcpProxy proxy = new TcpProxy(database.port())) {
            Apps.on(database.through(proxy))
                    .withPropertyValues("idgen.type=segment", "idgen.timeout=200ms")
                    .run(context -> {
                        IdGenerator ids = context.getBean(IdGenerator.class);
                        Runnable fault = hangs ? proxy::hang : proxy::refuse;
                        fault.run();
                        assertThatException().isThrownBy(() -> ids.nextIds(5000));
                    });

            await().atMost(Duration.ofSeconds(20))
                    .untilAsserted(() -> assertThat(newThreads()).isEmpty());
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aBadStartIsExplainedWithEveryKeyCauseAndFix(CapturedOutput output) {
        assertThatException()
                .isThrownBy(() -> SpringApplication.run(
                        IdGenAutoConfiguration.class, "--idgen.start-att=5", "--idgen.snowflake.worker-id=1024"));

        assertThat(output)
                .containsSubsequence(
                        "APPLICATION FAILED TO START",
                        "idgen.start-att: There is no such key.",
                        "idgen.snowflake.worker-id: ",
                        "Action:",
                        "Did you mean idgen.start-at?",
                        "1023");
    }

    private Stream<String> newThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !threadsBefore.contains(thread))
                .map(Thread::getName)
                .filter(name -> name.startsWith("idgen"));
    }
}
