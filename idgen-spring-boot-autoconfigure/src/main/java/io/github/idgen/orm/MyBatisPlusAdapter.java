package io.github.idgen.orm;

import com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator;
import org.jspecify.annotations.Nullable;

/** Serves MyBatis-Plus's {@code ASSIGN_ID} from the default generator. */
public final class MyBatisPlusAdapter implements IdentifierGenerator {

    private final EntityKeys keys;

    public MyBatisPlusAdapter(EntityKeys keys) {
        this.keys = keys;
    }

    @Override
    public Long nextId(@Nullable Object entity) {
        return keys.nextDefaultId();
    }
}
