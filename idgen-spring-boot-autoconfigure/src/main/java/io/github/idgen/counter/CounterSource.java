package io.github.idgen.counter;

import io.github.idgen.IdsExhaustedException;
import io.github.idgen.engine.Demand;
import io.github.idgen.engine.Order;
import io.github.idgen.engine.Range;
import io.github.idgen.engine.RangeQueue;
import io.github.idgen.engine.RangeSource;
import io.github.idgen.engine.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Keeps a reserve of counted IDs that follows demand. */
public final class CounterSource implements RangeSource {

    private final String store;
    private final Reserver reserver;
    private final Bounds bounds;
    private final int lanes;

    private final RangeQueue reserve = new RangeQueue();
    private Steps steps;
    private long last;
    private long step;
    private long recent;
    private boolean checked;

    /** Whether the last reservation came back. If not, we ask even with no need, to learn when the store is back. */
    private boolean answered = true;

    public CounterSource(String store, Reserver reserver, Bounds bounds, Steps steps, Order order) {
        this.store = store;
        this.reserver = reserver;
        this.bounds = bounds;
        this.steps = order == Order.GLOBAL ? Steps.ON_DEMAND : steps;
        this.lanes = order.lanes();
        this.last = Math.max(bounds.base(), bounds.startAt() - 1);
    }

    @Override
    public String store() {
        return store;
    }

    @Override
    public @Nullable Range take(long wanted) {
        return reserve.take(Math.min(MAX_RANGE, Math.max(wanted, steps.slice(recent, lanes))));
    }

    @Override
    public @Nullable Reservation due(Demand demand, long awaited) {
        recent = demand.recent();
        boolean needed = awaited > 0 || reserve.size() < steps.lowWater(recent) || (checked && !answered);
        if (checked && !needed) {
            return null;
        }
        boolean checkFirst = !checked;
        Steps known = steps;
        long after = last;
        long used = recent;
        long inReserve = reserve.size();
        answered = false;
        return () -> {
            Steps agreed = checkFirst ? check(known) : known;
            List<Range> ranges = needed ? reserveWithinBounds(after, agreed.next(used, inReserve, awaited)) : List.of();
            return () -> add(ranges, agreed);
        };
    }

    private Steps check(Steps configured) {
        reserver.check();
        OptionalInt own = reserver.step();
        return own.isPresent() ? configured.from(own.getAsInt()) : configured;
    }

    private List<Range> reserveWithinBounds(long after, long count) {
        List<Range> ranges = new ArrayList<>();
        if (after < bounds.ceiling()) {
            for (Range range : reserver.reserve(after, count)) {
                if (range.first() <= bounds.ceiling()) {
                    long fitting = (bounds.ceiling() - range.first()) / range.stride() + 1;
                    ranges.add(new Range(range.first(), Math.min(range.size(), fitting), range.stride()));
                }
            }
        }
        if (ranges.isEmpty()) {
            throw new IdsExhaustedException(bounds.whenFull());
        }
        return ranges;
    }

    private void add(List<Range> ranges, Steps agreed) {
        steps = agreed;
        checked = true;
        answered = true;
        step = 0;
        for (Range range : ranges) {
            reserve.add(range);
            step += range.size();
            last = range.last();
        }
    }

    @Override
    public Status.Supply supply(long inCursors) {
        double used = (double) (last - bounds.base()) / (bounds.ceiling() - bounds.base());
        return new Status.Supply(reserve.size() + inCursors, step, used, null);
    }
}
