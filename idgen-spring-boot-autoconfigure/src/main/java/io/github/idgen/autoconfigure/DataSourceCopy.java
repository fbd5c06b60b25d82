package io.github.idgen.autoconfigure;

import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.store.jdbc.Connector;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Connects as the application's DataSource does, without taking a connection from its pool. Boot's DataSourceBuilder
 * would drop the schema, driver properties and init SQL, which decide what table a name means.
 *
 * <p>Settings are read through getters found by name, since every pool is optional, and at each connect, since
 * passwords rotate.
 */
final class DataSourceCopy implements Connector {

    /** The DataSources whose getters are all named in this class. */
    private static final List<String> READABLE = List.of(
            "com.zaxxer.hikari.HikariDataSource",
            "org.apache.tomcat.jdbc.pool.DataSourceProxy",
            "org.apache.commons.dbcp2.BasicDataSource",
            "org.apache.tomcat.dbcp.dbcp2.BasicDataSource",
            "com.alibaba.druid.pool.DruidDataSource",
            "org.springframework.jdbc.datasource.AbstractDriverBasedDataSource");

    /** The drivers' own DataSources, which open a new connection each time and so can be used as they are. */
    private static final List<String> UNPOOLED = List.of(
            "com.mysql.cj.jdbc.MysqlDataSource",
            "org.mariadb.jdbc.MariaDbDataSource",
            "org.postgresql.ds.PGSimpleDataSource",
            "org.h2.jdbcx.JdbcDataSource");

    private final Object settings;

    /** What the pool takes its connections from, if that is not a driver. */
    private final @Nullable DataSource physical;

    private DataSourceCopy(Object settings, @Nullable DataSource physical) {
        this.settings = settings;
        this.physical = physical;
    }

    static DataSourceCopy of(DataSource dataSource) {
        Object target = unwrap(dataSource);
        if (isAny(target, UNPOOLED)) {
            return new DataSourceCopy(new Object(), (DataSource) target);
        }
        // Tomcat's pool hides its password, but its properties do not.
        Object settings = Objects.requireNonNullElse(get(target, "PoolProperties"), target);
        if (get(settings, "DataSource") instanceof DataSource inner) {
            refuseRouter(inner);
            return new DataSourceCopy(settings, inner);
        }
        if (get(settings, "DataSourceClassName") instanceof String type) {
            DataSource inner = (DataSource) instantiate(type);
            PropertyAccessorFactory.forBeanPropertyAccess(inner).setPropertyValues(driverProperties(settings));
            return new DataSourceCopy(settings, inner);
        }
        DataSourceCopy copy = new DataSourceCopy(settings, null);
        if (copy.url().isEmpty()) {
            throw refusal(dataSource, "has no JDBC URL");
        }
        return copy;
    }

    static Stream<String> knownTypes() {
        return Stream.concat(READABLE.stream(), UNPOOLED.stream());
    }

    /** Returns the URL, or an empty text if there is none to be had. */
    String url() {
        return Objects.toString(get(physical != null ? physical : settings, "JdbcUrl", "Url"), "");
    }

    @Override
    public Connection connect(Properties timeouts) throws SQLException {
        Connection connection = open(timeouts);
        try (Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            if (get(settings, "Catalog", "DefaultCatalog") instanceof String catalog) {
                connection.setCatalog(catalog);
            }
            if (get(settings, "Schema", "DefaultSchema") instanceof String schema) {
                connection.setSchema(schema);
            }
            Object init = get(settings, "ConnectionInitSql", "InitSQL", "ConnectionInitSqls");
            for (Object sql : init instanceof Collection<?> many
                    ? many
                    : Stream.ofNullable(init).toList()) {
                statement.execute(sql.toString());
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private Connection open(Properties timeouts) throws SQLException {
        Object provider = get(settings, "CredentialsProvider");
        Object login = provider != null ? Objects.requireNonNull(get(provider, "Credentials")) : settings;
        String username = (String) get(login, "Username");
        String password = (String) get(login, "Password");
        if (physical != null) {
            return username == null ? physical.getConnection() : physical.getConnection(username, password);
        }
        Properties properties = driverProperties(settings);
        properties.putAll(timeouts);
        if (username != null) {
            properties.setProperty("user", username);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        Driver driver = get(settings, "Driver") instanceof Driver given
                ? given
                : get(settings, "DriverClassName") instanceof String type
                        ? (Driver) instantiate(type)
                        : DriverManager.getDriver(url());
        return Objects.requireNonNull(driver.connect(url(), properties), "The driver does not accept the URL");
    }

    private static Properties driverProperties(Object settings) {
        Properties copy = new Properties();
        Object properties =
                get(settings, "DataSourceProperties", "DbProperties", "ConnectProperties", "ConnectionProperties");
        if (properties instanceof Properties given) {
            given.forEach((name, value) -> copy.setProperty(name.toString(), value.toString()));
        }
        return copy;
    }

    private static Object unwrap(DataSource dataSource) {
        if (isAny(dataSource, READABLE) || isAny(dataSource, UNPOOLED)) {
            return dataSource;
        }
        refuseRouter(dataSource);
        if (get(dataSource, "TargetDataSource") instanceof DataSource target) {
            return unwrap(target);
        }
        return knownTypes()
                .map(type -> wrapped(dataSource, type))
                .filter(Objects::nonNull)
                .findFirst()
                .map(DataSourceCopy::unwrap)
                .orElseThrow(() -> refusal(dataSource, "does not show how it connects"));
    }

    /** Using or unwrapping one would give whichever database or user is current. Spring's is not the only router. */
    private static void refuseRouter(DataSource dataSource) {
        if (lineage(dataSource).anyMatch(name -> name.matches(".*(RoutingDataSource|UserCredentialsDataSource).*"))
                || wrapped(dataSource, "org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource")
                        != null) {
            throw refusal(dataSource, "chooses a database or a user for each call");
        }
    }

    private static @Nullable DataSource wrapped(DataSource wrapper, String typeName) {
        try {
            Class<?> type = ClassUtils.forName(typeName, null);
            return wrapper.isWrapperFor(type) ? (DataSource) wrapper.unwrap(type) : null;
        } catch (ClassNotFoundException | SQLException e) {
            return null;
        }
    }

    private static boolean isAny(Object object, List<String> types) {
        return lineage(object).anyMatch(types::contains);
    }

    private static Stream<String> lineage(Object object) {
        return Stream.<Class<?>>iterate(object.getClass(), Objects::nonNull, Class::getSuperclass)
                .map(Class::getName);
    }

    /** Returns the first of these properties that the object has a value for. */
    private static @Nullable Object get(Object object, String... properties) {
        for (String property : properties) {
            Method getter = ReflectionUtils.findMethod(object.getClass(), "get" + property);
            if (getter != null) {
                ReflectionUtils.makeAccessible(getter);
                Object value = ReflectionUtils.invokeMethod(getter, object);
                if (value != null && !(value instanceof String text && !StringUtils.hasLength(text))) {
                    return value;
                }
            }
        }
        return null;
    }

    private static Object instantiate(String type) {
        return BeanUtils.instantiateClass(ClassUtils.resolveClassName(type, null));
    }

    private static IdGenConfigurationException refusal(DataSource dataSource, String reason) {
        return new IdGenConfigurationException(
                "idgen.jdbc.url",
                "Counters need connections of their own to one database, but the DataSource "
                        + dataSource.getClass().getName() + " " + reason + ".",
                "Set this property, or mark a DataSource bean that is a plain pool with @IdGenDataSource.");
    }
}
