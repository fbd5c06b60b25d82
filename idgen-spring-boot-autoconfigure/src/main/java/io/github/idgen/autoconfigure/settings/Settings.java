package io.github.idgen.autoconfigure.settings;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.IdGeneratorRegistry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.env.Environment;

/**
 * All {@code idgen.*} settings, checked as far as that is possible without a store.
 *
 * @param generators the top-level one first
 */
public record Settings(StarterProperties starter, List<GeneratorSettings> generators) {

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]*");

    /**
     * Reads the settings.
     *
     * @throws IdGenConfigurationException with all that is wrong
     */
    public static Settings read(Environment environment, Instant now) {
        Problems problems = new Problems();
        TypedKeys keys = new TypedKeys(environment, problems);
        Section top = new Section("idgen", keys.entriesOf(TypedKeys.TOP), problems);
        StarterProperties starter = top.bind(StarterProperties.class);
        if (starter.jdbc().url() == null
                && (starter.jdbc().username() != null || starter.jdbc().password() != null)) {
            problems.add(
                    "idgen.jdbc.url",
                    "There is a username or password, but no URL.",
                    "Set the URL too, or remove them to use the application's DataSource.");
        }

        List<GeneratorSettings> generators = new ArrayList<>();
        generators.add(generator(IdGeneratorRegistry.DEFAULT, "idgen", top));
        for (String name : keys.names()) {
            String prefix = TypedKeys.prefixOf(name);
            Section section = new Section(prefix, keys.entriesOf(name), problems);
            if (!isValid(name)) {
                problems.add(
                        prefix,
                        "'" + name + "' cannot be the name of a generator.",
                        "Use letters, digits, - and _. The default generator's keys go directly under idgen.");
            } else if (!section.given().contains("type") && !problems.has(prefix)) {
                problems.add(
                        prefix + ".type",
                        "A named generator needs a type.",
                        Values.expected(GeneratorProperties.Kind.class));
            }
            generators.add(generator(name, prefix, section));
        }
        for (GeneratorSettings generator : generators) {
            if (!problems.has(generator.prefix()) && !problems.has(generator.prefix() + ".type")) {
                new GeneratorChecks(generator, problems, now).run();
            }
        }
        problems.throwIfAny();
        return new Settings(starter, List.copyOf(generators));
    }

    /** Returns the names under {@code idgen.generators}, and leaves finding fault to {@link #read}. */
    public static List<String> namedGenerators(Environment environment) {
        return new TypedKeys(environment, new Problems())
                .names().stream().filter(Settings::isValid).toList();
    }

    /** Returns the state directory, with a leading {@code ~} read as the user's home. */
    public Path stateDirectory() {
        String home = Matcher.quoteReplacement(System.getProperty("user.home"));
        return Path.of(starter.stateDir().replaceFirst("^~(?=$|[/\\\\])", home));
    }

    private static GeneratorSettings generator(String name, String prefix, Section section) {
        return new GeneratorSettings(name, prefix, section.bind(GeneratorProperties.class), section.given());
    }

    private static boolean isValid(String name) {
        return NAME.matcher(name).matches() && !name.equalsIgnoreCase(IdGeneratorRegistry.DEFAULT);
    }
}
