package io.github.idgen.counter;

import static java.util.Objects.requireNonNull;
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
import java.util.OptionalInt;
import java.util.Set;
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
        BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
        Set<String> unheard = new HashSet<>();
        for (int server = 0; server < servers.size(); server++) {
            unheard.add(servers.get(server).name);
            ask(server, answers, counter -> {
                counter.check();
                return List.of();
            });
        }
        List<Answer> failures = new ArrayList<>();
        int firstAlive = NONE;
        int waits = 0;
        while (firstAlive == NONE ? failures.size() < servers.size() : !silent.containsAll(unheard)) {
            Answer answer = poll(answers);
            if (answer != null) {
                unheard.remove(servers.get(answer.server).name);
                if (answer.failure instanceof IdGenConfigurationException misconfigured) {
                    throw misconfigured;
                } else if (answer.failure != null) {
                    failures.add(answer);
                } else {
                    firstAlive = Math.min(firstAlive, answer.server);
                }
            } else if (firstAlive != NONE && ++waits >= servers.size()) {
                silent.addAll(unheard);
            }
        }
        if (firstAlive == NONE) {
            throw allFailed(failures);
        }
        preferred = firstAlive;
    }

    @Override
    public OptionalInt step() {
        return servers.get(preferred).counter.step();
    }

    @Override
    public List<Range> reserve(long after, long count) {
        BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
        List<Answer> failures = new ArrayList<>();
        int asked = 0;
        while (failures.size() < servers.size()) {
            if (asked < servers.size()) {
                ask((preferred + asked++) % servers.size(), answers, counter -> counter.reserve(after, count));
            }
            Answer answer = poll(answers);
            if (answer != null && answer.failure == null) {
                preferred = answer.server;
                return answer.ranges;
            } else if (answer != null) {
                failures.add(answer);
            }
        }
        throw allFailed(failures);
    }

    private void ask(int index, BlockingQueue<Answer> answers, Function<Reserver, List<Range>> call) {
        Server server = servers.get(index);
        server.executor.execute(() -> {
            try {
                List<Range> ranges = call.apply(server.counter);
                silent.remove(server.name);
                answers.add(new Answer(index, ranges, null));
            } catch (Throwable failure) { // Errors too: every question must get an answer.
                answers.add(new Answer(index, List.of(), failure));
            }
        });
    }

    private @Nullable Answer poll(BlockingQueue<Answer> answers) {
        try {
            return answers.poll(patienceNanos, NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IdGenerationException("Interrupted while waiting for the servers.", e);
        }
    }

    private IdGenerationException allFailed(List<Answer> failures) {
        String reasons = failures.stream().map(this::describe).collect(Collectors.joining("; "));
        return failures.stream().allMatch(answer -> answer.failure instanceof IdsExhaustedException)
                ? new IdsExhaustedException(reasons)
                : new IdGenerationException(reasons);
    }

    private String describe(Answer answer) {
        return servers.get(answer.server).name + ": " + Failures.describe(requireNonNull(answer.failure));
    }
}
