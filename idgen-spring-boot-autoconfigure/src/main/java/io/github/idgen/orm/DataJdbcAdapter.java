package io.github.idgen.orm;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.CollectionFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;

/** Fills an aggregate, children included, once Spring Data JDBC has chosen between insert and update. */
public final class DataJdbcAdapter
        implements BeforeConvertCallback<Object>, BeanPostProcessor, SmartInitializingSingleton {

    private final EntityKeys keys;
    private final List<JdbcMappingContext> contexts = new CopyOnWriteArrayList<>();
    private volatile PersistentEntities entities = PersistentEntities.of();

    public DataJdbcAdapter(EntityKeys keys) {
        this.keys = keys;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof JdbcMappingContext context) {
            contexts.add(context);
            entities = new PersistentEntities(contexts);
            keys.serve(beanName);
        }
        return bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
        entities.forEach(entity -> keys.expect(entity.getType()));
    }

    @Override
    public Object onBeforeConvert(Object aggregate) {
        return new Filling().entity(aggregate);
    }

    /**
     * One pass over an aggregate. Spring Data's accessors copy an immutable entity in order to set a property, so a
     * change has to be carried up to the root. What holds no empty key is left as it is.
     */
    private final class Filling {

        private int filled;

        Object entity(Object entity) {
            PersistentEntity<?, ? extends PersistentProperty<?>> type =
                    entities.getPersistentEntity(entity.getClass()).orElse(null);
            if (type == null) {
                return entity;
            }
            PersistentPropertyAccessor<Object> accessor = type.getPropertyAccessor(entity);
            for (KeyField key : keys.fieldsOf(entity.getClass())) {
                PersistentProperty<?> property =
                        type.getRequiredPersistentProperty(key.field().getName());
                if (key.isEmpty(accessor.getProperty(property))) {
                    accessor.setProperty(property, key.nextValue());
                    filled++;
                }
            }
            for (PersistentProperty<?> property : type) {
                if (property.isEntity()) {
                    int filledBefore = filled;
                    Object children = children(accessor.getProperty(property), property.getType());
                    if (filled > filledBefore) {
                        accessor.setProperty(property, children);
                    }
                }
            }
            return accessor.getBean();
        }

        /** Returns a new collection even for mutable children, whose hash codes may change with their keys. */
        private @Nullable Object children(@Nullable Object value, Class<?> type) {
            if (value instanceof Collection<?> collection) {
                Collection<@Nullable Object> copy = CollectionFactory.createCollection(type, collection.size());
                collection.forEach(child -> copy.add(child(child)));
                return copy;
            }
            if (value instanceof Map<?, ?> map) {
                Map<Object, @Nullable Object> copy = CollectionFactory.createMap(type, map.size());
                map.forEach((name, child) -> copy.put(name, child(child)));
                return copy;
            }
            return child(value);
        }

        private @Nullable Object child(@Nullable Object child) {
            return child == null ? null : entity(child);
        }
    }
}
