package io.github.idgen.store.jdbc;

import java.sql.SQLException;
import java.util.Optional;

/** The kinds of SQL error that call for different responses. */
enum SqlFailure {
    MISSING_TABLE,
    DUPLICATE_KEY,
    /** A deadlock or a lost race. The transaction was rolled back and can be run again. */
    CONFLICT,
    OVERFLOW,
    DENIED,
    NO_DRIVER,
    CONNECTION_LOST,
    OTHER;

    static SqlFailure of(Throwable failure) {
        return sqlCause(failure).map(SqlFailure::classify).orElse(OTHER);
    }

    /** Returns the driver's exception, which MyBatis wraps. */
    static Optional<SQLException> sqlCause(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return Optional.of(sql);
            }
        }
        return Optional.empty();
    }

    private static SqlFailure classify(SQLException e) {
        return switch (String.valueOf(e.getSQLState())) {
            case "42S02", "42S03", "42S04", "42P01" -> MISSING_TABLE;
            case "23505" -> DUPLICATE_KEY;
            case "40001", "40P01" -> CONFLICT;
            case "22001", "22003", "22004", "2200H", "90006" -> OVERFLOW;
            case "42501", "90040", "90096" -> DENIED;
            case "08S01" -> CONNECTION_LOST;
            case "08001" -> "No suitable driver".equals(e.getMessage()) ? NO_DRIVER : OTHER;
            // MySQL and MariaDB give many errors one state.
            default ->
                switch (e.getErrorCode()) {
                    case 1062 -> DUPLICATE_KEY;
                    case 1020 -> CONFLICT;
                    case 167, 1467 -> OVERFLOW;
                    case 1142, 1143 -> DENIED;
                    default -> OTHER;
                };
        };
    }
}
