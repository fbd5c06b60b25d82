package io.github.idgen.counter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.IdGenerationException;
import io.github.idgen.IdsExhaustedException;
import io.github.idgen.engine.Failures;
import io.github.idgen.engine.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Independent servers, each with its own offset, of which any one is enough. Stays with the server that answered last,
 * and asks the next as well when that one fails or is slow. A late answer is dropped, which leaves a gap.
 */
public final class AnyServer implements Reserver {

    private static final int NONE = Integer.MAX_VALUE;

    /** One server, with threads of its own so that its hanging holds up no other. */
    public record Server(String name, Reserver counter, Executor executor) {}

    private record Answer(
            int server, List<Range> ranges, @Nullable Throwable failure) {}

    private final List<Server> servers;
    private final long patienceNanos;
    private final Set<String> silent;
    private volatile int preferred;

    /**
     * @param timeout within which every server must have been asked
     * @param silent the names of the servers that let a check wait in vain and have not served since. A concurrent set
     *     that all tenants and periods of a generator share, so that they do not each wait for a hanging server
     */
    public AnyServer(List<Server> servers, Duration timeout, Set<String> silent) {
        this.servers = servers;
        this.patienceNanos = timeout.toNanos() / (2L * servers.size());
        this.silent = silent;
    }

    /**
     * Hears all servers, since one with a wrong offset must be refused even if the others would do. Once one is alive,
     * the rest have half the timeout. One that is late still checks itself before it reserves.
     */
    @Override
    public void check() {
        try (Round round = new Round(counter -> {
            counter.check();
            return List.of();
        })) {
            Set<String> unheard = new HashSet<>();
            for (int server = 0; server < servers.size(); server++) {
                unheard.add(servers.get(server).name);
                round.ask(server);
            }
            int firstAlive = NONE;
            for (int waits = 0; firstAlive == NONE || !silent.containsAll(unheard); ) {
                Answer answer = round.await();
                if (answer != null) {
                    unheard.remove(servers.get(answer.server).name);
                    if (answer.failure instanceof IdGenConfigurationException misconfigured) {
                        throw misconfigured;
                    }
                    firstAlive = answer.failure == null ? Math.min(firstAlive, answer.server) : firstAlive;
                } else if (firstAlive != NONE && ++waits >= servers.size()) {
                    silent.addAll(unheard);
                }
            }
            preferred = firstAlive;
        }
    }

    @Override
    public OptionalInt step() {
        return servers.get(preferred).counter.step();
    }

    @Override
    public List<Range> reserve(long after, long count) {
        try (Round round = new Round(counter -> counter.reserve(after, count))) {
            for (int asked = 0; ; asked++) {
                if (asked < servers.size()) {
                    round.ask((preferred + asked) % servers.size());
                }
                Answer answer = round.await();
                if (answer != null && answer.failure == null) {
                    preferred = answer.server;
                    return answer.ranges;
                }
            }
        }
    }

    /** One question, put to as many servers as it takes. */
    private final class Round implements AutoCloseable {

        private final Function<Reserver, List<Range>> question;
        private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
        private final Map<Integer, Throwable> failures = new TreeMap<>();
        private final List<Integer> toAskAgain = new ArrayList<>();
        private volatile boolean over;

        Round(Function<Reserver, List<Range>> question) {
            this.question = question;
        }

        void ask(int index) {
            Server server = servers.get(index);
            server.executor.execute(() -> {
                if (over) {
                    return; // Questions pile up before a server that hangs.
                }
                try {
                    List<Range> ranges = question.apply(server.counter);
                    silent.remove(server.name);
                    answers.add(new Answer(index, ranges, null));
                } catch (Throwable failure) { // Errors too: every question must get an answer.
                    answers.add(new Answer(index, List.of(), failure));
                }
            });
        }

        /**
         * Returns the next answer, or null after a while with none. Then it asks again those that failed, which may be
         * back before a hanging one gives up. Throws once all have failed.
         */
        @Nullable
        Answer await() {
            Answer answer = poll();
            if (answer == null) {
                toAskAgain.forEach(this::ask);
                toAskAgain.clear();
            } else if (answer.failure != null) {
                failures.put(answer.server, answer.failure);
                toAskAgain.add(answer.server);
                if (failures.size() == servers.size()) {
                    throw answer.failure instanceof IdGenConfigurationException misconfigured
                            ? misconfigured
                            : allFailed();
                }
            }
            return answer;
        }

        private @Nullable Answer poll() {
            try {
                return answers.poll(patienceNanos, NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IdGenerationException("Interrupted while waiting for the servers.", e);
            }
        }

        private IdGenerationException allFailed() {
            String reasons = failures.entrySet().stream()
                    .map(each -> servers.get(each.getKey()).name + ": " + Failures.describe(each.getValue()))
                    .collect(Collectors.joining("; "));
            return failures.values().stream().allMatch(IdsExhaustedException.class::isInstance)
                    ? new IdsExhaustedException(reasons)
                    : new IdGenerationException(reasons);
        }

        @Override
        public void close() {
            over = true;
        }
    }
}
