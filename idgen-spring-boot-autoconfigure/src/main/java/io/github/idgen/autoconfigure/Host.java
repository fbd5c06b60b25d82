package io.github.idgen.autoconfigure;

import io.github.idgen.snowflake.HostAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/** Where this process runs, as far as that bears on its worker ID. */
record Host(Supplier<List<HostAddress>> addresses, @Nullable CloudPlatform cloud, boolean container) {

    static Host of(Environment environment) {
        CloudPlatform cloud = CloudPlatform.getActive(environment);
        return new Host(
                SingletonSupplier.of(HostAddress::list)::obtain,
                cloud == CloudPlatform.NONE ? null : cloud,
                Files.exists(Path.of("/.dockerenv")) || Files.exists(Path.of("/run/.containerenv")));
    }

    /** Returns why the low bits of an address are known not to tell replicas apart, or null. */
    @Nullable
    String whyAmbiguous(HostAddress address, int workerBits) {
        if (cloud != null) {
            return "replicas on " + cloud + " can have addresses that end alike";
        }
        if (container && address.isFromContainerPool()) {
            return "containers on other hosts can have the same address, " + address;
        }
        return workerBits < 10 ? "the layout's " + workerBits + " worker bits tell too few addresses apart" : null;
    }
}
