package io.github.idgen.autoconfigure;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.store.redis.RedisServer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ClassUtils;

/** The Redis servers that generators use. No signature here names Spring Data Redis, which may be absent. */
@NullMarked
final class RedisServers implements AutoCloseable {

    private final ListableBeanFactory beans;
    private final Map<String, RedisServer> byUrl = new HashMap<>();
    private @Nullable RedisServer main;

    RedisServers(ListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Returns the application's own server. */
    synchronized RedisServer main() {
        if (main == null) {
            requireSpringDataRedis();
            RedisConnectionFactory factory =
                    beans.getBeanProvider(RedisConnectionFactory.class).getIfUnique();
            if (factory == null) {
                throw new IdGenConfigurationException(
                        "spring.data.redis",
                        "A generator uses Redis, but the application has no RedisConnectionFactory, or several.",
                        "Add spring-boot-starter-data-redis and set spring.data.redis.host, or mark one factory"
                                + " @Primary.");
            }
            main = RedisServer.of(factory);
        }
        return main;
    }

    /** Returns the server at a {@code redis://} or {@code rediss://} URL. */
    synchronized RedisServer at(String url) {
        requireSpringDataRedis();
        return byUrl.computeIfAbsent(url, RedisServer::at);
    }

    private static void requireSpringDataRedis() {
        if (!ClassUtils.isPresent(
                "org.springframework.data.redis.connection.RedisConnectionFactory",
                RedisServers.class.getClassLoader())) {
            throw new IdGenConfigurationException(
                    "spring.data.redis",
                    "A generator uses Redis, but Spring Data Redis is not on the classpath.",
                    "Add spring-boot-starter-data-redis.");
        }
    }

    @Override
    public synchronized void close() {
        byUrl.values().forEach(RedisServer::close);
        if (main != null) {
            main.close();
        }
    }
}
