package io.github.idgen.snowflake;

import static java.util.Comparator.comparing;

import io.github.idgen.IdGenConfigurationException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An address of an interface that is up. No method here asks DNS. */
public record HostAddress(String interfaceName, InetAddress address) {

    /** Container and VM bridges, and cluster service addresses: many hosts have the same address on these. */
    private static final Pattern BRIDGE = Pattern.compile(
            "(docker|br-|veth|virbr|cni|cbr|podman|lxcbr|lxdbr|vmnet|vboxnet|bridge|flannel|cali|kube-|nodelocaldns).*");

    /** Docker's and Podman's default pools, and the address that rootless Podman gives every container. */
    private static final List<String> CONTAINER_POOLS = List.of(
            "172.17.0.0/16",
            "172.18.0.0/15",
            "172.20.0.0/14",
            "172.24.0.0/13",
            "192.168.0.0/16",
            "10.88.0.0/15",
            "10.90.0.0/15",
            "10.92.0.0/14",
            "10.0.2.100");

    /** Lists this host's addresses, in the order of their interfaces' indexes. */
    public static List<HostAddress> list() {
        try {
            List<NetworkInterface> interfaces = Collections.list(NetworkInterface.getNetworkInterfaces());
            interfaces.sort(comparing(NetworkInterface::getIndex));
            List<HostAddress> addresses = new ArrayList<>();
            for (NetworkInterface each : interfaces) {
                if (each.isUp()) {
                    each.inetAddresses().forEach(address -> addresses.add(new HostAddress(each.getName(), address)));
                }
            }
            return addresses;
        } catch (SocketException e) {
            throw new UncheckedIOException("Cannot list the network interfaces. Set idgen.snowflake.worker-id.", e);
        }
    }

    /**
     * Picks the address that best tells this host from others: IPv4 before IPv6, and loopback if there is no other.
     *
     * @param network a CIDR block or an interface name that the address must match
     */
    public static HostAddress pick(List<HostAddress> addresses, @Nullable String network) {
        Stream<HostAddress> candidates =
                addresses.stream().filter(network == null ? HostAddress::isDistinctive : matching(network));
        HostAddress best = candidates
                .min(comparing((HostAddress each) -> each.address.isLinkLocalAddress())
                        .thenComparing(each -> !(each.address instanceof Inet4Address)))
                .orElse(null);
        if (best == null && network != null) {
            throw new IdGenConfigurationException(
                    "snowflake.network",
                    "No address of this host matches '" + network + "'. It has " + addresses + ".",
                    "Give a CIDR block such as 10.1.0.0/16, or an interface name such as eth0, that matches one.");
        }
        return best != null ? best : new HostAddress("loopback", InetAddress.getLoopbackAddress());
    }

    private static Predicate<HostAddress> matching(String network) {
        Predicate<HostAddress> named = each -> each.interfaceName.equals(network);
        try {
            Network block = Network.parse(network);
            return each -> block.contains(each.address);
        } catch (IllegalArgumentException notABlock) {
            return named;
        }
    }

    private boolean isDistinctive() {
        return !address.isLoopbackAddress()
                && !address.isLinkLocalAddress()
                && !interfaceName.equals("lo")
                && !BRIDGE.matcher(interfaceName).matches();
    }

    /** Returns the address as a number, cut to the worker bits. */
    public int lowBits(int bits) {
        return Network.number(address).intValue() & ((1 << bits) - 1);
    }

    /** Whether a container with this address may have twins on other hosts. */
    public boolean isFromContainerPool() {
        return CONTAINER_POOLS.stream().anyMatch(pool -> Network.parse(pool).contains(address));
    }

    @Override
    public String toString() {
        return address.getHostAddress() + " on " + interfaceName;
    }
}
