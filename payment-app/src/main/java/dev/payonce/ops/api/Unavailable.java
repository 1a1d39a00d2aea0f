package dev.payonce.ops.api;

import com.google.common.base.Throwables;
import dev.payonce.topology.stage.NoOwnerException;
import io.dropwizard.jersey.errors.ErrorMessage;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import org.apache.kafka.common.KafkaException;

/** Turns "nobody can say just now" into 503. */
public final class Unavailable {
    private Unavailable() {}

    public static final class Owner implements ExceptionMapper<NoOwnerException> {
        @Override
        public Response toResponse(NoOwnerException failure) {
            return because(String.valueOf(failure.getMessage()));
        }
    }

    public static final class Kafka implements ExceptionMapper<KafkaException> {
        @Override
        public Response toResponse(KafkaException failure) {
            return because(
                    "Kafka cannot be used: " + Throwables.getRootCause(failure).getMessage());
        }
    }

    private static Response because(String why) {
        return Response.status(503)
                .header("Retry-After", 1)
                .type(MediaType.APPLICATION_JSON)
                .entity(new ErrorMessage(503, why))
                .build();
    }
}
