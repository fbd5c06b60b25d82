package io.github.idgen.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Unless {@code LINK_SECRET} is set, makes a secret on the first start and keeps it in the data folder. */
final class LinkSecret implements EnvironmentPostProcessor {

    private static final String NAME = "LINK_SECRET";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (!environment.containsProperty(NAME)) {
            Path folder = Path.of(environment.getRequiredProperty("sample.data-dir"));
            try {
                environment.getPropertySources().addLast(new MapPropertySource(NAME, Map.of(NAME, secretIn(folder))));
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot keep a secret in " + folder + ". Set " + NAME + " instead.", e);
            }
        }
    }

    /** A hard link appears whole or not at all, so instances that start together agree on one secret. */
    private static String secretIn(Path folder) throws IOException {
        Path file = Files.createDirectories(folder).resolve("link-secret");
        Path draft = Files.createTempFile(folder, "link-secret", null); // Only its owner can read it.
        try {
            Files.createLink(file, Files.writeString(draft, UUID.randomUUID().toString()));
        } catch (FileAlreadyExistsException expected) {
            // An earlier start made it.
        } finally {
            Files.delete(draft);
        }
        return Files.readString(file).strip();
    }
}
