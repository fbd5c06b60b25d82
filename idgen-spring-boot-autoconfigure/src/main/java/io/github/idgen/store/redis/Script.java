package io.github.idgen.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.script.RedisScript;

/** A Lua script of this package. Each may run twice for one call, and replies with words between spaces. */
final class Script {

    private final RedisScript<String> script;

    Script(String name) {
        this.script = RedisScript.of(source("common") + source(name), String.class);
    }

    Reply run(Link link, List<String> keys, Object... arguments) {
        Object[] texts = Arrays.stream(arguments).map(String::valueOf).toArray();
        String reply = link.call(redis -> redis.execute(script, keys, texts));
        return new Reply(List.of(reply.split(" ", -1)));
    }

    private static String source(String name) {
        try {
            return new ClassPathResource(name + ".lua", Script.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What a script answered. */
    record Reply(List<String> words) {

        String status() {
            return word(0);
        }

        String word(int index) {
            return words.get(index);
        }

        long number(int index) {
            return Long.parseLong(word(index));
        }
    }
}
