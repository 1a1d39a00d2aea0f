package dev.payonce.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import org.eclipse.jetty.http.HttpURI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderIdsInPathsTest {
    @ParameterizedTest
    @ValueSource(strings = {"2027/01/7", "a//b/", "50% + tax?#;x=1", "a\\b", "%2F", "a/../b", "../a", "a\tb", "Đơn 1"})
    void aPercentEncodedOrderIdIsLetIn(String orderId) {
        assertThat(isLetIn("/payments/" + URLEncoder.encode(orderId, UTF_8))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/console/%2e%2e/payments/1", "/console/..;/payments/1", "/payments/%u0031", "/payments/a\\b"})
    void whatNoOrderIdNeedsIsRefused(String path) {
        assertThat(isLetIn(path)).isFalse();
    }

    private static boolean isLetIn(String path) {
        return HttpURI.from(path).getViolations().stream().allMatch(Ops.ORDER_IDS_IN_PATHS::allows);
    }
}
