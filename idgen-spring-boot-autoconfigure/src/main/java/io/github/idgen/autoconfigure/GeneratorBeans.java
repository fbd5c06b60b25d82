package io.github.idgen.autoconfigure;

import static io.github.idgen.IdGeneratorRegistry.DEFAULT;

import io.github.idgen.IdGenerator;
import io.github.idgen.autoconfigure.settings.Settings;
import io.github.idgen.engine.ManagedGenerator;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.Conventions;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each generator that the application does not define itself. */
final class GeneratorBeans implements ImportBeanDefinitionRegistrar {

    static final String REGISTRY = "idGeneratorRegistry";

    private final Environment environment;
    private final ListableBeanFactory beans;

    GeneratorBeans(Environment environment, BeanFactory beans) {
        this.environment = environment;
        this.beans = (ListableBeanFactory) beans;
    }

    /** Returns {@code orderNoIdGenerator} for {@code order-no}. */
    static String beanName(String generator) {
        return Conventions.attributeNameToPropertyName(generator) + "IdGenerator";
    }

    /** Whether a bean of the application's stands in for a generator. */
    static boolean isReplaced(String generator, ListableBeanFactory beans) {
        String bean = beanName(generator);
        return beans.containsBean(bean) ? !beans.isTypeMatch(bean, ManagedGenerator.class) : generator.equals(DEFAULT);
    }

    /** Returns the bean that {@linkplain #isReplaced stands in} for a generator. */
    static IdGenerator replacement(String generator, ListableBeanFactory beans) {
        return generator.equals(DEFAULT)
                ? beans.getBean(IdGenerator.class)
                : beans.getBean(beanName(generator), IdGenerator.class);
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
        List<String> names = Settings.namedGenerators(environment);
        List<String> namedBeans = names.stream().map(GeneratorBeans::beanName).toList();
        if (namedBeans.containsAll(List.of(beans.getBeanNamesForType(IdGenerator.class, true, false)))) {
            registry.registerBeanDefinition(beanName(DEFAULT), definition(DEFAULT));
        }
        for (String name : names) {
            if (!registry.containsBeanDefinition(beanName(name))) {
                registry.registerBeanDefinition(beanName(name), definition(name));
            }
        }
    }

    private static RootBeanDefinition definition(String name) {
        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setTargetType(ManagedGenerator.class);
        definition.setFactoryBeanName(REGISTRY);
        definition.setUniqueFactoryMethodName("generator");
        definition.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
        definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, name));
        definition.setPrimary(name.equals(DEFAULT));
        // So that a plain injection finds the application's own generator, which need not be primary.
        definition.setFallback(!name.equals(DEFAULT));
        return definition;
    }
}
