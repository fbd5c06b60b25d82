package io.github.idgen.autoconfigure;

import static java.lang.System.Logger.Level.INFO;

import io.github.idgen.IdGenerator;
import io.github.idgen.IdGeneratorRegistry;
import io.github.idgen.actuate.Watched;
import io.github.idgen.autoconfigure.settings.GeneratorProperties.Kind;
import io.github.idgen.autoconfigure.settings.GeneratorSettings;
import io.github.idgen.autoconfigure.settings.Problems;
import io.github.idgen.autoconfigure.settings.Settings;
import io.github.idgen.counter.Tenants;
import io.github.idgen.engine.Engine;
import io.github.idgen.engine.ManagedGenerator;
import io.github.idgen.engine.Status;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Owns the generators. They begin to reserve as soon as they are made, beside the rest of the start, and the start ends
 * only when each can issue IDs.
 */
final class Generators implements IdGeneratorRegistry, SmartInitializingSingleton {

    private static final System.Logger LOG = System.getLogger(IdGeneratorRegistry.class.getName());

    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, Built> built = new LinkedHashMap<>();
    private final Map<String, Tenants> tenants = new ConcurrentHashMap<>();
    private final ListableBeanFactory beans;
    private boolean stopped;

    Generators(Settings settings, SnowflakeFactory snowflakes, CounterFactory counters, ListableBeanFactory beans) {
        this.beans = beans;
        settings.generators().forEach(generator -> names.add(generator.name()));
        List<GeneratorSettings> ours = settings.generators().stream()
                .filter(generator -> !GeneratorBeans.isReplaced(generator.name(), beans))
                .toList();
        Problems problems = new Problems();
        for (GeneratorSettings each : ours) {
            boolean snowflake = each.properties().type() == Kind.SNOWFLAKE;
            problems.attempt(
                    each.prefix(),
                    () -> built.put(each.name(), snowflake ? snowflakes.build(each, ours) : counters.build(each)));
        }
        problems.throwIfAny();
    }

    @PostConstruct
    void start() {
        built.values().stream()
                .map(each -> each.generator().engine())
                .distinct()
                .forEach(Engine::start);
    }

    @Override
    public void afterSingletonsInstantiated() {
        Problems problems = new Problems();
        built.values()
                .forEach(each -> problems.attempt(
                        each.settings().prefix(), each.generator().engine()::awaitStart));
        problems.throwIfAny();
        built.forEach((name, each) -> {
            Status.Worker worker = each.generator().engine().status().supply().worker();
            String who = worker == null ? "" : "; worker ID " + worker.id() + " from " + worker.origin();
            LOG.log(INFO, "ID generator '" + name + "': " + each.settings().type() + ", " + each.choice() + who);
        });
    }

    @PreDestroy
    synchronized void stop() {
        stopped = true;
        built.values().forEach(each -> each.generator().stop());
        tenants.values().forEach(Tenants::stop);
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(names);
    }

    @Override
    public IdGenerator get(String name) {
        Built ours = built.get(name);
        return ours != null ? ours.generator() : GeneratorBeans.replacement(known(name), beans);
    }

    @Override
    public IdGenerator get(String name, String tenant) {
        Tenants made = tenants.get(name);
        return (made != null ? made : makeTenants(name)).get(tenant);
    }

    private synchronized Tenants makeTenants(String name) {
        Tenants made = tenants.computeIfAbsent(name, key -> ours(name).tenants().get());
        if (stopped) {
            made.stop();
        }
        return made;
    }

    /** The factory method of each generator's bean. */
    ManagedGenerator generator(String name) {
        return ours(name).generator();
    }

    List<Watched> watched() {
        return built.values().stream()
                .map(each -> new Watched(each.settings().name(), each.settings().type(), each.generator()))
                .toList();
    }

    private Built ours(String name) {
        Built ours = built.get(known(name));
        if (ours == null) {
            throw new IllegalArgumentException("The ID generator '" + name + "' is the application's own bean.");
        }
        return ours;
    }

    private String known(String name) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException("There is no ID generator '" + name + "'. There are " + names
                    + "; define another under idgen.generators.");
        }
        return name;
    }
}
