package dev.payonce.eventuate;

import dev.payonce.payment.OrderEvent;
import dev.payonce.payment.Refusal;
import dev.payonce.payment.ReplyRequest;
import org.jspecify.annotations.Nullable;

/** What a record on the command channel turned out to be. */
public sealed interface DecodedCommand {
    /** Absent for a notification, which is Eventuate's word for a command that wants no reply. */
    @Nullable
    ReplyRequest request();

    record Understood(OrderEvent event, @Nullable ReplyRequest request) implements DecodedCommand {}

    record Refused(Refusal refusal, @Nullable ReplyRequest request) implements DecodedCommand {}
}
