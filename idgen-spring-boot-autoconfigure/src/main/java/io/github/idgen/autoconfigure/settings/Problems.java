package io.github.idgen.autoconfigure.settings;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.IdGenConfigurationException.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what is wrong, so that all is reported at once. A key's first problem hides those that follow from it. */
public final class Problems {

    private final Map<String, Problem> byKey = new LinkedHashMap<>();

    void add(String key, String cause, String fix) {
        byKey.putIfAbsent(key, new Problem(key, cause, fix));
    }

    boolean has(String key) {
        return byKey.containsKey(key);
    }

    /** Runs a step for the generator with this prefix, and keeps its problems if it has any. */
    public void attempt(String prefix, Runnable step) {
        try {
            step.run();
        } catch (IdGenConfigurationException e) {
            e.problems().stream()
                    .map(problem -> problem.under(prefix))
                    .forEach(problem -> byKey.putIfAbsent(problem.key(), problem));
        }
    }

    public void throwIfAny() {
        if (!byKey.isEmpty()) {
            throw new IdGenConfigurationException(List.copyOf(byKey.values()));
        }
    }
}
