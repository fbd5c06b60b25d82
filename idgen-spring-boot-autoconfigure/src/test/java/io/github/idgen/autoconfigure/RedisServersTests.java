package io.github.idgen.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.testing.TestRedis;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.test.util.ReflectionTestUtils;

class RedisServersTests {

    private final RedisServers servers = new RedisServers(new StaticListableBeanFactory());

    @AfterEach
    void restoreClassLoader() {
        Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
    }

    @Test
    void missingFactoryIsRefusedWithTheFix() {
        assertThatExceptionOfType(IdGenConfigurationException.class)
                .isThrownBy(servers::main)
                .withMessageContaining("spring-boot-starter-data-redis");
    }

    @Test
    void oneUrlIsOneServer() {
        try (TestRedis redis = TestRedis.start();
                servers) {
            assertThat(servers.at(redis.url())).isSameAs(servers.at(redis.url()));
        }
    }

    @Test
    void loadsWithNoSpringDataRedis() throws Exception {
        try (URLClassLoader loader = classpathWithout("spring-data-redis|lettuce-core|jedis");
                AutoCloseable isolated = serversIn(loader)) {
            assertThatException()
                    .isThrownBy(() -> ReflectionTestUtils.invokeMethod(isolated, "main"))
                    .withMessageContaining("not on the classpath");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce-core", "jedis|commons-pool2"})
    void eitherClientIsEnough(String absent) throws Exception {
        try (TestRedis redis = TestRedis.start();
                URLClassLoader loader = classpathWithout(absent);
                AutoCloseable isolated = serversIn(loader)) {
            Object server = ReflectionTestUtils.invokeMethod(isolated, "at", redis.url());
            Object store = ReflectionTestUtils.invokeMethod(server, "plain");
            assertThat(ReflectionTestUtils.<Long>invokeMethod(store, "reserve", "order", 0L, 5L))
                    .isEqualTo(5);
        }
    }

    private static AutoCloseable serversIn(ClassLoader loader) throws Exception {
        Thread.currentThread().setContextClassLoader(loader);
        Object beans = BeanUtils.instantiateClass(loader.loadClass(StaticListableBeanFactory.class.getName()));
        return (AutoCloseable) BeanUtils.instantiateClass(
                loader.loadClass(RedisServers.class.getName()).getDeclaredConstructors()[0], beans);
    }

    private static URLClassLoader classpathWithout(String jars) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            File file = new File(entry);
            if (!file.getName().matches("(" + jars + ")-.*")) {
                urls.add(file.toURI().toURL());
            }
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
