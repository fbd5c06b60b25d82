package io.github.idgen.store.jdbc;

import static java.util.stream.Collectors.joining;

import io.github.idgen.IdGenConfigurationException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.parsing.PropertyParser;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.jspecify.annotations.Nullable;

/**
 * One table and its mapper. On first use, and again after any failure, the table is looked at, created if it is
 * missing, and checked, so that one which was dropped or widened meanwhile is noticed.
 *
 * @param <M> the MyBatis mapper
 */
final class Table<M> {

    /** What is particular to one use of a table. */
    interface Kind {

        /** Returns what goes between the brackets of CREATE TABLE. */
        String definition(Dialect dialect);

        List<String> columns();

        /** Refuses a table that cannot serve, and returns what the mapper's other placeholders stand for. */
        Map<String, String> adopt(Shape shape);
    }

    /** A table as it was found. */
    record Shape(Dialect dialect, Map<String, Column> columns) {

        Column column(String name) {
            return Objects.requireNonNull(columns.get(name), name);
        }
    }

    /** The table on one connection. */
    record Session<M>(M mapper, Shape shape, Connection connection) {}

    /** Statements on the table. They may be run again, also after they have committed. */
    @FunctionalInterface
    interface Work<M, T> {
        T run(Session<M> session) throws SQLException;
    }

    private record Adopted(Shape shape, SqlSessionFactory sessions) {}

    private final ConnectionPool pool;
    private final String name;
    private final String property;
    private final boolean create;
    private final Class<M> mapper;
    private final Kind kind;
    private volatile @Nullable Adopted adopted;

    /** Takes the property that names the table, for messages. */
    Table(ConnectionPool pool, String name, String property, boolean create, Class<M> mapper, Kind kind) {
        if (!SegmentTable.isTableName(name)) {
            throw new IdGenConfigurationException(
                    property,
                    "'" + name + "' is not a table name.",
                    "Write table or schema.table, each with up to 63 ASCII letters, digits, _, $ and -.");
        }
        this.pool = pool;
        this.name = name;
        this.property = property;
        this.create = create;
        this.mapper = mapper;
        this.kind = kind;
    }

    /** Runs statements that change nothing. A missing table gives no result and stays missing. */
    <T> Optional<T> read(Work<M, Optional<T>> work) {
        return pool.call(connection -> {
            Adopted table = find(connection);
            return table == null ? Optional.empty() : run(table, connection, work);
        });
    }

    /** Runs statements and makes their changes durable. */
    <T> T write(Work<M, T> work) {
        return pool.call(connection -> {
            Adopted found = find(connection);
            Adopted table = found != null ? found : create(connection);
            T result = run(table, connection, work);
            table.shape().dialect().flush(connection);
            return result;
        });
    }

    IdGenConfigurationException unfit(String cause, String fix) {
        return new IdGenConfigurationException(property, "The table " + this + " " + cause, fix);
    }

    private <T> T run(Adopted table, Connection connection, Work<M, T> work) throws SQLException {
        try {
            // The session holds only the connection, which closing it would take from the pool.
            M statements = table.sessions().openSession(connection).getMapper(mapper);
            return work.run(new Session<>(statements, table.shape(), connection));
        } catch (SQLException | RuntimeException e) {
            if (SqlFailure.of(e) != SqlFailure.CONFLICT) {
                adopted = null;
            }
            throw e;
        }
    }

    private @Nullable Adopted find(Connection connection) throws SQLException {
        Adopted table = adopted;
        if (table == null) {
            Map<String, Column> columns = columns(connection);
            if (columns.isEmpty()) {
                return null;
            }
            if (!columns.keySet().containsAll(kind.columns())) {
                throw unfit(
                        "has the columns " + columns.keySet() + ", but needs " + kind.columns() + ".",
                        "Point this property elsewhere, or choose the kind of table that this one is.");
            }
            Shape shape = new Shape(Dialect.of(connection), columns);
            table = new Adopted(shape, sessions(shape, connection.getMetaData()));
            adopted = table;
        }
        return table;
    }

