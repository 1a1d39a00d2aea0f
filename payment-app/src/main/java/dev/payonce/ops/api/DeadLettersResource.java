package dev.payonce.ops.api;

import static java.util.Objects.requireNonNullElse;

import dev.payonce.deadletters.DeadLetter;
import dev.payonce.deadletters.DeadLetterTopic;
import dev.payonce.deadletters.Replayer;
import dev.payonce.deadletters.Selection;
import dev.payonce.kafka.KafkaSettings;
import dev.payonce.kafka.TopicReader;
import dev.payonce.payment.Refusal;
import io.dropwizard.jackson.JsonSnakeCase;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists and replays dead letters. The topic is kept for ever, so it is read a window of offsets at a time. */
@Path("/dead-letters")
@Produces(MediaType.APPLICATION_JSON)
public final class DeadLettersResource {
    private static final Logger LOG = LoggerFactory.getLogger(DeadLettersResource.class);
    private static final long WINDOW = 20_000;

    @JsonSnakeCase
    public record DeadLetterPage(
            List<DeadLetterView> deadLetters, @Nullable Long next) {}

    /** {@code complete} unless there are older dead letters than these. */
    public record Causes(List<Cause> causes, boolean complete) {}

    @JsonSnakeCase
    public record Cause(int count, String firstAt, DeadLetterView latest) {}

    /** One dead letter by its place, or all of a reason, or all of a reason with one detail. */
    @JsonSnakeCase
    public record ReplayRequest(
            @Min(0) @Nullable Long offset,
            int partition,
            @Nullable String reason,
            @Nullable String detail,
            boolean fromSource) {
        boolean means(DeadLetter letter) {
            return letter.reason() != Refusal.Reason.SNAPSHOT_ROW
                    && (offset == null || letter.partition().partition() == partition)
                    && (detail == null || Refusal.causeIn(detail).equals(Refusal.causeIn(letter.detail())));
        }
    }

    public record Replayed(long replayed) {}

    private record Summary(List<Long> ends, Causes causes) {}

    private final KafkaSettings kafka;
    private final DeadLetterTopic topic;
    private volatile @Nullable Summary summary;

    public DeadLettersResource(KafkaSettings kafka) {
        this.kafka = kafka;
        this.topic = new DeadLetterTopic(kafka);
    }

    /** Newest first. A page ends between offsets, so with several partitions it may hold a few more than asked for. */
    @GET
    public DeadLetterPage list(
            @QueryParam("reason") @Nullable String reason,
            @QueryParam("before") @Min(0) @Nullable Long before,
            @QueryParam("limit") @DefaultValue("100") @Min(1) @Max(PaymentsResource.MAX_PAGE) int limit) {
        long end = Math.min(Collections.max(ends()), requireNonNullElse(before, Long.MAX_VALUE));
        long start = Math.max(0, end - (reason == null ? 2L * limit : WINDOW));
        List<DeadLetter> newestFirst = topic.list(ofReason(reason).withOffsets(start, end - 1)).letters().stream()
                .sorted(Comparator.comparingLong(DeadLetter::offset).reversed())
                .toList();
        long lowest = newestFirst.size() > limit ? newestFirst.get(limit - 1).offset() : start;
        return new DeadLetterPage(
                newestFirst.stream()
                        .filter(letter -> letter.offset() >= lowest)
                        .map(DeadLetterView::of)
                        .toList(),
                lowest > 0 ? lowest : null);
    }

    @GET
    @Path("/causes")
    public Causes causes() {
        List<Long> ends = ends();
        Summary known = summary;
        if (known == null || !known.ends().equals(ends)) {
            long end = Collections.max(ends);
            List<Cause> causes =
                    topic.list(Selection.ALL.withOffsets(Math.max(0, end - WINDOW), end - 1)).causes().stream()
                            .map(cause -> new Cause(
                                    cause.count(), cause.firstAt().toString(), DeadLetterView.of(cause.latest())))
                            .toList();
            known = new Summary(ends, new Causes(causes, end <= WINDOW));
            summary = known;
        }
        return known.causes();
    }

    @POST
    @Path("/replays")
    @Consumes(MediaType.APPLICATION_JSON)
    public Response replay(@NotNull @Valid ReplayRequest request) {
        Long offset = request.offset();
        if (offset == null && request.reason() == null) {
            throw new ClientErrorException("Give the offset of one dead letter, or a reason.", 422);
        }
        Selection selection = ofReason(request.reason());
        long last = Math.min(Collections.max(ends()) - 1, requireNonNullElse(offset, Long.MAX_VALUE));
        long replayed = 0;
        for (long from = requireNonNullElse(offset, 0L); from <= last; from += WINDOW) {
            replayed += replay(request, selection.withOffsets(from, Math.min(from + WINDOW - 1, last)));
        }
        if (replayed == 0) {
            throw new NotFoundException(
                    "No such dead letter can be replayed. A snapshot_row never can: release its order.");
        }
        LOG.info("An operator asked for the replay of {} dead letters", replayed);
        return Response.accepted(new Replayed(replayed)).build();
    }

    private int replay(ReplayRequest request, Selection window) {
        List<DeadLetter> letters =
                topic.list(window).letters().stream().filter(request::means).toList();
        if (request.fromSource()) {
            new Replayer(kafka).replayFromSource(letters, written -> {});
        } else {
            new Replayer(kafka).replay(letters, written -> {});
        }
        return letters.size();
    }

    private List<Long> ends() {
        try (TopicReader reader = new TopicReader(kafka)) {
            return reader.partitions(kafka.deadLetterTopic()).stream()
                    .map(reader::end)
                    .toList();
        }
    }

    private static Selection ofReason(@Nullable String code) {
        return code == null
                ? Selection.ALL
                : Selection.ALL.withReasons(Set.of(Refusal.Reason.ofCode(code)
                        .orElseThrow(() -> new BadRequestException("reason must be one of "
                                + Arrays.stream(Refusal.Reason.values())
                                        .map(Refusal.Reason::code)
                                        .toList()))));
    }
}
