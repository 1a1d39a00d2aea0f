package dev.payonce.ops.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.io.Resources;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.payonce.payment.LedgerInput;
import dev.payonce.payment.Status;
import io.dropwizard.jackson.Jackson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds {@code openapi.yaml} to the code. */
class OpenApiTest {
    private static JsonNode spec;
    private static List<Method> operations;

    @BeforeAll
    static void read() throws IOException {
        spec = new YAMLMapper().readTree(Resources.getResource("openapi.yaml"));
        operations = new ClassFileImporter()
                .importPackagesOf(Access.class).stream()
                        .map(JavaClass::reflect)
                        .filter(type -> type.isAnnotationPresent(Path.class) && type != LocalResource.class)
                        .flatMap(type -> Arrays.stream(type.getMethods()))
                        .filter(method ->
                                method.isAnnotationPresent(GET.class) || method.isAnnotationPresent(POST.class))
                        .toList();
    }

    @Test
    void itHasEveryOperationWithItsParametersAndNoOther() {
        Map<String, List<String>> described = new HashMap<>();
        spec.get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(operation -> described.put(
                                operation.getKey() + " " + path.getKey(),
                                operation.getValue().path("parameters").findValuesAsText("name"))));
        assertThat(described)
                .isEqualTo(
                        operations.stream().collect(Collectors.toMap(OpenApiTest::nameOf, OpenApiTest::parametersOf)));
    }

    @Test
    void itsSchemasHaveTheFieldsThatAreSent() {
        Map<String, Set<String>> sent = new TreeMap<>();
        for (Method operation : operations) {
            collect(operation.getGenericReturnType(), sent);
            Arrays.stream(operation.getGenericParameterTypes()).forEach(type -> collect(type, sent));
        }
        collect(DeadLettersResource.Replayed.class, sent);
        Map<String, Set<String>> described = new TreeMap<>();
        spec.at("/components/schemas")
                .properties()
                .forEach(schema -> schema.getValue()
                        .path("properties")
                        .fieldNames()
                        .forEachRemaining(field -> described
                                .computeIfAbsent(schema.getKey(), first -> new HashSet<>())
                                .add(field)));
        described.remove("Error");
        assertThat(described).isEqualTo(sent);
    }

    @Test
    void itsEnumsAreTheCodes() {
        assertThat(spec.at("/components/schemas/Status/enum"))
                .map(JsonNode::asText)
                .isEqualTo(Arrays.stream(Status.values()).map(Status::code).toList());
        assertThat(spec.at("/components/schemas/Action/enum"))
                .map(JsonNode::asText)
                .isEqualTo(Arrays.stream(LedgerInput.Action.values())
                        .map(PaymentView::codeOf)
                        .toList());
    }

    @Test
    void everyReferenceResolves() {
        assertThat(spec.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> !spec.at(reference.substring(1)).isMissingNode());
    }

    private static String nameOf(Method method) {
        Path own = method.getAnnotation(Path.class);
        String path = method.getDeclaringClass().getAnnotation(Path.class).value() + (own == null ? "" : own.value());
        return (method.isAnnotationPresent(GET.class) ? "get " : "post ")
                + path.replace("//", "/").replace(": .+", "");
    }

    private static List<String> parametersOf(Method method) {
        return Arrays.stream(method.getParameterAnnotations())
                .flatMap(Arrays::stream)
                .map(mark -> mark instanceof QueryParam query
                        ? query.value()
                        : mark instanceof PathParam path ? path.value() : null)
                .filter(Objects::nonNull)
                .toList();
    }

    private static void collect(Type type, Map<String, Set<String>> fields) {
        if (type instanceof ParameterizedType generic) {
            Arrays.stream(generic.getActualTypeArguments()).forEach(element -> collect(element, fields));
        } else if (type instanceof Class<?> record && record.isRecord()) {
            ObjectMapper json = Jackson.newObjectMapper();
            fields.put(
                    record.getSimpleName(),
                    json.getSerializationConfig().introspect(json.constructType(record)).findProperties().stream()
                            .map(property -> property.getName())
                            .collect(Collectors.toSet()));
            Arrays.stream(record.getRecordComponents())
                    .forEach(component -> collect(component.getGenericType(), fields));
        }
    }
}
