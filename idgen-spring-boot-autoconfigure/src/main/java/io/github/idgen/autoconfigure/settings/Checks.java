package io.github.idgen.autoconfigure.settings;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What the checks of one generator's settings share. Keys are given without the generator's prefix. */
abstract class Checks {

    final GeneratorSettings settings;
    final GeneratorProperties properties;
    final Problems problems;
    final Instant now;

    Checks(GeneratorSettings settings, Problems problems, Instant now) {
        this.settings = settings;
        this.properties = settings.properties();
        this.problems = problems;
        this.now = now;
    }

    void refuse(String key, String cause, String fix) {
        problems.add(settings.prefix() + "." + key, cause, fix);
    }

    boolean isSound(String key) {
        return !problems.has(settings.prefix() + "." + key);
    }

    boolean isGiven(String key) {
        return settings.given().contains(key);
    }

    /** Refuses those of the keys that were given, and all keys below them. */
    void forbid(String condition, String fix, String... keys) {
        for (String given : settings.given()) {
            String group = given.split("[.\\[]", 2)[0];
            if (List.of(keys).contains(given) || List.of(keys).contains(group)) {
                refuse(group.equals("servers") ? group : given, "This key means nothing " + condition + ".", fix);
            }
        }
    }

    boolean inRange(String key, long value, long min, long max) {
        if (value < min || value > max) {
            refuse(key, value + " is out of range.", "Use a number from " + min + " to " + max + ".");
        }
        return isSound(key);
    }

    void inRange(String key, Duration value, long minMillis, long maxDays) {
        if (value.compareTo(Duration.ofMillis(minMillis)) < 0 || value.compareTo(Duration.ofDays(maxDays)) > 0) {
            refuse(key, value + " is out of range.", "Use a duration from " + minMillis + "ms to " + maxDays + "d.");
        }
    }
}
