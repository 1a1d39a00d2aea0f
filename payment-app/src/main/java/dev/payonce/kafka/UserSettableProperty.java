package dev.payonce.kafka;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Set;
import java.util.regex.Pattern;

/** The name of a Kafka property that a user may set. */
@Target(ElementType.TYPE_USE)
@Retention(RetentionPolicy.RUNTIME)
@Constraint(validatedBy = UserSettableProperty.Check.class)
public @interface UserSettableProperty {
    String message() default "cannot be set here: a promise depends on it, or it has a setting of its own";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    final class Check implements ConstraintValidator<UserSettableProperty, String> {
        private static final Pattern CLIENT_PREFIX =
                Pattern.compile("^((main\\.|restore\\.|global\\.)?consumer|producer|admin|topic)\\.");
        private static final Set<String> RESERVED = Set.of(
                "processing.guarantee",
                "isolation.level",
                "acks",
                "enable.idempotence",
                "transactional.id",
                "enable.auto.commit",
                "auto.offset.reset",
                "group.id",
                "group.protocol",
                "partitioner.class",
                "partitioner.ignore.keys",
                "enable.transactional.statestores",
                "default.interactive.query.isolation.level",
                "default.timestamp.extractor",
                "topology.optimization",
                "cleanup.policy",
                "retention.ms",
                "retention.bytes",
                "unclean.leader.election.enable",
                "application.id",
                "application.server",
                "bootstrap.servers",
                "replication.factor",
                "num.stream.threads",
                "state.dir");

        @Override
        public boolean isValid(String name, ConstraintValidatorContext context) {
            String bare = CLIENT_PREFIX.matcher(name).replaceFirst("");
            return !RESERVED.contains(bare) && !bare.contains("exception.handler");
        }
    }
}
