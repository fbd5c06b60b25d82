package io.github.idgen.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.idgen.CoordinationStore;
import io.github.idgen.IdGenConfigurationException;
import io.github.idgen.store.CoordinationStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileStoreTests extends CoordinationStoreContract {

    private static final String VERSION_1 = "idgen 1 0000001798891200000 65deb618\n";
    private static final int CALLS = 300;

    @TempDir
    Path directory;

    @Override
    protected CoordinationStore open() {
        return new FileStore(directory);
    }

    @Test
    void readsAndWritesFormatVersion1() throws IOException {
        Files.writeString(directory.resolve("old.counter"), VERSION_1);

        open().reserve("new", 0, 1_798_891_200_000L);

        assertThat(open().read("old")).isEqualTo(1_798_891_200_000L);
        assertThat(directory.resolve("new.counter")).hasContent(VERSION_1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "idgen 1 00000017", "idgen 1 0000001798891100000 65deb618\n", "\0\0\0\0"})
    void aDamagedFileIsNeverTakenForZero(String content) throws IOException {
        Path file = Files.writeString(directory.resolve("key.counter"), content);

        assertThatExceptionOfType(IdGenConfigurationException.class)
                .isThrownBy(() -> open().reserve("key", 0, 1))
                .withMessageContainingAll(file.toString(), "damaged");
        assertThat(file).hasContent(content);
    }

    @Test
    void aDirectoryThatCannotBeWrittenIsNamed() throws IOException {
        Path blocked = Files.createFile(directory.resolve("file")).resolve("state");

        assertThatExceptionOfType(IdGenConfigurationException.class)
                .isThrownBy(() -> new FileStore(blocked).reserve("key", 0, 1))
                .withMessageContainingAll(
                        "idgen.state-dir", blocked.resolve("key.counter").toString());
    }

    @Test
    void aFullDiskIsNamedAndLeavesNoCounter() throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.exists(full), "Only Linux has a device that is always full.");
        Files.createSymbolicLink(directory.resolve("draft"), full);

        assertThatExceptionOfType(IdGenConfigurationException.class)
                .isThrownBy(() -> open().reserve("key", 0, 1))
                .withMessageContainingAll("key.counter", "No space left");
        assertThat(directory.resolve("key.counter")).doesNotExist();
    }

    @Test
    void aKeyNeverBecomesAPath() throws IOException {
        new FileStore(directory.resolve("state")).reserve("../up", 0, 1);

        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(directory.resolve("state"));
        }
    }

    @Test
    void twoJvmsNeverOverlap() throws Exception {
        String java = ProcessHandle.current().info().command().orElseThrow();
        Process other = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Other.class.getName(), directory.toString())
                .start();
        List<Long> values = new ArrayList<>();

        while (other.isAlive() && values.size() < 1_000_000) {
            values.add(open().reserve("key", 0, 1));
        }
        other.inputReader().lines().map(Long::valueOf).forEach(values::add);

        assertThat(other.waitFor()).isZero();
        assertThat(values)
                .doesNotHaveDuplicates()
                .hasSize((int) open().read("key"))
                .hasSizeGreaterThan(CALLS);
    }

    static final class Other {
        public static void main(String[] arguments) {
            FileStore store = new FileStore(Path.of(arguments[0]));
            for (int i = 0; i < CALLS; i++) {
                System.out.print(store.reserve("key", 0, 1) + "\n");
            }
        }
    }
}
