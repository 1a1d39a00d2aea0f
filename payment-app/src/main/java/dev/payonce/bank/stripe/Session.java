package dev.payonce.bank.stripe;

import com.stripe.StripeClient;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.PermissionException;
import com.stripe.exception.StripeException;
import com.stripe.model.HasId;
import com.stripe.model.MetadataStore;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeCollection;
import com.stripe.net.LiveStripeResponseGetter;
import com.stripe.net.RequestOptions;
import com.stripe.service.V1Services;
import dev.payonce.bank.ChargeReport;
import dev.payonce.payment.BankAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The SDK, for the length of one call. */
record Session(Transport transport, String apiKey) {
    /** The metadata key that holds our reference. */
    static final String REFERENCE = "payonce_reference";

    static final long PAGE_SIZE = 100;

    interface Pages<T extends HasId> {
        StripeCollection<T> after(@Nullable String id) throws StripeException;
    }

    interface Reading<T> {
        Optional<BankAnswer.Entry> of(T object) throws StripeException;
    }

    V1Services api() {
        return new StripeClient(new LiveStripeResponseGetter(transport)).v1();
    }

    /** With no key, the SDK makes one up for a POST. */
    RequestOptions options(@Nullable String idempotencyKey) {
        return RequestOptions.builder()
                .setApiKey(apiKey)
                .setIdempotencyKey(idempotencyKey)
                .build();
    }

    /**
     * Reads a list, newest first, to its end or to a page that shows money moved or moving under the reference. Unlike a
     * search, a list does not lag. One that cannot be read so far within the time-out proves nothing.
     */
    <T extends HasId & MetadataStore<T>> BankAnswer find(String reference, Pages<T> pages, Reading<T> reading)
            throws StripeException {
        List<BankAnswer.Entry> entries = new ArrayList<>();
        String last = null;
        StripeCollection<T> page;
        do {
            page = pages.after(last);
            if (page.getData().isEmpty() && page.getHasMore()) {
                return new BankAnswer.Unknown("the look-up gives only a page of its list");
            }
            for (T object : page.getData()) {
                last = object.getId();
                if (reference.equals(object.getMetadata().get(REFERENCE))) {
                    reading.of(object).ifPresent(entries::add);
                }
            }
        } while (entries.stream().allMatch(entry -> entry.standing() == BankAnswer.Standing.DECLINED)
                && page.getHasMore());
        return new BankAnswer.Found(entries);
    }

    /** Unlike a look-up, this cancels nothing: the intent may be anybody's. */
    ChargeReport fetchIntent(String id) throws StripeException {
        if (id.startsWith("ch_") || id.startsWith("py_")) {
            return new ChargeReport.CannotTell("this is the id of a Charge; give that of its PaymentIntent, pi_…");
        } else if (!id.matches("pi_\\w+")) {
            return new ChargeReport.NoSuchCharge();
        }
        PaymentIntent intent;
        try {
            intent = api().paymentIntents().retrieve(id, options(null));
        } catch (InvalidRequestException e) {
            if (Failures.isMissing(e.getStripeError())) {
                return new ChargeReport.NoSuchCharge();
            }
            throw e;
        }
        BankAnswer.Standing standing = Charges.standingOf(intent);
        // Another system may have captured only a part.
        long amount = standing == BankAnswer.Standing.SUCCEEDED ? intent.getAmountReceived() : intent.getAmount();
        BankAnswer.Entry entry = Amounts.entry(intent.getId(), amount, intent.getCurrency(), standing, null);
        return new ChargeReport.Known(
                entry.id(),
                intent.getMetadata().get(REFERENCE),
                entry.amount(),
                Objects.requireNonNull(entry.currency()),
                standing);
    }

    Optional<String> accountId() throws StripeException {
        try {
            return Optional.of(api().accounts().retrieveCurrent(options(null)).getId());
        } catch (PermissionException restrictedKey) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "Session";
    }
}
