package io.github.idgen.autoconfigure.settings;

import io.github.idgen.autoconfigure.settings.TypedKeys.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** The values in force under one prefix, cleaned, and their binding to a record. */
final class Section {

    private final String prefix;
    private final Problems problems;
    private final Map<String, String> values = new LinkedHashMap<>();

    /** @param entries the winning source's first */
    Section(String prefix, List<Entry> entries, Problems problems) {
        this.prefix = prefix;
        this.problems = problems;
        // As everywhere in Spring Boot, a list comes whole from one source.
        int listSource = entries.stream()
                .filter(Section::isListed)
                .mapToInt(Entry::source)
                .min()
                .orElse(0);
        entries.stream()
                .filter(entry -> !isListed(entry) || entry.source() == listSource)
                .forEach(entry -> values.putIfAbsent(entry.key(), clean(entry)));
        values.forEach(this::checkPresent);
        values.values().removeIf(String::isEmpty);
    }

    private static boolean isListed(Entry entry) {
        return entry.key().startsWith("servers[");
    }

    private static String clean(Entry entry) {
        return entry.key().endsWith("password") ? entry.value() : entry.value().strip();
    }

    /** Elsewhere an empty value means the default. These would quietly become guessable, or the same for everyone. */
    private void checkPresent(String key, String value) {
        if (value.matches("\\$\\{[^}]*}")) {
            problems.add(prefix + "." + key, "The placeholder " + value + " has no value.", "Define it.");
        } else if (value.isEmpty() && key.equals("secret")) {
            problems.add(prefix + "." + key, "The secret is empty.", "Give it a value, or remove the key.");
        }
    }

    /** Returns the keys that were given, without the prefix. */
    Set<String> given() {
        return values.keySet();
    }

    /** Binds all that can be bound. A value that cannot becomes a problem, and its key gets the default. */
    <T> T bind(Class<T> type) {
        Binder binder = new Binder(
                List.of(new MapConfigurationPropertySource(values)), null, Values.CONVERSIONS, null, null, null);
        return binder.bindOrCreate(ConfigurationPropertyName.EMPTY, Bindable.of(type), new BindHandler() {
            @Override
            public @Nullable Object onFailure(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) {
                String value = values.get(name.toString());
                problems.add(
                        prefix + "." + name,
                        value != null ? "'" + value + "' is not a valid value." : "The list has a gap.",
                        value != null ? Values.expected(target.getType().toClass()) : "Number its entries from 0.");
                return null;
            }
        });
    }
}
