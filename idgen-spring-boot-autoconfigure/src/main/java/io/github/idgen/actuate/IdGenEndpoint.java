package io.github.idgen.actuate;

import io.github.idgen.IdFormat;
import io.github.idgen.SnowflakeLayout;
import io.github.idgen.counter.SerialGenerator;
import io.github.idgen.engine.ManagedGenerator;
import io.github.idgen.snowflake.SnowflakeGenerator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/** Lists the generators and decodes their IDs. It never formats one, so it gives away no secret codes. */
@Endpoint(id = "idgen")
public final class IdGenEndpoint {

    private final List<Watched> generators;

    public IdGenEndpoint(List<Watched> generators) {
        this.generators = generators;
    }

    @ReadOperation
    public Map<String, Object> generators() {
        return Map.of("generators", Report.of(generators).generators());
    }

    @ReadOperation
    public @Nullable Map<String, Object> generator(@Selector String name) {
        return Report.of(named(name)).generators().get(name);
    }

    /** Decodes an ID, given in the generator's format or else as a decimal number. */
    @ReadOperation
    public @Nullable Map<String, Object> decode(@Selector String name, @Selector String id) {
        try {
            return named(name).stream()
                    .map(watched ->
                            parts(watched.generator(), parse(watched.generator().format(), id)))
                    .findFirst()
                    .orElse(null);
        } catch (IllegalArgumentException e) {
            String reason = Objects.toString(e.getMessage());
            throw new InvalidEndpointRequestException(reason, reason);
        }
    }

    private List<Watched> named(String name) {
        return generators.stream().filter(each -> each.name().equals(name)).toList();
    }

    private static long parse(IdFormat format, String text) {
        try {
            return format.parse(text);
        } catch (IllegalArgumentException notInFormat) {
            if (!text.strip().matches("\\d+")) {
                throw notInFormat;
            }
            return IdFormat.DECIMAL.parse(text);
        }
    }

    private static Map<String, Object> parts(ManagedGenerator generator, long id) {
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("id", Long.toString(id)); // As text, which a browser does not round.
        if (generator instanceof SnowflakeGenerator snowflake) {
            SnowflakeLayout layout = snowflake.layout();
            SnowflakeLayout.Parts decoded = layout.decode(id);
            parts.put("time", decoded.time().toString());
            parts.put("worker", decoded.worker());
            parts.put("sequence", decoded.sequence());
            parts.put("timeBits", layout.timeBits());
            parts.put("workerBits", layout.workerBits());
            parts.put("sequenceBits", layout.sequenceBits());
        } else if (generator instanceof SerialGenerator serial) {
            parts.put("period", id / serial.periods().span());
            parts.put("serial", id % serial.periods().span());
        }
        return parts;
    }
}
