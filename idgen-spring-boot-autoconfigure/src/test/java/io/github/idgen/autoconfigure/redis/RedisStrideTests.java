package io.github.idgen.autoconfigure.redis;

import static io.github.idgen.autoconfigure.redis.Fleet.eventually;
import static io.github.idgen.autoconfigure.redis.Fleet.newDatabase;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.idgen.IdGenConfigurationException.Problem;
import io.github.idgen.autoconfigure.redis.Fleet.App;
import io.github.idgen.autoconfigure.redis.Fleet.Plan;
import io.github.idgen.testing.Server;
import io.github.idgen.testing.TcpProxy;
import io.github.idgen.testing.TestRedis;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisStrideTests {

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final List<TestRedis> servers =
            Stream.generate(fleet::redis).limit(3).toList();

    private Plan on(int server, int stride, int offset) {
        return fleet.counterOn(servers.get(server)).with("idgen.stride=" + stride, "idgen.offset=" + offset);
    }

    /** An application on all these ports, with the offsets 1, 2 and so on. */
    private Plan across(int stride, int... ports) {
        Plan plan = fleet.counterOn(servers.get(0)).with("idgen.stride=" + stride);
        for (int i = 0; i < ports.length; i++) {
            plan = plan.with(
                    "idgen.servers[" + i + "].url=redis://" + Server.HOST + ":" + ports[i],
                    "idgen.servers[" + i + "].offset=" + (i + 1));
        }
        return plan;
    }

    private int port(int server) {
        return servers.get(server).port();
    }

    @ParameterizedTest
    @ValueSource(strings = {"database", "none"})
    void threeIndependentServersShareTheNumbers(String backing) {
        List<long[]> ids = IntStream.range(0, 3)
                .mapToObj(i -> on(i, 3, i + 1)
                        .with(newDatabase())
                        .with("idgen.redis.backing=" + backing)
                        .start()
                        .take(3))
                .toList();
        assertThat(ids).containsExactly(new long[] {1, 4, 7}, new long[] {2, 5, 8}, new long[] {3, 6, 9});
    }

    @ParameterizedTest
    @ValueSource(strings = {"database", "none"})
    void goesOnWhileAnyServerIsAlive(String backing) {
        Plan plan = across(3, port(0), port(1), port(2)).with(newDatabase()).with("idgen.redis.backing=" + backing);
        App running = plan.start();
        assertThat(running.take(3)).containsExactly(1, 4, 7);
        servers.get(0).kill();
        assertThat(lastOf(running.takeBeyondReserve()) % 3).isEqualTo(2);
        servers.get(1).kill();
        assertThat(plan.start().take(20_000)[0] % 3).isZero();
        eventually().until(() -> lastOf(running.takeBeyondReserve()) % 3 == 0);
        assertThat(fleet.duplicates()).isEmpty();
    }

    @Test
    void hangingServerFailsNoCallerNorNewTenant() {
        TcpProxy first = fleet.proxyTo(port(0));
        App app = across(3, first.port(), port(1))
                .with("idgen.redis.backing=none")
                .start();
        first.hang();
        assertThat(lastOf(app.takeBeyondReserve()) % 3).isEqualTo(2);
        // So many at once that they would time out if each waited for the hanging server.
        List<CompletableFuture<Long>> firstIds = IntStream.range(0, 12)
                .mapToObj(tenant -> app.registry().get("default", "t" + tenant))
                .map(ids -> CompletableFuture.supplyAsync(ids::nextId, task -> new Thread(task).start()))
                .toList();
        assertThat(firstIds).extracting(CompletableFuture::join).containsOnly(2L);
        first.heal();
    }

    @Test
    void serverThatComesBackEmptyRepeatsNothing() {
        Plan plan = across(3, port(0), port(1)).with(newDatabase());
        App running = plan.start();
        running.take(5000);
        servers.get(0).restart();
        plan.start().take(20_000);
        running.takeBeyondReserve();
        assertThat(fleet.duplicates()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"database", "none"})
    void serverIsAddedWithNoRenumbering(String backing) {
        String[] common = Stream.concat(
                        Stream.of(newDatabase().properties("idgen.jdbc")), Stream.of("idgen.redis.backing=" + backing))
                .toArray(String[]::new);
        App old = across(16, port(0), port(1), port(2)).with(common).start();
        assertThat(old.take(3)).containsExactly(1, 17, 33);
        App wider = across(16, port(0), port(1), port(2), fleet.redis().port())
                .with(common)
                .start();
        old.takeBeyondReserve();
        servers.forEach(TestRedis::kill);
        assertThat(lastOf(wider.takeBeyondReserve()) % 16).isEqualTo(4);
        assertThat(fleet.duplicates()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"database", "none"})
    void settingsThatCouldOverlapAreRefused(String backing) {
        Plan first = on(0, 3, 1).with(newDatabase()).with("idgen.redis.backing=" + backing);
        first.start();
        for (String other : List.of("idgen.offset=2", "idgen.stride=4", "idgen.stride=1 idgen.offset=0")) {
            Problem problem = first.with(other.split(" ")).refusal();
            assertThat(problem.key()).isEqualTo("idgen.stride");
            assertThat(problem.fix()).contains("Set stride 3");
        }
    }

    @Test
    void serversInTheWrongOrderAreRefused() {
        across(3, port(0), port(1)).with("idgen.redis.backing=none").start();
        assertThat(across(3, port(2), port(0))
                        .with("idgen.redis.backing=none")
                        .refusal()
                        .cause())
                .contains(servers.get(0).address());
    }

    @Test
    void databaseRemembersTheStrideWhenRedisForgetsIt() {
        Plan first = on(0, 3, 1).with(newDatabase());
        first.start().close();
        servers.get(0).call("FLUSHALL");
        for (String other : List.of("idgen.stride=4", "idgen.stride=1 idgen.offset=0")) {
            assertThat(first.with(other.split(" ")).refusal().key()).isEqualTo("idgen.stride");
        }
        assertThat(first.start().take(1)[0] % 3).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"database", "none"})
    void counterInUseTakesAStrideOnlyAboveItsIds(String backing) {
        servers.get(0).call("INCRBY", "default", 500);
        Plan plan = on(0, 3, 1).with(newDatabase()).with("idgen.redis.backing=" + backing);
        assertThat(plan.refusal().key()).isEqualTo("idgen.start-at");
        assertThat(plan.with("idgen.start-at=1000").start().take(2)).containsExactly(1000, 1003);
    }

    private static long lastOf(long[] ids) {
        return ids[ids.length - 1];
    }
}
