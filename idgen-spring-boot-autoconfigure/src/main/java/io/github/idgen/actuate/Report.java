package io.github.idgen.actuate;

import io.github.idgen.engine.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The state of all generators at one moment, for health and the endpoint alike.
 *
 * @param up whether every generator can issue IDs
 * @param generators the details of each, by name
 */
record Report(boolean up, Map<String, Map<String, Object>> generators) {

    static Report of(List<Watched> generators) {
        boolean up = true;
        Map<String, Map<String, Object>> details = new LinkedHashMap<>();
        for (Watched generator : generators) {
            Status status = generator.status();
            up &= status.canIssue();
            details.put(generator.name(), details(generator, status));
        }
        return new Report(up, details);
    }

    private static Map<String, Object> details(Watched generator, Status status) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("type", generator.type());
        details.put("state", state(status));
        details.put("store", status.store());
        if (status.lastError() != null) {
            details.put("lastError", status.lastError());
        }
        details.put("issued", generator.monitor().issued());
        details.put("buffered", status.supply().buffered());
        if (Double.isFinite(status.runwaySeconds())) {
            details.put("runwaySeconds", Math.round(status.runwaySeconds()));
        }
        details.put("step", status.supply().step());
        details.put("capacityUsed", status.supply().capacityUsed());
        details.put("dataLosses", generator.monitor().regressions());
        Status.Worker worker = status.supply().worker();
        if (worker != null) {
            details.put("workerId", worker.id());
            details.put("workerIdFrom", worker.origin());
            details.put("driftMillis", worker.driftMillis());
        }
        return details;
    }

    private static String state(Status status) {
        if (!status.canIssue()) {
            return "down";
        }
        return status.lastError() == null ? "ok" : "on-reserve";
    }
}