    /** Returns none if the table is missing. */
    private Map<String, Column> columns(Connection connection) throws SQLException {
        Map<String, Column> columns = new LinkedHashMap<>();
        try (Statement statement = statement(connection);
                ResultSet none = statement.executeQuery(
                        "SELECT * FROM " + quoted(name, connection.getMetaData()) + " WHERE 1 = 0")) {
            String quote = connection.getMetaData().getIdentifierQuoteString();
            ResultSetMetaData found = none.getMetaData();
            for (int i = 1; i <= found.getColumnCount(); i++) {
                columns.put(found.getColumnLabel(i).toLowerCase(Locale.ROOT), Column.of(found, i, quote));
            }
        } catch (SQLException e) {
            // MySQL does not tell a user without rights to a table whether it exists.
            if (SqlFailure.of(e) == SqlFailure.DENIED) {
                throw new IdGenConfigurationException(
                        property,
                        "The table " + this + " is missing, or the user may not read it.",
                        "Grant SELECT, INSERT and UPDATE on it, and DELETE on a ticket table. If it is missing,"
                                + " first run: " + ddl(connection) + ";");
            }
            if (SqlFailure.of(e) != SqlFailure.MISSING_TABLE) {
                throw e;
            }
        }
        return columns;
    }

    private Adopted create(Connection connection) throws SQLException {
        String obstacle = "creating tables is turned off";
        if (create) {
            try (Statement statement = statement(connection)) {
                statement.execute(ddl(connection));
                System.getLogger(Table.class.getName()).log(Level.INFO, "Created the table " + this);
            } catch (SQLException e) {
                // No obstacle if another process was faster.
                obstacle = "creating it failed (" + e.getMessage() + ")";
            }
        }
        Adopted table = find(connection);
        if (table == null) {
            throw new IdGenConfigurationException(
                    "idgen.jdbc.initialize-schema",
                    "The table " + this + " is missing, and " + obstacle + ".",
                    "Run: " + ddl(connection) + ";");
        }
        return table;
    }

    private String ddl(Connection connection) throws SQLException {
        Dialect dialect = Dialect.of(connection);
        Properties words = new Properties();
        words.putAll(dialect.definitionWords());
        String definition = PropertyParser.parse(kind.definition(dialect), words);
        return "CREATE TABLE " + quoted(name, connection.getMetaData()) + " (" + definition + ")";
    }

    /** Each table has a MyBatis of its own, in which its names are filled in once, when the mapper is parsed. */
    private SqlSessionFactory sessions(Shape shape, DatabaseMetaData database) throws SQLException {
        // MyBatis insists on a DataSource, but sessions are only opened on the pool's connections.
        Configuration configuration =
                new Configuration(new Environment("idgen", new JdbcTransactionFactory(), new UnpooledDataSource()));
        configuration.getVariables().putAll(kind.adopt(shape));
        configuration.getVariables().put("table", quoted(name, database));
        configuration.setDatabaseId(shape.dialect().name());
        configuration.setLocalCacheScope(LocalCacheScope.STATEMENT);
        configuration.setDefaultStatementTimeout(statementSeconds());
        configuration.addMapper(mapper);
        return new SqlSessionFactoryBuilder().build(configuration);
    }

    private static Statement statement(Connection connection) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setQueryTimeout(statementSeconds());
        return statement;
    }

    /** The server gives up first, so that no session is left there waiting for a lock. */
    private static int statementSeconds() {
        return (int) ConnectionPool.DEADLINE.toSeconds() - 1;
    }

    /** Returns what the name means without quotes, in quotes, so that it may be a reserved word. */
    private static String quoted(String name, DatabaseMetaData database) throws SQLException {
        String quote = database.getIdentifierQuoteString();
        String stored = database.storesUpperCaseIdentifiers()
                ? name.toUpperCase(Locale.ROOT)
                : database.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
        return Arrays.stream(stored.split("\\.")).collect(joining(quote + "." + quote, quote, quote));
    }

    @Override
    public String toString() {
        return name + " in " + pool;
    }
}
