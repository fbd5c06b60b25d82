package io.github.idgen.store.jdbc;

import io.github.idgen.IdGenConfigurationException;
import java.util.List;
import java.util.Map;

/** The two kinds of ticket table, and the pieces of SQL that {@link TicketMapper} leaves open. */
record TicketKind(TicketStatement statement, String tableName) implements Table.Kind {

    static final String PROPERTY = "ticket.table-name";
    static final int VALUE_LENGTH = 10;

    boolean replaces() {
        return statement == TicketStatement.REPLACE;
    }

    void requireStatementIn(Dialect dialect) {
        if (replaces() && dialect != Dialect.MYSQL) {
            throw new IdGenConfigurationException(
                    "ticket.statement", "Only MySQL and MariaDB have REPLACE INTO.", "Set it to insert.");
        }
    }

    @Override
    public String definition(Dialect dialect) {
        requireStatementIn(dialect);
        // H2 reserves the word.
        String value = dialect == Dialect.H2 ? "\"VALUE\"" : "value";
        return "id BIGINT ${generated} PRIMARY KEY, "
                + (replaces() ? "stub CHAR(1) NOT NULL UNIQUE" : value + " CHAR(" + VALUE_LENGTH + ")");
    }

    @Override
    public List<String> columns() {
        return List.of("id", replaces() ? "stub" : "value");
    }

    @Override
    public Map<String, String> adopt(Table.Shape shape) {
        requireStatementIn(shape.dialect());
        if (!shape.column("id").generated() || shape.column("id").largest() == 0) {
            throw new IdGenConfigurationException(
                    PROPERTY,
                    "The column id of " + tableName + " is not an auto-increment integer.",
                    "Name a ticket table, or one that does not exist yet.");
        }
        if (!replaces() && !holdsOnlyTickets(shape)) {
            throw new IdGenConfigurationException(
                    PROPERTY,
                    "The table " + tableName + " is not just an id and a value of " + VALUE_LENGTH
                            + " characters, so its rows may be data, and old tickets are deleted.",
                    "Name a table that does not exist yet, and set start-at above the IDs in this one.");
        }
        return replaces()
                ? Map.of("verb", "REPLACE", "ignore", "", "filler", "stub")
                : Map.of(
                        "verb",
                        "INSERT",
                        "ignore",
                        "IGNORE",
                        "filler",
                        shape.column("value").quotedName());
    }

    private boolean holdsOnlyTickets(Table.Shape shape) {
        Column value = shape.column("value");
        return shape.columns().size() == columns().size() && value.length() == VALUE_LENGTH && value.largest() == 0;
    }
}
