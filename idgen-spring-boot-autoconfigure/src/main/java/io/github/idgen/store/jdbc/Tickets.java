package io.github.idgen.store.jdbc;

import io.github.idgen.IdsExhaustedException;
import io.github.idgen.counter.Reserver;
import io.github.idgen.engine.Range;
import io.github.idgen.store.jdbc.Table.Session;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;

/** IDs from an auto-increment column, many rows to a statement. No ticket is issued on a guess that it was ours. */
final class Tickets implements Reserver {

    private static final int MOST_DRAWN = 1000;

    /** Each row that a statement replaces is checked against all that it replaced before. */
    private static final int MOST_REPLACED = 100;

    /** More than are inserted, so that an old table shrinks, and few enough to be quick. */
    private static final int MOST_DELETED = 5 * MOST_DRAWN;

    private final Table<TicketMapper> table;
    private final TicketKind kind;

    Tickets(ConnectionPool pool, TicketStatement statement, String name, boolean createTable) {
        this.kind = new TicketKind(statement, name);
        this.table = new Table<>(pool, name, TicketKind.PROPERTY, createTable, TicketMapper.class, kind);
    }

    void requireStatementIn(Dialect dialect) {
        kind.requireStatementIn(dialect);
    }

    @Override
    public void check() {
        table.write(Session::shape);
    }

    @Override
    public List<Range> reserve(long after, long count) {
        int rows = (int) Math.min(count, MOST_DRAWN);
        return runs(table.write(session -> {
            if (after >= largest(session)) {
                throw full(session);
            }
            long[] tickets = inTransaction(session, same -> draw(same, after, rows));
            if (tickets.length == 0) {
                tickets = inTransaction(session, same -> liftAndDraw(same, after, rows));
            }
            if (!kind.replaces()) {
                prune(session.mapper());
            }
            return tickets;
        }));
    }

    /** The highest row always stays: MySQL before 8.0 counts on from it after a restart. */
    private static void prune(TicketMapper mapper) {
        Long kept = mapper.highestOfOldest(MOST_DELETED);
        if (kept != null) {
            mapper.deleteBelow(kept);
        }
    }

    private long[] liftAndDraw(Session<TicketMapper> session, long after, int rows) {
        if (session.shape().dialect() != Dialect.MYSQL) {
            session.mapper().excludeOthers();
        }
        session.mapper().lift(after);
        long[] tickets = draw(session, after, rows);
        if (tickets.length == 0) {
            throw table.unfit(
                    "gives tickets that are not above " + after + ", and could not be lifted.",
                    "Set its next auto-increment value above that.");
        }
        System.getLogger(Tickets.class.getName()).log(Level.INFO, "Lifted the tickets of " + table + " above " + after);
        return tickets;
    }

    /** Returns the new tickets that are above {@code after}, ascending. */
    private long[] draw(Session<TicketMapper> session, long after, int rows) {
        try {
            LongStream tickets = kind.replaces() ? replace(session, rows) : insert(session, rows);
            return tickets.filter(ticket -> ticket > after).sorted().toArray();
        } catch (RuntimeException e) {
            // MySQL offers the last value of a full column again, which makes a duplicate key.
            boolean repeated = SqlFailure.of(e) == SqlFailure.DUPLICATE_KEY
                    && session.shape().dialect() == Dialect.MYSQL;
            throw repeated || SqlFailure.of(e) == SqlFailure.OVERFLOW ? full(session) : e;
        }
    }

    private LongStream insert(Session<TicketMapper> session, int rows) {
        TicketMapper mapper = session.mapper();
        if (session.shape().dialect() == Dialect.H2) {
            mapper.excludeOthers();
        }
        if (session.shape().dialect() != Dialect.MYSQL) {
            return mapper.write(values("a", rows)).stream().mapToLong(Long::longValue);
        }
        // The tickets of one statement need not be adjacent, so they are found again by a random mark.
        String mark = Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), 36)
                .substring(0, TicketKind.VALUE_LENGTH);
        long first = write(mapper, mark, rows);
        return LongStream.concat(
                LongStream.of(first), mapper.markedAbove(first, mark).stream().mapToLong(Long::longValue));
    }

    /**
     * Draws a first ticket, uses up a known number, and draws a last one. If those two are just that far apart, nobody
     * else has a ticket between them.
     */
    private LongStream replace(Session<TicketMapper> session, int rows) {
        TicketMapper mapper = session.mapper();
        mapper.lockRows();
        long increment = mapper.increment();
        long first = write(mapper, "a", 1);
        // A full column gives its last value to every REPLACE, without an error.
        int room = (int) Math.min(rows, (largest(session) - first) / increment);
        if (room <= 0) {
            throw full(session);
        }
        if (room == 1) {
            return LongStream.of(first);
        }
        int count = 2 + useUp(mapper, room - 2);
        boolean adjacent = write(mapper, "a", 1) == first + (count - 1) * increment;
        return LongStream.range(0, adjacent ? count : 1).map(index -> first + index * increment);
    }

    /** Takes up to this many tickets from the table without learning which, and returns how many. */
    private static int useUp(TicketMapper mapper, int rows) {
        if (rows == 0) {
            return 0;
        }
        // InnoDB sets a value aside for each row before it looks at any, and ignoring is far cheaper than replacing.
        if (mapper.allocatesAhead()
                && String.valueOf(mapper.definition().values()).contains("\n) ENGINE=InnoDB")) {
            mapper.insertIgnoring(values("a", rows));
            return rows;
        }
        int replaced = Math.min(rows, MOST_REPLACED);
        write(mapper, "a", replaced);
        return replaced;
    }

    private static long write(TicketMapper mapper, String mark, int rows) {
        GeneratedKey key = new GeneratedKey();
        mapper.writeIntoKey(values(mark, rows), key.receivers());
        return key.first();
    }

    private static String values(String mark, int rows) {
        return String.join(",", Collections.nCopies(rows, "('" + mark + "')"));
    }

    private static long[] inTransaction(Session<TicketMapper> session, Table.Work<TicketMapper, long[]> work)
            throws SQLException {
        Connection connection = session.connection();
        connection.setAutoCommit(false);
        try {
            long[] tickets = work.run(session);
            connection.commit();
            connection.setAutoCommit(true);
            return tickets;
        } catch (SQLException | RuntimeException e) {
            if (!connection.isClosed()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            throw e;
        }
    }

    /** Returns ascending tickets as runs that are evenly spaced. */
    static List<Range> runs(long[] tickets) {
        List<Range> runs = new ArrayList<>();
        int start = 0;
        while (start < tickets.length) {
            int end = start + 1;
            long stride = end < tickets.length ? tickets[end] - tickets[start] : 1;
            while (end < tickets.length && tickets[end] - tickets[end - 1] == stride) {
                end++;
            }
            runs.add(new Range(tickets[start], end - start, stride));
            start = end;
        }
        return runs;
    }

    private static long largest(Session<TicketMapper> session) {
        return session.shape().column("id").largest();
    }

    private IdsExhaustedException full(Session<TicketMapper> session) {
        return new IdsExhaustedException(
                "The ticket table " + table + " is full: its column id ends at " + largest(session));
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
