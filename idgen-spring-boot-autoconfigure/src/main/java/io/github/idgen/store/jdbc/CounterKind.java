package io.github.idgen.store.jdbc;

import static java.util.stream.Collectors.joining;

import io.github.idgen.IdGenConfigurationException;
import java.util.List;
import java.util.Map;

/** Turns the description of a counter table into the pieces of SQL that {@link CounterMapper} leaves open. */
record CounterKind(SegmentTable table, String tableName, String property) implements Table.Kind {

    /** For other writers that come to share a new row. */
    private static final int FIRST_STEP = 1000;

    @Override
    public String definition(Dialect dialect) {
        return table.definition;
    }

    @Override
    public List<String> columns() {
        return table.columns();
    }

    @Override
    public Map<String, String> adopt(Table.Shape shape) {
        return Map.of(
                "key", table.keyColumn,
                "value", counting(table.valueColumn, shape),
                "step", orZero("step"),
                "delta", orZero("delta"),
                "remainder", orZero("remainder"),
                "touch", touch(shape),
                "columns", String.join(", ", columns()),
                "firstValues", columns().stream().map(this::firstValue).collect(joining(", ")));
    }

    private String counting(String column, Table.Shape shape) {
        if (shape.column(column).largest() == 0) {
            throw new IdGenConfigurationException(
                    property,
                    "The column " + column + " of " + tableName + " does not hold whole numbers exactly.",
                    "Change its type to BIGINT.");
        }
        return column;
    }

    private String orZero(String column) {
        return columns().contains(column) ? column : "0";
    }

    /** Optimistic writers notice an update only by its version, so that must change even when its column is full. */
    private String touch(Table.Shape shape) {
        String time = columns().contains("update_time") ? ", update_time = CURRENT_TIMESTAMP" : "";
        if (!columns().contains("version")) {
            return time;
        }
        long largest = shape.column(counting("version", shape)).largest();
        return time + ", version = CASE WHEN version < " + largest + " THEN version + 1 ELSE 0 END";
    }

    private String firstValue(String column) {
        if (column.equals(table.keyColumn)) {
            return "#{key}";
        }
        if (column.equals(table.valueColumn)) {
            return String.valueOf(table.lead());
        }
        return switch (column) {
            case "id", "delta", "remainder" -> "#{" + column + "}";
            case "step" -> String.valueOf(FIRST_STEP);
            case "create_time", "update_time" -> "CURRENT_TIMESTAMP";
            default -> "0";
        };
    }
}
